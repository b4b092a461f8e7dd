-- The guild's pooled tiers, which the bot writes into GuildTiers.lua.

---@class Keys
---@field guildTiers? table
local ns = select(2, ...)

local Guild = {}
ns.Guild = Guild

local VERSION = 1

---@class Pooled : CharacterInfo What the guild knows of a character's person.
---@field tier Tier
---@field score number
---@field runs number
---@field timed? number The highest key level that this character has timed.

---@type table<string, Pooled>
local characters = {}
local held, count = {}, 0
---@type number?
local generated

---@param row any
---@return boolean
local function isSound(row)
  local shape = { name = "string?", class = "string?", tier = "string", score = "number", runs = "number" }
  shape.role, shape.spec, shape.ilvl, shape.timed = "string?", "string?", "number?", "number?"
  return not ns.Saved.mismatch(row, shape) and ns.Rating.RANK[row.tier] ~= nil
end

ns.Store.onOpen(function()
  local file = ns.guildTiers
  if file == nil then
    return
  end
  if type(file) == "table" and type(file.version) == "number" and file.version > VERSION then
    return ns.Print("GuildTiers.lua is from a newer Raidbook, so it is not used. Update this addon.")
  end
  if ns.Saved.mismatch(file, { version = "number", generated = "number", characters = "table", keys = "table" }) then
    return ns.Print("GuildTiers.lua is damaged, so it is not used. Get a new one from the bot.")
  end
  for guid, row in pairs(file.characters) do
    if ns.Names.player(guid) and isSound(row) then
      characters[guid], count = row, count + 1
    end
  end
  held, generated = ns.Lists.set(file.keys), file.generated
end)

---@return table<string, Pooled>
function Guild.characters()
  return characters
end

---Whether the bot has a copy of this key, so that shedding it loses nothing.
---@param run Run
---@return boolean
function Guild.holds(run)
  return held[ns.Store.runId(run)] == true
end

---@return number? generated, number characters
function Guild.summary()
  return generated, count
end
