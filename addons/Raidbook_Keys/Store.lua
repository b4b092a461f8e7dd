-- The saved format. The bot reads the account's file, so within a version fields are only ever added.
-- Chat and sent messages are in a second variable, which the game saves in the character's own folder.

---@class Keys : Common
---@field db KeysDB
---@field chat KeysChat
local ns = select(2, ...)

---@alias Tier "Great"|"Good"|"Neutral"|"Avoid"
---@alias Role "TANK"|"HEALER"|"DAMAGER"
---@alias Outcome "timed"|"overTime"|"abandoned"|"disbanded"|"reset"
---@alias FigureSource "meter"|"details"|"log"

---@class Figures An absent figure was not measured.
---@field damage? number
---@field healing? number
---@field interrupts? number
---@field dispels? number
---@field deaths? number
---@field avoidable? number
---@field control? number

---@alias Tally table<string, Figures> By GUID.

---@class CharacterInfo
---@field name? string Name-Realm.
---@field class? string A token such as DEATHKNIGHT.
---@field role? Role
---@field spec? string
---@field ilvl? number
---@field rio? number

---@class Seat : CharacterInfo, Figures
---@field joinedLate? true
---@field leftAt? number When the player left, if the key was still open.
---@field leftEarly? true The player is blamed for leaving.

---@class Run
---@field map number
---@field dungeon string
---@field level? number
---@field affixes number[]
---@field season? number
---@field recorder string
---@field started number Server time, as all times are.
---@field ended? number
---@field outcome? Outcome Absent while the key is open.
---@field reason? string
---@field upgrade? number
---@field elapsedMs? number
---@field parMs? number
---@field combatMs? number
---@field deaths? number
---@field wipes number
---@field source? FigureSource
---@field partial? true The start was not seen.
---@field away? number Since when the recorder has been outside.
---@field offline? number When the recorder logged out inside.
---@field unseen? true The key ended while the recorder was offline, so it rates nobody.
---@field players table<string, Seat> By GUID.

---@class Pull
---@field started number
---@field combatMs number
---@field boss? string
---@field encounter? number
---@field killed? boolean
---@field figures? Tally Absent for a raid's trash and the open world, whose figures would fill the file.

---@class Visit
---@field content "dungeon"|"raid"|"delve"|"pvp"|"world"|"dummy"
---@field zone string
---@field difficulty? string
---@field recorder string
---@field started number
---@field ended number
---@field combatMs number
---@field pulls Pull[]
---@field players table<string, Seat>

---@class ShedKeys What a character's keys of one season added up to before they were shed.
---@field season? number
---@field runs number
---@field sum number
---@field weight number
---@field left number
---@field timed? number The highest level timed.

---@class Character : CharacterInfo
---@field person? string The GUID under which a linked character's person is kept. If absent, the character's own.
---@field linked? true The character was linked by hand.
---@field apart? true The character was unlinked by hand, so a BattleTag does not link it again.
---@field played? number
---@field grouped? number
---@field mine? true
---@field friend? true
---@field battleTag? string
---@field shed? ShedKeys[]

---@class Person
---@field tags? table<string, true>
---@field note? string
---@field tier? Tier
---@field messaged? number

---@class Template
---@field name string
---@field text string
---@field dungeon? string
---@field level? number

---@class Measuring The key whose figures have yet to be read.
---@field run string
---@field baseline? Tally
---@field tally? Tally
---@field segment? number

---@class KeysDB
---@field version number
---@field region? string The account's region.
---@field savedAt? number When the game wrote the file.
---@field season? number The current season.
---@field settings Settings
---@field ui table
---@field runs Run[] The closed keys, oldest first.
---@field active? Run The key that is still open.
---@field givenUp? string The id of the last key, if it was filed while the player was outside it or its group.
---@field measuring? Measuring
---@field visits Visit[] Fights outside keys, oldest first.
---@field characters table<string, Character> By GUID.
---@field people table<string, Person> By the GUID in a character's `person`.
---@field tags table<string, string> Each tag's category.
---@field groups table<string, string> Each saved group's filter.
---@field templates Template[]
---@field shed? Shed What the last logout shed, to tell the player at the next login.
---@field siblings? table<string, true> The other Raidbook addons that have saved on this account.

---@class ChatLog
---@field lines { at: number, channel: string, name: string, text: string }[]
---@field withheld? number
---@field dropped? number

---@class KeysChat
---@field version number
---@field logs table<string, ChatLog> By run id.
---@field waiting? ChatLine[] Lines that the game has withheld so far.
---@field sent { at: number, name: string, text: string }[]

local Store = {}
ns.Store = Store

---@class Settings
local DEFAULTS = {
  minRuns = 2,
  lastSeason = 0.5,
  older = 0.25,
  preferGuild = true,
  chat = true,
  whispers = true,
  chatLines = 400,
  inspect = true,
  details = true,
  fights = true,
  tooltip = true,
  toast = true,
  summary = true,
  badge = true,
  echo = false,
  stagger = 1.5,
  cooldown = 300,
  battleNet = true,
  skipBusy = true,
  includeUnknown = true,
  visits = 100,
  megabytes = 5,
}

local STOCK_TAGS = {
  Relationship = { "IRL friend", "guild", "met-in-pug", "do-not-message" },
  ["Play style"] = { "push", "chill", "learning" },
  Availability = { "weeknights", "weekends" },
  Voice = { "voice", "no voice", "Discord" },
}

---@return KeysDB
local function fresh()
  local tags = {}
  for category, names in pairs(STOCK_TAGS) do
    for _, name in ipairs(names) do
      tags[name] = category
    end
  end
  return {
    version = 1,
    settings = {},
    ui = {},
    runs = {},
    visits = {},
    characters = {},
    people = {},
    tags = tags,
    groups = {},
    templates = {
      { name = "My key", text = "Hi {name}, I am putting a group together for my {key}. Want to come?" },
      { name = "Their key", text = "Hi {name}, I have {key}. Would you run your {keyname} with me?" },
      { name = "Hello", text = "Hi {name}, {me} here. Up for some keys?" },
    },
  }
end

---@param fields table<string, any>
---@param kind string
---@param names string
---@return table<string, any>
local function with(fields, kind, names)
  for name in names:gmatch("%S+") do
    fields[name] = kind
  end
  return fields
end

---@param fields table<string, any>
---@return table<string, any>
local function withInfo(fields)
  return with(with(fields, "string?", "name class role spec"), "number?", "ilvl rio")
end

local FIGURES = "damage healing interrupts dispels deaths avoidable control"
local TALLY = { ["?"] = true, ["*"] = with({}, "number?", FIGURES) }
local SEATS = { ["*"] = withInfo(with({ leftAt = "number?" }, "number?", FIGURES)) }

---@param fields table<string, any>
---@return table<string, any>
local function run(fields)
  fields.players, fields.affixes = SEATS, { ["*"] = "number" }
  with(fields, "number", "map started wipes")
  with(fields, "string", "dungeon recorder")
  return with(fields, "number?", "level season upgrade elapsedMs parMs combatMs deaths away")
end

local SHAPE = {
  season = "number?",
  settings = "table",
  ui = "table",
  runs = { ["*"] = run({ outcome = "string", ended = "number", reason = "string?" }) },
  active = run({ ["?"] = true }),
  givenUp = "string?",
  measuring = { ["?"] = true, run = "string", baseline = TALLY, tally = TALLY, segment = "number?" },
  visits = {
    ["*"] = with({
      content = "string",
      zone = "string",
      players = SEATS,
      pulls = { ["*"] = { started = "number", combatMs = "number", boss = "string?", figures = TALLY } },
    }, "number", "started ended combatMs"),
  },
  characters = {
    ["*"] = withInfo({
      person = "string?",
      battleTag = "string?",
      played = "number?",
      grouped = "number?",
      shed = { ["?"] = true, ["*"] = with({ season = "number?", timed = "number?" }, "number", "runs sum weight left") },
    }),
  },
  people = { ["*"] = { tags = "table?", note = "string?", tier = "string?", messaged = "number?" } },
  tags = { ["*"] = "string" },
  groups = { ["*"] = "string" },
  templates = { ["*"] = { name = "string", text = "string", dungeon = "string?", level = "number?" } },
}

local LINES = { ["*"] = { at = "number", name = "string", text = "string" } }
local CHAT_SHAPE = { logs = { ["*"] = { lines = LINES, withheld = "number?", dropped = "number?" } }, sent = LINES }
CHAT_SHAPE.waiting = { ["?"] = true, ["*"] = { id = "number", at = "number", event = "string", about = "string" } }

---@return KeysChat
local function freshChat()
  return { version = 1, logs = {}, sent = {} }
end

---@type fun()[]
local starters = {}

---Runs `start` once the saved data is open. With a file that was refused, nothing starts and nothing is overwritten.
---@param start fun()
function Store.onOpen(start)
  starters[#starters + 1] = start
end

---@param saved Run
---@return string
function Store.runId(saved)
  return ("%d:%.0f"):format(saved.map, saved.started)
end

---@param visit Visit
---@return boolean
function Store.isSolo(visit)
  return visit.content == "world" or visit.content == "dummy"
end

ns.OnLoad(function()
  local db, refusal = ns.Saved.open({
    name = "RaidbookKeysDB",
    version = 1,
    fresh = fresh,
    shape = SHAPE,
    settings = DEFAULTS,
    witness = "RaidbookKeysChat",
  })
  if not db then
    Store.refusal = refusal
    return
  end
  ns.db = db
  ns.chat = ns.Saved.open({ name = "RaidbookKeysChat", version = 1, fresh = freshChat, shape = CHAT_SHAPE })
    or freshChat()
  ns.UI.Setup(db.ui)
  for _, start in ipairs(starters) do
    start()
  end
end)
