-- Gargul gives the reserves of a name that is not in the group to somebody present with a similar name.
local Looter = require("persistence.looter")
local TALISMAN, FANG = Looter.TALISMAN, Looter.FANG

--- The site's own text, in which Kohka has the reserves that Gargul's table gives to Shkia.
local PASTED =
  "eJytjrsOwjAMRX8FeWZIW4lSNmYYeIyog9W4tKJNpNggpKr/ThIeQrAhpsjHzrl3gJ4ENQrCYjJAq/0D22u+7tMNwnQCrWFBUxH7xQGYKyg9bVqtyXhUY8fkgcNW7wWd8FI8TvIiK9R8rtQYrtFpR0zuctcEA9ta3tkABnsK6SvbnGJ01SGHHTh7PFMgxko8icWE+sfP2DpTszT3aa9RFcVYRvA0b6jr/iBOEvUh3ll7+kUcKn6Jy/EGmnJ1NA=="

local function stolen()
  local looter = Looter.new({ members = { "Aldwyck", "Kohka", "Shkia", "Pell", "Rook" } })
  looter:sheet("week1", { Kohka = { TALISMAN }, Pell = { TALISMAN } }):pb("addraid")
  local kept = { shkia = { TALISMAN, 30099 }, Pell = { TALISMAN, 30110 }, Rook = { 30099, 30110 } }
  return looter:daysLater(7):sheet("Qx7Lm2Pa", kept, { importString = PASTED })
end

-- Imports a CSV in which Gargul has changed one name.
local function repaired(looter, typed, chosen)
  local csv = ("Class,Name,ItemId\r\nRogue,Nyxara,%d\r\nRogue, %s ,%d\r\n"):format(TALISMAN, typed, TALISMAN)
  return looter:sheet(nil, { [chosen] = { TALISMAN }, Nyxara = { TALISMAN } }, { importString = csv })
end

it("a late raider keeps their reserves and bonuses, and the officer is told on import", function()
  local looter = stolen()
  expect.has(looter:printed(), "Gargul gave Kohka's reserves to Shkia")
  expect.has(looter:printed(), "/pb merge Kohka Shkia")
  local entry = looter:addon().team.ledger.sheets.Qx7Lm2Pa.fact.players[3]
  expect.equal({ entry.name, entry.taken_for }, { "Kohka", "Shkia" })
  looter:pb("set Shkia 30627 50")
  looter:rollOff(TALISMAN, { { "Shkia", 60 }, { "Kohka", 55 } })
  expect.equal(looter:rolls(), { "Kohka 65 PB +10 (roll 55), SR as Kohka", "Shkia 60 Kohka's SR, SR" })
  looter:pb("addraid")
  expect.equal({ looter:bonus("Kohka", TALISMAN), looter:bonus("Shkia", TALISMAN) }, { 20, 50 })
end)

it("merging the two gives the roll its bonus, and can be undone", function()
  local looter = stolen():rollOff(TALISMAN, { { "Shkia", 60 } })
  expect.has(looter:pb("merge Kohka Shkia"), "Kohka is now Shkia")
  expect.equal(looter:rolls(), { "Shkia 70 PB +10 (roll 60), SR" })
  expect.has(looter:pb("merge Kohka Shkia"), "already")
  expect.has(looter:pb("merge Kohka"), "Name the player")
  looter:pb("undo")
  expect.equal(looter:bonus("Kohka", TALISMAN), 10)
end)

it("believes the repair of an unknown name that is a slip away", function()
  local looter = repaired(Looter.new():losingNight("week1"):daysLater(7), "Isqiuth", "isquith")
  expect.has(looter:printed(), "Isqiuth on the sheet is taken as Isquith misspelt")
  expect.equal(looter:rollOff(TALISMAN, { { "Isquith", 50 } }):rolls(), { "Isquith 60 PB +10 (roll 50), SR" })
  looter:pb("addraid")
  expect.equal(looter:reload():bonus("Isquith", TALISMAN), 20)
  expect.has(looter:pb("player Isqiuth"), "No player")
end)

it("does not believe it of a name that is on the roster or has won, however close", function()
  for _, meet in ipairs({ { "pb", "friend Isqiuth" }, { "award", FANG, "Isqiuth" } }) do
    local looter = Looter.new():losingNight("week1")
    looter[meet[1]](looter, meet[2], meet[3])
    expect.has(repaired(looter:daysLater(7), "Isqiuth", "isquith"):printed(), "/pb merge Isqiuth Isquith")
  end
end)

it("leaves a repair of accents alone", function()
  local looter = repaired(Looter.new(), "Eloise", "eloìse")
  expect.lacks(looter:printed(), "Eloise")
  expect.has(looter:pb("addraid"), "2 bonuses granted")
  expect.equal(looter:bonus("Eloìse", TALISMAN), 10)
end)

it("pairs each repaired name with the nearest that had the same reserves", function()
  local looter = Looter.new()
  local csv = "ItemId,Name\n30627,Aaron\n30627,Zelda\n30103,Zeldo"
  looter:sheet(nil, { belda = { TALISMAN }, caron = { TALISMAN }, Zeldo = { FANG } }, { importString = csv })
  expect.has(looter:printed(), "Zelda on the sheet is taken as Belda")
  expect.has(looter:printed(), "Aaron on the sheet is taken as Caron")
end)

it("a slip is one letter in five, or two in seven", function()
  local Names = Looter.new():addon().Names
  for _, row in ipairs({
    { "Rook", "Rock", false },
    { "Orrin", "Orin", false },
    { "Orrin", "Orirn", true },
    { "Gorrim", "Gorim", true },
    { "Gorrim", "Garrin", false },
    { "Aldwyck", "Aldvick", true },
    { "Aldwyck", "Eldvick", false },
    { "Иван", "Иваз", false },
    { "Мирослав", "Мираслов", true },
  }) do
    expect.equal({ row[1], row[2], Names.isSlip(row[1], row[2]) }, row)
  end
end)
