---@type string
local addonName = ...
---@class Common
local ns = select(2, ...)

ns.name = addonName
---@type string
ns.title = C_AddOns.GetAddOnMetadata(addonName, "Title") or addonName

---Prints a line in the chat frame, after the addon's title.
---@param text string a format, if there are more arguments
function ns.Print(text, ...)
  if select("#", ...) > 0 then
    text = string.format(text, ...)
  end
  print(ns.Text.colour(ns.title .. ":", ns.UI.Accent()) .. " " .. text)
end

---The value, or nil if the game withholds it. Pass a value that may be secret through this before any other use.
---@generic T
---@param value T
---@return T?
function ns.Plain(value)
  if issecretvalue and issecretvalue(value) then
    return nil
  end
  return value
end

---@type table<string, function[]>
local handlers = {}
local listener = CreateFrame("Frame")

listener:SetScript("OnEvent", function(_, event, ...)
  for _, handler in ipairs(handlers[event]) do
    handler(...)
  end
end)

---Calls `handler` whenever the game fires `event`.
---@param event string
---@param handler function gets the event's payload
function ns.On(event, handler)
  if not handlers[event] then
    handlers[event] = {}
    listener:RegisterEvent(event)
  end
  table.insert(handlers[event], handler)
end

---@param handler fun() runs once this addon's saved variables have loaded
function ns.OnLoad(handler)
  ns.On("ADDON_LOADED", function(name)
    if name == addonName then
      handler()
    end
  end)
end
