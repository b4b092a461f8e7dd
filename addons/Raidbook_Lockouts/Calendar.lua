-- Puts a group's next raid in the game's calendar, inviting nobody. Whoever is invited later can read the event, so it
-- holds no contact, note or rating.

---@class Lockouts
local ns = select(2, ...)
local Lockout, Text = ns.Lockout, ns.Text

---@class LockoutCalendar
local Calendar = {}
ns.Calendar = Calendar

local WEEK, QUARTER_HOUR, PATIENCE, TITLE_LETTERS = 7 * 86400, 900, 15, 31

---The timer that runs until the server confirms or refuses the new event.
local waiting

---The next occurrence of the weekday and quarter hour at which the player joined, on the realm's clock.
---@param lockout Lockout
---@return { year: integer, month: integer, monthDay: integer, hour: integer, minute: integer }
local function nextStart(lockout)
  local now, joined = GetServerTime(), math.floor(lockout.joined / QUARTER_HOUR + 0.5) * QUARTER_HOUR
  local start = joined + WEEK * math.max(1, math.floor((now - joined) / WEEK) + 1)
  local minutes = start / 60 - math.floor(now / 60)
  if lockout.joinedMinute then
    -- The realm's clock may have gone to or from summer time since the player joined.
    local passed = math.floor(now / 60) - math.floor(lockout.joined / 60)
    local change = (ns.Game.realmMinute() - lockout.joinedMinute - passed + 720) % 1440 - 720
    minutes = minutes - 30 * math.floor(change / 30 + 0.5)
  end
  return C_DateAndTime.AdjustTimeByMinutes(C_DateAndTime.GetCurrentCalendarTime(), minutes)
end

---@param outcome string
local function answered(outcome)
  if waiting then
    waiting:Cancel()
    waiting = nil
    ns.Print(outcome)
  end
end

---@param lockout Lockout
---@param title string
---@param start table from `nextStart`
---@return string? problem
local function add(lockout, title, start)
  if title == "" or strlenutf8(title) > TITLE_LETTERS then
    return ("A title has 1 to %d letters."):format(TITLE_LETTERS)
  elseif waiting or not C_Calendar.CanAddEvent() then
    return "The game takes no new event just now. Try again in a moment."
  end
  local leader = lockout.members[lockout.leader or ""]
  local description = ("Last time: %s%s."):format(
    Lockout.progress(lockout),
    leader and ", led by " .. leader.name or ""
  )
  C_Calendar.CloseEvent()
  C_Calendar.CreatePlayerEvent()
  C_Calendar.EventSetTitle(title)
  C_Calendar.EventSetDescription(Text.forChat(description))
  C_Calendar.EventSetType(Enum.CalendarEventType.Other)
  C_Calendar.EventSetDate(start.month, start.monthDay, start.year)
  C_Calendar.EventSetTime(start.hour, start.minute)
  waiting = C_Timer.NewTimer(PATIENCE, function()
    answered("The game has not confirmed the event. Look in your calendar before you add it again.")
  end)
  C_Calendar.AddEvent()
end

---Shows the date and title, and adds the event if the player accepts them.
---@param lockout Lockout
function Calendar.offer(lockout)
  local start = nextStart(lockout)
  local when = ("%d-%02d-%02d at %02d:%02d"):format(start.year, start.month, start.monthDay, start.hour, start.minute)
  C_Calendar.OpenCalendar() -- This loads the calendar's data, and opens no window.
  ns.UI.Prompt({
    title = "Add to your calendar",
    text = when .. ", realm time. Nobody is invited: do that, or move it, in the calendar.",
    hint = "Event title",
    value = Text.cut(lockout.difficulty .. " " .. lockout.raid, TITLE_LETTERS),
    accept = "Add event",
    onAccept = function(title)
      return add(lockout, Text.forChat(title), start)
    end,
  })
end

function Calendar.start()
  ns.On("CALENDAR_NEW_EVENT", function()
    answered("The raid is in your calendar.")
  end)
  ns.On("CALENDAR_UPDATE_ERROR", function()
    answered("The game refused the event, so nothing was added. The calendar's own Create Event says why.")
  end)
end
