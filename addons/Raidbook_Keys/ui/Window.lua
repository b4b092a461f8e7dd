-- The main window, built when it is first opened.

---@class Keys
local ns = select(2, ...)

local Window = {}
ns.Window = Window

local UI = ns.UI
local tabs

local window = UI.Lazy(function()
  tabs = UI.Tabs({
    { text = "Roster", content = ns.RosterTab.build() },
    { text = "Keys", content = ns.KeysTab.build() },
    { text = "Other fights", content = ns.FightsTab.build() },
    { text = "Messages", content = ns.ComposeTab.build() },
    { text = "Options", content = ns.OptionsTab.build() },
  })
  return UI.Window({
    key = "main",
    title = "Raidbook Keys",
    width = 940,
    height = 580,
    content = tabs,
    status = function()
      local active = ns.db.active
      return active and "Recording " .. ns.Describe.key(active) or ns.Text.count(#ns.db.runs, "key") .. " recorded"
    end,
    onShow = function()
      ns.Friends.request()
      ns.Friends.scan()
    end,
  })
end)

---@param tab string
function Window.open(tab)
  window.show()
  tabs:Select(tab)
end

Window.toggle = window.toggle
