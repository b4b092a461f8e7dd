-- What was said during a key. It is saved in the character's own file, which is never the one that is uploaded.

---@class Keys
local ns = select(2, ...)

local CHANNELS = {
  CHAT_MSG_PARTY = "party",
  CHAT_MSG_PARTY_LEADER = "party",
  CHAT_MSG_INSTANCE_CHAT = "instance",
  CHAT_MSG_INSTANCE_CHAT_LEADER = "instance",
  CHAT_MSG_WHISPER = "from",
  CHAT_MSG_WHISPER_INFORM = "to",
}

---@param id string
---@return Run?
local function runWith(id)
  local function isIt(run)
    return ns.Store.runId(run) == id
  end
  return ns.db.active and isIt(ns.db.active) and ns.db.active or ns.Lists.last(ns.db.runs, isIt)
end

---@param line ChatLine
local function keep(line)
  local run, settings, channel = runWith(line.about), ns.db.settings, CHANNELS[line.event]
  -- A whisper belongs to the key only if it is known to be with somebody in it.
  if not run or (channel == "from" or channel == "to") and not (settings.whispers and run.players[line.guid or ""]) then
    return
  end
  local log = ns.chat.logs[line.about] or { lines = {} }
  ns.chat.logs[line.about] = log
  if not line.text or not line.name then
    log.withheld = (log.withheld or 0) + 1
    return
  end
  -- A withheld line arrives after later lines that were not withheld, so each line is placed by its time.
  local place = #log.lines + 1
  while place > 1 and log.lines[place - 1].at > line.at do
    place = place - 1
  end
  table.insert(log.lines, place, { at = line.at, channel = channel, name = ns.Names.full(line.name), text = line.text })
  while #log.lines > math.max(settings.chatLines, 0) do
    table.remove(log.lines, 1)
    log.dropped = (log.dropped or 0) + 1
  end
end

ns.Store.onOpen(function()
  ns.ChatLines.listen({
    events = ns.Lists.keys(CHANNELS),
    waiting = ns.Lists.under(ns.chat, "waiting"),
    about = function()
      return ns.db.settings.chat and ns.db.active and ns.Store.runId(ns.db.active)
    end,
    heard = keep,
  })
end)
