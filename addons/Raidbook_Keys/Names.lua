-- Character names: how they are completed, compared and searched.

---@class Keys
local ns = select(2, ...)

local Names = {}
ns.Names = Names

local LETTER = "[\195-\209][\128-\191]"

---@type table<string, string>
local LOWER, PLAIN = { ["Œ"] = "œ", ["Ÿ"] = "ÿ", ["Ё"] = "ё" }, {}
for byte = 0x80, 0x9E do
  LOWER["\195" .. string.char(byte)] = byte ~= 0x97 and "\195" .. string.char(byte + 0x20) or nil
end
for byte = 0x90, 0xAF do
  LOWER["\208" .. string.char(byte)] = byte < 0xA0 and "\208" .. string.char(byte + 0x20)
    or "\209" .. string.char(byte - 0x20)
end
for plain, letters in pairs({
  a = "àáâãäå",
  ae = "æ",
  c = "ç",
  d = "ð",
  e = "èéêë",
  i = "ìíîï",
  n = "ñ",
  o = "òóôõöø",
  oe = "œ",
  ss = "ß",
  th = "þ",
  u = "ùúûü",
  y = "ýÿ",
  ["е"] = "ё",
  ["и"] = "й",
}) do
  for letter in letters:gmatch(LETTER) do
    PLAIN[letter] = plain
  end
end

---The text in lower case, for the alphabets that names are written in.
---@param text string
---@return string
function Names.lower(text)
  return (text:lower():gsub(LETTER, LOWER))
end

---The text in lower case and without accents, for searching.
---@param text string
---@return string
function Names.plain(text)
  return (Names.lower(text):gsub(LETTER, PLAIN))
end

---@param name string
---@return string
function Names.bare(name)
  return name:match("^[^-]*")
end

---Completes a name to Name-Realm. The game leaves out the player's own realm.
---@param name string
---@param realm? string
---@return string
function Names.full(name, realm)
  if name:find("-", 1, true) then
    return name
  end
  if not realm or realm == "" then
    realm = GetNormalizedRealmName() or GetRealmName()
  end
  return name .. "-" .. realm:gsub("[ %-]", "")
end

---The name, or nil if it is secret or is the game's localised placeholder for a name that has not loaded.
---@param name any
---@return string?
function Names.loaded(name)
  name = ns.Plain(name)
  local bare = type(name) == "string" and Names.bare(name) or ""
  return bare ~= "" and bare ~= UNKNOWNOBJECT and bare ~= UNKNOWN and name or nil
end

---A key that is equal for two spellings of one character. Accents stay: Zoe and Zoë are two characters.
---@param name string Name-Realm.
---@return string
function Names.key(name)
  local bare, realm = Names.lower(name):match("^([^-]*)%-?(.*)")
  return bare .. "-" .. realm:gsub("[ %-']", "")
end

---The GUID, if it is a player's and not secret.
---@param guid any
---@return string?
function Names.player(guid)
  return type(ns.Plain(guid)) == "string" and guid:match("^Player%-%d+%-%x+$") or nil
end
