-- The list of /pb commands, which the other files of this folder fill.
---@class Persistence
local ns = select(2, ...)

local Commands = {}
ns.Commands = Commands

local Find = ns.Find

---@type SlashCommand[]
Commands.all = {}

--- Declares a /pb command. `run` gets the active team and the rest of the line.
---@param names string the command and its aliases, separated by commas
---@param args string?
---@param help string?
---@param run fun(team: Team, rest: string)
function Commands.add(names, args, help, run)
  local aliases = ns.Text.matches(names, "[^, ][^,]*")
  local name = table.remove(aliases, 1)
  table.insert(Commands.all, {
    name = name,
    aliases = aliases[1] and aliases or nil,
    args = args,
    help = help,
    run = ns.OnTeam(run),
  })
end

--- Makes the `run` of a command that takes a player and then an item.
---@param change fun(team: Team, player: string, item: integer, option: any)
---@param option any
---@return fun(team: Team, rest: string)
function Commands.ofPlayerAndItem(change, option)
  return function(team, rest)
    local name, item = Find.word(rest)
    change(team, Find.player(team, name), Find.item(team, item), option)
  end
end
