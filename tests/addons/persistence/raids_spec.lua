-- Which night a raid is. The looter starts on Thursday 27 August at 19:00.
local Looter = require("persistence.looter")
local TALISMAN, FANG = Looter.TALISMAN, Looter.FANG
local HOUR, DAY, THURSDAY, TRASH = 3600, 86400, 20692, 30107

-- So many hours into Thursday, in UTC.
local function hour(hours)
  return THURSDAY * DAY + hours * HOUR
end

local ns

-- The hours at which Friday and Saturday start, given the hours of awards.
local function starts(awards, more, offsets)
  ns = ns or Looter.new():addon()
  local facts = ns.Lists.map(awards, function(at)
    return { kind = "award", id = tostring(at), at = hour(at), item = TRASH }
  end)
  local zone = ns.Calendar.new(offsets or { { 20000, 0 } })
  local calendar = ns.Ledger.build(ns.Checkpoint.empty(), ns.Lists.extend(facts, more), zone).calendar
  return { (calendar:start(THURSDAY + 1) - hour(0)) / HOUR, (calendar:start(THURSDAY + 2) - hour(0)) / HOUR }, calendar
end

local function sheetAt(imported, typed)
  return { kind = "sheet", id = "s" .. imported, imported = hour(imported), typed = typed, players = {} }
end

it("the next night starts an hour after a raid that runs past 06:00", function()
  expect.equal(starts({ 27, 29.5 }), { 30, 54 })
  expect.equal(starts({ 29, 30 }), { 31, 54 })
  expect.equal(starts({ 28, 32.5 }), { 33.5, 54 })
  expect.equal(starts({ 28, 33 }), { 30, 54 })
end)

it("moves no start by more than twelve hours", function()
  expect.equal(starts({ 29, 33, 37, 41 }), { 42, 54 })
  expect.equal(starts({ 29, 33, 37, 41.5 }), { 30, 54 })
end)

it("joins a raid by kills, void awards and sheets' times, but sheets alone are no raid", function()
  expect.equal(starts({ 31 }, { { kind = "kill", at = hour(29), encounter = 628 } }), { 32, 54 })
  expect.equal(starts({ 29, 31 }, { { kind = "void", id = "29", at = hour(29) } }), { 32, 54 })
  expect.equal(starts({ 31 }, { sheetAt(29) }), { 32, 54 })
  expect.equal(
    starts({ 31 }, { { kind = "sheet", id = "s", imported = hour(1), starts = hour(29), players = {} } })[1],
    32
  )
  expect.equal(starts({ 31 }, { sheetAt(29, true) }), { 30, 54 })
  expect.equal(starts({}, { sheetAt(29), sheetAt(31) }), { 30, 54 })
end)

it("a raid that begins eighteen hours after the night's first is the next night's", function()
  expect.equal(starts({ 7, 24.5 }), { 30, 54 })
  expect.equal(starts({ 7, 15, 25, 28, 31 }), { 25, 54 })
end)

it("takes a start that the bot moved for that night alone, and moves it further for later loot", function()
  local offsets = { { 20000, 0 }, { THURSDAY + 1, -11 * HOUR }, { THURSDAY + 2, 0 } }
  local moved, calendar = starts({ 29, 33, 37, 40 }, {}, offsets)
  expect.equal(moved, { 41, 54 })
  for night = THURSDAY - 1, THURSDAY + 2 do
    expect.equal(calendar:evening(night), hour((night - THURSDAY) * 24 + 20))
    expect.equal(
      { calendar:nightOf(calendar:start(night)), calendar:nightOf(calendar:start(night) - 1) },
      { night, night - 1 }
    )
  end
  offsets[2][2] = -2 * HOUR
  expect.equal(starts({ 29, 31, 33 }, {}, offsets), { 34, 54 })
end)

local function acrossSix()
  local looter = Looter.new():advance(10 * HOUR):sheet("week1", { Isquith = { TALISMAN }, Nyxara = { FANG } })
  looter:award(TRASH, nil)
  return looter
end

it("a raid across 06:00 earns once, and its late win counts against its reserve", function()
  local looter = acrossSix()
  looter:advance(2 * HOUR):award(FANG, "Nyxara")
  expect.has(looter:pb("addraid"), "Added Thu 27 Aug: 1 bonus granted, 1 won")
  expect.has(looter:pb("addraid"), "added already")
  expect.equal(looter:standings(), "Isquith 30627 +10\nNyxara 30103 main-hand 1 false")
end)

it("a correction after 06:00 still follows the grants when the raid goes on", function()
  local looter = acrossSix()
  looter:pb("addraid")
  looter:advance(1.5 * HOUR):pb("set Isquith 30627 5")
  looter:award(TRASH, nil)
  expect.equal(looter:bonus("Isquith", TALISMAN), 5)
end)

it("a moved start outlasts the checkpoint, wherever that falls", function()
  local looter = acrossSix()
  looter:advance(2 * HOUR):award(FANG, "Nyxara")
  looter:pb("addraid")
  looter:daysLater(27)
  for _ = 1, 4 do
    local team = looter:daysLater(1):addon().team
    looter:run(team.replace, team, nil, team:lines())
    expect.equal(looter:reload():bonus("Isquith", TALISMAN), 10)
    expect.equal(looter:addon().team.ledger:loot()[2].night, THURSDAY)
  end
  expect.truthy(looter:addon().team.saved.checkpoint.night > THURSDAY + 1)
end)

it("makes a checkpoint of older rules again", function()
  local looter = Looter.new():losingNight("week1"):daysLater(60)
  local checkpoint = looter:addon().team.saved.checkpoint
  checkpoint.zoneStarts, checkpoint.balances[1][3] = nil, 20
  expect.equal(looter:reload():bonus("Isquith", TALISMAN), 10)
end)
