-- How to reach people. A contact belongs to a character, so it is there again in next week's raid.

---@class Lockouts
local ns = select(2, ...)

---@class LockoutContacts
local Contacts = {}
ns.Contacts = Contacts

local CERTAINTY = { chat = 1, friend = 2, typed = 3 }
Contacts.LABELS = { battleTag = "BattleTag", discord = "Discord" }

---@param guid string?
---@param service Service
---@return string? value
---@return ContactSource? source
function Contacts.get(guid, service)
  local handle = guid and ns.db.contacts[guid] and ns.db.contacts[guid][service]
  if handle then
    return handle.value, handle.source
  end
end

---Stores a contact. A guess from chat never replaces what the friends list or the player said.
---@param guid string
---@param service Service
---@param value string? nil erases the contact
---@param source ContactSource
---@return boolean changed
function Contacts.set(guid, service, value, source)
  local old, oldSource = Contacts.get(guid, service)
  if (CERTAINTY[oldSource] or 0) > CERTAINTY[source] or old == value and oldSource == source then
    return false
  end
  local contact = ns.db.contacts[guid] or {}
  contact[service] = value and { value = value, source = source } or nil
  ns.db.contacts[guid] = next(contact) and contact or nil
  ns.Store.changed()
  return true
end

---The other characters that share this character's BattleTag, sorted by name.
---@param guid string
---@return { guid: string, name: string, isGuess: boolean }[] alts each is a guess if either tag came from chat
function Contacts.altsOf(guid)
  local alts, tag, source = {}, Contacts.get(guid, "battleTag")
  for other in pairs(tag and ns.db.contacts or {}) do
    local theirs, theirSource = Contacts.get(other, "battleTag")
    local raider = other ~= guid and tag and theirs and theirs:lower() == tag:lower() and ns.Store.raider(other)
    if raider then
      alts[#alts + 1] = { guid = other, name = raider.name, isGuess = source == "chat" or theirSource == "chat" }
    end
  end
  return ns.Lists.sort(alts, ns.Lists.field("name"))
end

---The GUIDs behind each way of writing a member's name, in lower case.
---@param lockout Lockout
---@return table<string, string[]>
local function namesIn(lockout)
  local names = {}
  for guid, member in pairs(lockout.members) do
    for _, name in ipairs({ member.name:lower(), member.name:lower():match("^[^-]*") }) do
      table.insert(ns.Lists.under(names, name), guid)
    end
  end
  return names
end

---@param lockout Lockout
---@param found FoundHandle
---@return string? guid
local function ownerOf(lockout, found, sender, names)
  if found.owner == "sender" or found.owner == "leader" or found.owner == "unknown" then
    return found.owner == "sender" and sender or found.owner == "leader" and lockout.leader or nil
  end
  -- If the line names no owner, a handle is the sender's unless it is plainly another member's.
  local named = names[found.name or found.value:lower():match("^[^#]*")]
  if found.owner == "name" then
    return #named == 1 and named[1] or nil
  end
  for guid in pairs(lockout.members) do
    if (Contacts.get(guid, found.service) or ""):lower() == found.value:lower() then
      return guid
    end
  end
  return (not named or ns.Lists.placeOf(named, sender)) and sender or #named == 1 and named[1] or nil
end

---Stores the contacts found in a member's chat line. The text itself is not kept.
---@param lockout Lockout
---@param sender string a member's GUID
---@param text string
function Contacts.overhear(lockout, sender, text)
  local names, ownTag = namesIn(lockout), ns.Game.ownBattleTag() or ""
  local function isName(word)
    return names[word] ~= nil
  end
  for _, found in ipairs(ns.Handles.find(text, isName)) do
    local owner = ownerOf(lockout, found, sender, names)
    local isOthers = owner and owner ~= lockout.recorder and found.value:lower() ~= ownTag:lower()
    if owner and isOthers and Contacts.set(owner, found.service, found.value, "chat") and ns.db.settings.announce then
      local name = ns.Lockout.nameOf(lockout, owner)
      ns.Print("Noted %s %s for %s.", Contacts.LABELS[found.service], ns.Text.escape(found.value), name)
    end
  end
end

---@param friend BattleNetFriend?
function Contacts.takeFriend(friend)
  if friend and friend.guid and friend.battleTag and ns.Store.raider(friend.guid) then
    Contacts.set(friend.guid, "battleTag", friend.battleTag, "friend")
  end
end

---Whether a Battle.net friend is this character's player. A guess from chat is not enough to send a whisper by.
---@param friend BattleNetFriend
---@param guid string
function Contacts.isPlayerOf(friend, guid)
  local tag, source = Contacts.get(guid, "battleTag")
  return friend.guid == guid or source ~= "chat" and tag ~= nil and tag:lower() == (friend.battleTag or ""):lower()
end
