-- Chat as addons may read it. During a lockdown (a key, an encounter or a PvP match), Midnight withholds all of a line
-- but its id, and answers for that id once the lockdown is over.

---@class Common
local ns = select(2, ...)

---@class ChatLines
local ChatLines = {}
ns.ChatLines = ChatLines

local Plain = ns.Plain
local MOST_WAITING, RETRY_SECONDS = 1000, 5

---@class ChatLine
---@field event string
---@field about any the result of the listener's `about` when the line was said
---@field at number the server's time when it was said
---@field id? number
---@field text? string absent if the game forgot the line, the player logged out first, or over 1,000 were waiting
---@field name? string the sender, or the recipient of an outgoing whisper; a coded name for a Battle.net whisper
---@field guid? string
---@field account? number a Battle.net sender's id, which is absent from a line that was withheld

---@class ChatListener
---@field events string[] such as "CHAT_MSG_PARTY"
---@field about fun(event: string): any names what a new line belongs to; nil or false ignores the line
---@field heard fun(line: ChatLine) gets each line once: as it is said, or after the lockdown
---@field waiting? ChatLine[] a saved list in which withheld lines outlast a reload, without text or names

---@param text? string
---@return string?
local function given(text)
  text = Plain(text)
  return text ~= "" and text or nil
end

---Hands the listener a readable line at once, and a withheld line when the lockdown ends.
---@param listener ChatListener
function ChatLines.listen(listener)
  local waiting, retrying = listener.waiting or {}, false
  -- Saved ids are good only after a reload, and the game does not tell a reload from a login until it enters the world.
  local unsure = waiting[1] ~= nil

  ---Passes every waiting line to the listener. Unless `read` is true, the lines have no text or sender.
  ---@param read boolean
  local function release(read)
    local lines = ns.Lists.extend({}, waiting)
    wipe(waiting)
    for _, line in ipairs(lines) do
      if read then
        line.text = given(C_ChatInfo.GetChatLineText(line.id))
        line.name = given(C_ChatInfo.GetChatLineSenderName(line.id))
        line.guid = given(C_ChatInfo.GetChatLineSenderGUID(line.id))
      end
      listener.heard(line)
    end
  end

  local function collect()
    if unsure or not waiting[1] then
      return
    elseif not C_ChatInfo.InChatMessagingLockdown() then
      release(true)
    elseif not retrying then
      -- A lockdown can outlast the event that announces its end.
      retrying = true
      C_Timer.After(RETRY_SECONDS, function()
        retrying = false
        collect()
      end)
    end
  end

  ---@param event string
  local function hear(event, text, name, ...)
    local id, guid, account = select(9, ...)
    id = Plain(id)
    -- If the game's line ids have restarted, the waiting ids would now lead to other people's lines.
    if id and waiting[1] and id > 0 and id < waiting[#waiting].id then
      release(false)
    end
    collect()
    local about = listener.about(event)
    if not about then
      return
    end
    ---@type ChatLine
    local line = { event = event, about = about, at = GetServerTime(), id = id }
    if Plain(text) and Plain(name) then
      line.text, line.name, line.guid, line.account = text, name, given(guid), Plain(account)
      listener.heard(line)
    elseif id then
      waiting[#waiting + 1] = line
      if #waiting > MOST_WAITING then
        listener.heard(table.remove(waiting, 1))
      end
      collect()
    else
      listener.heard(line)
    end
  end

  for _, event in ipairs(listener.events) do
    ns.On(event, function(...)
      hear(event, ...)
    end)
  end
  ns.On("PLAYER_ENTERING_WORLD", function(isLogin)
    if isLogin then
      release(false)
    end
    unsure = false
    collect()
  end)
  if C_RestrictedActions then
    ns.On("ADDON_RESTRICTION_STATE_CHANGED", collect)
  end
end
