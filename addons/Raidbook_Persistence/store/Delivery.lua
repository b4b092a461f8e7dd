-- What another officer's sync has brought: how it compares with our team, and merging it.
---@class Persistence
local ns = select(2, ...)

local Delivery = {}
ns.Delivery = Delivery

local Events, Lists, Names = ns.Events, ns.Lists, ns.Names

--- The highest event number to accept. Our own numbers follow the highest that we hold, and must stay fit to save.
local LAST_NUMBER = 2 ^ 40

---@class Delivery
---@field team Team our team, into which the sync is merged
---@field sender string
---@field header table
---@field lines string[]
---@field preview SyncPreview? set while the delivery waits for the officer's answer

---@class SyncPreview
---@field events integer
---@field hasString boolean
---@field moves table[] as `Roster.moves` gives them
---@field ours integer how many are on our roster
---@field theirs integer
---@field shared integer
---@field followsAnother boolean the two officers' teams follow different teams in Discord
---@field isAnotherTeam boolean

---@class SyncPlan
---@field all string[] the team's events, the new ones too
---@field added string[]
---@field imported Imported? the sender's string from Discord, if it is to be taken
---@field link table?
---@field leftOut string? why the sender's string is not taken

--- What merging a delivery would do. It is made afresh at each step, since the team records on while a preview is open.
---@param delivery Delivery
---@return SyncPlan? plan, string? problem
local function plan(delivery)
  local team, discord = delivery.team, delivery.header.discord
  local export, text
  if discord then
    export, text = ns.Import.read(tostring(discord))
  end
  local isMisnumbered = Lists.last(delivery.lines, function(line)
    return select(2, Events.split(line)) > LAST_NUMBER
  end)
  if isMisnumbered or not Events.readAll(delivery.lines) or discord and not export then
    return nil, "It holds something that this version cannot read."
  elseif not Lists.placeOf(ns.teams, team) then
    return nil, "The team that it was for has been deleted."
  elseif team.saved.newer then
    return nil, team:tooOld()
  end
  local all, added = team:lines(), {}
  local known = Lists.set(Lists.map(all, Events.id))
  for _, line in ipairs(delivery.lines) do
    if not known[Events.id(line)] then
      all[#all + 1], added[#added + 1], known[Events.id(line)] = line, line, true
    end
  end
  local made = { all = Events.sort(all), added = added, link = team.saved.link }
  if export then
    made.imported, made.leftOut = ns.Import.accept(team, export, text, all)
    made.link = made.imported and export.link or made.link
  end
  return made
end

--- The sender's roster. Earlier versions of the addon send none, so it is then worked out from what they did send.
---@param delivery Delivery
---@return string[]
local function theirRoster(delivery)
  local header = delivery.header
  if type(header.roster) == "table" then
    return Lists.filter(header.roster, ns.Facts.isName)
  end
  local ledger = ns.Team.replay(header.discord and ns.Import.restore(header.discord), delivery.lines)
  return Lists.keys(ledger and ledger:roster(math.huge))
end

--- Compares a delivery with our team. Two rosters are of different teams if they share under half of the smaller.
---@param delivery Delivery
---@param made SyncPlan
---@return SyncPreview? preview nil if our older history is damaged
local function preview(delivery, made)
  local team, link, theirLink = delivery.team, delivery.team.saved.link, delivery.header.link
  local after = ns.Team.replay(made.imported or team.saved.discord, made.all)
  if not after then
    return nil
  end
  local ours, theirs = Lists.keys(ns.Roster.members(team)), theirRoster(delivery)
  local isOurs = Lists.set(Lists.map(ours, Names.plain))
  local shared = #Lists.filter(theirs, function(name)
    return isOurs[Names.plain(team.ledger.playerOf(name))]
  end)
  local followsAnother = link ~= nil
    and type(theirLink) == "table"
    and (link.server ~= theirLink.server or link.team ~= theirLink.team)
  return {
    events = #made.added,
    hasString = made.imported ~= nil,
    moves = ns.Roster.moves(team, team.ledger, after),
    ours = #ours,
    theirs = #theirs,
    shared = shared,
    followsAnother = followsAnother,
    isAnotherTeam = followsAnother or shared * 2 < math.min(#ours, #theirs),
  }
end

---@param delivery Delivery
---@param made SyncPlan
---@return string? problem
local function apply(delivery, made)
  local team, sender, saved = delivery.team, delivery.sender, delivery.team.saved
  delivery.preview = nil
  if made.leftOut then
    ns.Say("%s's string from Discord was left out. %s", sender, made.leftOut)
  end
  if not (made.added[1] or made.imported) then
    return ns.Say("%s had nothing that team %s lacks.", sender, saved.name)
  end
  local moved =
    ns.Undo.merge(team, "the sync from " .. sender, made.imported or saved.discord, made.link, made.all, made.added)
  if not moved then
    return ns.Team.DAMAGED
  end
  ns.Say(
    "Merged %s from %s%s into team %s: %s moved. /pb undo takes it back%s.",
    ns.Text.count(#made.added, "event"),
    sender,
    made.imported and ", and a newer string from Discord," or "",
    saved.name,
    ns.Text.count(moved, "bonus", "bonuses"),
    team == ns.team and "" or ", after /pb team use " .. saved.name
  )
  local waiting = ns.Reports.waiting(team)
  if waiting > 0 then
    ns.Say("%s will show only after an upload and an import.", ns.Text.count(waiting, "change"))
  end
end

--- Previews a delivery, or applies it at once if there is nothing to decide: our team is empty, or lacks nothing.
---@param delivery Delivery
---@return string? problem
function Delivery.open(delivery)
  local made, problem = plan(delivery)
  if not made then
    return problem
  end
  local isEmpty = #made.all == #made.added and not delivery.team.saved.discord
  if isEmpty or not (made.added[1] or made.imported) then
    return apply(delivery, made)
  end
  delivery.preview = preview(delivery, made)
  if not delivery.preview then
    return ns.Team.DAMAGED
  end
  ns.Say("%s's sync has arrived, and waits for you to merge it. /pb sync accept shows it again.", delivery.sender)
end

---@param delivery Delivery
---@return string? problem
function Delivery.merge(delivery)
  local made, problem = plan(delivery)
  return problem or made and apply(delivery, made)
end
