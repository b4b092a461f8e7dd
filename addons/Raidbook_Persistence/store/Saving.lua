-- The last look at what the game is about to save, since a file that Lua cannot compile is lost whole.
---@class Persistence
local ns = select(2, ...)

local Saving = {}
ns.Saving = Saving

local Lists = ns.Lists

--- Lua has 250 registers for building a table, and holds up to 50 entries of each open list in them.
local MOST_REGISTERS, PENDING_ENTRIES = 240, 50

--- The registers that Lua needs to load a value. A sync or a string may put fields of any shape into a checkpoint.
---@param value any
---@return integer registers an upper bound
local function registersFor(value)
  if type(value) ~= "table" then
    return 1
  end
  local most = 0
  for _, item in pairs(value) do
    most = math.max(most, registersFor(item))
  end
  return most + 2 + math.min(#value, PENDING_ENTRIES)
end

--- Folds every team if our save would not load. No event is lost, and the next login works out the rest again.
local function fitOurs()
  local db = ns.db
  if not (ns.ConstantCount.of(db):fits() and registersFor(db) <= MOST_REGISTERS) then
    for _, saved in ipairs(Lists.extend(Lists.extend({}, db.teams), db.deleted)) do
      ns.Team.fold(saved)
    end
    db.classes = ns.ConstantCount.of(db):fits() and db.classes or {}
  end
end

--- Gives the save the lowest version that counts it rightly, and tells the bot which version this addon reads.
local function number()
  local db, Formats = ns.db, ns.Formats
  local formats = Lists.map(Lists.extend(Lists.extend({}, db.teams), db.deleted), Formats.ofTeam)
  db.version, db.reads = math.max(Formats.FIRST, unpack(formats)), Formats.NEWEST
end

--- Removes our bonuses, which are all that we add, from Gargul's save if it would not load. Our events hold them too.
local function fitGarguls()
  if ns.ConstantCount.of(GargulDB):fits() then
    return
  end
  for _, name in ipairs({ "AwardHistory", "RecentlyAwardedItems" }) do
    for _, award in pairs(Gargul.DB:get(name) or {}) do
      for _, roll in pairs(award.Rolls or {}) do
        roll.rbBonus = nil
      end
    end
  end
end

function Saving.start()
  ns.On("PLAYER_LOGOUT", ns.Guarded(number))
  ns.On("PLAYER_LOGOUT", ns.Guarded(fitOurs))
  ns.On("PLAYER_LOGOUT", ns.Guarded(fitGarguls))
end
