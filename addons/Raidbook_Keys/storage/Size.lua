-- How large the saved files will be, and whether the game and the bot could still read them.

---@class Keys
local ns = select(2, ...)

---@class Size
---@field bytes number The size of the account's file.
---@field chatBytes number The size of this character's file.
---@field constants ConstantCount
---@field chatConstants ConstantCount
---@field keys number
---@field characters number
local Size = {}
Size.__index = Size
ns.Size = Size

-- The game ends lines with CRLF on Windows. Counting that everywhere errs on the safe side.
local LINE_END = 2
-- Room for the note of what was shed, which is saved too.
local NOTE = 200
-- The bot reads files of up to 32 MiB, and keeps 20,000 keys and 100,000 characters for a member.
local MOST_BYTES, MOST_KEYS, MOST_CHARACTERS = 30 * 2 ^ 20, 15000, 75000

---@param value any
---@return number
local function bytes(value)
  local kind = type(value)
  if kind == "string" then
    if not value:find('[\\"\n\r%z]') then
      return #value + 2
    end
    local _, escapes = value:gsub('[\\"\n\r]', "")
    local _, zeros = value:gsub("%z", "")
    return #value + 2 + escapes + 3 * zeros
  elseif kind == "number" then
    return #("%.16g"):format(value)
  elseif kind ~= "table" then
    return #tostring(value)
  end
  local total, listed = #"{}" + LINE_END, #value
  for key, item in pairs(value) do
    total = total + bytes(item) + #"," + LINE_END
    if type(key) ~= "number" or key > listed then
      total = total + #"[] = " + bytes(key)
    end
  end
  return total
end

---@param name string
---@param value table
---@return number
local function fileBytes(name, value)
  return LINE_END + #name + #" = " + bytes(value) + LINE_END
end

---The bytes that the game will write.
---@return number account, number character
function Size.inBytes()
  return fileBytes("RaidbookKeysDB", ns.db), fileBytes("RaidbookKeysChat", ns.chat)
end

---@return Size
function Size.measure()
  local size = { constants = ns.ConstantCount.of(ns.db), chatConstants = ns.ConstantCount.of(ns.chat) }
  size.bytes, size.chatBytes = Size.inBytes()
  size.keys, size.characters = #ns.db.runs, 0
  for _ in pairs(ns.db.characters) do
    size.characters = size.characters + 1
  end
  return setmetatable(size, Size)
end

---@param entries table
---@return number
local function entryBytes(entries)
  return bytes(entries) - bytes({})
end

---@param entries table What the account's file gains, under the keys that it has there.
function Size:add(entries)
  self.bytes = self.bytes + entryBytes(entries)
  self.constants:add(entries)
end

---@param entries table What the account's file loses, under the keys that it had there.
function Size:remove(entries)
  self.bytes = self.bytes - entryBytes(entries)
  self.constants:remove(entries)
end

---@param record Run|Visit
function Size:removeListed(record)
  self.bytes = self.bytes - entryBytes({ record })
  self.constants:remove(record)
end

---@param id string
---@param log ChatLog
function Size:removeChat(id, log)
  self.chatBytes = self.chatBytes - entryBytes({ [id] = log })
  self.chatConstants:remove({ [id] = log })
end

---How full both files are, where 1 is the player's ceiling. It is 0 if they have set none.
---@return number
function Size:ofCeiling()
  local ceiling = ns.db.settings.megabytes * 2 ^ 20
  return ceiling > 0 and (self.bytes + self.chatBytes + NOTE) / ceiling or 0
end

---How full the account's file is, where 1 is the most that both the game and the bot can read.
---@return number
function Size:ofLimit()
  local constants = self.constants.count / ns.ConstantCount.MOST
  return math.max(constants, self.bytes / MOST_BYTES, self.keys / MOST_KEYS, self.characters / MOST_CHARACTERS)
end
