-- Everything that the addon reads from the game, as plain tables with no secret values in them.

---@class Lockouts
local ns = select(2, ...)
local Plain = ns.Plain

---@class LockoutsGame
local Game = {}
ns.Game = Game

local DIFFICULTIES = {
  [14] = "Normal",
  [15] = "Heroic",
  [16] = "Mythic",
  [17] = "LFR",
  [33] = "Timewalking",
  [233] = "Mythic", -- This is Mythic for a flexible number of players.
}

---The time of a reset, rounded to five minutes: the game's countdown is a second or so off, and resets are on the hour.
local function resetIn(seconds)
  return math.floor((GetServerTime() + seconds) / 300 + 0.5) * 300
end

---@return integer minute of the day, by the realm's clock
function Game.realmMinute()
  local now = C_DateAndTime.GetCurrentCalendarTime()
  return 60 * now.hour + now.minute
end

---@class RaidPlace
---@field raid string
---@field map integer
---@field difficulty string
---@field recorder string
---@field resetsAt integer

---The raid that the player is in, if it is of a known difficulty.
---@return RaidPlace?
function Game.place()
  local name, kind, difficultyId, _, _, _, _, map = GetInstanceInfo()
  if kind == "raid" and DIFFICULTIES[difficultyId] then
    return {
      raid = name,
      map = map,
      difficulty = DIFFICULTIES[difficultyId],
      recorder = UnitGUID("player"),
      resetsAt = resetIn(C_DateAndTime.GetSecondsUntilWeeklyReset()),
    }
  end
end

---Adds the realm to a name. The game leaves out the player's own realm.
---@param name string
---@param realm string?
---@return string? name Name-Realm, unless the realm has yet to load
local function withRealm(name, realm)
  realm = realm ~= "" and realm or GetNormalizedRealmName()
  return realm and name .. "-" .. realm:gsub("[ -]", "")
end

---@return string? guid
---@return table? member
local function readUnit(unit)
  local guid, shortName, realm = Plain(UnitGUID(unit)), UnitName(unit)
  if not guid or not Plain(shortName) or shortName == UNKNOWNOBJECT or issecretvalue(realm) then
    return nil
  end
  local name = withRealm(shortName, realm)
  if not name then
    return nil
  end
  local role, level = Plain(UnitGroupRolesAssigned(unit)), Plain(UnitLevel(unit)) or 0
  return guid,
    {
      name = name,
      class = Plain((select(2, UnitClass(unit)))),
      role = role ~= "NONE" and role or nil,
      level = level > 0 and level or nil,
    }
end

---@return GroupRoster? group nil when the player is alone
function Game.group()
  local size, isRaid = GetNumGroupMembers(), IsInRaid()
  if size < 2 then
    return nil
  end
  local group = { members = {} }
  for index = 1, size do
    local unit = isRaid and "raid" .. index or index == size and "player" or "party" .. index
    local guid, member = readUnit(unit)
    if guid then
      group.members[guid] = member
      group.leader = Plain(UnitIsGroupLeader(unit)) and guid or group.leader
    else
      group.isPartial = true
    end
  end
  return group
end

---Who leads a listing in the group finder.
---@param listing any the listing's id
---@return string? name Name-Realm, unless the game withholds it or has yet to say
function Game.leaderOf(listing)
  local info = Plain(listing) and Plain(C_LFGList.GetSearchResultInfo(listing))
  local name = info and Plain(info.leaderName)
  return name and withRealm(name:match("^([^-]*)%-?(.*)"))
end

---@class SavedRaid: RaidPlace
---@field lockoutId integer
---@field isLocked boolean false for a lockout that has expired and could be extended
---@field bosses { name: string, killed: boolean }[]

---@return SavedRaid[]
function Game.savedRaids()
  local raids = {}
  for index = 1, GetNumSavedInstances() do
    local name, id, seconds, difficultyId, locked, extended, _, isRaid, _, _, count, _, _, map =
      GetSavedInstanceInfo(index)
    if isRaid and DIFFICULTIES[difficultyId] then
      local bosses = {}
      for number = 1, count do
        local boss, _, killed = GetSavedInstanceEncounterInfo(index, number)
        bosses[number] = { name = boss or ("Boss " .. number), killed = killed == true }
      end
      raids[#raids + 1] = {
        raid = name,
        map = map,
        difficulty = DIFFICULTIES[difficultyId],
        recorder = UnitGUID("player"),
        resetsAt = resetIn(seconds),
        lockoutId = id,
        isLocked = (locked or extended) and seconds > 0,
        bosses = bosses,
      }
    end
  end
  return raids
end

---@class BattleNetFriend
---@field accountName string? an opaque code that only the chat box can use
---@field battleTag string?
---@field guid string? the GUID of the character that they are playing

---@return BattleNetFriend?
local function asFriend(account)
  account = Plain(account)
  if account then
    local game = Plain(account.gameAccountInfo)
    return {
      accountName = Plain(account.accountName),
      battleTag = Plain(account.battleTag),
      guid = game and Plain(game.playerGuid),
    }
  end
end

---@return BattleNetFriend?
function Game.friendAt(index)
  return asFriend(C_BattleNet.GetFriendAccountInfo(index))
end

---@return BattleNetFriend?
function Game.friendWithId(id)
  return asFriend(C_BattleNet.GetAccountInfoByID(id))
end

---@return BattleNetFriend[]
function Game.friends()
  local friends = {}
  for index = 1, (BNGetNumFriends()) do
    friends[#friends + 1] = Game.friendAt(index)
  end
  return friends
end

---@return string?
function Game.ownBattleTag()
  return Plain((select(2, BNGetInfo())))
end
