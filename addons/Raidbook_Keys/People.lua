-- Changes to the roster. A person is named by the GUID of one of their characters, and has a row in `people` only
-- once there is something to say about them.

---@class Keys
local ns = select(2, ...)

local People = {}
ns.People = People

People.DO_NOT_MESSAGE = "do-not-message"

local INFO_FIELDS = { "name", "class", "role", "spec", "ilvl", "rio" }

---Copies the name, class and other details that `from` has, and leaves the rest of `into` as it is.
---@param into CharacterInfo
---@param from CharacterInfo
---@return boolean changed
function People.copyInfo(into, from)
  local changed = false
  for _, field in ipairs(INFO_FIELDS) do
    if from[field] ~= nil and from[field] ~= into[field] then
      into[field], changed = from[field], true
    end
  end
  return changed
end

---Adds the character to the roster if it is new.
---@param guid string
---@param info CharacterInfo
---@return Character
function People.meet(guid, info)
  local known = ns.db.characters[guid]
  local character = known or {}
  ns.db.characters[guid] = character
  if People.copyInfo(character, info) or not known then
    ns.Directory.changed()
  end
  return character
end

---@param guid string
---@return string
function People.idOf(guid)
  local character = ns.db.characters[guid]
  return character and character.person or guid
end

---@param guid string
---@return Character
local function adopt(guid)
  return ns.db.characters[guid] or People.meet(guid, ns.Guild.characters[guid] or {})
end

---Changes the tags, note or other data of a character's person. Someone known only to the guild joins the roster.
---@param guid string
---@param change fun(person: Person)
function People.edit(guid, change)
  adopt(guid)
  local id = People.idOf(guid)
  local person = ns.db.people[id] or {}
  change(person)
  person.tags = person.tags and next(person.tags) and person.tags or nil
  person.note = person.note ~= "" and person.note or nil
  ns.db.people[id] = next(person) and person or nil
  ns.Directory.changed(id)
end

---The tag of that name among `tags`, ignoring case.
---@param tags? table<string, any>
---@param lowered string From `Names.lower`.
---@return string? tag
function People.findTag(tags, lowered)
  for tag in pairs(tags or {}) do
    if ns.Names.lower(tag) == lowered then
      return tag
    end
  end
end

---@param guid string
---@param name string
---@param on boolean
function People.setTag(guid, name, on)
  local tag = People.findTag(ns.db.tags, ns.Names.lower(name)) or name
  if on then
    ns.db.tags[tag] = ns.db.tags[tag] or "Custom"
  end
  People.edit(guid, function(person)
    ns.Lists.under(person, "tags")[tag] = on or nil
  end)
end

---@param tag string
function People.deleteTag(tag)
  ns.db.tags[tag] = nil
  for _, person in pairs(ns.db.people) do
    if person.tags then
      person.tags[tag] = nil
    end
  end
  ns.Directory.changed()
end

---@param id string
---@return table<string, Character>
local function charactersOf(id)
  local found = {}
  for guid, character in pairs(ns.db.characters) do
    if (character.person or guid) == id then
      found[guid] = character
    end
  end
  return found
end

---@param id string
---@return string?
local function battleTagOf(id)
  for _, character in pairs(charactersOf(id)) do
    if character.battleTag then
      return character.battleTag
    end
  end
end

---@param guid string
---@param other string
local function merge(guid, other)
  local id, absorbed = People.idOf(guid), People.idOf(other)
  for _, character in pairs(charactersOf(absorbed)) do
    character.person = id
  end
  local old = ns.db.people[absorbed] or {}
  ns.db.people[absorbed] = nil
  ns.Directory.changed()
  People.edit(guid, function(person)
    person.tags = person.tags or {}
    for tag in pairs(old.tags or {}) do
      person.tags[tag] = true
    end
    person.note = person.note and old.note and person.note .. "\n" .. old.note or person.note or old.note
    person.tier = person.tier or old.tier
    if old.messaged then
      person.messaged = math.max(person.messaged or 0, old.messaged)
    end
  end)
end

---Makes two characters one person, with the tags and notes of both.
---@param guid string
---@param other string
---@return string? problem
function People.link(guid, other)
  if People.idOf(guid) == People.idOf(other) then
    return "They are already one person."
  end
  local one, another = battleTagOf(People.idOf(guid)), battleTagOf(People.idOf(other))
  if one and another and one ~= another then
    return "They have different BattleTags, so they were not linked."
  end
  adopt(guid).linked, adopt(other).linked = true, true
  merge(guid, other)
end

---Splits a character off its person, who keeps the tags and note. Do-not-message and the cooldown hold for both.
---@param guid string
function People.unlink(guid)
  local id = People.idOf(guid)
  local others = charactersOf(id)
  local leaver, person = others[guid], ns.db.people[id]
  others[guid] = nil
  local heir = others[id] and id or next(others)
  if not heir then
    return
  end
  for other, character in pairs(others) do
    character.person = other ~= heir and heir or nil
  end
  leaver.person, leaver.linked, leaver.apart = nil, nil, true
  ns.db.people[id] = nil
  ns.db.people[heir] = person
  ns.Directory.changed()
  People.edit(guid, function(alone)
    alone.messaged = person and person.messaged
    if person and person.tags and person.tags[People.DO_NOT_MESSAGE] then
      alone.tags = { [People.DO_NOT_MESSAGE] = true }
    end
  end)
end

---Stores a BattleTag, and links the characters that share it. Account ids change between logins, so they are not used.
---@param guid string
---@param battleTag string
function People.setBattleTag(guid, battleTag)
  local character = ns.db.characters[guid]
  if character.battleTag == battleTag then
    return
  end
  local known = battleTagOf(People.idOf(guid))
  character.battleTag = battleTag
  ns.Directory.changed()
  if character.apart or known and known ~= battleTag then
    return
  end
  for other, alt in pairs(ns.db.characters) do
    if alt.battleTag == battleTag and not alt.apart and People.idOf(other) ~= People.idOf(guid) then
      merge(other, guid)
    end
  end
end
