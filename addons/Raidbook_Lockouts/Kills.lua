-- Which bosses a group killed, from the fights seen and from the character's saved instance.

---@class Lockouts
local ns = select(2, ...)

---@class LockoutKills
local Kills = {}
ns.Kills = Kills

---Adds a kill, listing each boss once. A kill that was seen replaces one that was only found in the saved instance.
---@param lockout Lockout
---@param kill BossKill
function Kills.add(lockout, kill)
  for index, known in ipairs(lockout.kills) do
    if known.boss == kill.boss or kill.encounter and known.encounter == kill.encounter then
      if known.at or not kill.at then
        return
      end
      table.remove(lockout.kills, index)
      break
    end
  end
  local place = #lockout.kills + 1
  while place > 1 and (lockout.kills[place - 1].at or 0) > (kill.at or 0) do
    place = place - 1
  end
  table.insert(lockout.kills, place, kill)
end

local function sharedLetters(one, other)
  local letters, words = 0, " " .. other:lower():gsub("%p", " ") .. " "
  for word in one:lower():gmatch("[^%p ]+") do
    letters = letters + (words:find(" " .. word .. " ", 1, true) and #word or 0)
  end
  return letters
end

---The dead bosses that no known kill accounts for. Fights and saved instances can spell a boss differently, so a known
---kill whose name is not among `bosses` accounts for the dead boss with the most similar name.
---@param bosses { name: string, killed: boolean }[]
---@param known table<string, true>
---@return string[]
local function unexplained(bosses, known)
  local dead = {}
  for _, boss in ipairs(bosses) do
    dead[#dead + 1] = boss.killed and not known[boss.name] and boss.name or nil
    known[boss.name] = nil
  end
  for name in pairs(known) do
    local closest = #dead
    for index, candidate in ipairs(dead) do
      closest = sharedLetters(name, candidate) > sharedLetters(name, dead[closest]) and index or closest
    end
    table.remove(dead, closest)
  end
  return dead
end

---Adds the kills that the character's saved instance shows, except those of another of the week's groups.
---@param lockout Lockout
---@param week Lockout[] the character's lockouts of this raid and week, including `lockout`
---@param bosses { name: string, killed: boolean }[]
function Kills.takeSaved(lockout, week, bosses)
  for index = #lockout.kills, 1, -1 do
    -- A file that was edited by hand can have a gap.
    if not (lockout.kills[index] and lockout.kills[index].at) then
      table.remove(lockout.kills, index)
    end
  end
  local known = {}
  for _, entry in ipairs(week) do
    for _, kill in ipairs(entry.kills) do
      known[kill.boss] = true
    end
  end
  for _, name in ipairs(unexplained(bosses, known)) do
    Kills.add(lockout, { boss = name })
  end
end
