-- The saved format. The bot reads the same fields; see docs/formats.md. Times are Unix seconds by the server's clock.

---@class Lockouts: Common
---@field db LockoutsDB
local ns = select(2, ...)

---@class Raider
---@field name string Name-Realm
---@field class string?
---@field role string?
---@field level integer?
---@field first integer when they were first seen
---@field last integer when they were last seen
---@field left true? they were not in the group when it was last read
---@field cameLate integer? when they came to a later night that had already fought
---@field wentEarly integer? when they left a night early, if they came back on another

---@class BossKill
---@field boss string
---@field encounter integer?
---@field at integer? absent if the boss was only found dead in the character's saved instance

---One group's week in one raid, as one character saw it.
---@class Lockout
---@field id string
---@field raid string
---@field map integer
---@field difficulty string in English
---@field recorder string a GUID
---@field region string?
---@field resetsAt integer
---@field lockoutId integer?
---@field bosses integer?
---@field joined integer
---@field joinedMinute integer? the minute of the day at `joined`, by the realm's clock
---@field seen integer
---@field fought integer? when the latest boss fight ended, won or lost
---@field leader string? a GUID
---@field members table<string, Raider> by GUID
---@field kills BossKill[]
---@field note string?
---@field stars integer?
---@field tags string[]?
---@field reminded true?
---@field merged string[]? the ids of entries that were folded into this one

---@alias ContactSource "typed"|"friend"|"chat"
---@alias Service "battleTag"|"discord"
---@alias Contact table<Service, { value: string, source: ContactSource }>

---@class LockoutsDB
---@field version integer
---@field savedAt integer? when the game wrote the file
---@field remindedAt integer?
---@field dropped integer? how many raids the last logout dropped to make the file fit
---@field withheld ChatLine[]? the ids of chat lines that the game still withholds, without text or names
---@field lockouts Lockout[]
---@field contacts table<string, Contact> by GUID
---@field stillWith table<string, string> maps each character's GUID to the id of the lockout whose group they are in
---@field settings LockoutSettings
---@field ui table

---@class LockoutStore
local Store = { hasUnsaved = false }
ns.Store = Store

---@class LockoutSettings
local DEFAULTS = { reminders = true, announce = true, readChat = true, finder = true, lowest = "Heroic", keepDays = 90 }
local HANDLE = { ["?"] = true, value = "string", source = "string" }
local RAIDER = {
  name = "string",
  class = "string?",
  role = "string?",
  first = "number",
  last = "number",
  cameLate = "number?",
  wentEarly = "number?",
}
local SHAPE = {
  savedAt = "number?",
  remindedAt = "number?",
  dropped = "number?",
  withheld = { ["?"] = true, ["*"] = { event = "string", at = "number", id = "number" } },
  ui = "table",
  stillWith = { ["*"] = "string" },
  settings = "table",
  contacts = { ["*"] = { battleTag = HANDLE, discord = HANDLE } },
  lockouts = {
    ["*"] = {
      id = "string",
      raid = "string",
      map = "number",
      difficulty = "string",
      recorder = "string",
      resetsAt = "number",
      bosses = "number?",
      joined = "number",
      joinedMinute = "number?",
      seen = "number",
      fought = "number?",
      leader = "string?",
      note = "string?",
      stars = "number?",
      tags = { ["?"] = true, ["*"] = "string" },
      merged = { ["?"] = true, ["*"] = "string" },
      kills = { ["*"] = { boss = "string", encounter = "number?", at = "number?" } },
      members = { ["*"] = RAIDER },
    },
  },
}

---@return LockoutsDB?
---@return string? refusal
function Store.open()
  return ns.Saved.open({
    name = "RaidbookLockoutsDB",
    version = 1,
    settings = DEFAULTS,
    witness = "RaidbookLockoutsCharacter",
    fresh = function()
      return { lockouts = {}, contacts = {}, stillWith = {}, settings = {}, ui = {} }
    end,
    shape = SHAPE,
  })
end

function Store.changed()
  Store.hasUnsaved = true
  ns.UI.Refresh()
end

---@param guid string
---@return Raider?
function Store.raider(guid)
  for _, lockout in ipairs(ns.db.lockouts) do
    if lockout.members[guid] then
      return lockout.members[guid]
    end
  end
end

---@param name string Name-Realm
---@return string? guid the character last recorded under the name, since a name can be taken again
function Store.guidOf(name)
  for index = #ns.db.lockouts, 1, -1 do
    for guid, member in pairs(ns.db.lockouts[index].members) do
      if member.name == name then
        return guid
      end
    end
  end
end

---Deletes lockouts, and the contacts of people who are in no remaining lockout.
---@param isUnwanted fun(lockout: Lockout): any
function Store.remove(isUnwanted)
  local db, kept, contacts = ns.db, {}, {}
  for _, lockout in ipairs(db.lockouts) do
    kept[#kept + 1] = not isUnwanted(lockout) and lockout or nil
  end
  if #kept < #db.lockouts then
    for _, lockout in ipairs(kept) do
      for guid in pairs(lockout.members) do
        contacts[guid] = db.contacts[guid]
      end
    end
    db.lockouts, db.contacts = kept, contacts
    Store.changed()
  end
end
