-- Gargul's own history: taking in what the ledger lacks, and saying why each award did or did not come.
---@class Persistence
local ns = select(2, ...)

local Backfill = {}
ns.Backfill = Backfill

local Lists = ns.Lists

local VERDICTS = {
  known = "in the ledger",
  void = "skipped: taken back or voided",
  settled = "skipped: Discord has settled that night, so upload Gargul.lua there",
  untracked = "skipped: loot tracking was off",
  stranger = "skipped: the winner is not on the team",
  foreign = "skipped: nobody of the team won anything that night",
  new = "not in the ledger yet: /pb importwins takes it",
}

--- Each award of Gargul's since an instant, with its verdict.
---@param team Team
---@param since integer
---@param everyone boolean?
---@return { award: table, night: integer, verdict: string }[]
local function judge(team, since, everyone)
  local calendar, members, ours = team:calendar(), ns.Roster.members(team), {}
  local ledger = calendar:nightOf(since) < (team.ledger.base.night or 0) and team:fullLedger() or team.ledger
  local voided = Lists.set(Lists.map(ledger.facts.void, Lists.field("id")))
  local entries = Lists.map(ns.Gargul.history(since), function(award)
    local night, known = calendar:nightOf(award.at), ledger.awards[award.id]
    local isMember = award.winner and members[ledger.playerOf(award.winner)]
    local verdict = (voided[award.id] or known and known.isVoid) and "void"
      or known and "known"
      or team:isSettled(night) and "settled"
      or ns.Group.wasUntracked(award.at) and "untracked"
      or award.winner and not (isMember or everyone) and "stranger"
      or "new"
    ours[night] = ours[night] or isMember and (verdict == "new" or verdict == "known")
    return { award = ns.LinkedItems.mark(ledger, award), night = night, verdict = verdict }
  end)
  -- A disenchant has no winner to go by, so it counts only on a night when somebody of the team won something.
  for _, entry in ipairs(entries) do
    entry.verdict = entry.verdict == "new" and not (everyone or ours[entry.night]) and "foreign" or entry.verdict
  end
  return entries
end

---@param team Team
---@param since integer
---@param everyone boolean? whether to include winners who are not on the team
function Backfill.import(team, since, everyone)
  local entries, counts = judge(team, since, everyone), {}
  local facts = Lists.map(entries, function(entry)
    counts[entry.verdict] = (counts[entry.verdict] or 0) + 1
    return entry.verdict == "new" and entry.award
  end)
  if facts[1] then
    local say = "Took in " .. ns.Text.count(#facts, "award") .. " from Gargul's history"
    local voids, notes = ns.Reawards.voids(team, facts)
    ns.Changes.make(team, say, Lists.extend(facts, voids))
    for _, note in ipairs(notes) do
      ns.Say("%s.", note)
    end
  else
    ns.Say("Gargul's history has no award to take in.")
  end
  counts.new = nil
  for _, verdict in ipairs(Lists.keys(counts)) do
    ns.Say("%d %s.", counts[verdict], VERDICTS[verdict])
  end
end

---@param team Team
---@param night integer
---@return string[] lines
function Backfill.audit(team, night)
  local lines = Lists.map(judge(team, team:calendar():start(night)), function(entry)
    local award = entry.award
    local _, boss = ns.Catalog.source(ns.Catalog.asDropped(award.item), {})
    return entry.night == night
      and ("%s %s (%s), %s: %s"):format(
        date("%H:%M", award.at),
        award.item_name or ns.Items.name(team, award.item),
        boss or "unknown boss",
        award.winner and "to " .. ns.Names.bare(award.winner) or "disenchanted",
        VERDICTS[entry.verdict]
      )
  end)
  return Lists.extend({ ("Gargul has %s on %s."):format(ns.Text.count(#lines, "award"), team:label(night)) }, lines)
end
