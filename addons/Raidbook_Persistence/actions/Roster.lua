-- A team's players and their bonuses, as windows, commands and exports list them.
---@class Persistence
local ns = select(2, ...)

local Roster = {}
ns.Roster = Roster

local Lists = ns.Lists

--- Whoever is on the roster or holds a bonus: each with the class that a sheet gave them, or else true.
---@param team Team
---@return table<string, string|true>
function Roster.members(team)
  local ledger = team.ledger
  return ledger:once("members", function()
    local members = ledger:roster(math.huge)
    for player, own in pairs(team:bonuses().accounts) do
      for _, account in pairs(own) do
        members[player] = members[player] or account.points > 0 or nil
      end
    end
    return members
  end)
end

---@param team Team
---@param player string
---@return Standing
function Roster.standing(team, player)
  return ns.Group.standing(team, player, team:calendar():start(team:comingNight()))
end

--- The players with this standing, whether or not they are on the roster yet.
---@param team Team
---@param standing Standing
---@return string[]
function Roster.with(team, standing)
  local players = Lists.union({ Roster.members(team), team.ledger.rules.standings })
  return Lists.filter(ns.Names.sorted(players), function(player)
    return Roster.standing(team, player) == standing
  end)
end

---@class Bonus
---@field player string
---@field item integer
---@field name string the item's name
---@field points integer
---@field isActive boolean the item's raid is active in this phase

--- Every bonus above zero in the active raids, by player and item. A shared bonus comes once, under its holder.
---@param team Team
---@param only { player: string?, item: integer?, all: boolean? }? `all` includes other raids, as naming an item does
---@return Bonus[]
function Roster.bonuses(team, only)
  only = only or {}
  local stage, accounts, bonuses = team:stage(), team:bonuses().accounts, {}
  for _, player in ipairs(only.player and { team:bonuses():holder(only.player) } or ns.Names.sorted(accounts)) do
    local own = Lists.map(Lists.keys(accounts[player]), function(item)
      local points, isActive = accounts[player][item].points, ns.Phases.shows(stage, item)
      return points > 0
        and (only.item == item or not only.item and (isActive or only.all))
        and { player = player, item = item, name = ns.Items.name(team, item), points = points, isActive = isActive }
    end)
    Lists.extend(bonuses, Lists.sort(own, Lists.field("name")))
  end
  return bonuses
end

--- A player's name, with the other characters that share their bonuses.
---@param team Team
---@param player string
---@return string
function Roster.withSharers(team, player)
  local others = Lists.filter(team:bonuses():sharers(player), function(sharer)
    return sharer ~= player
  end)
  return others[1] and ("%s (shared with %s)"):format(player, table.concat(others, ", ")) or player
end

--- Sorts bonuses in place by item, with the largest bonus first.
---@param bonuses Bonus[]
---@return Bonus[] bonuses
function Roster.byItem(bonuses)
  return Lists.sort(bonuses, function(bonus)
    return bonus.name, -bonus.points
  end)
end

--- The bonuses that differ between two ledgers, by player and item.
---@param team Team
---@param before Ledger
---@param after Ledger
---@return { player: string, item: integer, from: integer, to: integer }[]
function Roster.moves(team, before, after)
  local old, new, moves = before:bonuses(team:comingNight()).accounts, after:bonuses(team:comingNight()).accounts, {}
  local function points(accounts, player, item)
    return ns.Bonuses.new(accounts):of(player, item)
  end
  for _, player in ipairs(Lists.keys(Lists.union({ old, new }))) do
    for _, item in ipairs(Lists.keys(Lists.union({ old[player], new[player] }))) do
      local from, to = points(old, player, item), points(new, player, item)
      moves[#moves + 1] = from ~= to and { player = player, item = item, from = from, to = to } or nil
    end
  end
  return moves
end
