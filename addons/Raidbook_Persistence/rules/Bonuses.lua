-- A team's bonuses as a roll on one night would use them, under whichever name they stand. The twin of the bot's
-- `core/src/rules/ledger/bonuses.rs`.
---@class Persistence
local ns = select(2, ...)

---@class Bonuses
---@field accounts Accounts
---@field private people People? set while a person's characters share their bonuses
local Bonuses = {}
Bonuses.__index = Bonuses
ns.Bonuses = Bonuses

---@param accounts Accounts
---@param people People? given if a person's characters share their bonuses
---@return Bonuses
function Bonuses.new(accounts, people)
  return setmetatable({ accounts = accounts, people = people }, Bonuses)
end

--- Whose name a character's bonuses stand under.
---@param character string
---@return string
function Bonuses:holder(character)
  return self.people and self.people:main(character) or character
end

--- The characters that share this one's bonuses, itself included.
---@param character string
---@return string[]
function Bonuses:sharers(character)
  return self.people and self.people:characters(character) or { character }
end

---@param character string
---@return table<integer, Account>
function Bonuses:own(character)
  return self.accounts[self:holder(character)] or {}
end

---@param character string
---@param item integer
---@return integer
function Bonuses:of(character, item)
  local account = self:own(character)[item]
  return account and account.points or 0
end
