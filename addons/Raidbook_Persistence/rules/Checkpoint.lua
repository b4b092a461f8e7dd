-- How things stood before a night, so that a login need not replay five years. The bot's string holds a checkpoint too.
---@class Persistence
local ns = select(2, ...)

local Checkpoint = {}
ns.Checkpoint = Checkpoint

local Lists = ns.Lists

---@class Checkpoint
---@field night integer? the first night that it does not include; nil for the empty checkpoint
---@field balances any[][] player, item, points, and the night on which it last grew if that was within a lockout
---@field missed any[][]? player, item, and how many nights of its raid in a row they have missed
---@field latest any[][]? a raid, a night, and by character the open reserves of those whose last sheet there was then
---@field isPartial boolean? it began with a string that had no `latest`, so it cannot count absences or the bench
---@field loot any[][] the loot back to the start of its phase
---@field roster any[][] player and class
---@field kills any[][] raid, boss and nights
---@field stage table
---@field facts table[] the facts of later nights, and those that belong to no night
---@field sheets table<string, true>? the ids of the sheets that it has absorbed
---@field starts integer? the start of its night, in the zone that it was made in
---@field zoneStarts integer? that start if no raid had moved it; nil in a checkpoint made under older rules
---@field moved integer[][]? each night up to its own whose start a raid moved, and that start

---@return Checkpoint
function Checkpoint.empty()
  return { balances = {}, loot = {}, roster = {}, kills = {}, stage = {}, facts = {} }
end

--- The latest night up to `wanted` at which a checkpoint would not split any sheet's nights.
---@param ledger Ledger
---@param wanted integer
---@return integer
function Checkpoint.cut(ledger, wanted)
  for _, sheet in pairs(ledger.sheets) do
    local nights = Lists.keys(sheet.nights)
    if nights[1] and nights[1] < wanted and nights[#nights] >= wanted then
      return Checkpoint.cut(ledger, nights[1])
    end
  end
  return math.max(wanted, ledger.base.night or wanted)
end

---@param ledger Ledger
---@param night integer
---@return any[][]
local function lootBefore(ledger, night)
  local earliest, isPast = night, false
  for _, stage in ipairs(ledger.stages) do
    isPast = isPast or stage == ns.Phases.on(ledger.stages, night - 1)
    earliest = isPast and math.min(earliest, stage.start or 0, stage.since or 0) or earliest
  end
  for _, sheet in pairs(ledger.sheets) do
    earliest = math.min(earliest, Lists.keys(sheet.nights)[1] or earliest)
  end
  local from = earliest > 0 and ledger.calendar:start(earliest) or 0
  local rows = Lists.filter(ledger.base.loot, function(row)
    return row[1] >= from
  end)
  return Lists.extend(
    rows,
    Lists.map(ledger.recent, function(loot)
      return loot.at >= from and loot.night < night and ns.Loot.toRow(loot)
    end)
  )
end

---@param ledger Ledger a ledger of every fact there is
---@param night integer as `cut` gives it
---@param packed table[] the facts of the events that will no longer be read at login
---@return Checkpoint
function Checkpoint.make(ledger, night, packed)
  local made, starts = Checkpoint.empty(), ledger.calendar:start(night)
  made.night, made.starts, made.sheets = night, starts, Lists.set(Lists.keys(ledger.base.sheets))
  made.zoneStarts = ledger.calendar:with(nil):start(night)
  made.moved = Lists.map(Lists.keys(ledger.calendar.moved), function(moved)
    return moved <= night and { moved, ledger.calendar.moved[moved] }
  end)
  ns.Carried.write(ledger:tallyBefore(night), made)
  made.loot = lootBefore(ledger, night)
  made.isPartial = ledger.base.isPartial or ledger.base.night and not ledger.base.latest or nil

  local roster, kills, stages = ledger:roster(night), ns.Kills.nights(ledger, night), ledger:stagesBefore(night)
  for place, player in ipairs(Lists.keys(roster)) do
    made.roster[place] = { player, roster[player] ~= true and roster[player] or nil }
  end
  for _, raid in ipairs(Lists.keys(kills)) do
    for _, boss in ipairs(Lists.keys(kills[raid])) do
      table.insert(made.kills, { raid, boss, Lists.keys(kills[raid][boss]) })
    end
  end
  local stage = stages[#stages]
  made.stage = { phase = stage.phase, start = stage.start, raids = stage.listed, changes = stage.changes }

  for id, sheet in pairs(ledger.sheets) do
    local nights = Lists.keys(sheet.nights)
    -- A cancelled raid has no night, but must be remembered while Gargul could still have its sheet.
    local planned = sheet.fact.locked and ledger.calendar:nightOf(sheet.fact.starts or sheet.fact.imported)
    made.sheets[id] = (nights[#nights] or planned or 0) < night or made.sheets[id]
  end
  made.facts = Lists.filter(Lists.extend(Lists.extend({}, ledger.base.facts), packed), function(fact)
    return (fact.at or starts) >= starts and not (fact.kind == "sheet" and made.sheets[ns.Sheets.idOf(fact)])
  end)
  return made
end

--- Whether a new fact could change what a checkpoint has already counted.
---@param checkpoint Checkpoint
---@param fact table
---@return boolean
function Checkpoint.isInvalidatedBy(checkpoint, fact)
  -- Anything this soon after the start could carry on a raid of the night before.
  local absorbed, safe = checkpoint.sheets or {}, checkpoint.starts + ns.Raids.GAP
  return fact.kind == "alias"
    or fact.kind == "alt"
    or (fact.at or fact.from or math.huge) < safe
    or fact.kind == "phase_start" and (fact.night or math.huge) < checkpoint.night
    or fact.kind == "sheet" and (absorbed[fact.id] or math.min(fact.starts or math.huge, fact.imported) < safe)
    or absorbed[fact.sheet]
    or Lists.overlap(Lists.set(fact.sheets), absorbed)
end
