-- Questions, prompts and the copy window. Blizzard's StaticPopup frames are shared with protected code, which an addon
-- that uses them can taint.

---@class Common
local ns = select(2, ...)
---@class UI
local UI = ns.UI

---@class DialogSpec
---@field title string?
---@field text string?
---@field hint string?
---@field value string?
---@field accept string? the text of the accepting button
---@field onAccept (fun(text: string): string?)? a prompt stays open if this returns a problem

---Returns the function that opens one kind of dialog. Requests made while that dialog is open wait their turn.
---@param newInput (fun(spec: EditSpec): Widget)?
---@return fun(spec: DialogSpec)
local function dialog(key, newInput)
  ---@type DialogSpec[]
  local queue = {}
  local window, input, problem

  local function field(name, default)
    return function()
      return queue[1] and queue[1][name] or default
    end
  end

  local function showNext()
    problem = nil
    window:SetShown(queue[1] ~= nil)
    window:Refresh()
    if queue[1] and input then
      input:SetValue(queue[1].value)
      input:Focus()
    end
  end

  local function cancel()
    if table.remove(queue, 1) then
      showNext()
    end
  end

  local function accept()
    local spec = queue[1]
    local answer = spec.onAccept and spec.onAccept(input and input:GetValue())
    if input and type(answer) == "string" then
      problem = ns.Text.colour(answer, "ff6060")
    elseif queue[1] == spec then
      table.remove(queue, 1)
      showNext()
    end
  end

  local function build()
    input = newInput and newInput({ hint = field("hint", ""), onEnter = accept, onEscape = cancel })
    local function currentProblem()
      return problem
    end
    local parts = { UI.Label({ text = field("text", "") }), input, gap = 10 }
    table.insert(parts, UI.Label({ text = currentProblem, visible = currentProblem }))
    local yes = UI.Button({ text = field("accept", "OK"), onClick = accept })
    table.insert(parts, UI.Row({ UI.Fill(), yes, UI.Button({ text = "Cancel", onClick = cancel }) }))
    return UI.Window({
      key = key,
      title = field("title", ns.title),
      width = 440,
      dialog = true,
      content = UI.Column(parts),
      onHide = cancel,
    })
  end

  return function(spec)
    window = window or build()
    table.insert(queue, spec)
    if #queue == 1 then
      showNext()
    end
    window:Raise()
  end
end

---Asks a yes-or-no question. Several questions wait their turn.
UI.Confirm = dialog("confirm")
---Asks for one line of text, which starts as `value`.
UI.Prompt = dialog("prompt", UI.EditBox)

local copyWindow, copyBox, copyTitle, copyText

local function selectAll()
  copyBox:SetValue(copyText)
  copyBox:Focus()
end

---Shows text already selected, for the player to copy, since addons cannot reach the clipboard.
---@param title string
---@param text string
function UI.Copy(title, text)
  copyTitle, copyText = title, text
  if not copyWindow then
    copyBox = UI.TextArea({
      onChange = selectAll,
      onEscape = function()
        copyWindow:Hide()
      end,
    })
    local advice = UI.Label({ text = "Press Ctrl+C (Cmd+C on a Mac) to copy.", style = "dim" })
    copyWindow = UI.Window({
      key = "copy",
      title = function()
        return copyTitle
      end,
      width = 520,
      height = 320,
      dialog = true,
      content = UI.Column({
        UI.Fill(copyBox),
        UI.Row({ UI.Fill(advice), UI.Button({ text = "Select all", onClick = selectAll }) }),
      }),
    })
  end
  copyWindow:Show()
  copyWindow:Raise()
  copyWindow:Refresh()
  selectAll()
end
