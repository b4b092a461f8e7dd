local Files = require("files")
local Scenes = require("keys.scenes")
local ADDON, MEGABYTE = Scenes.ADDON, 2 ^ 20

local function written(client)
  return #client.saved[ADDON] + #client:characterFile(ADDON)
end

-- Four keys with chat, a raid, and three world fights.
local function veteran()
  local client = Scenes.login()
  for key = 1, 4 do
    Scenes.start(client):restrict("ChallengeMode", false):fight(100, Scenes.FIGURES)
    for line = 1, 10 do
      client:hear("PARTY", Scenes.TANK, ('key %d, "line" %d \\ ø'):format(key, line))
    end
    Scenes.goHome(client:completeKey(1100000 + 200000 * key))
    client.state.season = 18 + math.floor(key / 2)
  end
  client:setGroup(Scenes.PARTY):enter({ name = "The Voidspire", type = "raid", difficulty = 15 }):advance(5):fight(60)
  for _ = 1, 3 do
    client:leaveInstance():advance(2000):fight(20, Scenes.FIGURES)
  end
  return client:leaveGroup():advance(5):reload()
end

local function squeeze(client, bytes)
  local ceiling = written(client) - bytes
  Scenes.db(client).settings.megabytes = ceiling / MEGABYTE
  client:clearChat():reload()
  local logs = 0
  for _ in pairs(client.env.RaidbookKeysChat.logs) do
    logs = logs + 1
  end
  return { logs, #Scenes.db(client).visits, #Scenes.db(client).runs }, written(client) <= ceiling
end

it("measures exactly the bytes that are written", function()
  local client = veteran():slash("/rbk who sly"):type("Note", 'a "note"\nwith \\ and ø'):logout()
  expect.equal(client:run(client.ns[ADDON].Storage.measure), written(client))
end)

it("sheds chat, then world fights, then uploaded keys, and says what went", function()
  local client = veteran()
  local runs = Scenes.db(client).runs
  Scenes.installGuildFile(client, Scenes.guildFile(client, {}, { runs[1], runs[2] }))
  local before = Scenes.entry(client, Scenes.HEALER).rated

  expect.equal({ squeeze(client, 1) }, { { 3, 4, 4 }, true })
  expect.has(client:printed(), "the oldest went: 1 chat log. No rating changed.")
  expect.lacks(client:characterFile(ADDON), "key 1,")
  expect.equal({ squeeze(client, 5000) }, { { 0, 3, 4 }, true })
  expect.equal({ squeeze(client, 4500) }, { { 0, 1, 2 }, true })
  expect.equal(Scenes.db(client).visits[1].content, "raid")
  expect.has(client:printed(), "2 world or dummy fights, 2 uploaded keys.")
  expect.equal({ squeeze(client, written(client) - 100) }, { { 0, 1, 2 }, false })
  expect.has(client:printed(), "your oldest keys and fights go at each logout or reload, uploaded or not")
  expect.equal({ #Scenes.db(client:reload()).runs, #Scenes.db(client).visits }, { 1, 1 })
  expect.equal(Scenes.lastRun(client).started, runs[4].started)

  local after = Scenes.entry(client, Scenes.HEALER).rated
  expect.equal({ after.runs, after.tier }, { 4, before.tier })
  expect.near(after.score, before.score)
  expect.has(client:slash("/rbk why lumen"):printed(), "2 keys no longer stored")
  expect.equal(Scenes.entry(client, Scenes.HEALER).alts[1].timed, 10)
  expect.equal(#Scenes.db(client).templates, 3)
end)

-- A key with strangers, of whom one walks out of the next and one gets a note. A month later, a key and a raid.
local function returning()
  local client, strangers = Scenes.login(), { "Once", "Twice", "Noted", "Quitter" }
  Scenes.timedKey(client, strangers):slash("/rbk who noted"):type("Note", "good"):escape()
  Scenes.abandonedKey(client, { "Twice", Scenes.TANK, Scenes.HEALER, "Quitter" }):advance(30 * 86400)
  Scenes.start(client):hear("PARTY", Scenes.TANK, "tonight"):fight(100)
  Scenes.goHome(client:completeKey(1300000)):setGroup(Scenes.PARTY)
  client:enter({ name = "The Voidspire", type = "raid", difficulty = 15 }):advance(5):fight(60)
  return client:leaveInstance():leaveGroup():advance(5):reload()
end

it("over its ceiling with nothing uploaded, warns first, and then sheds the oldest and not tonight's", function()
  local client = returning()
  expect.equal({ squeeze(client, 100) }, { { 1, 1, 3 }, false })
  expect.has(client:printed(), "upload Raidbook_Keys.lua to the bot now, or raise the ceiling")
  client:clearChat():reload()
  expect.has(client:printed(), "the oldest went: 1 other key")
  expect.equal({ #Scenes.db(client).runs, Scenes.db(client).visits[1].zone }, { 2, "The Voidspire" })
  expect.has(client:characterFile(ADDON), "tonight")
end)

it("forgets only those of whom there is nothing to say", function()
  local client = returning()
  squeeze(client, written(client) - 100)
  expect.has(client:reload():printed(), "2 other keys, 1 player met only once.")
  expect.equal(Scenes.entry(client, "Once"), nil)
  expect.equal({ Scenes.entry(client, "Twice").runs, Scenes.entry(client, "Noted").person.note }, { 2, "good" })
  expect.equal(Scenes.entry(client, "Quitter").tier, "Avoid")
end)

it("warns as the ceiling comes near", function()
  local client = returning()
  expect.equal({ squeeze(client, -500) }, { { 1, 1, 3 }, true })
  expect.has(client:printed(), "close to its ceiling")
end)

it("keeps each file loadable with no ceiling and no warning, whatever fills it", function()
  local client = returning()
  local ns = client.ns[ADDON]
  Scenes.db(client).settings.megabytes = 0
  for line = 1, 300 do
    ns.chat.logs["161:" .. line] = { lines = { { at = line, name = "Somebody", text = "line " .. line } } }
  end
  for number = 1, 300 do
    ns.db.characters["Player-1-" .. number] = { name = "Friend" .. number .. "-Realm", friend = true, played = number }
  end
  ns.ConstantCount.MOST = 400
  client:logout()
  -- The note of what went is added after counting.
  expect.truthy(ns.ConstantCount.of(ns.db).count <= 410 and ns.ConstantCount.of(ns.chat):fits())
  expect.has(client:login():printed(), "close to the most that can be loaded")
  expect.has(client:characterFile(ADDON), "tonight")
  expect.equal({ #Scenes.db(client).runs, Scenes.entry(client, "Noted").person.note }, { 1, "good" })
end)

it("sheds nothing with no ceiling", function()
  local client = veteran()
  Scenes.db(client).settings.megabytes = 0
  expect.has(client:reload():characterFile(ADDON), "key 1,")
end)

it("opens the files of format 1", function()
  local client = Scenes.login({
    now = 1787958000,
    saved = { [ADDON] = Files.read("tests/fixtures/keys-1.lua") },
    savedPerCharacter = { [ADDON] = Files.read("tests/fixtures/keys-1-character.lua") },
  })
  local tank, rogue = Scenes.entry(client, Scenes.TANK), Scenes.entry(client, Scenes.ROGUE)
  expect.equal({ tank.runs, tank.grouped, tank.person.tags, #tank.alts }, { 5, 1, { push = true }, 2 })
  expect.equal({ rogue.tier, rogue.person.note, #rogue.alts }, { "Great", "Brings food", 2 })
  local outcomes = {}
  for index, run in ipairs(Scenes.db(client).runs) do
    outcomes[index] = run.outcome
  end
  expect.equal(outcomes, { "timed", "abandoned", "overTime", "reset", "abandoned" })
  expect.has(client:slash("/rbk keys"):click("+7 Skyreach"):click("Chat"):copied(), "this stays at home")
  expect.has(client:escape():slash("/rbk fights"):text(), "Averzian")
end)

it("leaves a newer or damaged file as it is, and records nothing", function()
  local fixture = Files.read("tests/fixtures/keys-1.lua")
  for advice, text in pairs({
    ["Update the addon"] = fixture:gsub('%["version"%] = 1', '["version"] = 2'),
    ["runs.1.started is not a number"] = fixture:gsub('(%["runs"%] = {.-%["started"%] = )%d+', '%1"soon"', 1),
  }) do
    local client = Scenes.timedKey(Scenes.login({ saved = { [ADDON] = text } }))
    expect.has(client:printed(), advice)
    expect.has(client:slash("/rbk"):printed(), "nothing is being recorded")
    expect.equal(client:save(ADDON), text)
  end
end)

it("warns of a file that a crash blanked, while its backup still exists", function()
  local client = Scenes.login():logout()
  expect.lacks(client:printed(), ".bak")
  client.saved[ADDON] = ("\0"):rep(500)
  expect.has(client:login():printed(), "copy Raidbook_Keys.lua.bak")
end)
