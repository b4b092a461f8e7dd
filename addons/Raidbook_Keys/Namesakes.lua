-- From names to characters. A deleted character's name can be taken again, and a realm's name can be in two regions,
-- so namesakes are told apart by the end of their GUIDs, as the bot tells them: Orrin-Realm#CB2D.

---@class Keys
local ns = select(2, ...)

local Namesakes = {}
ns.Namesakes = Namesakes

local SHORT_MARK = 4

---The GUIDs that we or the guild know by each `Names.key`.
---@type table<string, string[]>?
local holders

function Namesakes.changed()
  holders = nil
end

---@param guid string
---@return CharacterInfo?
local function infoOf(guid)
  return ns.db.characters[guid] or ns.Guild.characters[guid]
end

---@param visit fun(guid: string, name: string)
local function eachNamed(visit)
  for _, known in ipairs({ ns.db.characters, ns.Guild.characters }) do
    for guid, info in pairs(known) do
      if info.name and info == infoOf(guid) then
        visit(guid, info.name)
      end
    end
  end
end

---@param name string Name-Realm.
---@return string[]
local function holdersOf(name)
  if not holders then
    local found = {}
    eachNamed(function(guid, own)
      table.insert(ns.Lists.under(found, ns.Names.key(own)), guid)
    end)
    holders = found
  end
  return holders[ns.Names.key(name)] or {}
end

---What follows a character's name: `#CB2D` if it has a namesake, and otherwise nothing.
---@param guid string
---@return string
function Namesakes.mark(guid)
  local info = infoOf(guid)
  local all, ends = info and info.name and holdersOf(info.name) or {}, {}
  for _, other in ipairs(all) do
    local ending = other:sub(-SHORT_MARK)
    if ends[ending] or not ending:find("^%x+$") and all[2] then
      return "#" .. guid:gsub("^Player%-", "")
    end
    ends[ending] = true
  end
  return all[2] and "#" .. guid:sub(-SHORT_MARK) or ""
end

---The character that holds a name today, taken to be the namesake whom the player met last. It is nil if there are
---several namesakes and only the guild has met them.
---@param name string Name-Realm.
---@return string? guid
function Namesakes.current(name)
  local all, latest, latestAt = holdersOf(name), nil, -1
  for _, guid in ipairs(all) do
    local own = ns.db.characters[guid]
    if own and (own.played or 0) > latestAt then
      latest, latestAt = guid, own.played or 0
    end
  end
  return latest or not all[2] and all[1] or nil
end

---The one character that a typed name means.
---@param typed string
---@return string? guid, string? problem
function Namesakes.find(typed)
  typed = ns.Text.trim(typed)
  local name, mark = typed:match("^([^#]*)#?([%w-]*)")
  local named, wanted = ns.Lists.extend({}, holdersOf(name)), ns.Names.plain(name)
  if not named[1] then
    eachNamed(function(guid, own)
      own = ns.Names.plain(own)
      named[#named + 1] = (own == wanted or ns.Names.bare(own) == wanted) and guid or nil
    end)
  end
  local found = ns.Lists.filter(named, function(guid)
    return mark == "" or guid:sub(-#mark):lower() == mark:lower()
  end)
  if not found[2] then
    return found[1], not found[1] and ('Nobody called "%s" is on your roster.'):format(ns.Text.escape(typed)) or nil
  end
  local advice = "Add the realm"
  local choices = ns.Lists.map(found, function(guid)
    local entry = ns.Directory.byGuid(guid) --[[@as Entry]]
    local own = Namesakes.mark(guid)
    advice = own ~= "" and "Type one of these, with what follows its #" or advice
    local about = own ~= "" and (" (%s, %s)"):format(entry.tier, ns.Text.count(entry.runs, "key")) or ""
    return infoOf(guid).name .. own .. about
  end)
  table.sort(choices)
  return nil, ("Which one? %s: %s."):format(advice, ns.Text.escape(table.concat(choices, ", ")))
end
