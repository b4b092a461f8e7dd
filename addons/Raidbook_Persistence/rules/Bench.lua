-- The bench earns: a benched player who is not on the sheet earns on their latest reserves for that raid. The twin of
-- the bot's `core/src/rules/tally/bench.rs`.
---@class Persistence
local ns = select(2, ...)

local Bench = {}
ns.Bench = Bench

local Lists, RollCall = ns.Lists, ns.RollCall

--- Each character's last night on a sheet of each raid, with the reserves of that night that are still open. A
--- character is expected in exactly these raids.
---@alias Latest table<string, table<Venue, { night: integer, items: table<integer, true> }>>

---@param latest Latest
---@param night integer
---@param reserved Reserved
---@param isOpen boolean
function Bench.note(latest, night, reserved, isOpen)
  local own, item = Lists.under(latest, reserved.player), reserved.item
  for venue in pairs(reserved.venues) do
    if not own[venue] or own[venue].night ~= night then
      own[venue] = { night = night, items = {} }
    end
    -- An item of no known raid goes with each raid of its sheet.
    if
      isOpen and (venue == RollCall.UNKNOWN or RollCall.isFrom(item, venue) or RollCall.isFrom(item, RollCall.UNKNOWN))
    then
      own[venue].items[item] = true
    end
  end
end

---@param latest Latest
---@param character string
---@param item integer
function Bench.useUp(latest, character, item)
  for _, last in pairs(latest[character] or {}) do
    last.items[item] = nil
  end
end

---@param latest Latest
---@param characters string[]
---@param venue Venue
---@return integer? night the last on which any of them was on a sheet of this raid
function Bench.lastListed(latest, characters, venue)
  local night
  for _, character in ipairs(characters) do
    local last = latest[character] and latest[character][venue]
    night = last and math.max(last.night, night or 0) or night
  end
  return night
end

--- The reserves that the bench brings to a night whose own reserves have been noted.
---@param latest Latest
---@param closed TallyNight
---@param people People
---@return Reserved[]
function Bench.reserves(latest, closed, people)
  local carried, benched = {}, {}
  for _, character in ipairs(closed.call:everBenched()) do
    benched[people:main(character)] = true
  end
  for _, person in ipairs(Lists.keys(benched)) do
    local characters = people:characters(person)
    for _, venue in ipairs(closed.call.run) do
      local night = Bench.lastListed(latest, characters, venue)
      local brings = night and night ~= closed.night and closed.call:markIn(characters, venue) == "bench"
      for _, character in ipairs(brings and characters or {}) do
        local last = latest[character] and latest[character][venue]
        for _, item in ipairs(Lists.keys(last and last.night == night and last.items or nil)) do
          carried[#carried + 1] = { player = character, item = item, covered = true, sheetNights = {}, isBench = true }
        end
      end
    end
  end
  return carried
end
