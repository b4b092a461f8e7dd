-- From a night's closes and sheets to its roll call, and to the reserves that the tally judges.
---@class Persistence
local ns = select(2, ...)

local Nights = {}
ns.Nights = Nights

local Catalog, Lists, RollCall = ns.Catalog, ns.Lists, ns.RollCall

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
---@return fun(item: integer): boolean covers
---@return table<Venue, true> venues what it covers of the sheet
local function coverOf(close, sheet, night)
  local isUnfiltered = not (close.raids and close.raids[1])
  local raids = isUnfiltered and Nights.raidsRun(night, sheet.raids) or Lists.set(close.raids)
  local run = Lists.set(Lists.filter(Lists.keys(sheet.raids), function(raid)
    return raids[raid]
  end))
  local function covers(item)
    local drops = Catalog.dropsIn(item, raids)
    return drops or isUnfiltered and (drops == nil or not next(sheet.raids))
  end
  return covers, isUnfiltered and not next(sheet.raids) and RollCall.venues(run) or run
end

---@param close table
---@param playerOf fun(name: string): string
---@return table<string, Attendance> said all that the officer said of players
function Nights.words(close, playerOf)
  local said = {}
  for _, name in ipairs(close.absent or {}) do
    said[playerOf(name)] = "absent"
  end
  for _, name in ipairs(Lists.keys(close.marked or nil)) do
    said[playerOf(name)] = close.marked[name]
  end
  return said
end

--- What is known of each character without an officer's word. Each source overrules those before it. Only the bot
--- tells who was late, which moves no bonus.
---@param night RaidNight
---@param playerOf fun(name: string): string
---@return table<string, Attendance>
local function signs(night, playerOf)
  local marks = {}
  local function note(names, mark)
    for _, name in ipairs(names or {}) do
      marks[playerOf(name)] = mark
    end
  end
  for _, sheet in ipairs(night.sheets) do
    note(sheet.fact.out, "absent")
  end
  for _, sheet in ipairs(night.sheets) do
    note(sheet.fact.expected, "present")
    for player in pairs(sheet.reserves) do
      marks[player] = "present"
    end
  end
  local expected = Lists.union(Lists.map(night.sheets, function(sheet)
    return Lists.set(sheet.fact.expected)
  end))
  for _, sheet in ipairs(night.sheets) do
    for _, name in ipairs(sheet.fact.bench or {}) do
      note({ not expected[name] and name or nil }, "bench")
    end
  end
  for _, close in ipairs(night.closes) do
    for _, name in ipairs(Lists.keys(close.signed_up or nil)) do
      marks[playerOf(name)] = close.signed_up[name]
    end
  end
  for _, kill in ipairs(night.kills) do
    note(kill.present, "present")
  end
  for _, loot in ipairs(night.loot) do
    note(Lists.extend({ loot.winner }, { loot.trade and loot.trade.from }), "present")
    note(loot.award.rollers or Lists.map(loot.award.rolls, Lists.field(1)), "present")
  end
  return marks
end

---@param night RaidNight
---@param playerOf fun(name: string): string
---@return RollCall
function Nights.rollCall(night, playerOf)
  local closes = Lists.map(night.closes, function(close)
    local venues = Lists.union(Lists.map(night.sheets, function(sheet)
      return (select(2, coverOf(close, sheet, night)))
    end))
    return { venues = venues, said = Nights.words(close, playerOf) }
  end)
  return RollCall.new(closes, signs(night, playerOf))
end

--- A night's reserves, once for each player and item, however many sheets and closes the night has.
---@param night RaidNight
---@param call RollCall
---@return Reserved[]
function Nights.reserves(night, call)
  local all, places, firsts = {}, {}, {}
  for _, sheet in ipairs(night.sheets) do
    local first, venues = Lists.keys(sheet.nights)[1], RollCall.venues(sheet.raids)
    local covers = Lists.map(night.closes, function(close)
      return (coverOf(close, sheet, night))
    end)
    for _, player in ipairs(Lists.keys(sheet.reserves)) do
      for _, item in ipairs(Lists.keys(sheet.reserves[player])) do
        local covered = Lists.last(covers, function(cover)
          return cover(item)
        end) ~= nil
        local mark = call:mark(player, function(_, place)
          return covers[place](item)
        end)
        -- If a reserve is on two sheets of one night, a covered one stands, and otherwise the fresher sheet's.
        local place = Lists.under(places, player)[item] or #all + 1
        local other = all[place]
        if not other or (covered == other.covered and first > firsts[place]) or (covered and not other.covered) then
          places[player][item], firsts[place] = place, first
          all[place] = {
            player = player,
            item = item,
            covered = covered,
            absent = mark == "absent",
            sheetNights = sheet.nights,
            venues = venues,
          }
        end
      end
    end
  end
  return all
end
