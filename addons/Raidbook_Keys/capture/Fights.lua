-- All combat outside keys, as visits made of pulls. It counts as time grouped together, and never rates anyone.

---@class Keys
local ns = select(2, ...)

local Fights = {}
ns.Fights = Fights

local Plain = ns.Plain
local SHORTEST_PULL, LONGEST_PAUSE, AFTER_A_KEY = 5, 1800, 180
local MOST_PULLS = 200
local DELVE = 208
local CONTENT = { party = "dungeon", scenario = "dungeon", raid = "raid", pvp = "pvp", arena = "pvp" }

---@class OpenPull
---@field pull Pull
---@field since number
---@field content string
---@field zone string
---@field difficulty? string
---@field visit? Visit Set once the pull has been filed under a visit.

---@type OpenPull?
local current
local inEncounter = false
---@type Visit?
local latest
local keyEndedAt = -math.huge

function Fights.keyEnded()
  keyEndedAt = GetTime()
end

---@return string content, string zone, string? difficulty
local function place()
  local name, kind, difficulty, difficultyName = GetInstanceInfo()
  if CONTENT[kind] then
    return difficulty == DELVE and "delve" or CONTENT[kind], name, difficultyName ~= "" and difficultyName or nil
  end
  local target = Plain((UnitName("target")))
  return target and target:lower():find("dummy", 1, true) and "dummy" or "world", GetRealZoneText(), nil
end

---Drops the visits over the limit. World and dummy fights go first, so that they never push out a raid.
local function trim()
  local visits = ns.db.visits
  while #visits > math.max(ns.db.settings.visits, 0) do
    local victim = 1
    for index = #visits, 1, -1 do
      victim = ns.Store.isSolo(visits[index]) and index or victim
    end
    table.remove(visits, victim)
  end
end

---@param open OpenPull
---@return Visit
local function visitFor(open)
  local visits, recorder = ns.db.visits, UnitGUID("player")
  local last = visits[#visits]
  if
    last
    and last.content == open.content
    and last.zone == open.zone
    and last.difficulty == open.difficulty
    and last.recorder == recorder
    and open.pull.started - last.ended <= LONGEST_PAUSE
    and #last.pulls < MOST_PULLS
  then
    return last
  end
  visits[#visits + 1] = {
    content = open.content,
    zone = open.zone,
    difficulty = open.difficulty,
    recorder = recorder,
    started = open.pull.started,
    ended = open.pull.started,
    combatMs = 0,
    pulls = {},
    players = {},
  }
  return visits[#visits]
end

---@param open OpenPull
local function file(open)
  local visit = visitFor(open)
  open.visit = visit
  table.insert(visit.pulls, open.pull)
  visit.ended, visit.combatMs = GetServerTime(), visit.combatMs + open.pull.combatMs
  for guid, info in pairs((ns.Party.members(visit.content == "raid"))) do
    local isNew = not visit.players[guid]
    ns.People.copyInfo(ns.Lists.under(visit.players, guid), info)
    if not ns.Store.isSolo(visit) then
      local character = ns.People.meet(guid, info)
      character.played, character.grouped = visit.ended, (character.grouped or 0) + (isNew and 1 or 0)
      ns.Directory.changed()
    end
  end
  trim()
  ns.UI.Refresh()
end

---@param open OpenPull
---@param tally Tally
---@param alone boolean
local function addFigures(open, tally, alone)
  local visit = open.visit or not alone and latest
  local isKept = alone and (open.pull.boss or open.content ~= "raid" and open.content ~= "world")
  for guid, seat in pairs(visit and visit.players or {}) do
    for figure, amount in pairs(tally[guid] or {}) do
      seat[figure] = (seat[figure] or 0) + amount
    end
    if isKept and tally[guid] then
      ns.Lists.under(open.pull, "figures")[guid] = tally[guid]
    end
  end
end

local function begin()
  if current or ns.db.active then
    return
  end
  local content, zone, difficulty = place()
  local open = { pull = { started = GetServerTime(), combatMs = 0 }, since = GetTime() }
  open.content, open.zone, open.difficulty = content, zone, difficulty
  current = open
  ns.Figures.pullStarting(function(tally, alone)
    addFigures(open, tally, alone)
  end)
end

local function finish()
  local open = current
  if not open then
    return
  end
  current, inEncounter = nil, false
  local seconds = GetTime() - open.since
  local isKeysTail = open.content == "dungeon" and open.since - keyEndedAt < AFTER_A_KEY
  open.pull.combatMs = math.floor(seconds * 1000 + 0.5)
  if seconds >= SHORTEST_PULL and ns.db.settings.fights and not isKeysTail and not ns.db.active then
    file(open)
    latest = open.visit
  end
  ns.Figures.pullEnded()
end

ns.Store.onOpen(function()
  ns.On("PLAYER_REGEN_DISABLED", begin)
  -- Dying takes the player out of combat while the boss fight goes on.
  ns.On("PLAYER_REGEN_ENABLED", function()
    if not inEncounter then
      finish()
    end
  end)
  ns.On("ENCOUNTER_START", function(id, name)
    begin()
    if current then
      inEncounter, current.pull.encounter, current.pull.boss = true, Plain(id), Plain(name)
    end
  end)
  ns.On("ENCOUNTER_END", function(id, name, _, _, success)
    if current then
      inEncounter, current.pull.encounter, current.pull.boss = false, Plain(id), Plain(name)
      current.pull.killed = Plain(success) == 1
      finish()
    end
  end)
  ns.On("PLAYER_LEAVING_WORLD", function()
    finish()
    keyEndedAt = -math.huge
  end)
end)
