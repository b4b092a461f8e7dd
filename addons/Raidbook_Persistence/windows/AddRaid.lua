-- The Add Raid dialog, which shows what it would grant.
---@class Persistence
local ns = select(2, ...)

local AddRaid = {}
ns.AddRaid = AddRaid

local Closing, Lists, UI = ns.Closing, ns.Lists, ns.UI

--- The most raids that one night's sheets are offered for. Every raid of the game fits under "All raids".
local MOST_RAIDS = 6

local team, night
local form = { presentOnly = false, bench = "" }
---@type table
local benchBox
--- The night's reserved raids, those that are ticked, and those that its loot and kills show to have been run.
local raids, ticked, run = {}, {}, {}

---@param chosen integer
local function choose(chosen)
  local known = team.ledger.nights[chosen] or ns.Nights.new()
  local loaded = not known.sheets[1] and team.ledger.sheets[ns.Gargul.sheetId() or ""]
  local reserved = loaded and loaded.raids or ns.Sheets.raidsOf(known.sheets)
  night, raids, run = chosen, ns.Catalog.listed(reserved), ns.Nights.raidsRun(known, reserved)
  ticked = Lists.set(Lists.keys(run))
end

---@return CloseChoices
local function choices()
  local chosen = ns.Catalog.listed(ticked)
  if raids[1] and not chosen[1] then
    ns.Refuse("Tick the raids that you ran.")
  end
  -- Naming no raids lets the bot post the digest at once, and covers items of no known raid.
  local isUsual = table.concat(chosen) == table.concat(ns.Catalog.listed(run))
  local bench = ns.Find.players(team, form.bench)
  return { night = night, raids = isUsual and {} or chosen, presentOnly = form.presentOnly, bench = bench }
end

---@return string
local function preview()
  local text
  local refusal = ns.Attempt(function()
    local plan = Closing.plan(team, choices())
    local pugs = Lists.map(plan.facts, function(fact)
      return fact.standing == "pug" and fact.player
    end)
    text = (plan.facts[1] and "This gives: " or "Added already: ")
      .. ns.Receipt.summary(team, plan.ledger, night)
      .. "."
    text = text .. (pugs[1] and "\nNot in the guild, so no PB: " .. table.concat(pugs, ", ") .. "." or "")
    text = table.concat(Lists.extend({ text }, Closing.benchNotes(team, plan, choices())), "\n")
  end)
  return refusal and ns.Text.colour(ns.Text.escape(refusal), "ff6060") or ns.Text.escape(text)
end

---@param place integer
---@return table
local function raidBox(place)
  return UI.CheckBox({
    width = 360,
    text = function()
      return raids[place] or ""
    end,
    visible = function()
      return raids[place] ~= nil
    end,
    get = function()
      return ticked[raids[place] or ""]
    end,
    set = function(isOn)
      ticked[raids[place]] = isOn or nil
    end,
  })
end

local dialog
dialog = UI.Lazy(function()
  local parts = {
    UI.Choice({
      label = "Night",
      width = 200,
      options = function()
        local nights = Lists.keys(Lists.set(Lists.extend(Closing.openNights(team), { team:tonight(), night })))
        return Lists.map(nights, function(option)
          return { value = option, text = team:label(option) }
        end)
      end,
      get = function()
        return night
      end,
      set = choose,
    }),
    UI.CheckBox({
      text = "All raids",
      get = function()
        return #Lists.keys(ticked) == #raids
      end,
      set = function(isOn)
        ticked = Lists.set(isOn and raids or {})
      end,
    }),
  }
  for place = 1, MOST_RAIDS do
    table.insert(parts, raidBox(place))
  end
  local add = ns.OnTeam(function()
    Closing.close(team, choices())
    dialog.hide()
  end)
  benchBox = UI.EditBox({
    hint = "Names on the bench, who earn too",
    onChange = function(text)
      form.bench = text
    end,
  })
  Lists.extend(parts, {
    UI.CheckBox(UI.Bind(form, "presentOnly", {
      text = "Only players who were there",
      tooltip = "Those who are in your group now, or were at one of the night's kills.",
    })),
    benchBox,
    UI.Label({ text = preview }),
    UI.Row({
      UI.Fill(),
      UI.Button({ text = "Add PB", onClick = add }),
      UI.Button({ text = "Cancel", onClick = dialog.hide }),
    }),
  })
  return UI.Window({ key = "addraid", title = "Add a raid", width = 420, dialog = true, content = UI.Column(parts) })
end)

---@param active Team
function AddRaid.show(active)
  ns.LoadedSheet.record()
  team, form.presentOnly, form.bench = active, false, ""
  choose(Closing.likelyNight(team))
  dialog.show()
  benchBox:SetValue("")
end
