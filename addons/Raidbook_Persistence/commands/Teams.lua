-- Commands about teams, and handing one to another officer.
---@class Persistence
local ns = select(2, ...)

local Find, Lists, Reports, Teams = ns.Find, ns.Lists, ns.Reports, ns.Teams
local command = ns.Commands.add

local TEAM_ARGS = "list, use, create, rename, delete, restore or unlink"
local TEAM_VERBS = { switch = "use", new = "create", add = "create", remove = "delete", [""] = "list" }

---@param team Team
---@return string
local function describe(team)
  local line = ("%s%s. %s."):format(team.saved.name, team == ns.team and " (active)" or "", Reports.discord(team))
  local waiting = Reports.waiting(team)
  return waiting > 0 and ("%s Waiting for an upload and an import: %s."):format(line, ns.Text.count(waiting, "change"))
    or line
end

command("team, profile", "[" .. TEAM_ARGS .. "]", "a ledger for each team", function(team, rest)
  local verb, name = Find.word(rest)
  verb = TEAM_VERBS[verb:lower()] or verb:lower()
  if verb == "list" then
    Reports.print(Lists.extend({ "Teams:" }, Lists.map(ns.teams, describe)))
  elseif verb == "create" or verb == "restore" then
    Teams[verb](name)
  elseif verb == "use" or verb == "delete" then
    Teams[verb](Teams.find(name))
  elseif verb == "unlink" then
    Teams.unlink(team)
  elseif verb == "rename" then
    -- Names may hold spaces, so the old name is the first run of words that names a team.
    for stop = 2, #name do
      local old = name:sub(stop, stop) == " " and Teams.named(name:sub(1, stop - 1))
      if old then
        return Teams.rename(old, ns.Text.trim(name:sub(stop)))
      end
    end
    ns.Refuse("Give a team's name and then its new one: /pb team rename Old New.")
  else
    ns.Refuse("Say %s.", TEAM_ARGS)
  end
end)

command("sync", "who, send Player, accept, deny or status", "hand the team to another officer", function(_, rest)
  local verb, player = Find.word(rest)
  verb = verb:lower()
  if verb == "who" then
    ns.Sync.who()
  elseif verb == "send" then
    ns.Sync.offer(player)
  elseif verb == "accept" or verb == "deny" or verb == "reject" then
    ns.Sync.answer(player, verb == "accept")
  elseif verb == "status" or verb == "" then
    Reports.print(ns.Sync.status())
  else
    ns.Refuse("Say who, send Player, accept, deny or status.")
  end
end)
