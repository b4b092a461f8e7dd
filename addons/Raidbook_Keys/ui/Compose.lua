-- The messages tab: who, what, a preview of every message, and the replies.

---@class Keys
local ns = select(2, ...)

local Compose = {}
ns.ComposeTab = Compose

local UI, Text, Describe, Messages = ns.UI, ns.Text, ns.Describe, ns.Messages
local column = ns.Columns.text
local MOST_OFFERED = 200
local NONE = ""

---@type string?
local group
local templateIndex = 1
---@type table<string, true>
local ticked = {}
---The drafts on screen, which are exactly what the button sends.
---@type { drafts: Draft[], absent: number, more: boolean, problem: string? }
local preview = { drafts = {}, absent = 0, more = false }
---@type string?
local inspected
local textBox

---@return Template
local function template()
  local templates = ns.db.templates
  templates[1] = templates[1] or { name = "Message", text = "" }
  return templates[math.min(templateIndex, #templates)]
end

---Chooses who is offered as a recipient, and unticks everybody.
---@param name? string A saved group, or nil for whoever the roster tab shows.
function Compose.address(name)
  group, ticked = name, {}
end

---@return Draft[]
local function drafts()
  local saved = group and ns.db.groups[group]
  local filter, search = saved or ns.RosterTab.filter, saved and "" or ns.RosterTab.search
  local entries, problem, asksForAvoid = ns.RosterTab.select(filter, search, false)
  entries = ns.Lists.filter(entries, function(entry)
    return asksForAvoid or entry.tier ~= "Avoid"
  end)
  local stillTicked = {}
  preview = { drafts = {}, absent = 0, more = false, problem = problem }
  for _, entry in ipairs(entries) do
    if #preview.drafts == MOST_OFFERED then
      preview.more = true
      break
    end
    local draft = Messages.draft(entry, template())
    preview.absent = preview.absent + (draft.hidden and 1 or 0)
    if not draft.hidden then
      table.insert(preview.drafts, draft)
      stillTicked[entry.id] = ticked[entry.id]
    end
  end
  ticked = stillTicked
  return preview.drafts
end

---@return Draft[]
local function chosen()
  return ns.Lists.filter(preview.drafts, function(draft)
    return ticked[draft.entry.id] and not draft.problem
  end)
end

---@param index number
local function useTemplate(index)
  templateIndex = index
  textBox:SetValue(template().text)
end

local function newTemplate()
  UI.Prompt({
    title = "New template",
    text = "It starts as a copy of this one.",
    hint = "Template name",
    accept = "Create",
    onAccept = function(name)
      name = Text.trim(name)
      for _, other in ipairs(ns.db.templates) do
        if name == "" or other.name == name then
          return "Give it a name of its own."
        end
      end
      local old = template()
      table.insert(ns.db.templates, { name = name, text = old.text, dungeon = old.dungeon, level = old.level })
      useTemplate(#ns.db.templates)
    end,
  })
end

local function deleteTemplate()
  local doomed = math.min(templateIndex, #ns.db.templates)
  UI.Confirm({
    title = "Delete this template?",
    text = Text.escape(template().name),
    accept = "Delete",
    onAccept = function()
      table.remove(ns.db.templates, doomed)
      useTemplate(1)
    end,
  })
end

local function showSent()
  local lines = ns.Lists.map(ns.chat.sent, function(sent)
    return ("%s to %s: %s"):format(Describe.date(sent.at), sent.name, sent.text)
  end)
  UI.Copy("Sent from this character", lines[1] and table.concat(lines, "\n") or "Nothing yet.")
end

---@return table
local function whoAndWhat()
  return UI.Row({
    UI.Choice({
      label = "To",
      width = 250,
      options = function()
        local options = { { value = NONE, text = "The roster's list" } }
        for _, name in ipairs(ns.Lists.keys(ns.db.groups)) do
          options[#options + 1] = { value = name, text = Text.escape(name) }
        end
        return options
      end,
      get = function()
        return group and ns.db.groups[group] and group or NONE
      end,
      set = function(name)
        Compose.address(name ~= NONE and name or nil)
      end,
    }),
    UI.Choice({
      label = "Template",
      width = 250,
      options = function()
        local options = {}
        for index, saved in ipairs(ns.db.templates) do
          options[index] = { value = index, text = Text.escape(saved.name) }
        end
        return options
      end,
      get = function()
        return templateIndex
      end,
      set = useTemplate,
    }),
    UI.Button({ text = "New template", onClick = newTemplate }),
    UI.Button({ text = "Delete template", onClick = deleteTemplate }),
    UI.Fill(),
    UI.Button({ text = "History", onClick = showSent }),
  })
end

---@return table
local function wording()
  textBox = UI.EditBox({
    hint = "Message text",
    tooltip = ns.Templates.HELP,
    maxLetters = 400,
    get = function()
      return template().text
    end,
    onChange = function(text)
      template().text = text
    end,
  })
  return UI.Row({
    UI.Fill(textBox),
    UI.Choice({
      width = 200,
      options = function()
        local names = { [template().dungeon or NONE] = true, [NONE] = true }
        for _, map in ipairs(C_ChallengeMode.GetMapTable()) do
          names[C_ChallengeMode.GetMapUIInfo(map) or NONE] = true
        end
        return ns.Lists.map(ns.Lists.keys(names), function(name)
          return { value = name, text = name == NONE and "No dungeon" or Text.escape(name) }
        end)
      end,
      get = function()
        return template().dungeon or NONE
      end,
      set = function(name)
        template().dungeon = name ~= NONE and name or nil
      end,
    }),
    UI.EditBox({
      hint = "Level",
      width = 60,
      maxLetters = 3,
      get = function()
        return tostring(template().level or "")
      end,
      onChange = function(text)
        template().level = tonumber(text:match("^%+?(%d+)$") or "")
      end,
    }),
  })
end

---@return table
local function recipients()
  return UI.Table({
    rows = drafts,
    empty = function()
      return preview.problem or "Nobody here can be messaged now."
    end,
    onClick = function(draft)
      inspected = draft.entry.id
      ticked[inspected] = not draft.problem and not ticked[inspected] or nil
    end,
    selected = function(draft)
      return ticked[draft.entry.id] == true and not draft.problem
    end,
    rowTooltip = function(draft)
      return { Text.escape(draft.text) }
    end,
    columns = {
      column("", 30, function(draft)
        return draft.problem and "" or ticked[draft.entry.id] and "[x]" or "[ ]"
      end),
      column("Recipient", 200, function(draft)
        local class = draft.name == draft.entry.name and draft.entry.class or nil
        return Describe.name({ name = draft.name, class = class }, draft.guid)
      end),
      column("Tier", 60, function(draft)
        return Describe.tier(draft.entry.tier)
      end),
      column("By", 75, function(draft)
        return draft.account and "Battle.net" or "Whisper"
      end),
      column("Message", nil, function(draft)
        return draft.problem and Text.colour("Cannot be sent: " .. draft.problem, "ff8060") or Text.escape(draft.text)
      end),
    },
  })
end

---The whole text of the clicked draft, since a long message does not fit its row.
---@return string
local function inFull()
  local draft = ns.Lists.first(preview.drafts, function(draft)
    return draft.entry.id == inspected
  end)
  return draft and Text.escape(draft.text) or "Click a row to tick it and to read its message in full."
end

---@return string
local function summary()
  return (ns.db.settings.echo and Text.colour("ECHO MODE: nothing is really sent. ", "ff8000") or "")
    .. (preview.more and ("The best %d are listed. "):format(MOST_OFFERED) or "")
    .. (preview.absent > 0 and ("%d left out: busy, offline or in your group."):format(preview.absent) or "")
end

---@return table
local function buttons()
  return UI.Row({
    UI.Fill(UI.Label({ text = summary })),
    UI.Button({
      text = "Tick all",
      tooltip = "Everyone listed who can be messaged.",
      onClick = function()
        for _, draft in ipairs(preview.drafts) do
          ticked[draft.entry.id] = not draft.problem or nil
        end
      end,
    }),
    UI.Button({
      text = "Untick all",
      onClick = function()
        ticked = {}
      end,
    }),
    UI.Button({
      width = 130,
      text = function()
        local waiting = Messages.waiting()
        return waiting and ("Stop (%d to go)"):format(waiting)
          or (ns.db.settings.echo and "Echo to %d" or "Send to %d"):format(#chosen())
      end,
      enabled = function()
        return Messages.waiting() ~= nil or #chosen() > 0
      end,
      onClick = function()
        if Messages.waiting() then
          return Messages.stop()
        end
        local list = chosen()
        ticked = {}
        Messages.send(list)
      end,
    }),
  })
end

---@return table
local function replies()
  local function said(exchange)
    return Text.escape(table.concat(exchange.replies, " / "))
  end
  return UI.Table({
    height = 120,
    rows = Messages.exchanges,
    empty = "Replies appear here.",
    rowTooltip = function(exchange)
      return { said(exchange) }
    end,
    columns = {
      column("Messaged", 200, function(exchange)
        return Text.escape(exchange.name)
      end),
      column("Reply", nil, said),
      {
        title = "",
        width = 70,
        text = "Invite",
        onClick = function(exchange)
          C_PartyInfo.InviteUnit(exchange.name)
        end,
      },
    },
  })
end

---@return table
function Compose.build()
  return UI.Column({
    whoAndWhat(),
    wording(),
    UI.Fill(recipients()),
    UI.Label({ lines = 2, style = "dim", text = inFull }),
    buttons(),
    replies(),
  })
end
