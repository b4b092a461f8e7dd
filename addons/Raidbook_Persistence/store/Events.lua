-- Events as lines of JSON. Most of what is asked of a line can be told from its start, without reading it.
---@class Persistence
local ns = select(2, ...)

local Events = {}
ns.Events = Events

local Lists = ns.Lists

local LINES_IN_A_PACK = 200

---@param id string an event's id, or its whole line
---@return string device, integer number
function Events.split(id)
  local device, number = id:match('^{"id":"(%w+):(%d+)"')
  if not device then
    device, number = id:match("^(%w+):(%d+)$")
  end
  return device or "", tonumber(number) or 0
end

---@param line string
---@return string
function Events.id(line)
  return line:match('^{"id":"(%w+:%d+)"') or ""
end

---@param line string
---@return Event? event nil if it is damaged
function Events.read(line)
  local event = ns.Json.decode(line)
  return event and ns.Facts.isEvent(event) and Events.id(line) == event.id and not line:find("[%z\1-\31]") and event
    or nil
end

---@param lines string[]
---@return Event[]? events nil if any is damaged
function Events.readAll(lines)
  local events = Lists.map(lines, Events.read)
  return #events == #lines and events or nil
end

--- Sorts lines in place, oldest first. A device's numbers follow its clock, so two officers' events fall into step.
---@param lines string[]
---@return string[] lines
function Events.sort(lines)
  return Lists.sort(lines, function(line)
    local device, number = Events.split(line)
    return number, device
  end)
end

--- Joins lines into a few long strings, which the game loads far faster than the tables that they stand for.
---@param lines string[]
---@return string[] packs
function Events.pack(lines)
  local packs = {}
  for first = 1, #lines, LINES_IN_A_PACK do
    packs[#packs + 1] = table.concat(lines, "\n", first, math.min(#lines, first + LINES_IN_A_PACK - 1))
  end
  return packs
end

---@param packs string[]
---@return string[] lines
function Events.unpack(packs)
  local lines = {}
  for _, pack in ipairs(packs) do
    for line in pack:gmatch("[^\n]+") do
      lines[#lines + 1] = line
    end
  end
  return lines
end

--- Whether the bot had this event when it made its string.
---@param seen table<string, integer[]>? for each device, the last event number that the bot has, and how many events
---@param id string an event's id, or its whole line
---@return boolean
function Events.isSeen(seen, id)
  local device, number = Events.split(id)
  return seen ~= nil and seen[device] ~= nil and number <= seen[device][1]
end

---@param events Event[]
---@return table<string, true> ids
function Events.undone(events)
  return Lists.set(Lists.map(events, Lists.field("undoes")))
end

---@param events Event[]
---@param counts (fun(event: Event): any)?
---@return table[] facts those of the events that count and were not undone
function Events.facts(events, counts)
  local undone, facts = Events.undone(events), {}
  for _, event in ipairs(events) do
    Lists.extend(facts, not undone[event.id] and (not counts or counts(event)) and event.facts or nil)
  end
  return facts
end
