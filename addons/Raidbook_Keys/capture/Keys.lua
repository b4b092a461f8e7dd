-- Records each key from its start to its outcome. The open key is part of the saved data, so a reload resumes it.

---@class Keys
local ns = select(2, ...)

local Capture = {}
ns.Capture = Capture

local Plain = ns.Plain
-- These are seconds. SETTLING lets the game say whether a key is on after a loading screen. LONGEST_AWAY allows a trip
-- out to repair or change talents. An open key older than LONGEST_KEY cannot be the key that is on now.
local SETTLING, LONGEST_AWAY, LONGEST_KEY = 6, 300, 4 * 3600
local SHORTEST_COMBAT, RESULT_PATIENCE = 5, 3

---@type number?
local combatSince

---@param number any
---@return number?
local function positive(number)
  number = Plain(number)
  return type(number) == "number" and number > 0 and number or nil
end

local function learnSeason()
  local season = positive(C_MythicPlus.GetCurrentSeason())
  if season and season ~= ns.db.season then
    ns.db.season = season
    ns.Directory.changed()
  end
end

local function endCombat()
  local run, seconds = ns.db.active, combatSince and GetTime() - combatSince or 0
  combatSince = nil
  if run and run.away and seconds > 0 then
    ns.Figures.spoil()
  elseif run and seconds > 0 then
    run.combatMs = (run.combatMs or 0) + (seconds >= SHORTEST_COMBAT and math.floor(seconds * 1000 + 0.5) or 0)
  end
end

---Seats the people in the group, and notes who is gone. Whoever comes back has not left.
---@param run Run
---@param starting? boolean
local function seatGroup(run, starting)
  local members, complete = ns.Party.members()
  for guid, info in pairs(members) do
    local seat = run.players[guid] or { joinedLate = not starting and GetServerTime() > run.started + SETTLING or nil }
    run.players[guid], seat.leftAt = seat, nil
    ns.People.copyInfo(seat, info)
  end
  -- A recorder who is alone has left the group, which says nothing about the others.
  for guid, seat in pairs(complete and IsInGroup() and run.players or {}) do
    seat.leftAt = not members[guid] and (seat.leftAt or GetServerTime()) or nil
  end
end

---Updates the open key's players from the group.
function Capture.refresh()
  local run = ns.db.active
  if run and not run.away and run.recorder == UnitGUID("player") then
    seatGroup(run)
  end
end

---@param run Run
---@return number? at When the first player left, if anyone has.
local function firstLeftAt(run)
  local first
  for _, seat in pairs(run.players) do
    first = seat.leftAt and math.min(seat.leftAt, first or seat.leftAt) or first
  end
  return first
end

---Marks the leavers. In a finished key, everyone who went is a leaver. In a failed key only the first to go is, since
---the rest left a key that was already lost.
---@param run Run
---@param finished boolean
local function blame(run, finished)
  local first = firstLeftAt(run)
  for _, seat in pairs(run.players) do
    seat.leftEarly = seat.leftAt and (finished or seat.leftAt == first) or nil
  end
end

---@param run Run
---@return boolean
local function fellApart(run)
  local gone, stayed = 0, 0
  for guid, seat in pairs(run.players) do
    if guid ~= run.recorder then
      gone, stayed = gone + (seat.leftAt and 1 or 0), stayed + (seat.leftAt and 0 or 1)
    end
  end
  return gone > 0 and stayed <= 1
end

---Files the open key. It is `unseen` if the recorder went offline before anyone left, as it may have been finished.
---@param outcome Outcome
---@param reason? string
local function close(outcome, reason)
  local db, run = ns.db, ns.db.active
  if not run then
    return
  end
  endCombat()
  local finished = outcome == "timed" or outcome == "overTime"
  run.outcome, run.reason = not finished and fellApart(run) and "disbanded" or outcome, reason
  run.unseen = reason == "left the dungeon" and run.offline and run.offline == run.away and not firstLeftAt(run) or nil
  run.ended, run.away, run.offline = run.away or GetServerTime(), nil, nil
  run.elapsedMs = run.elapsedMs or math.max(run.ended - run.started, 0) * 1000
  run.season = run.season or db.season
  run.combatMs = not run.partial and positive(run.combatMs) or nil
  blame(run, finished)
  for guid, seat in pairs(run.players) do
    ns.People.meet(guid, seat).played = run.ended
  end
  local mayGoOn = reason == "left the dungeon" or reason == "left the group"
  db.active, db.givenUp = nil, mayGoOn and ns.Store.runId(run) or nil
  table.insert(db.runs, run)
  ns.Directory.changed()
  ns.Figures.keyEnded()
  ns.Fights.keyEnded()
  if db.settings.summary then
    ns.Print("%s", ns.Describe.summary(run))
  end
  ns.UI.Refresh()
end

---@param map number
---@param level? number
---@param partial? true
---@return Run
local function open(map, level, partial)
  learnSeason()
  local name, _, limit = C_ChallengeMode.GetMapUIInfo(map)
  local _, affixes = C_ChallengeMode.GetActiveKeystoneInfo()
  local run = {
    map = map,
    dungeon = Plain(name) or ("Map " .. map),
    level = level,
    affixes = ns.Lists.map(Plain(affixes), Plain),
    season = ns.db.season,
    recorder = UnitGUID("player"),
    started = GetServerTime(),
    parMs = positive(limit) and limit * 1000,
    wipes = 0,
    partial = partial,
    players = {},
  }
  seatGroup(run, true)
  ns.Figures.keyStarting(run)
  ns.db.active, combatSince = run, InCombatLockdown() and GetTime() or nil
  ns.Party.inspectAgain()
  return run
end

---@return number? map, number? level
local function keyThatIsOn()
  return positive(C_ChallengeMode.GetActiveChallengeMapID()), positive((C_ChallengeMode.GetActiveKeystoneInfo()))
end

---@param run? Run
---@param map? number
---@param level? number
---@return boolean
local function isKey(run, map, level)
  return run ~= nil
    and run.map == map
    and (not level or not run.level or run.level == level)
    and run.recorder == UnitGUID("player")
    and GetServerTime() - run.started < LONGEST_KEY
end

---Whether this map and level are the open key. A key that was given up too soon is reopened, or it would count twice.
---@param map? number
---@param level? number
---@return boolean
local function resume(map, level)
  local db, run = ns.db, ns.db.runs[#ns.db.runs]
  if run and ns.Store.runId(run) == db.givenUp and not db.active and IsInGroup() and isKey(run, map, level) then
    db.active, db.givenUp = table.remove(db.runs), nil
    run.outcome, run.reason, run.ended, run.elapsedMs, run.unseen = nil, nil, nil, nil, nil
    ns.Figures.keyResumed(run)
    ns.Directory.changed()
    ns.UI.Refresh()
    if db.settings.summary then
      ns.Print("%s was not abandoned after all, and is being recorded again.", ns.Describe.key(run))
    end
  end
  return isKey(db.active, map, level)
end

local function onStart()
  local map, level = keyThatIsOn()
  if resume(map, level) then
    ns.db.active.away = nil
  elseif map then
    close("reset", "another key began")
    open(map, level)
  end
end

---Corrects the start time, and so the id, of a key whose start was missed, as after a crash.
---@param run Run
---@param started number
local function backdate(run, started)
  local logs, old = ns.chat.logs, ns.Store.runId(run)
  local log = logs[old]
  logs[old], run.started = nil, started
  logs[ns.Store.runId(run)] = log
  for _, line in ipairs(ns.chat.waiting or {}) do
    line.about = line.about == old and ns.Store.runId(run) or line.about
  end
  if ns.db.measuring then
    ns.db.measuring.run = ns.Store.runId(run)
  end
end

---@param hasWaited? boolean
local function onCompleted(hasWaited)
  local info, last, waiting = C_ChallengeMode.GetChallengeCompletionInfo(), ns.db.runs[#ns.db.runs], ns.db.active
  -- A result with no time, or one already filed, proves nothing: the real one may be late, or a vote may end the key.
  if
    not positive(info.time) or last and last.elapsedMs == info.time and last.map == positive(info.mapChallengeModeID)
  then
    if not hasWaited then
      return C_Timer.After(RESULT_PATIENCE, function()
        return waiting and waiting == ns.db.active and onCompleted(true)
      end)
    end
    info = {}
  end
  local map, level = positive(info.mapChallengeModeID) or keyThatIsOn(), positive(info.level)
  if map and not resume(map, level) then
    close("abandoned", "left the dungeon")
    open(map, level, true)
  end
  local run = ns.db.active
  if not run then
    return
  end
  run.away = nil
  seatGroup(run)
  run.level, run.elapsedMs = level or run.level, positive(info.time)
  local deaths, penalty = C_ChallengeMode.GetDeathCount()
  local elapsed = run.elapsedMs or (GetServerTime() - run.started + (positive(penalty) or 0)) * 1000
  run.deaths, run.elapsedMs = Plain(deaths), elapsed
  local share = run.parMs and elapsed / run.parMs or math.huge
  if run.partial then
    backdate(run, GetServerTime() - math.floor(elapsed / 1000))
  end
  if Plain(info.onTime) or share < 1 then
    run.upgrade = positive(info.keystoneUpgradeLevels) or share <= 0.6 and 3 or share <= 0.8 and 2 or 1
    close("timed")
  else
    close("overTime")
  end
end

local function checkWhereWeAre()
  local map, level = keyThatIsOn()
  learnSeason()
  if not C_ChallengeMode.IsChallengeModeActive() then
    map = nil
  end
  local isOn, run = resume(map, level), ns.db.active
  if run and isOn then
    run.away = nil
    return seatGroup(run)
  elseif run then
    run.away = run.away or GetServerTime()
    local left = run.away + LONGEST_AWAY - GetServerTime()
    local mayReturn = run.recorder == UnitGUID("player") and IsInGroup() and not IsInInstance()
    if not map and mayReturn and left > 0 then
      return C_Timer.After(left, checkWhereWeAre)
    end
    close("abandoned", "left the dungeon")
  end
  -- Being inside with no key on means that the dungeon was reset, so the next key there is a new one.
  if not map and IsInInstance() then
    ns.db.givenUp = nil
  end
  -- The game can still show a key that we have just left or voted to end.
  local last = ns.db.runs[#ns.db.runs]
  if map and not (isKey(last, map, level) and GetServerTime() - last.ended < LONGEST_AWAY) then
    open(map, level, true)
  end
end

local function onRosterChanged()
  local run = ns.db.active
  if not run or not run.away then
    return Capture.refresh()
  end
  -- Once we are outside, a group that breaks up has agreed to stop, and nobody is a leaver.
  local members, complete = ns.Party.members()
  for guid, seat in pairs(complete and IsInGroup() and not IsInInstance() and run.players or {}) do
    if not members[guid] and not seat.leftAt then
      return close("abandoned", "left the dungeon")
    end
  end
end

local function onGroupLeft()
  local run = ns.db.active
  if run and not run.away and run.players[run.recorder] then
    run.players[run.recorder].leftAt = GetServerTime()
  end
  close("abandoned", run and run.away and "left the dungeon" or "left the group")
end

ns.Store.onOpen(function()
  ns.On("CHALLENGE_MODE_START", onStart)
  ns.On("CHALLENGE_MODE_COMPLETED", onCompleted)
  ns.On("CHALLENGE_MODE_RESET", function()
    close("reset", "key reset")
    ns.db.givenUp = nil
  end)
  ns.On("INSTANCE_ABANDON_VOTE_FINISHED", function(passed)
    if Plain(passed) then
      close("abandoned", "by vote")
    end
  end)
  ns.On("GROUP_ROSTER_UPDATE", onRosterChanged)
  ns.On("UNIT_NAME_UPDATE", Capture.refresh)
  ns.On("GROUP_LEFT", onGroupLeft)
  ns.On("ENCOUNTER_END", function(_, _, _, _, success)
    if ns.db.active and Plain(success) == 0 then
      ns.db.active.wipes = ns.db.active.wipes + 1
    end
  end)
  ns.On("PLAYER_REGEN_DISABLED", function()
    combatSince = ns.db.active and GetTime() or nil
  end)
  ns.On("PLAYER_REGEN_ENABLED", endCombat)
  ns.On("PLAYER_LEAVING_WORLD", function()
    endCombat()
    if ns.db.active then
      ns.db.active.away = ns.db.active.away or GetServerTime()
    end
  end)
  ns.On("PLAYER_LOGOUT", function()
    local run = ns.db.active
    if run and GetServerTime() - (run.away or GetServerTime()) <= SETTLING then
      run.away = run.away or GetServerTime()
      run.offline = run.away
    end
  end)
  ns.On("PLAYER_ENTERING_WORLD", function()
    C_MythicPlus.RequestMapInfo()
    combatSince = ns.db.active and UnitAffectingCombat("player") and GetTime() or nil
    if C_ChallengeMode.IsChallengeModeActive() and resume(keyThatIsOn()) then
      ns.db.active.away = nil
    end
    C_Timer.After(SETTLING, checkWhereWeAre)
  end)
end)
