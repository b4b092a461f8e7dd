---@class Common
local ns = select(2, ...)

---@class Text
local Text = {}
ns.Text = Text

local CHAT_BYTES = 255

Text.ROLES = { TANK = "Tank", HEALER = "Healer", DAMAGER = "DPS" }

---@param text string
---@return string
function Text.trim(text)
  return text:match("^[ \t\r\n]*(.*[^ \t\r\n])") or ""
end

---Every match of a pattern, in order.
---@param text string
---@param pattern string
---@return string[]
function Text.matches(text, pattern)
  local found = {}
  for match in text:gmatch(pattern) do
    found[#found + 1] = match
  end
  return found
end

---Escapes a player's text for display, since a bare `|` would start a colour, link or texture.
---@param text string|number|nil
---@return string
function Text.escape(text)
  return (tostring(text or ""):gsub("|", "||"):gsub("[%z\1-\9\11-\31]", " "))
end

---Shortens the text to at most `bytes` bytes, never ending inside a letter.
---@param text string
---@param bytes integer
---@return string
function Text.cut(text, bytes)
  while bytes > 0 and text:find("^[\128-\191]", bytes + 1) do
    bytes = bytes - 1
  end
  return text:sub(1, bytes)
end

---Strips colour codes, and replaces each link with its label.
---@param text string
---@return string
function Text.unlinked(text)
  return (text:gsub("|H.-|h(.-)|h", "%1"):gsub("|c%x%x%x%x%x%x%x%x", ""):gsub("|cn[%w_]+:", ""):gsub("|r", ""))
end

---Makes the text one chat line that the server will accept. A link becomes its label.
---@param text string
---@return string
function Text.forChat(text)
  text = Text.unlinked((text:gsub("||", "/"))):gsub("|", "/"):gsub("[%z\1-\31]+", " ")
  return Text.cut(Text.trim(text), CHAT_BYTES)
end

---@param text string
---@param hex string such as "ff8000"
---@return string
function Text.colour(text, hex)
  return "|cff" .. hex .. text .. "|r"
end

---@param text string
---@param class string? a token such as "MAGE"
---@return string
function Text.class(text, class)
  local colour = class and RAID_CLASS_COLORS[class]
  return colour and Text.colour(text, colour.colorStr:sub(3)) or text
end

---@param count number
---@param one string
---@param many string? the plural, if it is not made by adding an s
---@return string
function Text.count(count, one, many)
  return count .. " " .. (count == 1 and one or many or one .. "s")
end

---A length of time in its two largest units, such as "2d 5h".
---@param seconds number
---@return string
function Text.duration(seconds)
  local minutes = math.floor(math.max(0, seconds) / 60)
  if minutes >= 1440 then
    return ("%dd %dh"):format(math.floor(minutes / 1440), math.floor(minutes / 60) % 24)
  elseif minutes >= 60 then
    return ("%dh %dm"):format(math.floor(minutes / 60), minutes % 60)
  end
  return minutes > 0 and minutes .. "m" or "under a minute"
end
