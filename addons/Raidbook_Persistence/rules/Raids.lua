-- An unbroken raid is one night, so a night's start moves from 06:00 where that would cut a raid or join two.
---@class Persistence
local ns = select(2, ...)

local Raids = {}
ns.Raids = Raids

local HOUR = 3600
--- A pause of this many seconds ends a raid.
Raids.GAP = 5 * HOUR
local NEXT_DAY, AFTER_RAID, LATEST = 18 * HOUR, HOUR, 12 * HOUR

--- The runs of awards, kills and sheets' times that hold an award or a kill, oldest first.
---@param facts table<string, table[]> by kind
---@param from integer instants before this belong to the checkpoint
---@return { first: integer, last: integer }[]
local function unbroken(facts, from)
  local isPlay = {}
  for _, sheet in ipairs(facts.sheet) do
    -- A sheet that never came through Gargul has the time of its upload in place of an import's.
    isPlay[sheet.starts or 0], isPlay[sheet.typed and 0 or sheet.imported] = false, false
  end
  for _, kind in ipairs({ "award", "kill" }) do
    for _, fact in ipairs(facts[kind]) do
      isPlay[fact.at] = true
    end
  end
  local runs = {}
  for _, at in ipairs(ns.Lists.keys(isPlay)) do
    if at > 0 and at >= from then
      if not runs[1] or at - runs[#runs].last >= Raids.GAP then
        runs[#runs + 1] = { first = at }
      end
      runs[#runs].last, runs[#runs].wasPlayed = at, runs[#runs].wasPlayed or isPlay[at]
    end
  end
  return ns.Lists.filter(runs, ns.Lists.field("wasPlayed"))
end

--- The calendar in which each of these facts' raids is one night.
---@param zone Calendar
---@param base Checkpoint
---@param facts table<string, table[]> by kind
---@return Calendar
function Raids.calendar(zone, base, facts)
  local calendar, began = zone:with(base.moved), {}
  for _, raid in ipairs(unbroken(facts, base.night and calendar:start(base.night) or 0)) do
    local night = calendar:nightOf(raid.first)
    if began[night] and raid.first - began[night] >= NEXT_DAY then
      night = night + 1
      calendar.moved[night] = raid.first
    end
    began[night] = began[night] or raid.first
    local nextStart = calendar:start(night + 1)
    if raid.last >= nextStart and raid.last + AFTER_RAID - nextStart <= LATEST then
      calendar.moved[night + 1] = raid.last + AFTER_RAID
    end
  end
  return calendar
end
