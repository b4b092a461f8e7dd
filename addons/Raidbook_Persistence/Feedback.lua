-- Telling the officer what happened, or why it did not.
---@class Persistence
local ns = select(2, ...)

--- Prints plain text, escaped so that a `|` in a player's text starts no colour or link.
---@param text string a format, if there are arguments
---@param ... any
function ns.Say(text, ...)
  ns.Print("%s", ns.Text.escape(select("#", ...) > 0 and text:format(...) or text))
end

--- Aborts what the officer asked for, with the reason. Call it before anything has been changed.
---@param text string a format, if there are arguments
---@param ... any
---@return any never
function ns.Refuse(text, ...)
  error({ refusal = select("#", ...) > 0 and text:format(...) or text })
end

--- Runs something that may refuse. Any other error goes to the game's handler.
---@param action function
---@param ... any
---@return string? refusal
function ns.Attempt(action, ...)
  local ran, failure = pcall(action, ...)
  if ran then
    return nil
  elseif type(failure) == "table" and failure.refusal then
    return failure.refusal
  end
  geterrorhandler()(failure)
  return "Something went wrong in Raidbook. /pb log shows whether anything changed."
end

--- Wraps an action in a function that runs it through `ns.Attempt` and prints any refusal.
---@param action function
---@return function
function ns.Guarded(action)
  return function(...)
    local refusal = ns.Attempt(action, ...)
    if refusal then
      ns.Say(refusal)
    end
  end
end

--- A handler that runs an action on the active team, and prints its refusal.
---@param action fun(team: Team, ...)
---@return function
function ns.OnTeam(action)
  return ns.Guarded(function(...)
    action(ns.team, ...)
  end)
end

--- Redraws everything that shows bonuses. Call it after any change to them.
function ns.Changed()
  ns.RollTable.redraw()
  ns.UI.Refresh()
end
