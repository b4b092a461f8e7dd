-- The tab of other fights: visits, their pulls, and who did what.

---@class Keys
local ns = select(2, ...)

local FightsTab = {}
ns.FightsTab = FightsTab

local UI, Text, Lists, Describe, Columns = ns.UI, ns.Text, ns.Lists, ns.Describe, ns.Columns
local column = Columns.text
local CONTENT = { dungeon = "Dungeon", raid = "Raid", delve = "Delve", pvp = "PvP", world = "World", dummy = "Dummy" }

---@type { visit: Visit?, pull: Pull? }
local chosen = {}

---@return Visit?
local function visit()
  local visits = ns.db.visits
  return visits[Lists.placeOf(visits, chosen.visit) or #visits]
end

local function deleteVisit()
  local doomed = visit()
  UI.Confirm({
    title = "Delete this visit?",
    text = "Its pulls and figures will be gone.",
    accept = "Delete",
    onAccept = function()
      local place = Lists.placeOf(ns.db.visits, doomed)
      return place and table.remove(ns.db.visits, place)
    end,
  })
end

---@return table
local function pulls()
  return UI.Table({
    width = 340,
    rows = function()
      return visit() and visit().pulls or {}
    end,
    onClick = function(pull)
      chosen.pull = chosen.pull ~= pull and pull or nil
    end,
    selected = function(pull)
      return pull == chosen.pull
    end,
    columns = {
      column("Pull", nil, function(pull)
        return Text.escape(pull.boss or "Trash")
      end),
      column("Result", 60, function(pull)
        return pull.killed and "Kill" or pull.killed == false and "Wipe" or ""
      end),
      column("Length", 60, function(pull)
        return Describe.clock(pull.combatMs)
      end),
    },
  })
end

---@return Pull?
local function chosenPull()
  return visit() and Lists.placeOf(visit().pulls, chosen.pull) and chosen.pull
end

---@return table
function FightsTab.build()
  local visits = UI.Table({
    rows = function()
      return Lists.reversed(ns.db.visits)
    end,
    empty = "No other fights yet.",
    onClick = function(row)
      chosen.visit, chosen.pull = row, nil
    end,
    selected = function(row)
      return row == visit()
    end,
    columns = {
      Columns.WHEN,
      column("Kind", 70, function(row)
        return CONTENT[row.content] or "?"
      end),
      column("Where", nil, function(row)
        return Text.escape(row.zone .. (row.difficulty and ", " .. row.difficulty or ""))
      end),
    },
  })
  return UI.Column({
    UI.Fill(UI.Row({ UI.Fill(visits), pulls() })),
    UI.Row({
      UI.Fill(UI.Label({
        text = function()
          local pull = chosenPull()
          return (pull and Text.escape(pull.boss or "One pull") or "The whole visit")
            .. ". These fights never rate anyone."
        end,
      })),
      UI.Button({ text = "Delete visit", enabled = visit, onClick = deleteVisit }),
    }),
    Columns.seatTable(200, function()
      local whole, pull = visit(), chosenPull()
      return whole and Columns.seatRows(whole.players, (pull or whole).combatMs, pull and (pull.figures or {})) or {}
    end),
  })
end
