-- Base64 around zlib (RFC 1950 and 1951), as the bot's strings and softres.it's are packed.
---@class Persistence
local ns = select(2, ...)

local Packed = {}
ns.Packed = Packed

--- The most bytes that a string may inflate to. Five years of a team come to under a tenth of this.
local LARGEST = 4 * 1024 * 1024
local CODE_ORDER = { 16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15 }
local floor = math.floor

local SIXES = {}
for place = 1, 64 do
  SIXES[("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):byte(place)] = place - 1
end

---@param text string
---@return integer[] bytes
local function fromBase64(text)
  local bytes, held, count = {}, 0, 0
  for place = 1, #text do
    local six = SIXES[text:byte(place)]
    if six then
      held, count = held * 64 + six, count + 6
      if count >= 8 then
        count = count - 8
        bytes[#bytes + 1] = floor(held / 2 ^ count)
        held = held % 2 ^ count
      end
    end
  end
  return bytes
end

--- Adler-32, which ends a zlib stream and also checks a sync.
---@param text string
---@return integer
function Packed.checksum(text)
  local low, high = 1, 0
  for place = 1, #text do
    low = (low + text:byte(place)) % 65521
    high = (high + low) % 65521
  end
  return high * 65536 + low
end

--- The canonical Huffman code for these lengths, as a map from each code, with a leading 1 bit, to its symbol.
---@param lengths integer[]
---@param first integer the place of symbol 0
---@param last integer
---@return table<integer, integer>
local function huffman(lengths, first, last)
  local symbols, code = {}, 1
  for length = 1, 15 do
    code = code * 2
    for place = first, last do
      if lengths[place] == length then
        symbols[code], code = place - first, code + 1
      end
    end
  end
  return symbols
end

---@param bytes integer[]
---@return string
local function inflate(bytes)
  local at, held, count, out, size = 3, 0, 0, {}, 0

  local function bits(wanted)
    while count < wanted do
      held, count, at = held + bytes[at] * 2 ^ count, count + 8, at + 1
    end
    local value = held % 2 ^ wanted
    held, count = (held - value) / 2 ^ wanted, count - wanted
    return value
  end

  local function symbol(symbols)
    local code = 1
    repeat
      code = code * 2 + bits(1)
      assert(code < 65536)
    until symbols[code]
    return symbols[code]
  end

  local function codes(isFixed)
    local lengths, literals, distances = {}, 288, 30
    if isFixed then
      for place = 1, literals + distances do
        lengths[place] = place > 288 and 5 or place > 280 and 8 or place > 256 and 7 or place > 144 and 9 or 8
      end
    else
      literals, distances = bits(5) + 257, bits(5) + 1
      local ofLengths = {}
      for place = 1, bits(4) + 4 do
        ofLengths[CODE_ORDER[place]] = bits(3)
      end
      local code = huffman(ofLengths, 0, 18)
      while #lengths < literals + distances do
        local length, times = symbol(code), 1
        if length == 16 then
          length, times = assert(lengths[#lengths]), 3 + bits(2)
        elseif length > 16 then
          length, times = 0, length == 17 and 3 + bits(3) or 11 + bits(7)
        end
        for _ = 1, times do
          lengths[#lengths + 1] = length
        end
      end
    end
    return huffman(lengths, 1, literals), huffman(lengths, literals + 1, literals + distances)
  end

  -- Lengths and distances come in groups, each with one more extra bit than the last.
  local function spread(code, group)
    local extra = floor(code / group) - 1
    return extra < 1 and code or (group + code % group) * 2 ^ extra + bits(extra)
  end

  local function block(literals, distances)
    local found = symbol(literals)
    while found ~= 256 do
      if found < 256 then
        size = size + 1
        out[size] = string.char(found)
      else
        local length = found == 285 and 258 or 3 + spread(found - 257, 4)
        local back = 1 + spread(symbol(distances), 2)
        assert(back <= size and size < LARGEST)
        for place = size + 1, size + length do
          out[place] = out[place - back]
        end
        size = size + length
      end
      found = symbol(literals)
    end
  end

  assert(bytes[1] % 16 == 8)
  repeat
    local isLast, kind = bits(1) == 1, bits(2)
    assert(kind < 3)
    if kind == 0 then
      bits(count)
      local length = bits(16)
      bits(16)
      for _ = 1, length do
        size = size + 1
        out[size] = string.char(bits(8))
      end
    else
      block(codes(kind == 1))
    end
  until isLast
  local text = table.concat(out)
  assert(Packed.checksum(text) == ((bytes[at] * 256 + bytes[at + 1]) * 256 + bytes[at + 2]) * 256 + bytes[at + 3])
  return text
end

--- Decodes a packed string of JSON. Line breaks and spaces are ignored.
---@param text string
---@return table? json nil if the string is cut off or damaged
function Packed.open(text)
  local ok, plain = pcall(inflate, fromBase64(text))
  return ok and ns.Json.decode(plain) or nil
end
