-- Lines in the player's own chat frame: a raid was joined or left, or its reset is near.

---@class Lockouts
local ns = select(2, ...)
local Lockout, Text = ns.Lockout, ns.Text

---@class LockoutAlerts
local Alerts = {}
ns.Alerts = Alerts

local HOUR, DAY, AFTER_LOGIN, CHECK_EVERY = 3600, 86400, 3, 600
local LINK = "addon:" .. ns.name .. ":"

local function link(action, label)
  return Text.colour("|H" .. LINK .. action .. "|h[" .. label .. "]|h", ns.UI.Accent())
end

---@param lockout Lockout
local function summary(lockout)
  return ("%s, %s, led by %s"):format(
    Lockout.title(lockout),
    Lockout.progress(lockout),
    Lockout.nameOf(lockout, lockout.leader)
  )
end

---@param lockout Lockout
function Alerts.raidJoined(lockout)
  if ns.db.settings.announce then
    local leader = Lockout.nameOf(lockout, lockout.leader)
    ns.Print("Recording %s, led by %s. %s", Lockout.title(lockout), leader, link("open", "Open"))
  end
end

---@param lockout Lockout
function Alerts.raidEnded(lockout)
  ns.Print(
    "Recorded %s. The game only writes it to disk on a reload or logout. %s",
    summary(lockout),
    link("save", "Save now")
  )
end

---@param repeats boolean whether to mention again the lockouts that were mentioned before
local function remind(repeats)
  local now, due = GetServerTime(), {}
  for _, lockout in ipairs(ns.db.settings.reminders and ns.db.lockouts or {}) do
    local left, isCleared = lockout.resetsAt - now, #lockout.kills >= (lockout.bosses or math.huge)
    if
      left > 0
      and left <= DAY
      and not isCleared
      and lockout ~= ns.Capture.live
      and (repeats or not lockout.reminded)
    then
      due[#due + 1] = lockout
    end
  end
  Lockout.sort(due, now)
  for _, lockout in ipairs(due) do
    lockout.reminded, ns.db.remindedAt = true, now
    ns.Print("Resets in %s: %s. %s", Text.duration(lockout.resetsAt - now), summary(lockout), link("open", "Open"))
  end
end

function Alerts.start()
  C_Timer.After(AFTER_LOGIN, function()
    remind(GetServerTime() - (ns.db.remindedAt or 0) >= HOUR)
  end)
  C_Timer.NewTicker(CHECK_EVERY, function()
    if not InCombatLockdown() then
      remind(false)
    end
  end)
  hooksecurefunc("SetItemRef", function(clicked)
    clicked = ns.Plain(clicked)
    if clicked == LINK .. "save" then
      ReloadUI()
    elseif clicked == LINK .. "open" then
      ns.Panel.show()
    end
  end)
end
