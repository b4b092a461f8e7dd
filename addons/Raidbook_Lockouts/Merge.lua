-- Joins the entries that turned out to be one group, as when it re-formed under another leader.

---@class Lockouts
local ns = select(2, ...)
local Capture, Lockout, Nights = ns.Capture, ns.Lockout, ns.Nights

---@class LockoutMerge
local Merge = {}
ns.Merge = Merge

---@param kept Lockout
---@param other Lockout
local function absorb(kept, other)
  local later, earlier = other, kept
  if kept.seen > other.seen then
    later, earlier = kept, other
  end
  local nights = Nights.of(earlier)
  for guid, member in pairs(earlier.members) do
    local again = later.members[guid]
    if again then
      local hasLeft = again.first - member.last >= Nights.BREAK and Nights.missedTheEnd(nights, member)
      again.wentEarly = member.wentEarly or hasLeft and member.last or again.wentEarly
      again.cameLate = again.cameLate or member.cameLate
      again.first, again.last = math.min(again.first, member.first), math.max(again.last, member.last)
    else
      member.left = true
      later.members[guid] = member
    end
  end
  for _, kill in ipairs(other.kills) do
    ns.Kills.add(kept, kill)
  end
  kept.members, kept.seen, kept.joined = later.members, later.seen, math.min(kept.joined, other.joined)
  for _, field in ipairs({ "leader", "fought", "stars", "bosses", "lockoutId" }) do
    kept[field] = later[field] or earlier[field]
  end
  -- The absorbed entry's id is saved, since the bot may hold that entry from an earlier upload.
  kept.merged = ns.Lists.extend(kept.merged or {}, { other.id, unpack(other.merged or {}) })
  kept.note = kept.note and other.note and kept.note .. " / " .. other.note or kept.note or other.note
  kept.tags = Lockout.parseTags(table.concat(kept.tags or {}, ",") .. "," .. table.concat(other.tags or {}, ","))
end

---@param lockouts Lockout[]
---@return table<Lockout, Lockout> absorbed maps each absorbed entry to the entry that took it in
local function foldTogether(lockouts)
  local absorbed = {}
  for index, kept in ipairs(lockouts) do
    for later = index + 1, #lockouts do
      local other = lockouts[later]
      if
        not (absorbed[kept] or absorbed[other])
        and Lockout.sameWeek(kept, other)
        and Lockout.likeness(kept, other)
      then
        absorb(kept, other)
        absorbed[other] = kept
      end
    end
  end
  return absorbed
end

---Merges a new lockout into an earlier night's. A raid that gathers again, one by one, at first looks like a new group.
---@param lockout Lockout the lockout that is being recorded
---@param week Lockout[] the character's lockouts of this raid and week
---@return Lockout lockout the earlier lockout that it continues, or else the same lockout
function Merge.resume(lockout, week)
  for _, earlier in ipairs(lockout.fought and {} or week) do
    if lockout.joined - earlier.seen >= Nights.BREAK and Lockout.likeness(earlier, lockout) then
      absorb(earlier, lockout)
      ns.Store.remove(function(other)
        return other == lockout
      end)
      return earlier
    end
  end
  return lockout
end

---@return integer count how many entries were merged away
function Merge.duplicates()
  local absorbed, count = foldTogether(ns.db.lockouts), 0
  for gone, kept in pairs(absorbed) do
    count = count + 1
    if ns.db.stillWith[gone.recorder] == gone.id then
      ns.db.stillWith[gone.recorder] = kept.id
    end
  end
  Capture.live = absorbed[Capture.live] or Capture.live
  ns.Store.remove(function(lockout)
    return absorbed[lockout]
  end)
  return count
end
