-- What is dropped from the save: old raids that hold nothing, and whatever would keep the game from loading it.

---@class Lockouts
local ns = select(2, ...)
local Lists, Store = ns.Lists, ns.Store

---@class LockoutRetention
local Retention = {}
ns.Retention = Retention

local DAY = 86400
---The share of a full save at which the warning begins. The rest has room for some hundreds of raids.
local NEARLY_FULL = 0.9

---How much it would hurt to lose a raid.
local PLAIN, HAS_CONTACT, HAS_WRITING, ACTIVE = 1, 2, 3, 4

---@return Lockout[]
local function oldestFirst()
  return Lists.sort(Lists.extend({}, ns.db.lockouts), Lists.field("seen"))
end

---Rates how much each raid would be missed. A contact counts towards the latest raid that has its character.
---@param now integer
---@return table<Lockout, integer>
local function worths(now)
  local worth, isHeld = {}, {}
  for _, lockout in ipairs(Lists.reversed(oldestFirst())) do
    local own = (lockout.note or lockout.stars or lockout.tags) and HAS_WRITING or PLAIN
    for guid in pairs(lockout.members) do
      for _, handle in pairs(not isHeld[guid] and ns.db.contacts[guid] or {}) do
        own = math.max(own, handle.source == "typed" and HAS_WRITING or HAS_CONTACT)
      end
      isHeld[guid] = true
    end
    worth[lockout] = lockout.resetsAt > now and ACTIVE or own
  end
  return worth
end

---Deletes old raids, except those that hold a contact or something that the player wrote.
local function prune(now)
  local days, worth = ns.db.settings.keepDays, worths(now)
  Store.remove(function(lockout)
    return days > 0 and lockout.resetsAt < now - days * DAY and worth[lockout] == PLAIN
  end)
end

---Shrinks a raid's roster to the leader, the recorder and the members who have a contact.
---@param lockout Lockout
---@param constants ConstantCount
local function thin(lockout, constants)
  for guid, member in pairs(lockout.members) do
    if not (ns.db.contacts[guid] or guid == lockout.leader or guid == lockout.recorder) then
      lockout.members[guid] = nil
      constants:remove({ [guid] = member })
    end
  end
end

---Makes the save fit. Plain raids go first, then the rosters of the others, and only then those raids themselves.
local function shed(now)
  local db, constants = ns.db, ns.ConstantCount.of(ns.db)
  if constants:fits() then
    return
  end
  local worth, raidsWith, isDropped, dropped = worths(now), {}, {}, 0
  local queue = Lists.sort(oldestFirst(), function(lockout)
    return worth[lockout]
  end)
  for _, lockout in ipairs(queue) do
    for guid in pairs(lockout.members) do
      raidsWith[guid] = (raidsWith[guid] or 0) + 1
    end
  end
  local function release(guid)
    if db.contacts[guid] and (raidsWith[guid] or 0) == 0 and not constants:fits() then
      constants:remove({ [guid] = db.contacts[guid] })
      db.contacts[guid] = nil
    end
  end
  local function drop(lockout)
    isDropped[lockout], dropped = true, dropped + 1
    constants:remove(lockout)
    for guid in pairs(lockout.members) do
      raidsWith[guid] = raidsWith[guid] - 1
      release(guid)
    end
  end
  local function each(least, most, act)
    for _, lockout in ipairs(queue) do
      if worth[lockout] >= least and worth[lockout] <= most and not constants:fits() then
        act(lockout, constants)
      end
    end
  end

  each(PLAIN, PLAIN, drop)
  each(HAS_CONTACT, HAS_WRITING, thin)
  for guid in pairs(db.contacts) do
    release(guid)
  end
  each(HAS_CONTACT, ACTIVE, drop)
  db.lockouts = Lists.filter(db.lockouts, function(lockout)
    return not isDropped[lockout]
  end)
  db.dropped = dropped
end

local function warn()
  local db = ns.db
  if db.dropped then
    local what = db.dropped > 0 and ns.Text.count(db.dropped, "old raid") or "some old rosters"
    ns.Print("The saved file was full, so it lost %s at the last logout.", what)
    db.dropped = nil
  end
  local share = ns.ConstantCount.of(db).count / ns.ConstantCount.MOST
  if share >= NEARLY_FULL then
    ns.Print(
      "The saved file is %d%% full. Once it is full, the oldest raids are dropped at logout, and those with notes or "
        .. "contacts last. Upload Raidbook_Lockouts.lua to Raidbook, which keeps them all.",
      math.min(100, math.floor(100 * share))
    )
  end
end

function Retention.start()
  prune(GetServerTime())
  warn()
  ns.On("PLAYER_LOGOUT", function()
    shed(GetServerTime())
  end)
end
