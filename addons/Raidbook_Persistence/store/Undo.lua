-- Taking things back. Our own change is undone by another event, which travels with it to the bot and to other
-- officers. A merge is undone by forgetting what it brought, since the events were somebody else's.
---@class Persistence
local ns = select(2, ...)

local Undo = {}
ns.Undo = Undo

local Events, Lists = ns.Events, ns.Lists

--- In seconds: how long a change can be undone.
Undo.LASTS = 14 * 86400

--- An import, a sync or an unlinking, as it is saved for undoing.
---@class SavedMerge
---@field say string
---@field at integer
---@field after integer the number of our last event before the merge
---@field added string the ids of the events that the merge brought
---@field left string the stamp of Discord's string as the merge left it
---@field replaced string? the string before the merge, if the merge changed it; empty if there was none
---@field link table? the link before the merge

---@param discord Imported?
---@return string
local function stamp(discord)
  return discord and ("%.0f %.0f %d"):format(discord.made, discord.change, #discord.text) or ""
end

--- Applies an import or a sync, and remembers how to take it back.
---@param team Team
---@param say string? the merge's description; nil if undo is to pass over it
---@param discord Imported?
---@param link table?
---@param lines string[] all of the team's events, the new ones too
---@param added string[] the new events
---@return integer? moved how many bonuses changed; nil if the merge could not be done
function Undo.merge(team, say, discord, link, lines, added)
  local saved, before, replaced = team.saved, team.ledger, team.saved.discord
  if not team:replace(discord, lines) then
    return nil
  end
  if saved.newer and (not discord or discord.made >= saved.newer.made) then
    team:setNewer(nil)
  end
  -- After a restored backup, a sync brings our own later events back.
  for _, line in ipairs(added) do
    local device, number = Events.split(line)
    saved.last = device == saved.device and math.max(saved.last, number) or saved.last
  end
  if say then
    table.insert(Lists.under(saved, "merges"), {
      say = say,
      at = GetServerTime(),
      after = saved.last,
      added = table.concat(Lists.map(added, Events.id), " "),
      left = stamp(discord),
      replaced = replaced ~= discord and (replaced and replaced.text or "") or nil,
      link = saved.link,
    })
  end
  saved.link = link and { server = link.server, team = link.team } or nil
  ns.Changed()
  return #ns.Roster.moves(team, before, team.ledger)
end

--- Forgets the merges that are too old to undo.
---@param saved SavedTeam
function Undo.expire(saved)
  saved.merges = saved.merges
    and Lists.filter(saved.merges, function(merge)
      return merge.at >= GetServerTime() - Undo.LASTS
    end)
end

--- The latest change that can be undone. Packed events are searched too, so that a change is never passed over.
---@param team Team
---@return Event? event, SavedMerge? merge whichever came last
local function latest(team)
  local saved, undone = team.saved, {}
  local merge = saved.merges and saved.merges[#saved.merges]
  for _, line in ipairs(Lists.reversed(team:lines())) do
    local device, number = Events.split(line)
    if device == saved.device then
      local event = not (merge and number <= merge.after) and Events.read(line)
      if not event or event.at < GetServerTime() - Undo.LASTS then
        break
      elseif event.undoes then
        undone[event.undoes] = true
      elseif not (event.auto or undone[event.id]) then
        return event, nil
      end
    end
  end
  return nil, merge
end

---@param team Team
---@return string? say the description of what `Undo.last` would take back
function Undo.next(team)
  local event, merge = latest(team)
  return (event or merge or {}).say
end

---@param team Team
---@param merge SavedMerge
local function undoMerge(team, merge)
  local saved, added = team.saved, Lists.set(ns.Text.matches(merge.added, "%S+"))
  local discord, link = saved.discord, saved.link
  if stamp(discord) == merge.left and merge.replaced then
    link = merge.link
    discord = merge.replaced ~= "" and (ns.Import.restore(merge.replaced) or ns.Refuse(ns.Team.DAMAGED)) or nil
  elseif merge.added == "" then
    ns.Refuse("A newer string from Discord has come since %s, so there is nothing of that to undo.", merge.say)
  end
  local kept = Lists.filter(team:lines(), function(line)
    return not added[Events.id(line)]
  end)
  if not team:replace(discord, kept) then
    ns.Refuse(ns.Team.DAMAGED)
  end
  saved.link = link
  table.remove(saved.merges)
  ns.Changed()
  ns.Say("Undid: %s", merge.say)
  if next(added) then
    ns.Say("If this addon's file was uploaded since that sync, undo that upload in Discord too.")
  end
end

---@param team Team
function Undo.last(team)
  local event, merge = latest(team)
  local saved = team.saved
  if merge then
    undoMerge(team, merge)
  elseif not event then
    ns.Refuse("Team %s has no change of the last two weeks to undo.", saved.name)
  elseif Events.isSeen(saved.discord and saved.discord.seen, event.id) then
    ns.Refuse("Discord has your last change already (%s), so put it right with a new one, here or there.", event.say)
  else
    team:record("Undid: " .. event.say, {}, { undoes = event })
    ns.Say("Undid: %s", event.say)
    ns.LoadedSheet.disown(team, event)
  end
end
