-- Pop-up menus, and the choices that open them.

---@class Common
local ns = select(2, ...)
---@class UI
local UI = ns.UI
local Kit = UI.Kit

local MOST_ROWS, MARGIN = 14, 4

---@class MenuItem
---@field text string
---@field onClick fun()?
---@field checked boolean?

local menu, list, ruler
---@type MenuItem[]
local items = {}

local function build()
  menu = CreateFrame("Frame", ns.name .. "Menu", UIParent)
  menu:Hide()
  menu:SetFrameStrata("TOOLTIP")
  menu:SetClampedToScreen(true)
  menu:EnableMouse(true)
  Kit.background(menu, 0.08, 1)
  Kit.outline(menu)
  table.insert(UISpecialFrames, menu:GetName())
  ruler = Kit.line(menu, 0)
  ruler:Hide()
  list = UI.Table({
    rows = function()
      return items
    end,
    columns = { { text = ns.Lists.field("text") } },
    selected = ns.Lists.field("checked"),
    onClick = function(item)
      menu:Hide()
      if item.onClick then
        item.onClick()
      end
    end,
  })
  list:SetParent(menu)
  ns.On("GLOBAL_MOUSE_DOWN", function()
    if menu:IsShown() and not menu:IsMouseOver() then
      menu:Hide()
    end
  end)
end

---@param owner table? the frame to open under; by default the menu opens at the cursor
---@param entries MenuItem[]
function UI.Menu(owner, entries)
  if not menu then
    build()
  end
  local width = 60
  for _, item in ipairs(entries) do
    ruler:SetText(item.text)
    width = math.max(width, ruler:GetUnboundedStringWidth())
  end
  width = math.min(width, 500) + 2 * Kit.GAP + Kit.BAR_ROOM
  local height = math.max(1, math.min(#entries, MOST_ROWS)) * Kit.ROW
  items = entries
  menu:ClearAllPoints()
  if owner then
    menu:SetPoint("TOPLEFT", owner, "BOTTOMLEFT")
  else
    local scale, x, y = UIParent:GetEffectiveScale(), GetCursorPosition()
    menu:SetPoint("TOPLEFT", UIParent, "BOTTOMLEFT", x / scale, y / scale)
  end
  menu:SetSize(width + 2 * MARGIN, height + 2 * MARGIN)
  menu:Show()
  list.update()
  Kit.place(list, MARGIN, MARGIN, width, height)
  list:ScrollToTop()
end

---@class ChoiceSpec: WidgetSpec
---@field options { value: any, text: string }[]|fun(): { value: any, text: string }[]
---@field get fun(): any
---@field set fun(value: any)
---@field label string?
---@field enabled boolean|(fun(): any)|nil

---A button that shows the current option, and opens a menu of them all.
---@param spec ChoiceSpec
---@return Widget
function UI.Choice(spec)
  local button
  button = UI.Button({
    width = spec.width,
    tooltip = spec.tooltip,
    visible = spec.visible,
    enabled = spec.enabled,
    text = function()
      local current, shown = spec.get(), "Choose"
      for _, option in ipairs(Kit.read(spec.options)) do
        shown = option.value == current and option.text or shown
      end
      return (spec.label and spec.label .. ": " or "") .. shown .. " |TInterface\\Buttons\\Arrow-Down-Up:12:12:0:-3|t"
    end,
    onClick = function()
      local entries = {}
      for index, option in ipairs(Kit.read(spec.options)) do
        entries[index] = {
          text = option.text,
          checked = option.value == spec.get(),
          onClick = function()
            spec.set(option.value)
          end,
        }
      end
      UI.Menu(button, entries)
    end,
  })
  return button
end

---A choice of the accent colour from `UI.ACCENTS`.
---@return Widget
function UI.AccentChoice()
  return UI.Choice({
    label = "Accent colour",
    get = UI.Accent,
    set = UI.SetAccent,
    options = function()
      local options, named = {}, false
      for index, name in ipairs(ns.Lists.keys(UI.ACCENTS)) do
        local hex = UI.ACCENTS[name]
        options[index] = { value = hex, text = ns.Text.colour(name:gsub("^.", string.upper), hex) }
        named = named or hex == UI.Accent()
      end
      options[#options + 1] = not named and { value = UI.Accent(), text = "#" .. UI.Accent() } or nil
      return options
    end,
  })
end
