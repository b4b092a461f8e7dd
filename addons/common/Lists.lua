-- The few operations on tables that Lua lacks.

---@class Common
local ns = select(2, ...)

---@class Lists
local Lists = {}
ns.Lists = Lists

---What `change` returns for each entry, leaving out nil and false.
---@generic T
---@param list T[]?
---@param change fun(entry: T): any
---@return any[]
function Lists.map(list, change)
  local changed = {}
  for _, entry in ipairs(list or {}) do
    changed[#changed + 1] = change(entry) or nil
  end
  return changed
end

---@generic T
---@param list T[]?
---@param keep fun(entry: T): any
---@return T[]
function Lists.filter(list, keep)
  return Lists.map(list, function(entry)
    return keep(entry) and entry
  end)
end

---A function that reads one field of an entry, to map, filter or sort by.
---@param key string|integer
---@return fun(entry: table): any
function Lists.field(key)
  return function(entry)
    return entry[key]
  end
end

---The first entry for which `fits` is true.
---@generic T
---@param list T[]?
---@param fits fun(entry: T): any
---@return T? first
function Lists.first(list, fits)
  for _, entry in ipairs(list or {}) do
    if fits(entry) then
      return entry
    end
  end
end

---The last entry for which `fits` is true.
---@generic T
---@param list T[]?
---@param fits fun(entry: T): any
---@return T? last
function Lists.last(list, fits)
  for place = list and #list or 0, 1, -1 do
    if list and fits(list[place]) then
      return list[place]
    end
  end
end

---Appends the entries of `more` to `list`, in place.
---@param list any[]
---@param more any[]?
---@return any[] list
function Lists.extend(list, more)
  for _, entry in ipairs(more or {}) do
    list[#list + 1] = entry
  end
  return list
end

---@generic T
---@param list T[]
---@return T[] copy
function Lists.reversed(list)
  local copy = {}
  for place = #list, 1, -1 do
    copy[#copy + 1] = list[place]
  end
  return copy
end

---@param list any[]
---@param entry any
---@return integer? place the entry's last index in the list
function Lists.placeOf(list, entry)
  for place = entry and #list or 0, 1, -1 do
    if list[place] == entry then
      return place
    end
  end
end

---@param list any[]?
---@return table<any, true>
function Lists.set(list)
  local set = {}
  for _, entry in ipairs(list or {}) do
    set[entry] = true
  end
  return set
end

---@param map table?
---@return any[] sorted
function Lists.keys(map)
  local keys = {}
  for key in pairs(map or {}) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---The set of the keys that any of the tables has.
---@param maps table[] a nil among them is skipped
---@return table<any, true>
function Lists.union(maps)
  local set = {}
  for _, map in pairs(maps) do
    for key in pairs(map) do
      set[key] = true
    end
  end
  return set
end

---Whether two sets have anything in common.
---@param one table
---@param other table
---@return boolean
function Lists.overlap(one, other)
  for key in pairs(one) do
    if other[key] then
      return true
    end
  end
  return false
end

---The table under `key`, which is made if it is missing.
---@param map table
---@param key any
---@return table
function Lists.under(map, key)
  local found = map[key]
  if not found then
    found = {}
    map[key] = found
  end
  return found
end

---Sorts in place by one or two keys. Unlike `table.sort`, it keeps equal entries in their order.
---@generic T
---@param list T[]
---@param keysOf fun(entry: T): any, any?
---@return T[] list
function Lists.sort(list, keysOf)
  local first, second, order, entries = {}, {}, {}, {}
  for place, entry in ipairs(list) do
    first[place], second[place] = keysOf(entry)
    order[place], entries[place] = place, entry
  end
  table.sort(order, function(a, b)
    if first[a] ~= first[b] then
      return first[a] < first[b]
    elseif second[a] ~= second[b] then
      return second[a] < second[b]
    end
    return a < b
  end)
  for place, from in ipairs(order) do
    list[place] = entries[from]
  end
  return list
end
