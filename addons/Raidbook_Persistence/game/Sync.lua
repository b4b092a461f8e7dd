-- Handing a team to another officer. One offers; the other accepts and says what they have; the first sends the rest.
-- A message is a JSON header and then lines of events, separated by tabs, which our JSON never holds.
---@class Persistence
local ns = select(2, ...)

local Sync = {}
ns.Sync = Sync

local Events, Formats, Lists, Wire = ns.Events, ns.Formats, ns.Lists, ns.Wire

--- In seconds: how long an offer stands, and how soon an accepted transfer must begin.
local OFFER_STANDS, MUST_BEGIN = 300, 30

local NO_MARK = { 0, 0, 0, 0 }

--- These are keyed by player: our offers to them, their offers to us, and the transfers that we accepted.
local offered, offers, accepted = {}, {}, {}
--- By player, the transfers that have come whole and wait to be merged.
---@type table<string, Delivery>
local arrived = {}
local askedAt, answeredAt = nil, {}

---@param header table
---@param player string
---@param lines string[]?
---@return integer chunks
local function whisper(header, player, lines)
  header.v = header.v or Formats.FIRST
  return Wire.send(table.concat(Lists.extend({ ns.Json.encode(header) }, lines), "\t"), "WHISPER", player)
end

---@param entry { at: number }?
---@return boolean
local function stands(entry)
  return entry ~= nil and GetTime() < entry.at + OFFER_STANDS
end

--- Limits our answers to one every ten seconds for each sender, since anyone can send us a message.
---@param sender string
---@return boolean
local function mayAnswer(sender)
  local may = GetTime() >= (answeredAt[sender] or -math.huge) + 10
  answeredAt[sender] = may and GetTime() or answeredAt[sender]
  return may
end

--- For each device: the last event that Discord's string covers, the last that we hold, how many lie between,
--- and the sum of their numbers.
---@param team Team
---@return table<string, integer[]>
local function marksOf(team)
  local seen, marks = team.saved.discord and team.saved.discord.seen or {}, {}
  for device, covered in pairs(seen) do
    marks[device] = { covered[1], covered[1], 0, 0 }
  end
  for _, line in ipairs(team:lines()) do
    local device, number = Events.split(line)
    local mark = marks[device] or NO_MARK
    marks[device] = number > mark[1] and { mark[1], math.max(mark[2], number), mark[3] + 1, mark[4] + number } or mark
  end
  return marks
end

--- The events that the other officer lacks. If their marks show a gap in a device's events, all of those are sent.
---@param lines string[]
---@param marks table<string, integer[]>
---@return string[] lines
local function lacking(lines, marks)
  local counts, sums = {}, {}
  for _, line in ipairs(lines) do
    local device, number = Events.split(line)
    local mark = marks[device] or NO_MARK
    if number > mark[1] and number <= mark[2] then
      counts[device], sums[device] = (counts[device] or 0) + 1, (sums[device] or 0) + number
    end
  end
  return Lists.filter(lines, function(line)
    local device, number = Events.split(line)
    local mark = marks[device] or NO_MARK
    local hasGap = (counts[device] or 0) >= mark[3] and sums[device] ~= mark[4]
    return number > (hasGap and mark[1] or mark[2])
  end)
end

---@param team Team
---@return { lines: string[], discord: Imported?, format: integer } history what a sync can send of the team now
local function historyOf(team)
  local lines, discord = team:lines(), team.saved.discord
  local format = Formats.ofTexts(Lists.extend({ discord and discord.text }, lines))
  return { lines = lines, discord = discord, format = format }
end

---@param sender string
local function forget(sender)
  ns.SyncWindow.close(arrived[sender])
  arrived[sender] = nil
end

--- Tells the sender how a transfer ended, or shows its preview if it waits for the officer.
---@param delivery Delivery
---@param action fun(delivery: Delivery): string? returns the problem, if there is one
local function settle(delivery, action)
  local sender = delivery.sender
  local problem = action(delivery)
  if problem then
    ns.Say("The sync from %s was refused, and nothing changed. %s", sender, problem)
  end
  if problem or not delivery.preview then
    forget(sender)
    whisper({ say = problem and "failed" or "done" }, sender)
  else
    arrived[sender] = delivery
    ns.SyncWindow.show(delivery)
  end
end

---@type table<string, fun(sender: string, header: table, lines: string[])>
local handlers = {}

function handlers.who(sender)
  if mayAnswer(sender) then
    whisper({ say = "here", team = ns.team.saved.name }, sender)
  end
end

function handlers.here(sender, header)
  if askedAt and GetTime() < askedAt + MUST_BEGIN then
    ns.Say("%s has the addon, on team %s.", sender, ns.Text.cut(tostring(header.team), 40))
  end
end

function handlers.offer(sender, header)
  local isNew, team = not stands(offers[sender]), ns.Text.cut(tostring(header.team), 40)
  offers[sender] = { at = GetTime(), team = team }
  if isNew then
    ns.Say("%s offers the history of team %s. Type /pb sync accept or /pb sync deny.", sender, team)
    if ns.Names.plain(team) ~= ns.Names.plain(ns.team.saved.name) then
      ns.Say(
        "If you accept, it would be merged into your team %s. /pb team use or create switches first.",
        ns.team.saved.name
      )
    end
  end
end

function handlers.want(sender, header)
  local offer = offered[sender]
  local isWhole = ns.Facts.isMarks(header.marks)
    and not Lists.last(Lists.keys(header.marks), function(device)
      return #header.marks[device] < #NO_MARK
    end)
  if stands(offer) and isWhole then
    offered[sender] = { at = -math.huge, isSent = true }
    local history = historyOf(offer.team)
    -- An older addon accepted the team as it was offered, which may since have come to need a newer one.
    history = history.format > (tonumber(header.reads) or Formats.FIRST) and offer.history or history
    local discord, lines = history.discord, lacking(history.lines, header.marks)
    local newer = discord and discord.made > (tonumber(header.made) or 0) and discord.text or nil
    local chunks = whisper({
      say = "data",
      v = history.format,
      discord = newer,
      roster = Lists.keys(ns.Roster.members(offer.team)),
      link = offer.team.saved.link,
    }, sender, lines)
    local time = ns.Text.duration(chunks)
    ns.Say("%s accepted. Sending the %s that they lack: %s at most.", sender, ns.Text.count(#lines, "event"), time)
  end
end

function handlers.data(sender, header, lines)
  local transfer = accepted[sender]
  if transfer then
    accepted[sender] = nil
    settle({ team = transfer.team, sender = sender, header = header, lines = lines }, ns.Delivery.open)
  end
end

for say, text in pairs({
  deny = "%s declined the sync.",
  done = "%s has merged the sync.",
  failed = "The sync did not reach %s whole, and changed nothing. Send it again.",
  version = "%s has another version of the addon, so both of you must update before a sync.",
}) do
  handlers[say] = function(sender)
    if offered[sender] then
      offered[sender] = nil
      Wire.cancel(sender)
      ns.Say(text, sender)
    end
  end
end

---@param sender string
local function broken(sender)
  if accepted[sender] then
    accepted[sender] = nil
    ns.Say("The sync from %s was cut off or damaged, and nothing changed. Ask them to send it again.", sender)
    whisper({ say = "failed" }, sender)
  end
end

---@param sender string
---@param text string
local function received(sender, text)
  local lines = ns.Text.matches(text, "[^\t]+")
  local header = ns.Json.decode(table.remove(lines, 1) or "") or {}
  if Formats.isKnown(header.v) or header.say == "version" then
    local handler = handlers[header.say or ""]
    return handler and handler(sender, header, lines)
  elseif header.say == "offer" and mayAnswer(sender) then
    ns.Say("%s offered a sync from another version of the addon. Both of you must update first.", sender)
    whisper({ say = "version" }, sender)
  end
end

function Sync.who()
  local channel = ns.Group.channel() or IsInGuild() and "GUILD" or ns.Refuse("Join a group or a guild first.")
  askedAt = GetTime()
  Wire.send(ns.Json.encode({ v = Formats.FIRST, say = "who" }), channel)
  ns.Say("Asking your %s who has the addon.", channel:lower())
end

---@param typed string
function Sync.offer(typed)
  if not typed:find("^[^%s|-][^%s|]*$") then
    ns.Refuse("Name the officer: /pb sync send Player.")
  end
  local player = Ambiguate(ns.Names.bare(typed) .. (typed:match("%-.+") or ""), "none")
  if player == UnitName("player") then
    ns.Refuse("That is you.")
  end
  ns.team:checkCurrent()
  local history = historyOf(ns.team)
  offered[player] = { at = GetTime(), team = ns.team, history = history }
  whisper({ say = "offer", v = history.format, team = ns.team.saved.name }, player)
  ns.Say("Offered team %s to %s. Nothing is sent until they type /pb sync accept.", ns.team.saved.name, player)
end

---@return string[] players whose offers stand, or whose transfers wait to be merged
function Sync.waiting()
  local standing = Lists.filter(Lists.keys(offers), function(player)
    return stands(offers[player])
  end)
  return Lists.keys(Lists.set(Lists.extend(standing, Lists.keys(arrived))))
end

--- Merges or declines a previewed transfer, as the officer has answered.
---@param delivery Delivery
---@param isAccepted boolean
function Sync.conclude(delivery, isAccepted)
  if isAccepted then
    settle(delivery, ns.Delivery.merge)
  else
    forget(delivery.sender)
    whisper({ say = "deny" }, delivery.sender)
    ns.Say("Declined %s's sync. Nothing changed.", delivery.sender)
  end
end

---@param typed string the name of the officer whose offer is meant, if there are several
---@param isAccepted boolean
function Sync.answer(typed, isAccepted)
  local players = Lists.filter(Sync.waiting(), function(player)
    return typed == "" or ns.Names.bare(player) == ns.Names.bare(typed)
  end)
  if #players ~= 1 then
    ns.Refuse(players[1] and "Say whose: " .. table.concat(players, ", ") .. "." or "No sync is waiting for you.")
  end
  local player, team = players[1], ns.team
  if not stands(offers[player]) and isAccepted then
    return settle(arrived[player], ns.Delivery.open)
  elseif not stands(offers[player]) then
    return Sync.conclude(arrived[player], false)
  end
  offers[player] = nil
  forget(player)
  if not isAccepted then
    whisper({ say = "deny" }, player)
    return ns.Say("Declined %s's sync.", player)
  end
  local transfer = { team = team }
  accepted[player] = transfer
  local made = team.saved.discord and team.saved.discord.made
  whisper({ say = "want", marks = marksOf(team), made = made, reads = Formats.NEWEST }, player)
  ns.Say("Waiting for %s's events. Nothing changes until they have all come.", player)
  C_Timer.After(MUST_BEGIN, function()
    if accepted[player] == transfer and not Wire.progress(player) then
      broken(player)
    end
  end)
end

---@return string[] lines
function Sync.status()
  local lines = Lists.map(Sync.waiting(), function(player)
    return stands(offers[player])
        and ("%s offers team %s: /pb sync accept or deny."):format(player, offers[player].team)
      or ("%s's sync has arrived: /pb sync accept shows what it would change."):format(player)
  end)
  for _, player in ipairs(Lists.keys(accepted)) do
    lines[#lines + 1] = ("Receiving from %s: %s."):format(player, Wire.progress(player) or "not begun")
  end
  for _, player in ipairs(Lists.keys(offered)) do
    local progress = offered[player].isSent and Wire.progress(player)
    lines[#lines + 1] = progress and ("Sending to %s: %s."):format(player, progress)
      or stands(offered[player]) and ("Waiting for %s to accept."):format(player)
      or nil
  end
  return lines[1] and lines or { "No sync is under way." }
end

function Sync.start()
  Wire.listen({
    isExpected = function(sender)
      return accepted[sender] ~= nil
    end,
    onText = ns.Guarded(received),
    onBroken = broken,
  })
end
