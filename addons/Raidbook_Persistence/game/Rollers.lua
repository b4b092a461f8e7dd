-- What the ledger and the loaded sheet say of each player who rolls on a drop.
---@class Persistence
local ns = select(2, ...)

local Rollers = {}
ns.Rollers = Rollers

local Lists = ns.Lists

--- A player's reserves on a drop. They come from the sheet and not from Gargul, which knows a reserve only under the
--- character's exact name and may have given it to somebody else.
---@param ledger Ledger
---@param sheet Sheet?
---@param player string
---@param dropped integer the item's id as Gargul has it
---@return integer reserves
---@return integer? item the id that they reserved
---@return string? typed their name on the sheet
local function reservesOf(ledger, sheet, player, dropped)
  local reserver = sheet and ns.Recorder.typedAs(sheet, player, {}) or player
  local item, count = ns.LinkedItems.reserve(sheet and sheet.reserves[reserver], dropped)
  local entry = Lists.last(item and sheet and sheet.fact.players, function(entry)
    return ledger.playerOf(ns.Sheets.nameOf(entry)) == reserver
      and Lists.set(Lists.map(entry.items, ns.Catalog.asDropped))[item]
  end)
  return count, item, entry and ns.Names.bare(ns.Sheets.nameOf(entry))
end

---@param team Team
---@param dropped integer the item's id as Gargul has it
---@return fun(name: string): Roller
local function rollers(team, dropped)
  local ledger, tonight, sheet = team.ledger, team:tonight(), ns.LoadedSheet.read(team)
  local start, known, winners = ledger.calendar:start(team:comingNight()), {}, {}
  local bonuses = team:bonuses()
  return function(name)
    if not known[name] then
      local player, character = ledger.playerOf(name), ns.Names.bare(name)
      local standing = ns.Group.standing(team, player, start)
      local reserves, item, typed = reservesOf(ledger, sheet, player, dropped)
      local shown = Gargul.SoftRes:playerReservesOnItem(dropped, name:match("^[^-]*")) or 0
      local isShown = shown > 0
      local taken = Lists.last(isShown and reserves == 0 and sheet and sheet.fact.players or {}, function(entry)
        return entry.taken_for == character
      end)
      item = item or ns.Catalog.asDropped(dropped)
      winners[item] = winners[item] or ledger:winners(item, team:stage())
      -- Two spellings become one player only at the award, so until then their bonuses are added together.
      local twin = typed and ledger.playerOf(typed) or player
      local isApart = bonuses:holder(twin) ~= bonuses:holder(player)
      local bonus = bonuses:of(player, item) + (isApart and bonuses:of(twin, item) or 0)
      known[name] = {
        reserves = reserves,
        reservedAs = not isShown and typed or nil,
        takenFrom = taken and taken.name,
        hasOtherGlaive = not taken and shown > reserves and ns.LinkedItems.isWarglaive(dropped),
        -- Without pug mode, only an officer's own mark takes a bonus away.
        bonus = ledger.rules:standing(player, start) == "pug" and standing == "pug" and 0 or bonus,
        isPug = standing == "pug",
        isIneligible = standing == "ineligible",
        won = winners[item][player] and ns.Calendar.label(winners[item][player], tonight),
      }
    end
    return known[name]
  end
end

--- Returns a cached lookup of rollers, since Gargul sorts at every roll and nothing about them changes in between.
---@param team Team
---@param dropped integer
---@param start integer which roll-off this is
---@return fun(name: string): Roller
function Rollers.of(team, dropped, start)
  local key = table.concat({ "rollers", dropped, start, ns.Group.guildUpdates, select(2, ns.Gargul.sheetId()) }, " ")
  return team.ledger:once(key, function()
    return rollers(team, dropped)
  end)
end
