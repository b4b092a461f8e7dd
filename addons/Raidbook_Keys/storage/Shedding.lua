-- What goes when the saved files are too large, and in which order.

---@class Keys
local ns = select(2, ...)

local Shedding = {}
ns.Shedding = Shedding

local RECENT = 7 * 86400

---@alias ShedKind "chat"|"solo"|"keys"|"unsent"|"visits"|"strangers"|"people"

---The lowest rank is shed first, and within a rank the oldest. The last week's data goes only after everything older.
---@type table<ShedKind, number>
local RANKS = { chat = 1, solo = 2, keys = 3, unsent = 4, visits = 4, strangers = 4, people = 5 }
local FIRST_LOSS, RECENT_RANKS, REMARKED_RANK = 4, 5, 11

---@class Candidate
---@field kind ShedKind
---@field rank number
---@field at number
---@field id? string The id of a chat log or a person.
---@field record? Run|Visit
---@field guids? string[] A person's characters.

---@class Shed How many of each `ShedKind` went, to tell the player at the next login.
---@field over? true The files are close to the ceiling, or over it, and little else is left to go.
---@field full? true The account's file is close to what can be read.
---@field [ShedKind] number

---@param kind ShedKind
---@param at number
---@param candidate table
---@return Candidate
local function ranked(kind, at, candidate)
  candidate.kind, candidate.at = kind, at
  candidate.rank = candidate.rank or RANKS[kind] + (GetServerTime() - at < RECENT and RECENT_RANKS or 0)
  return candidate
end

---Everything that could be shed, in order. The latest fight stays, as does the latest key unless the bot has it.
---@return Candidate[]
local function candidates()
  local db, all = ns.db, {}
  for _, id in ipairs(ns.Lists.keys(ns.chat.logs)) do
    all[#all + 1] = ranked("chat", tonumber(id:match("%d+$")) or 0, { id = id })
  end
  for place, run in ipairs(db.runs) do
    local kind = ns.Guild.holds(run) and "keys" or place < #db.runs and "unsent"
    all[#all + 1] = kind and ranked(kind, run.ended, { record = run }) or nil
  end
  local latest = ns.Lists.last(db.visits, function(visit)
    return not ns.Store.isSolo(visit)
  end)
  for _, visit in ipairs(db.visits) do
    local kind = ns.Store.isSolo(visit) and "solo" or "visits"
    all[#all + 1] = visit ~= latest and ranked(kind, visit.ended, { record = visit }) or nil
  end
  local members, played, mine = {}, {}, {}
  for guid, character in pairs(db.characters) do
    local id = character.person or guid
    table.insert(ns.Lists.under(members, id), guid)
    played[id], mine[id] = math.max(played[id] or 0, character.played or 0), mine[id] or character.mine
  end
  for id, guids in pairs(members) do
    if not mine[id] then
      all[#all + 1] = ranked("strangers", played[id], { id = id, guids = guids })
      all[#all + 1] = ranked("people", played[id], { id = id, guids = guids, rank = db.people[id] and REMARKED_RANK })
    end
  end
  return ns.Lists.sort(all, function(candidate)
    return candidate.rank, candidate.at
  end)
end

---How many stored keys and fights each character is in.
---@return table<string, number>
local function appearances()
  local counts = {}
  for _, records in ipairs({ ns.db.runs, ns.db.visits, { ns.db.active } }) do
    for _, record in ipairs(records) do
      for guid in pairs(record.players) do
        counts[guid] = (counts[guid] or 0) + 1
      end
    end
  end
  return counts
end

---Whether the person was met once, and neither their keys nor the player have anything to say of them.
---@param person Candidate
---@return boolean
local function isStranger(person)
  local character = ns.db.characters[person.guids[1]]
  local shed = character.shed or {}
  if person.guids[2] or ns.db.people[person.id] or character.friend or shed[2] then
    return false
  end
  local keys = shed[1] or { runs = 0, left = 0 }
  local earnsTier = keys.runs >= ns.db.settings.minRuns or keys.left > 0
  return not earnsTier and keys.runs + (character.grouped or 0) <= 1
end

---Adds the key to each player's running sums, so that no rating moves when it goes.
---@param run Run
---@param size Size
local function fold(run, size)
  for guid, seat in pairs(run.players) do
    local known = ns.db.characters[guid]
    size:remove({ [guid] = known })
    size.characters = size.characters + (known and 0 or 1)
    local character = known or ns.People.meet(guid, seat)
    character.shed = character.shed or {}
    local keys = character.shed[#character.shed]
    if not keys or keys.season ~= run.season then
      keys = { season = run.season, runs = 0, sum = 0, weight = 0, left = 0 }
      table.insert(character.shed, keys)
    end
    local weight = ns.Rating.levelWeight(run.level)
    keys.runs, keys.weight = keys.runs + 1, keys.weight + weight
    keys.sum = keys.sum + ns.Rating.work(run, guid).score * weight
    keys.left = keys.left + (ns.Rating.walkedOut(run, guid) and 1 or 0)
    local timed = math.max(keys.timed or 0, ns.Rating.timedLevel(run, guid))
    keys.timed = timed > 0 and timed or nil
    size:add({ [guid] = character })
  end
end

---@param person Candidate
---@param size Size
local function forget(person, size)
  local db = ns.db
  for _, guid in ipairs(person.guids) do
    size:remove({ [guid] = db.characters[guid] })
    db.characters[guid], size.characters = nil, size.characters - 1
  end
  size:remove({ [person.id] = db.people[person.id] })
  db.people[person.id] = nil
end

---Sheds only as far as needed. Data that exists nowhere else is shed to meet the player's ceiling only if they were
---`warned`, but is always shed before the file becomes unreadable.
---@param size Size Updated in place as data is shed.
---@param warned boolean
---@return Shed
function Shedding.shed(size, warned)
  local db, shed, gone = ns.db, {}, {}
  if size:ofCeiling() <= 1 and size:ofLimit() <= 1 and size.chatConstants:fits() then
    return shed
  end
  local seats, heedsCeiling = appearances(), true

  ---@param candidate Candidate
  local function isFree(candidate)
    for _, guid in ipairs(candidate.guids or {}) do
      if (seats[guid] or 0) > 0 or not db.characters[guid] then
        return false
      end
    end
    return candidate.kind ~= "strangers" or isStranger(candidate)
  end

  ---@param candidate Candidate
  local function drop(candidate)
    local kind, record = candidate.kind, candidate.record
    shed[kind] = (shed[kind] or 0) + 1
    if candidate.guids then
      return forget(candidate, size)
    elseif not record then
      size:removeChat(candidate.id, ns.chat.logs[candidate.id])
      ns.chat.logs[candidate.id] = nil
      return
    end
    gone[record] = true
    size:removeListed(record)
    for guid in pairs(record.players) do
      seats[guid] = seats[guid] - 1
    end
    if kind == "keys" or kind == "unsent" then
      size.keys = size.keys - 1
      if not record.unseen then
        fold(record --[[@as Run]], size)
      end
    end
  end

  for _, candidate in ipairs(candidates()) do
    local kind = candidate.kind
    local isForced = kind == "chat" and not size.chatConstants:fits() or kind ~= "chat" and size:ofLimit() > 1
    local isWanted = heedsCeiling and kind ~= "people" and size:ofCeiling() > 1
    if (isForced or isWanted) and isFree(candidate) then
      if isForced or warned or RANKS[kind] < FIRST_LOSS then
        drop(candidate)
      else
        -- This data needs a warning first, and nothing of a later rank may be shed in its place.
        heedsCeiling = false
      end
    end
  end

  local function stays(record)
    return not gone[record]
  end
  db.runs, db.visits = ns.Lists.filter(db.runs, stays), ns.Lists.filter(db.visits, stays)
  ns.Directory.changed()
  return shed
end
