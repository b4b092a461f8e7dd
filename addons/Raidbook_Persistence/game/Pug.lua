-- Telling a pug from the team's raid by who is in it.
---@class Persistence
local ns = select(2, ...)

local Pug = {}
ns.Pug = Pug

local Group, Lists, Names = ns.Group, ns.Lists, ns.Names

local rosterUpdates, toldOn = 0, nil

ns.On("GROUP_ROSTER_UPDATE", function()
  rosterUpdates = rosterUpdates + 1
end)

--- Whether under a third of the raid is on the roster or in the guild. It is false if there is neither to go by.
---@param team Team
---@return boolean
function Pug.isGroup(team)
  if not IsInRaid() or ns.db.trusted == team:tonight() then
    return false
  end
  return team.ledger:once(("pug %d %d"):format(rosterUpdates, Group.guildUpdates), function()
    local roster, members = Lists.set(Lists.map(Lists.keys(ns.Roster.members(team)), Names.plain)), Group.members()
    local known = Lists.filter(members, function(name)
      return roster[Names.plain(team.ledger.playerOf(name))] or Group.inGuild(name)
    end)
    local canTell = Group.guildMembers()[1] ~= nil or not IsInGuild() and next(roster) ~= nil
    return { canTell and #known * 3 < #members }
  end)[1]
end

--- Whether what happens now is somebody else's raid, judged by Gargul's sheet or else by the group. If the group
--- decides it, the officer is told once a night. Gargul keeps the team's sheet for hours after its raid, so that sheet
--- vouches only for the loot that is handed out with it.
---@param team Team
---@param looters string? the id of the sheet that the looter has loaded
---@return boolean
function Pug.isRunning(team, looters)
  if ns.LoadedSheet.isForeign(team) then
    return true
  elseif looters and ns.LoadedSheet.isKnown(team, looters) then
    return false
  end
  local isPug = next(ns.Roster.members(team)) ~= nil and Pug.isGroup(team)
  if isPug and toldOn ~= team:tonight() then
    toldOn = team:tonight()
    ns.Say(
      "Few in this raid are on team %s's roster or in your guild, so its loot is ignored. "
        .. "If it is yours, type /pb track on, and /pb importwins 1 everyone for the loot so far.",
      team.saved.name
    )
  end
  return isPug
end

--- Records the officer's word that tonight's group is the team's, although it looks like a pug.
---@param team Team
function Pug.trust(team)
  ns.db.trusted = Pug.isGroup(team) and team:tonight() or ns.db.trusted
end
