-- A filter of bare words, such as `good healer +12`. The bot reads the same words the same way.

---@class Keys
local ns = select(2, ...)

local Shorthand = {}
ns.Shorthand = Shorthand

local LONGEST, LOWEST_ILVL, LOWEST_RIO = 64, 100, 1000
local TIERS = { great = "=", good = ">=", neutral = "=", avoid = "=" }

---The number in a word such as `290`, `290+` or `+12`.
---@param word string
---@return number?
local function least(word)
  return tonumber(word:match("^%+?(%d+)%+*$") or "")
end

---@param word string
---@return boolean
local function isGivenTag(word)
  for _, person in pairs(ns.db.people) do
    if ns.People.findTag(person.tags, word) then
      return true
    end
  end
  return false
end

---@param choices string[]
---@return string?
local function anyOf(choices)
  return choices[2] and "(" .. table.concat(choices, " OR ") .. ")" or choices[1]
end

---The filter that a few bare words stand for. Any other text comes back as it is.
---@param typed string
---@return string
function Shorthand.speltOut(typed)
  if #typed > LONGEST then
    return typed
  end
  -- Nobody has two roles or classes, so several of either are alternatives.
  local roles, classes, others = {}, {}, {}
  local text = ns.Names.lower(typed):gsub("death knight", "deathknight"):gsub("demon hunter", "demonhunter")
  local nextWord = text:gmatch("[^ ,]+")
  for word in nextWord do
    local class, number = word:gsub("s+$", ""), least(word)
    if ns.Conditions.ROLES[word] then
      roles[#roles + 1] = "role = " .. word
    elseif RAID_CLASS_COLORS[class:upper()] then
      classes[#classes + 1] = "class = " .. class
    elseif TIERS[word] then
      others[#others + 1] = ("tier %s %s"):format(TIERS[word], word)
    elseif word == "ilvl" or word == "rio" then
      -- With no plus, `ilvl 290` is a comparison that lacks its sign, which the parser points out.
      number = least((nextWord() or ""):match("^(.*)%+$") or "")
      if not number then
        return typed
      end
      others[#others + 1] = word .. " >= " .. number
    elseif number then
      others[#others + 1] = (number < LOWEST_ILVL and "timed" or number < LOWEST_RIO and "ilvl" or "rio")
        .. " >= "
        .. number
    elseif isGivenTag(word) then
      others[#others + 1] = "tag = " .. ns.Filter.quoted(word)
    else
      return typed
    end
  end
  return table.concat(ns.Lists.extend(ns.Lists.map({ roles, classes }, anyOf), others), " AND ")
end
