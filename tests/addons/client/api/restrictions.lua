-- Combat, and what Midnight withholds from addons.
local Secrets = require("client.secrets")

local KINDS = { Combat = 0, Encounter = 1, ChallengeMode = 2, PvPMatch = 3, Map = 4, Chat = 5 }
local INACTIVE, ACTIVATING, ACTIVE = 0, 1, 2

local helpers = {}

---The value as a secret, or unchanged in a game version that has no secrets.
function helpers.secret(client, value)
  if client.hasSecrets then
    return Secrets.new(client, value)
  end
  return value
end

function helpers.isRestricted(client, kind)
  return client.hasSecrets and client.state.restrictions[assert(KINDS[kind], "no such restriction")] == ACTIVE
end

---Starts a restriction, or ends it if `on` is false. The event comes just before it starts, and just after it ends.
---@param kind "Combat"|"Encounter"|"ChallengeMode"|"PvPMatch"|"Map"|"Chat"
function helpers.restrict(client, kind, on)
  on = on ~= false
  if client.hasSecrets and client:isRestricted(kind) ~= on then
    client.state.restrictions[KINDS[kind]] = on and ACTIVATING or INACTIVE
    client:fire("ADDON_RESTRICTION_STATE_CHANGED", KINDS[kind], on and ACTIVATING or INACTIVE)
    client.state.restrictions[KINDS[kind]] = on and ACTIVE or INACTIVE
  end
  return client
end

function helpers.isChatLocked(client)
  for _, kind in ipairs({ "Encounter", "ChallengeMode", "PvPMatch", "Chat" }) do
    if client:isRestricted(kind) then
      return true
    end
  end
  return false
end

function helpers.setCombat(client, on)
  client.state.combat = on
  return client:restrict("Combat", on):fire(on and "PLAYER_REGEN_DISABLED" or "PLAYER_REGEN_ENABLED")
end

local function inCombat(client)
  return client.state.combat == true
end

return {
  {
    events = { "PLAYER_REGEN_DISABLED", "PLAYER_REGEN_ENABLED" },
    forbiddenEvents = { "COMBAT_LOG_EVENT", "COMBAT_LOG_EVENT_UNFILTERED" },
    globals = { InCombatLockdown = inCombat, UnitAffectingCombat = inCombat },
    helpers = helpers,
    state = function(client)
      client.state.restrictions = {}
    end,
  },
  {
    flavours = { "midnight" },
    events = { "ADDON_RESTRICTION_STATE_CHANGED" },
    takesSecrets = { "issecretvalue" },
    globals = {
      issecretvalue = function(_, value)
        return Secrets.is(value)
      end,
      ["Enum.AddOnRestrictionType"] = KINDS,
      ["C_RestrictedActions.GetAddOnRestrictionState"] = function(client, kind)
        return client.state.restrictions[kind] or INACTIVE
      end,
      ["C_ChatInfo.InChatMessagingLockdown"] = helpers.isChatLocked,
    },
  },
}
