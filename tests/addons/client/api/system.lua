-- The session, time, timers and hooks.
local globals = { SlashCmdList = {} }

local WEEK = 7 * 86400
-- Seconds from the start of a Unix week, which is a Thursday, to the weekly reset.
local RESETS = { US = 5 * 86400 + 15 * 3600, EU = 6 * 86400 + 4 * 3600, KR = 6 * 86400 + 23 * 3600 }
local REGIONS = { US = 1, KR = 2, EU = 3 }

local function startTimer(client, seconds, callback, times)
  if type(seconds) ~= "number" or seconds < 0 or type(callback) ~= "function" then
    client:fault("a timer needs seconds and a function")
  end
  local timer, cancelled = {}, false
  function timer.Cancel()
    cancelled = true
  end
  function timer.IsCancelled()
    return cancelled
  end
  -- Even a delay of zero waits for the next frame.
  local delay = math.max(seconds, 0.001)
  local function tick()
    if not cancelled then
      times = times - 1
      if times > 0 then
        client:after(delay, tick)
      end
      callback(timer)
    end
  end
  client:after(delay, tick)
  return timer
end

globals["C_Timer.After"] = function(client, seconds, callback)
  startTimer(client, seconds, callback and function()
    callback()
  end, 1)
end

globals["C_Timer.NewTimer"] = function(client, seconds, callback)
  return startTimer(client, seconds, callback, 1)
end

globals["C_Timer.NewTicker"] = function(client, seconds, callback, times)
  return startTimer(client, seconds, callback, times or math.huge)
end

function globals.GetTime(client)
  return 5000 + client.world.elapsed
end

function globals.GetServerTime(client)
  return client:now()
end

globals["C_DateAndTime.GetSecondsUntilWeeklyReset"] = function(client)
  return WEEK - (client:now() - RESETS[client.region]) % WEEK
end

function globals.debugprofilestop()
  return os.clock() * 1000
end

function globals.GetBuildInfo(client)
  local number = client.interface
  local version = ("%d.%d.%d"):format(number / 10000, number / 100 % 100, number % 100)
  return version, "65000", "Aug 1 2026", number
end

function globals.GetLocale(client)
  return client.state.locale or "enUS"
end

function globals.GetCurrentRegion(client)
  return REGIONS[client.region]
end

function globals.GetCurrentRegionName(client)
  return client.region
end

function globals.GetRealmName(client)
  return client.realm
end

function globals.GetNormalizedRealmName(client)
  return client:fullName():match("%-(.*)")
end

function globals.ReloadUI(client)
  client.reloadAsked = true
end

globals["C_AddOns.IsAddOnLoaded"] = function(client, name)
  local loaded = client.addons[name] and client.addons[name].loaded or client.state.otherAddons[name] or false
  return loaded, loaded
end

globals["C_AddOns.GetAddOnMetadata"] = function(client, name, field)
  return client.addons[name] and client.addons[name].fields[field]
end

function globals.geterrorhandler(client)
  return function(problem)
    table.insert(client.errors, tostring(problem))
  end
end

function globals.hooksecurefunc(client, holder, name, hook)
  if type(holder) == "string" then
    holder, name, hook = client.env, holder, name
  end
  local original = holder[name]
  if type(original) ~= "function" then
    client:fault("hooksecurefunc: " .. name .. " is not a function")
  end
  local function finish(arguments, count, ...)
    hook(unpack(arguments, 1, count))
    return ...
  end
  holder[name] = function(...)
    return finish({ ... }, select("#", ...), original(...))
  end
end

function globals.PlaySound() end

-- A console variable that an addon registers lasts until the game is closed.
globals["C_CVar.RegisterCVar"] = function(client, name, value)
  client.state.cvars[name] = client.state.cvars[name] or value
end

globals["C_CVar.GetCVar"] = function(client, name)
  return client.state.cvars[name]
end

---Logs out and closes the game, which forgets the console variables that addons registered.
local function quit(client)
  client:logout().state.cvars = {}
  return client
end

return {
  events = {
    "ADDON_LOADED",
    "PLAYER_LOGIN",
    "PLAYER_ENTERING_WORLD",
    "PLAYER_LEAVING_WORLD",
    "PLAYER_LOGOUT",
    "SAVED_VARIABLES_TOO_LARGE",
  },
  helpers = { quit = quit },
  globals = globals,
  hardware = { "ReloadUI" },
  state = function(client)
    client.state.otherAddons, client.state.cvars = {}, {}
  end,
}
