-- How many keys fit under Raidbook_Keys' ceiling, and what a full file costs: lua5.1 benches/keys_storage.lua
package.path = "tests/addons/?.lua;tests/addons/?/init.lua;" .. package.path
HOST = {
  root = ".",
  traceback = debug.traceback,
  list = function(path)
    local names = {}
    for name in io.popen("ls -p " .. path):lines() do
      names[#names + 1] = name
    end
    return names
  end,
}
local Scenes = require("keys.scenes")

local CEILING = 5 * 2 ^ 20

local function copy(value)
  local result = {}
  for key, item in pairs(value) do
    result[key] = type(item) == "table" and copy(item) or item
  end
  return result
end

local function milliseconds(client, action)
  local times = {}
  for index = 1, 5 do
    local started = os.clock()
    client:run(action)
    times[index] = (os.clock() - started) * 1000
  end
  table.sort(times)
  return times[3]
end

local function written(client)
  return #client:save(Scenes.ADDON) + #client:characterFile(Scenes.ADDON)
end

-- The worst case: a recorded key again and again, each time with four people never met before.
local function addKeys(db, model, count)
  for _ = 1, count do
    local run, seats = copy(model), {}
    run.started = model.started + 3600 * #db.runs
    for guid, seat in pairs(run.players) do
      local fresh = guid == run.recorder and guid or ("%s%04X"):format(guid:sub(1, -5), #db.runs)
      seats[fresh], db.characters[fresh] = seat, copy(db.characters[guid])
    end
    run.players = seats
    table.insert(db.runs, run)
  end
end

-- Before Midnight the client does not wrap every comparison, which would swamp the times.
local client = Scenes.oldClient()
local recorded = Scenes.timedKey(Scenes.login())
client:logout().saved[Scenes.ADDON] = recorded:save(Scenes.ADDON)
local model, empty = Scenes.lastRun(recorded), written(client:login())
addKeys(Scenes.db(client), model, 100)
local perKey = (written(client) - empty) / 100
addKeys(Scenes.db(client), model, math.floor((CEILING - empty) / perKey) - 100)
local full, ns = written(client), client.ns[Scenes.ADDON]
print(("%.0f bytes a key; %d keys in %d bytes"):format(perKey, #Scenes.db(client).runs, full))
print(("measuring: %.0f ms"):format(milliseconds(client, ns.Storage.measure)))
print(("counting its constants: %.0f ms"):format(milliseconds(client, function()
  ns.ConstantCount.of(ns.db)
end)))
print(("rating and sorting everybody: %.0f ms"):format(milliseconds(client, function()
  ns.Directory.changed()
  ns.Directory.everyone()
end)))
print(("the first tooltip after a change: %.0f ms"):format(milliseconds(client, function()
  ns.Directory.changed()
  ns.Directory.byGuid(Scenes.guid(client, Scenes.TANK))
end)))
print(("a search: %.0f ms"):format(milliseconds(client, function()
  ns.RosterTab.select("role = healer AND ilvl >= 280", "lum", false)
end)))

addKeys(Scenes.db(client), model, 200)
client.files["Raidbook_Keys/GuildTiers.lua"] = Scenes.guildFile(client, {}, Scenes.db(client).runs)
local after = written(client:reload())
print(("200 more, all uploaded: %d keys in %d bytes"):format(#Scenes.db(client).runs, after))
assert(after <= CEILING, "the files are over the ceiling")
