-- On import, Gargul gives the reserves of a name that is not in the group to somebody present with a similar name.
-- That repairs a misspelling, but it also hands a late raider's reserves to a stranger.
---@class Persistence
local ns = select(2, ...)

local NameRepair = {}
ns.NameRepair = NameRepair

local Lists, Names = ns.Lists, ns.Names

---@param players { name: string, items: integer[] }[]
---@return table<string, string> texts by name, a text that is equal for equal reserves
local function reservesByName(players)
  local items, texts = {}, {}
  for _, player in ipairs(players) do
    Lists.extend(Lists.under(items, Names.bare(player.name)), player.items)
  end
  for name, own in pairs(items) do
    table.sort(own)
    texts[name] = table.concat(own, " ")
  end
  return texts
end

--- Puts back each name that Gargul changed by more than its accents, and keeps Gargul's choice as `taken_for`.
---@param players table[] as Gargul's table has them
---@param pasted { name: string, items: integer[] }[] as the pasted text has them
---@param isExact boolean whether to put back accents too
function NameRepair.restore(players, pasted, isExact)
  local kept, typed, lost, typedFor = reservesByName(players), reservesByName(pasted), {}, {}
  for _, name in ipairs(Lists.keys(typed)) do
    Lists.extend(Lists.under(lost, typed[name]), { not kept[name] and name or nil })
  end
  for _, name in ipairs(Lists.keys(kept)) do
    local candidates = Lists.sort(not typed[name] and lost[kept[name]] or {}, function(candidate)
      return Names.distance(candidate, name)
    end)
    typedFor[name] = table.remove(candidates, 1)
  end
  for _, player in ipairs(players) do
    local name = typedFor[Names.bare(player.name)]
    if name and (isExact or Names.plain(name) ~= Names.plain(Names.bare(player.name))) then
      player.name, player.taken_for = name, Names.bare(player.name)
    end
  end
end

--- Marks as `misspelt` each name that Gargul changed, if the team has never met it and it is a typo of Gargul's choice.
---@param team Team
---@param sheet table
---@return table sheet
function NameRepair.judge(team, sheet)
  for _, reserver in ipairs(sheet.players) do
    local typed = team.ledger.playerOf(reserver.name)
    reserver.misspelt = reserver.taken_for
        and not sheet.locked
        and Names.isSlip(reserver.name, reserver.taken_for)
        and not ns.Roster.members(team)[typed]
        and not Lists.last(team.ledger:loot(), function(loot)
          return loot.winner == typed
        end)
      or nil
  end
  return sheet
end

--- Tells the officer what became of each repair.
---@param team Team
---@param sheet table as `judge` left it
function NameRepair.report(team, sheet)
  for _, reserver in ipairs(sheet.players) do
    local typed, other = reserver.name, reserver.taken_for
    if reserver.misspelt then
      ns.Say("%s on the sheet is taken as %s misspelt.", typed, other)
    elseif other and team.ledger.playerOf(typed) ~= team.ledger.playerOf(other) then
      ns.Say(
        "Gargul gave %s's reserves to %s. Here they stay %s's, and %s rolls with no bonus.",
        typed,
        other,
        typed,
        other
      )
      ns.Say("If the two are one player, type /pb merge %s %s.", typed, other)
    end
  end
end

--- Keeps Gargul from repairing the sheet of a raid in Discord, whose names are exact, however that sheet arrives.
function NameRepair.start()
  local repair = Gargul.SoftRes.fixPlayerNames
  if type(repair) == "function" then
    Gargul.SoftRes.fixPlayerNames = function(...) -- luacheck: ignore 122
      local isExact = false
      ns.Attempt(function()
        isExact = ns.Group.isTracking() and ns.Gargul.isLocked()
      end)
      return isExact and {} or repair(...)
    end
  end
end
