-- The tab of recorded keys, with who did what in each.

---@class Keys
local ns = select(2, ...)

local KeysTab = {}
ns.KeysTab = KeysTab

local UI, Text, Lists, Describe, Columns = ns.UI, ns.Text, ns.Lists, ns.Describe, ns.Columns
local column = Columns.text
local SOURCES = { meter = "the server's meter", details = "Details", log = "the combat log" }
local CHANNELS = { from = "From ", to = "To " }

---@type Run?
local chosen

---@return Run?
local function run()
  local runs = ns.db.runs
  return runs[Lists.placeOf(runs, chosen) or #runs]
end

---@return ChatLog?
local function chatLog()
  local key = run()
  return key and ns.chat.logs[ns.Store.runId(key)]
end

local function showChat()
  local log = chatLog() --[[@as ChatLog]]
  local lines = {}
  lines[1] = log.dropped and ("(%s not kept)"):format(Text.count(log.dropped, "earlier line"))
  for _, line in ipairs(log.lines) do
    local text = Text.unlinked(line.text)
    lines[#lines + 1] = ("%s %s%s: %s"):format(date("%H:%M", line.at), CHANNELS[line.channel] or "", line.name, text)
  end
  lines[#lines + 1] = log.withheld and ("(%s withheld by the game)"):format(Text.count(log.withheld, "line"))
  UI.Copy("Chat during the key", table.concat(lines, "\n"))
end

local function deleteRun()
  local doomed = run() --[[@as Run]]
  UI.Confirm({
    title = "Delete this key?",
    text = Describe.key(doomed) .. " will no longer rate anyone here. A copy that was uploaded stays with the bot.",
    accept = "Delete",
    onAccept = function()
      local place = Lists.placeOf(ns.db.runs, doomed)
      if place then
        ns.chat.logs[ns.Store.runId(table.remove(ns.db.runs, place))] = nil
        ns.Directory.changed()
      end
    end,
  })
end

---@return string
local function aboutRun()
  local key = run()
  if not key then
    return ""
  end
  local measuring = ns.db.measuring
  local isDue = measuring and measuring.baseline and measuring.run == ns.Store.runId(key)
  return ("%s %s\nIn combat %s, deaths %s, boss wipes %d. %s"):format(
    Describe.summary(key),
    table.concat(Lists.map(key.affixes, C_ChallengeMode.GetAffixInfo), ", "),
    Describe.clock(key.combatMs),
    Describe.figure(key.deaths),
    key.wipes,
    SOURCES[key.source] and "Figures from " .. SOURCES[key.source] .. "."
      or isDue and "Figures come once you have left the dungeon."
      or "No figures could be read."
  )
end

---@return table
function KeysTab.build()
  return UI.Column({
    UI.Fill(UI.Table({
      rows = function()
        return Lists.reversed(ns.db.runs)
      end,
      empty = "No keys yet. They are recorded without any clicks.",
      onClick = function(row)
        chosen = row
      end,
      selected = function(row)
        return row == run()
      end,
      columns = {
        Columns.WHEN,
        column("Key", nil, Describe.key),
        column("Outcome", 100, Describe.outcome),
        column("Time", 110, function(row)
          return Describe.clock(row.elapsedMs) .. " / " .. Describe.clock(row.parMs)
        end),
        column("Played on", 220, function(row)
          return Describe.name(row.players[row.recorder] or {})
        end),
      },
    })),
    UI.Row({
      UI.Fill(UI.Label({ lines = 2, text = aboutRun })),
      UI.Button({
        text = "Chat",
        onClick = showChat,
        tooltip = "Chat is kept with the character that played the key.",
        enabled = chatLog,
      }),
      UI.Button({ text = "Delete key", onClick = deleteRun, enabled = run }),
    }),
    Columns.seatTable(160, function()
      local key = run()
      return key and Columns.seatRows(key.players, key.combatMs or key.elapsedMs) or {}
    end),
  })
end
