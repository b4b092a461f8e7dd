-- The Roll Monitor: roll, bonus and total side by side, while a roll-off of ours runs.
---@class Persistence
local ns = select(2, ...)

local Monitor = {}
ns.Monitor = Monitor

local Lists, Parts, UI = ns.Lists, ns.Parts, ns.UI

--- The demo roll-off, which is shown in place of the real one until the next roll-off starts.
---@type table?
local demo

---@return table?
local function shown()
  return demo or ns.RollTable.current
end

---@return Roll[]
local function rows()
  local rolls = Lists.extend({}, shown() and shown().rolls)
  return Lists.sort(rolls, function(roll)
    return -roll.round, ns.db.settings.byRaw and -roll.raw or 0
  end)
end

---@param roll Roll
---@return string
local function mark(roll)
  local best = shown().rolls[1]
  if roll == best or best.isTied and ns.Rolls.areLevel(roll, best) then
    return best.isTied and ns.Text.colour("TIE", "ff8000") or ns.Text.colour("Winner", "40ff40")
  end
  return roll.isEarlier and "earlier"
    or roll.isExtra and "extra"
    or roll.isOffSpec and "OS"
    or roll.roller.reserves == 0 and "no SR"
    or ""
end

local window = UI.Lazy(function()
  local function number(title, text)
    return { title = title, width = title == "PB" and 70 or 46, justify = "RIGHT", text = text }
  end
  local list = UI.Table({
    rows = rows,
    empty = "No rolls yet.",
    rowTooltip = ns.Rolls.notes,
    columns = {
      {
        title = "Player",
        text = function(roll)
          return ns.Text.class(ns.Text.escape(roll.player), roll.class and roll.class:upper())
        end,
      },
      number("Roll", Parts.field("raw")),
      number("PB", function(roll)
        return roll.held and ns.Text.colour("+" .. roll.roller.bonus .. " held", "ff4040")
          or roll.bonus > 0 and "+" .. roll.bonus
          or ""
      end),
      number("Total", Parts.field("total")),
      { title = "", width = 62, text = mark },
    },
  })
  return UI.Window({
    key = "monitor",
    title = "Roll Monitor",
    width = 380,
    height = 260,
    minHeight = 160,
    beside = ns.Gargul.rollWindow,
    status = function()
      local item = shown() and ns.Text.escape(ns.Items.name(ns.team, shown().item))
      return demo and item .. " (demo)" or item or "No roll-off of yours is running."
    end,
    content = list,
  })
end)

--- Opens the monitor for a new roll-off, if the setting is on, even if the officer closed it during the last.
function Monitor.open()
  demo = nil
  if ns.db.settings.monitor then
    -- Hiding and showing places the monitor again, since Gargul's window may have been opened or moved.
    window.hide()
    window.show()
  end
  Monitor.refresh()
end

function Monitor.show()
  demo = nil
  window.show()
end

Monitor.refresh = window.refresh

function Monitor.demo()
  local function roll(player, class, raw, bonus, isIneligible)
    local roller = { reserves = 1, bonus = bonus, isIneligible = isIneligible }
    return {
      player = player,
      class = class,
      raw = raw,
      roller = roller,
      start = 1,
      copy = 1,
      priority = 1,
      plusOnes = 0,
    }
  end
  local rolls = {
    roll("Patient", "rogue", 74, 20),
    roll("Lucky", "hunter", 90, 0),
    roll("Latecomer", "warrior", 61, 30, true),
    roll("Hopeful", "druid", 12, 10),
  }
  demo = { item = 30627, rolls = ns.Rolls.decide(rolls, true) }
  window.show()
end
