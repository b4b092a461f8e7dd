-- The guild's pooled tiers, which the bot writes into GuildTiers.lua.

---@class Keys
---@field guildTiers? table
local ns = select(2, ...)

---@class Guild
---@field characters table<string, Pooled> By GUID.
---@field count number How many characters there are.
---@field generated? number When the bot made the file, if there is a sound one.
local Guild = { characters = {}, count = 0 }
ns.Guild = Guild

local VERSION = 1

---@class Pooled : CharacterInfo What the guild knows of a character's person.
---@field tier Tier
---@field score number
---@field runs number
---@field timed? number The highest key level that this character has timed.

---The ids of the keys that the bot has.
local held = {}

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
      Guild.characters[guid], Guild.count = row, Guild.count + 1
    end
  end
  held, Guild.generated = ns.Lists.set(file.keys), file.generated
end)

---Whether the bot has a copy of this key, so that shedding it loses nothing.
---@param run Run
---@return boolean
function Guild.holds(run)
  return held[ns.Store.runId(run)] == true
end
