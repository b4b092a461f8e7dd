-- Table columns that several windows share.

---@class Keys
local ns = select(2, ...)

local Columns = {}
ns.Columns = Columns

local Describe = ns.Describe

---@class SeatRow
---@field guid string
---@field seat Seat
---@field figures Figures
---@field combatMs? number

---@param title string
---@param width? number
---@param text fun(row: any): string
---@return table
function Columns.text(title, width, text)
  return { title = title, width = width, text = text }
end

---When a key or a visit began.
Columns.WHEN = Columns.text("When", 130, function(record)
  return Describe.date(record.started)
end)

---@param title string
---@param width number
---@param value fun(row: SeatRow): number?
---@return table
local function figure(title, width, value)
  return {
    title = title,
    width = width,
    justify = "RIGHT",
    text = function(row)
      return Describe.figure(value(row))
    end,
    sort = function(row)
      return -(value(row) or -1)
    end,
  }
end

---The columns for a player and their figures. Rates are over time in combat.
---@return table[]
local function seatColumns()
  local columns = {
    Columns.text("Player", nil, function(row)
      local mark = row.seat.leftEarly and " (left)" or row.seat.joinedLate and " (joined late)" or ""
      return Describe.name(row.seat, row.guid) .. mark
    end),
    Columns.text("Role", 55, function(row)
      return ns.Text.ROLES[row.seat.role] or "?"
    end),
    figure("ilvl", 45, function(row)
      return row.seat.ilvl
    end),
  }
  for _, rate in ipairs({ { "DPS", "damage" }, { "HPS", "healing" } }) do
    columns[#columns + 1] = figure(rate[1], 60, function(row)
      return Describe.perSecond(row.figures[rate[2]], row.combatMs)
    end)
  end
  local counts = { { "Deaths", "deaths" }, { "Kicks", "interrupts" }, { "Dispels", "dispels" } }
  counts[#counts + 1] = ns.CombatLog.exists() and { "Control", "control" } or { "Avoidable", "avoidable" }
  for _, count in ipairs(counts) do
    columns[#columns + 1] = figure(count[1], 75, function(row)
      return row.figures[count[2]]
    end)
  end
  return columns
end

---@param row SeatRow
local function openCard(row)
  if ns.Directory.byGuid(row.guid) then
    ns.PersonCard.open(row.guid)
  end
end

---@param height number
---@param rows fun(): SeatRow[]
---@return Widget
function Columns.seatTable(height, rows)
  return ns.UI.Table({ height = height, columns = seatColumns(), onClick = openCard, rows = rows })
end

local ROLE_ORDER = { TANK = 1, HEALER = 2 }

---@param players table<string, Seat>
---@param combatMs? number
---@param tally? Tally The figures to show, if not the seats' own.
---@return SeatRow[]
function Columns.seatRows(players, combatMs, tally)
  local rows = {}
  for guid, seat in pairs(players) do
    rows[#rows + 1] = { guid = guid, seat = seat, figures = tally and (tally[guid] or {}) or seat, combatMs = combatMs }
  end
  return ns.Lists.sort(rows, function(row)
    return ROLE_ORDER[row.seat.role] or 3, row.seat.name or row.guid
  end)
end
