-- A team's dated rules and standings, and who is whose alt. A later change overrules an earlier one from its date on.
---@class Persistence
local ns = select(2, ...)

---@class Rules
---@field rules { from: integer, name: string, value: any }[]
---@field standings table<string, { from: integer, standing: Standing }[]>
---@field people People
local Rules = {}
Rules.__index = Rules
ns.Rules = Rules

---@alias Standing "eligible"|"ineligible"|"pug"|"friend"

---@alias InForce table<string, any> each house rule's setting by its name, and nothing for a rule that is off

---@param rules table[] in the order they were made
---@param standings table[] the same
---@param alts table[] the same
---@param playerOf fun(name: string): string
---@return Rules
function Rules.new(rules, standings, alts, playerOf)
  local self = setmetatable({ rules = rules, standings = {}, people = ns.People.new(alts, playerOf) }, Rules)
  for _, dated in ipairs(standings) do
    table.insert(ns.Lists.under(self.standings, playerOf(dated.player)), dated)
  end
  return self
end

--- A rule's setting after a change. A change to a list sets one of its entries.
---@param setting any a list is changed in place
---@param name string
---@param value any
---@return any
function Rules.changed(setting, name, value)
  local values = ns.HouseRules.named[name].values
  if values == "items" then
    setting = setting or {}
    setting[value.item] = value.on and true or nil
  elseif values == "cycles" then
    setting = setting or {}
    setting[value.days] = value.began and ns.Calendar.parse(value.began, 0) or nil
  else
    return value or nil
  end
  return next(setting) and setting
end

---@param at integer
---@return InForce
function Rules:at(at)
  local inForce = {}
  for _, rule in ipairs(ns.Data.houseRules) do
    inForce[rule.name] = rule.default
  end
  for _, rule in ipairs(self.rules) do
    if rule.from <= at then
      inForce[rule.name] = Rules.changed(inForce[rule.name], rule.name, rule.value)
    end
  end
  return inForce
end

---@alias Sharing { night: integer, at: integer, isOn: boolean }

--- Each night from which a person's characters share their bonuses or no longer do, in order.
---@param calendar Calendar
---@return Sharing[]
function Rules:sharing(calendar)
  local nights = ns.Lists.set(ns.Lists.map(self.rules, function(rule)
    return rule.name == "person" and calendar:with(nil):nightOf(rule.from) + 1
  end))
  return ns.Lists.map(ns.Lists.keys(nights), function(night)
    return { night = night, at = calendar:start(night), isOn = self:at(calendar:start(night)).person == true }
  end)
end

---@param player string
---@param at integer
---@param skipped Standing? one to look behind
---@return Standing? standing nil if nobody has ever said
function Rules:standing(player, at, skipped)
  local dated = self.standings[player]
  for place = dated and #dated or 0, 1, -1 do
    if dated[place].from <= at and dated[place].standing ~= skipped then
      return dated[place].standing
    end
  end
end

---@param standing Standing?
---@return boolean
function Rules.earns(standing)
  return standing ~= "ineligible" and standing ~= "pug"
end
