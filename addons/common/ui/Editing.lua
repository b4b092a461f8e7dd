-- Boxes to type in. The game stores a typed `|` doubled, but these boxes take and give the text as it was typed.

---@class Common
local ns = select(2, ...)
---@class UI
local UI = ns.UI
---@class Kit
local Kit = UI.Kit

local INSET, WHEEL_STEP = 6, 40
local focused

---Commits what was typed in the focused box. A click on a button leaves the focus there, so the text would be missed.
function Kit.commitTyping()
  if focused then
    focused:ClearFocus()
  end
end

---@class EditSpec: WidgetSpec
---@field hint string|(fun(): string?)|nil shown while the box is empty
---@field get (fun(): string|number|nil)?
---@field set fun(text: string)? runs on Enter, or on leaving the box after a change
---@field onChange fun(text: string)? runs on every keystroke
---@field onEnter fun(text: string)?
---@field onEscape fun()?
---@field maxLetters integer?

---@param widget Widget
---@param spec EditSpec
local function newEditor(widget, parent, spec)
  local box = CreateFrame("EditBox", nil, parent)
  local hint = box:CreateFontString(nil, "OVERLAY", "GameFontDisable")
  local edited = false

  Kit.background(widget, 0, 0.6)
  Kit.outline(widget, 0.35)
  hint:SetJustifyH("LEFT")
  hint:SetWordWrap(false)
  box:SetFontObject("GameFontHighlight")
  box:SetAutoFocus(false)
  box:SetMaxLetters(spec.maxLetters or 0)
  if spec.tooltip then
    UI.Tooltip(box, spec.tooltip)
  end
  function widget.GetValue()
    return (box:GetText():gsub("||", "|"))
  end
  function widget.SetValue(_, value)
    value, edited = tostring(value or ""), false
    if value ~= widget:GetValue() then
      box:SetText((value:gsub("|", "||")))
      box:SetCursorPosition(0)
    end
  end
  function widget.Focus()
    box:SetFocus()
    box:HighlightText()
  end
  function widget.update()
    hint:SetText(Kit.read(spec.hint) or "")
    if spec.get and not box:HasFocus() then
      widget:SetValue(spec.get())
    end
  end
  box:SetScript("OnTextChanged", function(_, byUser)
    hint:SetShown(box:GetText() == "")
    edited = edited or byUser
    if byUser and spec.onChange then
      Kit.act(spec.onChange, widget:GetValue())
    end
  end)
  box:SetScript("OnEditFocusGained", function()
    focused = box
  end)
  box:SetScript("OnEditFocusLost", function()
    local changed = edited
    edited, focused = false, focused ~= box and focused or nil
    box:HighlightText(0, 0)
    Kit.act(changed and spec.set or nil, widget:GetValue())
  end)
  box:SetScript("OnEscapePressed", function()
    edited = false
    box:ClearFocus()
    if spec.onEscape then
      spec.onEscape()
    end
  end)
  return box, hint
end

---A box for one line of text.
---@param spec EditSpec
---@return Widget box with `GetValue()`, `SetValue(text)` and `Focus()`
function UI.EditBox(spec)
  local widget = Kit.widget("Frame", spec)
  local box, hint = newEditor(widget, widget, spec)
  box:SetAllPoints()
  box:SetTextInsets(INSET, INSET, 0, 0)
  hint:SetPoint("TOPLEFT", INSET, 0)
  hint:SetPoint("BOTTOMRIGHT", -INSET, 0)
  box:SetScript("OnEnterPressed", function()
    local value = widget:GetValue()
    box:ClearFocus()
    Kit.act(spec.onEnter, value)
  end)
  function widget.naturalHeight()
    return Kit.LINE
  end
  return widget
end

---A scrolling box for several lines of text.
---@param spec EditSpec
---@return Widget box with `GetValue()`, `SetValue(text)` and `Focus()`
function UI.TextArea(spec)
  local widget = Kit.widget("Frame", spec)
  local viewport = CreateFrame("ScrollFrame", nil, widget)
  local box, hint = newEditor(widget, viewport, spec)
  local room = 0
  widget.stretches = true
  box:SetMultiLine(true)
  viewport:SetScrollChild(box)
  hint:SetPoint("TOPLEFT")
  hint:SetPoint("TOPRIGHT")
  local bar = Kit.scrollBar(widget, WHEEL_STEP, function(offset)
    viewport:SetVerticalScroll(offset)
  end)
  local function fitBar()
    bar.fit(INSET, room, viewport:GetVerticalScrollRange())
  end
  viewport:SetScript("OnScrollRangeChanged", fitBar)
  -- The box is only as tall as its text, so a click below the text is passed on to the box.
  viewport:EnableMouse(true)
  viewport:SetScript("OnMouseDown", function()
    box:SetFocus()
  end)
  box:SetScript("OnCursorChanged", function(_, _, y, _, height)
    fitBar()
    bar:SetValue(math.max(math.min(bar:GetValue(), -y), -y + height - room))
  end)
  function widget.arrange(width, height)
    width, room = width - INSET - Kit.BAR_ROOM, height - 2 * INSET
    Kit.place(viewport, INSET, INSET, width, room)
    box:SetSize(width, room)
    fitBar()
  end
  return widget
end
