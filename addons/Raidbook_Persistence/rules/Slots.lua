-- Which equipment slots a phase's wins have locked. The twin of the bot's `core/src/rules/tally/slots.rs`.
---@class Persistence
local ns = select(2, ...)

local Slots = {}
ns.Slots = Slots

local Catalog, Lists = ns.Catalog, ns.Lists

-- stylua: ignore
local ORDER = {
  { "head", "Head" }, { "neck", "Neck" }, { "shoulder", "Shoulder" }, { "back", "Back" }, { "chest", "Chest" },
  { "wrist", "Wrist" }, { "hands", "Hands" }, { "waist", "Waist" }, { "legs", "Legs" }, { "feet", "Feet" },
  { "finger", "Ring" }, { "trinket", "Trinket" }, { "two-hand", "Both hands" }, { "main-hand", "Main hand" },
  { "off-hand", "Off hand" }, { "ranged", "Ranged" }, { "relic", "Relic" },
}
local places = {}
---@type table<string, string>
Slots.labels = {}
for place, slot in ipairs(ORDER) do
  places[slot[1]], Slots.labels[slot[1]] = place, slot[2]
end

---@param slot string
---@return string[]
local function parts(slot)
  return slot == "two-hand" and { "main-hand", "off-hand" } or { slot }
end

--- How many wins fill a slot.
---@param slot string
---@return integer
function Slots.room(slot)
  return (slot == "finger" or slot == "trinket") and 2 or 1
end

---@class Lock
---@field player string
---@field slot string
---@field item integer
---@field night integer
---@field nth integer which win in this slot it is; a two-hander counts in either hand
---@field isExtra boolean the slot was full already, which is only flagged
---@field isCrafted boolean?

--- The kinds of win that lock a slot under each setting of the house rule.
local LOCKING = { all = { sr = true, ms = true }, reserves = { sr = true }, off = {} }

--- The locks while a setting is in force. A win must also have locked its slot under the rule of its own night.
---@param wins Loot[] the wins that the phase counts, oldest first and without repeats
---@param rules Rules
---@param calendar Calendar
---@param setting string
---@return Lock[] locks by player and slot
function Slots.locks(wins, rules, calendar, setting)
  local locks, taken, settings = {}, {}, {}
  for _, win in ipairs(wins) do
    local slots = Catalog.slots(win.item)
    local slot = #slots == 1 and slots[1] or win.pick
    settings[win.night] = settings[win.night] or rules:at(calendar:start(win.night)).slots
    if slot and LOCKING[setting][win.kind] and LOCKING[settings[win.night]][win.kind] then
      local own, nth = Lists.under(taken, win.winner), 0
      for _, part in ipairs(parts(slot)) do
        own[part] = (own[part] or 0) + 1
        nth = math.max(nth, own[part])
      end
      locks[#locks + 1] = {
        player = win.winner,
        slot = slot,
        item = win.item,
        night = win.night,
        nth = nth,
        isExtra = nth > Slots.room(slot),
        isCrafted = win.isCrafted,
      }
    end
  end
  return Lists.sort(locks, function(lock)
    return lock.player, places[lock.slot]
  end)
end

--- The win that leaves no room for this item.
---@param item integer
---@param locks Lock[] the locks of one player
---@return Lock? lock, boolean? isSecondOneHander
function Slots.blockedBy(item, locks)
  local slots, fitsEitherHand = Catalog.slots(item)
  local function filling(part)
    return Lists.filter(locks, function(lock)
      return Lists.set(parts(lock.slot))[part]
    end)
  end
  for _, part in ipairs(#slots == 1 and parts(slots[1]) or {}) do
    local lock = filling(part)[Slots.room(part)]
    if lock then
      return lock, fitsEitherHand and #filling("off-hand") == 0 and #filling("main-hand") == 1
    end
  end
end
