-- JSON, in which events are saved, synced and read by the bot. `null` is an absent value.
---@class Persistence
local ns = select(2, ...)

local Json = {}
ns.Json = Json

local DEEPEST = 20
local ESCAPED = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n" }
local UNESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

---@param character string
---@return string
local function escape(character)
  return ESCAPED[character] or ("\\u%04x"):format(character:byte())
end

--- Encodes a value. An `id` field comes first, so that an event can be identified by the start of its line.
---@param value any
---@return string
function Json.encode(value)
  if type(value) == "string" then
    -- A `|` is escaped too, since the game treats it as the start of a colour or a link.
    return '"' .. value:gsub('[%z\1-\31\127"\\|]', escape) .. '"'
  elseif type(value) == "number" then
    return ("%.0f"):format(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  elseif value[1] ~= nil or next(value) == nil then
    return "[" .. table.concat(ns.Lists.map(value, Json.encode), ",") .. "]"
  end
  local fields = {}
  for _, key in ipairs(ns.Lists.keys(value)) do
    table.insert(fields, key == "id" and 1 or #fields + 1, Json.encode(key) .. ":" .. Json.encode(value[key]))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

---@param code integer
---@return string
local function utf8(code)
  local floor = math.floor
  if code < 0x80 then
    return string.char(code)
  elseif code < 0x800 then
    return string.char(0xC0 + floor(code / 64), 0x80 + code % 64)
  elseif code >= 0xD800 and code < 0xE000 then
    return "?" -- A surrogate is half of an emoji, which the game cannot draw.
  end
  return string.char(0xE0 + floor(code / 4096), 0x80 + floor(code / 64) % 64, 0x80 + code % 64)
end

---@param text string
---@param at integer just after the opening quote
---@return string value, integer after
local function readString(text, at)
  local plain, after = text:match('^([^"\\]*)"()', at)
  if plain then
    return plain, after
  end
  local parts = {}
  while true do
    local run, mark, following = text:match('^([^"\\]*)(.)()', at)
    parts[#parts + 1] = assert(run)
    if mark == '"' then
      return table.concat(parts), following
    end
    local letter = text:sub(following, following)
    if letter == "u" then
      parts[#parts + 1] = utf8(tonumber(assert(text:match("^%x%x%x%x", following + 1)), 16))
    else
      parts[#parts + 1] = UNESCAPED[letter] or letter
    end
    at = following + (letter == "u" and 5 or 1)
  end
end

---@param text string
---@param at integer
---@param depth integer
---@return any value, integer after
local function read(text, at, depth)
  local opening, after = text:match("^%s*(.)()", at)
  if opening == '"' then
    return readString(text, after)
  elseif opening ~= "{" and opening ~= "[" then
    local word, following = text:match("^%s*([%w.+-]+)()", at)
    if word == "null" or WORDS[word] ~= nil then
      return WORDS[word], following
    end
    return assert(tonumber(word)), following
  end
  assert(depth < DEEPEST)
  local closing, found, count = opening == "{" and "}" or "]", {}, 0
  local mark, following = text:match("^%s*(.)()", after)
  while mark ~= closing do
    count = count + 1
    ---@type integer|string
    local key = count
    if opening == "{" then
      key, after = readString(text, assert(text:match('^%s*"()', after)))
      after = assert(text:match("^%s*:()", after))
    end
    found[key], after = read(text, after, depth + 1)
    mark, following = text:match("^%s*(.)()", after)
    assert(mark == "," or mark == closing)
    after = following
  end
  return found, following
end

---@param text string
---@return table? value nil unless the whole text is one object or list
function Json.decode(text)
  local ok, value, after = pcall(read, text, 1, 0)
  return ok and type(value) == "table" and not text:find("%S", after) and value or nil
end
