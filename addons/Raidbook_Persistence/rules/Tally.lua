-- Earning, winning and correcting, in the order they take effect. This is the twin of the bot's
-- `core/src/rules/tally/bonuses.rs`: change both or neither.
---@class Persistence
local ns = select(2, ...)

local Tally = {}
ns.Tally = Tally

local HouseRules, Lists = ns.HouseRules, ns.Lists

---@class Reserved
---@field player string
---@field item integer
---@field covered boolean a close covers the item's raid
---@field absent boolean
---@field dropped boolean
---@field sheetNights table<integer, true> a win on one of them has used the reserve up

---@class ClosedNight
---@field night integer
---@field start integer
---@field finish integer
---@field reserves Reserved[] one for each player and item

---@class Correction
---@field at integer
---@field night integer
---@field waitsUntil integer? the end of the last night whose grants the officer could see
---@field player string? nil to clear everyone
---@field item integer? nil to clear every item
---@field amount { set: integer?, add: integer? }

---@class Step
---@field night integer
---@field player string
---@field item integer
---@field cause string
---@field before integer
---@field after integer

---@class Account
---@field points integer
---@field grew integer? the night on which it last earned
---@field wins Loot[]?

---@alias Accounts table<string, table<integer, Account>>

--- The ids whose bonuses a win resets.
---@param won Loot
---@return integer[]
local function itemsOf(won)
  return { won.item, won.reserve ~= won.item and won.reserve or nil }
end

--- Why a reserve earns or does not, house rules aside; nil if it was won that night, which is a step of its own.
---@param reserved Reserved
---@param account Account
---@param night integer
---@param standing Standing?
---@return string?
local function outcome(reserved, account, night, standing)
  local usedUp
  for _, win in ipairs(account.wins or {}) do
    if win.night == night then
      return nil
    end
    usedUp = usedUp or reserved.sheetNights[win.night]
  end
  return usedUp and "already won"
    or not reserved.covered and "not run"
    or not ns.Rules.earns(standing) and standing
    or reserved.absent and "absent"
    or "earned"
end

--- Passes a reserve through the house rules in their order.
---@param inForce InForce
---@param earning Earning
---@return string cause, integer total
local function earn(inForce, earning)
  local total = earning.account.points
  for _, rule in ipairs(ns.Data.houseRules) do
    local effect = inForce[rule.name] and HouseRules.earn[rule.name]
    if effect then
      local passed, cause = effect(inForce[rule.name], earning, total)
      if not passed then
        return assert(cause), earning.account.points
      end
      total = passed
    end
  end
  return "earned", total
end

---@class TallyInput
---@field rules Rules
---@field balances any[][]? those of a checkpoint: player, item, points, and the night it last grew
---@field earlier Loot[]? wins from before the checkpoint, on the nights of sheets still in use
---@field wins Loot[] oldest first
---@field closes ClosedNight[] in the order of their nights
---@field corrections Correction[] in the order they were made

---@param input TallyInput
---@return Accounts, Step[]
function Tally.run(input)
  local accounts, steps = {}, {}
  -- By night, the reserved ids that dropped under another id.
  local linked = {}

  local function accountOf(player, item)
    local own = Lists.under(accounts, player)
    own[item] = own[item] or { points = 0 }
    return own[item]
  end

  local function record(night, player, item, cause, after)
    local account = accountOf(player, item)
    steps[#steps + 1] =
      { night = night, player = player, item = item, cause = cause, before = account.points, after = after }
    account.points = after
  end

  local function close(closed)
    local inForce, byPlayer = input.rules:at(closed.start), {}
    for _, reserved in ipairs(closed.reserves) do
      local player, item = reserved.player, reserved.item
      local account = accountOf(player, item)
      local standing = input.rules:standing(player, closed.start)
      local dropped = reserved.dropped or linked[closed.night] and linked[closed.night][item]
      local cause, total = outcome(reserved, account, closed.night, standing), account.points
      if cause == "earned" then
        cause, total = earn(inForce, { night = closed.night, item = item, account = account, dropped = dropped })
        account.grew = cause == "earned" and closed.night or account.grew
      end
      if cause then
        record(closed.night, player, item, cause, total)
      end
      table.insert(Lists.under(byPlayer, player), reserved)
    end
    for _, rule in ipairs(ns.Data.houseRules) do
      local effect = inForce[rule.name] and HouseRules.afterClose[rule.name]
      for _, player in ipairs(effect and Lists.keys(byPlayer) or {}) do
        if ns.Rules.earns(input.rules:standing(player, closed.start)) then
          for _, change in ipairs(effect(inForce[rule.name], accounts[player], byPlayer[player])) do
            record(closed.night, player, change.item, change.cause, change.total)
          end
        end
      end
    end
  end

  local function correct(made)
    for _, player in ipairs(made.player and { made.player } or Lists.keys(accounts)) do
      for _, item in ipairs(made.item and { made.item } or Lists.keys(accounts[player])) do
        local account = accountOf(player, item)
        -- Waiting for its night's grants must not carry it past a later win.
        local overtaken = account.wins and account.wins[#account.wins].at > made.at
        if not overtaken and (made.item or account.points > 0) then
          record(
            made.night,
            player,
            item,
            "corrected",
            made.amount.set or math.max(account.points + made.amount.add, 0)
          )
        end
      end
    end
  end

  local function remember(won)
    for _, item in ipairs(itemsOf(won)) do
      table.insert(Lists.under(accountOf(won.winner, item), "wins"), won)
    end
  end

  local function win(won)
    remember(won)
    for _, item in ipairs(itemsOf(won)) do
      record(won.night, won.winner, item, "won", 0)
    end
    if won.reserve then
      Lists.under(linked, won.night)[won.reserve] = true
    end
  end

  for _, row in ipairs(input.balances or {}) do
    local account = accountOf(row[1], row[2])
    account.points, account.grew = account.points + row[3], row[4] or account.grew
  end
  for _, won in ipairs(input.earlier or {}) do
    remember(won)
  end

  -- The sort is stable, so at one instant closes come first, then corrections, then wins.
  local events = {}
  for _, closed in ipairs(input.closes) do
    events[#events + 1] = { closed.finish, close, closed }
  end
  for _, made in ipairs(input.corrections) do
    events[#events + 1] = { math.max(made.at, made.waitsUntil or 0), correct, made }
  end
  for _, won in ipairs(input.wins) do
    events[#events + 1] = { won.at, win, won }
  end
  for _, event in ipairs(Lists.sort(events, Lists.field(1))) do
    event[2](event[3])
  end
  return accounts, steps
end
