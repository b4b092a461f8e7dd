-- What we know of a player, added to their tooltip.

---@class Keys
local ns = select(2, ...)

local Tooltip = {}
ns.Tooltip = Tooltip

local Text, Describe = ns.Text, ns.Describe
local NOTE_BYTES = 300

---@param entry Entry
---@param guid? string The character in question, if not their main one.
---@return string[]
function Tooltip.lines(entry, guid)
  local alt = ns.Lists.first(entry.alts, function(other)
    return other.guid == guid
  end) or entry.alts[1]
  local lines = { "Raidbook: " .. (Describe.isRated(entry) and Describe.standing(entry) or "not rated") }
  if entry.played then
    lines[#lines + 1] = ("Runs together: %s, last %s"):format(Describe.runs(entry), Describe.ago(entry.played))
  end
  if entry.tierFrom ~= "keys" and entry.runs > 0 then
    lines[#lines + 1] = "You: " .. Describe.rated(entry.rated)
  end
  lines[#lines + 1] = entry.pooled and "The guild: " .. Describe.rated(entry.pooled)
  local others = ns.Lists.map(entry.alts, function(other)
    return other ~= alt and Describe.name(other.character, other.guid)
  end)
  lines[#lines + 1] = #others > 0 and "Also plays " .. table.concat(others, ", ") or nil
  lines[#lines + 1] = Describe.tags(entry) ~= "" and "Tags: " .. Describe.tags(entry) or nil
  lines[#lines + 1] = entry.person.note and Text.escape(Text.cut(entry.person.note, NOTE_BYTES))
  lines[#lines + 1] = alt.character.ilvl and "Item level " .. alt.character.ilvl
  local _, previous = ns.RaiderIO.scores(alt.character.name)
  if alt.rio or previous then
    lines[#lines + 1] = ("Raider.IO %s, last season %s"):format(alt.rio or "?", previous or "?")
  end
  return lines
end

ns.Store.onOpen(function()
  TooltipDataProcessor.AddTooltipPostCall(Enum.TooltipDataType.Unit, function(tooltip, data)
    local guid = ns.Names.player(ns.Plain(data) and data.guid)
    local entry = guid and ns.db.settings.tooltip and tooltip == GameTooltip and ns.Directory.byGuid(guid)
    for _, line in ipairs(entry and not entry.mine and Tooltip.lines(entry, guid) or {}) do
      tooltip:AddLine(line, 1, 1, 1, true)
    end
  end)
end)
