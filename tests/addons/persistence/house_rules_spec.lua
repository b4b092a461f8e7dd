-- The bench, absence, alts and the newer house rules, as an officer meets them in game.
local Discord = require("persistence.discord")
local Looter = require("persistence.looter")
local TALISMAN, FANG, BELT = Looter.TALISMAN, Looter.FANG, Looter.BELT

local function nightOf(looter, id, reserves, choices)
  looter:daysLater(7):sheet(id, reserves):award(30107, nil)
  local said = looter:pb("addraid " .. (choices or ""))
  looter:escape()
  return said
end

local function sharing()
  local looter = Looter.new():losingNight("week1"):daysLater(7)
  looter:pb("alt Gorrim Isquith")
  looter:pb("rules person on")
  return looter
end

it("sets, shows and ends each rule, and refuses what the bot would", function()
  local looter = Looter.new()
  for _, line in ipairs({
    "absence 2 5",
    "exclude Tsunami Talisman",
    "exclude 30103",
    "earning 1",
    "person on",
    "slots reserves",
  }) do
    expect.has(looter:pb("rules " .. line), "from Thu 27 Aug")
  end
  local shown = "Reserves that earn: 1. Bonuses follow the person: on. Absence: 5 off after 2 in a row. "
    .. "Excluded items: Fang of Vashj, Tsunami Talisman. Slot locks: reserves."
  expect.has(looter:reload():pb("rules"), shown)
  for _, case in ipairs({
    { "rules absence 21", "1 to 20" },
    { "rules absence 2 1001", "1 to 1000" },
    { "rules absence", "Say after how many" },
    { "rules short 3", "a night that began one" },
    { "rules short 7 2026-08-25", "1 to 6" },
    { "rules slots some", "all, reserves, off" },
    { "rules exclude off", "Name the item" },
    { "increment 1001", "0 to 1000" },
  }) do
    expect.has(looter:pb(case[1]), case[2])
  end
  expect.has(looter:pb("rules short 3 2026-08-25"), "every 3 days from Tue 25 Aug")
  for _, line in ipairs({ "short 3 off", "absence off", "exclude 30103 off", "earning off", "person off", "slots off" }) do
    looter:pb("rules " .. line)
  end
  shown = "Reserves that earn: off. Bonuses follow the person: off. Absence: off. "
    .. "Excluded items: Tsunami Talisman. Slot locks: off."
  expect.has(looter:pb("rules"), shown)
end)

it("takes the bench in the Add Raid dialog, and does not count it as absent", function()
  local looter = Looter.new():losingNight("week1"):daysLater(7):setGroup({ "Gorrim" })
  looter:sheet("week2", { Gorrim = { FANG }, Nyxara = { BELT } }):slash("/pb"):click("Add Raid PB")
  looter:click("Only players who were there"):type("Names on the bench", "isquith, Nobody")
  expect.has(looter:text("Add a raid"), 'is called "Nobody"')
  looter:type("Names on the bench", "isquith, Nyxara"):checkLayout()
  expect.has(looter:text("Add a raid"), "4 bonuses granted")
  expect.has(looter:click("Add PB"):text("Receipt"), "Isquith, on the bench: Fang of Vashj +10, now 20")
  expect.has(looter:pb("addraid present"), "was added already")
  expect.equal({ looter:bonus("Nyxara", BELT), looter:bonus("Nyxara", TALISMAN) }, { 20, 10 })
end)

it("lets a later word take back an absence, and says who has nothing to earn on", function()
  local looter = Looter.new():setGroup({ "Nyxara" })
  looter:sheet("week1", { Isquith = { FANG }, Nyxara = { FANG } }):pb("friend Guest")
  expect.has(looter:pb("addraid present"), "1 absent")
  expect.has(looter:pb("addraid bench Isquith Guest"), "Guest is on the bench, but has no open reserve")
  expect.equal(looter:bonus("Isquith", FANG), 10)
  expect.has(looter:pb("addraid bench Isquith"), "was added already")
  expect.has(looter:pb("addraid bench"), "name the players")
end)

it("does not count as absent a player who only won, rolled or was at a kill", function()
  local looter = Looter.new()
  looter:pb("rules absence 1")
  local all = { Isquith = { FANG }, Nyxara = { FANG }, Gorrim = { FANG }, ["Ødrun"] = { FANG }, Aldwyck = { FANG } }
  nightOf(looter, "week1", all)
  looter:daysLater(7):sheet("week2", { Aldwyck = { FANG } }):setGroup({ "Gorrim" }):kill(628)
  looter:rollOff(BELT, { { "Nyxara", 5 } }):award(BELT, "Isquith")
  expect.has(looter:pb("addraid"), "1 lost to absence")
  expect.equal(
    looter:standings():gsub("Isquith 30106[^\n]*\n?", ""),
    "Aldwyck 30103 +20\nGorrim 30103 +10\nIsquith 30103 +10\nNyxara 30103 +10"
  )
end)

it("carries runs of absences and the bench's reserves across its checkpoint, and remakes one without them", function()
  local looter = Looter.new():losingNight("week1")
  looter:pb("rules absence 10 5")
  looter:pb("friend Gorrim")
  for week = 2, 10 do
    nightOf(looter, "week" .. week, { Gorrim = { FANG } })
  end
  local checkpoint = looter:escape():addon().team.saved.checkpoint
  expect.truthy(checkpoint.missed[1] and checkpoint.latest[1])
  checkpoint.missed, checkpoint.latest = nil, nil
  nightOf(looter, "week11", { Gorrim = { FANG } }, "bench Nyxara")
  expect.equal({ looter:bonus("Isquith", FANG), looter:bonus("Nyxara", BELT) }, { 5, 20 })
end)

it("gives an alt its person's bonus on a roll and in a whisper, and resets it on the alt's win", function()
  local looter = sharing():sheet("week2", { Gorrim = { TALISMAN }, Nyxara = { BELT } })
  looter:rollOff(TALISMAN, { { "Gorrim", 50 } })
  expect.has(looter:rolls()[1], "Gorrim 60 PB +10 (roll 50)")
  looter:hear("WHISPER", "Gorrim", "!pb"):advance(2)
  expect.has(looter.sent[#looter.sent].text, "Fang of Vashj +10, Tsunami Talisman +10")
  looter:award(TALISMAN, "Gorrim")
  expect.has(looter:pb("log 1"), "which resets +10")
  expect.equal(looter:bonus("Isquith", TALISMAN), 0)
  looter:pb("addraid")
  expect.has(looter:text("Receipt"), "Isquith (as Gorrim): Tsunami Talisman, was 10")
end)

it("shows a shared bonus once", function()
  local looter = sharing()
  expect.has(looter:pb("add Gorrim 30103 5"), "10 to 15")
  expect.has(looter:pb("player Gorrim"), "Gorrim (shared with Isquith): 2 bonuses")
  for _, line in ipairs({ "ui", "export csv" }) do
    local text = looter:escape():escape():slash("/pb " .. line):text()
    expect.equal(select(2, text:gsub("Fang of Vashj", "")), 1)
  end
  expect.has(looter:escape():slash("/pb ui"):text(), "Gorrim (alt of Isquith)")
  expect.has(looter:pb("remove Gorrim"), "whose bonuses stay with Isquith")
  expect.equal(looter:bonus("Isquith", FANG), 15)
end)

it("checks a sheet by person", function()
  local looter = sharing()
  looter:pb("rules forfeit on")
  local check = looter:sheet("week2", { Gorrim = { TALISMAN, BELT }, Nyxara = { TALISMAN, BELT } }):printed()
  expect.has(check, "1 thing to look at")
  expect.has(check, "Would forfeit: Gorrim, +10 on Fang of Vashj")
  check = looter:sheet("week2", { Gorrim = { TALISMAN, BELT }, Isquith = { FANG, BELT } }):printed()
  expect.lacks(check, "Would forfeit")
end)

it("links, lists and parts alts, and undoes a link", function()
  local looter = sharing()
  expect.has(looter:pb("alt Newalt Gorrim"), "Newalt is an alt of Isquith")
  expect.has(looter:pb("alt"), "Isquith: Gorrim, Newalt")
  expect.has(looter:pb("alt Newalt Isquith"), "already")
  expect.has(looter:pb("alt Nyxara Nyxara"), "their own alt")
  expect.has(looter:pb("alt Nyxara Nobody"), "No player")
  expect.has(looter:pb("alt Nyxara off"), "nobody's alt")
  looter:pb("alt Gorrim off")
  expect.equal({ looter:bonus("Gorrim", FANG), looter:bonus("Newalt", FANG) }, { 0, 10 })
  looter:pb("undo")
  expect.equal(looter:reload():bonus("Gorrim", FANG), 10)
end)

it("warns of a locked slot only under the rule for slots", function()
  local looter = Looter.new():losingNight("week1")
  looter:award(30107, "Nyxara")
  expect.has(looter:daysLater(7):sheet("week2", { Nyxara = { 30101 } }):printed(), "Slot locked")
  looter:pb("rules slots reserves")
  expect.lacks(looter:pb("checksr"), "Slot locked")
end)

-- The string of a team with nothing but these facts, in which Isquith has 30 on the talisman and Gorrim 40.
local function stringWith(looter, facts)
  local export = looter:addon().Import.read(Discord.string(looter, {}))
  local checkpoint = export.checkpoint
  checkpoint.balances = { { "Isquith", TALISMAN, 30 }, { "Gorrim", TALISMAN, 40 } }
  checkpoint.facts, checkpoint.latest = facts, {}
  return "RB2:" .. Discord.pack(looter, export)
end

it("keeps bonuses apart until the night from which they are shared", function()
  local looter = Looter.new()
  local from = looter:addon().team:calendar():ruleStart(looter:addon().team:tonight() + 7)
  local rule = { kind = "rule", from = from, name = "person", value = true }
  looter:paste(stringWith(looter, { { kind = "alt", player = "Gorrim", main = "Isquith" }, rule }))
  expect.equal(looter:standings(), "Gorrim 30627 +40\nIsquith 30627 +30")
  expect.equal(looter:daysLater(7):standings(), "Isquith 30627 +40")
end)

it("follows a trade from Discord, even behind its checkpoint, until the award is edited", function()
  local looter = Looter.new()
  local id = looter:award(TALISMAN, "Isquith")
  local trade = { from = "Isquith", resets = "giver" }
  local award = { kind = "award", id = id, at = looter:now(), item = TALISMAN, winner = "Gorrim", trade = trade }
  looter:paste(stringWith(looter, { award }))
  local traded = "Gorrim 30627 +40\nGorrim 30627 trinket 1 false"
  expect.equal(looter:standings(), traded)
  expect.equal(looter:daysLater(60):standings(), traded)
  expect.has(looter:slash("/pb loot player"):text(), "traded by Isquith")
  looter:gargul("edit", id, "Nyxara")
  expect.equal({ looter:bonus("Isquith", TALISMAN), looter:bonus("Gorrim", TALISMAN) }, { 30, 40 })
end)

it("goes by Discord's sign-ups where nothing was seen and no officer spoke", function()
  local looter = Looter.new()
  local now, night = looter:now(), looter:addon().team:tonight()
  local players = { { name = "Nyxara", items = { FANG } }, { name = "Ødrun", items = { FANG } } }
  looter:paste(stringWith(looter, {
    { kind = "rule", from = now - 86400, name = "absence", value = { nights = 1, lose = 5 } },
    { kind = "sheet", id = "raid1", imported = now, nights = { night }, players = players, out = { "Isquith" } },
    { kind = "close", at = now, signed_up = { Nyxara = "absent", ["Ødrun"] = "absent" } },
  }))
  looter:setGroup({ "Nyxara" }):kill(628)
  expect.equal(looter:standings(), "Gorrim 30627 +40\nIsquith 30627 +25\nNyxara 30103 +10")
end)
