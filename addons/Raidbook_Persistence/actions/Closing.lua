-- Add Raid. A close stores the officer's choices and never the grants, so closing twice earns once.
---@class Persistence
local ns = select(2, ...)

local Closing = {}
ns.Closing = Closing

local Catalog, Lists, Nights = ns.Catalog, ns.Lists, ns.Nights

local RECENT_NIGHTS = 7

--- An instant at which that night's raid was under way, by which the bot finds the same night in its own zone.
---@param team Team
---@param ledger Ledger
---@param night integer
---@return integer
function Closing.instant(team, ledger, night)
  local known = ledger.nights[night] or Nights.new()
  local last = known.loot[#known.loot] or known.kills[#known.kills] or known.closes[1]
  return last and last.at or night == team:tonight() and GetServerTime() or ledger.calendar:evening(night)
end

--- The last week's nights that had a raid and a sheet, and no Add Raid.
---@param team Team
---@return integer[]
function Closing.openNights(team)
  local ledger, tonight = team.ledger, team:tonight()
  return Lists.filter(Lists.keys(ledger.nights), function(night)
    local known = ledger.nights[night]
    local isRecent = night <= tonight and night >= tonight - RECENT_NIGHTS
    return isRecent and known.sheets[1] and (known.loot[1] or known.kills[1]) and not known.closes[1]
  end)
end

--- The night that Add Raid most likely means: tonight, unless nothing has happened yet and an earlier night is open.
---@param team Team
---@return integer
function Closing.likelyNight(team)
  local tonight, open = team.ledger.nights[team:tonight()], Closing.openNights(team)
  local hasBegun = tonight and (tonight.loot[1] or tonight.kills[1] or tonight.closes[1])
  return not hasBegun and open[#open] or team:tonight()
end

---@param team Team
---@param night integer
---@return Ledger ledger a ledger that includes this night
function Closing.ledgerOf(team, night)
  if team:isSettled(night) then
    ns.Refuse("%s is settled in Discord. Change it there, and import a new string.", team:label(night))
  end
  return night < (team.ledger.base.night or night) and team:fullLedger() or team.ledger
end

--- The guild member with no reserve whom a name on the sheet may misspell, if no character has been seen under it.
---@param team Team
---@param night integer
---@param typed string
---@param reservers table<string, true>
---@return string?
local function meantBy(team, night, typed, reservers)
  local isReal = ns.db.classes[typed] or Lists.set(ns.Group.members())[typed] or ns.Recorder.seenOn(team, night)[typed]
  return Lists.last(isReal and {} or ns.Group.guildMembers(), function(member)
    return ns.Names.resembles(typed, member) and not reservers[team.ledger.playerOf(member)]
  end)
end

--- The facts that mark reservers outside the guild as pugs, who never earn, and unmark those who have since joined.
---@param team Team
---@param night integer
---@param players string[]
---@param exact table<string, true> those of `players` whose names cannot be misspelt
---@return table[] facts, string[] notes
local function guildFacts(team, night, players, exact)
  local from, facts, notes = team:calendar():ruleStart(night), {}, {}
  -- If none of the reservers is in the guild, it is an alt's guild and not the team's.
  local marksPugs = ns.db.settings.pugMode
    and Lists.last(players, function(player)
      return ns.Group.isMember(team, player)
    end)
  for _, player in ipairs(players) do
    local said, standing = team.ledger.rules:standing(player, math.huge), ns.Group.standing(team, player, math.huge)
    local hasJoined, isNewPug = said == "pug" and standing ~= "pug", marksPugs and not said and standing == "pug"
    local member = isNewPug and not exact[player] and meantBy(team, night, player, Lists.set(players))
    if member then
      local note = "%s may be %s misspelt, so is not taken for a pug. If so, type /pb merge %s %s."
      notes[#notes + 1] = note:format(player, member, player, member)
    elseif hasJoined or isNewPug then
      facts[#facts + 1] = { kind = "standing", from = from, player = player, standing = standing }
      notes[#notes + 1] = hasJoined and player .. " is in the guild, so no longer a pug." or nil
    end
  end
  return facts, notes
end

---@class CloseChoices
---@field night integer
---@field raids string[] an empty list means every raid that was run
---@field presentOnly boolean?
---@field bench string[]?

--- The reservers who were not there. The bench is not absent, nor is a character whose bonuses another has used.
---@param team Team
---@param ledger Ledger
---@param choices CloseChoices
---@param reservers string[]
---@return string[]
local function absentees(team, ledger, choices, reservers)
  local night, benched = choices.night, Lists.set(choices.bench)
  local present = ns.Recorder.seenOn(team, night)
  for _, name in ipairs(night == team:tonight() and ns.Group.members() or {}) do
    present[ledger.playerOf(name)] = true
  end
  if not next(present) then
    ns.Refuse("You are in no group, and no kill of %s shows who was there.", team:label(night))
  end
  local call, bonuses = Nights.rollCall(ledger.nights[night] or Nights.new(), ledger.playerOf), ledger:bonuses(night)
  return Lists.filter(reservers, function(player)
    return not Lists.last(bonuses:sharers(player), function(sharer)
      return present[sharer] or benched[sharer] or call:mark(sharer, Lists.field("said")) == "bench"
    end)
  end)
end

--- Whether the night's closes already cover the same raids, and end with the same word on each player.
---@param close table
---@param earlier table[]
---@param playerOf fun(name: string): string
---@return boolean
local function isRepeat(close, earlier, playerOf)
  local function raidsOf(one)
    return table.concat(Lists.keys(Lists.set(one.raids)))
  end
  local isClosed, ofSameRaids, last = false, {}, {}
  for _, other in ipairs(earlier) do
    local isSame = raidsOf(other) == raidsOf(close)
    isClosed = isClosed or isSame
    for player, said in pairs(Nights.words(other, playerOf)) do
      last[player], ofSameRaids[player] = said, isSame and said or ofSameRaids[player]
    end
  end
  for player, said in pairs(Nights.words(close, playerOf)) do
    isClosed = isClosed and last[player] == said and ofSameRaids[player] == said
  end
  return isClosed
end

--- What is said of the whole night must also reach the raids that only an earlier close by name covers.
---@param close table
---@param earlier table[]
---@return table[] closes
local function withNamedRaids(close, earlier)
  local named = {}
  for _, other in ipairs(earlier) do
    Lists.extend(named, other.raids)
  end
  if close.raids[1] or not named[1] or not (close.marked or close.absent and close.absent[1]) then
    return { close }
  end
  local more = { kind = "close", at = close.at, sheets = close.sheets, absent = close.absent, marked = close.marked }
  more.raids = Lists.keys(Lists.set(named))
  return { close, more }
end

---@class ClosePlan
---@field night integer
---@field facts table[] empty if the night was already closed with these choices
---@field ledger Ledger the ledger as it will be after the close
---@field notes string[]?

---@param team Team
---@param choices CloseChoices
---@return ClosePlan
function Closing.plan(team, choices)
  local night, label = choices.night, team:label(choices.night)
  if night > team:tonight() then
    ns.Refuse("%s has not come yet.", label)
  end
  local ledger = Closing.ledgerOf(team, night)
  local known, loaded = ledger.nights[night] or Nights.new(), ns.Gargul.sheetId()
  local sheets = known.sheets[1] and known.sheets or { loaded and ledger.sheets[loaded] or nil }
  if not known.sheets[1] and sheets[1] and sheets[1].fact.locked then
    ns.Refuse("%s has no reserve sheet. The one in Gargul counts only on the night of its raid in Discord.", label)
  end
  if not sheets[1] or not known.sheets[1] and next(known.raids) and not Lists.overlap(known.raids, sheets[1].raids) then
    ns.Refuse(
      "%s has no reserve sheet, so nobody can earn. Import its sheet into Gargul or, if it is loaded, type /pb trustsheet.",
      label
    )
  end

  local ids, reserved = Lists.map(sheets, Lists.field("id")), ns.Sheets.raidsOf(sheets)
  local close = { kind = "close", at = Closing.instant(team, ledger, night), sheets = ids, raids = choices.raids }
  local reservers = Lists.keys(Lists.union(Lists.map(sheets, Lists.field("reserves"))))
  for _, raid in ipairs(choices.raids) do
    if not reserved[raid] then
      ns.Refuse("Nobody reserved anything in %s for %s.", raid, label)
    end
  end
  close.absent = choices.presentOnly and absentees(team, ledger, choices, reservers) or nil
  for _, player in ipairs(choices.bench or {}) do
    Lists.under(close, "marked")[player] = "bench"
  end

  local closes = withNamedRaids(close, known.closes)
  if not Lists.last(closes, function(one)
    return not isRepeat(one, known.closes, ledger.playerOf)
  end) then
    return { night = night, facts = {}, ledger = ledger }
  end
  local exact = Lists.union(Lists.map(sheets, function(sheet)
    return sheet.fact.locked and sheet.reserves
  end))
  local facts, notes = guildFacts(team, night, reservers, exact)
  Lists.extend(facts, closes)
  return { night = night, facts = facts, ledger = team:preview(facts), notes = notes }
end

--- Says who is named for the bench and has no reserve to earn on.
---@param team Team
---@param plan ClosePlan
---@param choices CloseChoices
---@return string[]
function Closing.benchNotes(team, plan, choices)
  local hasStep, people = {}, plan.ledger.rules.people
  for _, step in ipairs(plan.ledger.steps) do
    hasStep[people:main(step.player)] = hasStep[people:main(step.player)]
      or step.night == plan.night and step.cause ~= "corrected"
  end
  return Lists.map(not team.saved.newer and choices.bench or nil, function(player)
    return not hasStep[people:main(player)] and player .. " is on the bench, but has no open reserve here to earn on."
  end)
end

---@param team Team
---@param choices CloseChoices
function Closing.close(team, choices)
  ns.LoadedSheet.record()
  ns.Recorder.catchUp()
  local plan = Closing.plan(team, choices)
  if not plan.facts[1] then
    ns.Refuse(
      "%s was added already. Nobody earns twice, so nothing changed. /pb receipt shows it.",
      team:label(plan.night)
    )
  end
  local raids = choices.raids[1] and " (" .. table.concat(Catalog.listed(Lists.set(choices.raids)), ", ") .. ")" or ""
  local say = ("Added %s%s: %s"):format(
    team:label(plan.night),
    raids,
    ns.Receipt.summary(team, plan.ledger, plan.night)
  )
  ns.Changes.make(team, say, plan.facts)
  for _, note in ipairs(Lists.extend(plan.notes, Closing.benchNotes(team, plan, choices))) do
    ns.Say(note)
  end
  ns.ReceiptWindow.show(ns.Receipt.text(team, plan.ledger, plan.night), true)
end

---@param team Team
---@param night integer
function Closing.reopen(team, night)
  local ledger = Closing.ledgerOf(team, night)
  if not ledger:isClosed(night) then
    ns.Refuse("%s has not been added.", team:label(night))
  end
  local fact = { kind = "reopen", at = Closing.instant(team, ledger, night) }
  ns.Changes.make(team, "Reopened " .. team:label(night) .. ", which withdraws its bonuses", { fact })
end

---@param team Team
---@param night integer
function Closing.void(team, night)
  local ledger = Closing.ledgerOf(team, night)
  if not ledger.nights[night] then
    ns.Refuse("Nothing is recorded for %s.", team:label(night))
  end
  local fact = { kind = "void_night", at = Closing.instant(team, ledger, night) }
  ns.Changes.make(team, "Voided " .. team:label(night) .. ": its awards and bonuses no longer count", { fact })
end
