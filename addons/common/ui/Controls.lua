-- Labels, buttons and check boxes.

---@class Common
local ns = select(2, ...)
---@class UI
local UI = ns.UI
local Kit = UI.Kit

local FONTS = { heading = "GameFontNormal", dim = "GameFontDisable" }
local TEXT_LINE, PADDING, TICK = 14, 10, 16

local function oneLine()
  return Kit.LINE
end

---@class LabelSpec: WidgetSpec
---@field text string|fun(): string?
---@field lines integer? a fixed number of lines, past which the text is cut; by default the label grows to fit
---@field style "heading"|"dim"|nil
---@field justify "LEFT"|"CENTER"|"RIGHT"|nil

---@param spec LabelSpec
---@return Widget
function UI.Label(spec)
  local label = Kit.widget("Frame", spec)
  local text = label:CreateFontString(nil, "OVERLAY", FONTS[spec.style or ""] or "GameFontHighlight")
  text:SetPoint("TOPLEFT")
  text:SetJustifyH(spec.justify or "LEFT")
  text:SetJustifyV("TOP")
  text:SetNonSpaceWrap(true)
  text:SetMaxLines(spec.lines or 0)
  label.wraps = true
  if spec.style == "heading" then
    Kit.onAccent(function(red, green, blue)
      text:SetTextColor(red, green, blue)
    end)
  end
  function label.update()
    text:SetText(Kit.read(spec.text) or "")
  end
  function label.naturalWidth()
    return math.ceil(text:GetUnboundedStringWidth()) + 1
  end
  function label.naturalHeight(width)
    text:SetWidth(width)
    return spec.lines and spec.lines * TEXT_LINE or math.ceil(text:GetStringHeight())
  end
  function label.arrange(width)
    text:SetWidth(width)
  end
  return label
end

---@param button Widget
local function updateEnabled(button, text)
  local enabled = button.spec.enabled == nil or not not Kit.read(button.spec.enabled)
  local shade = enabled and 1 or 0.5
  button:SetEnabled(enabled)
  text:SetTextColor(shade, shade, shade)
end

---@class ButtonSpec: WidgetSpec
---@field text string|fun(): string
---@field onClick fun(mouseButton: string)?
---@field enabled boolean|(fun(): any)|nil
---@field selected boolean|(fun(): any)|nil

---@param spec ButtonSpec
---@return Widget
function UI.Button(spec)
  local button = Kit.widget("Button", spec)
  Kit.background(button, 0.18, 1)
  Kit.background(button, nil, 0.25, "HIGHLIGHT")
  Kit.outline(button, 0.35)
  local mark = Kit.background(button, nil, 0.4, "ARTWORK")
  local text = button:CreateFontString(nil, "OVERLAY", "GameFontHighlight")
  text:SetPoint("CENTER")
  -- A disabled button keeps its tooltip, which says why it is disabled.
  button:SetMotionScriptsWhileDisabled(true)
  button:RegisterForClicks("LeftButtonUp", "RightButtonUp")
  button:SetScript("OnClick", function(_, mouseButton)
    Kit.commitTyping()
    Kit.act(spec.onClick, mouseButton)
  end)
  function button.update()
    text:SetText(Kit.read(spec.text))
    mark:SetShown(not not Kit.read(spec.selected))
    updateEnabled(button, text)
  end
  function button.naturalWidth()
    return math.ceil(text:GetUnboundedStringWidth()) + 2 * PADDING
  end
  button.naturalHeight = oneLine
  return button
end

---@class CheckBoxSpec: WidgetSpec
---@field text string|fun(): string
---@field get fun(): any
---@field set fun(on: boolean)
---@field enabled boolean|(fun(): any)|nil

---@param spec CheckBoxSpec
---@return Widget
function UI.CheckBox(spec)
  local box = Kit.widget("CheckButton", spec)
  local square = CreateFrame("Frame", nil, box)
  square:SetPoint("LEFT")
  square:SetSize(TICK, TICK)
  Kit.background(square, 0, 0.6)
  Kit.outline(square, 0.5)
  local tick = Kit.background(square, nil, 1, "ARTWORK")
  tick:SetPoint("TOPLEFT", 3, -3)
  tick:SetPoint("BOTTOMRIGHT", -3, 3)
  local text = box:CreateFontString(nil, "OVERLAY", "GameFontHighlight")
  text:SetPoint("LEFT", TICK + Kit.GAP, 0)
  box:SetMotionScriptsWhileDisabled(true)
  box:SetScript("OnClick", function()
    Kit.act(spec.set, not spec.get())
  end)
  function box.update()
    text:SetText(Kit.read(spec.text))
    box:SetChecked(not not spec.get())
    tick:SetShown(box:GetChecked())
    updateEnabled(box, text)
  end
  function box.naturalWidth()
    return TICK + Kit.GAP + math.ceil(text:GetUnboundedStringWidth())
  end
  box.naturalHeight = oneLine
  return box
end
