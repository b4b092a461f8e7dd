-- The /rbk commands. None of them sends a message.

---@class Keys
local ns = select(2, ...)

local NAMES = { "/rbk", "/raidbookkeys" }

---@param name string
---@return fun(rest: string)
local function tab(name)
  return function()
    ns.Window.open(name)
  end
end

---@param use fun(guid: string)
---@return fun(rest: string)
local function aboutSomebody(use)
  return function(name)
    local guid, problem = ns.Names.player(UnitGUID("target")), nil
    if name ~= "" then
      guid, problem = ns.Namesakes.find(name)
    end
    if guid and ns.Directory.byGuid(guid) then
      use(guid)
    else
      ns.Print("%s", problem or "Give a name, or target somebody on your roster.")
    end
  end
end

---@param guid string
local function explain(guid)
  local entry = ns.Directory.byGuid(guid) --[[@as Entry]]
  for _, line in ipairs(ns.Describe.explanation(entry)) do
    ns.Print("%s", line)
  end
end

local function toggleEcho()
  local settings = ns.db.settings
  settings.echo = not settings.echo
  ns.Print(settings.echo and "ECHO MODE is on: messages are shown to you, and not sent." or "Echo mode is off.")
end

local function status()
  local count = ns.Text.count
  local recording = ns.db.active and " Recording " .. ns.Describe.key(ns.db.active) .. "." or ""
  ns.Print("%s, %s.%s", count(#ns.db.runs, "key"), count(#ns.Directory.everyone(), "player"), recording)
  ns.Print("Figures come from %s.", ns.Figures.source())
  ns.Print("%s", ns.OptionsTab.guildStatus())
  ns.Print("%s", ns.OptionsTab.storageStatus(ns.Storage.measure()))
end

local COMMANDS = {
  { name = "roster", help = "People, filters and groups", run = tab("Roster") },
  { name = "keys", aliases = { "history" }, help = "Your keys", run = tab("Keys") },
  { name = "fights", help = "Everything that was not a key", run = tab("Other fights") },
  { name = "messages", aliases = { "message" }, help = "Write to a group", run = tab("Messages") },
  { name = "options", help = "Settings and tags", run = tab("Options") },
  { name = "who", args = "NAME", help = "Somebody's card", run = aboutSomebody(ns.PersonCard.open) },
  { name = "why", args = "NAME", help = "The arithmetic of a tier", run = aboutSomebody(explain) },
  { name = "echo", help = "Turn echo mode on or off", run = toggleEcho },
  { name = "status", help = "Sources, guild tiers and storage", run = status },
  { name = "save", help = "Reload, so that the file is written and can be uploaded", run = ReloadUI },
}

ns.OnLoad(function()
  if ns.db then
    ns.Slash.register({ names = NAMES, default = ns.Window.toggle, commands = COMMANDS })
  else
    ns.Slash.refuse(NAMES, ns.Store.refusal)
  end
end)
