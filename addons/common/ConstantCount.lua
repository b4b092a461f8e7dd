-- The game loads a saved file as one Lua function, which can hold only so many different strings and numbers. A file
-- with more does not load at all, and the next logout replaces it with an empty one. An addon whose file grows
-- counts them at logout with `ConstantCount.of(db)`, and then passes what it drops to `remove` until `fits` is true.

---@class Common
local ns = select(2, ...)

---A count of the different strings and numbers in a saved file, which follows what is added and removed.
---@class ConstantCount
---@field count integer
---@field private uses table<string|number, integer>
local ConstantCount = {}
ConstantCount.__index = ConstantCount
ns.ConstantCount = ConstantCount

---Lua 5.1 allows 262,143. The rest is room for the variables' names, and for a note that is saved after counting.
ConstantCount.MOST = 260000

---Adds `step` uses of each constant in a value. List indexes count too, since the game may write them out.
---@param uses table<string|number, integer>
---@param value any
---@param step 1|-1
---@return integer change in the number of different values
local function tally(uses, value, step)
  local kind = type(value)
  if kind == "table" then
    local change = 0
    for key, item in pairs(value) do
      change = change + tally(uses, key, step) + tally(uses, item, step)
    end
    return change
  elseif kind ~= "string" and (kind ~= "number" or value ~= value) then
    return 0
  end
  local before = uses[value] or 0
  local after = math.max(before + step, 0)
  uses[value] = after
  return (after > 0 and 1 or 0) - (before > 0 and 1 or 0)
end

---Counts the constants of one saved file. Each file has a limit of its own.
---@param saved any the file's variable, or a list of them
---@return ConstantCount
function ConstantCount.of(saved)
  local constants = setmetatable({ count = 0, uses = {} }, ConstantCount)
  constants:add(saved)
  return constants
end

---@param value any a table, string or number that the file gains
function ConstantCount:add(value)
  self.count = self.count + tally(self.uses, value, 1)
end

---Takes a value off the count, in time proportional to that value and not to the file.
---@param value any a table, string or number that the file loses, as it was when it was counted
function ConstantCount:remove(value)
  self.count = self.count + tally(self.uses, value, -1)
end

---@return boolean
function ConstantCount:fits()
  return self.count <= ConstantCount.MOST
end
