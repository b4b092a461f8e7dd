-- The lower part of the panel: one lockout, its roster, and one member's contacts.

---@class Lockouts
local ns = select(2, ...)
local Contacts, Lockout, Nights, Text, UI = ns.Contacts, ns.Lockout, ns.Nights, ns.Text, ns.UI

---@class LockoutDetail
local Detail = {}
ns.Detail = Detail

local SOURCES = { typed = "typed by you", friend = "from your friends list", chat = "picked out of chat, so check it" }
local GREY, AMBER = "909090", "ffb040"

---@type Lockout
local lockout
---@type LockoutNight[]
local nights
---@type string the GUID of the member whose contacts are shown
local chosen

---@param shown Lockout
function Detail.select(shown)
  if shown ~= lockout or not shown.members[chosen] then
    lockout, chosen = shown, shown.members[shown.leader or ""] and shown.leader or next(shown.members) or ""
  end
  nights = Nights.of(shown)
end

local function clock(at)
  return date("%a %H:%M", at)
end

local function hasLeft(guid)
  return Nights.hasLeft(lockout, nights, lockout.members[guid], lockout == ns.Capture.live)
end

local function heading()
  local now = GetServerTime()
  local reset = lockout.resetsAt > now and "resets " .. clock(lockout.resetsAt) or "expired"
  local recorder = Lockout.nameOf(lockout, lockout.recorder)
  return ("%s: joined %s on %s, %s"):format(
    Lockout.title(lockout),
    date("%d %b %H:%M", lockout.joined),
    recorder,
    reset
  )
end

local function kills()
  local parts = ns.Lists.map(lockout.kills, function(kill)
    return Text.escape(kill.boss) .. " " .. Text.colour(kill.at and clock(kill.at) or "(found dead)", GREY)
  end)
  return parts[1] and table.concat(parts, ", ") or "No kills."
end

---The members' GUIDs in display order: the leader, then those who stayed, then those who left.
local function roster()
  return ns.Lists.sort(ns.Lists.keys(lockout.members), function(guid)
    return guid == lockout.leader and 1 or hasLeft(guid) and 3 or 2, lockout.members[guid].name
  end)
end

local function contactColumn(service)
  return {
    title = Contacts.LABELS[service],
    width = 150,
    text = function(guid)
      local value, source = Contacts.get(guid, service)
      return value and Text.escape(value) .. (source == "chat" and Text.colour(" ?", GREY) or "")
    end,
    sort = function(guid)
      return (Contacts.get(guid, service))
    end,
  }
end

local function memberField(field)
  return function(guid)
    return lockout.members[guid][field]
  end
end

local function timeColumn(title, field)
  return {
    title = title,
    width = 90,
    sort = memberField(field),
    text = function(guid)
      local member = lockout.members[guid]
      if field == "first" and Nights.lateAt(lockout, nights, member) then
        return Text.colour(clock(member.first), AMBER)
      end
      return field == "last" and lockout == ns.Capture.live and not member.left and "now" or clock(member[field])
    end,
  }
end

local function nameCell(guid)
  local name = hasLeft(guid) and Text.colour(Text.escape(lockout.members[guid].name) .. " (left)", GREY)
  return (name or Lockout.nameOf(lockout, guid)) .. (guid == lockout.leader and " (leader)" or "")
end

local function memberTooltip(guid)
  local lines, member = { Lockout.nameOf(lockout, guid) }, lockout.members[guid]
  local part, late = Nights.part(nights, member), Nights.lateAt(lockout, nights, member)
  lines[#lines + 1] = part and "Came on " .. part
  lines[#lines + 1] = late and "Joined late, " .. clock(late)
  lines[#lines + 1] = member.wentEarly and "Left early, " .. clock(member.wentEarly) .. ", and came back"
  for _, service in ipairs({ "battleTag", "discord" }) do
    local value, source = Contacts.get(guid, service)
    lines[#lines + 1] = value and ("%s: %s"):format(Text.escape(value), SOURCES[source] or "") or nil
  end
  for _, alt in ipairs(Contacts.altsOf(guid)) do
    lines[#lines + 1] = (alt.isGuess and "May also play " or "Also plays ") .. Text.escape(alt.name)
  end
  return lines
end

local function rosterTable()
  local function role(guid)
    return Text.ROLES[lockout.members[guid].role or ""]
  end
  return UI.Table({
    rows = roster,
    rowTooltip = memberTooltip,
    columns = {
      { title = "Member", text = nameCell, sort = memberField("name") },
      { title = "Role", width = 60, text = role, sort = role },
      timeColumn("First seen", "first"),
      timeColumn("Last seen", "last"),
      contactColumn("battleTag"),
      contactColumn("discord"),
    },
    selected = function(guid)
      return guid == chosen
    end,
    onClick = function(guid)
      chosen = guid
    end,
  })
end

local function contactBox(service, isValid, advice)
  return UI.Fill(UI.EditBox({
    hint = Contacts.LABELS[service] .. " of this member",
    maxLetters = 40,
    get = function()
      return (Contacts.get(chosen, service))
    end,
    set = function(text)
      text = Text.trim(text):gsub("^@", "")
      if text == "" or isValid(text) then
        Contacts.set(chosen, service, text ~= "" and text or nil, "typed")
      else
        ns.Print('"%s" was not kept. %s', Text.escape(text), advice)
      end
    end,
  }))
end

---Opens a whisper in the chat box, sending nothing. A Battle.net friend is reached on any of their characters.
local function whisper()
  for _, friend in ipairs(ns.Game.friends()) do
    if friend.accountName and Contacts.isPlayerOf(friend, chosen) then
      return ChatFrameUtil.SendBNetTell(friend.accountName)
    end
  end
  ChatFrameUtil.SendTell(lockout.members[chosen].name)
end

local function addBattleNet()
  local tag = Contacts.get(chosen, "battleTag") or ""
  if not BNSendFriendInvite then
    return UI.Copy("Paste this into Add Friend", tag)
  end
  local guid = chosen
  UI.Prompt({
    title = "Add a Battle.net friend",
    text = "Send a friend request to " .. Lockout.nameOf(lockout, guid) .. " at this BattleTag?",
    hint = "Name#1234",
    value = tag,
    accept = "Send request",
    onAccept = function(text)
      text = Text.trim(text)
      if not ns.Handles.isBattleTag(text) then
        return "A BattleTag looks like Name#1234."
      end
      Contacts.set(guid, "battleTag", text, "typed")
      BNSendFriendInvite(text)
    end,
  })
end

local function contactRow()
  local function isSomebodyElse()
    return lockout.members[chosen] and chosen ~= UnitGUID("player")
  end
  local function addFriend()
    C_FriendList.AddFriend(lockout.members[chosen].name)
  end
  local function invite()
    C_PartyInfo.InviteUnit(lockout.members[chosen].name)
  end
  return UI.Row({
    UI.Label({
      width = 170,
      lines = 1,
      text = function()
        return Lockout.nameOf(lockout, chosen)
      end,
    }),
    contactBox("battleTag", ns.Handles.isBattleTag, "A BattleTag looks like Name#1234."),
    contactBox("discord", ns.Handles.isDiscord, "A Discord name has 2 to 32 letters, digits, dots or underscores."),
    UI.Button({ text = "Whisper", enabled = isSomebodyElse, onClick = whisper }),
    UI.Button({ text = "Invite", enabled = isSomebodyElse, onClick = invite }),
    UI.Button({ text = "Add friend", enabled = isSomebodyElse, onClick = addFriend }),
    UI.Button({ text = "Add Battle.net", enabled = isSomebodyElse, onClick = addBattleNet }),
  })
end

local function write(field, value)
  lockout[field] = value
  ns.Store.changed()
end

local function confirmDelete()
  local doomed = lockout
  UI.Confirm({
    text = ("Delete %s, led by %s, and the contacts of those who are in no other raid? This cannot be undone."):format(
      Lockout.title(doomed),
      Lockout.nameOf(doomed, doomed.leader)
    ),
    accept = "Delete it",
    onAccept = function()
      ns.Capture.forget(function(candidate)
        return candidate == doomed
      end)
    end,
  })
end

local function notesRow()
  local stars = { { value = 0, text = "Not rated" } }
  for count = 1, 5 do
    stars[count + 1] = { value = count, text = Text.count(count, "star") }
  end
  return UI.Row({
    UI.Fill(UI.EditBox({
      hint = "Note about this group",
      maxLetters = 400,
      get = function()
        return lockout.note
      end,
      set = function(text)
        write("note", Text.trim(text) ~= "" and Text.trim(text) or nil)
      end,
    })),
    UI.EditBox({
      hint = "Tags, with commas",
      width = 180,
      maxLetters = 200,
      get = function()
        return table.concat(lockout.tags or {}, ", ")
      end,
      set = function(text)
        write("tags", Lockout.parseTags(text))
      end,
    }),
    UI.Choice({
      options = stars,
      get = function()
        return lockout.stars or 0
      end,
      set = function(count)
        write("stars", count > 0 and count or nil)
      end,
    }),
    UI.Button({
      text = "Next week",
      tooltip = "Puts this group's next raid in your calendar.",
      onClick = function()
        ns.Calendar.offer(lockout)
      end,
    }),
    UI.Button({ text = "Delete", onClick = confirmDelete }),
  })
end

---@param visible fun(): any
---@return Widget
function Detail.build(visible)
  return UI.Column({
    UI.Label({ text = heading, style = "heading" }),
    UI.Label({ text = kills }),
    notesRow(),
    UI.Fill(rosterTable()),
    contactRow(),
    visible = visible,
  })
end
