-- From a night's closes and sheets to the reserves that the tally judges.
---@class Persistence
local ns = select(2, ...)

local Nights = {}
ns.Nights = Nights

local Catalog, Lists = ns.Catalog, ns.Lists

---@class RaidNight
---@field loot Loot[]
---@field sheets Sheet[]
---@field raids table<string, true> the raids that had an award or a kill
---@field kills table[]
---@field closes table[] the closes since the night was last reopened

---@return RaidNight
function Nights.new()
  return { loot = {}, sheets = {}, raids = {}, kills = {}, closes = {} }
end

--- The reserved raids that a close naming none covers: those with an award or a kill, or all if no raid had either.
---@param night RaidNight
---@param reserved table<string, true>
---@return table<string, true>
function Nights.raidsRun(night, reserved)
  return Lists.set(Lists.filter(Lists.keys(reserved), function(raid)
    return not next(night.raids) or night.raids[raid]
  end))
end

---@param close table
---@param sheet Sheet
---@param night RaidNight
---@return fun(item: integer): boolean
local function coverOf(close, sheet, night)
  local isUnfiltered = not (close.raids and close.raids[1])
  local raids = isUnfiltered and Nights.raidsRun(night, sheet.raids) or Lists.set(close.raids)
  return function(item)
    local drops = Catalog.dropsIn(item, raids)
    return drops or isUnfiltered and (drops == nil or not next(sheet.raids))
  end
end

--- A night's reserves, once for each player and item, however many sheets and closes the night has.
---@param night RaidNight
---@param playerOf fun(name: string): string
---@return Reserved[]
function Nights.reserves(night, playerOf)
  local all, places, firsts, dropped = {}, {}, {}, {}
  for _, loot in ipairs(night.loot) do
    dropped[loot.item] = true
  end
  for _, sheet in ipairs(night.sheets) do
    local first = Lists.keys(sheet.nights)[1]
    local closes = Lists.map(night.closes, function(close)
      return { covers = coverOf(close, sheet, night), absent = Lists.set(Lists.map(close.absent, playerOf)) }
    end)
    for _, player in ipairs(Lists.keys(sheet.reserves)) do
      for _, item in ipairs(Lists.keys(sheet.reserves[player])) do
        local covered, absent = false, false
        for _, close in ipairs(closes) do
          if close.covers(item) then
            covered, absent = true, absent or close.absent[player] == true
          end
        end
        -- If a reserve is on two sheets of one night, a covered one stands, and otherwise the fresher sheet's.
        local place = Lists.under(places, player)[item] or #all + 1
        local other = all[place]
        if not other or (covered == other.covered and first > firsts[place]) or (covered and not other.covered) then
          places[player][item], firsts[place] = place, first
          all[place] = {
            player = player,
            item = item,
            covered = covered,
            absent = absent,
            dropped = dropped[item] == true,
            sheetNights = sheet.nights,
          }
        end
      end
    end
  end
  return all
end
