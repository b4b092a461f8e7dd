-- /pb rules, which sets and shows the house rules.
---@class Persistence
local ns = select(2, ...)

local Find, Lists = ns.Find, ns.Lists

---@class RuleForm how one kind of setting is typed and shown
---@field example string
---@field read fun(typed: string, rule: HouseRule, current: any, team: Team): any gives the fact's value; false for off
---@field show (fun(setting: any, team: Team): string)?

---@type table<string, RuleForm>
local forms = {}

forms.switch = {
  example = "on",
  read = function(typed, _, current)
    return Find.switch(typed, current == true)
  end,
  show = function()
    return "on"
  end,
}

forms["number or off"] = {
  example = "N",
  read = function(typed, rule)
    return typed:lower() ~= "off" and Find.number(typed, assert(rule.least), assert(rule.most))
  end,
}

forms["weekday or off"] = {
  example = "Tue",
  read = function(typed)
    local day = typed:sub(1, 1):upper() .. typed:sub(2, 3):lower()
    return typed:lower() ~= "off"
      and (
        ns.Calendar.isWeekday(day) and day
        or ns.Refuse("Name the day on which lockouts reset, such as Tue, or say off.")
      )
  end,
}

forms["absence or off"] = {
  example = "nights [points]",
  read = function(typed, rule)
    if typed:lower() == "off" then
      return false
    elseif typed == "" then
      ns.Refuse("Say after how many absences in a row, and the points to lose if it is not all of them. Or say off.")
    end
    local nights, lose = Find.word(typed)
    return {
      nights = Find.number(nights, assert(rule.least), assert(rule.most)),
      lose = lose ~= "" and Find.number(lose, 1, assert(rule.mostPoints)) or nil,
    }
  end,
  show = function(cost)
    local when = cost.nights > 1 and cost.nights .. " in a row" or "each one"
    return (cost.lose and cost.lose .. " off" or "a reset") .. " after " .. when
  end,
}

forms.word = {
  example = "word",
  read = function(typed, rule)
    local word, words = typed:lower() == "on" and rule.default or typed:lower(), assert(rule.words)
    return Lists.placeOf(words, word) and word or ns.Refuse("Say one of: %s.", table.concat(words, ", "))
  end,
}

forms.items = {
  example = "item",
  read = function(typed, _, _, team)
    local item = typed:match("^(.-) +[Oo][Ff][Ff]$")
    if typed:lower() == "off" then
      ns.Refuse("Name the item that is to earn again, and then say off.")
    end
    return { item = Find.item(team, item or typed), on = not item or nil }
  end,
  show = function(items, team)
    local names = Lists.map(Lists.keys(items), function(item)
      return ns.Items.name(team, item)
    end)
    return table.concat(names, ", ")
  end,
}

forms.cycles = {
  example = "3 date",
  read = function(typed, _, _, team)
    local days, date = Find.word(typed)
    local began = date:lower() ~= "off" and ns.Calendar.parse(date, team:tonight())
    if began == nil then
      ns.Refuse("Give the lockout's days and a night that began one, such as 3 2026-11-03. Or say 3 off.")
    end
    return { days = Find.number(days, 1, 6), began = began and ns.Calendar.iso(began) or nil }
  end,
  show = function(cycles, team)
    local each = Lists.map(Lists.keys(cycles), function(days)
      return ("every %d days from %s"):format(days, team:label(cycles[days]))
    end)
    return table.concat(each, ", ")
  end,
}

local rules, words, examples = Lists.filter(ns.Data.houseRules, Lists.field("command")), {}, {}
Lists.sort(rules, function(rule)
  return rule.command.place
end)
for place, rule in ipairs(rules) do
  local example = rule.words and rule.words[2] or forms[rule.values].example
  words[place], examples[place] = rule.command.word, rule.command.word .. " " .. example
end

---@param team Team
---@param rule HouseRule
---@param setting any
---@return string
local function shown(team, rule, setting)
  return setting and (forms[rule.values].show or tostring)(setting, team) or "off"
end

---@param team Team
---@param rule HouseRule
---@param typed string
local function set(team, rule, typed)
  local value, command = forms[rule.values].read(typed, rule, team:rules()[rule.name], team), assert(rule.command)
  local setting = ns.Rules.changed(nil, rule.name, value)
  local isOn = setting and setting ~= "off"
  setting = setting or rule.values == "items" and { [value.item] = true }
  ns.Changes.setRule(team, rule.name, value, (isOn and command.on or command.off):format(shown(team, rule, setting)))
end

ns.Commands.add("rules", "[" .. table.concat(examples, ", ") .. "; or off]", "the house rules", function(team, rest)
  local word, typed = Find.word(rest)
  local chosen, inForce = rules[Lists.placeOf(words, word:lower())], team:rules()
  if chosen then
    set(team, chosen, typed)
  elseif word ~= "" then
    ns.Refuse("The house rules are %s and %s.", table.concat(words, ", ", 1, #words - 1), words[#words])
  else
    team:checkCurrent()
    local settings = Lists.map(rules, function(rule)
      return ("%s: %s."):format(rule.command.title, shown(team, rule, inForce[rule.name]))
    end)
    ns.Say("Increment %d. %s", inForce.increment, table.concat(settings, " "))
  end
end)
