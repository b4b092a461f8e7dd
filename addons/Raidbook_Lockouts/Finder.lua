-- Your past raids with a leader, added to the tooltip of their listing in the group finder.

---@class Lockouts
local ns = select(2, ...)
local Lockout, Text = ns.Lockout, ns.Text

---@class LockoutFinder
local Finder = {}
ns.Finder = Finder

local MOST_SHOWN, NOTE_BYTES = 3, 200

---The characters of the player with this name, each with the suffix that marks a raid led by that character.
---@param name string Name-Realm
---@return table<string, string> by GUID
local function charactersOf(name)
  local guid, characters = ns.Store.guidOf(name), {}
  if guid then
    characters[guid] = ""
    for _, alt in ipairs(ns.Contacts.altsOf(guid)) do
      characters[alt.guid] = (alt.isGuess and ", perhaps as " or ", as ") .. Text.escape(alt.name)
    end
  end
  return characters
end

---What the player wrote about a group.
---@param lockout Lockout
---@return string?
local function verdict(lockout)
  local parts = {}
  parts[#parts + 1] = lockout.stars and Text.count(lockout.stars, "star")
  parts[#parts + 1] = lockout.tags and table.concat(lockout.tags, ", ")
  parts[#parts + 1] = lockout.note and Text.cut(lockout.note, NOTE_BYTES)
  return parts[1] and "  " .. Text.escape(table.concat(parts, "; "))
end

---The tooltip's lines about a leader. Contacts are left out, since a tooltip is easily seen on a stream.
---@param leader string Name-Realm
---@return string[] lines none for somebody who has led no recorded raid
local function history(leader)
  local characters = charactersOf(leader)
  local led = ns.Lists.filter(ns.db.lockouts, function(lockout)
    return characters[lockout.leader] and lockout.leader ~= lockout.recorder
  end)
  ns.Lists.sort(led, function(lockout)
    return -lockout.seen
  end)
  local lines = { led[1] and ("Raidbook: %s with this leader"):format(Text.count(#led, "raid")) }
  for index = 1, math.min(#led, MOST_SHOWN) do
    local lockout = led[index]
    local title, age = Lockout.title(lockout), Text.duration(GetServerTime() - lockout.seen)
    lines[#lines + 1] = ("%s, %s, %s ago%s"):format(title, Lockout.progress(lockout), age, characters[lockout.leader])
    lines[#lines + 1] = verdict(lockout)
  end
  return lines
end

-- A secure hook runs after Blizzard's code and apart from it, so it cannot taint searching or signing up.
function Finder.start()
  hooksecurefunc("LFGListUtil_SetSearchEntryTooltip", function(tooltip, listing)
    local leader = ns.db.settings.finder and ns.Game.leaderOf(listing)
    local lines = leader and history(leader) or {}
    for _, line in ipairs(lines) do
      tooltip:AddLine(line, 1, 1, 1, true)
    end
    if lines[1] then
      tooltip:Show() -- Showing the tooltip again fits it to the new lines.
    end
  end)
end
