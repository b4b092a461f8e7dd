-- Scores and tiers. The bot has the same arithmetic, and both run the scenarios in core/scenarios/pugs.

---@class Keys
local ns = select(2, ...)

local Rating = {}
ns.Rating = Rating

---@type Tier[]
Rating.TIERS = { "Great", "Good", "Neutral", "Avoid" }
---@type table<string, number>
Rating.RANK = { Great = 4, Good = 3, Neutral = 2, Avoid = 1 }

local BASES = { disbanded = -0.40, abandoned = -0.90, reset = -0.90, overTime = 0.15 }
local TIMED = { [0] = 0.80, 0.90, 1.25, 1.60 }
local LEAVING = -1.40
-- A difference in deaths, interrupts or dispels that is worth no more than this is left out.
local NEGLIGIBLE = 0.005

---@class Working One player's score in one key.
---@field base number
---@field terms { name: string, value: number }[]
---@field score number

---@class Rated
---@field runs number
---@field score number
---@field tier Tier

---@class Part A key's contribution to a rating.
---@field run Run
---@field guid string
---@field working Working
---@field weight number

---@param value number
---@param limit number
---@return number
local function cap(value, limit)
  return math.max(-limit, math.min(limit, value))
end

---@param run Run
---@param figure string
---@return number total, number mean
local function sum(run, figure)
  local total, count = 0, 0
  for _, seat in pairs(run.players) do
    total, count = total + (seat[figure] or 0), count + 1
  end
  return total, total / count
end

---@param run Run
---@return number
local function damagers(run)
  local count = 0
  for _, seat in pairs(run.players) do
    count = count + ((seat.role or "DAMAGER") == "DAMAGER" and 1 or 0)
  end
  return math.max(count, 1)
end

---Whether the player is held to have walked out. In a disband nobody is.
---@param run Run
---@param guid string
---@return boolean
function Rating.walkedOut(run, guid)
  return run.players[guid].leftEarly == true and run.outcome ~= "disbanded"
end

---The key's level if it was timed and the player saw it through, or else 0.
---@param run Run
---@param guid string
---@return number
function Rating.timedLevel(run, guid)
  return run.outcome == "timed" and not run.players[guid].leftEarly and run.level or 0
end

---@param run Run
---@param guid string
---@return Working
function Rating.work(run, guid)
  local seat = run.players[guid]
  local role = seat.role or "DAMAGER"
  local base = BASES[run.outcome] or TIMED[math.min(run.upgrade or 1, 3)] or TIMED[0]
  local working = { base = base, terms = {}, score = base }

  local function add(name, value)
    working.terms[#working.terms + 1] = { name = name, value = value }
    working.score = working.score + value
  end
  local function againstMean(figure, rate, limit)
    local _, mean = sum(run, figure)
    local value = cap(rate * ((seat[figure] or 0) - mean), limit)
    if math.abs(value) > NEGLIGIBLE then
      add(figure, value)
    end
  end

  if Rating.walkedOut(run, guid) then
    add("leaving", LEAVING)
  end
  againstMean("deaths", -0.12 * (role == "DAMAGER" and 1 or 1.4), 0.45)
  againstMean("interrupts", 0.06, 0.30)
  againstMean("dispels", 0.05, 0.20)
  if role == "DAMAGER" and (seat.damage or 0) > 0 then
    add("damage", cap(0.60 * (damagers(run) * (seat.damage / sum(run, "damage")) - 1), 0.30))
  elseif role == "HEALER" and (seat.healing or 0) > 0 then
    add("healing", cap(0.30 * (seat.healing / sum(run, "healing") - 0.8), 0.15))
  end
  return working
end

---@param level? number
---@return number
function Rating.levelWeight(level)
  return math.max(0.4, math.min(2.0, 0.4 + (level or 0) / 20))
end

---@param season? number The key's season.
---@return number
function Rating.seasonWeight(season)
  local current, settings = ns.db.season, ns.db.settings
  if not season or not current or current <= 0 or season >= current then
    return 1
  end
  return season == current - 1 and settings.lastSeason or settings.older
end

---@param run Run
---@param guid string
---@return Part
function Rating.part(run, guid)
  local weight = Rating.levelWeight(run.level) * Rating.seasonWeight(run.season)
  return { run = run, guid = guid, working = Rating.work(run, guid), weight = weight }
end

---@param score number
---@param runs number
---@param minRuns number
---@return Tier
local function tierOf(score, runs, minRuns)
  if score <= -0.80 then
    return "Avoid"
  elseif runs < minRuns then
    return "Neutral"
  elseif score >= 0.95 and runs >= minRuns + 1 then
    return "Great"
  elseif score >= 0.45 then
    return "Good"
  end
  return score <= -0.35 and "Avoid" or "Neutral"
end

---@param parts Part[] Oldest first.
---@param shed ShedKeys[]
---@return Rated, number walkedOut
function Rating.character(parts, shed)
  local total, weight, runs, walkedOut = 0, 0, #parts, 0
  for _, keys in ipairs(shed) do
    local decay = Rating.seasonWeight(keys.season)
    total, weight = total + keys.sum * decay, weight + keys.weight * decay
    runs, walkedOut = runs + keys.runs, walkedOut + keys.left
  end
  for _, part in ipairs(parts) do
    total, weight = total + part.working.score * part.weight, weight + part.weight
    walkedOut = walkedOut + (Rating.walkedOut(part.run, part.guid) and 1 or 0)
  end
  local score = weight > 0 and total / weight or 0
  return { runs = runs, score = score, tier = tierOf(score, runs, ns.db.settings.minRuns) }, walkedOut
end

---Rates a person over all their characters' keys. One bad key is Avoid only for whoever walked out of it.
---@param parts Part[]
---@param shed ShedKeys[]
---@return Rated
function Rating.person(parts, shed)
  local rated, walkedOut = Rating.character(parts, shed)
  if rated.tier == "Avoid" and rated.runs == 1 and walkedOut == 0 then
    rated.tier = "Neutral"
  end
  return rated
end
