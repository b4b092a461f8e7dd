-- A small notice when somebody who has a tier joins the group.

---@class Keys
local ns = select(2, ...)

local UI, Text, Describe = ns.UI, ns.Text, ns.Describe
local SECONDS, MOST = 20, 4

local window, timer
---@type string[]
local lines = {}
---The GUIDs of everyone who has been in this group. It is nil until the group is first seen after logging in.
---@type table<string, true>?
local seen

local function dismiss()
  window:Hide()
end

-- Moves the notice from the middle of the screen, where windows open, unless the player has placed it.
local function outOfTheWay()
  local moved = ns.db.ui.windows
  if not (type(moved) == "table" and moved.toast) then
    window:ClearAllPoints()
    window:SetPoint("TOP", 0, -80)
  end
end

---@param line string
local function show(line)
  window = window
    or UI.Window({
      key = "toast",
      title = "In your group",
      width = 460,
      onShow = outOfTheWay,
      onHide = function()
        lines = {}
      end,
      content = UI.Column({
        UI.Label({
          text = function()
            return table.concat(lines, "\n")
          end,
        }),
        UI.Row({ UI.Fill(), UI.Button({ text = "Dismiss", onClick = dismiss }) }),
      }),
    })
  table.insert(lines, line)
  if #lines > MOST then
    table.remove(lines, 1)
  end
  window:Show()
  window:Refresh()
  if timer then
    timer:Cancel()
  end
  timer = C_Timer.NewTimer(SECONDS, dismiss)
end

---@param quietly? boolean
local function look(quietly)
  seen = seen or {}
  for guid, info in pairs((ns.Party.members(true))) do
    local entry = not seen[guid] and not quietly and ns.db.settings.toast and ns.Directory.byGuid(guid) or nil
    seen[guid] = true
    if entry and Describe.isRated(entry) then
      local note = entry.person.note and "\n  " .. Text.escape(Text.cut(entry.person.note:gsub("\n", " "), 55)) or ""
      local history = entry.runs > 0 and Text.count(entry.runs, "key") .. " together"
        or entry.tierFrom == "guild" and "says the guild"
        or "set by you"
      local name = Describe.name(info.name and info or entry)
      show(("%s: %s, %s%s"):format(name, Describe.tier(entry.tier), history, note))
    end
  end
end

ns.Store.onOpen(function()
  ns.On("PLAYER_ENTERING_WORLD", function()
    if not seen then
      look(true)
    end
  end)
  ns.On("GROUP_ROSTER_UPDATE", function()
    if seen then
      look()
    end
  end)
  ns.On("GROUP_LEFT", function()
    seen = {}
  end)
end)
