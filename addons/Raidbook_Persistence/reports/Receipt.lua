-- What a closed night came to. It is read from the ledger, so it follows later awards and edits.
---@class Persistence
local ns = select(2, ...)

local Receipt = {}
ns.Receipt = Receipt

local Lists = ns.Lists

local HEADINGS = {
  { "earned", "Granted" },
  { "won", "SR won and reset" },
  { "ineligible", "No PB: ineligible" },
  { "pug", "No PB: pug" },
  { "absent", "No PB: absent" },
  { "already won", "No PB: won on an earlier night of this sheet" },
  { "not run", "No PB: raid not counted" },
}
-- The house rules' losses follow the wins, and their other causes come last.
local lastLoss = 2
for _, cause in ipairs(ns.Data.ruleCauses) do
  lastLoss = lastLoss + (cause.isLoss and 1 or 0)
  table.insert(HEADINGS, cause.isLoss and lastLoss or #HEADINGS + 1, { cause.name, cause.heading })
end

---@param ledger Ledger
---@param night integer
---@return table<string, Step[]> by cause
function Receipt.steps(ledger, night)
  local byCause, known = {}, ledger.nights[night] or ns.Nights.new()
  for _, step in ipairs(ledger.steps) do
    local isNews = step.night == night
      and (
        step.cause ~= "won"
        or step.before > 0
        or Lists.last(known.sheets, function(sheet)
          return Lists.last(ledger:bonuses(night):sharers(step.player), function(sharer)
            return sheet.reserves[sharer] and sheet.reserves[sharer][step.item]
          end)
        end)
      )
    if isNews then
      table.insert(Lists.under(byCause, step.cause), step)
    end
  end
  return byCause
end

---@param team Team
---@param ledger Ledger
---@param night integer
---@return string
function Receipt.summary(team, ledger, night)
  if team.saved.newer then
    return "Discord will count its bonuses"
  end
  local steps, parts = Receipt.steps(ledger, night), {}
  parts[1] = ns.Text.count(#(steps.earned or {}), "bonus", "bonuses") .. " granted"
  for _, heading in ipairs({ unpack(HEADINGS, 2) }) do
    parts[#parts + 1] = steps[heading[1]] and #steps[heading[1]] .. " " .. heading[1] or nil
  end
  return table.concat(parts, ", ")
end

---@param team Team
---@param ledger Ledger
---@param night integer
---@return string
function Receipt.text(team, ledger, night)
  if team.saved.newer then
    return assert(team:tooOld())
  end
  local steps = Receipt.steps(ledger, night)
  local lines = { ("Persistence Bonus, %s, team %s"):format(ns.Calendar.label(night), team.saved.name) }
  for _, heading in ipairs(HEADINGS) do
    local own = Lists.sort(steps[heading[1]] or {}, function(step)
      return ns.Names.plain(step.player)
    end)
    Lists.extend(lines, own[1] and { "", ("%s (%d)"):format(heading[2], #own) })
    for _, step in ipairs(own) do
      local change = step.cause == "earned" and (" +%d, now %d"):format(step.after - step.before, step.after)
        or step.after < step.before and (", was %d"):format(step.before)
        or ""
      local who = step.player .. (step.character ~= step.player and " (as " .. step.character .. ")" or "")
      lines[#lines + 1] = ("%s%s: %s%s"):format(
        who,
        step.isBench and ", on the bench" or "",
        ns.Items.name(team, step.item),
        change
      )
    end
  end
  return table.concat(lines, "\n")
end
