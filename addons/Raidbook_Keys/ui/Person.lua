-- One person's card: their tier with its working, characters, tags and note.

---@class Keys
local ns = select(2, ...)

local Card = {}
ns.PersonCard = Card

local UI, Text, Describe, People = ns.UI, ns.Text, ns.Describe, ns.People
local AUTOMATIC = "automatic"

local noteBox
local guid = ""
---@type Run?
local chosen

---@return Entry
local function entry()
  return ns.Directory.byGuid(guid) --[[@as Entry]]
end

---@return Part[]
local function newestFirst()
  return ns.Lists.reversed(entry().parts)
end

---@return Part?
local function chosenPart()
  local parts = entry().parts
  return ns.Lists.first(parts, function(part)
    return part.run == chosen
  end) or parts[#parts]
end

local function newTag()
  UI.Prompt({
    title = "New tag",
    text = "Categories can be changed in Options.",
    hint = "Tag name",
    accept = "Add",
    onAccept = function(name)
      name = Text.cut(Text.trim(name), 64)
      if name == "" or ns.Conditions.derived(name) then
        return name == "" and "Give the tag a name." or "That tag is worked out automatically."
      end
      People.setTag(guid, name, true)
    end,
  })
end

local function openTags()
  local tags, items = ns.Lists.keys(ns.db.tags), {}
  table.sort(tags, function(a, b)
    return ns.db.tags[a] .. "\n" .. a < ns.db.tags[b] .. "\n" .. b
  end)
  for index, tag in ipairs(tags) do
    local has = entry().person.tags and entry().person.tags[tag]
    items[index] = {
      text = Text.escape(("%s%s: %s"):format(has and "Remove " or "", ns.db.tags[tag], tag)),
      onClick = function()
        People.setTag(guid, tag, not has)
      end,
    }
  end
  items[#items + 1] = { text = "New tag...", onClick = newTag }
  UI.Menu(nil, items)
end

---@param other string
---@return string? problem
local function link(other)
  local problem = People.link(guid, other)
  noteBox:SetValue(entry().person.note or "")
  return problem
end

local function linkAlt()
  UI.Prompt({
    title = "Link an alt",
    text = ("Which character is also %s?"):format(Describe.name(entry())),
    hint = "Name or Name-Realm",
    accept = "Link",
    onAccept = function(name)
      local other, problem = ns.Namesakes.find(name)
      return problem or link(other --[[@as string]])
    end,
  })
end

local function whisper()
  local to, echo = guid, ns.db.settings.echo
  UI.Prompt({
    title = echo and "Whisper (ECHO MODE)" or "Whisper",
    text = "To " .. Describe.name(entry()),
    hint = "Your message",
    accept = echo and "Echo" or "Send",
    onAccept = function(text)
      local draft = ns.Messages.draft(ns.Directory.byGuid(to) --[[@as Entry]], { name = "", text = text })
      if draft.problem or ns.Messages.waiting() then
        return ("Not sent: %s."):format(draft.problem or "other messages are still going out")
      end
      ns.Messages.send({ draft }, echo)
    end,
  })
end

---@return table
local function tierChoice()
  local options = { { value = AUTOMATIC, text = "Automatic" } }
  for _, tier in ipairs(ns.Rating.TIERS) do
    options[#options + 1] = { value = tier, text = "Always " .. tier }
  end
  return UI.Choice({
    options = options,
    width = 140,
    get = function()
      return entry().person.tier or AUTOMATIC
    end,
    set = function(tier)
      People.edit(guid, function(person)
        person.tier = tier ~= AUTOMATIC and tier or nil
      end)
    end,
  })
end

---@return table
local function actions()
  return UI.Row({
    tierChoice(),
    UI.Button({ text = "Tags", onClick = openTags }),
    UI.Button({ text = "Link alt", onClick = linkAlt, tooltip = "Or right-click the alt in the roster." }),
    UI.Button({ text = "Whisper", onClick = whisper }),
    UI.Button({
      text = "Clear cooldown",
      enabled = function()
        return (entry().person.messaged or -math.huge) + ns.db.settings.cooldown > GetServerTime()
      end,
      onClick = function()
        People.edit(guid, function(person)
          person.messaged = nil
        end)
      end,
    }),
  })
end

---@return table
local function keys()
  local column = ns.Columns.text
  return UI.Column({
    UI.Fill(UI.Table({
      rows = newestFirst,
      empty = "No keys together are stored.",
      onClick = function(part)
        chosen = part.run
      end,
      selected = function(part)
        return part == chosenPart()
      end,
      columns = {
        column("When", 120, function(part)
          return Describe.date(part.run.started)
        end),
        column("Key", nil, function(part)
          return Describe.key(part.run)
        end),
        column("Outcome", 85, function(part)
          return Describe.outcome(part.run)
        end),
        column("Score", 55, function(part)
          return ("%.3f"):format(part.working.score)
        end),
        column("Weight", 60, function(part)
          return ("%.3f"):format(part.weight)
        end),
      },
    })),
    UI.Label({
      lines = 3,
      text = function()
        local part = chosenPart()
        return part and Describe.name(part.run.players[part.guid], part.guid) .. ": " .. Describe.working(part) or ""
      end,
    }),
  })
end

---@return table
local function characters()
  local column = ns.Columns.text
  return UI.Table({
    rows = function()
      return entry().alts
    end,
    columns = {
      column("Character", nil, function(alt)
        return Describe.name(alt.character, alt.guid)
      end),
      column("Rating", 170, function(alt)
        return Describe.rated(alt.rated)
      end),
      column("Timed", 50, function(alt)
        return alt.timed > 0 and "+" .. alt.timed or ""
      end),
      column("ilvl", 45, function(alt)
        return Describe.figure(alt.character.ilvl)
      end),
      {
        title = "",
        width = 70,
        text = function()
          return #entry().alts > 1 and "Unlink" or ""
        end,
        onClick = function(alt)
          guid = alt.guid == guid and entry().alts[alt == entry().alts[1] and #entry().alts or 1].guid or guid
          People.unlink(alt.guid)
        end,
      },
    },
  })
end

---@return string
local function ratings()
  local pooled = entry().pooled
  return ("You: %s. %s\nThe guild: %s"):format(
    Describe.rated(entry().rated),
    Describe.reason(entry()),
    pooled and Describe.rated(pooled) or "no word"
  )
end

local window = UI.Lazy(function()
  noteBox = UI.TextArea({
    hint = "Note",
    height = 56,
    onChange = function(text)
      People.edit(guid, function(person)
        person.note = text
      end)
    end,
  })
  return UI.Window({
    key = "person",
    width = 580,
    height = 520,
    title = function()
      return Describe.name(entry())
    end,
    content = UI.Column({
      UI.Label({
        style = "heading",
        text = function()
          return Describe.standing(entry())
        end,
      }),
      UI.Label({ lines = 3, text = ratings }),
      UI.Label({
        lines = 2,
        style = "dim",
        text = function()
          local given, derived = Describe.tags(entry()), table.concat(ns.Conditions.derivedTags(entry()), ", ")
          return (given ~= "" and given .. ", " or "") .. Text.escape(derived)
        end,
      }),
      actions(),
      noteBox,
      UI.Fill(
        UI.Tabs({ { text = "Keys together", content = keys() }, { text = "Characters", content = characters() } })
      ),
    }),
  })
end)

---@param who string The GUID of a character that we or the guild know.
function Card.open(who)
  guid, chosen = who, nil
  window.show()
  noteBox:SetValue(entry().person.note or "")
  window.refresh()
end

---Offers to make somebody an alt of the person whose card is open.
---@param other Entry
---@return boolean offered
function Card.offerLink(other)
  if not window.isShown() or other.id == entry().id then
    return false
  end
  local function accept()
    local problem = link(other.guid)
    return problem and ns.Print(problem)
  end
  UI.Menu(nil, { { text = "Link as an alt of " .. Describe.name(entry()), onClick = accept } })
  return true
end
