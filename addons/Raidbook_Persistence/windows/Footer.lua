-- The buttons of a raid night, along the bottom of the roster window.
---@class Persistence
local ns = select(2, ...)

local Footer = {}
ns.Footer = Footer

local Lists, Parts, UI = ns.Lists, ns.Parts, ns.UI

---@return table[] entries
local function exports()
  local labels = { discord = "Discord table", csv = "CSV", markdown = "Markdown", json = "Webhook JSON", log = "Log" }
  return Lists.map(ns.Exports.formats, function(format)
    return {
      text = labels[format],
      onClick = ns.OnTeam(function(team)
        ns.Exports.show(team, format, {})
      end),
    }
  end)
end

---@return table[] entries
local function syncs()
  local entries = {}
  local function add(text, action)
    entries[#entries + 1] = { text = ns.Text.escape(text), onClick = ns.Guarded(action) }
  end
  for _, player in ipairs(ns.Sync.waiting()) do
    add("Accept from " .. player, function()
      ns.Sync.answer(player, true)
    end)
    add("Deny " .. player, function()
      ns.Sync.answer(player, false)
    end)
  end
  add("Who has the addon?", ns.Sync.who)
  add("Send to an officer...", function()
    Parts.prompt("Officer's name", "They get whatever of this team they lack, once they accept.", nil, function(_, name)
      ns.Sync.offer(name)
    end)
  end)
  add("Import from Discord...", function()
    ns.ImportWindow.show(false)
  end)
  return entries
end

---@return table
function Footer.build()
  local function plain(text, action, tooltip)
    return UI.Button({ text = text, onClick = ns.OnTeam(action), tooltip = tooltip })
  end
  local function menu(text, entries)
    local owner
    owner = plain(text, function()
      UI.Menu(owner, entries())
    end)
    return owner
  end
  return UI.Row({
    gap = 4,
    plain("SRs", function(team)
      UI.Copy("Sheet check", table.concat(ns.Reports.sheetCheck(team), "\n"))
    end, "Check the sheet that Gargul has loaded."),
    plain("Add Raid PB", ns.AddRaid.show),
    plain("Undo", ns.Undo.last, function()
      return ns.Text.escape(ns.Undo.next(ns.team) or "Nothing to undo.")
    end),
    plain("Loot History", ns.LootWindow.show),
    menu("Export", exports),
    menu("Sync", syncs),
    plain("Menu", ns.MenuWindow.toggle),
    plain("Refresh", function()
      C_GuildInfo.GuildRoster()
      ns.Group.members()
    end, "Read the guild and the group again."),
  })
end
