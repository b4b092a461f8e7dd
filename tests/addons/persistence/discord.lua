-- The bot's strings, for specs. `raid_sheets.rs` plays raids with the real bot's.
local Discord = {}

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local NEW_YORK = -4 * 3600

-- A value as packed JSON, with a good checksum, in one block that is not compressed.
function Discord.pack(looter, value)
  local json = looter:addon().Json.encode(value)
  local function bytes(number, ...)
    local parts = {}
    for place, shift in ipairs({ ... }) do
      parts[place] = string.char(math.floor(number / 256 ^ shift) % 256)
    end
    return table.concat(parts)
  end
  local sum = bytes(looter:addon().Packed.checksum(json), 3, 2, 1, 0)
  local packed = "\120\1\1" .. bytes(#json, 0, 1) .. bytes(65535 - #json, 0, 1) .. json .. sum
  return (
    packed:gsub("..?.?", function(three)
      local a, b, c = three:byte(1, 3)
      local number, digits = a * 65536 + (b or 0) * 256 + (c or 0), ""
      for place = 3, 3 - #three, -1 do
        local digit = math.floor(number / 64 ^ place) % 64 + 1
        digits = digits .. DIGITS:sub(digit, digit)
      end
      return digits
    end)
  )
end

-- The text of FromDiscord.lua.
function Discord.file(strings)
  return ('select(2, ...).fromDiscord = { "%s" }'):format(table.concat(strings, '", "'))
end

-- A raid has an `id`, `starts`, `updated` and `reserves`, each of which is a name and an item. It may be `hidden`.
function Discord.gargul(looter, raid)
  local entries = {}
  for place, reserve in ipairs(raid.reserves) do
    entries[place] = { name = reserve[1], class = "priest", note = "no PB", items = { { id = reserve[2] } } }
  end
  local meta = { id = raid.id, updatedAt = raid.updated, raidStartsAt = raid.starts, hidden = raid.hidden }
  meta.exactNames = raid.exactNames
  return Discord.pack(looter, { metadata = meta, softreserves = entries, hardreserves = {} })
end

local function nightOf(at)
  return math.floor((at + NEW_YORK - 6 * 3600) / 86400)
end

-- The string of a team that has nothing but these raids.
function Discord.string(looter, raids, team)
  local facts, now = {}, looter:now()
  for place, raid in ipairs(raids) do
    local players = {}
    for index, reserve in ipairs(raid.reserves) do
      players[index] = { name = reserve[1], items = { reserve[2] } }
    end
    facts[place] = {
      kind = "sheet",
      id = raid.id,
      updated = raid.updated,
      imported = raid.updated,
      starts = raid.starts,
      players = players,
      nights = { players[1] and nightOf(raid.starts) or nil },
      typed = true,
      named = true,
      locked = true,
      gargul = players[1] and Discord.gargul(looter, raid) or nil,
    }
  end
  local stage = { raids = {}, changes = {} }
  return "RB1:"
    .. Discord.pack(looter, {
      name = team or "Main",
      team = team and 2 or 1,
      link = { server = 1780000000, team = team and 2 or 1 },
      made = now,
      change = now,
      offsets = { { nightOf(now) - 700, NEW_YORK } },
      seen = {},
      checkpoint = {
        night = nightOf(now) - 14,
        balances = {},
        loot = {},
        roster = {},
        kills = {},
        stage = stage,
        facts = facts,
      },
    })
end

return Discord
