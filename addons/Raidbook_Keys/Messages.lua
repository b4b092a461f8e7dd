-- The one path by which a message leaves, and the replies that come back. Only a button calls `send`.

---@class Keys
local ns = select(2, ...)

local Messages = {}
ns.Messages = Messages

local Plain, Text = ns.Plain, ns.Text
local MOST_BYTES, MOST_LOGGED, SHORTEST_STAGGER = 255, 50, 0.5

---@class Draft One person's message, exactly as it would be sent.
---@field entry Entry
---@field name string The character that the message goes to.
---@field guid string
---@field text string
---@field account? number
---@field problem? string Why the message cannot be sent.
---@field hidden? boolean The person is busy, offline or already in the group, and is not offered at all.

---@class Exchange
---@field id string
---@field name string
---@field account? number
---@field replies string[]

---@type { drafts: Draft[], sent: number, skipped: number, echo: boolean }?
local batch
---@type Exchange[]
local exchanges = {}

---@param entry Entry
---@return string?
local function refusal(entry)
  local wait = (entry.person.messaged or -math.huge) + ns.db.settings.cooldown - GetServerTime()
  if entry.mine then
    return "this is you"
  elseif entry.person.tags and entry.person.tags[ns.People.DO_NOT_MESSAGE] then
    return "tagged do-not-message"
  elseif wait > 0 then
    return "messaged lately; wait " .. Text.duration(wait)
  end
end

---@param entry Entry
---@param status string
---@return string?
local function absence(entry, status)
  local settings = ns.db.settings
  if status == "offline" or status == "busy" and settings.skipBusy then
    return status
  elseif status == "unknown" and not settings.includeUnknown then
    return "not known to be online"
  end
  for _, alt in ipairs(entry.alts) do
    if ns.Party.unitOf(alt.guid) then
      return "in your group"
    end
  end
end

---@return Keystone
local function ownKeystone()
  local map = C_MythicPlus.GetOwnedKeystoneChallengeMapID()
  return map and { dungeon = C_ChallengeMode.GetMapUIInfo(map), level = C_MythicPlus.GetOwnedKeystoneLevel() } or {}
end

---@param entry Entry
---@param template Template
---@return Draft
function Messages.draft(entry, template)
  local status, where = ns.Friends.status(entry)
  local name, guid = where and where.name or entry.latest.name, where and where.guid or entry.latest.guid
  local holder = not where and ns.Namesakes.current(name)
  local to, from = { name = name, tier = entry.tier, runs = entry.runs }, { name = UnitName("player") }
  from.keystone = ownKeystone()
  local text, unfilled = ns.Templates.expand(template, to, from)
  local absent = absence(entry, status)
  return {
    entry = entry,
    name = name,
    guid = guid,
    text = Text.forChat(text),
    account = ns.db.settings.battleNet and where and where.account or nil,
    hidden = absent ~= nil,
    problem = refusal(entry)
      or absent
      or unfilled
      or not name:find("-", 1, true) and "their name is unknown"
      or holder and ns.People.idOf(holder) ~= entry.id and "another character has had this name since"
      or Text.forChat(text) == "" and "the message is empty"
      or #Text.trim(text) > MOST_BYTES and "too long for one whisper"
      or nil,
  }
end

---@param name string
---@return string
local function link(name)
  return ("|Hplayer:%s|h[%s]|h"):format(name:gsub("|", ""), Text.escape(name))
end

---@param draft Draft
---@return boolean sent
local function transmit(draft)
  if not draft.account then
    C_ChatInfo.SendChatMessage(draft.text, "WHISPER", nil, draft.name)
  elseif Plain(C_BattleNet.SendWhisper(draft.account, draft.text)) == false then
    return false
  end
  ns.People.edit(draft.entry.guid, function(person)
    person.messaged = GetServerTime()
  end)
  table.insert(ns.chat.sent, { at = GetServerTime(), name = draft.name, text = draft.text })
  if #ns.chat.sent > MOST_LOGGED then
    table.remove(ns.chat.sent, 1)
  end
  exchanges = ns.Lists.filter(exchanges, function(exchange)
    return exchange.id ~= draft.entry.id
  end)
  table.insert(exchanges, { id = draft.entry.id, name = draft.name, account = draft.account, replies = {} })
  return true
end

---Sends or echoes one draft. Every safeguard is checked again at this moment, whatever the window showed.
---@param draft Draft
---@param echo boolean
---@return string? problem
local function deliver(draft, echo)
  ns.Friends.scan()
  local entry = ns.Directory.byGuid(draft.entry.guid) or draft.entry
  local problem = draft.problem or refusal(entry) or absence(entry, (ns.Friends.status(entry)))
  if problem then
    return problem
  elseif echo then
    ns.Print("ECHO to %s: %s", link(draft.name), Text.escape(draft.text))
  elseif C_ChatInfo.InChatMessagingLockdown() then
    return "the game allows addons no chat here"
  elseif transmit(draft) then
    ns.Print("Sent to %s.", link(draft.name))
  else
    return "Battle.net did not take it"
  end
end

---Ends the batch, dropping the messages that have not been sent yet.
function Messages.stop()
  if not batch then
    return
  end
  local unsent = batch.skipped + #batch.drafts
  local rest = unsent > 0 and ("; %d left out"):format(unsent) or ""
  if batch.echo then
    ns.Print("ECHO MODE: %s shown%s. Nothing was really sent.", Text.count(batch.sent, "message"), rest)
  else
    ns.Print("%s sent%s.", Text.count(batch.sent, "message"), rest)
  end
  batch = nil
  ns.UI.Refresh()
end

local function sendNext()
  local this = batch
  while this and this.drafts[1] do
    local draft = table.remove(this.drafts, 1)
    -- Turning echo mode on in mid-batch takes effect; turning it off does not make an echo real.
    this.echo = this.echo or ns.db.settings.echo
    local problem = deliver(draft, this.echo)
    if problem then
      this.skipped = this.skipped + 1
      ns.Print("Not sent to %s: %s.", link(draft.name), problem)
    else
      this.sent = this.sent + 1
      if this.drafts[1] then
        ns.UI.Refresh()
        return C_Timer.After(math.max(ns.db.settings.stagger, SHORTEST_STAGGER), function()
          return batch == this and sendNext()
        end)
      end
    end
  end
  Messages.stop()
end

---@param drafts Draft[] The drafts exactly as they were previewed.
---@param echo? boolean The button said Echo, whatever the setting has become since.
function Messages.send(drafts, echo)
  if batch then
    return ns.Print("Messages are still going out. Try again when they have gone.")
  end
  batch = { drafts = { unpack(drafts) }, sent = 0, skipped = 0, echo = echo or ns.db.settings.echo }
  sendNext()
end

---@return number? waiting How many messages are still to go, or nil if no batch is going out.
function Messages.waiting()
  return batch and #batch.drafts
end

---@return Exchange[]
function Messages.exchanges()
  return exchanges
end

---@param text? string
---@param name? string
---@param account? number
local function onReply(text, name, account)
  for _, exchange in ipairs(text and exchanges or {}) do
    local byName = name and ns.Names.key(ns.Names.full(name)) == ns.Names.key(exchange.name)
    if byName or account and account == exchange.account then
      table.insert(exchange.replies, text)
      ns.UI.Refresh()
    end
  end
end

ns.Store.onOpen(function()
  ns.ChatLines.listen({
    events = { "CHAT_MSG_WHISPER" },
    about = function()
      return exchanges[1] ~= nil
    end,
    heard = function(line)
      onReply(line.text, line.name)
    end,
  })
  ns.On("CHAT_MSG_BN_WHISPER", function(text, ...)
    onReply(Plain(text), nil, Plain((select(12, ...))))
  end)
end)
