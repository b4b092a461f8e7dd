-- Keeps the saved files within bounds as the game is about to write them, and tells the player at the next login.

---@class Keys
local ns = select(2, ...)

local Storage = {}
ns.Storage = Storage

-- How full the files are when the warnings begin.
local NEARLY = 0.9
local WARNING = "Saved data is %s. Past that, your oldest keys and fights go at each logout or reload, uploaded or "
  .. "not. Tiers stay. To keep them, upload Raidbook_Keys.lua to the bot now%s."
local WORDS = {
  { "chat", "chat log" },
  { "solo", "world or dummy fight" },
  { "keys", "uploaded key" },
  { "unsent", "other key" },
  { "visits", "other fight" },
  { "strangers", "player met only once", "players met only once" },
  { "people", "player not seen for longest", "players not seen for longest" },
}

---The ceiling about which the player has been warned since logging in.
---@type number?
local warnedOf

---The bytes that the game will write: the account's file and this character's.
---@return number
function Storage.measure()
  local account, character = ns.Size.inBytes()
  return account + character
end

---@return Shed? shed Nil if there is nothing to tell the player.
local function enforce()
  local size = ns.Size.measure()
  local shed = ns.Shedding.shed(size, warnedOf == ns.db.settings.megabytes)
  local function isClose(share)
    return share > 1 or share > NEARLY and not ns.Lists.last(ns.db.runs, ns.Guild.holds) or nil
  end
  shed.over, shed.full = isClose(size:ofCeiling()), isClose(size:ofLimit())
  return next(shed) and shed or nil
end

---@param shed Shed
local function report(shed)
  local gone = {}
  for _, words in ipairs(WORDS) do
    local count = tonumber(shed[words[1]]) or 0
    gone[#gone + 1] = count > 0 and ns.Text.count(count, words[2], words[3]) or nil
  end
  if #gone > 0 then
    ns.Print(
      "To make room, the oldest went: %s.%s",
      table.concat(gone, ", "),
      (shed.people or shed.strangers) and "" or " No rating changed."
    )
  end
  local ceiling = ns.db.settings.megabytes
  if shed.over then
    local advice = shed.full and "" or ", or raise the ceiling in /rbk options"
    ns.Print(WARNING, ("close to its ceiling of %g MB, or over it"):format(ceiling), advice)
    warnedOf = ceiling
  elseif shed.full then
    ns.Print(WARNING, "close to the most that can be loaded", "")
  end
end

ns.Store.onOpen(function()
  local db = ns.db
  if type(db.shed) == "table" then
    report(db.shed)
  end
  db.shed = nil
  ns.On("PLAYER_LOGOUT", function()
    db.savedAt = GetServerTime()
    db.shed = enforce()
  end)
end)
