-- Warns of a lost saved file. A file that the game cannot read looks like no file, and the next save replaces its
-- backup. Any sign that the addon has saved on this account before tells such a loss from a first install.

---@class Common
local ns = select(2, ...)

---@class LostSave
local LostSave = {}
ns.LostSave = LostSave

local LOST = "Your saved data is gone, or the game could not read it. Unless you removed it yourself, copy %s.lua.bak "
  .. "out of your SavedVariables folder now: logging out or reloading will overwrite that backup."
-- This console variable lasts from one character to the next, until the game is closed.
local SAVED_BEFORE = ns.name .. "_Saved"

---Each loaded Raidbook addon's saved table, by the addon's name.
---@type table<string, table>
RaidbookSaves = RaidbookSaves or {}

-- The game reports an oversized file as the addon loads, which may be before the addon opens that file.
local isTooLarge = false
ns.On("SAVED_VARIABLES_TOO_LARGE", function(name)
  isTooLarge = isTooLarge or name == ns.name
end)

---@return boolean
local function isKnownToSibling()
  for _, db in pairs(RaidbookSaves) do
    if type(db.siblings) == "table" and db.siblings[ns.name] then
      return true
    end
  end
  return false
end

---Call this when the saved variable is missing. If there was a file before, it tells the player to rescue the backup.
---@param format SavedFormat
function LostSave.suspect(format)
  if not format.witness then
    return
  end
  local isLost = _G[format.witness] ~= nil or C_CVar and C_CVar.GetCVar(SAVED_BEFORE)
  -- By login, the other addons have opened their files.
  ns.On("PLAYER_LOGIN", function()
    if isLost or isTooLarge or isKnownToSibling() then
      ns.Print(LOST, ns.name)
    end
  end)
end

---At logout, notes that this addon has saved, and which other Raidbook addons have.
---@param format SavedFormat
---@param db table
function LostSave.leaveEvidence(format, db)
  if not format.witness then
    return
  end
  RaidbookSaves[ns.name] = db
  ns.On("PLAYER_LOGOUT", function()
    if C_CVar then
      C_CVar.RegisterCVar(SAVED_BEFORE, "1")
    end
    for name in pairs(RaidbookSaves) do
      if name ~= ns.name then
        db.siblings = type(db.siblings) == "table" and db.siblings or {}
        db.siblings[name] = true
      end
    end
  end)
end
