-- Which characters are one person. A person goes by the name of their main. The twin of the bot's
-- `core/src/rules/tally/people.rs`.
---@class Persistence
local ns = select(2, ...)

---@class People
---@field mains table<string, string> each alt's main
---@field private alts table<string, table<string, true>> each main's alts
local People = {}
People.__index = People
ns.People = People

local Lists = ns.Lists

--- A link that would give a person more characters than this is ignored.
People.MOST_CHARACTERS = 20

---@param facts { player: string, main: string? }[] in the order they were made
---@param playerOf fun(name: string): string
---@return People
function People.new(facts, playerOf)
  local self = setmetatable({ mains = {}, alts = {} }, People)
  for _, fact in ipairs(facts) do
    if fact.main then
      self:link(playerOf(fact.player), playerOf(fact.main))
    else
      self:unlink(playerOf(fact.player))
    end
  end
  return self
end

---@param character string
---@return string
function People:main(character)
  return self.mains[character] or character
end

--- All of the person's characters, the main first.
---@param character string
---@return string[]
function People:characters(character)
  local main = self:main(character)
  return self.alts[main] and Lists.extend({ main }, Lists.keys(self.alts[main])) or { main }
end

--- An alt leaves its old person, whereas a main brings its alts along. Naming one of a main's own alts makes that the
--- main.
---@private
---@param alt string
---@param main string
function People:link(alt, main)
  main = self:main(main) ~= alt and self:main(main) or main
  local moved = Lists.union({ self.alts[alt], { [alt] = true } })
  moved[main] = nil
  if main == alt or 1 + #Lists.keys(Lists.union({ moved, self.alts[main] })) > People.MOST_CHARACTERS then
    return
  end
  self:unlink(main)
  for character in pairs(moved) do
    self:unlink(character)
    self.mains[character], Lists.under(self.alts, main)[character] = main, true
  end
end

---@private
---@param alt string
function People:unlink(alt)
  local main = self.mains[alt]
  if main then
    self.mains[alt], self.alts[main][alt] = nil, nil
  end
end
