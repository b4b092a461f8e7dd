-- The bot writes each reserver's bonuses at the start of their note on the sheet, for a looter without this addon.
-- `core/src/loot/export/import_string.rs` writes those notes.
---@class Persistence
local ns = select(2, ...)

local SheetNotes = {}
ns.SheetNotes = SheetNotes

local Lists = ns.Lists

--- The bonuses in a note such as `PB +20`, `no PB` or `Tsunam+120 Nether+10`.
---@param note string as the sheet has it, or as Gargul's roll table shows it
---@return integer[]? bonuses nil if the note is not the bot's
function SheetNotes.bonuses(note)
  -- Every note is parsed at every sort, so this cheap test turns most of them away first.
  if not (note:find("PB", 1, true) or note:find("+", 1, true)) then
    return nil
  end
  local start, bonuses = ns.Text.trim((ns.Text.unlinked(note):gsub(" ~ .*", ""))), {}
  local rest = start:gsub("[^ ]*%+(%d+)%.*", function(points)
    bonuses[#bonuses + 1] = tonumber(points)
    return ""
  end)
  local isList = start:find("^[^ +]+%+") and not rest:find("[^ ]")
  return (start == "no PB" or start:find("^PB[ :]") or isList) and bonuses or nil
end

--- Warns the officer if the bot's notes on a sheet have a bonus that we lack, since rolls get only our bonuses.
---@param team Team
---@param sheet table
function SheetNotes.report(team, sheet)
  local differing = Lists.map(sheet.players, function(reserver)
    local player = team.ledger.playerOf(ns.Sheets.nameOf(reserver))
    local own = Lists.set(Lists.map(reserver.items, function(item)
      return team:bonuses():of(player, ns.Catalog.asDropped(item))
    end))
    return Lists.last(SheetNotes.bonuses(reserver.note or ""), function(points)
      return not own[points]
    end) and player
  end)
  if differing[1] and not team.saved.newer then
    ns.Say(
      "The bot's notes on this sheet have other bonuses than this addon for %s. Rolls get the addon's. "
        .. "If Discord is ahead, /pb import its string.",
      table.concat(differing, ", ")
    )
  end
end
