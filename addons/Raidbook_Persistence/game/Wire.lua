-- Texts of any length between two officers: cut into addon messages, paced, and checked on arrival.
---@class Persistence
local ns = select(2, ...)

local Wire = {}
ns.Wire = Wire

local PREFIX = "RaidbookPB"
local CHUNK = 225
--- These are seconds. Three messages a second is safe from a disconnect; in an instance the game allows only one.
local PACE, AFTER_THROTTLE, SILENCE = 0.34, 1, 30
--- The most chunks in a text from a sender whose transfer we have not asked for, and from one whose transfer we have.
local MOST_UNASKED, MOST = 40, 40000

local outbox, isSending, incoming = {}, false, {}

local function pump()
  local sending = outbox[1]
  isSending = sending ~= nil
  if not sending then
    return
  end
  local part = sending.text:sub((sending.next - 1) * CHUNK + 1, sending.next * CHUNK)
  local message = ("%.0f:%d:%d:%s"):format(sending.sum, sending.next, sending.total, part)
  local result, results =
    C_ChatInfo.SendAddonMessage(PREFIX, message, sending.channel, sending.target), Enum.SendAddonMessageResult
  local isThrottled = result == results.AddonMessageThrottle or result == results.ChannelThrottle
  if not isThrottled then
    sending.next = sending.next + 1
    if result ~= results.Success and result ~= true then
      table.remove(outbox, 1)
      ns.Say("The game refused to send a sync message, so the sync has stopped.")
    elseif sending.next > sending.total then
      table.remove(outbox, 1)
    end
  end
  C_Timer.After(isThrottled and AFTER_THROTTLE or PACE, pump)
end

---@param text string with no NUL
---@param channel string
---@param target string?
---@return integer chunks
function Wire.send(text, channel, target)
  local total = math.ceil(#text / CHUNK)
  local sum = ns.Packed.checksum(text)
  table.insert(outbox, { text = text, channel = channel, target = target, sum = sum, next = 1, total = total })
  if not isSending then
    pump()
  end
  return total
end

--- Stops whatever is on its way to this player.
---@param target string
function Wire.cancel(target)
  outbox = ns.Lists.filter(outbox, function(sending)
    return sending.target ~= target
  end)
end

---@param player string
---@return string? progress such as `12 of 40`
function Wire.progress(player)
  local sending = ns.Lists.last(outbox, function(sending)
    return sending.target == player
  end)
  local parts = incoming[player]
  return sending and sending.next - 1 .. " of " .. sending.total or parts and parts.count .. " of " .. parts.total
end

---@class WireListener
---@field isExpected fun(sender: string): boolean whether they may send something long
---@field onText fun(sender: string, text: string)
---@field onBroken fun(sender: string)

---@param listener WireListener
function Wire.listen(listener)
  local function watch(sender, parts)
    local count = parts.count
    C_Timer.After(SILENCE, function()
      if incoming[sender] == parts and parts.count == count then
        incoming[sender] = nil
        listener.onBroken(sender)
      elseif incoming[sender] == parts then
        watch(sender, parts)
      end
    end)
  end

  C_ChatInfo.RegisterAddonMessagePrefix(PREFIX)
  ns.On("CHAT_MSG_ADDON", function(prefix, message, _, from)
    if ns.Plain(prefix) ~= PREFIX or from == ns.Group.me() then
      return
    end
    local sender = Ambiguate(from, "none")
    local sum, place, total, part = message:match("^(%d+):(%d+):(%d+):(.*)$")
    place, total = tonumber(place) or 0, tonumber(total) or 0
    if place < 1 or place > total or total > (listener.isExpected(sender) and MOST or MOST_UNASKED) then
      return
    end
    local parts = incoming[sender]
    if total == 1 then
      parts = { sum = sum, total = 1, count = 0 }
    elseif not parts or parts.sum ~= sum or parts.total ~= total then
      parts = { sum = sum, total = total, count = 0 }
      incoming[sender] = parts
      watch(sender, parts)
    end
    parts.count, parts[place] = parts.count + (parts[place] and 0 or 1), part
    if parts.count == total then
      incoming[sender] = incoming[sender] ~= parts and incoming[sender] or nil
      local text = table.concat(parts)
      if ns.Packed.checksum(text) == tonumber(sum) then
        listener.onText(sender, text)
      else
        listener.onBroken(sender)
      end
    end
  end)
end
