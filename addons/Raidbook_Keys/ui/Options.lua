-- The options tab.

---@class Keys
local ns = select(2, ...)

local Options = {}
ns.OptionsTab = Options

local UI, Text = ns.UI, ns.Text

---@type number?
local measured

---@param name string
---@param text string
---@return table
local function switch(name, text)
  return UI.CheckBox(UI.Bind(ns.db.settings, name, { text = text }, ns.Directory.changed))
end

---@param name string
---@param text string
---@param least number
---@param most number
---@param whole? boolean
---@return table
local function amount(name, text, least, most, whole)
  local box = UI.EditBox({
    width = 60,
    get = function()
      return ("%g"):format(ns.db.settings[name])
    end,
    set = function(typed)
      local value = tonumber((typed:gsub(",", ".")))
      if value and value >= least and value <= most and (not whole or value % 1 == 0) then
        ns.db.settings[name] = value
        ns.Directory.changed()
      else
        local kind = whole and "a whole number" or "a number"
        ns.Print("%s must be %s from %g to %g. It is still %g.", text, kind, least, most, ns.db.settings[name])
      end
    end,
  })
  return UI.Row({ UI.Fill(UI.Label({ text = text })), box })
end

---@param text string
---@return table
local function heading(text)
  return UI.Label({ text = text, style = "heading" })
end

---@return string
function Options.guildStatus()
  local generated, count = ns.Guild.generated, ns.Guild.count
  return generated and ("Guild tiers: %s, from %s."):format(Text.count(count, "character"), ns.Describe.date(generated))
    or "Guild tiers: none. The bot can give you a GuildTiers.lua."
end

---@param bytes number
---@return string
function Options.storageStatus(bytes)
  local ceiling = ns.db.settings.megabytes
  return ("Saved data: %.2f MB%s."):format(bytes / 2 ^ 20, ceiling > 0 and (" of %g"):format(ceiling) or "")
end

---@return table
local function settings()
  return UI.Column({
    heading("Recording"),
    UI.Label({
      style = "dim",
      text = function()
        return ("Figures come from %s."):format(ns.Figures.source())
      end,
    }),
    switch("chat", "Keep chat during keys"),
    switch("whispers", "Include whispers with the group"),
    amount("chatLines", "Chat lines for each key", 0, 5000, true),
    switch("inspect", "Inspect the group for spec and item level"),
    switch("details", "Fall back on Details"),
    switch("fights", "Record other fights"),
    heading("Rating"),
    amount("minRuns", "Keys needed for a tier", 1, 50, true),
    amount("lastSeason", "Weight of last season's keys", 0, 1),
    amount("older", "Weight of older keys", 0, 1),
    switch("preferGuild", "Prefer the guild's tier to my own"),
    UI.Label({ style = "dim", text = Options.guildStatus }),
    heading("Display"),
    switch("tooltip", "Add to player tooltips"),
    switch("badge", "Badge group finder applicants"),
    switch("toast", "Tell me when a rated player joins"),
    switch("summary", "Print a line after each key"),
    UI.AccentChoice(),
    heading("Messaging"),
    switch("echo", "Echo mode: show messages, send nothing"),
    amount("stagger", "Seconds between messages", 0.5, 60),
    amount("cooldown", "Cooldown for each person, in seconds", 0, 604800, true),
    switch("battleNet", "Use Battle.net for friends"),
    switch("skipBusy", "Leave out people who are busy"),
    switch("includeUnknown", "Offer people who may be offline"),
    heading("Storage"),
    amount("visits", "Other fights to keep", 0, 2000, true),
    amount("megabytes", "Ceiling in MB, or 0 for the most that loads", 0, 30),
    UI.Row({
      UI.Fill(UI.Label({
        style = "dim",
        text = function()
          return measured and Options.storageStatus(measured) or "The ceiling is applied when the game saves."
        end,
      })),
      UI.Button({
        text = "Measure",
        onClick = function()
          measured = ns.Storage.measure()
        end,
      }),
    }),
  })
end

---@return table
function Options.build()
  return UI.Row({ UI.Fill(UI.Scroll({ content = settings() })), ns.TagList.build() })
end
