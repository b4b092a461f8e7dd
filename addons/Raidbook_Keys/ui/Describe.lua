-- Words for keys, people and figures, shared by the windows, the tooltip and chat. Players' text comes out escaped.

---@class Keys
local ns = select(2, ...)

local Describe = {}
ns.Describe = Describe

local Text = ns.Text

Describe.COLOURS = { Great = "a335ee", Good = "1eff00", Neutral = "c8c8c8", Avoid = "ff4040" }
local OUTCOMES = { overTime = "Over time", abandoned = "Abandoned", disbanded = "Disbanded", reset = "Reset" }
local TIER_SOURCES = { you = "set by you", guild = "from the guild's keys", keys = "from your keys" }

---@param tier Tier
---@return string
function Describe.tier(tier)
  return Text.colour(tier, Describe.COLOURS[tier])
end

---@param info CharacterInfo
---@param guid? string The character's GUID, which tells namesakes apart. An `Entry` supplies its own.
---@return string
function Describe.name(info, guid)
  guid = guid or info --[[@as Entry]].guid
  local name = Text.escape((info.name or "Unknown") .. (guid and ns.Namesakes.mark(guid) or ""))
  return info.class and Text.class(name, info.class) or name
end

---A figure in short form. One that was not measured is a question mark, never a zero.
---@param value? number
---@return string
function Describe.figure(value)
  if not value then
    return "?"
  end
  return value >= 999500 and ("%.2fM"):format(value / 1e6)
    or value >= 1e4 and ("%.0fk"):format(value / 1e3)
    or ("%.0f"):format(value)
end

---@param total? number
---@param milliseconds? number
---@return number?
function Describe.perSecond(total, milliseconds)
  return total and milliseconds and milliseconds > 0 and total * 1000 / milliseconds or nil
end

---@param milliseconds? number
---@return string
function Describe.clock(milliseconds)
  local seconds = milliseconds and math.floor(milliseconds / 1000)
  return seconds and ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60) or "?"
end

---@param at number
---@return string
function Describe.date(at)
  return tostring(date("%Y-%m-%d %H:%M", at))
end

---@param at? number
---@return string
function Describe.ago(at)
  local days = at and math.floor((GetServerTime() - at) / 86400)
  return not days and "never" or days < 1 and "today" or days .. "d ago"
end

---Keys together, then other times grouped, as in `2 +3`.
---@param entry Entry
---@return string
function Describe.runs(entry)
  return entry.runs .. (entry.grouped > 0 and " +" .. entry.grouped or "")
end

---@param run Run
---@return string
function Describe.key(run)
  return ("+%s %s"):format(run.level or "?", Text.escape(run.dungeon))
end

---@param run Run
---@return string
function Describe.outcome(run)
  if run.unseen then
    return "End not seen"
  elseif run.outcome == "timed" then
    return (run.upgrade or 0) > 0 and "Timed +" .. run.upgrade or "Timed"
  end
  return OUTCOMES[run.outcome] or "In progress"
end

---@param run Run
---@return string
function Describe.summary(run)
  if run.unseen then
    return Describe.key(run) .. " ended while you were offline, so it rates nobody."
  end
  local leavers = {}
  for guid, seat in pairs(run.players) do
    leavers[#leavers + 1] = ns.Rating.walkedOut(run, guid) and Describe.name(seat, guid) or nil
  end
  table.sort(leavers)
  return ("%s: %s%s, %s of %s.%s"):format(
    Describe.key(run),
    Describe.outcome(run),
    run.reason and run.outcome ~= "reset" and " (" .. Text.escape(run.reason) .. ")" or "",
    Describe.clock(run.elapsedMs),
    Describe.clock(run.parMs),
    #leavers > 0 and " Left early: " .. table.concat(leavers, ", ") .. "." or ""
  )
end

---@param entry Entry
---@return string
function Describe.tags(entry)
  local tags = {}
  for tag in pairs(entry.person.tags or {}) do
    tags[#tags + 1] = Text.escape(tag)
  end
  table.sort(tags)
  return table.concat(tags, ", ")
end

---@param rated { tier: Tier, score: number, runs: number }
---@return string
function Describe.rated(rated)
  if rated.runs == 0 then
    return Describe.tier(rated.tier) .. ", no keys"
  end
  return ("%s, %.2f over %s"):format(Describe.tier(rated.tier), rated.score, Text.count(rated.runs, "key"))
end

---@param entry Entry
---@return string
function Describe.standing(entry)
  return ("%s (%s)"):format(Describe.tier(entry.tier), TIER_SOURCES[entry.tierFrom])
end

---Whether a person's tier means anything. Somebody with no keys is Neutral only by default.
---@param entry? Entry
---@return boolean
function Describe.isRated(entry)
  return entry ~= nil and not entry.mine and (entry.runs > 0 or entry.tierFrom ~= "keys")
end

---One key's score, term by term.
---@param part Part
---@return string
function Describe.working(part)
  local words = { ("%s %+.2f"):format(Describe.outcome(part.run):lower(), part.working.base) }
  for _, term in ipairs(part.working.terms) do
    words[#words + 1] = ("%s %+.3f"):format(term.name, term.value)
  end
  local level = ns.Rating.levelWeight(part.run.level)
  local season = ns.Rating.seasonWeight(part.run.season)
  return ("%s = %.3f, weight %.3f%s%s"):format(
    table.concat(words, ", "),
    part.working.score,
    part.weight,
    season ~= 1 and (" (level %.2f x season %g)"):format(level, season) or "",
    part.run.players[part.guid].deaths and "" or "; figures unknown"
  )
end

---Why the person's own keys give the tier that they do.
---@param entry Entry
---@return string
function Describe.reason(entry)
  local rated, least = entry.rated, ns.db.settings.minRuns
  if rated.runs == 0 then
    return "You have no keys together."
  elseif rated.tier == "Avoid" then
    return rated.score <= -0.8 and "Avoid is -0.80 or less." or "Avoid is -0.35 or less."
  elseif rated.runs == 1 and rated.score <= -0.35 then
    return "One failed key counts as Avoid only for whoever left it."
  elseif rated.runs < least then
    return ("A tier takes %s."):format(Text.count(least, "key"))
  elseif rated.tier == "Good" and rated.score >= 0.95 then
    return ("Great takes %s."):format(Text.count(least + 1, "key"))
  end
  return "Good is 0.45 or more, and Great 0.95 or more."
end

---The whole arithmetic of a tier.
---@param entry Entry
---@return string[]
function Describe.explanation(entry)
  local lines = { ("%s is %s."):format(Describe.name(entry), Describe.standing(entry)) }
  for _, keys in ipairs(entry.shed) do
    local weight = keys.weight * ns.Rating.seasonWeight(keys.season)
    local mean = keys.weight > 0 and keys.sum / keys.weight or 0
    lines[#lines + 1] = ("%s no longer stored: %.3f, weight %.3f"):format(Text.count(keys.runs, "key"), mean, weight)
  end
  for _, part in ipairs(entry.parts) do
    lines[#lines + 1] = ("%s: %s"):format(Describe.key(part.run), Describe.working(part))
  end
  local mean = entry.runs > 0 and ("Weighted mean %.3f: %s. "):format(entry.rated.score, entry.rated.tier) or ""
  lines[#lines + 1] = mean .. Describe.reason(entry)
  lines[#lines + 1] = entry.pooled and "The guild: " .. Describe.rated(entry.pooled)
  return lines
end
