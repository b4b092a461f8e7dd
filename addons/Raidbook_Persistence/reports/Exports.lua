-- Bonuses and the log as text to take elsewhere. A player's text stays text in every format.
---@class Persistence
local ns = select(2, ...)

local Exports = {}
ns.Exports = Exports

local Lists = ns.Lists

local LOG_ENTRIES = 800
--- Discord's length limits. They are applied to bytes, of which a text never has fewer than characters.
local MESSAGE, DESCRIPTION, EMBEDS = 2000, 4096, 6000

---@param text string
---@return integer
local function letters(text)
  return select(2, text:gsub("[^\128-\191]", ""))
end

--- Joins lines into as few texts as will hold them.
---@param lines string[]
---@param most integer the most bytes in each text
---@return string[]
local function pages(lines, most)
  local texts = {}
  for _, line in ipairs(lines) do
    local fits = texts[1] and #texts[#texts] + #line < most
    texts[#texts + (fits and 0 or 1)] = fits and texts[#texts] .. "\n" .. line or ns.Text.cut(line, most)
  end
  return texts
end

---@param text string
---@return string
local function inert(text)
  return (text:gsub("[\\*_~`|<>%[%]#]", "\\%0"):gsub("@", "@\226\128\139"))
end

---@type table<string, fun(bonuses: Bonus[], title: string): string>
local formats = {}

--- A table in code blocks, each short enough for one Discord message.
function formats.discord(bonuses, title)
  local rows, widths = { { "Player", "Item", "PB" } }, { 0, 0 }
  for _, bonus in ipairs(bonuses) do
    rows[#rows + 1] = { bonus.player, bonus.name, "+" .. bonus.points }
  end
  for _, row in ipairs(rows) do
    widths = { math.max(widths[1], letters(row[1])), math.max(widths[2], letters(row[2])) }
  end
  local lines = Lists.map(rows, function(row)
    local function padded(column)
      return row[column] .. (" "):rep(widths[column] - letters(row[column]) + 2)
    end
    return ((padded(1) .. padded(2) .. row[3]):gsub("`", "'"))
  end)
  local blocks = Lists.map(pages(Lists.extend({ (title:gsub("`", "'")) }, lines), MESSAGE - 10), function(page)
    return "```\n" .. page .. "\n```"
  end)
  return table.concat(blocks, "\n\n")
end

--- CSV that the bot can read as opening balances.
function formats.csv(bonuses)
  local function cell(text)
    text = text:gsub("^[=+@-]", "'%0"):gsub(";([=+@-])", ";'%1")
    return text:find('[,";]') and '"' .. text:gsub('"', '""') .. '"' or text
  end
  local lines = Lists.map(bonuses, function(bonus)
    return ("%s,%.0f,%s,%d"):format(cell(bonus.player), bonus.item, cell(bonus.name), bonus.points)
  end)
  return table.concat(Lists.extend({ "Player,ItemID,Item,PB" }, lines), "\n")
end

--- Markdown with a list item for each player, since Discord draws no tables.
function formats.markdown(bonuses, title)
  local lines = Lists.map(ns.Reports.bonusLines(bonuses), function(line)
    return "- " .. inert(line)
  end)
  return table.concat(Lists.extend({ "**" .. inert(title) .. "**" }, lines), "\n")
end

--- JSON bodies to post to a webhook, one on each line.
function formats.json(bonuses, title)
  local bodies, used = {}, math.huge
  for _, view in ipairs({ "By Player", "By Item" }) do
    local lines = Lists.map(ns.Reports.bonusLines(bonuses, view == "By Item"), inert)
    for _, page in ipairs(pages(lines[1] and lines or { "No bonuses." }, DESCRIPTION)) do
      local embed = { title = inert(title) .. ": " .. view, description = page }
      used = used + #embed.title + #page
      if used > EMBEDS then
        bodies[#bodies + 1], used = { embeds = {}, allowed_mentions = { parse = {} } }, #embed.title + #page
      end
      table.insert(bodies[#bodies].embeds, embed)
    end
  end
  return table.concat(Lists.map(bodies, ns.Json.encode), "\n")
end

Exports.formats = { "discord", "csv", "markdown", "json", "log" }

---@param team Team
---@param format string one of `formats`
---@param only { player: string?, item: integer?, all: boolean? }
function Exports.show(team, format, only)
  if format ~= "log" then
    team:checkCurrent()
    local title = "Persistence Bonus, team " .. team.saved.name
    return ns.UI.Copy("Export: " .. format, formats[format](ns.Roster.bonuses(team, only), title))
  end
  local wanted = only.player or only.item and ns.Items.name(team, only.item) or ""
  local lines = Lists.filter(ns.Reports.log(team, LOG_ENTRIES), function(line)
    return line:match(": (.*)"):find(wanted, 1, true)
  end)
  ns.UI.Copy("Export: log", lines[1] and table.concat(lines, "\n") or "Nothing yet.")
end
