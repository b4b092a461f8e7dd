-- What several windows share.
---@class Persistence
local ns = select(2, ...)

local Parts = {}
ns.Parts = Parts

local UI = ns.UI

--- Asks for one line, and stays open if the action refuses it.
---@param title string
---@param text string
---@param value any
---@param action fun(team: Team, typed: string)
function Parts.prompt(title, text, value, action)
  local team = ns.team
  UI.Prompt({
    title = title,
    text = text,
    hint = title,
    value = value and tostring(value),
    onAccept = function(typed)
      local refusal = ns.Attempt(action, team, ns.Text.trim(typed))
      return refusal and ns.Text.escape(refusal)
    end,
  })
end

--- Asks before a sweeping change.
---@param title string
---@param text string
---@param accept string
---@param action fun(team: Team)
function Parts.confirm(title, text, accept, action)
  local team = ns.team
  UI.Confirm({
    title = title,
    text = text .. " Undo takes it back.",
    accept = accept,
    onAccept = function()
      ns.Guarded(action)(team)
    end,
  })
end

---@param name string
---@param tooltip string
---@param text string?
---@return table
function Parts.setting(name, tooltip, text)
  return UI.CheckBox({
    text = text or ns.Settings.labels[name],
    tooltip = tooltip,
    get = function()
      return ns.db.settings[name]
    end,
    set = function(isOn)
      ns.Settings.set(name, isOn)
    end,
  })
end

--- A player's name in their class's colour.
---@param player string
---@return string
function Parts.player(player)
  return ns.Text.class(ns.Text.escape(player), (ns.Group.class(ns.team, player)))
end

--- A column's text or sort key: a field of the row, shown as it is.
---@param name string
---@return fun(row: table): string?
function Parts.field(name)
  return function(row)
    return row[name] and ns.Text.escape(row[name])
  end
end
