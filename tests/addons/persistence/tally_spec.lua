-- The scenario files that the bot's tally runs too.
local Files = require("files")
local Json = require("json")
local Looter = require("persistence.looter")

local function play(ns, scenario)
  local calendar, rules, standings = ns.Calendar.new({ { 20000, 0 } }), {}, {}
  local input, seenUntil = { wins = {}, closes = {}, corrections = {} }, nil
  for place, event in ipairs(scenario.events) do
    local function nightOf(date)
      return assert(ns.Calendar.parse(date, 0))
    end
    local night, kind, player, item = nightOf(event.night), event["do"], event.player, event.item
    local at, finish = calendar:evening(night) + place, calendar:start(night + 1)
    if kind == "win" then
      table.insert(input.wins, {
        at = at,
        night = night,
        winner = player,
        item = item,
        reserve = event.reserve,
        kind = event.kind,
        pick = event.pick,
      })
    elseif kind == "close" then
      local reserves = {}
      for _, name in ipairs(ns.Lists.keys(event.reserves)) do
        for _, reserved in ipairs(event.reserves[name]) do
          table.insert(reserves, {
            player = name,
            item = reserved,
            covered = not ns.Lists.set(event.not_run)[reserved],
            absent = ns.Lists.set(event.absent)[name],
            dropped = ns.Lists.set(event.dropped)[reserved],
            sheetNights = ns.Lists.set(ns.Lists.map(event.sheet_nights or { event.night }, nightOf)),
          })
        end
      end
      table.insert(input.closes, { night = night, start = calendar:start(night), finish = finish, reserves = reserves })
      seenUntil = math.max(seenUntil or finish, finish)
    elseif kind == "correct" then
      local made = { at = at, night = night, player = player, item = item, amount = event.amount }
      made.waitsUntil = seenUntil
      table.insert(input.corrections, made)
    elseif kind == "opening" then
      table.insert(
        input.corrections,
        { at = finish, night = night, player = player, item = item, amount = { set = event.points } }
      )
    elseif kind == "standing" then
      table.insert(standings, { from = calendar:ruleStart(night), player = player, standing = event.standing })
    else
      local name, value = next(event.rule)
      table.insert(rules, { from = calendar:ruleStart(night), name = name, value = value ~= "off" and value or nil })
    end
  end
  input.rules = ns.Rules.new(rules, standings, tostring)
  ns.Lists.sort(input.wins, function(win)
    return win.at
  end)

  local bonuses, accounts, steps = {}, ns.Tally.run(input)
  for player, own in pairs(accounts) do
    for item, account in pairs(own) do
      if account.points > 0 then
        ns.Lists.under(bonuses, player)[tostring(item)] = account.points
      end
    end
  end
  return bonuses,
    ns.Lists.map(ns.Slots.locks(input.wins), function(lock)
      return { lock.player, lock.slot, lock.item, lock.nth, lock.isExtra }
    end),
    steps
end

local ns, scenarios = nil, {}
for _, path in ipairs(Files.list("core/scenarios")) do
  -- Lua has no null, which would take a rule's name with it.
  local text = path:find("%.json$") and Files.read("core/scenarios/" .. path):gsub(": *null", ': "off"')
  for _, scenario in ipairs(text and Json.decode(text) or {}) do
    table.insert(scenarios, scenario)
    it(scenario.name, function()
      ns = ns or Looter.new():addon()
      local bonuses, locks = play(ns, scenario)
      expect.equal(bonuses, scenario.bonuses)
      expect.equal(locks, scenario.locks)
    end)
  end
end

it("has a function and a scenario for every house rule, and words every cause", function()
  ns = ns or Looter.new():addon()
  local isSet, isGiven = {}, {}
  for _, scenario in ipairs(scenarios) do
    for _, event in ipairs(scenario.events) do
      isSet[event.rule and next(event.rule) or ""] = true
    end
    for _, step in ipairs((select(3, play(ns, scenario)))) do
      isGiven[step.cause] = true
    end
  end
  for name in pairs(ns.HouseRules.named) do
    -- The reserve limit only warns, so the tally has no part in it.
    if name ~= "reserve_limit" then
      assert(ns.HouseRules.earn[name] or ns.HouseRules.afterClose[name], "HouseRules.lua has no function for " .. name)
      assert(isSet[name], "no scenario in core/scenarios sets " .. name)
    end
  end
  for _, cause in ipairs(ns.Data.ruleCauses) do
    assert(isGiven[cause.name], "no scenario makes HouseRules.lua give the cause " .. cause.name)
  end
end)
