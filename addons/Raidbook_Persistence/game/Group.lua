-- Who is in the raid and the guild, and whether this character's loot is tracked.
---@class Persistence
local ns = select(2, ...)

local Group = {}
ns.Group = Group

local Lists, Names = ns.Lists, ns.Names

local WINDOWS_KEPT = 40

---@type table<string, string>?
local guild
Group.guildUpdates = 0

---@return string `Name-Realm`
function Group.me()
  return UnitName("player") .. "-" .. GetRealmName():gsub("[ -]", "")
end

---@return "RAID"|"PARTY"|nil
function Group.channel()
  return IsInRaid() and "RAID" or IsInGroup() and "PARTY" or nil
end

--- Everyone in the group, offline or not. Their classes are remembered on the way.
---@return string[]
function Group.members()
  local members = {}
  for place = 1, GetNumGroupMembers() do
    local unit = IsInRaid() and "raid" .. place or place == 1 and "player" or "party" .. place - 1
    local name = UnitName(unit)
    if name and name ~= UNKNOWNOBJECT then
      members[#members + 1] = name
      ns.db.classes[name] = select(2, UnitClass(unit))
    end
  end
  return members
end

---@return table<string, string> classes by name
local function guildRoster()
  if not guild then
    guild = {}
    for place = 1, IsInGuild() and GetNumGuildMembers() or 0 do
      local name, _, _, _, _, _, _, _, _, _, class = GetGuildRosterInfo(place)
      if name then
        guild[Names.bare(name)] = class or ""
      end
    end
  end
  return guild
end

ns.On("GUILD_ROSTER_UPDATE", function()
  guild, Group.guildUpdates = nil, Group.guildUpdates + 1
end)

---@param name string
---@return boolean? isMember nil if we have no guild, or its roster has not arrived
function Group.inGuild(name)
  local roster = guildRoster()
  if next(roster) then
    return roster[name] ~= nil or roster[Names.bare(name)] ~= nil
  end
end

---@return string[]
function Group.guildMembers()
  return Lists.keys(guildRoster())
end

--- Whether a player is in the guild under any of their names, since a rename or a merge can give them another.
---@param team Team
---@param player string
---@return boolean? isMember nil if we have no guild, or its roster has not arrived
function Group.isMember(team, player)
  local ledger = team.ledger
  local hasCharacter = Lists.last(ledger.facts.alias, function(alias)
    return ledger.playerOf(alias.name) == player and Group.inGuild(alias.name)
  end)
  return hasCharacter ~= nil or Group.inGuild(player)
end

--- The standing that the guild roster alone gives a player.
---@param team Team
---@param player string
---@return Standing
function Group.guildStanding(team, player)
  return Group.isMember(team, player) == false and "pug" or "eligible"
end

--- A player's standing: what an officer set, or else what the guild roster shows. A guild member is never a pug, since
--- that mark may be from before they joined, or have come with a merged name.
---@param team Team
---@param player string
---@param at integer the start of the night in question
---@return Standing
function Group.standing(team, player, at)
  local said = team.ledger.rules:standing(player, at)
  if said == "pug" and Group.isMember(team, player) then
    return "eligible"
  end
  return said or Group.guildStanding(team, player)
end

---@param team Team
---@param player string
---@return string? class such as MAGE
---@return string source
function Group.class(team, player)
  local ledger = team.ledger
  local said = ledger:once("classes", function()
    local classes = {}
    for _, fact in ipairs(ledger.facts.class) do
      classes[ledger.playerOf(fact.player)] = fact.class or nil
    end
    return classes
  end)
  local listed = ns.Roster.members(team)[player]
  local function token(class)
    return type(class) == "string" and class ~= "" and class:upper():gsub(" ", "") or nil
  end
  local sources = {
    { token(said[player]), "set by hand" },
    { ns.db.classes[player], "seen in a group" },
    { token(guildRoster()[player]), "from the guild roster" },
    { token(listed), "from a sheet" },
  }
  local source = Lists.first(sources, Lists.field(1)) or { nil, "unknown" }
  return source[1], source[2]
end

---@return table? window this character's current period without loot tracking, if any
local function openWindow()
  local me = Group.me()
  return Lists.last(ns.db.noTrack, function(window)
    return window.character == me and not window.till
  end)
end

---@return boolean
function Group.isTracking()
  return not openWindow()
end

---@param isOn boolean
function Group.setTracking(isOn)
  local windows, open = ns.db.noTrack, openWindow()
  if isOn and not open then
    ns.Pug.trust(ns.team)
  elseif isOn and open then
    open.till = GetServerTime()
  elseif not isOn and not open then
    table.insert(windows, { character = Group.me(), from = GetServerTime() })
  end
  for place = #windows - WINDOWS_KEPT, 1, -1 do
    if windows[place].till then
      table.remove(windows, place)
    end
  end
  ns.Say(
    isOn and "Loot is tracked on this character."
      or "Loot is not tracked on this character until /pb track on: no awards, kills, sheets or bonuses on rolls."
  )
  local sheet, imported = ns.Gargul.sheetId()
  if isOn and sheet and imported and Group.wasUntracked(imported) and not ns.LoadedSheet.isKnown(ns.team, sheet) then
    ns.Say("Gargul's sheet was imported while tracking was off, so it earns nothing. If it is yours, /pb trustsheet.")
  end
  ns.Changed()
end

--- Whether tracking was off at an instant. If another character left it off, that counts for twelve hours only.
---@param at integer
---@return boolean
function Group.wasUntracked(at)
  local me = Group.me()
  return Lists.last(ns.db.noTrack, function(window)
    return at >= window.from and at < (window.till or window.character == me and math.huge or window.from + 12 * 3600)
  end) ~= nil
end
