-- Who is in the group, and their spec and item level, which take an inspect.

---@class Keys
local ns = select(2, ...)

local Party = {}
ns.Party = Party

local Plain = ns.Plain
local BETWEEN_REQUESTS, PATIENCE, TRIES = 2, 8, 3
local ROLES = { TANK = "TANK", HEALER = "HEALER", DAMAGER = "DAMAGER" }

---@type table<string, CharacterInfo>
local inspected = {}
---@type table<string, number>
local tries = {}
---@type { guid: string, at: number }?
local request
local ticker

---@param level any
---@return number?
local function itemLevel(level)
  level = Plain(level)
  return level and level > 0 and math.floor(level) or nil
end

---@return CharacterInfo
local function ownGear()
  local index = C_SpecializationInfo.GetSpecialization()
  local info = { ilvl = itemLevel((select(2, GetAverageItemLevel()))) }
  if index then
    local _, name, _, _, role = C_SpecializationInfo.GetSpecializationInfo(index)
    info.spec, info.role = name ~= "" and name or nil, ROLES[role or ""]
  end
  return info
end

---@param unit string
---@param guid string
---@return CharacterInfo
local function infoOf(unit, guid)
  local info = {}
  ns.People.copyInfo(info, guid == UnitGUID("player") and ownGear() or inspected[guid] or {})
  local name, realm = UnitName(unit)
  name = ns.Names.loaded(name)
  info.name = name and ns.Names.full(name, Plain(realm)) or nil
  info.class = Plain((select(2, UnitClass(unit))))
  -- A group that was not made in the finder often has no roles set, so the spec's role stands in.
  info.role = ROLES[Plain(UnitGroupRolesAssigned(unit)) or ""] or info.role
  info.rio = ns.RaiderIO.scores(info.name)
  return info
end

---@param wholeRaid? boolean
---@return string[]
local function units(wholeRaid)
  local raid = wholeRaid and IsInRaid()
  local list = { "player" }
  for index = 1, raid and GetNumGroupMembers() or math.min(GetNumGroupMembers() - 1, 4) do
    list[#list + 1] = (raid and "raid" or "party") .. index
  end
  return list
end

---The players in the group, by GUID. Companions that the game controls are left out.
---@param wholeRaid? boolean
---@return table<string, CharacterInfo> members
---@return boolean complete False while the game has not said who somebody is, as after a loading screen.
function Party.members(wholeRaid)
  local members, complete = {}, true
  for _, unit in ipairs(units(wholeRaid)) do
    local guid = Plain(UnitGUID(unit))
    if guid and ns.Names.player(guid) then
      members[guid] = infoOf(unit, guid)
    end
    complete = complete and guid ~= nil
  end
  return members, complete
end

---@param guid string
---@return string?
function Party.unitOf(guid)
  for _, unit in ipairs(units()) do
    if Plain(UnitGUID(unit)) == guid then
      return unit
    end
  end
end

---@return boolean
local function playerIsInspecting()
  return InspectFrame ~= nil and InspectFrame:IsShown()
end

-- The game has one inspect slot, shared with the player and other addons, so one request is in flight at a time.
local function inspectNext()
  if InCombatLockdown() or playerIsInspecting() or request and GetTime() - request.at < PATIENCE then
    return
  end
  request = nil
  local waiting = false
  for _, unit in ipairs(ns.db.settings.inspect and not IsInRaid() and units() or {}) do
    local guid = ns.Names.player(UnitGUID(unit))
    if unit ~= "player" and guid and (tries[guid] or 0) < TRIES then
      waiting = true
      if UnitIsVisible(unit) and CanInspect(unit) then
        request, tries[guid] = { guid = guid, at = GetTime() }, (tries[guid] or 0) + 1
        return NotifyInspect(unit)
      end
    end
  end
  if not waiting then
    ticker:Cancel()
    ticker = nil
  end
end

local function startInspecting()
  ticker = ticker or C_Timer.NewTicker(BETWEEN_REQUESTS, inspectNext)
end

---Inspects the whole group again, since people change spec between keys.
function Party.inspectAgain()
  tries = {}
  startInspecting()
end

---@param answered any The GUID, which may be secret.
local function onInspected(answered)
  answered = Plain(answered)
  if not request or answered and answered ~= request.guid or playerIsInspecting() then
    return
  end
  local guid, unit = request.guid, Party.unitOf(request.guid)
  request = nil
  if unit then
    local info = { ilvl = itemLevel(C_PaperDollInfo.GetInspectItemLevel(unit)) }
    -- This function moved into C_SpecializationInfo in patch 12.1.
    local spec = Plain((C_SpecializationInfo.GetInspectSpecialization or GetInspectSpecialization)(unit))
    if spec and spec > 0 then
      local _, name, _, _, role = GetSpecializationInfoByID(spec)
      info.spec, info.role = name, ROLES[role or ""]
    end
    ns.People.copyInfo(ns.Lists.under(inspected, guid), info)
    tries[guid] = info.spec and info.ilvl and TRIES or tries[guid]
    if ns.db.characters[guid] then
      ns.People.meet(guid, infoOf(unit, guid))
    end
    ns.Capture.refresh()
  end
  ClearInspectPlayer()
end

ns.Store.onOpen(function()
  ns.On("GROUP_ROSTER_UPDATE", startInspecting)
  ns.On("INSPECT_READY", onInspected)
  ns.On("GROUP_LEFT", function()
    inspected, tries = {}, {}
  end)
  ns.On("PLAYER_ENTERING_WORLD", function()
    local guid = UnitGUID("player") --[[@as string]]
    ns.db.region = GetCurrentRegionName()
    ns.People.meet(guid, infoOf("player", guid)).mine = true
    ns.Directory.changed()
    startInspecting()
  end)
end)
