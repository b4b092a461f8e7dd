-- Which version of a sheet each night uses, by the bot's rules.
---@class Persistence
local ns = select(2, ...)

local Placing = {}
ns.Placing = Placing

local Lists, Sheets = ns.Lists, ns.Sheets

local DAY = 86400

---@param versions table[]
---@return table?
local function latestOf(versions)
  local latest = versions[1]
  for _, version in ipairs(versions) do
    latest = Sheets.supersedes(version, latest) and version or latest
  end
  return latest
end

--- The version of a sheet that a night uses: the latest that came before the night's end and its close. Failing that,
--- it is the latest before the night's end, then the last correction of the day after, then the earliest. If one of the
--- bot's versions names the night, only a later version of our own can replace it.
---@param versions table[]
---@param night integer
---@param evidence Evidence
---@return table
local function versionOn(versions, night, evidence)
  local given = Sheets.givenFor(versions, night)
  local ending, close = evidence.calendar:start(night + 1), evidence.closed[night] or math.huge
  local function latestBefore(time, order)
    return latestOf(Lists.filter(versions, function(version)
      local isInTime = (version.updated or version.imported) < time and evidence.order[version] < order
      return version == given or isInTime and not (given and version.nights)
    end))
  end
  local earliest = versions[1]
  for _, version in ipairs(versions) do
    earliest = Sheets.supersedes(version, earliest) and earliest or version
  end
  return latestBefore(ending, close) or latestBefore(ending, math.huge) or latestBefore(ending + DAY, close) or earliest
end

--- A night's sheets, where sheets that are versions of one another count as one. A sheet that comes after its raid's
--- close is such a version, so the sheets that the night was closed with are grouped first.
---@param sheets Serving[]
---@param night integer
---@param evidence Evidence
---@return Sheet[]
local function serve(sheets, night, evidence)
  local function isLate(sheet)
    return ns.SheetNights.isLate(sheet, night, evidence)
  end
  Lists.sort(sheets, function(sheet)
    return isLate(sheet) and 2 or 1
  end)
  local groups = {}
  for _, sheet in ipairs(sheets) do
    local best, most = nil, 0
    for _, group in ipairs(groups) do
      local one, other = sheet.on(night), group[1].on(night)
      local isRival = isLate(sheet) ~= isLate(group[1]) and Lists.overlap(one.raids, other.raids)
      local isAlike = Sheets.isMadeUp(sheet.id) or Sheets.isRemake(one, other)
      local shared = isAlike and Sheets.likeness(one, other) or isRival and 0
      -- The sheet of a raid in Discord is never a version of another.
      if shared and shared >= most and not (one.fact.locked or other.fact.locked) then
        best, most = group, shared
      end
    end
    table.insert(best or Lists.under(groups, #groups + 1), sheet)
  end
  return Lists.map(groups, function(group)
    local byFact, facts, nights = {}, {}, Lists.union(Lists.map(group, Lists.field("nights")))
    for place, sheet in ipairs(group) do
      facts[place], byFact[sheet.on(night).fact] = sheet.on(night).fact, sheet
    end
    local inForce = byFact[versionOn(facts, night, evidence)]
    local noTurnover = Lists.last(inForce.versions, Lists.field("no_turnover")) ~= nil
    local placed = { id = group[1].id, nights = nights, noTurnover = noTurnover }
    return setmetatable(placed, { __index = inForce.on(night) })
  end)
end

---@param id string
---@param versions table[]
---@param evidence Evidence
---@param playerOf fun(name: string): string
---@return Serving
local function serving(id, versions, evidence, playerOf)
  local latest = latestOf(versions) or versions[1]
  local read, chosen = { [latest] = Sheets.read(latest, playerOf) }, {}
  local function on(night)
    chosen[night] = chosen[night] or versionOn(versions, night, evidence)
    read[chosen[night]] = read[chosen[night]] or Sheets.read(chosen[night], playerOf)
    return read[chosen[night]]
  end
  return { id = id, versions = versions, latest = read[latest], on = on, nights = {} }
end

--- Places each sheet on its nights. Versions are never united, since a reserve that a player withdrew must not earn.
---@param facts table[] in the order they arrived
---@param evidence Evidence
---@param playerOf fun(name: string): string
---@return table<string, Sheet> byId each sheet in its latest version
---@return table<integer, Sheet[]> byNight each night's sheets, in that night's version
function Placing.place(facts, evidence, playerOf)
  local versions, byId, byNight = {}, {}, {}
  for _, fact in ipairs(facts) do
    table.insert(Lists.under(versions, Sheets.idOf(fact)), fact)
  end
  local ids = Lists.sort(Lists.keys(versions), function(id)
    return Sheets.isMadeUp(id) and 2 or 1, evidence.order[versions[id][1]]
  end)
  local sheets = Lists.map(ids, function(id)
    return serving(id, Sheets.withoutCopies(versions[id]), evidence, playerOf)
  end)
  ns.SheetNights.find(sheets, evidence)
  for _, sheet in ipairs(sheets) do
    byId[sheet.id], sheet.latest.nights = sheet.latest, sheet.nights
    for night in pairs(sheet.nights) do
      table.insert(Lists.under(byNight, night), sheet)
    end
  end
  for night, tonight in pairs(byNight) do
    byNight[night] = serve(tonight, night, evidence)
  end
  return byId, byNight
end
