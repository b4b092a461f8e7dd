-- Listens for contacts in what members say. People swap them as a raid ends, and for a while after.

---@class Lockouts
local ns = select(2, ...)
local Game = ns.Game

---@class LockoutChat
local Chat = {}
ns.Chat = Chat

-- What the player says is never read: an outgoing whisper names its recipient, and the tag in it is the player's own.
local CHANNELS = { "RAID", "RAID_LEADER", "RAID_WARNING", "PARTY", "PARTY_LEADER", "WHISPER", "BN_WHISPER" }

---The lockouts whose members' chat is read at the given time, latest first.
---@param at number
---@return Lockout[]
local function recentLockouts(at)
  return ns.Lists.reversed(ns.Lists.filter(ns.db.settings.readChat and ns.db.lockouts or {}, function(lockout)
    return lockout.joined <= at and ns.Capture.isRecent(lockout, at)
  end))
end

---The Battle.net friend who sent a whisper. A withheld whisper has only its sender's coded name to go by.
---@param line ChatLine
---@return BattleNetFriend?
local function friendBehind(line)
  if line.account then
    return Game.friendWithId(line.account)
  end
  return ns.Lists.first(line.name and Game.friends(), function(friend)
    return friend.accountName == line.name
  end)
end

---@param line ChatLine
local function heard(line)
  local friend = line.text and line.event == "CHAT_MSG_BN_WHISPER" and friendBehind(line)
  for _, lockout in ipairs(line.text and recentLockouts(line.at) or {}) do
    for guid in pairs(lockout.members) do
      if guid ~= lockout.recorder and (guid == line.guid or friend and ns.Contacts.isPlayerOf(friend, guid)) then
        return ns.Contacts.overhear(lockout, guid, line.text)
      end
    end
  end
end

function Chat.start()
  ns.ChatLines.listen({
    events = ns.Lists.map(CHANNELS, function(channel)
      return "CHAT_MSG_" .. channel
    end),
    about = function()
      return recentLockouts(GetServerTime())[1] ~= nil
    end,
    heard = heard,
    waiting = ns.Lists.under(ns.db, "withheld"),
  })
end
