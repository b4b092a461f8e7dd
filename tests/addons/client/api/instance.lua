-- Where the player is, bosses, and the character's saved instances.
local OUTDOORS = { name = "Eastern Kingdoms", type = "none", difficulty = 0, map = 0, size = 5 }
local DIFFICULTIES = {
  [1] = "Normal",
  [2] = "Heroic",
  [3] = "10 Player",
  [4] = "25 Player",
  [8] = "Mythic Keystone",
  [14] = "Normal",
  [15] = "Heroic",
  [16] = "Mythic",
  [17] = "Looking For Raid",
  [23] = "Mythic",
  [33] = "Timewalking",
  [233] = "Mythic - Flexible Raiding",
}

local globals, helpers = {}, {}

---@param place { name: string, type: string?, difficulty: integer?, map: integer?, size: integer? } by default a raid
function helpers.enter(client, place)
  client:fire("PLAYER_LEAVING_WORLD")
  client.state.place = place
  return client:fire("PLAYER_ENTERING_WORLD", false, false):fire("ZONE_CHANGED_NEW_AREA")
end

function helpers.leaveInstance(client)
  return client:enter(OUTDOORS)
end

function helpers.startEncounter(client, id, name)
  client:restrict("Encounter", true)
  return client:fire("ENCOUNTER_START", id, name, client.state.place.difficulty, #client.state.group)
end

function helpers.endEncounter(client, id, name, killed)
  client:fire("ENCOUNTER_END", id, name, client.state.place.difficulty, #client.state.group, killed and 1 or 0)
  if killed then
    client:fire("BOSS_KILL", id, name)
  end
  return client:restrict("Encounter", false)
end

function globals.GetInstanceInfo(client)
  local place = client.state.place
  local difficulty = place.difficulty or 0
  -- stylua: ignore
  return place.name, place.type or "raid", difficulty, DIFFICULTIES[difficulty] or "", place.size or 20, 0, false,
    place.map or 0, #client.state.group
end

function globals.IsInInstance(client)
  return client.state.place.type ~= "none", client.state.place.type or "raid"
end

function globals.GetRealZoneText(client)
  return client.state.place.name
end

-- The list that addons read is a copy of `state.savedInstances`, and is stale until it is asked for again. Each is
-- { name, id, resetsAt, difficulty, map, extended, bosses = { { name, killed } } }.
function globals.RequestRaidInfo(client)
  client:after(0.5, function()
    client.state.knownInstances = {}
    for index, saved in ipairs(client.state.savedInstances) do
      local known = setmetatable({ bosses = {}, killed = 0 }, { __index = saved })
      for number, boss in ipairs(saved.bosses) do
        known.bosses[number] = { name = boss.name, killed = boss.killed == true }
        known.killed = known.killed + (boss.killed and 1 or 0)
      end
      client.state.knownInstances[index] = known
    end
    client:fire("UPDATE_INSTANCE_INFO")
  end)
end

function globals.GetNumSavedInstances(client)
  return #client.state.knownInstances
end

function globals.GetSavedInstanceInfo(client, index)
  local saved = client.state.knownInstances[index]
  local left = math.max(0, saved.resetsAt - client:now())
  -- stylua: ignore
  return saved.name, saved.id, left, saved.difficulty, left > 0, saved.extended == true, 524615680, saved.raid ~= false,
    saved.size or 30, DIFFICULTIES[saved.difficulty], #saved.bosses, saved.killed, false, saved.map
end

function globals.GetSavedInstanceEncounterInfo(client, index, number)
  local boss = client.state.knownInstances[index].bosses[number]
  return boss.name, nil, boss.killed, false
end

return {
  events = {
    "ZONE_CHANGED_NEW_AREA",
    "RAID_INSTANCE_WELCOME",
    "UPDATE_INSTANCE_INFO",
    "ENCOUNTER_START",
    "ENCOUNTER_END",
    "BOSS_KILL",
  },
  globals = globals,
  helpers = helpers,
  state = function(client)
    client.state.place, client.state.savedInstances, client.state.knownInstances = OUTDOORS, {}, {}
  end,
}
