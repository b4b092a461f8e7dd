-- A lockout's nights, and who came late to one or left it early. Raidbook's attendance.rs does the same for Discord.

---@class Lockouts
local ns = select(2, ...)

---@class LockoutNights
local Nights = {}
ns.Nights = Nights

---A silence this long ends a night.
Nights.BREAK = 4 * 3600
local LATE = 15 * 60

---@class LockoutNight
---@field from integer the time of the night's first known event
---@field to integer the time of its last known event
---@field firstKill integer?
---@field lastKill integer?

---@param nights LockoutNight[]
---@return LockoutNight night the night that contains `at`, or else the last night before `at`
---@return integer number
local function nightAt(nights, at)
  local number = #nights
  while number > 1 and nights[number].from > at do
    number = number - 1
  end
  return nights[number], number
end

---@param lockout Lockout
---@return LockoutNight[] nights at least one
function Nights.of(lockout)
  local times, nights = { lockout.joined, lockout.seen }, {}
  for _, member in pairs(lockout.members) do
    for _, field in ipairs({ "first", "last", "cameLate", "wentEarly" }) do
      times[#times + 1] = member[field]
    end
  end
  for _, kill in ipairs(lockout.kills) do
    times[#times + 1] = kill.at
  end
  table.sort(times)
  for _, at in ipairs(times) do
    if nights[1] and at < nights[#nights].to + Nights.BREAK then
      nights[#nights].to = at
    else
      nights[#nights + 1] = { from = at, to = at }
    end
  end
  for _, kill in ipairs(lockout.kills) do
    if kill.at then
      local night = nightAt(nights, kill.at)
      night.firstKill, night.lastKill = night.firstKill or kill.at, kill.at
    end
  end
  return nights
end

---Whether a member left before the end of the last night that they came to. That night must be over.
---@param nights LockoutNight[]
---@param member Raider
---@return boolean
function Nights.missedTheEnd(nights, member)
  local night = nightAt(nights, member.last)
  return member.last < (night.lastKill or night.to - LATE)
end

---Whether a member counts as having left: during a night, by being gone, and afterwards, by having missed its end.
---@param lockout Lockout
---@param nights LockoutNight[]
---@param member Raider
---@param isLive boolean
---@return boolean
function Nights.hasLeft(lockout, nights, member, isLive)
  local _, number = nightAt(nights, member.last)
  if member.wentEarly and select(2, nightAt(nights, member.wentEarly)) < number then
    return true
  elseif not member.left then
    return false
  elseif number < #nights or not (isLive or lockout.fought) then
    return Nights.missedTheEnd(nights, member)
  end
  return isLive or member.last < lockout.fought
end

---The time by which half of those at a night's first kill had arrived. The recorder may have come long before.
---@param lockout Lockout
---@param night LockoutNight
local function gathered(lockout, night)
  local pull, arrivals = night.firstKill or night.to, {}
  for _, member in pairs(lockout.members) do
    arrivals[#arrivals + 1] = member.first <= pull and member.last >= pull and member.first or nil
  end
  table.sort(arrivals)
  return math.max(night.from, arrivals[math.ceil(#arrivals / 2)] or night.from)
end

---@param lockout Lockout
---@param nights LockoutNight[]
---@param member Raider
---@return integer? at when they arrived on a night that they were late for
function Nights.lateAt(lockout, nights, member)
  local isLate = member.first > gathered(lockout, (nightAt(nights, member.first))) + LATE
  return isLate and member.first or member.cameLate
end

---@param nights LockoutNight[]
---@param member Raider
---@return string? part which nights they came to, unless it was all of them
function Nights.part(nights, member)
  local first, last = select(2, nightAt(nights, member.first)), select(2, nightAt(nights, member.last))
  if first > 1 or last < #nights then
    return first == last and ("night %d only"):format(first) or ("nights %d to %d"):format(first, last)
  end
end
