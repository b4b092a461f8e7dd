-- One team's events, and the ledger that follows from them.
--
-- What counts is the bot's last string, if there is one, and every event that the bot had not yet seen. Events are
-- only ever added. The checkpoint is just a cache, which is made again whenever a fact reaches back behind it.
---@class Persistence
local ns = select(2, ...)

---@class SavedTeam
---@field name string
---@field device string
---@field last integer the number of this device's last event
---@field events string[] the recent events, oldest first
---@field packs string[] the older events, joined into long strings
---@field checkpoint Checkpoint?
---@field discord Imported?
---@field newer { text: string, made: integer }? a later string of the bot's, which this addon is too old to count
---@field link { server: integer, team: integer }?
---@field merges SavedMerge[]? the last two weeks' imports and syncs, oldest first
---@field deleted integer? when the team was deleted, if it waits among the deleted teams
---@field pugs table<string, true> part of format 1, and no longer read
---@field foreign string? the id of the last sheet that was taken for somebody else's

---@class Imported
---@field text string
---@field made integer
---@field change integer
---@field night integer the bot has the last word on the nights before this
---@field offsets integer[][]
---@field seen table<string, integer[]>
---@field used string[]? sheets that served a settled night

---@class Team
---@field saved SavedTeam
---@field live Event[] `saved.events` decoded, in the same order
---@field ledger Ledger
local Team = {}
Team.__index = Team
ns.Team = Team

local Checkpoint, Events, Ledger, Lists = ns.Checkpoint, ns.Events, ns.Ledger, ns.Lists

local DAY = 86400
--- How many recent nights stay out of the checkpoint, so that an edit or a late close there costs no replay.
local OPEN_NIGHTS = 28
--- Events stay out of the packs for this long.
local LIVE_FOR = 7 * DAY
--- The most bytes in an event that stays out of the packs. A backfill of years is not worth reading at every login.
local LONGEST_LIVE = 50000

Team.DAMAGED = "Some of this team's older history is damaged, so that was not done and nothing changed. Quit the "
  .. "game and put back a copy of Raidbook_Persistence.lua, or create a team and /pb import the bot's string."

---@param discord Imported?
---@param events Event[]
---@param among table<Event, true>? if given, only these events count
---@return table[]
local function unseenFacts(discord, events, among)
  return Events.facts(events, function(event)
    return not Events.isSeen(discord and discord.seen, event.id) and (not among or among[event])
  end)
end

--- The ledger without our own checkpoint, and the events that went into it.
---@param discord Imported?
---@param lines string[]
---@param more table[]? further facts to count
---@return Ledger?, Event[]?
function Team.replay(discord, lines, more)
  local export = discord and ns.Import.read(discord.text)
  local events = Events.readAll(Lists.filter(lines, function(line)
    return not Events.isSeen(discord and discord.seen, line)
  end))
  if events and (export or not discord) then
    local facts, calendar = Lists.extend(unseenFacts(discord, events), more), ns.Calendar.new(export and export.offsets)
    return Ledger.build(export and export.checkpoint or Checkpoint.empty(), facts, calendar), events
  end
end

---@param saved SavedTeam
---@return Team? team nil if the saved team is damaged
function Team.open(saved)
  local self = setmetatable({ saved = saved, live = Events.readAll(saved.events) }, Team)
  local checkpoint = saved.checkpoint
  local isUsable = not checkpoint and not saved.discord and not saved.packs[1]
    or checkpoint
      and ns.Facts.isCheckpoint(checkpoint)
      and checkpoint.latest
      and self:calendar():start(checkpoint.night) == checkpoint.zoneStarts
  -- New events' ids are made from these fields, and a bad id would get the whole save refused at the next login.
  local isNumbered = ns.Facts.isMarks({ { saved.last } })
    and ns.Facts.isMarks(saved.discord and saved.discord.seen or {})
  if not (self.live and isNumbered and saved.device:find("^%w+$") and #saved.device <= 12) then
    return nil
  elseif not (isUsable and pcall(self.refresh, self)) then
    -- A folded team has only the text of Discord's string.
    local discord = saved.discord and (ns.Import.restore(saved.discord.text) or saved.discord)
    return self:replace(discord, self:lines()) and self or nil
  end
  return self
end

--- Shrinks a saved team to a few long strings, without anything that `Team.open` can work out from them.
---@param saved SavedTeam
function Team.fold(saved)
  saved.packs, saved.events, saved.checkpoint =
    Events.pack(Lists.extend(Events.unpack(saved.packs), saved.events)), {}, nil
  if saved.discord then
    saved.discord.offsets, saved.discord.seen, saved.discord.used = {}, {}, nil
  end
end

---@return Calendar
function Team:calendar()
  return self.ledger and self.ledger.calendar or ns.Calendar.new(self.saved.discord and self.saved.discord.offsets)
end

---@return integer
function Team:tonight()
  return self:calendar():nightOf(GetServerTime())
end

--- Tonight, or tomorrow if tonight's bonuses are already out. Rules and standings change from this night on.
---@return integer
function Team:comingNight()
  return self:tonight() + (self.ledger:isClosed(self:tonight()) and 1 or 0)
end

---@return InForce
function Team:rules()
  return self.ledger.rules:at(self:calendar():start(self:comingNight()))
end

--- The bonuses as the next roll would use them.
---@return Bonuses
function Team:bonuses()
  return self.ledger:bonuses(self:comingNight())
end

---@return Lock[]
function Team:locks()
  return self.ledger:locks(self:stage(), self:comingNight())
end

---@return string? warning why the team has no bonuses, if Discord has rules for it that this addon cannot count
function Team:tooOld()
  return self.saved.newer
    and ("This addon is too old for team %s's rules, so it shows and adds no bonus. Update it. Loot is still recorded."):format(
      self.saved.name
    )
end

--- Refuses whatever would show or change a bonus while the addon is too old for the team.
function Team:checkCurrent()
  if self.saved.newer then
    ns.Refuse("%s", self:tooOld())
  end
end

---@param newer { text: string, made: integer }?
function Team:setNewer(newer)
  self.saved.newer = newer
  self:refresh()
  ns.Changed()
end

---@return Stage
function Team:stage()
  return self.ledger:stage(self:tonight())
end

---@param night integer
---@return string
function Team:label(night)
  return ns.Calendar.label(night, self:tonight())
end

--- Whether Discord has the last word on this night, so that a change here shows only after a round trip.
---@param night integer
---@return boolean
function Team:isSettled(night)
  return self.saved.discord ~= nil and night < self.saved.discord.night
end

---@return string[] lines every event, oldest first
function Team:lines()
  return Lists.extend(Events.unpack(self.saved.packs), self.saved.events)
end

---@private
---@param calendar Calendar?
function Team:refresh(calendar)
  local saved = self.saved
  local facts = unseenFacts(saved.discord, self.live)
  self.ledger = Ledger.build(saved.checkpoint or Checkpoint.empty(), facts, calendar or self:calendar())
  if saved.newer then
    self.ledger:withhold()
  end
end

--- The ledger with every night in it, and with these facts too. It is slow over years.
---@param more table[]?
---@return Ledger
function Team:fullLedger(more)
  return Team.replay(self.saved.discord, self:lines(), more) or ns.Refuse(Team.DAMAGED)
end

---@private
---@param facts table[]
---@return boolean
function Team:isInvalidatedBy(facts)
  local checkpoint = self.saved.checkpoint
  return checkpoint ~= nil
    and Lists.last(facts, function(fact)
      return Checkpoint.isInvalidatedBy(checkpoint, fact)
    end) ~= nil
end

--- The ledger as it would be after these facts.
---@param more table[]
---@return Ledger
function Team:preview(more)
  if self:isInvalidatedBy(more) then
    return self:fullLedger(more)
  end
  return Ledger.build(self.ledger.base, Lists.extend(unseenFacts(self.saved.discord, self.live), more), self:calendar())
end

--- Moves the checkpoint up, and the older of `lines` into packs.
---@private
---@param ledger Ledger
---@param events Event[] the events of `lines` that went into `ledger`
---@param lines string[]
---@param packs string[] the packs that come before `lines`
---@param discord Imported?
---@return boolean
function Team:compact(ledger, events, lines, packs, discord)
  local now, old = GetServerTime(), 0
  for place, line in ipairs(lines) do
    old = (select(2, Events.split(line)) < now - LIVE_FOR or #line > LONGEST_LIVE) and place or old
  end
  local packed, recent, isPacked = {}, {}, {}
  for place, line in ipairs(lines) do
    table.insert(place <= old and packed or recent, line)
    isPacked[Events.id(line)] = place <= old
  end
  local live, saved = Events.readAll(recent), self.saved
  if not live then
    return false
  end
  local among = Lists.set(Lists.filter(events, function(event)
    return isPacked[event.id]
  end))
  local night = Checkpoint.cut(ledger, ledger.calendar:nightOf(now) - OPEN_NIGHTS)
  saved.checkpoint = Checkpoint.make(ledger, night, unseenFacts(discord, events, among))
  saved.packs, saved.events, saved.discord = Lists.extend(packs, Events.pack(packed)), recent, discord
  self.live = live
  self:refresh(ledger.calendar)
  return true
end

--- Expires old merges at login, and packs the older events about once a week.
function Team:tidy()
  local saved = self.saved
  ns.Undo.expire(saved)
  local isLong = Lists.last(saved.events, function(line)
    return #line > LONGEST_LIVE
  end)
  if isLong or self.live[1] and self.live[1].at < GetServerTime() - 2 * LIVE_FOR then
    self:compact(self.ledger, self.live, saved.events, saved.packs, saved.discord)
  end
end

--- Starts again from this string and these events, or changes nothing if any of them is damaged.
---@param discord Imported?
---@param lines string[] oldest first
---@return boolean
function Team:replace(discord, lines)
  local ledger, events = Team.replay(discord, lines)
  return ledger ~= nil and self:compact(ledger, events or {}, lines, {}, discord)
end

--- Adds an event of our own.
---@param say string
---@param facts table[]
---@param options { auto: boolean?, undoes: Event? }?
function Team:record(say, facts, options)
  local saved, now, undone = self.saved, GetServerTime(), options and options.undoes
  local number = math.max(saved.last + 1, now)
  for _, event in ipairs(self.live) do
    -- Another officer's clock may be ahead, and this must follow what we have seen of theirs.
    number = math.max(number, select(2, Events.split(event.id)) + 1)
  end
  local line = ns.Json.encode({
    id = ("%s:%.0f"):format(saved.device, number),
    at = now,
    by = ns.Group.me(),
    say = say,
    facts = facts,
    format = ns.Formats.ofFacts(self.ledger, facts),
    auto = options and options.auto,
    undoes = undone and undone.id,
  })
  local event = assert(Events.read(line), line)
  saved.last = number
  table.insert(saved.events, line)
  table.insert(self.live, event)
  local isPacked = undone and not Lists.last(self.live, function(live)
    return live.id == undone.id
  end)
  if not (isPacked or self:isInvalidatedBy(undone and undone.facts or facts)) then
    self:refresh()
  elseif not self:replace(saved.discord, self:lines()) then
    self:refresh()
    ns.Print("That is recorded, but some of the older history is damaged, so earlier nights were not counted again.")
  end
  ns.Changed()
end
