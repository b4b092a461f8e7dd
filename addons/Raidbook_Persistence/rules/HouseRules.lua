-- What each house rule does in the tally, as one function under the rule's name. It is called only while the rule is on.
-- Each is the twin of a file in the bot's `core/src/rules/tally/house_rules`, from which `Data.houseRules` is generated.
---@class Persistence
local ns = select(2, ...)

local Catalog, Lists = ns.Catalog, ns.Lists

local WEEK = 7

---@class HouseRule
---@field name string
---@field default any nil if the rule is off until somebody sets it
---@field values "switch"|"number"|"number or off"|"weekday or off"
---@field least integer?
---@field most integer?
---@field command { place: integer, word: string, title: string, on: string, off: string }? its part of `/pb rules`

---@class Earning a reserve that would earn if there were no house rules
---@field night integer
---@field item integer
---@field account Account
---@field dropped boolean?

--- Each takes the total that the earlier rules would give. It returns the total to pass on, or nil and a cause.
---@type table<string, fun(setting: any, earning: Earning, total: integer): integer?, string?>
local earn = {}

--- Each runs for a player who may earn, after all of a night's earning, and returns the bonuses that it changes.
---@type table<string, fun(setting: any, own: table<integer, Account>?, reserves: Reserved[]): RuleChange[]>
local afterClose = {}

---@alias RuleChange { item: integer, cause: string, total: integer }

---@type table<string, HouseRule>
local named = {}
for _, rule in ipairs(ns.Data.houseRules) do
  named[rule.name] = rule
end

ns.HouseRules = { named = named, earn = earn, afterClose = afterClose }

function earn.increment(points, _, total)
  return total + points
end

function earn.only_if_dropped(_, earning, total)
  if not earning.dropped then
    return nil, "did not drop"
  end
  return total
end

--- A raid that resets more often than weekly has no reset day, so only the gap between two nights can show that they
--- are of different lockouts.
function earn.once_per_lockout(resetDay, earning, total)
  local earlier, night, week = earning.account.grew, earning.night, ns.Calendar.week
  if not earlier then
    return total
  end
  local days = Catalog.resetDays(earning.item) or WEEK
  if days < WEEK and night < earlier + days or days >= WEEK and week(earlier, resetDay) == week(night, resetDay) then
    return nil, "this lockout"
  end
  return total
end

function earn.cap(cap, earning, total)
  if earning.account.points >= cap then
    return nil, "at cap"
  end
  return math.min(total, cap)
end

--- A player gives up the bonuses on the items that they did not reserve, in the raids where they reserved others.
function afterClose.forfeit(_, own, reserves)
  local raids, isReserved, changes = {}, {}, {}
  for _, reserved in ipairs(reserves) do
    isReserved[reserved.item] = true
    local raid = reserved.covered and not reserved.absent and Catalog.onlyRaid(reserved.item)
    if raid then
      raids[raid] = true
    end
  end
  for _, item in ipairs(Lists.keys(own)) do
    if own and own[item].points > 0 and not isReserved[item] and raids[Catalog.onlyRaid(item)] then
      changes[#changes + 1] = { item = item, cause = "forfeited", total = 0 }
    end
  end
  return changes
end
