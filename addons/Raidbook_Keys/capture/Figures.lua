-- Finds the figures of a key or a pull, from the best source that has them. The server's meter is secret until well
-- after a key ends, so the key is filed first and filled in later. Figures that might hold other combat stay unknown.

---@class Keys
local ns = select(2, ...)

local Figures = {}
ns.Figures = Figures

local Meter, DetailsMeter, CombatLog = ns.Meter, ns.DetailsMeter, ns.CombatLog

Figures.NAMES = { "damage", "healing", "interrupts", "dispels", "deaths", "avoidable", "control" }
local RETRIES = { 1, 5, 15, 30, 60 }
local ACTIVATING = 1

---@class Stretch Pulls since the meter was last read.
---@field baseline? Tally
---@field tally Tally
---@field segment? number
---@field takers (fun(tally: Tally, alone: boolean))[]
---@field open boolean

---The meter's totals, if there has been no combat since they were read.
---@type Tally?
local mark
---@type Stretch?
local stretch

---@return string
function Figures.source()
  if CombatLog.exists() then
    return "the combat log"
  elseif Meter.exists() then
    return DetailsMeter.exists() and "the server's meter, then Details" or "the server's meter"
  end
  return DetailsMeter.exists() and "Details" or "nowhere, so keys are rated on their outcome alone"
end

---@param run Run
---@param tally? Tally
---@param source FigureSource
local function fill(run, tally, source)
  if tally and ns.Lists.overlap(run.players, tally) then
    for guid, seat in pairs(run.players) do
      for _, figure in ipairs(Figures.NAMES) do
        seat[figure] = tally[guid] and tally[guid][figure]
      end
    end
    run.source = source
    ns.Directory.changed()
    ns.UI.Refresh()
  end
end

---@param totals? Tally
local function settleKey(totals)
  local measuring, run = ns.db.measuring, ns.db.runs[#ns.db.runs]
  if not measuring or not run or ns.Store.runId(run) ~= measuring.run then
    ns.db.measuring = nil
    return
  end
  if totals and measuring.baseline then
    fill(run, Meter.difference(measuring.baseline, totals), "meter")
    measuring.baseline = nil
  end
  if not run.source then
    fill(run, measuring.tally, "log")
  end
  if not run.source then
    fill(run, DetailsMeter.key(measuring.segment), "details")
  end
  if run.source and not measuring.baseline then
    ns.db.measuring = nil
  end
end

---@param totals? Tally
local function settlePulls(totals)
  if not stretch or stretch.open or Meter.exists() and not totals then
    return
  end
  local tally = totals and stretch.baseline and Meter.difference(stretch.baseline, totals) or stretch.tally
  tally = next(tally) and tally or DetailsMeter.pull(stretch.segment) or {}
  -- With several pulls in one reading, only their sum is known.
  stretch.takers[#stretch.takers](tally, #stretch.takers == 1)
  stretch = nil
end

local function settle()
  if ns.db.active then
    return
  end
  local totals = Meter.read()
  settleKey(totals)
  settlePulls(totals)
  if totals and not stretch then
    mark = totals
  end
end

local function settleSoon()
  for _, seconds in ipairs(RETRIES) do
    C_Timer.After(seconds, settle)
  end
end

---Starts measuring a key. Call it before the key becomes the active one.
---@param run Run
function Figures.keyStarting(run)
  settle()
  local whole = not run.partial
  ns.db.measuring = {
    run = ns.Store.runId(run),
    baseline = whole and mark or nil,
    tally = whole and CombatLog.exists() and {} or nil,
    segment = DetailsMeter.newest(),
  }
  mark, stretch = nil, nil
end

---Clears the figures of a key that was filed but is going on after all, since they cover only part of it.
---@param run Run
function Figures.keyResumed(run)
  for _, seat in pairs(run.players) do
    for _, figure in ipairs(Figures.NAMES) do
      seat[figure] = nil
    end
  end
  ns.db.measuring = { run = ns.Store.runId(run), segment = DetailsMeter.newest() }
  run.source, mark, stretch = nil, nil, nil
end

---Gives up on the meter for this key, because the meter no longer holds exactly the key's combat.
function Figures.spoil()
  if ns.db.measuring then
    ns.db.measuring.baseline = nil
  end
end

function Figures.keyEnded()
  mark = nil
  settleKey(nil)
  settleSoon()
end

---Starts measuring a pull. Call it for all combat outside a key, recorded or not.
---@param take fun(tally: Tally, alone: boolean) Called once the pull has been read, unless a later pull joins it.
function Figures.pullStarting(take)
  stretch = stretch or { baseline = mark, tally = {}, segment = DetailsMeter.newest(), takers = {}, open = true }
  stretch.open, mark = true, nil
  table.insert(stretch.takers, take)
end

function Figures.pullEnded()
  if stretch then
    stretch.open = false
  end
  C_Timer.After(RETRIES[1], settle)
end

local function onMeterReset()
  local active, measuring = ns.db.active, ns.db.measuring
  local untouched = active ~= nil and not active.partial and not active.combatMs and not InCombatLockdown()
  mark = not active and not InCombatLockdown() and {} or nil
  if measuring then
    measuring.baseline = untouched and {} or nil
  end
  if stretch then
    stretch.baseline = nil
  end
end

ns.Store.onOpen(function()
  ns.On("PLAYER_ENTERING_WORLD", function(loggingIn)
    -- The meter's sessions survive a reload, but not a logout.
    if loggingIn then
      Figures.spoil()
    end
    CombatLog.forgetPets()
    settleSoon()
  end)
  if CombatLog.exists() then
    ns.On("COMBAT_LOG_EVENT_UNFILTERED", function()
      local tally = ns.db.active and ns.db.measuring and ns.db.measuring.tally or stretch and stretch.tally
      if tally then
        CombatLog.count(tally, CombatLogGetCurrentEventInfo())
      end
    end)
  else
    ns.On("DAMAGE_METER_RESET", onMeterReset)
    ns.On("ADDON_RESTRICTION_STATE_CHANGED", function(_, state)
      if state == ACTIVATING then
        settle() -- This is the last chance to read the meter before the game withholds it.
      else
        C_Timer.After(RETRIES[1], settle)
      end
    end)
  end
end)
