-- The main window: the list of lockouts, above the details of the chosen one.

---@class Lockouts
local ns = select(2, ...)
local Lockout, Text, UI, field = ns.Lockout, ns.Text, ns.UI, ns.Lists.field

---@class LockoutPanel
local Panel = {}
ns.Panel = Panel

local TICK = 30
local filter = { query = "", difficulty = "", activeOnly = false }
local ticker
---@type Lockout?
local selected

---@return string
function Panel.savedStatus()
  local savedAt = ns.db.savedAt
  local status = savedAt and "Last saved " .. Text.duration(GetServerTime() - savedAt) .. " ago" or "Never saved"
  return ns.Store.hasUnsaved and status .. Text.colour(", with changes since", "ffd100") or status
end

---@return table<integer, string> names each map's recorded names, since the player may have changed the game's language
local function raidNames()
  local names = {}
  for _, lockout in ipairs(ns.db.lockouts) do
    local known = names[lockout.map] or ""
    names[lockout.map] = known:find(lockout.raid, 1, true) and known or known .. " " .. lockout.raid
  end
  return names
end

local function rows()
  local now, found, isStillListed, names = GetServerTime(), {}, false, raidNames()
  for _, lockout in ipairs(ns.db.lockouts) do
    local fits = (filter.difficulty == "" or lockout.difficulty == filter.difficulty)
      and (lockout.resetsAt > now or not filter.activeOnly)
    if fits and (filter.query == "" or Lockout.matches(lockout, filter.query, names[lockout.map])) then
      found[#found + 1], isStillListed = lockout, isStillListed or lockout == selected
    end
  end
  Lockout.sort(found, now)
  selected = isStillListed and selected or found[1]
  if selected then
    ns.Detail.select(selected)
  end
  return found
end

local COLUMNS = {
  { title = "Raid", text = Lockout.title, sort = field("raid") },
  {
    title = "Leader",
    width = 200,
    text = function(lockout)
      return Lockout.nameOf(lockout, lockout.leader)
    end,
  },
  {
    title = "Bosses",
    width = 80,
    text = Lockout.progress,
    sort = function(lockout)
      return #lockout.kills
    end,
  },
  { title = "Stars", width = 60, text = field("stars"), sort = field("stars") },
  {
    title = "Last there",
    width = 110,
    sort = field("seen"),
    text = function(lockout)
      return lockout == ns.Capture.live and "now" or date("%d %b %H:%M", lockout.seen)
    end,
  },
  {
    title = "Resets in",
    width = 110,
    sort = field("resetsAt"),
    text = function(lockout)
      local left = lockout.resetsAt - GetServerTime()
      return left > 0 and Text.duration(left) or Text.colour("expired", "909090")
    end,
  },
}

local function toolbar()
  local difficulties = { { value = "", text = "Any difficulty" } }
  for _, name in ipairs({ "Mythic", "Heroic", "Normal" }) do
    table.insert(difficulties, { value = name, text = name .. " only" })
  end
  return UI.Row({
    UI.Fill(UI.EditBox({
      hint = "Search raids, names, contacts, notes and tags",
      onChange = function(text)
        filter.query = text
      end,
    })),
    UI.Choice(UI.Bind(filter, "difficulty", { options = difficulties })),
    UI.CheckBox(UI.Bind(filter, "activeOnly", { text = "Active only" })),
    UI.Button({ text = "Options", onClick = ns.Options.toggle }),
    UI.Button({
      text = "Save (reload)",
      tooltip = "Reloads the interface, which makes the game write everything to disk.",
      onClick = ReloadUI,
    }),
  })
end

local window = UI.Lazy(function()
  local list = UI.Table({
    height = 120,
    rows = rows,
    columns = COLUMNS,
    selected = function(lockout)
      return lockout == selected
    end,
    onClick = function(lockout)
      selected = lockout
    end,
    empty = function()
      return ns.db.lockouts[1] and "No raid matches."
        or "No raids recorded yet. Enter one with a group, and it appears here."
    end,
  })
  local detail = ns.Detail.build(function()
    return selected
  end)
  return UI.Window({
    key = "panel",
    title = ns.title,
    status = Panel.savedStatus,
    width = 860,
    height = 600,
    minHeight = 440,
    content = UI.Column({ toolbar(), list, UI.Fill(detail) }),
    onShow = function()
      selected = ns.Capture.live or selected
      ticker = ticker or C_Timer.NewTicker(TICK, UI.Refresh)
    end,
  })
end)

Panel.show, Panel.toggle = window.show, window.toggle
