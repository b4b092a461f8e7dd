-- What every widget shares. The kit uses none of Blizzard's templates, which differ between game versions. Sizes are
-- handed down from the window as numbers, so nothing waits for the game to resolve anchors.
--
-- Widgets are plain frames, built from the inside out, as in `UI.Window({ content = UI.Column({ ... }), ... })`. Where
-- a spec's field may be a function, it is called again by `UI.Refresh()` and after everything that the user does.
-- Labels, cells and tooltips show colour codes, so pass players' text through `Text.escape`.

---@class Common
local ns = select(2, ...)

---@class UI
local UI = {}
ns.UI = UI

---The UI kit's internals, which addons do not need.
---@class Kit
local Kit = { GAP = 6, LINE = 22 }
UI.Kit = Kit

---@alias Lines string|string[]|nil

---@class WidgetSpec
---@field width number?
---@field height number?
---@field tooltip Lines|fun(): Lines
---@field visible boolean|(fun(): any)|nil

---A frame that takes part in layout. A natural size is nil if the widget takes whatever room there is.
---@class Widget
---@field spec table
---@field fill boolean?
---@field stretches boolean? is as tall as its row, instead of centred in the row
---@field update fun() reads its bound values again
---@field naturalWidth fun(): number?
---@field naturalHeight fun(width: number): number?
---@field arrange fun(width: number, height: number)
---@field [string] any

UI.ACCENTS = {
  gold = "d9a340",
  teal = "2ec4b6",
  blue = "33ccff",
  green = "40d080",
  violet = "a78bfa",
  rose = "f472a6",
  ember = "ff7a45",
}

---@type { accent: string?, windows: table<string, table>? }
Kit.settings = {}
---@type fun(red: number, green: number, blue: number)[]
local accented = {}
---@type Window[]
Kit.windows = {}

-- Widgets wait here, hidden, until a box or a window takes them.
local nursery = CreateFrame("Frame")
nursery:Hide()

---@return string hex
function UI.Accent()
  local accent = Kit.settings.accent
  return type(accent) == "string" and accent:match("^%x%x%x%x%x%x$") or UI.ACCENTS.blue
end

local function paint(painter)
  local red, green, blue = UI.Accent():match("(..)(..)(..)")
  painter(tonumber(red, 16) / 255, tonumber(green, 16) / 255, tonumber(blue, 16) / 255)
end

local function repaint()
  for _, painter in ipairs(accented) do
    paint(painter)
  end
end

---Sets the accent colour, which need not be one of `UI.ACCENTS`.
---@param hex string? six digits, or nil for the default
---@return boolean accepted
function UI.SetAccent(hex)
  if hex and not hex:find("^%x%x%x%x%x%x$") then
    return false
  end
  Kit.settings.accent = hex and hex:lower()
  repaint()
  return true
end

---@param settings table a saved table, where the accent colour and the windows' places are kept
---@param stratum string? the frame stratum of all windows and dialogs, if another addon would hide the usual strata
function UI.Setup(settings, stratum)
  Kit.settings, Kit.stratum = settings, stratum
  repaint()
end

---Reads the bound values of every open window again.
function UI.Refresh()
  for _, window in ipairs(Kit.windows) do
    window:Refresh()
  end
end

---Gives a spec the `get` and `set` of one field of a table.
---@generic T: table
---@param holder table
---@param field string
---@param spec T
---@param changed fun()? runs after each `set`
---@return T spec
function UI.Bind(holder, field, spec, changed)
  local bound = spec --[[@as table]]
  function bound.get()
    return holder[field]
  end
  function bound.set(value)
    holder[field] = value
    if changed then
      changed()
    end
  end
  return spec
end

---@param painter fun(red: number, green: number, blue: number) runs now and whenever the accent changes
function Kit.onAccent(painter)
  table.insert(accented, painter)
  paint(painter)
end

---@return any
function Kit.read(value, ...)
  if type(value) == "function" then
    return value(...)
  end
  return value
end

---Runs what the user asked for, then shows its effects.
---@param action function?
function Kit.act(action, ...)
  if action then
    action(...)
  end
  UI.Refresh()
end

---A flat colour behind a frame's contents.
---@param grey number? the accent colour if nil
---@param alpha number
---@param layer string?
function Kit.background(frame, grey, alpha, layer)
  local texture = frame:CreateTexture(nil, layer or "BACKGROUND")
  texture:SetAllPoints()
  if grey then
    texture:SetColorTexture(grey, grey, grey, alpha)
  else
    Kit.onAccent(function(red, green, blue)
      texture:SetColorTexture(red, green, blue, alpha)
    end)
  end
  return texture
end

local EDGES = {
  { "TOPLEFT", "TOPRIGHT" },
  { "BOTTOMLEFT", "BOTTOMRIGHT" },
  { "TOPLEFT", "BOTTOMLEFT" },
  { "TOPRIGHT", "BOTTOMRIGHT" },
}

---@param grey number? the accent colour if nil
function Kit.outline(frame, grey)
  for _, edge in ipairs(EDGES) do
    local line = Kit.background(frame, grey, 0.8, "BORDER")
    line:ClearAllPoints()
    line:SetPoint(edge[1])
    line:SetPoint(edge[2])
    line:SetSize(1, 1)
  end
end

---One line of text across a frame, which ends in an ellipsis if it is too long.
---@param inset number
---@param font string?
function Kit.line(frame, inset, font)
  local text = frame:CreateFontString(nil, "OVERLAY", font or "GameFontHighlight")
  text:SetPoint("TOPLEFT", inset, 0)
  text:SetPoint("BOTTOMRIGHT", -inset, 0)
  text:SetJustifyH("LEFT")
  text:SetWordWrap(false)
  return text
end

---Gives any frame a tooltip.
---@param lines Lines|fun(): Lines the first line is the heading
function UI.Tooltip(frame, lines)
  frame:EnableMouse(true)
  frame:HookScript("OnEnter", function()
    local shown = Kit.read(lines)
    shown = type(shown) == "string" and { shown } or shown
    if shown and shown[1] then
      GameTooltip:SetOwner(frame, "ANCHOR_RIGHT")
      for index, line in ipairs(shown) do
        local shade = index == 1 and 1 or 0.8
        GameTooltip:AddLine(line, shade, shade, shade, true)
      end
      GameTooltip:Show()
    end
  end)
  frame:HookScript("OnLeave", function()
    GameTooltip:Hide()
  end)
end

local function nothing() end

---@param kind string the frame's type
---@param spec table
---@return Widget
function Kit.widget(kind, spec)
  local widget = CreateFrame(kind, nil, nursery)
  widget.spec = spec
  widget.update, widget.naturalWidth, widget.naturalHeight, widget.arrange = nothing, nothing, nothing, nothing
  if spec.tooltip then
    UI.Tooltip(widget, spec.tooltip)
  end
  return widget
end

---@param widget Widget
function Kit.update(widget)
  widget:SetShown(widget.spec.visible == nil or not not Kit.read(widget.spec.visible))
  if widget:IsShown() then
    widget.update()
  end
end

---@param widget Widget
---@return number?
function Kit.widthOf(widget)
  return widget.spec.width or widget.naturalWidth()
end

---@param widget Widget
---@return number?
function Kit.heightOf(widget, width)
  return widget.spec.height or widget.naturalHeight(width)
end

---Puts a frame `x` to the right of its parent's top left corner and `y` below it.
function Kit.place(frame, x, y, width, height)
  -- The game treats a size of zero as unset.
  width, height = math.max(width, 0.1), math.max(height, 0.1)
  frame:ClearAllPoints()
  frame:SetPoint("TOPLEFT", x, -y)
  frame:SetSize(width, height)
  if frame.arrange then
    frame.arrange(width, height)
  end
end

---Divides `room` among the sizes. Those that are `false` get equal parts of what the fixed sizes leave.
---@param sizes (number|false)[]
---@return number[]
function Kit.share(sizes, room, gap)
  local flexible, shared = 0, {}
  room = room - gap * (#sizes - 1)
  for _, size in ipairs(sizes) do
    room, flexible = room - (size or 0), flexible + (size and 0 or 1)
  end
  for index, size in ipairs(sizes) do
    shared[index] = size or math.max(0, math.floor(room / flexible))
  end
  return shared
end
