-- The sheet that Gargul has loaded: recording it, or taking it and its raid for somebody else's.
---@class Persistence
local ns = select(2, ...)

local LoadedSheet = {}
ns.LoadedSheet = LoadedSheet

local Catalog, Group, Lists, Names = ns.Catalog, ns.Group, ns.Lists, ns.Names

--- Seconds to wait after an import: LootReserve reports a sheet again at every reserve, and Gargul then corrects names.
local SHEET_SETTLES = 1

--- Whether a sheet is the team's. The first is, unless it comes in a pug; a later one needs a third of its names known.
---@param team Team
---@param sheet table
---@return boolean
local function isOurs(team, sheet)
  local roster = Lists.set(Lists.map(Lists.keys(ns.Roster.members(team)), Names.plain))
  local known = Lists.filter(sheet.players, function(reserver)
    return roster[Names.plain(team.ledger.playerOf(ns.Sheets.nameOf(reserver)))]
  end)
  return not next(roster) and not ns.Pug.isGroup(team)
    or #known * 3 >= #sheet.players
    or LoadedSheet.isKnown(team, sheet.id)
end

---@param team Team
---@param id string
---@return boolean
function LoadedSheet.isKnown(team, id)
  return (team.ledger.sheets[id] or (team.ledger.base.sheets or {})[id]) and true or false
end

--- The sheet that Gargul has loaded, under the names that the team counts.
---@param team Team
---@return Sheet?
function LoadedSheet.read(team)
  local fact = ns.Gargul.sheet()
  return fact and ns.Sheets.read(ns.NameRepair.judge(team, fact), team.ledger.playerOf)
end

--- Whether Gargul has somebody else's sheet loaded, so that this is not the team's raid.
---@param team Team
---@return boolean
function LoadedSheet.isForeign(team)
  local id = ns.Gargul.sheetId()
  return id ~= nil and not LoadedSheet.isKnown(team, id) and team.saved.foreign == id
end

---@param team Team
---@param sheet table
local function recordSheet(team, sheet)
  local ledger, wasFirst = team.ledger, not next(ns.Roster.members(team))
  local name = sheet.id:find("^csv:") and "a sheet" or "sheet " .. sheet.id
  team:record(("Imported %s of %s"):format(name, ns.Text.count(#sheet.players, "player")), { sheet })
  team.saved.foreign = nil
  ns.DroppedSheet.keep()
  if wasFirst then
    ns.Say(
      "This is team %s's first sheet, so its names are now the roster. If it is not yours, /pb undo.",
      team.saved.name
    )
  end
  local stage, before = team.ledger.stages[#team.ledger.stages], ledger.stages[#ledger.stages]
  if stage.start and stage.phase ~= before.phase then
    local raids = table.concat(Catalog.listed(stage.raids), ", ")
    ns.Say("%s starts on %s, with %s. Slots are free again.", ns.Phases.label(stage), team:label(stage.start), raids)
  end
  local tonight = team.ledger.nights[team:tonight()]
  local isForTonight = team.ledger:isClosed(team:tonight())
    and team.ledger.sheets[sheet.id]
    and team.ledger.sheets[sheet.id].nights[team:tonight()]
  if
    isForTonight
    and not Lists.last(tonight.sheets, function(used)
      return used.fact.imported == sheet.imported
    end)
  then
    ns.Say("Tonight keeps the reserves that it was added with. To use these: /pb reopen, then Add Raid.")
  end
  local read = team.ledger.sheets[sheet.id] or ns.Sheets.read(sheet, team.ledger.playerOf)
  local isOverruled = not next(read.nights)
    and Lists.last(tonight and tonight.sheets, function(other)
      return other.fact.locked and ns.Sheets.fit(read.raids, other.raids) and not ns.Sheets.hasSameReserves(read, other)
    end)
  if isOverruled then
    ns.Say("Tonight's raid has its own sheet in Discord, which earns in place of this one. /pb loadsheet loads it.")
  end
  ns.NameRepair.report(team, sheet)
  ns.SheetNotes.report(team, sheet)
  ns.Reports.print(ns.Reports.sheetCheck(team))
end

--- Keeps a copy of a raid's sheet, from which an upload could refill a lost database. Discord has checked the sheet
--- and knows its team, so there is nothing to report or to undo.
---@param raid DiscordRaid
---@param sheet table
local function recordRaid(raid, sheet)
  if raid.team ~= ns.team then
    ns.Teams.use(raid.team)
  end
  local say = ("Loaded sheet %s of %s"):format(sheet.id, ns.Text.count(#sheet.players, "player"))
  raid.team:record(say, { sheet }, { auto = true })
  raid.team.saved.foreign = nil
  ns.DroppedSheet.keep()
end

--- Records the sheet that Gargul has loaded, if it has not been looked at yet. Only the team that is active at that
--- moment gets it, so that switching teams never hands one team's sheet to another. A raid's sheet goes to its own team.
---@param isTrusted boolean? the officer says that the sheet is the team's
function LoadedSheet.record(isTrusted)
  local team, sheet = ns.team, Group.isTracking() and ns.Gargul.sheet() or nil
  local stamp = sheet and ("%s %.0f"):format(sheet.id, ns.Packed.checksum(ns.Json.encode(sheet)))
  if not sheet or (stamp == ns.db.sheet or Group.wasUntracked(sheet.imported)) and not isTrusted then
    return
  end
  ns.db.sheet = stamp
  ns.NameRepair.judge(team, sheet)
  local raid = ns.RaidSheet.named(sheet.id)
  if raid then
    recordRaid(raid, sheet)
  elseif isTrusted or isOurs(team, sheet) then
    recordSheet(team, sheet)
  else
    team.saved.foreign = sheet.id
    ns.Say(
      "Few names on this sheet are on team %s's roster, so it and its loot are ignored, and rolls get no bonus. "
        .. "If it is yours, type /pb trustsheet.",
      team.saved.name
    )
  end
end

--- Marks the loaded sheet, and so its raid, as somebody else's if an undo has just taken that sheet away.
---@param team Team
---@param undone Event
function LoadedSheet.disown(team, undone)
  local id = ns.Gargul.sheetId()
  local fact = undone.facts[1]
  if id and fact and fact.kind == "sheet" and fact.id == id and not LoadedSheet.isKnown(team, id) then
    team.saved.foreign = id
    ns.Say("That sheet and its loot are ignored from now on, and rolls get no bonus. /pb trustsheet counts it again.")
    ns.Changed()
  end
end

function LoadedSheet.start()
  local imports = 0
  ns.Gargul.on("GL.SOFTRES_IMPORTED", function()
    imports = imports + 1
    local this = imports
    C_Timer.After(SHEET_SETTLES, function()
      if this == imports then
        ns.Guarded(LoadedSheet.record)()
      end
    end)
  end)
  -- A sheet that Gargul restores from disk fires no event.
  LoadedSheet.record()
end
