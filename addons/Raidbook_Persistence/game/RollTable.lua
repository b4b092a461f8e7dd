-- The bonus on the roll. Gargul's row builder is wrapped; its rolls stay raw, with the bonus noted beside each.
---@class Persistence
local ns = select(2, ...)

local RollTable = {}
ns.RollTable = RollTable

local Lists = ns.Lists

--- Gargul's priorities: a reserver's, and the least of anyone on no list.
local RESERVED, UNRESERVED = 1, 10000

--- The roll-off as it was last drawn on the looter's client.
---@type { item: integer, link: string?, rolls: Roll[] }?
RollTable.current = nil

--- How many roll-offs have started and awards been made, now and when each of Gargul's rolls came in.
local now, rolledAt = { start = 0, copy = 0 }, setmetatable({}, { __mode = "k" })
local hasFailed, isHooked = false, false
--- By Gargul's roll, those that have won since the last start. The reset must not put the runner-up on top.
---@type table<table, { award: string, bonus: integer }>
local wins = {}
--- By Gargul's roll, the checksums of the awards that were saved with it.
---@type table<table, string[]>
local savedWith = setmetatable({}, { __mode = "k" })

---@return boolean
local function isActive()
  return ns.db.settings.enabled
    and Gargul.RollOff:startedByMe()
    and ns.Group.isTracking()
    and not ns.LoadedSheet.isForeign(ns.team)
end

---@return table<string, true> labels
local function offSpecBrackets()
  local brackets = Gargul.RollOff.CurrentRollOff.SupportedRolls or Gargul.Settings:get("RollTracking.Brackets")
  return Lists.set(Lists.map(brackets, function(bracket)
    return bracket[5] and bracket[1]
  end))
end

--- A player's reserves on a drop. They come from the sheet and not from Gargul, which knows a reserve only under the
--- character's exact name and may have given it to somebody else.
---@param ledger Ledger
---@param sheet Sheet?
---@param player string
---@param dropped integer as Gargul has it
---@return integer reserves
---@return integer? item the id that they reserved
---@return string? typed their name on the sheet
local function reservesOf(ledger, sheet, player, dropped)
  local reserver = sheet and ns.Recorder.typedAs(sheet, player, {}) or player
  local item, count = ns.Links.reserve(sheet and sheet.reserves[reserver], dropped)
  local entry = Lists.last(item and sheet and sheet.fact.players, function(entry)
    return ledger.playerOf(ns.Sheets.nameOf(entry)) == reserver
      and Lists.set(Lists.map(entry.items, ns.Catalog.asDropped))[item]
  end)
  return count, item, entry and ns.Names.bare(ns.Sheets.nameOf(entry))
end

---@param team Team
---@param dropped integer as Gargul has it
---@return fun(name: string): Roller
local function rollers(team, dropped)
  local ledger, tonight, sheet = team.ledger, team:tonight(), ns.LoadedSheet.read(team)
  local start, known, winners = ledger.calendar:start(team:comingNight()), {}, {}
  return function(name)
    if not known[name] then
      local player, character = ledger.playerOf(name), ns.Names.bare(name)
      local standing = ns.Group.standing(team, player, start)
      local reserves, item, typed = reservesOf(ledger, sheet, player, dropped)
      local isShown = (Gargul.SoftRes:playerReservesOnItem(dropped, name:match("^[^-]*")) or 0) > 0
      local taken = Lists.last(isShown and reserves == 0 and sheet and sheet.fact.players or {}, function(entry)
        return entry.taken_for == character
      end)
      item = item or ns.Catalog.asDropped(dropped)
      winners[item] = winners[item] or ledger:winners(item, team:stage())
      -- Two spellings become one player only at the award.
      local twin = typed and ledger.playerOf(typed) or player
      local bonus = ledger:bonus(player, item) + (twin ~= player and ledger:bonus(twin, item) or 0)
      known[name] = {
        reserves = reserves,
        reservedAs = not isShown and typed or nil,
        takenFrom = taken and taken.name,
        -- Without pug mode, only an officer's own mark takes a bonus away.
        bonus = ledger.rules:standing(player, start) == "pug" and standing == "pug" and 0 or bonus,
        isPug = standing == "pug",
        isIneligible = standing == "ineligible",
        won = winners[item][player] and ns.Calendar.label(winners[item][player], tonight),
      }
    end
    return known[name]
  end
end

--- Gargul sorts at every roll, and nothing about the rollers changes in between.
---@param team Team
---@param dropped integer
---@return fun(name: string): Roller
local function knownRollers(team, dropped)
  local key =
    table.concat({ "rollers", dropped, now.start, ns.Group.guildUpdates, select(2, ns.Gargul.sheetId()) }, " ")
  return team.ledger:once(key, function()
    return rollers(team, dropped)
  end)
end

--- With the bonus that the roll won with, for as long as its award stands.
---@param saved table Gargul's roll
---@param roller Roller
---@return Roller
local function asItWon(saved, roller)
  local win, ledger = wins[saved], ns.team.ledger
  local loot = win and ledger.awards[win.award]
  local stands = loot and not loot.isVoid and loot.winner == ledger.playerOf(saved.player)
  return stands and setmetatable({ bonus = win.bonus }, { __index = roller }) or roller
end

--- In Gargul's own order: its priority, then +1s, then the number.
---@param rows table[]
local function sort(rows)
  local setting = Gargul.Settings:get("RollTracking.sortByPlusOne")
  local sign = (not setting or setting == 0) and 0 or setting == "ASC" and 1 or -1
  Lists.sort(rows, function(row)
    return row.sortPriority, sign * (row.plusOnesRaw or 0) * 1e6 - row.amount
  end)
end

--- New rows, so that Gargul's are still whole if anything here fails.
---@param rows table[]
---@return table[]
local function withBonuses(rows)
  local rollOff = Gargul.RollOff.CurrentRollOff
  local roller, offSpec = knownRollers(ns.team, rollOff.itemID), offSpecBrackets()
  local setting = Gargul.Settings:get("RollTracking.sortByPlusOne")

  -- A row does not name its roll, but a player's later rolls are numbered in the name that it shows.
  local rowsOf = {}
  for _, row in ipairs(rows) do
    Lists.under(rowsOf, row.player)[tonumber(row.displayName:match(" %[(%d+)%]")) or 1] = row
  end
  local rolls, made, changed = {}, {}, {}
  for place, saved in ipairs(rollOff.Rolls) do
    made[saved.player], rolledAt[saved] = (made[saved.player] or 0) + 1, rolledAt[saved] or now
    local row, who = {}, asItWon(saved, roller(saved.player))
    for key, value in pairs(rowsOf[saved.player][made[saved.player]]) do
      row[key] = value
    end
    if who.reservedAs and row.sortPriority >= UNRESERVED and Gargul.Settings:get("RollTracking.sortBySoftRes") then
      row.sortPriority = RESERVED
    end
    changed[place] = row
    rolls[place] = {
      player = saved.player,
      class = row.class,
      roller = who,
      saved = saved,
      raw = row.amount,
      start = rolledAt[saved].start,
      copy = rolledAt[saved].copy,
      isOffSpec = offSpec[row.classification],
      group = row.sortPriority + (setting and setting ~= 0 and (row.plusOnesRaw or 0) * 1e6 or 0),
    }
  end
  assert(#rolls == #rows, "Gargul's rows are not one for each roll")
  ns.Rolls.decide(rolls, ns.db.settings.pugMode)

  local rollOf = {}
  for place, roll in ipairs(rolls) do
    local row = changed[place]
    row.amount, row.rollNotes = roll.total, Lists.extend(ns.Rolls.notes(roll), row.rollNotes)
    rollOf[row] = roll
  end
  sort(changed)
  for place, row in ipairs(changed) do
    rolls[place] = rollOf[row]
  end
  RollTable.current = { item = rollOff.itemID, link = rollOff.itemLink, rolls = rolls }
  return changed
end

---@param rows table[]
---@return table[]
local function decorate(rows)
  RollTable.current = nil
  return Gargul.RollOff.CurrentRollOff.itemID and isActive() and withBonuses(rows) or rows
end

--- Notes on each of Gargul's rolls the bonus that applies, or none if we are not deciding, for Gargul to save with the
--- award. The history may share these tables, so a roll is left alone while an award made with it stands.
local function noteBonuses()
  local bonuses, awards = {}, ns.team.ledger.awards
  for _, roll in ipairs(RollTable.current and RollTable.current.rolls or {}) do
    bonuses[roll.saved] = roll.bonus
  end
  for _, saved in ipairs(Gargul.RollOff.CurrentRollOff.Rolls or {}) do
    local isSaved = Lists.last(savedWith[saved], function(id)
      return not (awards[id] and awards[id].isVoid)
    end)
    if not isSaved then
      saved.rbBonus = bonuses[saved]
    end
  end
end

--- Draws Gargul's table and the monitor again, if a roll-off of ours is on them.
function RollTable.redraw()
  if isHooked and Gargul.RollOff.CurrentRollOff.itemID and Gargul.RollOff:startedByMe() then
    pcall(Gargul.RollOff.buildSortedRollData, Gargul.RollOff)
    pcall(Gargul.RollOff.refreshRollsTable, Gargul.RollOff)
  end
end

--- Finds and remembers the roll that won an award of ours with a bonus. Call it before the award resets that bonus.
---@param award table
---@return Roll?
function RollTable.keepWin(award)
  local current, best = RollTable.current, nil
  if not (current and current.item == award.item and award.awarder == ns.Group.me()) then
    return nil
  end
  for _, roll in ipairs(current.rolls) do
    table.insert(Lists.under(savedWith, roll.saved), award.id)
    local isTheirs = roll.isEntitled
      and award.winner
      and not award.off_spec
      and ns.Names.bare(roll.player) == ns.Names.bare(award.winner)
    best = isTheirs and (not best or roll.round > best.round) and roll or best
  end
  -- A second award on the same roll is a second copy, and the bonus went with the first.
  local earlier = best and wins[best.saved] and ns.team.ledger.awards[wins[best.saved].award]
  if best and best.bonus > 0 and not (earlier and not earlier.isVoid) then
    wins[best.saved] = { award = award.id, bonus = best.bonus }
    return best
  end
end

--- Tells the raid of a win that had a bonus on it. Raiders' own windows show only the raw rolls.
---@param roll Roll?
---@param award table
---@param link string?
function RollTable.announce(roll, award, link)
  local channel = ns.Group.channel()
  if roll and channel and ns.db.settings.announce then
    local text = "Persistence Bonus: %s to %s - roll %d + %d PB = %d"
    local item = link or ns.Text.forChat(ns.Items.name(ns.team, award.item))
    C_ChatInfo.SendChatMessage(text:format(item, ns.Names.bare(roll.player), roll.raw, roll.bonus, roll.total), channel)
  end
end

function RollTable.start()
  local rollOff = Gargul.RollOff
  local build = rollOff.buildSortedRollData
  if not build then
    return ns.Say("This Gargul is too old for bonuses on rolls: it needs 7.7.33 or newer. Loot is still recorded.")
  end
  isHooked = true
  rollOff.buildSortedRollData = function(...) -- luacheck: ignore 122
    local rows = build(...)
    local ran, changed = pcall(decorate, rows)
    pcall(noteBonuses)
    if not ran and not hasFailed then
      hasFailed = true
      ns.Say("The bonuses could not be added, so Gargul shows the raw rolls. /pb item shows what to add by hand.")
      geterrorhandler()(changed)
    end
    return ran and changed or rows
  end
  ns.Gargul.on("GL.ROLLOFF_STARTED", function()
    wins = {}
    ns.Group.members()
    ns.LoadedSheet.record()
    ns.Recorder.catchUp()
    for _, saved in ipairs(Gargul.RollOff.CurrentRollOff.Rolls or {}) do
      rolledAt[saved] = rolledAt[saved] or now
    end
    now, hasFailed, RollTable.current = { start = now.start + 1, copy = now.copy }, false, nil
    RollTable.redraw()
    if RollTable.current then
      ns.Monitor.open()
    end
  end)
  ns.Gargul.on("GL.ITEM_AWARDED", function(award)
    if award.itemID == rollOff.CurrentRollOff.itemID then
      now = { start = now.start, copy = now.copy + 1 }
    end
  end)
  ns.Gargul.on("GL.ROLLOFF_ROLL_ACCEPTED", function()
    Gargul.RollOff:buildSortedRollData()
    ns.Monitor.refresh()
  end)
end
