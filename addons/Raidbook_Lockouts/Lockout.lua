-- Rules about lockouts, with no calls to the game.

---@class Lockouts
local ns = select(2, ...)
local Nights = ns.Nights

---@class LockoutRules
local Lockout = {}
ns.Lockout = Lockout

Lockout.RANKS = { LFR = 0, Timewalking = 0, Normal = 1, Heroic = 2, Mythic = 3 }

-- Sharing this many players does not make two groups the same, and a raid with no more than this is still forming.
local COMPANIONS = 4

---@class GroupRoster
---@field leader string?
---@field members table<string, table> by GUID
---@field isPartial boolean? the game has not named everyone yet

local function othersIn(members, recorder)
  local count = 0
  for guid in pairs(members) do
    count = count + (guid ~= recorder and 1 or 0)
  end
  return count
end

---How many players a group shares with a lockout, or nil if it is a different group.
---@param lockout Lockout
---@param group GroupRoster|Lockout
---@return number?
function Lockout.likeness(lockout, group)
  local recorder, shared = lockout.recorder, 0
  for guid in pairs(group.members) do
    shared = shared + (guid ~= recorder and lockout.members[guid] and 1 or 0)
  end
  local smaller = math.min(othersIn(lockout.members, recorder), othersIn(group.members, recorder))
  -- The recorder's own lead identifies a raid only until it has fought: the next raid that they start is another.
  local sameLeader = group.leader ~= nil
    and group.leader == lockout.leader
    and (group.leader ~= recorder or not lockout.fought)
  if sameLeader and (shared > 2 or smaller <= COMPANIONS) or shared > COMPANIONS and 2 * shared > smaller then
    return shared
  end
end

---Whether two records are of one character's week in one raid, whatever the group.
function Lockout.sameWeek(one, other)
  return one.recorder == other.recorder
    and one.map == other.map
    and one.difficulty == other.difficulty
    and math.abs(one.resetsAt - other.resetsAt) < 86400
end

---Notes that everyone who had not left was still there.
---@param lockout Lockout
function Lockout.touch(lockout, now)
  lockout.seen = now
  for _, member in pairs(lockout.members) do
    member.last = member.left and member.last or now
  end
end

---@param lockout Lockout
---@return integer? now nil unless this is a later night than the first, and that night has already had a fight
local function lateness(lockout, now)
  local fought = lockout.fought
  return fought and now - fought < Nights.BREAK and fought - lockout.joined >= Nights.BREAK and now or nil
end

---Notes who left one night early or came late to the next, which a member's first and last times would hide.
---@param lockout Lockout
---@param group GroupRoster
local function noteLapses(lockout, group, now)
  local nights
  for guid in pairs(group.members) do
    local member = lockout.members[guid]
    if member and now - member.last >= Nights.BREAK then
      nights = nights or Nights.of(lockout)
      member.wentEarly = member.wentEarly or Nights.missedTheEnd(nights, member) and member.last or nil
      member.cameLate = lateness(lockout, now) or member.cameLate
    end
  end
end

---@param lockout Lockout
---@param group GroupRoster
function Lockout.takeRoster(lockout, group, now)
  noteLapses(lockout, group, now)
  -- With names still loading, an absence proves nothing, but nobody is still there from another night.
  local isSure = not group.isPartial or now - lockout.seen >= Nights.BREAK
  for guid, member in pairs(lockout.members) do
    if isSure and not group.members[guid] then
      member.left = true
    end
  end
  for guid, seen in pairs(group.members) do
    local member = lockout.members[guid] or { first = now, cameLate = lateness(lockout, now) }
    member.name, member.last, member.left = seen.name, now, nil
    member.class, member.role, member.level =
      seen.class or member.class, seen.role or member.role, seen.level or member.level
    lockout.members[guid] = member
  end
  -- A raid that is breaking up passes the lead from hand to hand, and none of those people led it.
  local isBreakingUp = lockout.fought and lockout.leader and not group.members[lockout.leader]
  lockout.leader, lockout.seen = not isBreakingUp and group.leader or lockout.leader, now
end

---@param lockout Lockout
---@return string
function Lockout.title(lockout)
  return ns.Text.escape(lockout.difficulty .. " " .. lockout.raid)
end

---@param lockout Lockout
---@return string
function Lockout.progress(lockout)
  return lockout.bosses and #lockout.kills .. " of " .. lockout.bosses or ns.Text.count(#lockout.kills, "kill")
end

---@param lockout Lockout
---@param guid string?
---@return string
function Lockout.nameOf(lockout, guid)
  local member = guid and lockout.members[guid]
  return member and ns.Text.class(ns.Text.escape(member.name), member.class) or "unknown"
end

---@param text string tags separated by commas
---@return string[]?
function Lockout.parseTags(text)
  local tags, seen = {}, {}
  for part in text:gmatch("[^,]+") do
    local tag = ns.Text.trim(ns.Text.cut(ns.Text.trim(part), 64))
    if tag ~= "" and not seen[tag:lower()] then
      tags[#tags + 1], seen[tag:lower()] = tag, true
    end
  end
  return tags[1] and tags or nil
end

---@param lockout Lockout
---@param query string words, all of which must be found
---@param raidNames string the raid's name in each language that it was recorded in
function Lockout.matches(lockout, query, raidNames)
  local parts = { raidNames, lockout.difficulty, lockout.note or "", table.concat(lockout.tags or {}, " ") }
  for guid, member in pairs(lockout.members) do
    parts[#parts + 1] = member.name
    for _, handle in pairs(ns.db.contacts[guid] or {}) do
      parts[#parts + 1] = handle.value
    end
  end
  local text = table.concat(parts, " "):lower()
  for word in query:lower():gmatch("[^ ]+") do
    if not text:find(word, 1, true) then
      return false
    end
  end
  return true
end

---Sorts active lockouts by soonest reset, then expired ones. Among equals, the latest seen comes first.
---@param lockouts Lockout[]
function Lockout.sort(lockouts, now)
  table.sort(lockouts, function(a, b)
    local first, second = a.resetsAt > now and a.resetsAt or math.huge, b.resetsAt > now and b.resetsAt or math.huge
    if first ~= second then
      return first < second
    elseif a.seen ~= b.seen then
      return a.seen > b.seen
    end
    return a.id > b.id
  end)
end
