-- Records raids as they happen. It only ever reads from the game.

---@class Lockouts
local ns = select(2, ...)
local Game, Lockout, Plain = ns.Game, ns.Lockout, ns.Plain

---@class LockoutCapture
---@field live Lockout? the raid that the player is in now
local Capture = {}
ns.Capture = Capture

-- The seconds to wait for a burst of roster events to pass, and how many such waits are allowed for names to load.
local SETTLE, MOST_PATIENCE = 1, 15
local AFTERGLOW = 30 * 60

local isScheduled, waited = false, 0

---@param week RaidPlace
---@return Lockout[]
local function lockoutsOf(week)
  return ns.Lists.filter(ns.db.lockouts, function(lockout)
    return Lockout.sameWeek(lockout, week)
  end)
end

---@param place RaidPlace
---@return Lockout?
local function stillWith(place)
  return ns.Lists.first(ns.db.lockouts, function(lockout)
    return ns.db.stillWith[place.recorder] == lockout.id and Lockout.sameWeek(lockout, place)
  end)
end

---@param place RaidPlace
---@param group GroupRoster
---@return Lockout
local function findOrCreate(place, group, now)
  local best, bestLikeness = nil, 0
  for _, lockout in ipairs(lockoutsOf(place)) do
    local likeness = Lockout.likeness(lockout, group)
    if likeness and likeness >= bestLikeness then
      best, bestLikeness = lockout, likeness
    end
  end
  if not best then
    best = place --[[@as Lockout]]
    best.id, best.region = ("%s@%.0f"):format(place.recorder, now), GetCurrentRegionName()
    best.joined, best.joinedMinute, best.seen = now, Game.realmMinute(), now
    best.members, best.kills = {}, {}
    for _, earlier in ipairs(ns.db.lockouts) do
      best.bosses = earlier.map == place.map and earlier.bosses or best.bosses
    end
    table.insert(ns.db.lockouts, best)
  end
  return best
end

local function finish()
  local lockout = Capture.live
  if lockout then
    Capture.live = nil
    ns.Store.changed()
    ns.Alerts.raidEnded(lockout)
  end
end

local function schedule()
  if not isScheduled then
    isScheduled = true
    C_Timer.After(SETTLE, function()
      isScheduled = false
      Capture.refresh()
    end)
  end
end

---Whether the player's settings ask for this raid to be recorded.
---@param place RaidPlace
function Capture.isTracked(place)
  return Lockout.RANKS[place.difficulty] >= (Lockout.RANKS[ns.db.settings.lowest] or Lockout.RANKS.Heroic)
end

---Updates the live lockout from where the player is, and with whom.
---@param isUrgent boolean? do not wait for names to load
function Capture.refresh(isUrgent)
  local place, group, now = Game.place(), Game.group(), GetServerTime()
  if not (place and group and Capture.isTracked(place)) then
    return finish()
  end
  local lockout = stillWith(place)
  if lockout ~= Capture.live then
    finish()
  end
  waited = group.isPartial and waited + 1 or 0
  if group.isPartial and waited < MOST_PATIENCE then
    schedule()
    -- Half a roster cannot say which group this is.
    if not (lockout or isUrgent) then
      return
    end
  end
  local isArrival = not lockout
  lockout = lockout or findOrCreate(place, group, now)
  if lockout == Capture.live then
    Lockout.touch(lockout, now)
  else
    RequestRaidInfo()
  end
  Lockout.takeRoster(lockout, group, now)
  lockout = ns.Merge.resume(lockout, lockoutsOf(place))
  Capture.live, ns.db.stillWith[place.recorder] = lockout, lockout.id
  for _, friend in ipairs(Game.friends()) do
    ns.Contacts.takeFriend(friend)
  end
  ns.Store.changed()
  if isArrival then
    ns.Alerts.raidJoined(lockout)
  end
end

---Whether the player is in this raid, or had only just left it at that time.
---@param lockout Lockout
---@param at number
---@return boolean
function Capture.isRecent(lockout, at)
  return lockout == Capture.live or at - lockout.seen < AFTERGLOW
end

local function takeSavedRaids()
  for _, saved in ipairs(Game.savedRaids()) do
    local week, latest = saved.isLocked and lockoutsOf(saved) or {}, nil
    for _, lockout in ipairs(week) do
      lockout.lockoutId, lockout.resetsAt = saved.lockoutId, saved.resetsAt
      latest = (not latest or lockout.seen >= latest.seen) and lockout or latest
    end
    -- Saved kills count only just after a visit: bosses that died later, with the addon off, were another group's.
    if latest and Capture.isRecent(latest, GetServerTime()) then
      ns.Kills.takeSaved(latest, week, saved.bosses)
    end
    for _, lockout in ipairs(ns.db.lockouts) do
      if
        lockout.map == saved.map
        and #saved.bosses > 0
        and (not lockout.bosses or Lockout.sameWeek(lockout, saved))
      then
        lockout.bosses = #saved.bosses
      end
    end
  end
  ns.UI.Refresh()
end

local function onFightEnded(encounter, boss, isKill)
  Capture.refresh(true)
  local lockout, group, now = Capture.live, Game.group(), GetServerTime()
  encounter, boss = Plain(encounter), Plain(boss)
  if lockout and group then
    lockout.fought, lockout.leader = now, group.leader or lockout.leader
    if isKill and (encounter or boss) then
      ns.Kills.add(lockout, { boss = boss or ("Encounter " .. encounter), encounter = encounter, at = now })
    end
    RequestRaidInfo()
    ns.Store.changed()
  end
end

local function touchLive()
  if Capture.live then
    Lockout.touch(Capture.live, GetServerTime())
  end
end

local function onGroupLeft()
  touchLive()
  ns.db.stillWith[UnitGUID("player")] = nil
  finish()
  schedule()
end

---Forgets the character's group at login, since being dropped from a group while offline raises no event.
local function onEnteringWorld(isLogin)
  if isLogin then
    ns.db.stillWith[UnitGUID("player")] = nil
  end
  RequestRaidInfo()
  schedule()
end

---Deletes lockouts. If the player is in one of those raids, recording starts afresh.
---@param isUnwanted fun(lockout: Lockout): any
function Capture.forget(isUnwanted)
  if Capture.live and isUnwanted(Capture.live) then
    Capture.live = nil
  end
  ns.Store.remove(isUnwanted)
end

function Capture.start()
  ns.On("PLAYER_ENTERING_WORLD", onEnteringWorld)
  ns.On("PLAYER_LEAVING_WORLD", touchLive)
  ns.On("GROUP_LEFT", onGroupLeft)
  ns.On("UPDATE_INSTANCE_INFO", takeSavedRaids)
  ns.On("GROUP_ROSTER_UPDATE", schedule)
  ns.On("PARTY_LEADER_CHANGED", schedule)
  ns.On("ZONE_CHANGED_NEW_AREA", schedule)
  ns.On("RAID_INSTANCE_WELCOME", schedule)
  ns.On("ENCOUNTER_END", function(encounter, boss, _, _, success)
    onFightEnded(encounter, boss, Plain(success) == 1)
  end)
  ns.On("BOSS_KILL", function(encounter, boss)
    onFightEnded(encounter, boss, true)
  end)
  ns.On("BN_FRIEND_INFO_CHANGED", function(index)
    ns.Contacts.takeFriend(Plain(index) and Game.friendAt(index))
  end)
end
