---@class Common
local ns = select(2, ...)

---@class Saved
local Saved = {}
ns.Saved = Saved

---@class SavedFormat
---@field name string the saved variable
---@field version integer
---@field fresh fun(): table makes the table for a first install
---@field upgrades table<integer, fun(db: table)>? `upgrades[n]` takes a copy of version n to version n + 1
---@field witness string? a per-character variable whose presence shows that the account's variable was saved before
---@field settings table<string, any>? defaults for whatever `db.settings` lacks, or holds with another type
---@field shape table? what a table of the current version must fit, as `Saved.mismatch` takes it
---@field check (fun(db: table): string?)? describes any damage that `shape` cannot catch

local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local result = {}
  for key, item in pairs(value) do
    result[key] = copy(item)
  end
  return result
end

---@return string? path
---@return string? fault
local function mismatch(value, shape)
  local isTable = type(shape) == "table"
  local wanted = isTable and (shape["?"] and "table?" or "table") or shape
  if value == nil then
    return wanted:sub(-1) ~= "?" and "" or nil, "is missing"
  elseif type(value) ~= wanted and type(value) .. "?" ~= wanted then
    return "", "is not a " .. wanted:match("%a+")
  elseif not isTable then
    return nil
  end
  for key in pairs(shape["*"] and value or shape) do
    if shape["*"] or key ~= "?" then
      local path, fault = mismatch(value[key], shape["*"] or shape[key])
      if path then
        return "." .. tostring(key) .. path, fault
      end
    end
  end
end

---Where a value first departs from a shape. Fields that the shape does not name are allowed.
---An example is `{ runs = { ["*"] = { at = "number", note = "string?" } } }`. `["?"] = true` makes a table optional.
---@param value any
---@param shape table|string a type's name, with "?" if optional; or shapes by key, where "*" stands for every key
---@return string?
function Saved.mismatch(value, shape)
  local path, fault = mismatch(value, shape)
  return path and (path == "" and "it" or path:sub(2)) .. " " .. fault
end

---@param format SavedFormat
---@return table? db
---@return string? damage
local function bringUpToDate(db, format)
  if type(db) ~= "table" or type(db.version) ~= "number" then
    return nil, "it has no version"
  elseif db.version < format.version then
    db = copy(db)
  end
  while db.version < format.version do
    local version = db.version
    local upgrade = format.upgrades and format.upgrades[version]
    if not (upgrade and pcall(upgrade, db)) then
      return nil, "version " .. version .. " could not be converted"
    end
    db.version = version + 1
  end
  local misfit = format.shape and Saved.mismatch(db, format.shape)
  if misfit then
    return nil, misfit
  elseif format.check then
    local ran, damage = pcall(format.check, db)
    if damage or not ran then
      return nil, ran and damage or "its contents make no sense"
    end
  end
  return db
end

---Opens a saved variable. A newer or damaged one is refused and left alone, so the game writes it back as it was.
---If the variable is missing although there is a sign of an earlier save, the player is warned of a lost file.
---@param format SavedFormat
---@return table? db
---@return string? refusal why the variable was refused, which has been printed already
function Saved.open(format)
  local found = _G[format.name]
  local db, refusal
  if found == nil then
    db = format.fresh()
    db.version = format.version
    ns.LostSave.suspect(format)
  elseif type(found) == "table" and type(found.version) == "number" and found.version > format.version then
    refusal = "Your saved data is from a newer version of this addon. It is untouched, and nothing is being recorded. "
      .. "Update the addon to use it."
  else
    local damage
    db, damage = bringUpToDate(found, format)
    refusal = damage
      and ("Your saved data is damaged (%s). It is untouched, and nothing is being recorded. Quit the game, then "):format(
          ns.Text.escape(damage)
        )
        .. ("replace %s.lua in your SavedVariables folder with a backup, or move it away to start afresh."):format(
          ns.name
        )
  end
  if refusal then
    ns.Print(refusal)
    return nil, refusal
  end
  for name, default in pairs(format.settings or {}) do
    if db and type(db.settings[name]) ~= type(default) then
      db.settings[name] = default
    end
  end
  _G[format.name] = db
  ns.LostSave.leaveEvidence(format, db --[[@as table]])
  return db
end
