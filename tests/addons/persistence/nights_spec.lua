local Looter = require("persistence.looter")
local TALISMAN, FANG, BELT, COIL = Looter.TALISMAN, Looter.FANG, Looter.BELT, Looter.COIL
local VASHJ = 628

local function copied(looter)
  local text = looter:text()
  looter:escape()
  return text
end

it("grants each unfilled reserve once, with a receipt and a prompt to reload", function()
  local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN, TALISMAN }, Nyxara = { TALISMAN, FANG } })
  looter:award(FANG, "Nyxara")
  expect.has(looter:pb("addraid"), "Added Thu 27 Aug: 2 bonuses granted, 1 won.")
  expect.has(looter:text("Receipt"), "Granted (2)\nIsquith: Tsunami Talisman +10, now 10")
  expect.has(looter:text("Receipt"), "SR won and reset (1)\nNyxara: Fang of Vashj")
  looter:checkLayout()
  expect.equal(looter:click("Reload now").reloads, 1)
  expect.has(looter:pb("closeweek"), "added already")
  expect.equal(looter:bonus("Isquith", TALISMAN), 10)
end)

it("an award, an edit or an un-award after the close still counts", function()
  local looter = Looter.new():losingNight("week1"):daysLater(7):losingNight("week2")
  local checksum = looter:award(TALISMAN, "Isquith")
  expect.equal({ looter:bonus("Isquith", TALISMAN), looter:bonus("Nyxara", TALISMAN) }, { 0, 20 })
  looter:gargul("edit", checksum, "Nyxara")
  expect.equal({ looter:bonus("Isquith", TALISMAN), looter:bonus("Nyxara", TALISMAN) }, { 20, 0 })
  looter:gargul("unaward", checksum)
  expect.equal(looter:bonus("Nyxara", TALISMAN), 20)
end)

it("clearing Gargul's history takes nothing back", function()
  local looter = Looter.new():losingNight("week1")
  looter:award(TALISMAN, "Isquith")
  looter:gargul("clearHistory")
  expect.equal(looter:reload():bonus("Isquith", TALISMAN), 0)
end)

it("finds another officer's edit, which Gargul does not announce", function()
  local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN }, Nyxara = { TALISMAN } })
  looter:gargul("edit", looter:award(TALISMAN, "Isquith"), "Nyxara", "Gorrim")
  looter:pb("addraid")
  expect.equal({ looter:bonus("Isquith", TALISMAN), looter:bonus("Nyxara", TALISMAN) }, { 10, 0 })
end)

it("an edit or an un-award reaches the award's team, while another is active or tracking is off", function()
  for _, command in ipairs({ "team create Alts", "track off" }) do
    local looter = Looter.new():losingNight("week1")
    local talisman, fang = looter:award(TALISMAN, "Isquith"), looter:award(FANG, "Isquith")
    looter:advance(60):pb(command)
    looter:gargul("edit", talisman, "Nyxara")
    looter:gargul("unaward", fang)
    looter:pb("team use Main")
    expect.equal(
      { looter:bonus("Isquith", TALISMAN), looter:bonus("Nyxara", TALISMAN), looter:bonus("Isquith", FANG) },
      { 10, 0, 10 }
    )
  end
end)

it("undoing a sheet makes its raid somebody else's", function()
  local looter = Looter.new():losingNight("week1"):daysLater(1):sheet("pug", { Isquith = { TALISMAN }, One = { FANG } })
  expect.has(looter:pb("undo"), "/pb trustsheet")
  expect.equal(looter:rollOff(TALISMAN, { { "Isquith", 50 } }):rolls(), { "Isquith 50 SR" })
  looter:award(TALISMAN, "Isquith")
  expect.equal(looter:bonus("Isquith", TALISMAN), 10)
  expect.has(looter:pb("trustsheet"), "Took in 1 award")
end)

it("turning tracking on points out a sheet that was imported while it was off", function()
  local looter = Looter.new():losingNight("week1")
  looter:pb("track off")
  expect.lacks(looter:advance(60):pb("track on"), "trustsheet")
  looter:daysLater(7):pb("track off")
  expect.has(looter:sheet("week2", { Isquith = { TALISMAN } }):pb("track on"), "/pb trustsheet")
end)

it("no command writes to Gargul's data", function()
  local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN } })
  looter:rollOff(TALISMAN, { { "Isquith", 5 } }):award(TALISMAN, "Nyxara")
  local before = looter:addon().Json.encode(looter.env.GargulDB)
  for _, line in ipairs({ "addraid", "importwins all everyone", "checksr", "clearloot", "undo" }) do
    looter:pb(line)
  end
  expect.equal(looter:addon().Json.encode(looter.env.GargulDB), before)
end)

it("keeps a sheet that Gargul has forgotten, and reminds of its open night", function()
  local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN } }):kill(VASHJ)
  expect.has(looter:clearChat():daysLater(2):printed(), "Thu 27 Aug has loot but no bonuses yet")
  expect.equal(looter.env.GargulDB.SoftRes, {})
  expect.has(looter:pb("addraid"), "Added Thu 27 Aug: 1 bonus granted")
  expect.has(looter:pb("addraid"), "Sat 29 Aug has no reserve sheet")
  expect.has(looter:pb("addraid 2026-09-30"), "has not come yet")
end)

it("covers only the raids that were run, unless told otherwise", function()
  local looter = Looter.new():sheet("both", { Isquith = { TALISMAN, COIL } }):kill(VASHJ):kill(733, 0)
  expect.has(looter:pb("addraid"), "1 bonus granted, 1 not run")
  expect.has(looter:pb("addraid kara"), "Nobody reserved anything in Karazhan")
  looter:pb("addraid tempest")
  expect.equal({ looter:bonus("Isquith", TALISMAN), looter:bonus("Isquith", COIL) }, { 10, 10 })
end)

it("counts as present whoever is in the group or was at a kill", function()
  local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN }, Nyxara = { TALISMAN }, Gorrim = { FANG } })
  expect.has(looter:pb("addraid present"), "You are in no group")
  looter:setGroup({ "Isquith" }):kill(VASHJ):setGroup({ "Nyxara" })
  expect.has(looter:pb("addraid here"), "2 bonuses granted, 1 absent")
  expect.equal(looter:bonus("Gorrim", FANG), 0)
end)

it("a pug earns nothing until they join the guild", function()
  local reserves = { Isquith = { TALISMAN }, Stranger = { TALISMAN } }
  local looter = Looter.new():sheet("week1", reserves)
  expect.has(looter:pb("addraid"), "1 bonus granted, 1 pug")
  looter:daysLater(7):setGuild({ "Isquith", "Stranger" }):sheet("week2", reserves):pb("addraid")
  expect.equal({ looter:bonus("Isquith", TALISMAN), looter:bonus("Stranger", TALISMAN) }, { 20, 10 })
end)

it("a friend who was ineligible is a friend again", function()
  local looter = Looter.new()
  looter:pb("friend Stranger")
  looter:pb("ineligible Stranger")
  looter:pb("clearineligible")
  expect.has(looter:pb("friends"), "Friends: Stranger.")
  looter:pb("unfriend stranger")
  expect.has(looter:pb("friends"), "none")
end)

it("a correction made after a close follows its grant, and one made before comes first", function()
  local looter = Looter.new():sheet("week1", { Isquith = { TALISMAN, FANG } })
  looter:pb("set Isquith fang of vashj 5")
  looter:pb("addraid")
  looter:pb("set Isquith 30627 5")
  expect.equal({ looter:bonus("Isquith", FANG), looter:bonus("Isquith", TALISMAN) }, { 15, 5 })
  looter:pb("reopen")
  expect.equal({ looter:bonus("Isquith", FANG), looter:bonus("Isquith", TALISMAN) }, { 5, 5 })
end)

it("undoes change after change, across a reload, and only its own team's", function()
  local looter = Looter.new():losingNight("week1")
  looter:pb("add Isquith [Tsunami Talisman] 7")
  looter:pb("clearpb")
  looter:reload():pb("team create Wednesday Alts")
  expect.has(looter:pb("undo"), "no change")
  looter:pb("team use main")
  for _, points in ipairs({ 17, 10, 0 }) do
    expect.has(looter:pb("undo"), "Undid")
    expect.equal(looter:bonus("Isquith", TALISMAN), points)
  end
  expect.has(looter:pb("log"), "Aldwyck: Isquith, Tsunami Talisman: 10 to 17 (undone)")
end)

it("ignores a stranger's sheet and its loot until it is trusted", function()
  local looter = Looter.new():losingNight("week1"):daysLater(1)
  looter:sheet("pug", { Isquith = { TALISMAN }, One = { FANG }, Two = { FANG }, Three = { FANG } })
  expect.has(looter:printed(), "/pb trustsheet")
  expect.equal(looter:rollOff(TALISMAN, { { "Isquith", 50 } }):rolls(), { "Isquith 50 SR" })
  looter:award(TALISMAN, "Isquith")
  expect.equal(looter:reload():bonus("Isquith", TALISMAN), 10)
  expect.has(looter:pb("trustsheet"), "Took in 1 award")
  expect.equal(looter:bonus("Isquith", TALISMAN), 0)
end)

it("records nothing while tracking is off, nags at login, and backfills around it", function()
  local looter = Looter.new():losingNight("week1"):daysLater(1)
  looter:pb("track off")
  looter:sheet("pug", { Isquith = { 32837, 32838, 32235 } }):kill(VASHJ):award(TALISMAN, "Isquith")
  expect.has(looter:clearChat():reload():printed(), "NOT being tracked")
  looter:advance(60):pb("track on")
  expect.has(looter:reload():pb("importwins all"), "1 skipped: loot tracking was off")
  expect.has(looter:pb("histaudit 2026-08-28"), "Tsunami Talisman (Leotheras the Blind), to Isquith: skipped")
  expect.has(looter:pb("phase"), "Phase 2")
  expect.equal(looter:bonus("Isquith", TALISMAN), 10)
end)

it("backfills the team's wins from before the addon, once", function()
  local looter = Looter.new():sheet("week1", { Isquith = { FANG } })
  local function old(days, winner, item)
    local at = looter:now() - days * 86400
    looter.env.GargulDB.AwardHistory["9" .. days .. item] =
      { checksum = "9" .. days .. item, itemId = item, awardedTo = winner, timestamp = at }
  end
  old(400, "Isquith-SilverPine", TALISMAN)
  old(10, "ISQUITH", BELT)
  old(10, "||de||", FANG)
  old(9, "Stranger", FANG)
  old(9, "||de||", BELT)
  looter.env.GargulDB.AwardHistory.broken = { timestamp = "soon" }
  expect.has(looter:pb("importwins 30"), "Took in 2 awards")
  expect.has(looter:pb("importwins all"), "Took in 1 award")
  expect.has(looter:pb("importwins all everyone"), "Took in 2 awards")
  expect.has(looter:pb("importwins all"), "5 in the ledger")
  looter:reload():pb("slots")
  expect.has(copied(looter), "Tsunami Talisman (Trinket 1 of 2), Wed 23 Jul 2025")
end)

it("checks each sheet for repeats, locked slots and the limit", function()
  local looter = Looter.new()
    :sheet("week1", { Isquith = { FANG }, Nyxara = { BELT }, Gorrim = { BELT }, ["Ødrun"] = { BELT } })
  looter:award(FANG, "Isquith")
  looter:award(TALISMAN, "Nyxara", { OS = true })
  looter:pb("craft Gorrim |cffa335ee|Hitem:30040::::|h[Belt of Deep Shadow]|h|r")
  looter
    :daysLater(7)
    :sheet("week2", { Isquith = { 30082, BELT, COIL }, Nyxara = { TALISMAN }, Gorrim = { BELT, FANG, FANG } })
  for _, line in ipairs({
    "Second one-hander, your call: Isquith, Talon of Azshara (30082), has Fang of Vashj",
    "Repeat: Nyxara, Tsunami Talisman (30627), won Thu 27 Aug",
    "Slot locked: Gorrim, Belt of One-Hundred Deaths (30106), has Belt of Deep Shadow",
    "Over the limit: Gorrim, 3 of 2 SRs in Serpentshrine Cavern",
    "Under the limit: Nyxara, 1 of 2 SRs in Serpentshrine Cavern: Tsunami Talisman",
    "0 of 2 SRs: Ødrun",
  }) do
    expect.has(looter:printed(), line)
  end
  looter:pb("allowrepeat Nyxara 30627")
  looter:pb("craft remove Gorrim 30040")
  looter:pb("srlimit 3")
  local check = looter:pb("checksr")
  for _, gone in ipairs({ "Repeat", "Slot locked", "Over" }) do
    expect.lacks(check, gone)
  end
  looter:pb("revokerepeat Nyxara 30627")
  expect.has(looter:pb("srcheck"), "Repeat: Nyxara")
end)

it("a higher tier's sheet starts a phase, frees the slots, and keeps bonuses and history", function()
  local looter = Looter.new():losingNight("week1")
  looter:award(30105, "Isquith")
  looter:daysLater(7):sheet("bt", { Isquith = { 32837, 32838 }, Nyxara = { 32235, 32837 } })
  expect.has(looter:printed(), "Phase 3 starts on Thu 3 Sep, with Black Temple")
  looter:pb("slots")
  expect.has(copied(looter), "Nothing yet")
  looter:pb("export csv")
  expect.lacks(copied(looter), "Talisman")
  looter:pb("loot player ssc")
  expect.has(copied(looter), "Serpent Spine Longbow (MS), Thu 27 Aug - Serpentshrine Cavern, Lady Vashj")
  looter:pb("activeraids add ssc")
  expect.has(looter:pb("phasestart 2026-08-01"), "since Sat 1 Aug. Active raids: Black Temple, Serpentshrine Cavern")
  looter:pb("slots")
  expect.has(copied(looter), "Serpent Spine Longbow (Ranged)")
  expect.has(looter:pb("player isquith"), "Tsunami Talisman +10")
end)

it("lists a two-hander under both hands, and a token once its slot is picked", function()
  local looter = Looter.new()
  looter:award(30090, "Gorrim")
  looter:award(32405, "Gorrim")
  expect.has(looter:pb("pickslot Gorrim 30090 neck"), "no choice")
  looter:award(18422, "Gorrim")
  expect.has(looter:pb("pickslot Gorrim 18422 feet"), "can become: neck, finger, trinket")
  looter:pb("pickslot Gorrim 18422 ring")
  looter:pb("lockedslots")
  local text = copied(looter)
  for _, line in ipairs({ "World Breaker [2H] (Main hand)", "World Breaker [2H] (Off hand)", "(Ring 1 of 2)" }) do
    expect.has(text, line)
  end
  looter:pb("clearloot")
  expect.equal(looter:standings(), "")
end)

it("counts a boss once a night, from kills and drops, on top of an officer's count", function()
  local looter = Looter.new():kill(VASHJ):kill(1234)
  looter:award(FANG, nil)
  looter:daysLater(7):award(BELT, "Isquith")
  expect.has(looter:pb("kills dates vashj"), "Lady Vashj: 2 kills.\n  Thu 27 Aug, Thu 3 Sep")
  looter:pb("bosskills set 5 Vashj")
  expect.has(looter:daysLater(7):kill(VASHJ):pb("bosskills"), "Lady Vashj 6")
  looter:pb("bosskills auto Vashj")
  expect.has(looter:daysLater(60):pb("bosskills"), "Lady Vashj 3")
end)

it("takes a sheet's name as the winner who differs only in accents", function()
  local looter = Looter.new():sheet("week1", { eloise = { TALISMAN, FANG }, ["øDRUN"] = { FANG } })
  looter:award(TALISMAN, "Eloìse")
  looter:pb("addraid")
  expect.equal(looter:standings(), "Eloìse 30103 +10\nEloìse 30627 trinket 1 false\nØdrun 30103 +10")
  expect.has(looter:pb("player odrun"), "Ødrun: 1 bonus")
end)

it("a sheet imported again replaces itself, with or without an id", function()
  for _, id in ipairs({ "week1", false }) do
    local looter = Looter.new():sheet(id or nil, { Isquith = { TALISMAN }, Nyxara = { FANG } })
    looter:advance(60):sheet(id or nil, { Isquith = { BELT }, Nyxara = { FANG } }):pb("addraid")
    expect.equal(looter:standings(), "Isquith 30106 +10\nNyxara 30103 +10")
  end
end)

it("applies house rules from the coming night", function()
  local looter = Looter.new():losingNight("week1")
  expect.has(looter:pb("rules cap 22"), "Earning stops at 22 from Fri 28 Aug")
  looter:pb("increment 15")
  expect.equal(looter:bonus("Isquith", TALISMAN), 10)
  expect.equal(looter:daysLater(7):losingNight("week2"):bonus("Isquith", TALISMAN), 22)
  expect.has(looter:pb("rules"), "Increment 15. Cap: 22. Once a lockout: off")
end)
