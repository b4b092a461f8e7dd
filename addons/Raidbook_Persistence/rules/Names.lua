-- One person is `Gorrim-ExampleRealm` on an award, `Gorrim` on a roll and `gorrim` on a sheet.
---@class Persistence
local ns = select(2, ...)

local Names = {}
ns.Names = Names

local LETTER = "[\194-\244][\128-\191]*"
--- The most aliases to follow in a row, which ends any loop of aliases.
local LONGEST_CHAIN = 8

local upper = {}
for _, capital in ipairs(ns.Lists.keys(ns.Data.lower)) do
  upper[ns.Data.lower[capital]] = upper[ns.Data.lower[capital]] or capital
end

--- The text in lower case. Accents stay: `Eloise` and `Eloìse` are two characters.
---@param text string
---@return string
function Names.lower(text)
  return (text:gsub("[A-Z]+", string.lower):gsub(LETTER, ns.Data.lower))
end

--- The text without case or accents, for searching and sorting.
---@param text string
---@return string
function Names.plain(text)
  return (text:gsub("[A-Z]+", string.lower):gsub(LETTER, ns.Data.plain))
end

--- The name without its realm, and capitalised as the game writes it.
---@param name string
---@return string
function Names.bare(name)
  local lower = Names.lower(name:match("^ *([^-]-) *%f[-%z]") or name)
  return (lower:gsub("^[a-z]", string.upper):gsub("^" .. LETTER, upper))
end

---@param name string
---@return string
local function withRealm(name)
  local realm = Names.lower(name:match("%-(.*)") or ""):gsub("[ '-]", "")
  return Names.bare(name) .. (realm == "" and "" or "-" .. realm)
end

--- A function from any spelling to the player it means. Realms are dropped, since this game's raids are of one
--- realm; the bot's aliases tell apart the namesakes that it has met.
---@param aliases { name: string, means: string }[]
---@return fun(name: string): string
function Names.resolver(aliases)
  local means, known = {}, {}
  for _, alias in ipairs(aliases) do
    means[withRealm(alias.name)] = Names.bare(alias.means) .. (alias.means:match("%-.+") or "")
  end
  return function(name)
    if not known[name] then
      local player = means[withRealm(name)] or Names.bare(name)
      for _ = 1, LONGEST_CHAIN do
        player = means[withRealm(player)] or player
      end
      known[name] = player
    end
    return known[name]
  end
end

--- Whether `typed` could be `name` with a slip of the finger, other accents, or its end left off.
---@param typed string
---@param name string
---@return boolean
function Names.resembles(typed, name)
  local one, other = Names.plain(typed), Names.plain(name)
  local shorter, head, tail = math.min(#one, #other), 0, 0
  while head < shorter and one:byte(head + 1) == other:byte(head + 1) do
    head = head + 1
  end
  while head + tail < shorter and one:byte(#one - tail) == other:byte(#other - tail) do
    tail = tail + 1
  end
  return head + tail >= 3 and (head == #one or math.max(#one, #other) - head - tail <= 2)
end

---@param name string
---@return string[]
local function letters(name)
  return ns.Text.matches(Names.plain(name), "[^\128-\191][\128-\191]*")
end

--- The edit distance of two names: the letters to add, drop, change or swap with a neighbour, accents aside.
---@param name string
---@param other string
---@return integer
function Names.distance(name, other)
  local a, b, cost = letters(name), letters(other), {}
  for i = 0, #a do
    cost[i] = {}
    for j = 0, #b do
      local least = i + j
      if i > 0 and j > 0 then
        least = math.min(cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i] == b[j] and 0 or 1))
      end
      local isSwap = i > 1 and j > 1 and a[i] == b[j - 1] and a[i - 1] == b[j]
      cost[i][j] = isSwap and math.min(least, cost[i - 2][j - 2] + 1) or least
    end
  end
  return cost[#a][#b]
end

--- Whether two names are too close to be likely to be two players. Short names are close by chance.
---@param name string
---@param other string
---@return boolean
function Names.isSlip(name, other)
  local shorter = math.min(#letters(name), #letters(other))
  return Names.distance(name, other) <= (shorter >= 7 and 2 or shorter >= 5 and 1 or 0)
end

--- The players' names, sorted without regard to accents, which puts Ødrun among the Os.
---@param players table<string, any>
---@return string[]
function Names.sorted(players)
  return ns.Lists.sort(ns.Lists.keys(players), Names.plain)
end
