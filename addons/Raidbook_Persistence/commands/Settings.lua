-- Commands about switches, limits and looks.
---@class Persistence
local ns = select(2, ...)

local Changes, Find, Lists, Reports, Settings = ns.Changes, ns.Find, ns.Lists, ns.Reports, ns.Settings
local command, ACCENTS = ns.Commands.add, ns.UI.ACCENTS

---@param name string
---@return fun(team: Team, rest: string)
local function switch(name)
  return function(_, rest)
    Settings.set(name, Find.switch(rest, ns.db.settings[name]))
  end
end

command("on", nil, "add bonuses to rolls", function()
  Settings.set("enabled", true)
end)

command("off", nil, "stop adding them", function()
  Settings.set("enabled", false)
end)

command("pugmode, pug", "on or off", "hold bonuses when a pug has the best roll", switch("pugMode"))
command("announce", "on or off", "tell the raid of wins with a bonus", switch("announce"))
command("whisper, whispers", "on or off", "answer !pb whispers", switch("whispers"))

command("track", "on or off", "track loot on this character", function(_, rest)
  ns.Group.setTracking(Find.switch(rest, ns.Group.isTracking()))
end)

command("rollmonitor, rolls", "[test, on, off, sort raw or sort total]", "the Roll Monitor", function(_, rest)
  local words = rest:lower():gsub(" +", " ")
  if words == "" then
    ns.Monitor.show()
  elseif words == "test" then
    ns.Monitor.demo()
  elseif words == "sort raw" or words == "sort total" then
    Settings.set("byRaw", words == "sort raw")
  elseif words == "on" or words == "off" then
    Settings.set("monitor", words == "on")
  else
    ns.Refuse("Say test, on, off, sort raw or sort total.")
  end
end)

command("increment", "[points]", "what an unfilled reserve earns", function(team, rest)
  if rest == "" then
    return ns.Say("The increment is %d.", team:rules().increment)
  end
  Changes.setIncrement(team, Find.number(rest, 0, Changes.LARGEST_INCREMENT))
end)

command("srlimit", "[count]", "reserves for each player in a raid", function(team, rest)
  if rest == "" then
    return ns.Say("The SR limit is %d a raid.", team:rules().reserve_limit)
  end
  Changes.setLimit(team, Find.number(rest, 1, Changes.MOST_RESERVES))
end)

command("accent, color, colour", "name, #RRGGBB, list or reset", "the windows' colour", function(_, rest)
  local typed = rest:lower()
  local hex = ACCENTS[typed == "reset" and "gold" or typed] or typed:match("^#?(%x%x%x%x%x%x)$")
  if hex then
    ns.UI.SetAccent(hex)
    return ns.Say("The accent is #%s.", hex)
  end
  local swatches = Lists.map(Lists.keys(ACCENTS), function(name)
    return ns.Text.colour(name, ACCENTS[name])
  end)
  ns.Print("Accents: %s, or any #RRGGBB.", table.concat(swatches, ", "))
end)

command("minimap", nil, "show or hide the minimap button", function()
  ns.minimapButton:SetHidden(not ns.db.minimap.hidden)
  ns.Say(
    ns.db.minimap.hidden and "The minimap button is hidden. /pb minimap brings it back."
      or "The minimap button is back."
  )
end)

command("classes", nil, "where each player's class colour comes from", function(team)
  local lines = Lists.map(ns.Names.sorted(ns.Roster.members(team)), function(player)
    local class, source = ns.Group.class(team, player)
    return ("%s: %s"):format(player, class and class:lower() .. ", " .. source or source)
  end)
  Reports.print(Lists.extend({ "Classes. /pb class Player Warlock sets one." }, lines))
end)

command("class", "Player class or clear", "set a player's class", function(team, rest)
  local name, class = Find.word(rest)
  Changes.setClass(team, Find.player(team, name), class)
end)
