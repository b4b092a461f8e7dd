-- What is recorded without being asked: awards, edits, un-awards, kills and who was there.
---@class Persistence
local ns = select(2, ...)

local Recorder = {}
ns.Recorder = Recorder

local Catalog, Group, Lists, Names = ns.Catalog, ns.Group, ns.Lists, ns.Names

local AUTO = { auto = true }
--- In seconds: how far back to look for edits, which Gargul does not announce if they are another's.
local CATCH_UP = 2 * 86400

--- The checksums of the awards that were taken back in this session.
---@type table<string, true>
local takenBack = {}

---@param team Team
---@param award table
---@return string
local function describe(team, award)
  local winner = award.winner and Names.bare(award.winner)
  return (award.item_name or ns.Items.name(team, award.item)) .. (winner and " to " .. winner or " disenchanted")
end

--- The sheet's name for a player if only accents differ, as `Eloise` for `Eloìse`, unless both are known characters.
--- The sheet of a raid in Discord has exact names, so nothing is guessed there.
---@param sheet Sheet
---@param player string
---@param played table<string, true> other names that are known to be characters
---@return string? typed
function Recorder.typedAs(sheet, player, played)
  local isExact = sheet.fact.locked or sheet.reserves[player]
  local alike = Lists.filter(isExact and {} or Lists.keys(sheet.reserves), function(typed)
    return Names.plain(typed) == Names.plain(player)
      and not (played[typed] or ns.db.classes[typed] or Group.inGuild(typed))
  end)
  return not alike[2] and alike[1] or nil
end

---@param team Team
---@param award table
local function matchAccents(team, award)
  local ledger = team.ledger
  local names = Lists.map(award.rolls, Lists.field(1))
  local night = ledger.nights[ledger.calendar:nightOf(award.at)]
  local played = Lists.set(Lists.map(Lists.extend(names, { award.winner }), ledger.playerOf))
  for _, sheet in ipairs(night and night.sheets or {}) do
    for _, player in ipairs(Lists.keys(played)) do
      local typed = Recorder.typedAs(sheet, player, played)
      if typed then
        local say = ("%s on the sheet is taken as %s"):format(typed, player)
        team:record(say, { { kind = "alias", name = typed, means = player } })
        ns.Say("%s. If they are two characters, /pb undo.", say)
        return matchAccents(team, award)
      end
    end
  end
end

---@param award table?
---@return boolean
local function counts(award)
  return award ~= nil and Group.isTracking() and not Group.wasUntracked(award.at)
end

---@param team Team
---@param award table
local function noteSettled(team, award)
  if team:isSettled(team:calendar():nightOf(award.at)) then
    ns.Say("That night is settled in Discord, so the change shows here after your next upload and import.")
  end
end

---@param row table?
local function awarded(row)
  ns.LoadedSheet.record()
  local team, award = ns.team, ns.Gargul.award(row)
  -- An award does not name a CSV sheet, so our own awards go by the loaded sheet.
  local sheet = award and (award.awarder == Group.me() and ns.Gargul.sheetId() or award.sheet)
  if award and counts(award) and not ns.Pug.isRunning(team, sheet) and not team.ledger.awards[award.id] then
    local voids, notes = ns.Reawards.voids(team, { award })
    if voids[1] then
      local say = table.concat(notes, ". ")
      team:record(say, voids)
      ns.Say("%s. If there were two, /pb undo.", say)
    end
    ns.LinkedItems.mark(team.ledger, award)
    local winner = award.winner and team.ledger.playerOf(award.winner)
    local item = award.reserve or Catalog.asDropped(award.item)
    local bonus = winner and not takenBack[award.id] and team:bonuses():of(winner, item) or 0
    local roll = ns.RollTable.keepWin(award)
    Group.members()
    team:record(describe(team, award) .. (bonus > 0 and ", which resets +" .. bonus or ""), { award }, AUTO)
    matchAccents(team, award)
    noteSettled(team, award)
    ns.RollTable.announce(roll, award, row and row.itemLink)
  end
end

---@param team Team
---@param award table
local function recordEdit(team, award)
  local edit = { kind = "edit", id = award.id, at = award.at, winner = award.winner, off_spec = award.off_spec }
  team:record("Changed: " .. describe(team, award), { edit }, AUTO)
  noteSettled(team, award)
end

---@param team Team
---@param award table
local function recordVoid(team, award)
  team:record("Taken back: " .. describe(team, award), { { kind = "void", id = award.id, at = award.at } }, AUTO)
  noteSettled(team, award)
end

--- The teams that count an award, active or not. An award older than the active team's checkpoint is taken as its own.
---@param award table?
---@return Team[]
local function holders(award)
  local teams = Lists.filter(ns.teams, function(team)
    return award and team.ledger.awards[award.id]
  end)
  local isOld = award and counts(award) and ns.team:calendar():nightOf(award.at) < (ns.team.ledger.base.night or 0)
  return not teams[1] and isOld and { ns.team } or teams
end

---@param row table?
local function edited(row)
  local award = ns.Gargul.award(row) --[[@as table]]
  for _, team in ipairs(holders(award)) do
    recordEdit(team, award)
  end
end

--- Voids an award that Gargul took back. Clearing the history fires the same event with no award, and voids nothing.
---@param row table?
local function unawarded(row)
  local award = ns.Gargul.award(row) --[[@as table]]
  if award then
    takenBack[award.id] = true
  end
  for _, team in ipairs(holders(award)) do
    recordVoid(team, award)
  end
end

--- Voids a deleted award, even one that has not arrived; the void then counts when it comes. Gargul sends an award 12
--- seconds late and its deletion at once, and fires no event when it deletes an award that it lacks.
---@param checksum any
local function deleted(checksum)
  local id = ns.Gargul.id(checksum)
  if not id or takenBack[id] then
    return
  end
  takenBack[id] = true
  local isKnown = false
  for _, team in ipairs(ns.teams) do
    local loot = team.ledger.awards[id]
    isKnown = isKnown or loot ~= nil
    if loot and not loot.isVoid then
      recordVoid(team, loot.award)
    end
  end
  if not isKnown and Group.isTracking() and not ns.Pug.isRunning(ns.team) then
    ns.team:record(
      "Taken back: an award that had not arrived",
      { { kind = "void", id = id, at = GetServerTime() } },
      AUTO
    )
  end
end

--- Records one team's missed edits. Each award is compared with what we last recorded of it, and not with the ledger,
--- so that a correction made in Discord or by another officer is left alone.
---@param team Team
local function catchUp(team)
  local recorded = {}
  local function isOwn(event)
    return ns.Events.split(event.id) == team.saved.device
  end
  for _, fact in ipairs(ns.Events.facts(team.live, isOwn)) do
    if fact.kind == "award" or fact.kind == "edit" then
      recorded[fact.id] = fact
    end
  end
  for _, award in ipairs(next(recorded) and ns.Gargul.history(GetServerTime() - CATCH_UP) or {}) do
    local known = recorded[award.id]
    if known and (known.winner ~= award.winner or known.off_spec ~= award.off_spec) then
      recordEdit(team, award)
    end
  end
end

--- Records the edits that reached Gargul without firing an event.
function Recorder.catchUp()
  for _, team in ipairs(ns.teams) do
    catchUp(team)
  end
end

--- Everyone who was in the group at any kill of the night.
---@param team Team
---@param night integer
---@return table<string, true>
function Recorder.seenOn(team, night)
  local seen = {}
  for _, fact in ipairs(ns.Events.facts(team.live)) do
    if fact.kind == "kill" and team:calendar():nightOf(fact.at) == night then
      Lists.extend(seen, Lists.map(fact.present, team.ledger.playerOf))
    end
  end
  return Lists.set(seen)
end

---@param encounter integer
---@param success integer
local function encounterEnded(encounter, _, _, _, success)
  local team, boss = ns.team, Catalog.boss(encounter)
  if success == 1 and boss and Group.isTracking() and not ns.Pug.isRunning(team) then
    local seen, members = Recorder.seenOn(team, team:tonight()), Group.members()
    local present = Lists.filter(members, function(name)
      return not seen[team.ledger.playerOf(name)]
    end)
    local isHere = Lists.set(Lists.map(members, team.ledger.playerOf))
    local gone = Lists.filter(Lists.keys(seen), function(player)
      return not isHere[player]
    end)
    local kill = { kind = "kill", at = GetServerTime(), encounter = encounter, present = present }
    kill.gone = gone[1] and gone
    team:record("Killed " .. boss.name, { kill }, AUTO)
  end
end

function Recorder.start()
  ns.Gargul.on("GL.ITEM_AWARDED", awarded)
  ns.Gargul.on("GL.ITEM_AWARD_EDITED", edited)
  ns.Gargul.on("GL.ITEM_UNAWARDED", unawarded)
  ns.Gargul.after("AwardedLoot", "deleteWinner", deleted)
  ns.On("ENCOUNTER_END", ns.Guarded(encounterEnded))
  ns.LoadedSheet.start()
  Recorder.catchUp()
end
