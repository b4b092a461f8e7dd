-- The options window.

---@class Lockouts
---@field minimap table
local ns = select(2, ...)
local UI = ns.UI

---Binds a widget's spec to one of the settings.
local function setting(name, spec)
  return UI.Bind(ns.db.settings, name, spec, ns.Capture.refresh)
end

ns.Options = UI.Lazy(function()
  local lowest = {
    { value = "Mythic", text = "Mythic only" },
    { value = "Heroic", text = "Heroic and Mythic" },
    { value = "Normal", text = "Normal and up" },
    { value = "LFR", text = "Every difficulty" },
  }
  local ages = {
    { value = 30, text = "30 days" },
    { value = 90, text = "90 days" },
    { value = 365, text = "A year" },
    { value = 0, text = "For ever" },
  }
  return UI.Window({
    key = "options",
    title = "Lockouts options",
    width = 400,
    content = UI.Column({
      UI.Choice(setting("lowest", { label = "Record", options = lowest })),
      UI.Choice(setting("keepDays", { label = "Keep after the reset", options = ages })),
      UI.Label({
        text = "Contacts, notes, tags and stars are kept for good, with their raids.",
        style = "dim",
      }),
      UI.CheckBox(setting("readChat", { text = "Pick contacts out of chat" })),
      UI.CheckBox(setting("announce", { text = "Tell me when a raid or a contact is recorded" })),
      UI.CheckBox(setting("finder", { text = "Show past raids in the group finder" })),
      UI.CheckBox(setting("reminders", { text = "Remind me a day before the reset" })),
      UI.CheckBox({
        text = "Show the minimap button",
        get = function()
          return ns.minimap:IsShown()
        end,
        set = function(on)
          ns.minimap:SetHidden(not on)
        end,
      }),
      UI.Row({ UI.AccentChoice(), UI.Button({ text = "Reset windows", onClick = UI.ResetWindows }) }),
    }),
  })
end)
