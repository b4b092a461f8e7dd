-- Which sheet a night has, and in which version.
local Looter = require("persistence.looter")
local TALISMAN, FANG, BELT = Looter.TALISMAN, Looter.FANG, Looter.BELT
local THURSDAY, SERPENTSHRINE, KARAZHAN, PRINCE = 20692, 30107, 28770, 661

local function nightsOf(looter, id)
  return looter:addon().Lists.keys(looter:addon().team.ledger.sheets[id].nights)
end

it("a Serpentshrine sheet earns nothing on a night of Karazhan's loot or kills", function()
  for action, what in pairs({ award = KARAZHAN, kill = PRINCE }) do
    local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN } })
    looter[action](looter, what)
    expect.has(looter:pb("addraid"), "0 bonuses granted, 1 not run")
  end
end)

it("covers every raid of the sheet when the night's loot shows none", function()
  local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN, Looter.COIL } })
  looter:award(99001, nil)
  expect.has(looter:pb("addraid"), "2 bonuses granted")
end)

it("a sheet that is loaded in another raid stays on its own raid's nights", function()
  local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN } })
  looter:award(KARAZHAN, nil)
  expect.equal(nightsOf(looter, "week1"), { THURSDAY })
  looter:daysLater(1):sheet("week1", { Isquith = { TALISMAN } }):award(SERPENTSHRINE, nil)
  expect.equal(nightsOf(looter, "week1"), { THURSDAY + 1 })
  looter:daysLater(1):sheet("week1", { Isquith = { TALISMAN } }):award(KARAZHAN, nil)
  expect.has(looter:pb("addraid"), "Sat 29 Aug has no reserve sheet")
  looter:award(SERPENTSHRINE, nil)
  expect.equal(nightsOf(looter, "week1"), { THURSDAY + 1, THURSDAY + 2 })
end)

it("each night of a reused sheet has its own version, closed or not", function()
  local looter = Looter.new():sheet("same", { Isquith = { TALISMAN } })
  looter:award(SERPENTSHRINE, nil)
  looter:daysLater(7):sheet("same", { Isquith = { FANG } }):award(SERPENTSHRINE, nil)
  expect.lacks(looter:printed(), "all of its nights")
  looter:pb("addraid")
  looter:pb("addraid 2026-08-27")
  expect.equal(looter:standings(), "Isquith 30103 +10\nIsquith 30627 +10")
  expect.equal(looter:daysLater(60):standings(), "Isquith 30103 +10\nIsquith 30627 +10")
end)

it("a closed night keeps its reserves until it is reopened, with or without an id", function()
  for _, id in ipairs({ "week1", false }) do
    local looter = Looter.new():sheet(id or nil, { Isquith = { TALISMAN } })
    looter:pb("addraid")
    looter:advance(60):sheet(id or nil, { Isquith = { FANG } })
    expect.has(looter:printed(), "Tonight keeps the reserves that it was added with")
    expect.equal(looter:reload():standings(), "Isquith 30627 +10")
    looter:pb("reopen")
    looter:pb("addraid")
    expect.equal(looter:standings(), "Isquith 30103 +10")
  end
end)

it("a version is dated by its update, so one imported late still serves an open night", function()
  local looter = Looter.new()
  local before = looter:now()
  looter:sheet("week1", { Isquith = { TALISMAN } }, { updatedAt = before - 60 }):award(SERPENTSHRINE, nil)
  looter:daysLater(1):sheet("week1", { Isquith = { FANG } }, { updatedAt = before }):pb("addraid 2026-08-27")
  expect.equal(looter:standings(), "Isquith 30103 +10")
end)

it("a night that had no version in time takes the next day's correction, or else the earliest", function()
  for days, standings in ipairs({ "Isquith 30103 +10", "Isquith 30627 +10" }) do
    local looter = Looter.new()
    looter:award(SERPENTSHRINE, nil, { softresID = "week1" })
    looter:daysLater(days):sheet("week1", { Isquith = { TALISMAN } }):advance(60):sheet("week1", { Isquith = { FANG } })
    looter:pb("addraid 2026-08-27")
    expect.equal(looter:standings(), standings)
  end
end)

it("a win uses a reserve up for the nights of later versions too", function()
  local looter = Looter.new():sheet("same", { Isquith = { TALISMAN } })
  looter:award(TALISMAN, "Isquith")
  looter:daysLater(2):sheet("same", { Isquith = { TALISMAN, FANG } }):award(SERPENTSHRINE, nil)
  expect.has(looter:pb("addraid"), "1 bonus granted, 1 already won")
end)

it("takes the bot's versions as one sheet, to which a new import adds a night", function()
  local ns = Looter.new():addon()
  local zone, base = ns.Calendar.new({ { 20000, 0 } }), ns.Checkpoint.empty()
  local function version(id, night, items, isTheBots)
    local players, nights = { { name = "Isquith", items = items } }, isTheBots and { night }
    return {
      kind = "sheet",
      id = id,
      imported = zone:evening(night),
      players = players,
      nights = nights,
      named = isTheBots,
    }
  end
  local function award(night, item, winner)
    return {
      kind = "award",
      id = tostring(night),
      at = zone:evening(night),
      item = item,
      winner = winner,
      sheet = "same",
    }
  end
  local function close(night)
    return { kind = "close", at = zone:evening(night) }
  end
  base.facts = {
    version("same:2026-08-27", THURSDAY, { TALISMAN, BELT }, true),
    version("same", THURSDAY + 1, { TALISMAN, FANG }, true),
    award(THURSDAY, TALISMAN, "Isquith"),
    close(THURSDAY),
    close(THURSDAY + 1),
  }
  local own = {
    version("same", THURSDAY + 2, { TALISMAN, FANG, 30082 }),
    award(THURSDAY + 2, SERPENTSHRINE),
    close(THURSDAY + 2),
  }
  local ledger = ns.Ledger.build(base, own, zone)
  local bonuses = ns.Lists.map({ TALISMAN, BELT, FANG, 30082 }, function(item)
    return ledger:bonuses(THURSDAY + 3):of("Isquith", item)
  end)
  expect.equal(bonuses, { 0, 10, 20, 10 })
end)
