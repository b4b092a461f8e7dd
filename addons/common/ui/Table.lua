-- A list of any length. Only the rows in view have frames, which are reused as the list scrolls.

---@class Common
local ns = select(2, ...)
---@class UI
local UI = ns.UI
---@class Kit
local Kit = UI.Kit

Kit.ROW = 20
local INSET, WHEEL_ROWS = 4, 3

---@class TableColumn
---@field title string?
---@field text string|fun(row: any): string|number|nil
---@field width number? columns with no width share the room left
---@field justify "LEFT"|"CENTER"|"RIGHT"|nil
---@field sort (fun(row: any): string|number|nil)? the key that a click on the title sorts by
---@field onClick fun(row: any, mouseButton: string)? makes each cell that has text a button

---@class TableSpec: WidgetSpec
---@field rows any[]|fun(): any[]
---@field columns TableColumn[]
---@field onClick fun(row: any, mouseButton: string)?
---@field rowTooltip (fun(row: any): Lines)?
---@field selected (fun(row: any): any)?
---@field empty string|(fun(): string)|nil shown while there are no rows

---A sorted copy of the rows. Equal keys keep their order, and rows without a key go last in either direction.
local function sorted(rows, keyOf, descending)
  local order, keys = {}, {}
  for index, row in ipairs(rows) do
    order[index], keys[index] = index, keyOf(row)
  end
  table.sort(order, function(a, b)
    local first, second = keys[a], keys[b]
    if first == second then
      return a < b
    elseif first == nil or second == nil then
      return second == nil
    end
    return (first < second) ~= descending
  end)
  for place, index in ipairs(order) do
    order[place] = rows[index]
  end
  return order
end

---@param onClick fun(mouseButton: string)?
local function newStrip(parent, onClick)
  local strip = CreateFrame(onClick and "Button" or "Frame", nil, parent)
  if onClick then
    Kit.background(strip, nil, 0.15, "HIGHLIGHT")
    strip:RegisterForClicks("LeftButtonUp", "RightButtonUp")
    strip:SetScript("OnClick", function(_, mouseButton)
      Kit.commitTyping()
      Kit.act(onClick, mouseButton)
    end)
  end
  return strip
end

---@param spec TableSpec
local function newLine(list, spec, isEven)
  local line
  local function onRow(action)
    return action and function(mouseButton)
      action(line.row, mouseButton)
    end
  end
  line = newStrip(list, onRow(spec.onClick))
  Kit.background(line, 1, isEven and 0.04 or 0)
  line.mark, line.cells = Kit.background(line, nil, 0.3, "BORDER"), {}
  if spec.rowTooltip then
    UI.Tooltip(line, function()
      return spec.rowTooltip(line.row)
    end)
  end
  for index, column in ipairs(spec.columns) do
    local cell = newStrip(line, onRow(column.onClick))
    cell.text = Kit.line(cell, INSET)
    cell.text:SetJustifyH(column.justify or column.onClick and "CENTER" or "LEFT")
    if column.onClick then
      Kit.background(cell, 0.18, 1)
      Kit.outline(cell, 0.35)
    end
    line.cells[index] = cell
  end
  return line
end

local function placeCells(cells, widths)
  local x = 0
  for index, cell in ipairs(cells) do
    Kit.place(cell, x, 1, widths[index] - 2, Kit.ROW - 2)
    x = x + widths[index]
  end
end

---@param spec TableSpec
---@param order { column: TableColumn?, descending: boolean }
local function newTitles(list, spec, order)
  local titles, isTitled = {}, ns.Lists.first(spec.columns, ns.Lists.field("title"))
  for index, column in ipairs(isTitled and spec.columns or {}) do
    titles[index] = newStrip(list, column.sort and function()
      order.column, order.descending = column, order.column == column and not order.descending
    end)
    local text = Kit.line(titles[index], INSET, "GameFontNormal")
    text:SetJustifyH(column.justify or "LEFT")
    Kit.onAccent(function(red, green, blue)
      text:SetTextColor(red, green, blue)
    end)
    titles[index].text = text
  end
  return titles
end

---@param spec TableSpec
---@return Widget list with `ScrollToTop()`
function UI.Table(spec)
  local list = Kit.widget("Frame", spec)
  local order = { descending = false }
  local titles = newTitles(list, spec, order)
  local top = titles[1] and Kit.ROW or 0
  local rows, lines, offset, inView = {}, {}, 0, 0
  local empty = UI.Label({ text = spec.empty or "", style = "dim", justify = "CENTER" })
  empty:SetParent(list)
  Kit.background(list, 0, 0.3)
  list.stretches = true

  local function draw()
    for number, line in ipairs(lines) do
      line.row = number <= inView and rows[offset + number] or nil
      line:SetShown(line.row ~= nil)
      if line.row ~= nil then
        line.mark:SetShown(spec.selected ~= nil and not not spec.selected(line.row))
        for index, column in ipairs(spec.columns) do
          local text = Kit.read(column.text, line.row) or ""
          line.cells[index].text:SetText(text)
          line.cells[index]:SetShown(text ~= "")
        end
      end
    end
  end
  local bar = Kit.scrollBar(list, WHEEL_ROWS, function(value)
    offset = value
    draw()
  end)

  function list.update()
    rows = Kit.read(spec.rows) or {}
    if order.column then
      rows = sorted(rows, order.column.sort, order.descending)
    end
    for index, title in ipairs(titles) do
      local column = spec.columns[index]
      title.text:SetText((column.title or "") .. (column == order.column and (order.descending and " v" or " ^") or ""))
    end
    empty.update()
    empty:SetShown(#rows == 0)
  end

  function list.arrange(width, height)
    inView = math.max(0, math.floor((height - top) / Kit.ROW))
    local sizes, room = {}, width - (#rows > inView and Kit.BAR_ROOM or 0)
    for index, column in ipairs(spec.columns) do
      sizes[index] = column.width or false
    end
    local widths = Kit.share(sizes, room, 0)
    placeCells(titles, widths)
    for number = 1, math.min(inView, #rows) do
      lines[number] = lines[number] or newLine(list, spec, number % 2 == 0)
      Kit.place(lines[number], 0, top + (number - 1) * Kit.ROW, room, Kit.ROW)
      placeCells(lines[number].cells, widths)
    end
    local inner = width - 4 * INSET
    Kit.place(empty, 2 * INSET, top + INSET, inner, Kit.heightOf(empty, inner))
    bar.fit(top, height - top, #rows - inView)
    draw()
  end

  function list.ScrollToTop()
    bar:SetValue(0)
  end
  return list
end
