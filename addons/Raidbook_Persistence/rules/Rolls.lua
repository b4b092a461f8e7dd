-- Who gets their bonus on a roll-off, and what the Note column says about it.
---@class Persistence
local ns = select(2, ...)

local Rolls = {}
ns.Rolls = Rolls

---@class Roller what is known of a player, for this item
---@field reserves integer
---@field bonus integer
---@field isPug boolean
---@field isIneligible boolean
---@field won string? when they won it earlier in the phase
---@field reservedAs string? their name on the sheet, if Gargul does not know it for theirs
---@field takenFrom string? the player whose reserves Gargul wrongly shows as theirs

---@class Roll
---@field player string
---@field roller Roller
---@field raw integer
---@field start integer starting the same item again keeps the earlier rolls, so this says which start it followed
---@field copy integer goes up with each award
---@field isOffSpec boolean?
---@field saved table? Gargul's record of it
---@field group string|number rolls compete on their totals only within a group
---@field round integer from here on, set by `decide`
---@field isEntitled boolean?
---@field bonus integer? what was added
---@field total integer?
---@field held "ineligible"|"pug"|nil
---@field isTied boolean?

--- A start opens a new round if it is for another copy, or if somebody rolls again, as in a tie-break. Otherwise it
--- only gave latecomers more time.
---@param rolls Roll[] in the order they were made
local function findRounds(rolls)
  local opens, lastStart = {}, {}
  for place, roll in ipairs(rolls) do
    local isNextCopy = place > 1 and rolls[place - 1].copy ~= roll.copy
    opens[roll.start] = opens[roll.start] or isNextCopy or (lastStart[roll.player] or roll.start) ~= roll.start
    lastStart[roll.player] = roll.start
  end
  local round = 1
  for place, roll in ipairs(rolls) do
    round = place > 1 and rolls[place - 1].start ~= roll.start and opens[roll.start] and round + 1 or round
    roll.round = round
  end
end

--- A reserve entitles its player to one main-spec roll in each round.
---@param rolls Roll[] in the order they were made
---@return table<integer, true> rounds in which a pug tied or beat the guild's best raw roll
local function entitle(rolls)
  local used, best = {}, { pug = {}, guild = {} }
  for _, roll in ipairs(rolls) do
    local own = ns.Lists.under(used, roll.round)
    roll.isEntitled = not roll.isOffSpec and (own[roll.player] or 0) < roll.roller.reserves
    if roll.isEntitled then
      local side = roll.roller.isPug and best.pug or best.guild
      own[roll.player], side[roll.round] = (own[roll.player] or 0) + 1, math.max(side[roll.round] or 0, roll.raw)
    end
  end
  local led = {}
  for round, raw in pairs(best.pug) do
    led[round] = raw >= (best.guild[round] or 0) or nil
  end
  return led
end

--- Fills in each roll's bonus, total and tie.
---@param rolls Roll[] in the order they were made
---@param pugMode boolean
function Rolls.decide(rolls, pugMode)
  findRounds(rolls)
  local ledByPug, firstWith = entitle(rolls), {}
  for _, roll in ipairs(rolls) do
    local roller = roll.roller
    local due = roll.isEntitled and not (pugMode and roller.isPug) and roller.bonus or 0
    roll.held = roll.isEntitled and roller.isIneligible and "ineligible"
      or due > 0 and pugMode and ledByPug[roll.round] and "pug"
      or nil
    roll.bonus = roll.held and 0 or due
    roll.total = roll.raw + roll.bonus

    -- Gargul's own tie warning compares totals with raw rolls, so it is wrong both ways.
    local totals = ns.Lists.under(ns.Lists.under(firstWith, roll.round), roll.group)
    local other = totals[roll.total]
    totals[roll.total] = other or roll
    if other and (other.player ~= roll.player or other.isTied) then
      other.isTied, roll.isTied = true, true
    end
  end
end

--- Most important first, since the column is narrow.
---@param roll Roll
---@return string[]
function Rolls.notes(roll)
  local colour, notes = ns.Text.colour, {}
  notes[1] = roll.isTied and colour("TIE", "ff8000") or nil
  if roll.held == "ineligible" then
    notes[#notes + 1] = colour("PB held", "ff4040")
  elseif roll.held then
    notes[#notes + 1] = colour("PB +" .. roll.roller.bonus .. " held (pug)", "ffd100")
  elseif roll.bonus > 0 then
    notes[#notes + 1] = colour("PB +" .. roll.bonus .. " (roll " .. roll.raw .. ")", "40ff40")
  elseif roll.roller.reserves > 0 and not roll.isEntitled and not roll.isOffSpec then
    notes[#notes + 1] = colour("extra roll", "ff4040")
  end
  notes[#notes + 1] = roll.roller.won and colour("won " .. roll.roller.won, "ff8000") or nil
  notes[#notes + 1] = roll.roller.reservedAs and "SR as " .. ns.Text.escape(roll.roller.reservedAs) or nil
  notes[#notes + 1] = roll.roller.takenFrom and colour(ns.Text.escape(roll.roller.takenFrom) .. "'s SR", "ff4040")
    or nil
  return notes
end
