-- The scenario files that the bot's tally runs too.
local Files = require("files")
local Json = require("json")
local Looter = require("persistence.looter")

local function closedNight(ns, calendar, event, nightOf)
  local Lists, night = ns.Lists, nightOf(event.night)
  local raids, reserves, signs, said = Lists.set(event.raids), {}, {}, {}
  for _, items in pairs(event.reserves) do
    raids = Lists.union({ raids, Lists.set(Lists.map(items, ns.Catalog.onlyRaid)) })
  end
  local venues = ns.RollCall.venues(raids)
  local run = Lists.union({ venues })
  for _, item in ipairs(event.not_run or {}) do
    run[ns.Catalog.onlyRaid(item) or ns.RollCall.UNKNOWN] = nil
  end
  for _, name in ipairs(Lists.keys(event.reserves)) do
    signs[name] = "present"
    for _, item in ipairs(event.reserves[name]) do
      table.insert(reserves, {
        player = name,
        item = item,
        covered = not Lists.set(event.not_run)[item],
        absent = Lists.set(event.absent)[name],
        sheetNights = Lists.set(Lists.map(event.sheet_nights or { event.night }, nightOf)),
        venues = venues,
      })
    end
  end
  for _, word in ipairs({ "absent", "bench", "present" }) do
    for _, name in ipairs(event[word] or {}) do
      said[name] = word
    end
  end
  return {
    night = night,
    start = calendar:start(night),
    finish = calendar:start(night + 1),
    reserves = reserves,
    dropped = Lists.set(event.dropped),
    call = ns.RollCall.new({ not event.left_open and { venues = run, said = said } or nil }, signs),
  }
end

local function play(ns, scenario)
  local calendar, rules, standings, alts = ns.Calendar.new({ { 20000, 0 } }), {}, {}, {}
  local input, seenUntil = { wins = {}, nights = {}, corrections = {}, removals = {} }, nil
  local function nightOf(date)
    return assert(ns.Calendar.parse(date, 0))
  end
  for place, event in ipairs(scenario.events) do
    local night, kind, player, item = nightOf(event.night or "today"), event["do"], event.player, event.item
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
        trade = event.traded_from and { from = event.traded_from, resets = event.resets },
      })
    elseif kind == "close" then
      table.insert(input.nights, closedNight(ns, calendar, event, nightOf))
      seenUntil = not event.left_open and math.max(seenUntil or finish, finish) or seenUntil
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
    elseif kind == "alt" then
      table.insert(alts, { player = player, main = event.main })
    elseif kind == "remove" then
      table.insert(input.removals, { at = finish, player = player })
    else
      local name, value = next(event.rule)
      table.insert(rules, { from = calendar:ruleStart(night), name = name, value = value or nil })
    end
  end
  input.rules = ns.Rules.new(rules, standings, alts, tostring)
  input.sharing = input.rules:sharing(calendar)
  ns.Lists.sort(input.wins, function(win)
    return win.at
  end)

  local bonuses, tally = {}, ns.Tally.run(input)
  for player, own in pairs(tally.accounts) do
    for item, account in pairs(own) do
      if account.points > 0 then
        ns.Lists.under(bonuses, player)[tostring(item)] = account.points
      end
    end
  end
  return bonuses,
    ns.Lists.map(ns.Slots.locks(input.wins, input.rules, calendar, input.rules:at(math.huge).slots), function(lock)
      return { lock.player, lock.slot, lock.item, lock.nth, lock.isExtra }
    end),
    tally.steps
end

local ns, scenarios = nil, {}
for _, path in ipairs(Files.list("core/scenarios")) do
  -- Lua has no null, which would take a rule's name with it.
  local text = path:find("%.json$") and Files.read("core/scenarios/" .. path):gsub(": *null", ": false")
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

-- These rules take effect in Tally.lua, in Slots.lua or through the lockout rule.
local ELSEWHERE = { person = true, short_lockout = true, slots = true }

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
      local hasEffect = ns.HouseRules.earn[name] or ns.HouseRules.afterClose[name] or ELSEWHERE[name]
      assert(hasEffect, "HouseRules.lua has no function for " .. name)
      assert(isSet[name], "no scenario in core/scenarios sets " .. name)
    end
  end
  for _, cause in ipairs(ns.Data.ruleCauses) do
    assert(isGiven[cause.name], "no scenario makes HouseRules.lua give the cause " .. cause.name)
  end
end)
