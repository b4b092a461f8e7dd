-- A night's receipt to copy, with the prompt to reload.
---@class Persistence
local ns = select(2, ...)

local ReceiptWindow = {}
ns.ReceiptWindow = ReceiptWindow

local UI = ns.UI

local receipt, isUnsaved = "", false

local window = UI.Lazy(function()
  local function unsaved()
    return isUnsaved
  end
  local box
  box = UI.TextArea({
    get = function()
      return receipt
    end,
    -- The receipt is only there to be copied, so typing into the box restores it.
    onChange = function()
      box:SetValue(receipt)
    end,
  })
  local advice = "The game saves only when you reload or log out. Reload now, then upload Raidbook_Persistence.lua "
    .. "in Discord for the digest."
  return UI.Window({
    key = "receipt",
    title = "Receipt",
    width = 520,
    height = 400,
    dialog = true,
    content = UI.Column({
      UI.Fill(box),
      UI.Label({ text = advice, visible = unsaved }),
      UI.Row({
        UI.Button({ text = "Select all", onClick = box.Focus }),
        UI.Fill(),
        UI.Button({ text = "Reload now", visible = unsaved, onClick = ReloadUI }),
      }),
    }),
  })
end)

---@param text string
---@param isNew boolean
function ReceiptWindow.show(text, isNew)
  receipt, isUnsaved = text, isUnsaved or isNew
  window.show()
  window.refresh()
end
