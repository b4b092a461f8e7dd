-- Figures from the Details addon, for when the server's meter gave none.

---@class Keys
local ns = select(2, ...)

local DetailsMeter = {}
ns.DetailsMeter = DetailsMeter

local Plain = ns.Plain
local MOST_SEGMENTS = 40
local DAMAGE, HEALING, UTILITY = 1, 2, 4
local FIELDS = {
  [DAMAGE] = { damage = "total" },
  [HEALING] = { healing = "total" },
  [UTILITY] = { interrupts = "interrupt", dispels = "dispell" },
}

---@return boolean
function DetailsMeter.exists()
  return ns.db.settings.details and type(Details) == "table"
end

---Reads from Details, giving nil on any error, since it is somebody else's code and may change or fail.
---@generic T
---@param read fun(): T
---@return T?
local function guarded(read)
  local ok, result = pcall(function()
    return DetailsMeter.exists() and read() or nil
  end)
  return ok and result or nil
end

---@param combat table
---@return Tally?
local function tallyOf(combat)
  local tally, byName = {}, {}
  for container, fields in pairs(FIELDS) do
    for _, actor in ipairs(combat:GetActorList(container)) do
      local guid = ns.Names.player(actor.serial)
      if guid then
        tally[guid] = tally[guid] or { damage = 0, healing = 0, interrupts = 0, dispels = 0, deaths = 0 }
        byName[Plain(actor.nome) or guid] = tally[guid]
        for figure, field in pairs(fields) do
          if type(actor[field]) ~= "nil" and not Plain(actor[field]) then
            return nil
          end
          -- Details adds a small random fraction to break ties.
          tally[guid][figure] = math.floor(actor[field] or 0)
        end
      end
    end
  end
  for _, death in ipairs(combat:GetDeaths()) do
    local figures = byName[Plain(death[3]) or ""]
    if figures then
      figures.deaths = figures.deaths + 1
    end
  end
  return next(tally) and tally or nil
end

---The number of Details' newest segment, by which later segments can be recognised.
---@return number?
function DetailsMeter.newest()
  return guarded(function()
    return tonumber(Plain(Details:GetCurrentCombat():GetCombatNumber()))
  end)
end

---The whole-key segment that Details made after segment `since`.
---@param since? number
---@return Tally?
function DetailsMeter.key(since)
  return since
    and guarded(function()
      for index = 1, MOST_SEGMENTS do
        local combat = Details:GetCombat(index)
        if combat and combat:IsMythicDungeonOverall() and combat:GetCombatNumber() > since then
          return tallyOf(combat)
        end
      end
      return nil
    end)
end

---@param since? number
---@return Tally?
function DetailsMeter.pull(since)
  return since
    and guarded(function()
      local combat = Details:GetCurrentCombat()
      return combat:GetCombatNumber() > since and tallyOf(combat) or nil
    end)
end
