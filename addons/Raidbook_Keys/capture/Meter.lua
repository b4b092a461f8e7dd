-- The server's damage meter. Its overall session runs on from before a key, and resetting it would clear the
-- player's own display, so a key's figures are the difference between two readings.

---@class Keys
local ns = select(2, ...)

local Meter = {}
ns.Meter = Meter

local Plain = ns.Plain
local ACTIVE = 2
local RESTRICTIONS = { "Combat", "Encounter", "ChallengeMode", "PvPMatch" }
local METERS = {
  damage = "DamageDone",
  healing = "HealingDone",
  interrupts = "Interrupts",
  dispels = "Dispels",
  deaths = "Deaths",
  avoidable = "AvoidableDamageTaken",
}

---@return boolean
function Meter.exists()
  return C_DamageMeter ~= nil and C_DamageMeter.IsDamageMeterAvailable()
end

---@return boolean
local function isRestricted()
  for _, kind in ipairs(RESTRICTIONS) do
    if C_RestrictedActions.GetAddOnRestrictionState(Enum.AddOnRestrictionType[kind]) == ACTIVE then
      return true
    end
  end
  return false
end

---Everyone's totals so far. A player with a row in one meter has a true zero in the others.
---@return Tally? totals Nil while the game withholds them.
function Meter.read()
  if not Meter.exists() or isRestricted() then
    return nil
  end
  local totals, recaps = {}, {}
  for figure, meter in pairs(METERS) do
    local overall = Enum.DamageMeterSessionType.Overall
    local session = Plain(C_DamageMeter.GetCombatSessionFromType(overall, Enum.DamageMeterType[meter]))
    local rows = session and Plain(session.combatSources)
    if not rows then
      return nil
    end
    for _, row in ipairs(rows) do
      local guid, amount = ns.Names.player(row.sourceGUID), Plain(row.totalAmount)
      if not amount then
        return nil
      elseif guid then
        if figure == "deaths" then
          -- One death can have several rows, all with an amount of zero.
          local recap = guid .. ":" .. tostring(Plain(row.deathRecapID))
          amount, recaps[recap] = recaps[recap] and 0 or 1, true
        end
        totals[guid] = totals[guid]
          or { damage = 0, healing = 0, interrupts = 0, dispels = 0, deaths = 0, avoidable = 0 }
        totals[guid][figure] = totals[guid][figure] + math.floor(amount)
      end
    end
  end
  return totals
end

---@param before Tally
---@param after Tally
---@return boolean
local function wasReset(before, after)
  for guid, figures in pairs(before) do
    for figure, amount in pairs(figures) do
      if not after[guid] or (after[guid][figure] or 0) < amount then
        return true
      end
    end
  end
  return false
end

---What happened between two readings. A player whose totals did not move is left out, as not measured.
---@param before Tally
---@param after Tally
---@return Tally
function Meter.difference(before, after)
  before = wasReset(before, after) and {} or before
  local gained = {}
  for guid, figures in pairs(after) do
    local gain, moved = {}, false
    for figure, amount in pairs(figures) do
      gain[figure] = amount - (before[guid] and before[guid][figure] or 0)
      moved = moved or gain[figure] > 0
    end
    gained[guid] = moved and gain or nil
  end
  return gained
end
