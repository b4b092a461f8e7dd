-- What a filter can ask about. A test answers true, false, or nil when the fact is unknown, so that `ilvl < 600` does
-- not find somebody who was never inspected.

---@class Keys
local ns = select(2, ...)

local Conditions = {}
ns.Conditions = Conditions

---@alias Test fun(alt: Alt, entry: Entry): boolean?
---@alias Operator "="|"!="|"<"|"<="|">"|">="|"~"

Conditions.FIELDS = "role, tier, tag, ilvl, timed, runs, days, name, realm, class, spec, score, grouped, rio"

local ALIASES = { tags = "tag", itemlevel = "ilvl", io = "rio", keys = "runs", dayssince = "days" }
ALIASES.level, ALIASES.keylevel, ALIASES.key = "timed", "timed", "timed"
local ROLES = { tank = "TANK", tanks = "TANK", healer = "HEALER", healers = "HEALER", heal = "HEALER" }
ROLES.heals, ROLES.damager, ROLES.damage, ROLES.dps, ROLES.dd = "HEALER", "DAMAGER", "DAMAGER", "DAMAGER", "DAMAGER"
Conditions.ROLES = ROLES
local RANKS = { great = 4, good = 3, neutral = 2, avoid = 1 }
local RIO_BRACKETS = {
  ["rio 3000+"] = { 3000, math.huge },
  ["rio 2500+"] = { 2500, 3000 },
  ["rio 2000+"] = { 2000, 2500 },
  ["rio 1000+"] = { 1000, 2000 },
  ["rio <1000"] = { 1, 1000 },
}

---@type table<string, fun(alt: Alt, entry: Entry): number?>
local FIGURES = {
  ilvl = function(alt)
    return alt.character.ilvl
  end,
  rio = ns.Lists.field("rio"),
  timed = ns.Lists.field("timed"),
  runs = function(_, entry)
    return entry.runs
  end,
  grouped = function(_, entry)
    return entry.grouped
  end,
  score = function(_, entry)
    return entry.score
  end,
  days = function(_, entry)
    return entry.played and math.floor(math.max(GetServerTime() - entry.played, 0) / 86400) or math.huge
  end,
}

---@type table<string, fun(character: Character): string?>
local TEXTS = {
  name = function(character)
    return ns.Names.bare(character.name or "")
  end,
  realm = function(character)
    return character.name and character.name:match("%-(.+)")
  end,
  class = ns.Lists.field("class"),
  spec = ns.Lists.field("spec"),
}

---The text without case, accents, punctuation or spaces, so that `death knight` matches DEATHKNIGHT.
---@param text string
---@return string
local function squashed(text)
  return (ns.Names.plain(text):gsub("’", ""):gsub("[%p ]", ""))
end

---Parses a number. A comma is a decimal point, except where it marks thousands, as in `2,500`.
---@param text string
---@return number?
local function number(text)
  local isGrouped = text:find("^[^,]*[^0,],...$")
  text = text:gsub(",", isGrouped and "" or ".")
  local value = not text:find("[^%d.eE+-]") and tonumber(text)
  return value and math.abs(value) < math.huge and value or nil
end

---@param read fun(alt: Alt, entry: Entry): number?
---@param operator Operator
---@param wanted number
---@return Test
local function ordered(read, operator, wanted)
  return function(alt, entry)
    local value = read(alt, entry)
    return value and operator:find(value < wanted and "<" or value > wanted and ">" or "=", 1, true) ~= nil
  end
end

---@param figure string
---@param from number
---@param below number
---@return Test
local function bracket(figure, from, below)
  return function(alt, entry)
    local value = FIGURES[figure](alt, entry)
    return value and value >= from and value < below
  end
end

---@param test Test
---@return Test
function Conditions.negated(test)
  return function(alt, entry)
    local holds = test(alt, entry)
    if holds ~= nil then
      return not holds
    end
  end
end

---The test for a tag that follows from what is known, such as `role:tank` or `ilvl 290+`.
---@param tag string
---@return Test?
function Conditions.derived(tag)
  tag = ns.Names.lower(tag)
  local field, value = tag:match("^(%a+):(.*)")
  local level = number(tag:match("^ilvl (.*)%+$") or "")
  if tag == "existing_friend" then
    return function(_, entry)
      return entry.friend
    end
  elseif RIO_BRACKETS[tag] then
    return bracket("rio", unpack(RIO_BRACKETS[tag]))
  elseif field == "role" or field == "tier" or field == "class" or field == "spec" then
    return (Conditions.compare(field, "=", ns.Text.trim(value)))
  end
  return level and bracket("ilvl", level, level + 10)
end

---@param word string
---@return string? field
function Conditions.field(word)
  local field = ALIASES[word:lower()] or word:lower()
  return (FIGURES[field] or TEXTS[field] or field == "tag" or field == "role" or field == "tier") and field or nil
end

---@param tag string
---@return Test
local function tagged(tag)
  local wanted = ns.Names.lower(tag)
  return function(_, entry)
    return ns.People.findTag(entry.person.tags, wanted) ~= nil
  end
end

---@param word string
---@return Test?
local function inRole(word)
  if word == "none" then
    return function(alt)
      return alt.character.role == nil
    end
  end
  return ROLES[word] and function(alt)
    return alt.character.role and alt.character.role == ROLES[word]
  end
end

---@param field string
---@param isPart boolean
---@param value string
---@return Test
local function reading(field, isPart, value)
  local wanted = squashed(value)
  return function(alt)
    local text = TEXTS[field](alt.character)
    if text and isPart then
      return squashed(text):find(wanted, 1, true) ~= nil
    end
    return text and (squashed(text) == wanted or field == "name" and squashed(alt.character.name or "") == wanted)
  end
end

---@param field string From `Conditions.field`.
---@param operator Operator
---@param value string
---@return Test? test
---@return string? why
---@return boolean? isOperator Whether the operator is at fault, and not the value.
function Conditions.compare(field, operator, value)
  local isText = operator == "=" or operator == "~"
  if operator == "!=" then
    local test, why = Conditions.compare(field, "=", value)
    return test and Conditions.negated(test), why
  elseif field == "tag" and isText then
    return Conditions.derived(value) or tagged(value)
  elseif field == "role" and operator == "=" then
    return inRole(value:lower()), "A role is tank, healer or dps."
  elseif field == "tag" or field == "role" then
    return nil, "Tags and roles take = or !=.", true
  elseif TEXTS[field] then
    return isText and reading(field, operator == "~", value) or nil, "Text takes =, != or contains.", true
  elseif operator == "~" then
    return nil, "This takes =, !=, <, <=, > or >=.", true
  elseif field == "tier" then
    local rank = RANKS[value:lower()]
    return rank and ordered(function(_, entry)
      return ns.Rating.RANK[entry.tier]
    end, operator, rank),
      "A tier is great, good, neutral or avoid."
  end
  local wanted = number(value)
  return wanted and ordered(FIGURES[field], operator, wanted), "This should be a number."
end

---The derived tags that a person has now.
---@param entry Entry
---@return string[]
function Conditions.derivedTags(entry)
  local tags = { "tier:" .. entry.tier:lower() }
  for _, field in ipairs({ "role", "spec", "class" }) do
    tags[#tags + 1] = entry[field] and field .. ":" .. ns.Names.lower(entry[field])
  end
  tags[#tags + 1] = entry.ilvl and ("ilvl %d+"):format(entry.ilvl - entry.ilvl % 10)
  for tag, range in pairs(RIO_BRACKETS) do
    tags[#tags + 1] = entry.rio and entry.rio >= range[1] and entry.rio < range[2] and tag or nil
  end
  tags[#tags + 1] = entry.friend and "existing_friend" or nil
  return tags
end
