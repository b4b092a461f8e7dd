-- A movable window that remembers its size and place.

---@class Common
local ns = select(2, ...)
---@class UI
local UI = ns.UI
local Kit = UI.Kit

local TITLE, MARGIN, GRIP, APART = 26, 10, 14, 4

---@class WindowSpec
---@field key string names the frame and its remembered place
---@field title string|fun(): string
---@field status string|(fun(): string?)|nil shown at the right of the title
---@field content Widget
---@field width number
---@field height number? with no height, the window is as tall as its content and cannot be resized
---@field minWidth number? defaults to the starting width
---@field minHeight number? defaults to the starting height
---@field maxWidth number? is limited to the screen's width
---@field maxHeight number? is limited to the screen's height
---@field dialog boolean? a dialog stays in front of other windows, and its place is not remembered
---@field beside (fun(): table?)? gives another addon's frame, which this window never opens over
---@field onShow fun()?
---@field onHide fun()?

---A frame with `Toggle()` and `Refresh()`.
---@class Window
---@field [string] any

---@param spec WindowSpec
local function remember(window, spec)
  window:StopMovingOrSizing()
  local left, top = window:GetLeft(), window:GetTop()
  -- Hung by its top left corner, a window that fits its content grows downwards.
  window:ClearAllPoints()
  window:SetPoint("TOPLEFT", UIParent, "BOTTOMLEFT", left, top)
  if not spec.dialog then
    Kit.settings.windows = type(Kit.settings.windows) == "table" and Kit.settings.windows or {}
    Kit.settings.windows[spec.key] = { left = left, top = top, width = window:GetWidth(), height = window:GetHeight() }
  end
end

---A window's size limits. By default the starting size is the smallest, and the screen's size is the largest.
---@param spec WindowSpec
---@return number minWidth, number minHeight, number maxWidth, number maxHeight
local function bounds(spec)
  local minWidth, minHeight = spec.minWidth or spec.width, spec.minHeight or spec.height or TITLE
  local maxWidth = math.min(spec.maxWidth or math.huge, UIParent:GetWidth())
  local maxHeight = math.min(spec.maxHeight or math.huge, UIParent:GetHeight())
  return minWidth, minHeight, math.max(minWidth, maxWidth), math.max(minHeight, maxHeight)
end

---Moves a window off another frame, to the first side with enough room, and shrinks the window to fit there.
---@param spec WindowSpec
---@param other table a frame that has a place, whether or not it is shown
local function keepClear(window, spec, other)
  local scale = other:GetEffectiveScale() / window:GetEffectiveScale()
  local left, right = other:GetLeft() * scale - APART, other:GetRight() * scale + APART
  local bottom, top = other:GetBottom() * scale - APART, other:GetTop() * scale + APART
  local screenWidth, screenHeight = UIParent:GetSize()
  local isBeside = window:GetRight() <= left + APART or window:GetLeft() >= right - APART
  if isBeside or window:GetTop() <= bottom + APART or window:GetBottom() >= top - APART then
    return
  end
  local minWidth, minHeight = bounds(spec)
  local sides = {
    { point = "TOPRIGHT", x = left, y = top - APART, width = left, height = screenHeight },
    { point = "TOPLEFT", x = right, y = top - APART, width = screenWidth - right, height = screenHeight },
    { point = "BOTTOMLEFT", x = left + APART, y = top, width = screenWidth, height = screenHeight - top },
    { point = "TOPLEFT", x = left + APART, y = bottom, width = screenWidth, height = bottom },
  }
  -- If no side has enough room, the side that comes nearest is taken, since it covers the least.
  local side = ns.Lists.sort(sides, function(side)
    return -math.min(side.width / minWidth, side.height / minHeight, 1)
  end)[1]
  local width, height = window:GetSize()
  window:ClearAllPoints()
  window:SetPoint(side.point, UIParent, "BOTTOMLEFT", side.x, side.y)
  window:SetSize(math.max(math.min(width, side.width), minWidth), math.max(math.min(height, side.height), minHeight))
end

local PLACE = { left = "number", top = "number", width = "number", height = "number" }

---@param spec WindowSpec
local function restore(window, spec)
  local place = type(Kit.settings.windows) == "table" and Kit.settings.windows[spec.key] or nil
  local width, height = spec.width, spec.height or TITLE
  window:ClearAllPoints()
  if not place or ns.Saved.mismatch(place, PLACE) then
    window:SetPoint("CENTER", 0, spec.dialog and 100 or 0)
  else
    if spec.height then
      -- The screen may be smaller than when the size was saved.
      local minWidth, minHeight, maxWidth, maxHeight = bounds(spec)
      width = math.max(math.min(place.width, maxWidth), minWidth)
      height = math.max(math.min(place.height, maxHeight), minHeight)
    end
    local left = math.max(math.min(place.left, UIParent:GetWidth() - width), 0)
    local top = math.min(math.max(place.top, height), UIParent:GetHeight())
    window:SetPoint("TOPLEFT", UIParent, "BOTTOMLEFT", left, top)
  end
  window:SetSize(width, height)
  local other = spec.beside and spec.beside()
  if other and other:GetLeft() and window:GetLeft() then
    keepClear(window, spec, other)
  end
end

---@param spec WindowSpec
local function newTitleBar(window, spec)
  local close = UI.Button({
    text = "X",
    width = Kit.LINE,
    onClick = function()
      window:Hide()
    end,
  })
  local title = UI.Label({ text = spec.title, style = "heading" })
  local status = UI.Label({ text = spec.status or "", style = "dim", justify = "RIGHT" })
  local bar = UI.Row({ title, UI.Fill(status), close })
  local band = Kit.background(window, nil, 0.12, "BORDER")
  band:SetPoint("BOTTOMRIGHT", window, "TOPRIGHT", 0, -TITLE)
  bar:SetParent(window)
  return bar
end

---@param spec WindowSpec
local function addGrip(window, spec)
  window:SetResizable(true)
  local grip = CreateFrame("Button", nil, window)
  grip:SetPoint("BOTTOMRIGHT")
  grip:SetSize(GRIP, MARGIN)
  local lines = grip:CreateTexture(nil, "ARTWORK")
  lines:SetAllPoints()
  lines:SetTexture("Interface\\ChatFrame\\UI-ChatIM-SizeGrabber-Up")
  grip:SetScript("OnMouseDown", function()
    window:SetResizeBounds(bounds(spec))
    window:StartSizing("BOTTOMRIGHT")
  end)
  grip:SetScript("OnMouseUp", function()
    remember(window, spec)
  end)
end

---@param spec WindowSpec
local function newFrame(spec)
  local window = CreateFrame("Frame", ns.name .. "_" .. spec.key, UIParent)
  window:Hide()
  window:SetFrameStrata(Kit.stratum or spec.dialog and "DIALOG" or "HIGH")
  window:SetToplevel(true)
  window:SetClampedToScreen(true)
  window:SetMovable(true)
  window:SetDontSavePosition(true)
  window:EnableMouse(true)
  window:RegisterForDrag("LeftButton")
  window:SetScript("OnDragStart", function()
    window:StartMoving()
  end)
  window:SetScript("OnDragStop", function()
    remember(window, spec)
  end)
  Kit.background(window, 0.07, 0.96)
  Kit.outline(window)
  -- Escape closes the frames named in this list.
  table.insert(UISpecialFrames, window:GetName())
  return window
end

---@param spec WindowSpec
---@return Window
function UI.Window(spec)
  local window = newFrame(spec)
  local bar, content = newTitleBar(window, spec), spec.content
  content:SetParent(window)
  window.isDialog = spec.dialog
  if spec.height then
    addGrip(window, spec)
  end

  local function arrange()
    local width = window:GetWidth()
    local inner = width - 2 * MARGIN
    if not spec.height then
      window:SetHeight(TITLE + (Kit.heightOf(content, inner) or 0) + 2 * MARGIN)
    end
    Kit.place(bar, MARGIN, 2, width - MARGIN - 2, TITLE - 4)
    Kit.place(content, MARGIN, TITLE + MARGIN, inner, window:GetHeight() - TITLE - 2 * MARGIN)
  end

  local refreshing = false
  function window.Refresh()
    -- Hiding a box that has the focus asks for another refresh during this refresh.
    if window:IsVisible() and not refreshing then
      refreshing = true
      xpcall(function()
        Kit.update(bar)
        Kit.update(content)
        arrange()
      end, geterrorhandler())
      refreshing = false
    end
  end

  function window.Toggle()
    window:SetShown(not window:IsShown())
  end

  function window.restore()
    restore(window, spec)
  end

  window:SetScript("OnSizeChanged", function()
    if window:IsVisible() and not refreshing then
      arrange()
    end
  end)
  window:SetScript("OnShow", function()
    restore(window, spec)
    window:Raise()
    -- Dialogs may share this window's stratum, so they are raised back above it.
    for _, other in ipairs(spec.dialog and {} or Kit.windows) do
      if other.isDialog and other:IsShown() then
        other:Raise()
      end
    end
    if spec.onShow then
      spec.onShow()
    end
    window:Refresh()
  end)
  window:SetScript("OnHide", function()
    window:StopMovingOrSizing()
    -- Hiding the whole interface, as a cinematic does, does not count as closing the window.
    if spec.onHide and not window:IsShown() then
      spec.onHide()
    end
  end)
  table.insert(Kit.windows, window)
  return window
end

---A window that is built when it is first shown. Until then, hiding or refreshing it does nothing.
---@param build fun(): Window
---@return LazyWindow
function UI.Lazy(build)
  ---@class LazyWindow
  local lazy = {}
  local window
  function lazy.show()
    window = window or build()
    window:Show()
  end
  function lazy.toggle()
    window = window or build()
    window:Toggle()
  end
  function lazy.hide()
    return window and window:Hide()
  end
  function lazy.refresh()
    return window and window:Refresh()
  end
  ---@return boolean?
  function lazy.isShown()
    return window and window:IsShown()
  end
  return lazy
end

---Puts every window back at its first size, in the middle of the screen.
function UI.ResetWindows()
  Kit.settings.windows = nil
  for _, window in ipairs(Kit.windows) do
    window.restore()
  end
  UI.Refresh()
end
