-- Which version of a sheet each night uses, by the bot's rules.
---@class Persistence
local ns = select(2, ...)

local Placing = {}
ns.Placing = Placing

local Lists, Sheets = ns.Lists, ns.Sheets

--- Whether a version came in time for a night: before its end and, if it is closed, before its close.
---@param fact table
---@param night integer
---@param evidence Evidence
---@return boolean
local function isInTime(fact, night, evidence)
  return (fact.updated or fact.imported) < evidence.calendar:start(night + 1)
    and evidence.order[fact] < (evidence.closed[night] or math.huge)
end

--- The latest version that came in time, or else the earliest. Of the bot's versions, a night has the one that
--- names it, which only a later one of our own can replace.
---@param versions table[]
---@param night integer
---@param evidence Evidence
---@return table
local function versionOn(versions, night, evidence)
  local given = Lists.last(versions, function(version)
    return Lists.placeOf(version.nights or {}, night)
  end)
  local latest, earliest = given, versions[1]
  for _, version in ipairs(versions) do
    local isCandidate = not (given and version.nights) and isInTime(version, night, evidence)
    latest = isCandidate and (not latest or Sheets.supersedes(version, latest)) and version or latest
    earliest = Sheets.supersedes(version, earliest) and earliest or version
  end
  return latest or earliest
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
    local shared = (Sheets.isMadeUp(sheet.id) or Sheets.isRemake(sheet, other)) and Sheets.likeness(sheet, other)
      or isRival and 0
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

---@param id string
---@param versions table[]
---@param evidence Evidence
---@param playerOf fun(name: string): string
---@return Serving
local function serving(id, versions, evidence, playerOf)
  local latest = versions[1]
  for _, version in ipairs(versions) do
    latest = Sheets.supersedes(version, latest) and version or latest
  end
  local read, chosen = { [latest] = Sheets.read(latest, playerOf) }, {}
  local function on(night)
    chosen[night] = chosen[night] or versionOn(versions, night, evidence)
    read[chosen[night]] = read[chosen[night]] or Sheets.read(chosen[night], playerOf)
    return read[chosen[night]]
  end
  return { id = id, versions = versions, latest = read[latest], on = on, nights = {} }
end

--- Versions are never united: a reserve that a player withdrew must not earn.
---@param facts table[] in the order they arrived
---@param evidence Evidence
---@param playerOf fun(name: string): string
---@return table<string, Sheet> byId in its latest version
---@return table<integer, Sheet[]> byNight each in that night's version
function Placing.place(facts, evidence, playerOf)
  local versions, byId, byNight = {}, {}, {}
  for _, fact in ipairs(facts) do
    table.insert(Lists.under(versions, Sheets.idOf(fact)), fact)
  end
  local ids = Lists.sort(Lists.keys(versions), function(id)
    return Sheets.isMadeUp(id) and 2 or 1
  end)
  local sheets = Lists.map(ids, function(id)
    return serving(id, versions[id], evidence, playerOf)
  end)
  ns.SheetNights.find(sheets, evidence)
  for _, sheet in ipairs(sheets) do
    local noTurnover = Lists.last(sheet.versions, function(version)
      return version.no_turnover
    end) ~= nil
    byId[sheet.id], sheet.latest.nights = sheet.latest, sheet.nights
    for night in pairs(sheet.nights) do
      local version = sheet.on(night)
      version.nights, version.noTurnover = sheet.nights, noTurnover
      serve(Lists.under(byNight, night), version, function(rivals)
        return versionOn(rivals, night, evidence)
      end, function(other)
        local first = versions[other][1]
        return not first.nights and evidence.order[first] > (evidence.closed[night] or math.huge)
      end)
    end
  end
  return byId, byNight
end
