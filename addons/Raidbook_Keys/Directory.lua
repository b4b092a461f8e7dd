-- The roster as it is shown: each person with their rating and tags. Nothing here is saved, and a person is rated
-- only when somebody looks.

---@class Keys
local ns = select(2, ...)

local Directory = {}
ns.Directory = Directory

---@class Alt
---@field guid string
---@field name string
---@field character Character
---@field rio? number
---@field timed number The highest key level that this character has timed, or 0.
---@field rated Rated

---@class Entry : CharacterInfo A person on the roster, described by their character with the most keys.
---@field id string
---@field guid string
---@field name string
---@field alts Alt[] The person's characters, the one with the most keys first.
---@field latest Alt The character last played with.
---@field parts Part[] Oldest first.
---@field shed ShedKeys[]
---@field rated Rated The rating from this account's own keys.
---@field pooled? Pooled
---@field tier Tier
---@field tierFrom "you"|"guild"|"keys"
---@field score? number The score behind the tier, if there is any key.
---@field runs number
---@field grouped number
---@field played? number
---@field person Person
---@field mine boolean
---@field friend boolean

---@class Index
---@field members table<string, string[]>
---@field runs table<string, Run[]>
---@field entries table<string, Entry>
---@field roster? Entry[]

---@type Index?
local index
local revision = 0

---Drops the cached entries. Call it after any change to keys, people or settings.
---@param id? string A person's id, if only their row in `people` has changed.
function Directory.changed(id)
  revision = revision + 1
  if index and id then
    index.entries[id], index.roster = nil, nil
  else
    index = nil
    ns.Namesakes.changed()
  end
end

---@return number revision It rises whenever an entry may have changed.
function Directory.revision()
  return revision
end

---@return Index
local function indexed()
  if not index then
    index = { members = {}, runs = {}, entries = {} }
    for guid, character in pairs(ns.db.characters) do
      table.insert(ns.Lists.under(index.members, character.person or guid), guid)
    end
    for _, run in ipairs(ns.db.runs) do
      for guid in pairs(run.unseen and {} or run.players) do
        table.insert(ns.Lists.under(index.runs, guid), run)
      end
    end
  end
  return index
end

---@param guid string
---@param entry Entry
local function addAlt(guid, entry)
  local pooled = ns.Guild.characters[guid]
  local character = ns.db.characters[guid] or pooled --[[@as Character]]
  local parts, timed = {}, pooled and pooled.timed or 0
  for _, keys in ipairs(character.shed or {}) do
    timed = math.max(timed, keys.timed or 0)
  end
  for _, run in ipairs(indexed().runs[guid] or {}) do
    parts[#parts + 1] = ns.Rating.part(run, guid)
    table.insert(entry.parts, parts[#parts])
    timed = math.max(timed, ns.Rating.timedLevel(run, guid))
  end
  ns.Lists.extend(entry.shed, character.shed)
  local rated = ns.Rating.character(parts, character.shed or {})
  local alt = { guid = guid, name = character.name or "Unknown", character = character, rated = rated, timed = timed }
  alt.rio = ns.RaiderIO.scores(character.name) or character.rio
  table.insert(entry.alts, alt)
  if not entry.latest or (character.played or 0) > (entry.latest.character.played or 0) then
    entry.latest = alt
  end
  entry.grouped = entry.grouped + (character.grouped or 0)
  entry.mine, entry.friend = entry.mine or character.mine == true, entry.friend or character.friend == true
  if pooled and (not entry.pooled or pooled.runs > entry.pooled.runs) then
    entry.pooled = pooled
  end
end

---@param id string
---@param guids string[]
---@return Entry
local function build(id, guids)
  local db = ns.db
  local entry = { id = id, alts = {}, parts = {}, shed = {}, grouped = 0, person = db.people[id] or {} }
  table.sort(guids)
  for _, guid in ipairs(guids) do
    addAlt(guid, entry)
  end
  table.sort(entry.alts, function(a, b)
    if (a.character.name == nil) ~= (b.character.name == nil) then
      return a.character.name ~= nil
    elseif a.rated.runs ~= b.rated.runs then
      return a.rated.runs > b.rated.runs
    end
    return b ~= entry.latest and (a == entry.latest or a.guid < b.guid)
  end)
  table.sort(entry.parts, function(a, b)
    return a.run.started < b.run.started or a.run.started == b.run.started and a.guid < b.guid
  end)
  local main = entry.alts[1]
  ns.People.copyInfo(entry, main.character)
  entry.guid, entry.name, entry.played = main.guid, main.name, entry.latest.character.played
  entry.rio = main.rio
  entry.rated = ns.Rating.person(entry.parts, entry.shed)
  entry.runs = entry.rated.runs

  -- An export that knows of fewer keys than we do is out of date, or lacks our uploads.
  local pooled = entry.pooled
  if pooled and pooled.runs >= entry.runs and (db.settings.preferGuild or entry.runs == 0) then
    entry.tier, entry.tierFrom, entry.score = pooled.tier, "guild", pooled.runs > 0 and pooled.score or nil
  else
    entry.tier, entry.tierFrom, entry.score = entry.rated.tier, "keys", entry.runs > 0 and entry.rated.score or nil
  end
  if ns.Rating.RANK[entry.person.tier] then
    entry.tier, entry.tierFrom = entry.person.tier, "you"
  end
  return entry
end

---The person behind a character that we or the guild know.
---@param guid string
---@return Entry?
function Directory.byGuid(guid)
  if not ns.db.characters[guid] and not ns.Guild.characters[guid] then
    return nil
  end
  local id, known = ns.People.idOf(guid), indexed()
  known.entries[id] = known.entries[id] or build(id, known.members[id] or { guid })
  return known.entries[id]
end

---@param a Entry
---@param b Entry
---@return boolean
local function isBetter(a, b)
  if a.tier ~= b.tier then
    return ns.Rating.RANK[a.tier] > ns.Rating.RANK[b.tier]
  elseif a.score ~= b.score then
    return (a.score or -math.huge) > (b.score or -math.huge)
  end
  return a.name < b.name or a.name == b.name and a.id < b.id
end

---Everyone but the player, best first. Somebody whose name never loaded is left out until it does.
---@param withGuild? boolean Add the people whom only the guild has met.
---@return Entry[]
function Directory.everyone(withGuild)
  local known = indexed()
  if known.roster and not withGuild then
    return known.roster
  end
  local entries = {}
  for _, guids in pairs(known.members) do
    local entry = Directory.byGuid(guids[1])
    entries[#entries + 1] = entry and not entry.mine and entry.alts[1].character.name and entry or nil
  end
  for guid, row in pairs(withGuild and ns.Guild.characters or {}) do
    entries[#entries + 1] = not ns.db.characters[guid] and row.name and Directory.byGuid(guid) or nil
  end
  table.sort(entries, isBetter)
  if not withGuild then
    known.roster = entries
  end
  return entries
end

---@param entry Entry
---@param plain string From `Names.plain`.
---@return boolean
function Directory.isCalled(entry, plain)
  local isMarked = plain:find("#", 1, true)
  for _, alt in ipairs(entry.alts) do
    if ns.Names.plain(isMarked and alt.name .. ns.Namesakes.mark(alt.guid) or alt.name):find(plain, 1, true) then
      return true
    end
  end
  return false
end
