-- Which nights each sheet serves, by the bot's rules.
---@class Persistence
local ns = select(2, ...)

local SheetNights = {}
ns.SheetNights = SheetNights

local Lists, Sheets = ns.Lists, ns.Sheets

---@class Evidence
---@field calendar Calendar
---@field awardedOn table<string, table<integer, true>> by sheet id, the nights whose awards name the sheet
---@field takenOn table<string, table<integer, true>> by sheet id, the nights whose closes took the sheet
---@field raids table<integer, table<string, true>> the raids of each night that had an award or a kill
---@field stamped table<integer, true> the nights whose awards name a sheet
---@field order table<table, integer> each fact's place among all that were recorded
---@field closed table<integer, integer> by night, the place of its first close since it was last reopened
---@field closedByBot table<integer, boolean> by night, whether its first close came in the bot's string

---@class Serving
---@field id string
---@field versions table[]
---@field latest Sheet
---@field on fun(night: integer): Sheet the sheet's version for a night
---@field nights table<integer, true> the nights that the sheet has been found to serve so far

---@param sheet Serving
---@param night integer
---@param evidence Evidence
---@return boolean
local function ranAnotherRaid(sheet, night, evidence)
  return evidence.raids[night] ~= nil and not Sheets.fit(sheet.on(night).raids, evidence.raids[night])
end

--- Whether a sheet came after a night's close. If the bot closed the night, its timely sheets name that night.
---@param sheet Serving
---@param night integer
---@param evidence Evidence
---@return boolean
function SheetNights.isLate(sheet, night, evidence)
  local first = sheet.versions[1]
  if not first.nights then
    return evidence.order[first] > (evidence.closed[night] or math.huge)
  end
  return evidence.closedByBot[night] == true and not Sheets.givenFor(sheet.versions, night)
end

--- The first night on which the addon may find a use of this sheet. If an officer has named its nights in Discord,
--- only loading it again here adds later ones.
---@param sheet Serving
---@param calendar Calendar
---@return number
local function firstUndecided(sheet, calendar)
  local isNamed, loaded = false, math.huge
  for _, version in ipairs(sheet.versions) do
    isNamed = isNamed or version.named
    loaded = version.nights and loaded or math.min(loaded, calendar:nightOf(version.imported))
  end
  return isNamed and loaded or 0
end

--- The nights that the bot, awards and closes show a sheet to have served. Gargul stamps every award with whatever
--- sheet is loaded, so a night in another raid counts only if the sheet has no start time and fits no other night.
---@param sheet Serving
---@param evidence Evidence
---@return integer[]
local function shownByLoot(sheet, evidence)
  local nights, from = {}, firstUndecided(sheet, evidence.calendar)
  local function fits(night)
    return not ranAnotherRaid(sheet, night, evidence)
  end
  local hasStart = false
  for _, version in ipairs(sheet.versions) do
    -- The bot may have guessed a night whose loot it had not seen.
    Lists.extend(nights, version.named and version.nights or Lists.filter(version.nights, fits))
    hasStart = hasStart or version.starts ~= nil
  end
  local awarded = Lists.keys(evidence.awardedOn[sheet.id])
  local shown = (hasStart or Lists.last(awarded, fits) or Lists.last(nights, fits)) and Lists.filter(awarded, fits)
    or awarded
  -- A close only guessed at its sheet, and the guess gives way if the sheet proves to be another raid's.
  Lists.extend(shown, Lists.filter(Lists.keys(evidence.takenOn[sheet.id]), fits))
  return Lists.extend(
    nights,
    Lists.filter(shown, function(night)
      return night >= from
    end)
  )
end

--- When the sheet's raid starts, or else when Gargul loaded the sheet.
---@param sheet Serving
---@return integer?
local function ownTime(sheet)
  local starts, imported
  for _, version in ipairs(sheet.versions) do
    starts = version.starts and math.max(version.starts, starts or 0) or starts
    imported = not version.typed and version.imported or imported
  end
  local latest = sheet.latest.fact
  return latest.starts or starts or not latest.typed and latest.imported or imported
end

--- The night that the sheet's latest version is meant for, unless the sheet has served with these reserves already.
---@param sheet Serving
---@param last integer? the last night that the sheet is known to have served
---@param calendar Calendar
---@return integer?
local function nextNight(sheet, last, calendar)
  local latest = sheet.latest.fact
  if not last then
    local at = firstUndecided(sheet, calendar) < math.huge and ownTime(sheet)
    return at and calendar:nightOf(at) or nil
  elseif latest.nights or Sheets.hasSameReserves(sheet.latest, sheet.on(last)) then
    return nil
  end
  local nights = { calendar:nightOf(latest.starts or latest.imported), calendar:nightOf(latest.imported) }
  return Lists.first(nights, function(night)
    return night > last
  end)
end

---@param sheet Serving
---@param known table<integer, Serving[]> the sheets that each night is known to have
---@param evidence Evidence
---@return integer[]
local function shownByItsTimes(sheet, known, evidence)
  local calendar, latest = evidence.calendar, sheet.latest.fact
  local function isFree(night)
    return Sheets.isMadeUp(sheet.id)
      or not Lists.last(known[night], function(other)
        local replacesIt = (other.latest.fact.updated or 0) > (latest.updated or 0)
          and Sheets.isRemake(sheet.latest, other.latest)
        return other ~= sheet
          and not Sheets.isMadeUp(other.id)
          and Sheets.fit(sheet.on(night).raids, other.on(night).raids)
          and not replacesIt
          and (SheetNights.isLate(sheet, night, evidence) or not SheetNights.isLate(other, night, evidence))
      end)
  end
  -- A sheet that is edited for the next week must not leave the nights that it has served.
  local nights, from = {}, firstUndecided(sheet, calendar)
  for _, version in ipairs(sheet.versions) do
    local night = calendar:nightOf(version.starts or version.imported)
    local wasClosed = evidence.order[version] < (evidence.closed[night] or 0)
    local wasRaided = evidence.raids[night] and not evidence.stamped[night]
    local isItsRaid = (wasClosed or wasRaided) and not ranAnotherRaid(sheet, night, evidence)
    if not version.nights and night >= from and isItsRaid and isFree(night) then
      nights[#nights + 1] = night
    end
  end
  local served = Lists.keys(Lists.set(Lists.extend(Lists.keys(sheet.nights), nights)))
  local night = nextNight(sheet, served[#served], calendar)
  -- The next raid's sheet is often loaded at the end of the current raid.
  local isEarly = night
    and not latest.starts
    and ranAnotherRaid(sheet, night, evidence)
    and (known[night] or sheet.id:find("^csv:"))
  nights[#nights + 1] = night and not isEarly and isFree(night) and night or nil
  return nights
end

--- The nights of a raid that was locked in Discord: those that the bot gave, or else the night of its start.
---@param sheet Serving
---@param evidence Evidence
---@return integer[]
local function ofItsRaid(sheet, evidence)
  local nights, latest = {}, sheet.latest.fact
  for _, version in ipairs(sheet.versions) do
    -- A newer version that was pasted here may have moved the raid, but not off a night that is closed.
    Lists.extend(
      nights,
      Lists.filter(version.nights, function(night)
        return sheet.on(night).fact.players[1] and (latest.nights or evidence.closed[night])
      end)
    )
  end
  return Lists.extend(
    nights,
    { not latest.nights and evidence.calendar:nightOf(latest.starts or latest.imported) or nil }
  )
end

--- Takes a night from a site's sheet if a raid in Discord has that night and instance, unless the bot counts both.
---@param sheet Serving
---@param known table<integer, Serving[]> the sheets that each night is known to have
local function giveWayToRaids(sheet, known)
  for night in pairs(sheet.nights) do
    local hasRival = Lists.last(known[night], function(other)
      return other.latest.fact.locked and Sheets.fit(sheet.on(night).raids, other.on(night).raids)
    end)
    if hasRival and not Sheets.givenFor(sheet.versions, night) then
      sheet.nights[night] = nil
    end
  end
end

--- Finds each sheet's nights, by the surest evidence first, so that a guess never crowds a night whose sheet is known.
---@param sheets Serving[] each gets its `nights` set
---@param evidence Evidence
function SheetNights.find(sheets, evidence)
  local known = {}
  for _, sheet in ipairs(sheets) do
    sheet.nights = Lists.set((sheet.latest.fact.locked and ofItsRaid or shownByLoot)(sheet, evidence))
    for night in pairs(sheet.nights) do
      table.insert(Lists.under(known, night), sheet)
    end
  end
  for _, sheet in ipairs(sheets) do
    if not sheet.latest.fact.locked then
      for _, night in ipairs(shownByItsTimes(sheet, known, evidence)) do
        sheet.nights[night] = true
      end
      giveWayToRaids(sheet, known)
    end
  end
end
