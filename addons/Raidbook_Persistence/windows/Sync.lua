-- The preview of another officer's sync: how the two rosters compare, and which bonuses would move.
---@class Persistence
local ns = select(2, ...)

local SyncWindow = {}
ns.SyncWindow = SyncWindow

local Parts, Text, UI = ns.Parts, ns.Text, ns.UI

---@type Delivery, SyncPreview
local delivery, preview

---@return string
local function summary()
  local text = ("%s%s would be merged into team %s. On both rosters: %d of their %s, and of your %d."):format(
    Text.count(preview.events, "event"),
    preview.hasString and " and a string from Discord" or "",
    Text.escape(delivery.team.saved.name),
    preview.shared,
    Text.count(preview.theirs, "player"),
    preview.ours
  )
  local warning = (preview.followsAnother and "It follows another team in Discord." or "This looks like another team.")
    .. " To keep the two apart, decline it, type /pb team create with a name, and have it sent again."
  return preview.isAnotherTeam and text .. "\n" .. Text.colour(warning, "ff4040") or text
end

local window = UI.Lazy(function()
  local function answer(isAccepted, text)
    return UI.Button({
      text = text,
      onClick = ns.Guarded(function()
        ns.Sync.conclude(delivery, isAccepted)
      end),
    })
  end
  local moves = UI.Table({
    rows = function()
      return preview.moves
    end,
    empty = "No bonus would move.",
    columns = {
      { title = "Player", width = 130, text = Parts.field("player") },
      {
        title = "Item",
        text = function(move)
          return Text.escape(ns.Items.name(delivery.team, move.item))
        end,
      },
      { title = "Now", width = 50, justify = "RIGHT", text = Parts.field("from") },
      { title = "After", width = 50, justify = "RIGHT", text = Parts.field("to") },
    },
  })
  local merge = answer(true, function()
    return preview.isAnotherTeam and "Merge anyway" or "Merge"
  end)
  return UI.Window({
    key = "sync",
    title = function()
      return "Sync from " .. Text.escape(delivery.sender)
    end,
    width = 520,
    height = 360,
    dialog = true,
    content = UI.Column({
      UI.Label({ text = summary }),
      UI.Fill(moves),
      UI.Row({ UI.Fill(), merge, answer(false, "Decline") }),
    }),
  })
end)

---@param shown Delivery a delivery that has a preview
function SyncWindow.show(shown)
  delivery, preview = shown, assert(shown.preview)
  window.show()
  window.refresh()
end

---@param ended Delivery? a delivery that no longer waits for an answer
function SyncWindow.close(ended)
  if ended and ended == delivery then
    window.hide()
  end
end
