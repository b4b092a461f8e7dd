-- Who gets their bonus on a roll-off, in which order the rolls stand, and what the Note column says about it.
---@class Persistence
local ns = select(2, ...)

local Rolls = {}
ns.Rolls = Rolls

local Lists = ns.Lists

--- The rank penalties of an extra roll and of an earlier round. Each exceeds Gargul's priorities, and EARLIER both.
local EXTRA, EARLIER = 1e5, 1e6

---@class Roller what is known of a player, for this item
---@field reserves integer
---@field bonus integer
---@field isPug boolean
---@field isIneligible boolean
---@field won string? when they won it earlier in the phase
---@field reservedAs string? their name on the sheet, if Gargul does not match it to them
---@field takenFrom string? the player whose reserves Gargul wrongly shows as theirs
---@field hasOtherGlaive boolean? Gargul counts their reserve of the other Warglaive

---@class Roll
---@field player string
---@field roller Roller
---@field raw integer
---@field start integer which start the roll followed, since starting the same item again keeps the earlier rolls
---@field copy integer which copy of the item is rolled for; it goes up at a start that follows an award
---@field bracket string?
---@field isOffSpec boolean?
---@field saved table? Gargul's record of the roll
---@field priority number a lower priority beats any total
---@field plusOnes number within a priority, a lower value beats any total
---@field round integer set by `decide`, as are the fields below
---@field rank number the priority, plus a penalty for an extra roll or an earlier round
---@field isEntitled boolean?
---@field isExtra boolean? beyond the rolls that its player has in a round
---@field isEarlier boolean? the roll is not of the latest round
---@field bonus integer? the bonus that was added
---@field total integer?
---@field held "ineligible"|"pug"|nil
---@field isTied boolean?

--- A start opens a new round if it is for another copy, or if two players of the round roll again, as in a tie-break.
--- Otherwise it only gave more time, and one player who uses that to roll again must not void everybody else's roll.
---@param rolls Roll[] in the order they were made
local function findRounds(rolls)
  local byStart = {}
  for _, roll in ipairs(rolls) do
    table.insert(Lists.under(byStart, roll.start), roll)
  end
  local round, copy, hasRolled = 1, nil, {}
  for _, start in ipairs(Lists.keys(byStart)) do
    local started = byStart[start]
    local again = Lists.keys(Lists.set(Lists.map(started, function(roll)
      return hasRolled[roll.player] and roll.player
    end)))
    if again[2] or copy and copy ~= started[1].copy then
      round, hasRolled = round + 1, {}
    end
    for _, roll in ipairs(started) do
      roll.round, hasRolled[roll.player], copy = round, true, roll.copy
    end
  end
end

--- Marks entitled and extra rolls. A round gives each reserve one main-spec roll, and anyone else one per bracket.
---@param rolls Roll[] in the order they were made
---@return table<integer, true> rounds in which a pug tied or beat the guild's best raw roll
local function entitle(rolls)
  local used, best = {}, { pug = {}, guild = {} }
  for _, roll in ipairs(rolls) do
    local isReserve = roll.roller.reserves > 0 and not roll.isOffSpec
    local own, bracket = Lists.under(Lists.under(used, roll.round), roll.player), isReserve or roll.bracket or ""
    own[bracket] = (own[bracket] or 0) + 1
    roll.isExtra = own[bracket] > math.max(roll.roller.reserves, 1)
    roll.isEntitled = isReserve and not roll.isExtra
    if roll.isEntitled then
      local side = roll.roller.isPug and best.pug or best.guild
      side[roll.round] = math.max(side[roll.round] or 0, roll.raw)
    end
  end
  local led = {}
  for round, raw in pairs(best.pug) do
    led[round] = raw >= (best.guild[round] or 0) or nil
  end
  return led
end

---@param roll Roll
---@param other Roll
---@return boolean
function Rolls.areLevel(roll, other)
  return roll.rank == other.rank and roll.plusOnes == other.plusOnes and roll.total == other.total
end

--- Fills in each roll's bonus, total, rank and tie.
---@param rolls Roll[] in the order they were made
---@param pugMode boolean
---@return Roll[] sorted best first
local function judge(rolls, pugMode)
  local ledByPug, latest = entitle(rolls), 1
  for _, roll in ipairs(rolls) do
    latest = math.max(latest, roll.round)
  end
  for _, roll in ipairs(rolls) do
    local roller = roll.roller
    local due = roll.isEntitled and not (pugMode and roller.isPug) and roller.bonus or 0
    roll.held = roll.isEntitled and roller.isIneligible and "ineligible"
      or due > 0 and pugMode and ledByPug[roll.round] and "pug"
      or nil
    roll.bonus = roll.held and 0 or due
    roll.total, roll.isEarlier, roll.isTied = roll.raw + roll.bonus, roll.round < latest, nil
    roll.rank = roll.priority + (roll.isExtra and EXTRA or 0) + (latest - roll.round) * EARLIER
  end
  local sorted = Lists.sort(Lists.extend({}, rolls), function(roll)
    return roll.rank, roll.plusOnes * 1e6 - roll.total
  end)
  local first = 1
  for place, roll in ipairs(sorted) do
    first = Rolls.areLevel(roll, sorted[first]) and first or place
    if not (roll.isExtra or roll.isEarlier) and (roll.player ~= sorted[first].player or sorted[first].isTied) then
      for level = first, place do
        sorted[level].isTied = true
      end
    end
  end
  return sorted
end

--- If everyone who is tied for the lead has rolled again without a new start, those rolls are a round of their own.
---@param rolls Roll[] in the order they were made
---@param leader Roll?
---@return boolean
local function openTieBreak(rolls, leader)
  if not (leader and leader.isTied) then
    return false
  end
  local hasRolled, again = {}, {}
  for _, roll in ipairs(rolls) do
    if Rolls.areLevel(roll, leader) then
      hasRolled[roll.player], again = false, {}
    elseif roll.isExtra and not roll.isEarlier and hasRolled[roll.player] ~= nil then
      again[#again + 1] = roll
    end
  end
  for _, roll in ipairs(again) do
    hasRolled[roll.player] = true
  end
  for _, has in pairs(hasRolled) do
    if not has then
      return false
    end
  end
  for _, roll in ipairs(again) do
    roll.round = roll.round + 1
  end
  return true
end

---@param rolls Roll[] in the order they were made
---@param pugMode boolean
---@return Roll[] sorted best first
function Rolls.decide(rolls, pugMode)
  findRounds(rolls)
  local sorted
  repeat
    sorted = judge(rolls, pugMode)
  until not openTieBreak(rolls, sorted[1])
  return sorted
end

--- The notes to show beside a roll, the most important first, since the column is narrow.
---@param roll Roll
---@return string[]
function Rolls.notes(roll)
  local colour, notes = ns.Text.colour, {}
  notes[1] = roll.isTied and colour("TIE", "ff8000") or roll.isEarlier and colour("earlier", "9d9d9d") or nil
  if roll.held == "ineligible" then
    notes[#notes + 1] = colour("PB held", "ff4040")
  elseif roll.held then
    notes[#notes + 1] = colour("PB +" .. roll.roller.bonus .. " held (pug)", "ffd100")
  elseif roll.bonus > 0 then
    notes[#notes + 1] = colour("PB +" .. roll.bonus .. " (roll " .. roll.raw .. ")", "40ff40")
  elseif roll.isExtra then
    notes[#notes + 1] = colour("extra roll", "ff4040")
  end
  notes[#notes + 1] = roll.roller.won and colour("won " .. roll.roller.won, "ff8000") or nil
  notes[#notes + 1] = roll.roller.reservedAs and "SR as " .. ns.Text.escape(roll.roller.reservedAs) or nil
  notes[#notes + 1] = roll.roller.takenFrom and colour(ns.Text.escape(roll.roller.takenFrom) .. "'s SR", "ff4040")
    or nil
  return notes
end
