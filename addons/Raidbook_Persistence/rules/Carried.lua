-- What the tally carries from the nights before a checkpoint into those after it, to and from the checkpoint's rows.
-- The bot's `core/src/loot/addon/carried.rs` writes the same rows.
---@class Persistence
local ns = select(2, ...)

local Carried = {}
ns.Carried = Carried

local Lists = ns.Lists

local LOCKOUT_NIGHTS = 7

---@class Account
---@field points integer
---@field grew integer? the night on which it last earned
---@field missed integer? how many nights of its raid in a row its holder has missed

---@alias Accounts table<string, table<integer, Account>> by holder and item

---@class Carried
---@field accounts Accounts
---@field latest Latest

---@param accounts Accounts
---@param player string
---@param item integer
---@return Account account a new one if the player has none
function Carried.account(accounts, player, item)
  local own = Lists.under(accounts, player)
  own[item] = own[item] or { points = 0 }
  return own[item]
end

--- Two names that have been merged since the checkpoint add their points up, and keep their later reserves.
---@param checkpoint Checkpoint
---@param playerOf fun(name: string): string
---@return Carried
function Carried.read(checkpoint, playerOf)
  local accounts, latest = {}, {}
  for _, row in ipairs(checkpoint.balances) do
    local account = Carried.account(accounts, playerOf(row[1]), row[2])
    account.points, account.grew = account.points + row[3], row[4] or account.grew
  end
  for _, row in ipairs(checkpoint.missed or {}) do
    Carried.account(accounts, playerOf(row[1]), row[2]).missed = row[3]
  end
  for _, row in ipairs(checkpoint.latest or {}) do
    local venue, night = row[1], row[2]
    for name, items in pairs(row[3]) do
      local own = Lists.under(latest, playerOf(name))
      local other = own[venue]
      if not other or other.night <= night then
        items = Lists.union({ Lists.set(items), other and other.night == night and other.items or nil })
        own[venue] = { night = night, items = items }
      end
    end
  end
  return { accounts = accounts, latest = latest }
end

---@param carried Carried
---@param checkpoint Checkpoint it gets the rows
function Carried.write(carried, checkpoint)
  local balances, missed, latest, bySheet = {}, {}, {}, {}
  for _, player in ipairs(Lists.keys(carried.accounts)) do
    for _, item in ipairs(Lists.keys(carried.accounts[player])) do
      local account = carried.accounts[player][item]
      local grew = account.grew and account.grew >= checkpoint.night - LOCKOUT_NIGHTS and account.grew or nil
      balances[#balances + 1] = (account.points > 0 or grew) and { player, item, account.points, grew } or nil
      missed[#missed + 1] = account.missed and { player, item, account.missed }
    end
  end
  for character, own in pairs(carried.latest) do
    for venue, last in pairs(own) do
      Lists.under(Lists.under(bySheet, venue), last.night)[character] = Lists.keys(last.items)
    end
  end
  for _, venue in ipairs(Lists.keys(bySheet)) do
    for _, night in ipairs(Lists.keys(bySheet[venue])) do
      latest[#latest + 1] = { venue, night, bySheet[venue][night] }
    end
  end
  checkpoint.balances, checkpoint.missed, checkpoint.latest = balances, missed, latest
end
