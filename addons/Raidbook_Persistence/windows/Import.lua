-- One box for both things that can be pasted: the bot's string, and item names.
---@class Persistence
local ns = select(2, ...)

local ImportWindow = {}
ns.ImportWindow = ImportWindow

local UI = ns.UI

local SAMPLE = "ItemID,ItemName,Raid,Boss\n99001,Example Blade,Example Raid,Example Boss"

local isForNames, problem = false, nil
---@type table
local box

---@param text string
local function import(text)
  if not ns.Import.looksLikeOne(text) and (isForNames or text:find("[,;\t]")) then
    return ns.ItemNames.import(ns.team, text)
  end
  local refusal = ns.Import.merge(text)
  if refusal then
    ns.Refuse(refusal)
  end
  ns.Guarded(ns.RaidSheet.check)()
end

local window
window = UI.Lazy(function()
  local function accept()
    problem = ns.Attempt(import, box:GetValue())
    if not problem then
      window.hide()
    end
  end
  box = UI.TextArea({ hint = "Paste here", height = 180 })
  return UI.Window({
    key = "import",
    title = "Import",
    width = 520,
    dialog = true,
    content = UI.Column({
      UI.Label({
        text = function()
          return isForNames and "One item a line, as ItemID,ItemName,Raid,Boss. The last two may be left out."
            or "In Discord, run /export and choose String for the addon. Paste it here. What you have done in game is kept."
        end,
      }),
      box,
      UI.Label({
        text = function()
          return ns.Text.colour(ns.Text.escape(problem), "ff6060")
        end,
        visible = function()
          return problem ~= nil
        end,
      }),
      UI.Row({
        UI.Button({
          text = "Sample",
          visible = function()
            return isForNames
          end,
          onClick = function()
            box:SetValue(SAMPLE)
          end,
        }),
        UI.Fill(),
        UI.Button({ text = "Merge", onClick = accept }),
      }),
    }),
  })
end)

---@param forNames boolean
function ImportWindow.show(forNames)
  isForNames, problem = forNames, nil
  window.show()
  box:SetValue("")
  box:Focus()
end
