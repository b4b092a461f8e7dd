-- The sheet of a raid that was locked in Discord reaches Gargul with nothing pasted. The clock starts at 19:00.
local Discord = require("persistence.discord")
local Files = require("files")
local Looter = require("persistence.looter")
local TALISMAN, COIL = Looter.TALISMAN, Looter.COIL

local HOUR, DAY, SEVEN = 3600, 86400, 1787871600
local BOTH = "raid1: Isquith Nyxara"

-- Serpentshrine Cavern at 20:00, but for these changes.
local function raid(changes)
  local reserves = { { "Isquith", TALISMAN }, { "Nyxara", TALISMAN } }
  local made = { id = "raid1", starts = SEVEN + HOUR, updated = SEVEN - HOUR, reserves = reserves }
  for field, value in pairs(changes or {}) do
    made[field] = value
  end
  return made
end

local LATE = raid({
  updated = SEVEN,
  reserves = { { "Gorrim", TALISMAN }, { "Isquith", TALISMAN } },
})
local KEEP = raid({ id = "raid2", starts = SEVEN + 3 * HOUR, reserves = { { "Gorrim", COIL } } })

local function watched(looter, raids, alts)
  local strings = { Discord.string(looter, raids), alts and Discord.string(looter, alts, "Alts") }
  return looter:fromWatcher(Discord.file(strings))
end

local function bonuses(looter)
  return (looter:standings():gsub("\n", ", "))
end

it("loads tonight's raid once, and says so in one line", function()
  local looter = watched(Looter.new(), { raid(), raid({ id = "raid0", starts = SEVEN + 7 * DAY }) })
  expect.equal({ looter:loaded(), #looter.chat }, { BOTH, 1 })
  expect.has(looter:printed(), "Loaded the sheet of Serpentshrine Cavern at 20:00 into Gargul: 2 players.")
  expect.equal(looter:settle():printed(), "")
  looter:pb("set Isquith 30627 20")
  expect.equal(looter:rollOff(TALISMAN, { { "Isquith", 50 } }):rolls(), { "Isquith 70 PB +20 (roll 50), SR" })
end)

it("loads the raid of a stored string of format 1, when that is pasted", function()
  local looter = Looter.new():paste(Files.read("tests/addons/persistence/fixtures/string-1-raid.txt"))
  expect.equal(looter:loaded(), "raid1a2b3c4d: Isquith Nyxara")
end)

it("waits until a raid is near, and leaves one that is past or closed", function()
  local looter = watched(Looter.new(), { raid({ starts = SEVEN + 5 * HOUR }) })
  expect.equal(looter:loaded(), "nothing")
  expect.equal(looter:advance(2 * HOUR):loaded(), BOTH)
  expect.equal(watched(Looter.new(), { raid({ starts = SEVEN - 9 * HOUR }) }):loaded(), "nothing")

  local closed = Looter.new():paste(Discord.string(Looter.new(), { raid() }))
  closed:pb("addraid")
  closed:logout().saved.Gargul = nil
  expect.equal(closed:login():advance(5):loaded(), "nothing")
end)

it("loads a raid until each of its instances is closed", function()
  local both = raid({ reserves = { { "Isquith", TALISMAN }, { "Nyxara", COIL } } })
  local looter = Looter.new():paste(Discord.string(Looter.new(), { both }))
  for _, case in ipairs({ { "ssc", BOTH }, { "tk", "nothing" } }) do
    looter:pb("addraid " .. case[1])
    looter:logout().saved.Gargul = nil
    expect.equal(looter:login():advance(5):loaded(), case[2])
  end
end)

it("loads a sheet again that Gargul dropped after ten hours, without asking", function()
  local looter = watched(Looter.new(), { raid({ starts = SEVEN + 3 * HOUR }) })
  expect.equal(looter:advance(10.5 * HOUR):settle():loaded(), BOTH)
  expect.lacks(looter:text(), "again")
end)

it("a late joiner's version replaces the loaded one, and an older string never replaces a newer paste", function()
  local looter = watched(watched(Looter.new(), { raid() }), { LATE })
  expect.has(looter:printed(), "Loaded the new sheet")
  local pasted = watched(Looter.new(), { raid() })
  pasted:gargul("paste", Discord.gargul(pasted, LATE))
  for _, each in ipairs({ looter, pasted:advance(2):settle() }) do
    expect.equal(each:loaded(), "raid1: Gorrim Isquith")
    each:pb("addraid")
    expect.equal(bonuses(each), "Gorrim 30627 +10, Isquith 30627 +10")
  end
end)

it("a cancelled raid is not loaded, is taken out of Gargul and earns nothing", function()
  local cancelled = raid({ updated = SEVEN, reserves = {} })
  expect.equal(watched(Looter.new(), { cancelled }):loaded(), "nothing")
  local looter = watched(Looter.new(), { raid() })
  looter:award(30107, nil)
  expect.has(watched(looter, { cancelled }):printed(), "is cancelled")
  expect.equal(looter:settle():loaded(), "nothing")
  expect.has(looter:pb("loadsheet"), "no sheet")
  expect.has(looter:pb("addraid"), "has no reserve sheet")
  expect.equal(watched(looter, { raid({ updated = SEVEN + 1 }) }):loaded(), BOTH)
end)

it("a raid that moves to another night goes with it", function()
  local looter = watched(watched(Looter.new(), { raid() }), { raid({ updated = SEVEN, starts = SEVEN + DAY }) })
  expect.has(looter:printed(), "has moved to Fri 28 Aug")
  expect.equal(looter:loaded(), "nothing")
  expect.has(looter:pb("addraid"), "has no reserve sheet")
  expect.equal(looter:daysLater(1):advance(5):loaded(), BOTH)
  looter:pb("addraid")
  expect.equal(bonuses(looter), "Isquith 30627 +10, Nyxara 30627 +10")
end)

it("a raid's sheet earns on no other night, whatever is handed out with it", function()
  local looter = watched(Looter.new(), { raid() })
  looter:pb("addraid")
  looter:daysLater(1):gargul("paste", Discord.gargul(looter, raid()))
  looter:award(30107, nil)
  expect.has(looter:pb("addraid"), "counts only on the night of its raid")
  expect.equal(looter:bonus("Isquith", TALISMAN), 10)
end)

it("offers the sheet when another is loaded, with a dialog the first time", function()
  local looter = watched(Looter.new():sheet("pug", { Stranger = { COIL } }), { raid() })
  expect.has(looter:printed(), "but Gargul has another sheet loaded. /pb loadsheet loads it.")
  looter:checkLayout():click("Cancel"):settle()
  expect.equal(looter:loaded(), "pug: Stranger")
  expect.has(looter:printed(), "/pb loadsheet")
  expect.lacks(looter:text(), "Load it")
  looter:pb("loadsheet")
  expect.equal(looter:loaded(), BOTH)
  expect.has(looter:pb("loadsheet"), "has a sheet loaded already")
end)

it("only offers the sheet in a pug, whose loot it would make the team's", function()
  local looter = watched(Looter.new():setGroup({ "Pell", "Rook", "Wren", "Tam", "Oss", "Vey" }), { raid() })
  expect.equal(looter:loaded(), "nothing")
  expect.equal(looter:click("Load it"):loaded(), BOTH)
end)

it("leaves out a sheet that was cleared, in any version, until it is asked for", function()
  local looter = watched(Looter.new(), { raid() })
  looter:gargul("clearSheet")
  expect.equal({ looter:settle():printed(), watched(looter, { LATE }):loaded() }, { "", "nothing" })
  expect.has(looter:rollOff(TALISMAN, {}):printed(), "/pb loadsheet loads tonight's")
  looter:pb("loadsheet")
  expect.equal(looter:loaded(), "raid1: Gorrim Isquith")
  expect.equal(looter:daysLater(3):addon().db.raids, {})
end)

it("does nothing on a character that is not tracked", function()
  local looter = Looter.new()
  looter:pb("track off")
  expect.equal({ watched(looter, { raid() }):loaded(), looter:printed() }, { "nothing", "" })
  expect.has(looter:pb("loadsheet"), "/pb track on")
end)

it("offers another team's raid, and counts it for that team alone", function()
  local looter = watched(Looter.new(), {}, { raid() })
  expect.has(looter:printed(), "team Alts's Serpentshrine Cavern at 20:00, but team Main is active")
  local pasted = watched(Looter.new(), {}, { raid() }):click("Cancel")
  pasted:gargul("paste", Discord.gargul(pasted, raid()))
  for _, each in ipairs({ looter:click("Load it"), pasted:advance(2) }) do
    each:pb("addraid")
    expect.equal({ each:addon().team.saved.name, each:bonus("Isquith", TALISMAN) }, { "Alts", 10 })
    expect.equal(each:addon().teams[1].ledger.sheets, {})
  end
  expect.equal(watched(Looter.new(), { KEEP }, { raid() }):loaded(), "raid2: Gorrim")
end)

it("offers a night's second raid when its time comes, or loads it once the first is closed", function()
  local looter = watched(Looter.new(), { raid(), KEEP })
  expect.equal({ looter:advance(2 * HOUR):settle():loaded(), looter:printed() }, { BOTH, "" })
  expect.equal(looter:advance(HOUR):settle():loaded(), BOTH)
  expect.equal({ looter:click("Load it"):settle():loaded(), looter:printed() }, { "raid2: Gorrim", "" })

  looter = watched(Looter.new(), { raid(), KEEP })
  looter:advance(2 * HOUR):award(30107, nil)
  looter:pb("addraid")
  expect.equal(bonuses(looter), "Isquith 30627 +10, Nyxara 30627 +10")
  expect.equal(looter:settle():loaded(), "raid2: Gorrim")
  looter:award(29924, nil)
  expect.equal(looter:bonus("Gorrim", COIL), 10)
end)

it("asks which of two raids at one time is the looter's, and keeps the choice", function()
  local looter = watched(Looter.new(), { raid(), raid({ id = "raid2", reserves = { { "Gorrim", TALISMAN } } }) })
  expect.equal(looter:loaded(), "nothing")
  looter:click("Load it"):pb("loadsheet")
  expect.equal({ looter:advance(HOUR):settle():loaded(), looter:printed() }, { "raid2: Gorrim", "" })
end)

it("pays both of two like raids on one night, and not a site's sheet beside them", function()
  local other =
    raid({ id = "raid2", reserves = { { "Isquith", TALISMAN }, { "Nyxara", TALISMAN }, { "Ødrun", TALISMAN } } })
  local looter = watched(Looter.new(), { other, raid({ updated = SEVEN }) }):escape()
  looter:sheet("site", { Isquith = { Looter.FANG }, Gorrim = { TALISMAN } })
  expect.has(looter:printed(), "earns in place of this one")
  looter:award(30107, nil)
  looter:pb("addraid")
  expect.equal(bonuses(looter), "Isquith 30627 +10, Nyxara 30627 +10, Ødrun 30627 +10")
end)

it("sends the sheet to the raid only for the master looter, and never a hidden one", function()
  for _, row in ipairs({ { true, false, 1 }, { true, true, 0 }, { false, false, 0 } }) do
    local looter = Looter.new():setGroup({ "Isquith", "Nyxara" })
    looter.isMasterLooter = row[1]
    expect.equal(watched(looter, { raid({ hidden = row[2] }) }).env.Gargul.play.broadcasts, row[3])
  end
end)

local LOOKALIKES = { { "Eloise", TALISMAN }, { "Isqiuth", TALISMAN }, { "Nyxara", TALISMAN } }

-- Two guests are late, and two members with names like theirs have reserved nothing.
local function amongLookalikes()
  return Looter.new():setGroup({ "Eloìse", "Isquith", "Nyxara" })
end

local function checkExact(looter)
  looter:pb("friend Eloise")
  looter:pb("set Eloise 30627 30")
  looter:rollOff(TALISMAN, { { "Eloìse", 50 }, { "Isquith", 40 } })
  expect.lacks(table.concat(looter:rolls()), "PB +")
  expect.lacks(table.concat(looter:rolls()), "SR as")
  looter:award(TALISMAN, "Eloìse")
  expect.lacks(looter:pb("addraid"), "misspelt")
  expect.equal({ looter:bonus("Eloise", TALISMAN), looter:bonus("Isquith", TALISMAN) }, { 40, 0 })
end

it("keeps exact names, whether the sheet is loaded or pasted, with or without the bot's string", function()
  local exact = raid({ reserves = LOOKALIKES })
  local pasted = watched(amongLookalikes(), { exact })
  pasted:gargul("paste", Discord.gargul(pasted, exact))
  local alone = amongLookalikes()
  alone:gargul("paste", Discord.gargul(alone, raid({ reserves = LOOKALIKES, exactNames = true })))
  for _, looter in ipairs({ watched(amongLookalikes(), { exact }), pasted, alone }) do
    expect.equal(looter:advance(2):loaded(), "raid1: Eloise Isqiuth Nyxara")
    checkExact(looter)
  end
end)

it("counts exact names even if Gargul repaired them before the bot's string came", function()
  local looter, exact = amongLookalikes(), raid({ reserves = LOOKALIKES })
  looter:gargul("paste", Discord.gargul(looter, exact))
  expect.equal(looter:advance(2):loaded(), "raid1: eloìse isquith Nyxara")
  checkExact(watched(looter, { exact }))
end)
