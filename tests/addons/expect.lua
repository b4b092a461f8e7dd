-- The specs' assertions. Each takes a last, optional word of context.
local expect = {}

local function sortedKeys(...)
  local keys, seen = {}, {}
  for _, map in ipairs({ ... }) do
    for key in pairs(map) do
      if not seen[key] then
        keys[#keys + 1], seen[key] = key, true
      end
    end
  end
  table.sort(keys, function(a, b)
    if type(a) == "number" and type(b) == "number" then
      return a < b
    end
    return type(a) .. tostring(a) < type(b) .. tostring(b)
  end)
  return keys
end

local function show(value, depth)
  if type(value) ~= "table" then
    return type(value) == "string" and '"' .. value .. '"' or tostring(value)
  elseif depth == 0 then
    return "{...}"
  end
  local parts = {}
  for index, key in ipairs(sortedKeys(value)) do
    parts[index] = (key == index and "" or tostring(key) .. " = ") .. show(value[key], (depth or 3) - 1)
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

local function difference(actual, wanted, path)
  if actual == wanted then
    return nil
  elseif type(actual) ~= "table" or type(wanted) ~= "table" then
    return ("%s is %s, not %s"):format(path, show(actual), show(wanted))
  end
  for _, key in ipairs(sortedKeys(actual, wanted)) do
    local found = difference(actual[key], wanted[key], path .. "[" .. show(key) .. "]")
    if found then
      return found
    end
  end
end

local function check(ok, message, context)
  if not ok then
    error((context and tostring(context) .. ": " or "") .. message, 3)
  end
end

---Compares tables by their content.
function expect.equal(actual, wanted, context)
  local found = difference(actual, wanted, "the value")
  check(not found, found and found .. (type(actual) == "table" and "\nin " .. show(actual) or ""), context)
end

function expect.near(actual, wanted, tolerance, context)
  local close = type(actual) == "number" and math.abs(actual - wanted) <= (tolerance or 1e-9)
  check(close, show(actual) .. " is not near " .. wanted, context)
end

function expect.truthy(value, context)
  check(value, "the value is " .. tostring(value), context)
end

function expect.falsy(value, context)
  check(not value, value and "the value is " .. show(value), context)
end

---`text` must contain `part`, which is plain text and not a pattern.
function expect.has(text, part, context)
  check(text:find(part, 1, true), show(part) .. " is missing from:\n" .. text, context)
end

function expect.lacks(text, part, context)
  check(not text:find(part, 1, true), show(part) .. " is in:\n" .. text, context)
end

---`action` must raise an error that contains `part`.
function expect.fails(action, part, context)
  local ok, problem = pcall(action)
  check(not ok, "nothing failed; expected " .. show(part), context)
  check(tostring(problem):find(part, 1, true), "it failed without " .. show(part) .. ": " .. tostring(problem), context)
end

return expect
