-- The saved variable, and the teams in it.
---@class Persistence
local ns = select(2, ...)

local Teams = {}
ns.Teams = Teams

local Lists = ns.Lists

local LONGEST_NAME = 40
local DEFAULTS = { enabled = true, pugMode = true, announce = false, whispers = true, monitor = true, byRaw = false }
local LINK = { ["?"] = true, server = "number", team = "number" }
local TEAM = {
  name = "string",
  device = "string",
  last = "number",
  events = { ["*"] = "string" },
  packs = { ["*"] = "string" },
  pugs = "table",
  link = LINK,
  deleted = "number?",
  newer = { ["?"] = true, text = "string", made = "number" },
  discord = {
    ["?"] = true,
    text = "string",
    made = "number",
    change = "number",
    night = "number",
    used = { ["?"] = true },
    offsets = { ["*"] = { "number", "number" } },
    seen = { ["*"] = { "number", "number" } },
  },
  merges = {
    ["?"] = true,
    ["*"] = {
      say = "string",
      at = "number",
      after = "number",
      added = "string",
      left = "string",
      replaced = "string?",
      link = LINK,
    },
  },
}
local SHAPE = {
  active = "string",
  settings = { ["*"] = "boolean" },
  ui = "table",
  minimap = "table",
  classes = { ["*"] = "string" },
  noTrack = { ["*"] = { character = "string", from = "number", till = "number?" } },
  pasted = { ["?"] = true, id = "string", text = "string", night = "number" },
  raids = { ["?"] = true, ["*"] = { night = "number", asked = "boolean?", cleared = "boolean?" } },
  teams = { ["*"] = TEAM },
  deleted = { ["?"] = true, ["*"] = TEAM },
}

---@param name string
---@return SavedTeam
local function newTeam(name)
  local device = ns.Packed.checksum(ns.Group.me() .. name .. GetServerTime()) % 65521
  return {
    name = name,
    device = ("%04x%04x"):format(device, math.random(0, 65535)),
    last = 0,
    events = {},
    packs = {},
    pugs = {},
  }
end

--- Sets `ns.db`, `ns.teams` and `ns.team`, unless the saved data is refused.
---@return string? refusal
function Teams.load()
  local teams, found = {}, type(RaidbookPersistenceDB) == "table" and RaidbookPersistenceDB.version
  local db, refusal = ns.Saved.open({
    name = "RaidbookPersistenceDB",
    -- Every known version has the same shape, and `Saving` sets the number again at logout.
    version = ns.Formats.isKnown(found) and found or ns.Formats.FIRST,
    settings = DEFAULTS,
    shape = SHAPE,
    witness = "RaidbookPersistenceCharacter",
    fresh = function()
      local main = newTeam("Main")
      teams[1] = ns.Team.open(main)
      return { active = "Main", teams = { main }, settings = {}, ui = {}, minimap = {}, classes = {}, noTrack = {} }
    end,
    check = function(db)
      local wrong = not db.teams[1] and "it has no team"
      for place, saved in ipairs(wrong and {} or db.teams) do
        teams[place] = ns.Team.open(saved)
        wrong = wrong or not teams[place] and "an event of team " .. saved.name .. " cannot be read"
      end
      return wrong or nil
    end,
  })
  RaidbookPersistenceCharacter = {}
  if not db then
    return refusal
  end
  ns.db, ns.teams = db, teams
  ns.team = Teams.named(db.active) or teams[1]
  for _, team in ipairs(teams) do
    team:tidy()
  end
  db.deleted = db.deleted
    and Lists.filter(db.deleted, function(saved)
      return (saved.deleted or 0) >= GetServerTime() - ns.Undo.LASTS
    end)
end

---@param name string
---@return Team?
function Teams.named(name)
  return Lists.last(ns.teams, function(team)
    return ns.Names.plain(team.saved.name) == ns.Names.plain(name)
  end)
end

---@param name string
---@return Team
function Teams.find(name)
  return Teams.named(name) or ns.Refuse('There is no team "%s". /pb team list shows them.', name)
end

---@param name string
---@param renamed Team?
local function checkName(name, renamed)
  if name == "" or #name > LONGEST_NAME or name:find("[|%c]") then
    ns.Refuse("A team's name has 1 to %d letters, and no bar.", LONGEST_NAME)
  elseif (Teams.named(name) or renamed) ~= renamed then
    ns.Refuse("There is a team %s already.", name)
  end
end

--- Adds a team, with a number after its name if that name is taken.
---@param wanted string
---@param saved SavedTeam? a deleted team to restore, in place of a new empty team
---@return Team
function Teams.add(wanted, saved)
  local name, number = wanted, 1
  while Teams.named(name) do
    number = number + 1
    name = wanted .. " " .. number
  end
  local team = ns.Team.open(saved or newTeam(name)) or ns.Refuse(ns.Team.DAMAGED)
  team.saved.name, team.saved.deleted = name, nil
  table.insert(ns.teams, team)
  table.insert(ns.db.teams, team.saved)
  return team
end

---@param team Team
function Teams.use(team)
  ns.team, ns.db.active = team, team.saved.name
  ns.Say("Team %s is now active.", team.saved.name)
  ns.Changed()
end

---@param name string
function Teams.create(name)
  checkName(name)
  Teams.use(Teams.add(name))
end

---@param team Team
---@param name string
function Teams.rename(team, name)
  checkName(name, team)
  ns.Say("Team %s is now called %s.", team.saved.name, name)
  team.saved.name = name
  ns.db.active = ns.team.saved.name
end

--- Lets a team follow another Discord server, or none.
---@param team Team
function Teams.unlink(team)
  if not (team.saved.discord or team.saved.newer) then
    ns.Refuse("Team %s has imported no string.", team.saved.name)
  elseif not ns.Undo.merge(team, "the unlinking from Discord", nil, nil, team:lines(), {}) then
    ns.Refuse(ns.Team.DAMAGED)
  end
  ns.Say("Team %s now counts only what was recorded in game. /pb undo brings Discord's ledger back.", team.saved.name)
end

---@param team Team
function Teams.delete(team)
  if team == ns.teams[1] then
    ns.Refuse("The first team cannot be deleted, but it can be renamed.")
  end
  ns.UI.Confirm({
    title = "Delete team " .. ns.Text.escape(team.saved.name) .. "?",
    text = "Its bonuses and its loot are erased from this computer in two weeks. Until then, /pb team restore brings it back.",
    accept = "Delete",
    onAccept = function()
      local place = Lists.placeOf(ns.teams, team)
      if place then
        table.remove(ns.teams, place)
        table.remove(ns.db.teams, place)
        team.saved.deleted = GetServerTime()
        table.insert(Lists.under(ns.db, "deleted"), team.saved)
      end
      ns.Say("Deleted team %s.", team.saved.name)
      if ns.team == team then
        Teams.use(ns.teams[1])
      end
    end,
  })
end

--- Restores the team that was deleted last, or the last deleted team of that name.
---@param name string
function Teams.restore(name)
  local saved = Lists.last(ns.db.deleted, function(saved)
    return name == "" or ns.Names.plain(saved.name) == ns.Names.plain(name)
  end) or ns.Refuse("No such team was deleted in the last two weeks.")
  local team = Teams.add(saved.name, saved)
  table.remove(ns.db.deleted, Lists.placeOf(ns.db.deleted, saved))
  ns.Say("Restored team %s. /pb team use %s switches to it.", team.saved.name, team.saved.name)
end
