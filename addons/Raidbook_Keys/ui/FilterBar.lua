-- The roster's filter: its box, the menus that write a condition, and saved groups.

---@class Keys
local ns = select(2, ...)

local FilterBar = {}
ns.FilterBar = FilterBar

local UI, Text, Roster = ns.UI, ns.Text, ns.RosterTab

local filterBox

---@param text string
local function setFilter(text)
  Roster.filter = text
  filterBox:SetValue(text)
end

---@param condition string
local function addCondition(condition)
  local before = Text.trim(ns.Shorthand.speltOut(Roster.filter))
  before = before:lower():find("%sor%s") and "(" .. before .. ")" or before
  setFilter(before == "" and condition or before .. " AND " .. condition)
end

---@param start string
---@param values string[]
---@return fun()
local function pick(start, values)
  return function()
    local items = ns.Lists.map(values, function(value)
      return {
        text = Text.escape(value),
        onClick = function()
          addCondition(start .. " " .. ns.Filter.quoted(value))
        end,
      }
    end)
    UI.Menu(nil, items)
  end
end

---@param start string
---@return fun()
local function ask(start)
  return function()
    UI.Prompt({
      title = "Add a condition",
      text = start,
      hint = "Value",
      accept = "Add",
      onAccept = function(value)
        local condition = start .. " " .. ns.Filter.quoted(Text.trim(value))
        local _, problem = ns.Filter.parse(condition)
        return problem and problem.why or addCondition(condition)
      end,
    })
  end
end

local function openBuilder()
  local tags = ns.Lists.keys(ns.db.tags)
  tags[#tags + 1] = "existing_friend"
  UI.Menu(nil, {
    { text = "Role is...", onClick = pick("role =", { "tank", "healer", "dps" }) },
    { text = "Tier is at least...", onClick = pick("tier >=", { "great", "good", "neutral" }) },
    { text = "Has the tag...", onClick = pick("tag =", tags) },
    { text = "Lacks the tag...", onClick = pick("tag !=", tags) },
    { text = "Item level is at least...", onClick = ask("ilvl >=") },
    { text = "Has timed a key of level...", onClick = ask("timed >=") },
    { text = "Raider.IO is at least...", onClick = ask("rio >=") },
    { text = "Keys together, at least...", onClick = ask("runs >=") },
    { text = "Days since playing, at most...", onClick = ask("days <=") },
    { text = "Class is...", onClick = ask("class =") },
  })
end

local function saveGroup()
  UI.Prompt({
    title = "Save this filter",
    text = "A group is a filter, so its members stay current.",
    hint = "Group name",
    accept = "Save",
    onAccept = function(name)
      name = Text.trim(name)
      -- What a bare word means can change with the tags, so a group holds the filter in full.
      setFilter(ns.Shorthand.speltOut(Roster.filter))
      if name == "" or ns.db.groups[name] and ns.db.groups[name] ~= Roster.filter then
        return name == "" and "Give the group a name." or "Another group has that name."
      end
      ns.db.groups[name] = Roster.filter
    end,
  })
end

local function openGroups()
  local items = {}
  local function add(text, onClick)
    items[#items + 1] = { text = text, onClick = onClick }
  end
  add("Everyone", function()
    setFilter("")
  end)
  for _, name in ipairs(ns.Lists.keys(ns.db.groups)) do
    if ns.db.groups[name] == Roster.filter then
      add("Delete " .. Text.escape(name), function()
        ns.db.groups[name] = nil
      end)
    else
      add(Text.escape(name), function()
        setFilter(ns.db.groups[name])
      end)
    end
  end
  if Text.trim(Roster.filter) ~= "" and ns.Filter.parse(Roster.filter) then
    add("Save this filter...", saveGroup)
  end
  UI.Menu(nil, items)
end

---@return Widget
function FilterBar.build()
  filterBox = UI.EditBox({
    hint = "Filter, such as role = healer AND ilvl >= 280",
    maxLetters = 1000,
    get = function()
      return Roster.filter
    end,
    onChange = function(text)
      Roster.filter = text
    end,
  })
  return UI.Row({
    UI.Fill(filterBox),
    UI.Button({ text = "Add condition", onClick = openBuilder }),
    UI.Button({ text = "Groups", onClick = openGroups }),
  })
end
