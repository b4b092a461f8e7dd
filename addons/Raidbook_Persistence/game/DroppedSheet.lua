-- Gargul drops its sheet at the first login or reload ten hours after the import, and rolls then have no reserves.
-- The pasted text is kept, so that it can be loaded again.
---@class Persistence
local ns = select(2, ...)

local DroppedSheet = {}
ns.DroppedSheet = DroppedSheet

local Lists = ns.Lists

--- A sheet may serve a second night of its lockout, but no night after that lockout.
local LOCKOUT_NIGHTS = 7

local hasAsked = false

--- Keeps the text of the loaded sheet, if it is the team's, and the night of its first import that week.
function DroppedSheet.keep()
  local id, imported = ns.Gargul.sheetId()
  if id and imported and ns.LoadedSheet.isKnown(ns.team, id) then
    local text, kept = Gargul.DB:get("SoftRes.MetaData.importString"), ns.db.pasted
    local night = ns.team:calendar():nightOf(imported)
    if kept and (kept.id == id or kept.text == text) and night < kept.night + LOCKOUT_NIGHTS then
      night = kept.night
    end
    ns.db.pasted = type(text) == "string" and { id = id, text = text, night = night } or nil
  end
end

--- The team's last sheet, if Gargul has no sheet loaded and the last sheet's lockout may still be running.
---@param team Team
---@return Sheet? sheet, integer? night the last night that the sheet served
local function dropped(team)
  local pasted = ns.db.pasted
  local sheet = pasted and not ns.Gargul.sheetId() and team.ledger.sheets[pasted.id] or nil
  local nights = Lists.keys(sheet and sheet.nights)
  -- The sheet of a raid in Discord serves one night, and `RaidSheet` loads it in its newest version.
  if pasted and nights[1] and not ns.RaidSheet.named(pasted.id) and team:tonight() < pasted.night + LOCKOUT_NIGHTS then
    return sheet, nights[#nights]
  end
end

--- Carries out `/pb loadsheet`. A dropped sheet comes before a raid in Discord, unless the team's own raid is near.
---@param team Team
function DroppedSheet.load(team)
  if (ns.RaidSheet.isDue() or not dropped(team)) and ns.RaidSheet.loadAsked() then
    return
  elseif ns.Gargul.sheetId() then
    ns.Refuse("Gargul has a sheet loaded already.")
  elseif not dropped(team) then
    ns.Refuse("Team %s has no sheet of the last week to load again. Import one with /gl sr.", team.saved.name)
  elseif not Gargul.SoftRes:import(ns.db.pasted.text) then
    ns.Refuse("Gargul would not take the sheet. Import it with /gl sr.")
  end
end

---@param team Team
---@param night integer the last night that the sheet served
---@param asks boolean whether to open a dialog too, which happens at most once a session
local function offer(team, night, asks)
  local text = ("Gargul has dropped the sheet of %s, as it does after ten hours, so rolls get no bonus."):format(
    team:label(night)
  )
  ns.Say("%s /pb loadsheet loads it again.", text)
  if asks and not hasAsked then
    hasAsked = true
    ns.UI.Confirm({
      title = "Load the sheet again?",
      text = text .. " If it was edited since, import it with /gl sr instead.",
      accept = "Load it again",
      onAccept = function()
        ns.Guarded(DroppedSheet.load)(team)
      end,
    })
  end
end

--- Warns, as one of our roll-offs starts, if a bonus is at stake and Gargul has no sheet.
---@param team Team
---@param item integer
function DroppedSheet.check(team, item)
  if ns.Gargul.sheetId() then
    return
  end
  local sheet, night = dropped(team)
  local isReserved = Lists.last(Lists.keys(sheet and sheet.reserves or {}), function(player)
    return sheet and ns.LinkedItems.reserve(sheet.reserves[player], item)
  end)
  if ns.RaidSheet.isDue() then
    ns.Say("Gargul has no sheet loaded, so these rolls get no bonus. /pb loadsheet loads tonight's from Discord.")
  elseif night and isReserved then
    offer(team, night, true)
  elseif ns.Roster.bonuses(team, { item = ns.Catalog.asDropped(item) })[1] then
    ns.Say("Gargul has no sheet loaded, so these rolls get no bonus. Import tonight's with /gl sr.")
  end
end

function DroppedSheet.start()
  local team = ns.team
  -- Gargul expires a sheet before this addon loads, so a clearing that we hear of is the officer's own doing.
  ns.Gargul.on("GL.SOFTRES_CLEARED", function()
    ns.db.pasted = nil
  end)
  DroppedSheet.keep()
  local _, night = dropped(team)
  if night and ns.Group.isTracking() and not ns.RaidSheet.isDue() and not team.ledger:isClosed(night) then
    local known = team.ledger.nights[night]
    if night == team:tonight() or not (known and (known.loot[1] or known.kills[1])) then
      offer(team, night, night == team:tonight())
    end
  end
end
