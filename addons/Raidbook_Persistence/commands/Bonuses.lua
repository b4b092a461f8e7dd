-- Commands about bonuses, players and nights.
---@class Persistence
local ns = select(2, ...)

local Changes, Closing, Find, Lists, Reports = ns.Changes, ns.Closing, ns.Find, ns.Lists, ns.Reports
local command, ofPlayerAndItem = ns.Commands.add, ns.Commands.ofPlayerAndItem

command("ui, roster", nil, "the roster window", ns.RosterWindow.toggle)

command("status, list, show", "[item]", "every bonus", function(team, rest)
  Reports.print(Reports.bonuses(team, { item = rest ~= "" and Find.item(team, rest) or nil }))
end)

command("item", "item", "the bonuses on one item: an id, a name or a link", function(team, rest)
  Reports.print(Reports.bonuses(team, { item = Find.item(team, rest) }))
end)

command("player", "Player", "one player's bonuses", function(team, rest)
  Reports.print(Reports.bonuses(team, { player = Find.player(team, rest) }))
end)

local PRESENT = { present = true, here = true, ingroup = true }

local CLOSE_ARGS = "[raid, raid] [present] [date] [bench Player Player]"

command("addraid, close, closeweek", CLOSE_ARGS, "grant a night's bonuses", function(team, rest)
  local choices = { raids = {} }
  rest = rest:gsub("[^ ,]+", function(word)
    local isDate = word:find("^%d") or ns.Calendar.parse(word, 0)
    choices.night = isDate and Find.night(team, word) or choices.night
    choices.presentOnly = PRESENT[word:lower()] or choices.presentOnly
    return (isDate or PRESENT[word:lower()] or word:lower() == "all") and "" or word
  end)
  local start, stop = (" " .. rest:lower() .. " "):find("[ ,]bench[ ,:]")
  if start then
    choices.bench, rest = Find.players(team, rest:sub(stop)), rest:sub(1, start - 1)
    if not choices.bench[1] then
      ns.Refuse("After bench, name the players who sat out.")
    end
  end
  for typed in rest:gmatch("[^, ][^,]*") do
    Lists.extend(choices.raids, Find.raids(ns.Text.trim(typed)))
  end
  choices.night = choices.night or Closing.likelyNight(team)
  Closing.close(team, choices)
end)

---@param team Team
---@param typed string
---@return integer night the night typed, or else the last night that was closed
local function closedNight(team, typed)
  return typed ~= "" and Find.night(team, typed)
    or Lists.last(Lists.keys(team.ledger.nights), function(night)
      return team.ledger:isClosed(night)
    end)
    or ns.Refuse("No raid has been added lately.")
end

command("receipt", "[date]", "what a night came to", function(team, rest)
  local night = closedNight(team, rest)
  local ledger = Closing.ledgerOf(team, night)
  if not ledger:isClosed(night) then
    ns.Refuse("%s has not been added.", team:label(night))
  end
  ns.ReceiptWindow.show(ns.Receipt.text(team, ledger, night), false)
end)

command("reopen", "[date]", "withdraw a night's bonuses until it is added again", function(team, rest)
  Closing.reopen(team, closedNight(team, rest))
end)

command("set", "Player item points", "set a bonus", function(team, rest)
  local name, others = Find.word(rest)
  local item, points = others:match("^(.-) +([^ ]+)$")
  local player = Find.player(team, name, true)
  local amount = { set = Find.number(points, 0, Changes.LARGEST_BONUS) }
  Changes.correct(team, player, Find.item(team, item), amount)
end)

command("add", "Player item [points]", "add to a bonus, by default the increment", function(team, rest)
  local name, others = Find.word(rest)
  local item, points = others:match("^(.-) +([+-]?[%d.,]+)$")
  local player = Find.player(team, name, true)
  local add = points and Find.number(points, -Changes.LARGEST_BONUS, Changes.LARGEST_BONUS) or team:rules().increment
  Changes.correct(team, player, Find.item(team, item or others), { add = add })
end)

command("reset", "Player item", "reset a bonus", ofPlayerAndItem(Changes.correct, { set = 0 }))

for _, row in ipairs({
  { "ineligible", "stop a player earning or using bonuses" },
  { "eligible", "let them again" },
  { "friend", "count somebody outside the guild as a member" },
}) do
  command(row[1], "Player", row[2], function(team, rest)
    Changes.setStanding(team, Find.player(team, rest, true), row[1])
  end)
end

command("unfriend", "Player", "stop counting them as one", function(team, rest)
  Changes.unfriend(team, Find.player(team, rest))
end)

command("friends", nil, "list the friends", function(team)
  local friends = ns.Roster.with(team, "friend")
  ns.Say("Friends: %s.", friends[1] and table.concat(friends, ", ") or "none")
end)

command("remove, removeplayer", "Player", "take a player and their bonuses off the team", function(team, rest)
  Changes.remove(team, { Find.player(team, rest) })
end)

command("merge", "Name Player", "count two names as one player, under the second", function(team, rest)
  local name, player = Find.word(rest)
  Changes.merge(team, Find.player(team, name), Find.player(team, player, true))
end)

command("alt, alts", "[Name Main, or Name off]", "say that two characters are one person", function(team, rest)
  local name, main = Find.word(rest)
  if name == "" then
    Reports.print(ns.Alts.list(team))
  elseif main:lower() == "off" then
    ns.Alts.unlink(team, Find.player(team, name))
  else
    ns.Alts.link(team, Find.player(team, name, true), Find.player(team, main))
  end
end)

command("clearpoints, clearall, clearpb", nil, "reset every bonus", Changes.clearBonuses)
command("clearpugs", nil, "remove the pugs", Changes.clearPugs)
command("clearroster", nil, "remove everyone", Changes.clearRoster)
command("clearineligible", nil, "make everyone eligible", Changes.clearIneligible)

command("clearraid", nil, nil, function()
  ns.Say("Wins are kept by night, so a split night leaves nothing to clear. /pb reopen takes back an Add Raid.")
end)

command("undo", nil, "take back your last change", ns.Undo.last)

command("log", "[count]", "the last changes", function(team, rest)
  local lines = Reports.log(team, rest == "" and 10 or Find.number(rest, 1, 800))
  Reports.print(Lists.extend({ lines[1] and "Team " .. team.saved.name .. "'s log:" or "The log is empty." }, lines))
end)

command(
  "export, copy",
  "[discord, csv, markdown, json or log] [item X or player Y]",
  "text to copy",
  function(team, rest)
    local format, others = Find.word(rest)
    if not Lists.set(ns.Exports.formats)[format:lower()] then
      format, others = "discord", rest
    end
    local by, typed = Find.word(others)
    if by ~= "" and by:lower() ~= "item" and by:lower() ~= "player" then
      ns.Refuse("The formats are %s. After one, name an item or a player.", table.concat(ns.Exports.formats, ", "))
    end
    ns.Exports.show(team, format:lower(), by == "" and {} or { [by:lower()] = Find[by:lower()](team, typed) })
  end
)
