-- A team's dated rules and standings. A later one overrules an earlier one from its own date on.
---@class Persistence
local ns = select(2, ...)

---@class Rules
---@field rules { from: integer, name: string, value: any }[]
---@field standings table<string, { from: integer, standing: Standing }[]>
local Rules = {}
Rules.__index = Rules
ns.Rules = Rules

---@alias Standing "eligible"|"ineligible"|"pug"|"friend"

---@alias InForce table<string, any> each house rule's setting by its name, and nothing for a rule that is off

---@param rules table[] in the order they were made
---@param standings table[] the same
---@param playerOf fun(name: string): string
---@return Rules
function Rules.new(rules, standings, playerOf)
  local self = setmetatable({ rules = rules, standings = {} }, Rules)
  for _, dated in ipairs(standings) do
    table.insert(ns.Lists.under(self.standings, playerOf(dated.player)), dated)
  end
  return self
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
      inForce[rule.name] = rule.value
    end
  end
  return inForce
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
