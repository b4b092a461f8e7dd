-- Counts from the combat log, on clients from before Midnight closed it.

---@class Keys
local ns = select(2, ...)

local CombatLog = {}
ns.CombatLog = CombatLog

-- From this version on, merely registering for the log raises a popup that pcall cannot catch.
local CLOSED_FROM = 120000

-- The log does not say which auras are crowd control. These are the common stuns, fears and holds.
local CONTROL_IDS = [[99 118 339 408 710 853 1833 2094 3355 5211 5246 6770 8122 9484 20066 30283 31661 51514 115078
  118699 118905 119381 132168 132169 179057 207167 217832 360806]]
local CONTROL = ns.Lists.set(ns.Lists.map(ns.Text.matches(CONTROL_IDS, "%d+"), tonumber))

---@type table<string, string>
local owners = {}

---@return boolean
function CombatLog.exists()
  return select(4, GetBuildInfo()) < CLOSED_FROM
end

---@param guid string
---@return string? unit
local function groupUnit(guid)
  local unit = UnitTokenFromGUID(guid)
  return unit and (unit == "player" or unit:find("^party%d") or unit:find("^raid%d")) and unit or nil
end

---@param guid string
---@return string?
local function ownerOf(guid)
  local unit = not owners[guid] and UnitTokenFromGUID(guid)
  local owner = unit and (unit == "pet" and "player" or unit:find("^%a+pet%d+$") and unit:gsub("pet", ""))
  owners[guid] = owner and UnitGUID(owner) or owners[guid]
  return owners[guid]
end

---@param tally Tally
---@param guid string
---@param figure string
---@param amount number
local function add(tally, guid, figure, amount)
  local player = ns.Names.player(guid) and guid or ownerOf(guid)
  if player and (tally[player] or groupUnit(player)) then
    tally[player] = tally[player] or { damage = 0, healing = 0, interrupts = 0, dispels = 0, deaths = 0, control = 0 }
    tally[player][figure] = tally[player][figure] + math.max(amount, 0)
  end
end

---Adds one line of the log to a tally.
---@param tally Tally
---@param kind string
---@param source string
---@param target string
function CombatLog.count(tally, _, kind, _, source, _, _, _, target, _, _, _, ...)
  local isSpell = kind:find("^SPELL_") or kind == "RANGE_DAMAGE"
  local amount, excess = select(isSpell and 4 or 1, ...)
  if kind:find("_DAMAGE$") and (isSpell or kind == "SWING_DAMAGE") and not ns.Names.player(target) then
    add(tally, source, "damage", amount - math.max(excess or 0, 0))
  elseif kind:find("_HEAL$") then
    add(tally, source, "healing", amount - excess)
  elseif kind == "SPELL_INTERRUPT" then
    add(tally, source, "interrupts", 1)
  elseif kind == "SPELL_DISPEL" or kind == "SPELL_STOLEN" then
    add(tally, source, "dispels", 1)
  elseif kind == "SPELL_AURA_APPLIED" and CONTROL[(...)] then
    add(tally, source, "control", 1)
  elseif kind == "SPELL_SUMMON" and ns.Names.player(source) then
    owners[target] = source
  elseif kind == "UNIT_DIED" and ns.Names.player(target) then
    local unit = groupUnit(target)
    if unit and not UnitIsFeignDeath(unit) then
      add(tally, target, "deaths", 1)
    end
  end
end

function CombatLog.forgetPets()
  owners = {}
end
