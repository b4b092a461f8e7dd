local Scenes = require("lockouts.scenes")

local ADDON, DAY = Scenes.ADDON, Scenes.DAY

it("drops old raids, but no contact and nothing that the player wrote", function()
  local client = Scenes.afterTwoPugs()
  Scenes.leave(Scenes.join(client, "Hob-Area52 Nob-Area52", 16):hear("RAID", "Hob-Area52", "Hobfake#1234"))
  Scenes.leave(Scenes.join(client, "Rob-Area52 Hob-Area52", 16))
  Scenes.leave(Scenes.join(client, "Tom-Area52 Tim-Area52", 16))
  expect.equal(#Scenes.lockouts(client:logout():advance(90 * DAY):login()), 5)
  expect.equal(#Scenes.lockouts(client:logout():advance(7 * DAY):login()), 3)
  expect.has(client:slash("/rbl"):type("Search", "hobfake"):text(), "Hob-Area52")
  for _, kept in ipairs({ "Korrfake#11873", "Thalfake#2210", "Ysfake#4410", "quick pulls" }) do
    expect.has(client:save(ADDON), kept)
  end
end)

-- Raids of twenty strangers, a day apart and long reset. The first has a note, and the second a contact from chat.
local function withHistory(raids)
  local client = Scenes.client()
  local db = client.env.RaidbookLockoutsDB
  db.settings.keepDays = 0
  for number = 1, raids do
    local at, members = Scenes.START - (raids + 8 - number) * DAY, {}
    for seat = 1, 20 do
      local serial = 100 * number + seat
      members[("Player-1-%X"):format(serial)] =
        { name = "P" .. serial .. "-R", first = at + seat, last = at + 100 + seat }
    end
    -- stylua: ignore
    db.lockouts[number] = {
      id = "raid" .. number, raid = "The Voidspire", map = 2912, difficulty = "Heroic", recorder = "Player-1-1",
      resetsAt = at + DAY, joined = at, seen = at + 200, members = members, kills = {},
    }
  end
  db.lockouts[1].note = "the first"
  db.contacts["Player-1-C9"] = { battleTag = { value = "Oldfake#1234", source = "chat" } }
  return client
end

-- Logs out with room for this many constants, and returns the ids of the raids that are left.
local function squeezed(client, room)
  local ConstantCount = client.ns[ADDON].ConstantCount
  ConstantCount.MOST = room
  client:logout():login()
  expect.truthy(ConstantCount.of(client.env.RaidbookLockoutsDB).count <= room + 2)
  local ids = {}
  for place, lockout in ipairs(Scenes.lockouts(client)) do
    ids[place] = lockout.id:match("^raid(%d+)") or "tonight"
  end
  return table.concat(ids, " ")
end

it("makes room by dropping plain raids oldest first, then old rosters, and tonight's raid last", function()
  local client = Scenes.leave(Scenes.join(withHistory(6)))
  expect.equal(squeezed(client, 450), "1 2 5 6 tonight")
  expect.has(client:printed(), "The saved file was full, so it lost 2 old raids")
  expect.equal(squeezed(client, 130), "1 2 tonight")
  expect.has(client:save(ADDON), "Oldfake#1234")
  expect.equal(squeezed(client, 90), "1 tonight")
  expect.has(client:save(ADDON), "the first")
end)

it("warns at login while nothing is lost yet", function()
  local client = withHistory(6)
  local count = client.ns[ADDON].ConstantCount.of(client.env.RaidbookLockoutsDB).count
  expect.equal(client:reload():printed(), "")
  local source = require("files").read("addons/common/ConstantCount.lua")
  client.files[ADDON .. "/common/ConstantCount.lua"] = source:gsub("MOST = %d+", "MOST = " .. count + 20)
  expect.has(client:reload():printed(), "Once it is full, the oldest raids are dropped")
  expect.equal(#Scenes.lockouts(client:reload()), 6)
end)
