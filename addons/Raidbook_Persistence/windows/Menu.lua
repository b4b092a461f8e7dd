-- The menu: the roster's sweeping changes, the settings and the tools.
---@class Persistence
local ns = select(2, ...)

local Changes, Find, Parts, UI = ns.Changes, ns.Find, ns.Parts, ns.UI

---@param text string|fun(): string
---@param action fun(team: Team)
---@return table
local function button(text, action)
  return UI.Button({ text = text, width = 300, onClick = ns.OnTeam(action) })
end

---@return table
local function roster()
  local function sweeping(text, warning, action)
    return button(text, function()
      Parts.confirm(text .. "?", warning, "Clear", action)
    end)
  end
  return UI.Column({
    button("Add Friend", function()
      Parts.prompt(
        "Friend's name",
        "A regular from outside the guild, who earns as a member does.",
        nil,
        function(team, name)
          Changes.setStanding(team, Find.player(team, name, true), "friend")
        end
      )
    end),
    sweeping(
      "Clear PUGs",
      "Everyone who is neither in the guild nor a friend comes off the roster.",
      Changes.clearPugs
    ),
    sweeping("Clear Roster", "Everyone comes off the roster, and their bonuses go.", Changes.clearRoster),
    sweeping("Clear PB", "Every bonus of this team goes back to zero.", Changes.clearBonuses),
  })
end

---@return table
local function settings()
  local function value(title, text, read, action)
    return button(function()
      return title .. ": " .. (read(ns.team) or "none")
    end, function(team)
      Parts.prompt(title, text, read(team), action)
    end)
  end
  return UI.Column({
    UI.CheckBox({
      text = "Track loot on this character",
      tooltip = "While this is off, this character records nothing and adds no bonus.",
      get = ns.Group.isTracking,
      set = ns.Group.setTracking,
    }),
    Parts.setting("pugMode", "Pugs always roll raw.", "Pug mode (hold PB behind pugs)"),
    Parts.setting("monitor", "Open the Roll Monitor when you start a roll-off."),
    Parts.setting("byRaw", "Otherwise it sorts by the total."),
    value("PB increment", "What an unfilled reserve earns.", function(team)
      return team:rules().increment
    end, function(team, typed)
      Changes.setIncrement(team, Find.number(typed, 1, Changes.LARGEST_INCREMENT))
    end),
    value("Phase start date", "Earlier wins lock no slot. Leave it empty to go by the sheets.", function(team)
      return team:stage().since and ns.Calendar.iso(team:stage().since)
    end, function(team, typed)
      Changes.setPhaseStart(team, typed ~= "" and Find.night(team, typed) or nil)
    end),
    value("SR limit per raid", "The sheet check lists whoever has more or fewer.", function(team)
      return team:rules().reserve_limit
    end, function(team, typed)
      Changes.setLimit(team, Find.number(typed, 1, Changes.MOST_RESERVES))
    end),
    UI.AccentChoice(),
  })
end

---@return table
local function tools()
  return UI.Column({
    button("Import from Discord", function()
      ns.ImportWindow.show(false)
    end),
    button("Record crafted item", function()
      Parts.prompt(
        "Crafted for",
        "Who has it? /pb craft Player and a shift-clicked item does the same.",
        nil,
        function(team, name)
          ns.CraftWindow.show(Find.player(team, name, true))
        end
      )
    end),
    button("Roll Monitor demo", ns.Monitor.demo),
    button("Reset window positions", UI.ResetWindows),
    button("Reload UI (saves data)", ReloadUI),
  })
end

ns.MenuWindow = UI.Lazy(function()
  return UI.Window({
    key = "menu",
    title = "Persistence Bonus menu",
    width = 340,
    height = 330,
    dialog = true,
    content = UI.Tabs({
      { text = "Roster", content = roster() },
      { text = "Settings", content = settings() },
      { text = "Tools", content = tools() },
    }),
  })
end)
