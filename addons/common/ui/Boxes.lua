-- Widgets that hold others: columns, rows, scrolling pages and tabs.

---@class Common
local ns = select(2, ...)
---@class UI
local UI = ns.UI
---@class Kit
local Kit = UI.Kit

local BAR, WHEEL_STEP = 10, 40
Kit.BAR_ROOM = BAR + 4

---Marks the child of a box that takes the room left. With no child, it is a spacer.
---@param widget Widget?
---@return Widget
function UI.Fill(widget)
  widget = widget or Kit.widget("Frame", {})
  widget.fill = true
  return widget
end

---@return Widget box
---@return Widget[] shown the visible children, kept up to date in place
local function newBox(spec)
  local box, shown = Kit.widget("Frame", spec), {}
  box.stretches = true
  for _, child in ipairs(spec) do
    child:SetParent(box)
  end
  function box.update()
    wipe(shown)
    for _, child in ipairs(spec) do
      Kit.update(child)
      shown[#shown + 1] = child:IsShown() and child or nil
    end
  end
  return box, shown
end

---@param sizes (number|false)[]
---@return number? total nil if any size is flexible
local function total(sizes, gap)
  local sum = gap * math.max(0, #sizes - 1)
  for _, size in ipairs(sizes) do
    if not size then
      return nil
    end
    sum = sum + size
  end
  return sum
end

---Stacks widgets. Children in `UI.Fill` share the height that is left, and a hidden child takes no room.
---@param spec table the children from top to bottom, and `gap`
---@return Widget
function UI.Column(spec)
  local column, shown = newBox(spec)
  local gap = spec.gap or Kit.GAP
  local function widthFor(child, width)
    return child.spec.width or not (child.wraps or child.stretches) and child.naturalWidth() or width
  end
  local function heights(width)
    local sizes = {}
    for index, child in ipairs(shown) do
      sizes[index] = not child.fill and Kit.heightOf(child, widthFor(child, width)) or false
    end
    return sizes
  end
  function column.naturalHeight(width)
    return total(heights(width), gap)
  end
  function column.arrange(width, height)
    local y = 0
    for index, size in ipairs(Kit.share(heights(width), height, gap)) do
      Kit.place(shown[index], 0, y, widthFor(shown[index], width), size)
      y = y + size + gap
    end
  end
  return column
end

---Lines widgets up. Children in `UI.Fill` share the width that is left, and a hidden child takes no room.
---@param spec table the children from left to right, and `gap`
---@return Widget
function UI.Row(spec)
  local row, shown = newBox(spec)
  local gap = spec.gap or Kit.GAP
  local function widths()
    local sizes = {}
    for index, child in ipairs(shown) do
      sizes[index] = not child.fill and Kit.widthOf(child) or false
    end
    return sizes
  end
  function row.naturalWidth()
    return total(widths(), gap)
  end
  function row.naturalHeight(width)
    local tallest = 0
    for index, size in ipairs(Kit.share(widths(), width, gap)) do
      local height = Kit.heightOf(shown[index], size)
      if not height and shown[index].stretches then
        return nil
      end
      tallest = math.max(tallest, height or 0)
    end
    return tallest
  end
  function row.arrange(width, height)
    local x = 0
    for index, size in ipairs(Kit.share(widths(), width, gap)) do
      local child = shown[index]
      local own = child.spec.height or not child.stretches and child.naturalHeight(size) or height
      Kit.place(child, x, child.stretches and 0 or (height - own) / 2, size, own)
      x = x + size + gap
    end
  end
  return row
end

---A scroll bar down the right of `owner`, which also answers the mouse wheel over `owner`.
---@param step number how far one notch of the wheel scrolls
---@param onScroll fun(offset: integer)
---@return table bar with `fit(top, height, most)`
function Kit.scrollBar(owner, step, onScroll)
  local bar = CreateFrame("Slider", nil, owner)
  bar:SetOrientation("VERTICAL")
  bar:SetThumbTexture("Interface\\Buttons\\WHITE8X8")
  bar:SetMinMaxValues(0, 0)
  bar:SetValue(0)
  bar:EnableMouse(true)
  Kit.background(bar, 0, 0.5)
  Kit.onAccent(function(red, green, blue)
    bar:GetThumbTexture():SetVertexColor(red, green, blue, 0.7)
  end)
  bar:SetScript("OnValueChanged", function(_, value)
    onScroll(math.floor(value + 0.5))
  end)
  owner:EnableMouseWheel(true)
  owner:SetScript("OnMouseWheel", function(_, notches)
    bar:SetValue(bar:GetValue() - notches * step)
  end)
  function bar.fit(top, height, most)
    bar:SetPoint("TOPRIGHT", 0, -top)
    bar:SetSize(BAR, math.max(1, height))
    bar:GetThumbTexture():SetSize(BAR, math.min(30, height / 2))
    bar:SetMinMaxValues(0, math.max(0, most))
    bar:SetValue(math.min(bar:GetValue(), math.max(0, most)))
    bar:SetShown(most > 0)
  end
  return bar
end

---A scrolling page, for content that is taller than its room.
---@param spec { content: Widget }|WidgetSpec
---@return Widget
function UI.Scroll(spec)
  local page = Kit.widget("Frame", spec)
  local viewport = CreateFrame("ScrollFrame", nil, page)
  local sheet = CreateFrame("Frame", nil, viewport)
  viewport:SetScrollChild(sheet)
  spec.content:SetParent(sheet)
  local bar = Kit.scrollBar(page, WHEEL_STEP, function(offset)
    viewport:SetVerticalScroll(offset)
  end)
  page.stretches = true
  function page.update()
    Kit.update(spec.content)
  end
  function page.arrange(width, height)
    width = width - Kit.BAR_ROOM
    local needed = Kit.heightOf(spec.content, width) or height
    Kit.place(viewport, 0, 0, width, height)
    sheet:SetSize(width, math.max(1, needed))
    Kit.place(spec.content, 0, 0, width, needed)
    bar.fit(0, height, needed - height)
  end
  return page
end

---@param spec { text: string, content: Widget }[]
---@return Widget tabs with `Select(text)`
function UI.Tabs(spec)
  local current, buttons, parts = spec[1], { gap = 2 }, {}
  for index, tab in ipairs(spec) do
    local function isCurrent()
      return current == tab
    end
    buttons[index] = UI.Button({
      text = tab.text,
      selected = isCurrent,
      onClick = function()
        current = tab
      end,
    })
    parts[index] = UI.Fill(UI.Column({ UI.Fill(tab.content), visible = isCurrent }))
  end
  local tabs = UI.Column({ UI.Row(buttons), unpack(parts) })
  function tabs.Select(_, text)
    for _, tab in ipairs(spec) do
      current = tab.text == text and tab or current
    end
    UI.Refresh()
  end
  return tabs
end
