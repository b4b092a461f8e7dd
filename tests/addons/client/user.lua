-- What a player does with the mouse and keyboard. These become methods of the client, and run as hardware events.
local Layout = require("client.layout")
local Markup = require("client.markup")
local Screen = require("client.screen")
local Widgets = require("client.widgets")

---@alias Target string|table a widget's whole text, a unique part of that text, a frame, or a frame's global name

---@class TargetOptions
---@field nth integer? which of several matches
---@field row string? other text on the same line
---@field within string? other text in the same window
---@field button string? the mouse button of a click, by default "LeftButton"

---@class Client
local User = {}

local function windowsWith(client, text)
  local windows = {}
  for _, window in ipairs(Screen.windows(client)) do
    if not text or Screen.read(window):find(text, 1, true) then
      windows[#windows + 1] = window
    end
  end
  return windows
end

---The visible text, in reading order.
---@param title string? reads only the front window that shows this text
function User:text(title)
  local texts = {}
  for _, window in ipairs(windowsWith(self, title)) do
    local text = Screen.read(window)
    texts[#texts + 1] = text ~= "" and text or nil
  end
  return title and (texts[1] or "") or table.concat(texts, "\n\n")
end

-- Finds the nearest widget that `suits`, starting from one whose label is `text`. A whole label beats a part of one,
-- and a window in front beats those behind.
local function locate(client, text, suits, options, labelOf)
  options = options or {}
  local named = Widgets.of(text) or Widgets.of(rawget(client.env, text))
  if named then
    assert(Widgets.isVisible(named), "that frame is hidden")
    return named
  end
  for _, whole in ipairs({ true, false }) do
    for _, window in ipairs(windowsWith(client, options.within)) do
      local found, seen = {}, {}
      local contents, lines = Screen.contents(window)
      local row = options.row and lines[locate(client, options.row, Widgets.isVisible, { within = options.within })]
      for _, widget in ipairs(contents) do
        local label = (labelOf or Screen.textOf)(widget, contents)
        local fits = label == text or not whole and label:find(text, 1, true)
        local target = fits and (not options.row or lines[widget] == row) and widget
        while target and not suits(target) do
          target = target.parent
        end
        if target and not seen[target] then
          found[#found + 1], seen[target] = target, true
        end
      end
      assert(#found < 2 or options.nth, ('"%s" is on screen %d times; give nth or row'):format(text, #found))
      if found[options.nth or 1] then
        return found[options.nth or 1]
      end
    end
  end
  error(('nothing suitable on screen says "%s":\n%s'):format(text, client:text()), 3)
end

local function withScript(...)
  local scripts = { ... }
  return function(widget)
    for _, script in ipairs(scripts) do
      if widget.scripts[script] and (widget.mouse or script == "OnMouseWheel" and widget.wheel) then
        return true
      end
    end
  end
end

local function isButton(widget)
  return widget.mouse and widget.class.is.Button or withScript("OnMouseUp", "OnMouseDown")(widget)
end

local function pointAt(client, widget)
  local box = assert(Layout.rectangle(widget), "that widget is nowhere on screen")
  client.cursor, client.pointed = { (box.left + box.right) / 2, (box.bottom + box.top) / 2 }, widget
end

---The frame or font string that shows this text.
---@param text Target
---@param options TargetOptions?
function User:find(text, options)
  return locate(self, text, Widgets.isVisible, options).object
end

---@param text Target
---@param options TargetOptions?
function User:click(text, options)
  local widget, button = locate(self, text, isButton, options), options and options.button or "LeftButton"
  assert(not widget.disabled, ('"%s" is disabled'):format(tostring(text)))
  pointAt(self, widget)
  self:fire("GLOBAL_MOUSE_DOWN", button)
  return self:press(function()
    Widgets.call(widget, "OnMouseDown", button)
    Widgets.call(widget, "OnMouseUp", button)
    local clicks = widget.clicks or { LeftButtonUp = true }
    if widget.class.is.Button and Widgets.isVisible(widget) and (clicks.AnyUp or clicks[button .. "Up"]) then
      if widget.class.is.CheckButton then
        widget.checked = not widget.checked
      end
      Widgets.call(widget, "OnClick", button, false)
    end
  end)
end

---Opens the choice that shows `current`, and picks `option` from its menu.
function User:choose(current, option)
  return self:click(current):click(option)
end

function User:isChecked(text, options)
  return locate(self, text, isButton, options).checked == true
end

function User:isEnabled(text, options)
  return not locate(self, text, isButton, options).disabled
end

-- A box goes by its hint, which is hidden once it has text, or by the label before it.
local function boxLabel(text)
  return function(widget, contents)
    if widget.kind ~= "EditBox" then
      return ""
    end
    for _, child in ipairs(widget.children) do
      if Screen.textOf(child):find(text, 1, true) then
        return Screen.textOf(child)
      end
    end
    local before = ""
    for _, other in ipairs(contents) do
      if other == widget then
        return before
      elseif other.kind == "FontString" and other.parent.kind ~= "EditBox" and Screen.textOf(other) ~= "" then
        before = Screen.textOf(other)
      end
    end
  end
end

---Replaces a box's text. The game doubles each `|` that is typed or pasted.
---@param label string the box's hint, or the label before it
function User:type(label, text, options)
  local box = locate(self, label, Widgets.isVisible, options, boxLabel(label))
  return self:press(function()
    Widgets.focus(self, box)
    local letters = {}
    for letter in text:gmatch("[^\128-\191][\128-\191]*") do
      if #letters < (box.maxLetters or math.huge) and (box.multiLine or letter ~= "\n") then
        letters[#letters + 1] = letter == "|" and "||" or letter
      end
    end
    box.text, box.highlighted, self.rectangles = table.concat(letters), false, {}
    Widgets.call(box, "OnTextChanged", true)
  end)
end

---Types as `type` does, and then presses Enter.
function User:enterText(label, text, options)
  self:type(label, text, options)
  return self:press(Widgets.call, self.focus, "OnEnterPressed")
end

-- What Ctrl+C would put on the clipboard.
function User:copied()
  assert(self.focus and self.focus.highlighted, "no text is selected")
  return (self.focus.text:gsub("||", "|"))
end

function User:escape()
  if self.focus then
    return self:press(Widgets.call, self.focus, "OnEscapePressed")
  end
  return self:press(function()
    for _, name in ipairs(self.env.UISpecialFrames) do
      self.env[name]:Hide()
    end
  end)
end

function User:tooltip()
  local tooltip = Widgets.of(self.env.GameTooltip)
  return tooltip.shown and (Markup.plain(table.concat(tooltip.lines, "\n"))) or ""
end

---Points at a widget, and returns its tooltip as plain text.
---@param text Target
---@param options TargetOptions?
function User:hover(text, options)
  local widget = locate(self, text, withScript("OnEnter"), options)
  pointAt(self, widget)
  self:run(Widgets.call, widget, "OnEnter", true)
  local shown = self:tooltip()
  self:run(Widgets.call, widget, "OnLeave", true)
  return shown
end

-- Positive notches scroll down.
function User:scroll(text, notches, options)
  local widget = locate(self, text, withScript("OnMouseWheel"), options)
  for _ = 1, math.abs(notches) do
    self:press(Widgets.call, widget, "OnMouseWheel", notches > 0 and -1 or 1)
  end
  return self
end

-- After moving or sizing a frame, the game anchors it afresh by a point of its own choice.
local function place(widget, left, top, width, height)
  widget.points = { { point = "LEFT", toPoint = "LEFT", x = left, y = top - height / 2 - Layout.SCREEN.top / 2 } }
  widget.width, widget.height, widget.client.rectangles = width, height, {}
end

function User:drag(text, dx, dy)
  local widget = locate(self, text, withScript("OnDragStart"))
  assert(widget.drags, "that frame is not registered for dragging")
  pointAt(self, widget)
  self:press(Widgets.call, widget, "OnDragStart", "LeftButton")
  self.cursor = { self.cursor[1] + dx, self.cursor[2] + dy }
  if self.moving then
    local box = Layout.rectangle(self.moving)
    place(self.moving, box.left + dx, box.top + dy, Layout.size(self.moving))
  end
  self:advance(0.1):press(Widgets.call, widget, "OnDragStop")
  assert(not self.moving, "the frame is stuck to the cursor")
  return self
end

-- Pulls whatever is in the window's bottom right corner.
function User:resize(title, width, height)
  local window = assert(windowsWith(self, title)[1], "no such window")
  local box, grip = Layout.rectangle(window), nil
  for _, widget in ipairs((Screen.contents(window))) do
    local corner = Layout.rectangle(widget)
    if widget.scripts.OnMouseDown and box.right - corner.right < 8 and corner.bottom - box.bottom < 8 then
      grip = widget
    end
  end
  self:press(Widgets.call, assert(grip, "the window has no grip"), "OnMouseDown", "LeftButton")
  assert(self.sizing == window, "the grip does not resize the window")
  local bounds = window.bounds or {}
  width = math.min(math.max(width, bounds[1] or 0), bounds[3] or math.huge)
  height = math.min(math.max(height, bounds[2] or 0), bounds[4] or math.huge)
  self:run(place, window, box.left, box.top, width, height)
  self:press(Widgets.call, grip, "OnMouseUp", "LeftButton")
  assert(not self.sizing, "the frame is stuck to the cursor")
  return self
end

---Computes every visible rectangle from its anchors. Fails on one that is unanchored, empty, outside its window or
---overlapping another, and on a label that is cut off. Text widths are estimates.
function User:checkLayout()
  local problems = {}
  for _, window in ipairs(Screen.windows(self)) do
    for _, problem in ipairs(Screen.problems(window)) do
      problems[#problems + 1] = problem
    end
  end
  if #problems > 0 then
    error("the layout is wrong:\n" .. table.concat(problems, "\n"), 2)
  end
  return self
end

---Types a slash command, such as "/pb list" or "/reload".
function User:slash(line)
  local command, rest = line:match("^(/%S+)%s*(.-)%s*$")
  if command == "/reload" then
    return self:reload()
  end
  for key, handler in pairs(self.env.SlashCmdList) do
    local number = 1
    while self.env["SLASH_" .. key .. number] do
      if self.env["SLASH_" .. key .. number]:lower() == command:lower() then
        return self:press(handler, rest)
      end
      number = number + 1
    end
  end
  error("no addon answers " .. command, 2)
end

return User
