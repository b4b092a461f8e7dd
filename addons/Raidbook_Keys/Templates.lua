-- Fills in a message's placeholders.

---@class Keys
local ns = select(2, ...)

local Templates = {}
ns.Templates = Templates

Templates.HELP = {
  "{name}, {fullname}: the recipient, without and with realm",
  "{tier}, {runs}: their tier, and your keys together",
  "{me}: your character",
  "{key}, {mykeylevel}, {dungeon}: the keystone in your bags",
  "{keyname}, {keylevel}, {keydungeon}: the key chosen for this message",
}

local NO_KEYSTONE, NO_KEY = "you have no keystone", "no dungeon and level are chosen"
local NEEDS = {
  key = NO_KEYSTONE,
  mykeylevel = NO_KEYSTONE,
  dungeon = NO_KEYSTONE,
  keyname = NO_KEY,
  keylevel = NO_KEY,
  keydungeon = NO_KEY,
}

---@class Keystone
---@field dungeon? string
---@field level? number

---@param key Keystone|Template
---@return string? level, string? dungeon, string? both
local function forms(key)
  local level = key.level and "+" .. key.level
  return level, key.dungeon, level and key.dungeon and level .. " " .. key.dungeon
end

---Fills in a template. Unknown words in braces stay as they are, since the game has its own, such as {star}.
---@param template Template
---@param to { name: string, tier: Tier, runs: number }
---@param from { name: string, keystone: Keystone }
---@return string text
---@return string? problem A placeholder that has no value, and why.
function Templates.expand(template, to, from)
  local values = {
    name = ns.Names.bare(to.name),
    fullname = to.name,
    tier = to.tier,
    runs = tostring(to.runs),
    me = ns.Names.bare(from.name),
  }
  values.mykeylevel, values.dungeon, values.key = forms(from.keystone)
  values.keylevel, values.keydungeon, values.keyname = forms(template)

  local problem
  local text = template.text:gsub("{(%w+)}", function(word)
    if not values[word] and NEEDS[word] then
      problem = problem or ("{%s} is empty: %s"):format(word, NEEDS[word])
    end
    return values[word]
  end)
  return text, problem
end
