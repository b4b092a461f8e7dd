-- The main window: every player and bonus.
---@class Persistence
local ns = select(2, ...)

local Changes, Lists, Parts, Roster, UI = ns.Changes, ns.Lists, ns.Parts, ns.Roster, ns.UI
local escape = ns.Text.escape

local search = ""

---@param ... string
---@return boolean
local function matches(...)
  return ns.Names.plain(table.concat({ ... }, "\n")):find(search, 1, true) ~= nil
end

--- A row for each player, and under it one for each of their bonuses. Shared bonuses are under the main.
---@return table[]
local function byPlayer()
  local team, rows = ns.team, {}
  local bonuses, mains = team:bonuses(), team.ledger.rules.people.mains
  for _, player in ipairs(team.saved.newer and {} or ns.Names.sorted(Roster.members(team))) do
    local names, held = table.concat(bonuses:sharers(player), "\n"), bonuses:holder(player) == player
    local own = Lists.filter(held and Roster.bonuses(team, { player = player, all = true }) or {}, function(bonus)
      return matches(names, bonus.name)
    end)
    if own[1] or matches(names) then
      rows[#rows + 1] = { player = player, standing = Roster.standing(team, player), main = mains[player] }
      Lists.extend(rows, own)
    end
  end
  return rows
end

---@return table[]
local function byItem()
  local rows, last = {}, nil
  for _, bonus in ipairs(Roster.byItem(Roster.bonuses(ns.team, { all = true }))) do
    if matches(bonus.player, bonus.name) then
      rows[#rows + 1] = bonus.item ~= last and { name = bonus.name, isActive = bonus.isActive } or nil
      rows[#rows + 1], last = bonus, bonus.item
    end
  end
  return rows
end

---@param row table
---@return string
local function itemText(row)
  return row.isActive and escape(row.name) or ns.Text.colour(escape(row.name) .. " (raid not active)", "909090")
end

---@param field string only rows that have it get the button
---@param width integer
---@param text string|fun(row: table): string
---@param action fun(team: Team, row: table)
---@return table
local function button(field, width, text, action)
  return {
    width = width,
    text = function(row)
      return row[field] and (type(text) == "function" and text(row) or text)
    end,
    onClick = ns.OnTeam(action),
  }
end

---@return table[]
local function bonusColumns()
  local function step(sign)
    return function(team, row)
      Changes.correct(team, row.player, row.item, { add = sign * team:rules().increment })
    end
  end
  local points = button("points", 56, function(row)
    return "+" .. row.points
  end, function(_, row)
    Parts.prompt("Set PB", escape(row.player .. ", " .. row.name), row.points, function(team, typed)
      Changes.correct(team, row.player, row.item, { set = ns.Find.number(typed, 0, Changes.LARGEST_BONUS) })
    end)
  end)
  points.title = "PB"
  return { points, button("points", 26, "-", step(-1)), button("points", 26, "+", step(1)) }
end

---@return table[]
local function playerColumns()
  local sides = { eligible = "Guild", friend = "Friend", pug = ns.Text.colour("Pug", "ffd100"), ineligible = "" }
  return {
    button("standing", 84, function(row)
      return row.standing == "ineligible" and ns.Text.colour("Ineligible", "ff4040") or "Eligible"
    end, function(team, row)
      Changes.setStanding(team, row.player, row.standing == "ineligible" and "eligible" or "ineligible")
    end),
    button("standing", 62, function(row)
      return sides[row.standing]
    end, function(team, row)
      if row.standing == "friend" then
        return Changes.unfriend(team, row.player)
      end
      Changes.setStanding(team, row.player, "friend")
    end),
    button("standing", 54, "Craft", function(_, row)
      ns.CraftWindow.show(row.player)
    end),
    button("standing", 68, "Remove", function(_, row)
      local holder = ns.team:bonuses():holder(row.player)
      local text = holder == row.player and "Their bonuses go too." or escape(holder) .. " keeps the bonuses."
      Parts.confirm("Remove " .. escape(row.player) .. "?", text, "Remove player", function(team)
        Changes.remove(team, { row.player })
      end)
    end),
  }
end

---@param title string
---@param rows fun(): table[]
---@param text fun(row: table): string
---@param more table[]?
---@return table
local function list(title, rows, text, more)
  return UI.Table({
    rows = rows,
    columns = Lists.extend(Lists.extend({ { title = title, text = text } }, bonusColumns()), more),
    empty = function()
      return ns.team.saved.newer and escape(ns.team:tooOld())
        or search ~= "" and "Nothing matches."
        or "Nothing yet. Import your reserve sheet into Gargul, and press Add Raid PB after the raid."
    end,
  })
end

---@return table
local function header()
  local teams = UI.Choice({
    label = "Team",
    width = 170,
    options = function()
      local options = Lists.map(ns.teams, function(team)
        return { value = team, text = escape(team.saved.name) }
      end)
      return Lists.extend(options, { { value = "new", text = "New team..." } })
    end,
    get = function()
      return ns.team
    end,
    set = function(team)
      if team ~= "new" then
        return ns.Teams.use(team)
      end
      Parts.prompt("New team", "It starts empty, and becomes the active one.", nil, function(_, name)
        ns.Teams.create(name)
      end)
    end,
  })
  local increment = UI.Label({
    width = 120,
    tooltip = "Change it in Menu, under Settings.",
    text = function()
      return "INCREMENT +" .. ns.team:rules().increment
    end,
  })
  local phase = UI.Label({
    tooltip = function()
      return { ns.Reports.phase(ns.team)[1], "Change its start in Menu, under Settings." }
    end,
    text = function()
      local stage = ns.team:stage()
      return ns.Phases.label(stage):upper() .. (stage.since and " since " .. ns.team:label(stage.since) or "")
    end,
  })
  local box = UI.EditBox({
    hint = "Search",
    width = 130,
    onChange = function(text)
      search = ns.Names.plain(ns.Text.trim(text))
    end,
  })
  return UI.Row({ teams, increment, UI.Fill(phase), box })
end

ns.RosterWindow = UI.Lazy(function()
  local players = list("Player", byPlayer, function(row)
    local main = row.main and ns.Text.colour(" (alt of " .. escape(row.main) .. ")", "909090") or ""
    return row.standing and Parts.player(row.player) .. main or "    " .. itemText(row)
  end, playerColumns())
  local items = list("Item", byItem, function(row)
    return row.player and "    " .. Parts.player(row.player) or itemText(row)
  end)
  return UI.Window({
    key = "roster",
    title = "Persistence Bonus",
    width = 720,
    height = 480,
    minWidth = 665,
    minHeight = 420,
    maxWidth = 1100,
    maxHeight = 900,
    status = function()
      local warning = not ns.Group.isTracking() and ns.Text.colour("Loot is NOT tracked on this character. ", "ff4040")
      return (warning or "") .. ns.Reports.discord(ns.team)
    end,
    content = UI.Column({
      header(),
      UI.Row({
        Parts.setting("enabled", "Add bonuses to the rolls of roll-offs that you start."),
        Parts.setting("pugMode", "Hold every bonus when a pug ties or beats the guild's best raw roll."),
        Parts.setting("announce", "Tell the raid when a roll with a bonus wins."),
        Parts.setting("whispers", "Answer raiders who whisper you !pb with their own bonuses."),
      }),
      UI.Fill(UI.Tabs({ { text = "By Player", content = players }, { text = "By Item", content = items } })),
      ns.Footer.build(),
    }),
  })
end)
