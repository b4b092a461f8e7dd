-- Which nights each sheet serves, and in which version, by the bot's rules.
---@class Persistence
local ns = select(2, ...)

local Sheets = {}
ns.Sheets = Sheets

local Catalog, Lists = ns.Catalog, ns.Lists

---@class Sheet
---@field id string
---@field fact table one of its versions
---@field versions table[]
---@field reserves table<string, table<integer, integer>> how many times each player reserved each item
---@field raids table<string, true>
---@field nights table<integer, true> those of all its versions, a CSV that stands in for it included
---@field noTurnover boolean?

--- The latest update, then Gargul's corrected copy, then the latest import.
---@param fact table
---@param other table
---@return boolean
local function supersedes(fact, other)
  if fact.updated ~= other.updated then
    return (fact.updated or 0) > (other.updated or 0)
  elseif not fact.typed ~= not other.typed then
    return not fact.typed
  end
  return (fact.imported or 0) >= (other.imported or 0)
end

--- A sheet that came with no id has one made up, here or by the bot.
---@param id string
---@return boolean
local function isMadeUp(id)
  return (id:find("^csv:") or id:find("^rb%x%x%x%x%x%x%x%x$")) ~= nil
end

--- The bot sends a sheet's earlier versions under its id and the date of their first night.
---@param fact table
---@return string
function Sheets.idOf(fact)
  return (fact.id:gsub(":%d+%-%d+%-%d+$", ""))
end

--- The name under which an entry of a sheet counts.
---@param reserver table
---@return string
function Sheets.nameOf(reserver)
  return reserver.misspelt and reserver.taken_for or reserver.name
end

---@param fact table
---@param playerOf fun(name: string): string
---@return Sheet
function Sheets.read(fact, playerOf)
  local sheet = { id = Sheets.idOf(fact), fact = fact, versions = { fact }, reserves = {}, raids = {}, nights = {} }
  for _, reserver in ipairs(fact.players) do
    for _, reserved in ipairs(reserver.items) do
      local own, item = Lists.under(sheet.reserves, playerOf(Sheets.nameOf(reserver))), Catalog.asDropped(reserved)
      own[item] = (own[item] or 0) + 1
      local raid = Catalog.onlyRaid(item)
      if raid then
        sheet.raids[raid] = true
      end
    end
  end
  return sheet
end

--- How many names they share, if that is most of `sheet`'s and they could be for the same raid.
---@param sheet Sheet
---@param other Sheet
---@return integer?
local function likeness(sheet, other)
  local theirs, shared, all = Lists.set(Lists.map(Lists.keys(other.reserves), ns.Names.plain)), 0, 0
  for player in pairs(sheet.reserves) do
    all, shared = all + 1, shared + (theirs[ns.Names.plain(player)] and 1 or 0)
  end
  local sameRaid = not next(sheet.raids) or not next(other.raids) or Lists.meet(sheet.raids, other.raids)
  return sameRaid and shared * 2 > all and shared or nil
end

--- How many reserves two sheets share, and how many each has.
---@param sheet Sheet
---@param other Sheet
---@return integer shared, integer ours, integer theirs
local function compare(sheet, other)
  local shared, ours, theirs = 0, 0, 0
  for player, items in pairs(sheet.reserves) do
    for item in pairs(items) do
      ours, shared = ours + 1, shared + ((other.reserves[player] or {})[item] and 1 or 0)
    end
  end
  for _, items in pairs(other.reserves) do
    theirs = theirs + #Lists.keys(items)
  end
  return shared, ours, theirs
end

---@param sheet Sheet
---@param other Sheet
---@return boolean
local function hasSameReserves(sheet, other)
  local shared, ours, theirs = compare(sheet, other)
  return shared == ours and shared == theirs
end

--- Whether two sheets are one that was made anew: half the reserves of the smaller are on both.
---@param sheet Sheet
---@param other Sheet
---@return boolean
local function isRemake(sheet, other)
  local shared, ours, theirs = compare(sheet, other)
  return shared * 2 >= math.max(math.min(ours, theirs), 1)
end

---@class Evidence
---@field awardedOn table<string, table<integer, true>> by sheet
---@field takenOn table<string, table<integer, true>> the nights whose closes took it
---@field raids table<integer, table<string, true>> by night, the raids that had an award
---@field order table<table, integer> each fact's place among all that were recorded
---@field closed table<integer, integer> by night, the place of its first close since it was last reopened

--- Whether a version came in time for a night: before its end and, if it is closed, before its close.
---@param fact table
---@param night integer
---@param evidence Evidence
---@param calendar Calendar
---@return boolean
local function isInTime(fact, night, evidence, calendar)
  return (fact.updated or fact.imported) < calendar:start(night + 1)
    and evidence.order[fact] < (evidence.closed[night] or math.huge)
end

--- The latest version that came in time, or else the earliest. Of the bot's versions, a night has the one that
--- names it, which only a later one of our own can replace.
---@param versions table[]
---@param night integer
---@param evidence Evidence
---@param calendar Calendar
---@return table
local function versionOn(versions, night, evidence, calendar)
  local given = Lists.last(versions, function(version)
    return Lists.placeOf(version.nights or {}, night)
  end)
  local latest, earliest = given, versions[1]
  for _, version in ipairs(versions) do
    local isCandidate = not (given and version.nights) and isInTime(version, night, evidence, calendar)
    latest = isCandidate and (not latest or supersedes(version, latest)) and version or latest
    earliest = supersedes(version, earliest) and earliest or version
  end
  return latest or earliest
end

---@param sheet Sheet
---@param on fun(night: integer): Sheet its version for a night
---@param evidence Evidence
---@param calendar Calendar
---@return table<integer, true>
local function nightsOf(sheet, on, evidence, calendar)
  local known, starts, imported, isNamed, reused = {}, nil, nil, false, math.huge
  for _, version in ipairs(sheet.versions) do
    Lists.extend(known, version.nights)
    starts = version.starts and math.max(version.starts, starts or 0) or starts
    imported = not version.typed and version.imported or imported
    isNamed = isNamed or version.named
    reused = version.nights and reused or math.min(reused, calendar:nightOf(version.imported))
  end
  -- The bot names a version's nights as it knew them. Loading the sheet again here can add later ones.
  local from = isNamed and reused or 0
  local function isInItsRaids(night)
    return evidence.raids[night] and Lists.meet(evidence.raids[night], on(night).raids)
  end
  local function isElsewhere(night)
    return evidence.raids[night] and not isInItsRaids(night)
  end

  local nights, awarded = Lists.set(known), Lists.keys(evidence.awardedOn[sheet.id])
  local wasRun = Lists.last(awarded, isInItsRaids)
    or Lists.last(known, function(night)
      return not isElsewhere(night)
    end)
  for _, night in ipairs(awarded) do
    -- A sheet that was left loaded says nothing about another raid's night.
    local isLeftOver = wasRun and isElsewhere(night) and next(on(night).raids)
    nights[night] = nights[night] or night >= from and not isLeftOver or nil
  end
  local ownTime = sheet.fact.starts or starts or not sheet.fact.typed and sheet.fact.imported or imported
  local last = next(nights) and math.max(unpack(Lists.keys(nights)))
  -- A sheet that was edited after its last night is for the night on which it was loaded again.
  local isEdited = last and not sheet.fact.nights and not hasSameReserves(sheet, on(last))
  if isEdited and ownTime and calendar:nightOf(ownTime) <= last then
    ownTime = not sheet.fact.typed and calendar:nightOf(sheet.fact.imported) > last and sheet.fact.imported
  end
  if ownTime and (isEdited or not last and not isNamed) then
    local night, isTaken = calendar:nightOf(ownTime), false
    -- Merely loading a sheet does not add it to a night whose awards name another. It may be the next raid's.
    for id, served in pairs(evidence.awardedOn) do
      local isEarly = isElsewhere(night) and not sheet.fact.starts
      local isRival = not isElsewhere(night) and not isMadeUp(id) and not isMadeUp(sheet.id)
      isTaken = isTaken or served[night] and id ~= sheet.id and (isEarly or isRival)
    end
    nights[night] = not isTaken or nil
  end
  -- A close only guessed. Its guess gives way if the sheet proves to be another raid's.
  for night in pairs(evidence.takenOn[sheet.id] or {}) do
    nights[night] = nights[night] or night >= from and not isElsewhere(night) or nil
  end
  return nights
end

--- Adds a sheet to a night's, unless it is a version of one of them. A sheet that comes after its raid's close is one.
---@param tonight Sheet[]
---@param sheet Sheet
---@param choose fun(versions: table[]): table
---@param isLate fun(id: string): boolean
local function serve(tonight, sheet, choose, isLate)
  local best, most = nil, 0
  for place, other in ipairs(tonight) do
    local isRival = isLate(sheet.id) ~= isLate(other.id) and Lists.meet(sheet.raids, other.raids)
    local shared = (isMadeUp(sheet.id) or isRemake(sheet, other)) and likeness(sheet, other) or isRival and 0
    if shared and shared >= most then
      best, most = place, shared
    end
  end
  if not best then
    tonight[#tonight + 1] = sheet
    return
  end
  local other = tonight[best]
  local nights = Lists.set(Lists.extend(Lists.keys(sheet.nights), Lists.keys(other.nights)))
  local inForce = choose({ other.fact, sheet.fact }) == sheet.fact and sheet or other
  tonight[best] = setmetatable({ id = other.id, nights = nights }, { __index = inForce })
end

--- Versions are never united: a reserve that a player withdrew must not earn.
---@param facts table[] in the order they arrived
---@param evidence Evidence
---@param calendar Calendar
---@param playerOf fun(name: string): string
---@return table<string, Sheet> byId in its latest version
---@return table<integer, Sheet[]> byNight each in that night's version
function Sheets.place(facts, evidence, calendar, playerOf)
  local versions, byId, byNight = {}, {}, {}
  for _, fact in ipairs(facts) do
    table.insert(Lists.under(versions, Sheets.idOf(fact)), fact)
  end
  local ids = Lists.sort(Lists.keys(versions), function(id)
    return isMadeUp(id) and 2 or 1
  end)
  for _, id in ipairs(ids) do
    local latest, noTurnover = versions[id][1], false
    for _, version in ipairs(versions[id]) do
      latest, noTurnover = supersedes(version, latest) and version or latest, noTurnover or version.no_turnover
    end
    local sheet = Sheets.read(latest, playerOf)
    local read, chosen = { [latest] = sheet }, {}
    local function on(night)
      chosen[night] = chosen[night] or versionOn(versions[id], night, evidence, calendar)
      read[chosen[night]] = read[chosen[night]] or Sheets.read(chosen[night], playerOf)
      return read[chosen[night]]
    end
    sheet.versions = versions[id]
    local nights = nightsOf(sheet, on, evidence, calendar)
    byId[id], sheet.nights = sheet, nights
    for night in pairs(nights) do
      local version = on(night)
      version.nights, version.noTurnover = nights, noTurnover
      serve(Lists.under(byNight, night), version, function(rivals)
        return versionOn(rivals, night, evidence, calendar)
      end, function(other)
        local first = versions[other][1]
        return not first.nights and evidence.order[first] > (evidence.closed[night] or math.huge)
      end)
    end
  end
  return byId, byNight
end
