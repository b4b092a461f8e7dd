-- Starting up.
---@class Persistence: Common
local ns = select(2, ...)

--- Other addons that also change the numbers in Gargul's roll table.
local RIVALS = { "Gargul_Persistence", "Gargul_PityPoints" }

local function greet()
  local team = ns.team
  ns.Say("loaded, on team %s. /pb opens the roster, and /pb help lists the commands.", team.saved.name)
  for _, rival in ipairs(RIVALS) do
    if C_AddOns.IsAddOnLoaded(rival) then
      ns.Say("%s is loaded too. Rolls get only this addon's bonus, unless you type /pb off.", rival)
    end
  end
  for _, warning in ipairs(ns.Lists.map(ns.teams, ns.Team.tooOld)) do
    ns.Print("%s", ns.Text.colour(ns.Text.escape(warning), "ff4040"))
  end
  if not ns.Group.isTracking() then
    ns.Print(
      ns.Text.colour("Loot is NOT being tracked on this character. /pb track on before your own raid.", "ff4040")
    )
  end
  for _, night in ipairs(ns.Closing.openNights(team)) do
    if night < team:tonight() then
      ns.Say("%s has loot but no bonuses yet. /pb addraid %s grants them.", team:label(night), ns.Calendar.iso(night))
    end
  end
end

local function addMinimapButton()
  ns.minimapButton = ns.UI.Minimap({
    icon = "Interface\\Icons\\INV_Misc_Dice_02",
    settings = ns.db.minimap,
    tooltip = { ns.title, "Click: the roster", "Right-click: the menu", "Drag: move this button" },
    onClick = function(mouseButton)
      local window = mouseButton == "RightButton" and ns.MenuWindow or ns.RosterWindow
      window.toggle()
    end,
  })
end

-- Names and the server's clock cannot be relied on before PLAYER_LOGIN.
ns.On("PLAYER_LOGIN", function()
  local names = { "/pb", "/gpersist" }
  local refusal = ns.Teams.load()
  if refusal then
    return ns.Slash.refuse(names, refusal)
  end
  ns.db.ui.accent = ns.db.ui.accent or ns.UI.ACCENTS.gold
  -- Gargul's windows are in this stratum, and would hide ours in any lower one.
  ns.UI.Setup(ns.db.ui, "FULLSCREEN_DIALOG")
  ns.Slash.register({ names = names, commands = ns.Commands.all, default = ns.RosterWindow.toggle })
  addMinimapButton()
  ns.Saving.start()
  ns.RollTable.start()
  ns.Whispers.start()
  ns.Sync.start()
  ns.Guarded(ns.Import.mergeWaiting)()
  ns.NameRepair.start()
  ns.Guarded(ns.Recorder.start)()
  if IsInGuild() then
    C_GuildInfo.GuildRoster()
  end
  greet()
  ns.Guarded(ns.DroppedSheet.start)()
  ns.Guarded(ns.RaidSheet.start)()
end)
