-- The /rbl commands.

---@class Lockouts
local ns = select(2, ...)
local Capture, Lockout, Text = ns.Capture, ns.Lockout, ns.Text

---@class LockoutCommands
local Commands = { NAMES = { "/rbl", "/lockouts" } }
ns.Commands = Commands

local function refresh()
  Capture.refresh(true)
  RequestRaidInfo()
  ns.Print("Asked the game for your saved raids again.")
end

local function toggleMinimap()
  ns.minimap:SetHidden(ns.minimap:IsShown())
  ns.Print("The minimap button is %s on this character.", ns.minimap:IsShown() and "shown" or "hidden")
end

local function toggleReminders()
  ns.db.settings.reminders = not ns.db.settings.reminders
  ns.Print("Reset reminders are %s.", ns.db.settings.reminders and "on" or "off")
end

local function clear()
  ns.UI.Confirm({
    text = ("Delete %s, with every roster, contact and note? This cannot be undone."):format(
      Text.count(#ns.db.lockouts, "recorded raid")
    ),
    accept = "Delete everything",
    onAccept = function()
      Capture.forget(function()
        return true
      end)
      ns.db.contacts, ns.db.stillWith = {}, {}
      ns.Print("Everything is deleted.")
    end,
  })
end

local function merge()
  local count = ns.Merge.duplicates()
  ns.Print(count > 0 and "Merged " .. Text.count(count, "duplicate") .. "." or "No two entries are of the same group.")
end

local function debug()
  local name, kind, difficultyId, _, _, _, _, map = GetInstanceInfo()
  local place, group = ns.Game.place(), ns.Game.group()
  ns.Print("You are in %s (%s, map %s, difficulty %s).", Text.escape(name), kind, map, difficultyId)
  local why = not place and "this is not a raid of a known difficulty"
    or place and not Capture.isTracked(place) and "this difficulty is below the one chosen in the options"
    or not group and "you are not in a group"
    or "the roster is still loading"
  local live = Capture.live
  if live then
    local id, size = live.lockoutId or "not given yet", GetNumGroupMembers()
    ns.Print("Recording %s: %d in the group, %s, lockout id %s.", Lockout.title(live), size, Lockout.progress(live), id)
  else
    ns.Print("Not recording: %s.", why)
  end
  local chat = C_ChatInfo.InChatMessagingLockdown() and "withheld by the game" or "readable"
  local saved, recorded = Text.count(#ns.Game.savedRaids(), "saved raid"), #ns.db.lockouts
  ns.Print("Chat is %s. The game lists %s; %d recorded. %s.", chat, saved, recorded, ns.Panel.savedStatus())
end

function Commands.register()
  ns.Slash.register({
    names = Commands.NAMES,
    default = ns.Panel.toggle,
    commands = {
      { name = "save", help = "write everything to disk, by reloading", run = ReloadUI },
      { name = "refresh", help = "read the roster and your saved raids again", run = refresh },
      { name = "options", help = "open the options", run = ns.Options.toggle },
      { name = "minimap", help = "show or hide the minimap button", run = toggleMinimap },
      { name = "reminders", help = "turn reset reminders on or off", run = toggleReminders },
      { name = "merge", aliases = { "migrate" }, help = "join entries that are of the same group", run = merge },
      { name = "clear", help = "delete everything, after asking", run = clear },
      { name = "debug", help = "say what is being recorded, or why nothing is", run = debug },
    },
  })
end
