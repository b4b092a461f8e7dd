-- Giving Gargul the sheet of a raid that was locked in Discord, whose text comes in the bot's string.
---@class Persistence
local ns = select(2, ...)

local RaidSheet = {}
ns.RaidSheet = RaidSheet

local Lists = ns.Lists

local HOUR = 3600
--- A raid is near from this long before its start until this long after it. The bot's `raids.rs` has the same end.
local EARLIEST, LONGEST = 3 * HOUR, 8 * HOUR
--- This long before its start, a night's second raid takes over from the first.
local HANDOVER = HOUR / 2
--- Seconds to wait after a login or a reload, until the game knows the group and the guild.
local GROUP_SETTLES = 3

---@class DiscordRaid
---@field team Team
---@field sheet Sheet the newest version, which has no reserves if the raid was cancelled
---@field starts integer
---@field night integer

--- The raid whose sheet has this id, if a string from the bot has told a team of it.
---@param id string?
---@return DiscordRaid?
function RaidSheet.named(id)
  for _, team in ipairs(id and ns.teams or {}) do
    local sheet = team.ledger.sheets[id]
    local starts = sheet and sheet.fact.locked and sheet.fact.starts
    local isBots = starts
      and Lists.last(team.ledger.facts.sheet, function(fact)
        return fact.id == id and fact.locked and fact.nights
      end)
    if isBots then
      return { team = team, sheet = sheet, starts = starts, night = team:calendar():nightOf(starts) }
    end
  end
end

--- Closing a night's first raid does not end its second, and nor does a close that names only some of its instances.
---@param raid DiscordRaid
---@return boolean
local function isClosed(raid)
  local ledger = raid.team.ledger
  if not ledger:isClosed(raid.night) then
    return false
  end
  local night, left = ledger.nights[raid.night], Lists.set(Lists.keys(raid.sheet.raids))
  for _, close in ipairs(night.closes) do
    local named = close.raids or {}
    if not named[1] and ns.Sheets.fit(raid.sheet.raids, night.raids) then
      return true
    end
    for _, name in ipairs(named) do
      left[name] = nil
    end
  end
  return not next(left)
end

--- Whether a raid is cancelled, past or closed.
---@param raid DiscordRaid
---@return boolean
local function isOver(raid)
  return not raid.sheet.fact.players[1] or GetServerTime() >= raid.starts + LONGEST or isClosed(raid)
end

--- The raids that are not over, and whose text the bot has sent.
---@return DiscordRaid[]
local function coming()
  local ids = Lists.keys(Lists.union(Lists.map(ns.teams, function(team)
    return team.ledger.sheets
  end)))
  return Lists.filter(Lists.map(ids, RaidSheet.named), function(raid)
    return raid.sheet.fact.gargul and not isOver(raid)
  end)
end

--- The raids that are near, the likeliest first: the last to have begun, and failing that the next to begin.
---@return DiscordRaid[]
local function near()
  local now = GetServerTime()
  local raids = Lists.filter(coming(), function(raid)
    return now >= raid.starts - EARLIEST
  end)
  return Lists.sort(raids, function(raid)
    local wait = raid.starts - HANDOVER - now
    return wait <= 0 and -wait or 2 * LONGEST + wait, raid.team == ns.team and 1 or 2
  end)
end

---@return boolean isDue whether a raid of the active team is near
function RaidSheet.isDue()
  return Lists.last(near(), function(raid)
    return raid.team == ns.team
  end) ~= nil
end

--- What the officer has done about a raid. It is forgotten if the raid moves to another night.
---@param raid DiscordRaid
---@return { night: integer, asked: boolean?, cleared: boolean? }
local function notesOn(raid)
  local all, id = Lists.under(ns.db, "raids"), raid.sheet.id
  all[id] = all[id] and all[id].night == raid.night and all[id] or { night = raid.night }
  return all[id]
end

---@param raid DiscordRaid
---@return string such as `Karazhan at 20:00`
local function describe(raid)
  local raids = table.concat(ns.Catalog.listed(raid.sheet.raids), " and ")
  return ("%s%s at %s"):format(
    raid.team == ns.team and "" or "team " .. raid.team.saved.name .. "'s ",
    raids ~= "" and raids or "the raid",
    date("%H:%M", raid.starts)
  )
end

--- Sends the sheet to the raiders' Gargul, as Gargul does after a paste. It would replace whatever they have, so only
--- the master looter sends it.
local function share()
  local isLooter = IsInGroup() and Gargul.User and Gargul.User.isMasterLooter
  if isLooter and Gargul.DB:get("SoftRes.MetaData.hidden") == false and not ns.Pug.isGroup(ns.team) then
    Gargul.SoftRes:broadcast()
  end
end

---@param raid DiscordRaid
local function load(raid)
  local fact, name = raid.sheet.fact, describe(raid)
  local isUpdate = ns.Gargul.sheetId() == fact.id
  -- Gargul raises an error on a text that it cannot read, unless its import window is open.
  local ran, isLoaded = pcall(Gargul.SoftRes.import, Gargul.SoftRes, fact.gargul)
  if not (ran and isLoaded and ns.Gargul.sheetId() == fact.id) then
    ns.Refuse("Gargul would not take the sheet of %s. Get its string in Discord, and paste that into /gl sr.", name)
  end
  notesOn(raid).cleared = nil
  ns.Say(
    "Loaded the %s of %s into Gargul: %s.",
    isUpdate and "new sheet" or "sheet",
    name,
    ns.Text.count(#fact.players, "player")
  )
  ns.LoadedSheet.record(true)
  share()
end

--- Offers a raid's sheet in chat, and the first time in a dialog too.
---@param raid DiscordRaid
---@param why string
---@param isQuiet boolean? the officer may be in a fight, so no dialog opens
local function offer(raid, why, isQuiet)
  local text, notes = ("Discord has the sheet of %s, but %s."):format(describe(raid), why), notesOn(raid)
  ns.Say("%s /pb loadsheet loads it.", text)
  if not (notes.asked or isQuiet) then
    notes.asked = true
    ns.UI.Confirm({
      title = "Load the raid's sheet?",
      text = ns.Text.escape(text),
      accept = "Load it",
      onAccept = function()
        ns.Guarded(load)(raid)
      end,
    })
  end
end

--- Brings the loaded sheet up to date, or takes it out if its raid was cancelled or has moved to a later night.
---@param raid DiscordRaid
local function update(raid)
  local fact, loaded = raid.sheet.fact, ns.Gargul.sheet()
  if not loaded or (fact.updated or 0) <= (loaded.updated or 0) then
    return
  end
  local isPutOff = raid.night > raid.team:calendar():nightOf(loaded.starts or raid.starts)
    and GetServerTime() < raid.starts - EARLIEST
  if isPutOff or not fact.players[1] then
    local notes = notesOn(raid)
    Gargul.SoftRes:clear()
    notes.cleared = nil
    local why = isPutOff and "has moved to " .. raid.team:label(raid.night) or "is cancelled or has no reserves"
    ns.Say("Took the sheet out of Gargul, since its raid %s.", why)
  elseif fact.gargul and not isOver(raid) then
    load(raid)
  end
end

--- Why a raid's sheet must not be loaded without asking.
---@param raid DiscordRaid
---@param others DiscordRaid[] the raids that are near
---@return string?
local function doubt(raid, others)
  local id = ns.Gargul.sheetId()
  local loaded = RaidSheet.named(id)
  local twin = Lists.last(others, function(other)
    return other ~= raid and other.team == raid.team and math.abs(other.starts - raid.starts) < HANDOVER
  end)
  return id and not (loaded and isOver(loaded)) and "Gargul has another sheet loaded"
    or raid.team ~= ns.team and "team " .. ns.team.saved.name .. " is active"
    or twin and describe(twin) .. " has one too"
    or ns.Pug.isGroup(raid.team) and "few in this group are the team's"
    or nil
end

--- Loads the sheet of the raid that is near, or offers it if that could be wrong.
---@param isQuiet boolean? an offer is made in chat only
function RaidSheet.check(isQuiet)
  if not ns.Group.isTracking() then
    return
  end
  local loaded = RaidSheet.named((ns.Gargul.sheetId()))
  if loaded then
    update(loaded)
  end
  local id, raids = ns.Gargul.sheetId(), near()
  local raid = Lists.first(raids, function(raid)
    return raid.team == ns.team
  end) or raids[1]
  -- A loaded raid gives way only to one that starts later, so a choice between two stands.
  local isChosen = raid
    and loaded
    and loaded.sheet.id == id
    and not isOver(loaded)
    and loaded.night <= raid.night
    and (raid.starts < loaded.starts + HANDOVER or GetServerTime() < raid.starts - HANDOVER)
  if raid and raid.sheet.id ~= id and not isChosen and not notesOn(raid).cleared then
    local why = doubt(raid, raids)
    if why then
      offer(raid, why, isQuiet)
    else
      load(raid)
    end
  end
end

--- Loads a sheet at the officer's word. Each call takes the next of the team's near raids, its later raids of tonight,
--- and the other teams' near raids.
---@return boolean hasLoaded false if Discord has no other sheet for now
function RaidSheet.loadAsked()
  local id, raids = ns.Gargul.sheetId(), near()
  local own = Lists.filter(raids, function(raid)
    return raid.team == ns.team
  end)
  local later = Lists.filter(coming(), function(raid)
    return raid.team == ns.team and raid.night == ns.team:tonight() and GetServerTime() < raid.starts - EARLIEST
  end)
  raids = Lists.extend(
    Lists.extend(own, Lists.sort(later, Lists.field("starts"))),
    Lists.filter(raids, function(raid)
      return raid.team ~= ns.team
    end)
  )
  local place = Lists.placeOf(
    Lists.map(raids, function(raid)
      return raid.sheet.id
    end),
    id
  )
  local raid = raids[(place or 0) + 1] or raids[1]
  if not raid or raid.sheet.id == id then
    return false
  elseif not ns.Group.isTracking() then
    ns.Refuse("Loot is not tracked on this character. Type /pb track on first.")
  end
  load(raid)
  return true
end

function RaidSheet.start()
  for id, notes in pairs(ns.db.raids or {}) do
    ns.db.raids[id] = notes.night >= ns.team:tonight() - 1 and notes or nil
  end
  -- Gargul has forgotten the sheet by the time that it reports a clearing.
  local loaded = ns.Gargul.sheetId()
  ns.Gargul.on("GL.SOFTRES_IMPORTED", function()
    loaded = ns.Gargul.sheetId()
  end)
  ns.Gargul.on("GL.SOFTRES_CLEARED", function()
    local raid = RaidSheet.named(loaded)
    loaded = nil
    if raid then
      notesOn(raid).cleared = true
    end
  end)
  local check = ns.Guarded(RaidSheet.check)
  C_Timer.After(GROUP_SETTLES, check)
  -- A looter who logs in early need not reload when the raid draws near.
  for _, raid in ipairs(coming()) do
    local wait = raid.starts - EARLIEST - GetServerTime()
    if wait > GROUP_SETTLES and wait < 24 * HOUR then
      C_Timer.After(wait + 1, function()
        check(true)
      end)
    end
  end
end
