-- Saying which characters are one person.
---@class Persistence
local ns = select(2, ...)

local Alts = {}
ns.Alts = Alts

local Lists = ns.Lists

---@param team Team
---@param say string
---@param fact table
local function make(team, say, fact)
  ns.Changes.make(team, say, { fact })
  if team.saved.discord then
    ns.Say("Nights that Discord has settled are counted again after your next upload and import.")
  end
end

---@param team Team
---@param alt string
---@param main string
function Alts.link(team, alt, main)
  local people = team.ledger.rules.people
  local root = people:main(main) ~= alt and people:main(main) or main
  local joining = people:main(alt) == alt and #people:characters(alt) or 1
  if alt == main then
    ns.Refuse("%s cannot be their own alt.", alt)
  elseif people:main(alt) == root then
    ns.Refuse("%s is an alt of %s already.", alt, root)
  elseif people:main(alt) ~= people:main(main) and #people:characters(main) + joining > ns.People.MOST_CHARACTERS then
    ns.Refuse("A person has at most %d characters.", ns.People.MOST_CHARACTERS)
  end
  make(team, ("%s is an alt of %s"):format(alt, root), { kind = "alt", player = alt, main = main })
  ns.Say(
    team:rules().person and "They share their bonuses, on past nights too."
      or "Each keeps its own bonuses, unless you type /pb rules person on."
  )
end

---@param team Team
---@param alt string
function Alts.unlink(team, alt)
  local main = team.ledger.rules.people.mains[alt] or ns.Refuse("%s is nobody's alt.", alt)
  make(team, ("%s and %s are two people"):format(alt, main), { kind = "alt", player = alt })
end

---@param team Team
---@return string[] lines
function Alts.list(team)
  local byMain = {}
  for alt, main in pairs(team.ledger.rules.people.mains) do
    Lists.under(byMain, main)[alt] = true
  end
  local lines = Lists.map(ns.Names.sorted(byMain), function(main)
    return main .. ": " .. table.concat(ns.Names.sorted(byMain[main]), ", ")
  end)
  return Lists.extend(
    { lines[1] and "Mains and their alts:" or "Nobody has an alt. /pb alt Name Main adds one." },
    lines
  )
end
