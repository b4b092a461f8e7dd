-- Starting up, and the minimap button.

---@class Lockouts
local ns = select(2, ...)

local function addMinimapButton()
  -- Nothing but the button's place is kept for each character, so a damaged value is simply replaced.
  if type(RaidbookLockoutsCharacter) ~= "table" then
    RaidbookLockoutsCharacter = {}
  end
  ns.minimap = ns.UI.Minimap({
    icon = "Interface\\Icons\\INV_Misc_Key_03",
    angle = 195,
    settings = RaidbookLockoutsCharacter,
    tooltip = function()
      return { ns.title, ns.Panel.savedStatus(), "Left-click: open", "Right-click: save (reload)", "Drag: move" }
    end,
    onClick = function(mouseButton)
      if mouseButton == "RightButton" then
        ReloadUI()
      else
        ns.Panel.toggle()
      end
    end,
  })
end

ns.OnLoad(function()
  local db, refusal = ns.Store.open()
  if not db then
    return ns.Slash.refuse(ns.Commands.NAMES, refusal)
  end
  ns.db = db
  ns.UI.Setup(db.ui)
  addMinimapButton()
  ns.Commands.register()
  ns.Capture.start()
  ns.Chat.start()
  ns.Alerts.start()
  ns.Finder.start()
  ns.Calendar.start()
  ns.On("PLAYER_LOGOUT", function()
    db.savedAt = GetServerTime()
  end)
  -- Retention starts last, so that at logout it measures all that is saved.
  ns.Retention.start()
end)
