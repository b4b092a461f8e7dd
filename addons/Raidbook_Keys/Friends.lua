-- Brings the friends lists into the roster, and says who is online and who is busy.

---@class Keys
local ns = select(2, ...)

local Friends = {}
ns.Friends = Friends

local Plain = ns.Plain
local RETAIL = 1
local COSMIC_MAP = 946
-- The seconds to wait before a scan, since the lists announce every change of zone, in bursts.
local BURST = 2

---@class Presence
---@field guid? string
---@field online boolean
---@field name string
---@field zone? string
---@field dnd? boolean
---@field account? number Battle.net's handle, good until logout.

---@type table<string, Presence>
local presence = {}
---@type table<string, number>
local accounts = {}
---@type table<string, true>?
local instances
local scanDue = false

---@param guid string
---@param name string
---@return Character
local function befriend(guid, name)
  local known = ns.db.characters[guid]
  local class = not (known and known.class) and Plain((select(2, GetPlayerInfoByGUID(guid)))) or nil
  local character = ns.People.meet(guid, { name = name, class = class })
  if not character.friend then
    character.friend = true
    ns.Directory.changed()
  end
  return character
end

local function scanGuild()
  for index = 1, IsInGuild() and GetNumGuildMembers() or 0 do
    local name, _, _, _, _, zone, _, _, online, status, _, _, _, _, _, _, guid = GetGuildRosterInfo(index)
    name, guid = ns.Names.loaded(name), Plain(guid)
    if name and guid and ns.db.characters[guid] then
      presence[guid] = { name = name, online = Plain(online) == true, zone = Plain(zone), dnd = Plain(status) == 2 }
    end
  end
end

local function scanFriends()
  for index = 1, C_FriendList.GetNumFriends() or 0 do
    local friend = C_FriendList.GetFriendInfoByIndex(index) or {}
    local name, guid = ns.Names.loaded(friend.name), ns.Names.player(friend.guid)
    if name and guid then
      name = ns.Names.full(name)
      befriend(guid, name)
      presence[guid] =
        { name = name, online = Plain(friend.connected) == true, zone = Plain(friend.area), dnd = Plain(friend.dnd) }
    end
  end
end

-- Battle.net names a friend's character only while they play it.
local function scanBattleNet()
  for index = 1, (BNGetNumFriends()) do
    local friend = C_BattleNet.GetFriendAccountInfo(index) or {}
    local game, battleTag, account = friend.gameAccountInfo or {}, Plain(friend.battleTag), Plain(friend.bnetAccountID)
    local name, realm = ns.Names.loaded(game.characterName), Plain(game.realmName)
    local guid = ns.Names.player(game.playerGuid)
    local isHere = Plain(game.wowProjectID) == RETAIL and Plain(game.isInCurrentRegion)
    -- Without its realm, a name could be a namesake's, so the stored name is used instead.
    name = name and realm and realm ~= "" and ns.Names.full(name, realm)
      or ns.db.characters[guid] and ns.db.characters[guid].name
    if battleTag then
      accounts[battleTag] = account
    end
    if isHere and guid and name and battleTag then
      befriend(guid, name)
      ns.People.setBattleTag(guid, battleTag)
      local dnd = Plain(friend.isDND) or Plain(game.isGameBusy)
      presence[guid] = { name = name, online = true, zone = Plain(game.areaName), dnd = dnd, account = account }
    end
  end
end

function Friends.scan()
  presence, accounts, scanDue = {}, {}, false
  scanGuild()
  scanFriends()
  scanBattleNet()
end

---Asks the server for fresh lists, which arrive as events.
function Friends.request()
  C_FriendList.ShowFriends()
  if IsInGuild() then
    C_GuildInfo.GuildRoster()
  end
end

---Whether a zone is an instance. The friends lists give only a zone's name, so the name decides.
---@param zone string
---@return boolean
local function isInstance(zone)
  if not instances then
    instances = {}
    for _, map in ipairs(C_Map.GetMapChildrenInfo(COSMIC_MAP, Enum.UIMapType.Dungeon, true) or {}) do
      instances[map.name] = true
    end
    for _, map in ipairs(C_ChallengeMode.GetMapTable()) do
      instances[C_ChallengeMode.GetMapUIInfo(map) or ""] = true
    end
    for index = 1, GetNumBattlegroundTypes() do
      local info = C_PvP.GetBattlegroundInfo(index)
      instances[info and info.name or ""] = true
    end
    instances[""] = nil
  end
  for _, visit in ipairs(ns.db.visits) do
    if visit.zone == zone and not ns.Store.isSolo(visit) then
      return true
    end
  end
  return instances[zone] == true
end

---@param entry Entry
---@return "online"|"busy"|"offline"|"unknown" status
---@return Presence? where The character that they are playing.
function Friends.status(entry)
  for _, alt in ipairs(entry.alts) do
    local where = presence[alt.guid]
    if where and where.online then
      where.guid = alt.guid
      return (where.dnd or where.zone and isInstance(where.zone)) and "busy" or "online", where
    end
  end
  local latest = entry.latest
  return (presence[latest.guid] or accounts[latest.character.battleTag or ""]) and "offline" or "unknown"
end

local function scanSoon()
  if not scanDue then
    scanDue = true
    C_Timer.After(BURST, function()
      Friends.scan()
      ns.UI.Refresh()
    end)
  end
end

ns.Store.onOpen(function()
  -- Version 0.1.0 took names from the friends lists before they had loaded. The next scan gives the real ones.
  for _, character in pairs(ns.db.characters) do
    character.name = ns.Names.loaded(character.name)
  end
  ns.On("FRIENDLIST_UPDATE", scanSoon)
  ns.On("BN_FRIEND_INFO_CHANGED", scanSoon)
  ns.On("BN_FRIEND_LIST_SIZE_CHANGED", scanSoon)
  ns.On("GUILD_ROSTER_UPDATE", scanSoon)
  ns.On("PLAYER_LOGIN", Friends.request)
end)
