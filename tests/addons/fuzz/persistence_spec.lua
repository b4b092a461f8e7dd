local Discord = require("persistence.discord")
local Files = require("files")
local Fuzz = require("fuzz")
local Looter = require("persistence.looter")

local ADDON, FIXTURES = "Raidbook_Persistence", "tests/addons/persistence/fixtures/"
local SAVE, STRING = Files.read(FIXTURES .. "save-1.lua"), Files.read(FIXTURES .. "string-1.txt")
local LATER = 1793314800

local LOOKS = { "ui", "status", "loot", "loot player all", "slots", "log 50", "receipt", "bosskills", "export csv" }
local COMMANDS = {
  "set Isquith 30103 99",
  "add Nyxara [Tsunami Talisman] 7",
  "craft Gorrim |cffa335ee|Hitem:30040::::|h[Belt of Deep Shadow]|h|r",
  "addraid ssc, tempest present 2026-08-27",
  "reopen 2026-08-27",
  "phasestart 2026-08-01",
  "histaudit 2026-08-27",
  "bosskills set 5 Vashj",
  "importwins 30 everyone",
  "increment 15",
  "srlimit 3",
  "rules cap 22",
  "name 99001 Blade of Nothing",
  "friend Stranger-Silver Pine",
  "class Isquith rogue",
  "team create Wednesday Alts",
  "accent #2ec4b6",
  "sync send Gorrim",
  "log 50",
}

-- What an officer would go on to do. All of it must still be there after a reload.
local function use(looter, dice)
  for _ = 1, 3 do
    looter:pb(dice:pick(LOOKS))
  end
  looter:hear("WHISPER", "Isquith", "!pb"):advance(2)
  looter:sheet("next", { Isquith = { Looter.TALISMAN, Looter.FANG }, Nyxara = { Looter.TALISMAN } })
  looter:rollOff(Looter.TALISMAN, { { "Isquith", 50 }, { "Nyxara", 60 } }):award(Looter.TALISMAN, "Nyxara")
  looter:pb("addraid")
  local before = looter:standings()
  expect.equal(looter:reload():standings(), before)
end

Fuzz.it("opens or refuses any save", 8, function(dice)
  local text = dice:upTo(2) == 1 and dice:save(SAVE) or dice:text(SAVE)
  local looter = Looter.new({ now = LATER, saved = { [ADDON] = text } })
  if not looter:addon().team then
    return looter:pb("status") and false
  end
  return use(looter, dice) or true
end)

Fuzz.it("merges or refuses any string from Discord", 8, function(dice)
  local looter = Looter.new({ now = LATER })
  local addon, text = looter:addon(), dice:text(STRING)
  if dice:upTo(6) > 1 then
    local export = addon.Import.read(STRING)
    text = "RB1:" .. Discord.pack(looter, dice:table(export))
  end
  if not looter:paste(text):printed():find("Merged") then
    expect.equal(looter:standings(), "")
    return false
  end
  return use(looter, dice) or true
end)

Fuzz.it("loads or refuses any raid's sheet", 12, function(dice)
  local looter = Looter.new():setGroup({ "Isquith", "Nyxara" })
  local export = looter:addon().Import.read(Files.read(FIXTURES .. "string-1-raid.txt"))
  local facts, kind = export.checkpoint.facts, dice:upTo(4)
  for place, fact in ipairs(facts) do
    if fact.gargul and kind == 1 then
      facts[place] = dice:table(fact)
    elseif fact.gargul and kind == 2 then
      fact.gargul = dice:text(fact.gargul)
    elseif fact.gargul then
      fact.gargul = Discord.pack(looter, dice:table(looter:addon().Packed.open(fact.gargul)))
    end
  end
  local isLoaded = looter:fromWatcher(Discord.file({ "RB1:" .. Discord.pack(looter, export) })):printed():find("Loaded")
  looter:pb("loadsheet")
  use(looter:settle():escape(), dice)
  return isLoaded ~= nil
end)

it("keeps a save readable after a string whose link is false", function()
  local looter = Looter.new({ now = LATER })
  local export = looter:addon().Import.read(STRING)
  export.link = false
  local before = looter:paste("RB1:" .. Discord.pack(looter, export)):standings()
  expect.has(before, "Isquith")
  expect.equal(looter:reload():standings(), before)
end)

Fuzz.it("merges or refuses any sync", 8, function(dice)
  local looter = Looter.new({ now = LATER })
  local lines = Looter.new({ now = LATER, saved = { [ADDON] = SAVE } }):addon().team:lines()
  local function hear(text)
    local sum, total = looter:addon().Packed.checksum(text), math.ceil(#text / 225)
    for place = 1, total do
      local message = ("%.0f:%d:%d:%s"):format(sum, place, total, text:sub(place * 225 - 224, place * 225))
      looter:fire("CHAT_MSG_ADDON", "RaidbookPB", message, "WHISPER", "Gorrim-SilverPine")
    end
  end
  looter:fire("CHAT_MSG_ADDON", "RaidbookPB", dice:text('12:1:2:{"v":1'), "WHISPER", "Nyxara-SilverPine")
  looter:pb("sync send Gorrim")
  hear(dice:text('{"v":1,"say":"want","made":1787871600,"marks":{"6377d716":[0,1787871601,1,1787871601]}}'))
  hear(dice:text('{"v":1,"say":"offer","team":"Main"}'))
  hear('{"v":1,"say":"offer","team":"Main"}')
  looter:pb("sync accept")
  hear(dice:text('{"v":1,"say":"data"}\t' .. table.concat(lines, "\t")))
  if not looter:advance(60):printed():find("Merged") then
    expect.equal(looter:standings(), "")
    return false
  end
  return use(looter, dice) or true
end)

Fuzz.it("carries out or refuses any command", 8, function(dice)
  local looter = Looter.new():losingNight("week1")
  local events = #looter:addon().team:lines()
  for _ = 1, 2 do
    looter:pb((dice:text(dice:pick(COMMANDS)):gsub("%c", " ")))
  end
  local hasChanged = #looter:addon().team:lines() ~= events
  use(looter, dice)
  return hasChanged
end)
