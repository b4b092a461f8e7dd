-- The built-in facts about items and raids. A raid is known by its name.
---@class Persistence
local ns = select(2, ...)

local Catalog = {}
ns.Catalog = Catalog

local Data, Lists = ns.Data, ns.Lists

---@class Raid
---@field name string
---@field phase integer the expansion's number times 100, plus the phase's number
---@field size integer
---@field aliases string
---@field resetDays integer how long one of its lockouts lasts
---@field bosses { raid: string, name: string }[]

---@type Raid[]
Catalog.raids = {}
local raidsByName, encounters = {}, {}
for _, row in ipairs(Data.raids) do
  local raid = { name = row[1], phase = row[2], size = row[3], aliases = row[4], bosses = {}, resetDays = row[6] }
  for place, boss in ipairs(row[5]) do
    raid.bosses[place] = { raid = raid.name, name = boss[1] }
    encounters[boss[2]] = raid.bosses[place]
  end
  table.insert(Catalog.raids, raid)
  raidsByName[raid.name] = raid
end
encounters[0] = nil

---@param name string
---@return Raid?
function Catalog.raid(name)
  return raidsByName[name]
end

---@param encounter integer
---@return { raid: string, name: string }? boss nil for a dungeon's boss
function Catalog.boss(encounter)
  return encounters[encounter]
end

--- The id under which an item drops: a reward's token, or else the item itself. The rules only ever see this id.
---@param item integer
---@return integer
function Catalog.asDropped(item)
  return Data.dropsAs[item] or item
end

---@param item integer
---@return string?
function Catalog.name(item)
  return Data.items[item] and Data.items[item][1]
end

--- The slots that an item can fill: none for a recipe, and several for a token with a choice.
---@param item integer
---@return string[] slots, boolean fitsEitherHand
function Catalog.slots(item)
  local written, slots = Data.items[item] and Data.items[item][2] or "", {}
  for slot in written:gmatch("[^|]+") do
    slots[#slots + 1] = slot == "one-hand" and "main-hand" or slot
  end
  return slots, written == "one-hand"
end

local drops = {}

--- Each raid and boss that drops the item.
---@param item integer
---@return string[][]
function Catalog.drops(item)
  drops[item] = drops[item]
    or Lists.map({ select(3, unpack(Data.items[item] or { false, false })) }, function(source)
      return Data.sources[source]
    end)
  return drops[item]
end

--- The item's raid, if it drops in exactly one. Only such an item shows where a group has been.
---@param item integer
---@return string?
function Catalog.onlyRaid(item)
  local raid
  for _, drop in ipairs(Catalog.drops(item)) do
    if raid and raid ~= drop[1] then
      return nil
    end
    raid = drop[1]
  end
  return raid
end

--- How many days a lockout of the item's raid lasts. An item of several raids goes by the slowest.
---@param item integer
---@return integer? days nil for an item of no known raid
function Catalog.resetDays(item)
  local days
  for _, drop in ipairs(Catalog.drops(item)) do
    days = math.max(days or 0, raidsByName[drop[1]].resetDays)
  end
  return days
end

---@param item integer
---@param raids table<string, any>
---@return boolean? drops nil for an item of no known raid
function Catalog.dropsIn(item, raids)
  local found
  for _, drop in ipairs(Catalog.drops(item)) do
    found = found or raids[drop[1]] ~= nil
  end
  return found
end

--- The raid and boss of an award. For an item of several raids, the night's other loot decides.
---@param item integer
---@param visited table<string, true>
---@return string? raid, string? boss
function Catalog.source(item, visited)
  local raid = Catalog.onlyRaid(item)
  if not raid then
    local raids = Lists.set(Lists.map(Catalog.drops(item), function(drop)
      return visited[drop[1]] and drop[1]
    end))
    raid = not next(raids, next(raids)) and next(raids) or nil
  end
  local boss
  for _, drop in ipairs(Catalog.drops(item)) do
    if not raid or drop[1] == raid then
      boss = boss and boss ~= drop[2] and "Several bosses" or drop[2]
    end
  end
  return raid, boss
end

--- The names of these raids, in the catalog's order.
---@param raids table<string, any>
---@return string[]
function Catalog.listed(raids)
  return Lists.map(Catalog.raids, function(raid)
    return raids[raid.name] and raid.name
  end)
end
