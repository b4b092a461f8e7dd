-- Finds BattleTags and Discord handles in a line of chat, and who each is said to belong to. A wrong contact is worse
-- than none, so anything doubtful is dropped. The cues are English; a bare BattleTag is found in any language.

---@class Lockouts
local ns = select(2, ...)

---@class Handles
local Handles = {}
ns.Handles = Handles

local function set(words)
  return ns.Lists.set(ns.Text.matches(words, "[^ \n]+"))
end

local DISCORD = set("discord disc dc")
local TAG_LABELS = set("btag bnet battletag battle.net tag bt")
local LINKS = set(": = - @ is its it's name handle username id")
local FIRST_PERSON = set("my me mine i'm im")
local LEADER = set("leader lead rl raidlead raidleader leaders")
local THIRD_PERSON = set("his her their him them your ur our friend friends buddy guild guild's gm officer alt's")
local GREETINGS = set("ty tyvm thanks thx gg hey hi yo @")
local AFTER_HANDLE = set("add and if or hmu")
local NOT_HANDLES = set([[server channel link invite is the a an my our their his her chat voice call app sorry sry brb
  back again lol priest priests healer heals heal required mandatory optional down up broken lagging muted off on not no
  yes none join please pls plz same here in at below above soon needed preferred crashed acting being so still just
  nope yep yeah ok anyone someone later tbd bugged buggy laggy slow dead frozen open closed fixed working loading
  updating crashing]])
-- After one of these words, "dc" is a disconnection and "disc" a priest.
local NOT_OWNERS = set("i a another sorry sry tank healer heal heals dps he she they we had got lf need")

-- Letters are told from signs by their bytes, so these common signs outside ASCII become spaces first.
local WIDE_SIGNS = { "\194[\128-\191]", "\226[\128\129][\128-\191]", "\227\128[\128-\191]", "\239\188[\129-\159]" }

---@param text string
---@return string[] words with `:`, `=`, `-` and sentence ends as words of their own
local function split(text)
  text = text:gsub("|H.-|h.-|h", " , "):gsub("|c%x%x%x%x%x%x%x%x", " "):gsub("|r", " "):gsub("\226\128\153", "'")
  for _, sign in ipairs(WIDE_SIGNS) do
    text = text:gsub(sign, " ")
  end
  text = text:gsub("[^ :]*://[^ ]*", " , "):gsub("[^ :]+%.[a-z]+/[^ ]*", " , "):gsub("%.?%f[%w]gg/[^ ]*", " , ")
  text = text:gsub("%f[%w]www%.[^ ]*", " , "):gsub("[Dd]iscord%.gg", " , "):gsub("[Dd]iscord%.com", " , ")
  local words = {}
  for piece in
    text:gsub("[:=@]", " %0 "):gsub("[,;!/|]", " , "):gsub("?", " ? "):gsub('["()<>%[%]]', " "):gmatch("[^ ]+")
  do
    local word, stop = piece:match("^(.-)(%.*)$")
    local label, rest = word:match("^([A-Za-z]+)%-(.+#%d+)$")
    if label and (TAG_LABELS[label:lower()] or DISCORD[label:lower()]) then
      words[#words + 1], word = label, rest
    end
    words[#words + 1] = word ~= "" and word or nil
    words[#words + 1] = stop ~= "" and "," or nil
  end
  return words
end

---@param text string
function Handles.isBattleTag(text)
  local name = text:match("^([A-Za-z\128-\255][A-Za-z0-9\128-\255]*)#%d%d%d%d%d?%d?$")
  return name ~= nil and strlenutf8(name) >= 2 and strlenutf8(name) <= 12
end

---Whether the text is a Discord username, either new or in the old form with four digits.
---@param text string
function Handles.isDiscord(text)
  local name = text:match("^(.+)#%d%d%d%d$") or text
  return #name >= 2 and #name <= 32 and name:find("^[A-Za-z0-9_.]+$") ~= nil and not name:find("..", 1, true)
end

---The index of the word that may label word `at`: the nearest earlier word that is not a linking word.
---@param lowered string[]
---@return integer
local function labelBefore(lowered, at)
  repeat
    at = at - 1
  until not LINKS[lowered[at]]
  return at
end

---@param lowered string[]
local function isDiscordHandle(lowered, label, at)
  local word, after, owner = lowered[at], lowered[at + 1], lowered[label - 1] or ""
  if not Handles.isDiscord(word) or NOT_HANDLES[word] or LINKS[word] or not word:find("%a") or after == "?" then
    return false
  elseif word:find("#") then
    return true
  end
  local between = table.concat(lowered, " ", label + 1, at - 1)
  local isSpeltOut = lowered[label] == "discord"
  -- No word of a sentence looks like "bonk_dk" or "bonk77", though one may look like "2min".
  local isOdd = word:find("[_.]") ~= nil or word:find("%a%a%a%d") ~= nil
  if not isSpeltOut and (NOT_OWNERS[owner] or word:find("^%d+%a+$")) then
    return false
  end
  local isOwned = (owner == "my" or owner:find("'s$") ~= nil) and (isSpeltOut or isOdd)
  local isLabelled = between:find("[:=]") ~= nil or isSpeltOut and (between == "-" or between:find("@") ~= nil or isOdd)
  -- A handle must not run on into more words: "discord: join up now" is a sentence.
  local standsAlone = not after
    or after == ","
    or AFTER_HANDLE[after]
    or TAG_LABELS[after]
    or word:find("[%d_.]") ~= nil
  return standsAlone and (isLabelled or isOwned and between ~= "")
end

---The owner of a handle, according to the words before it or an "is Name" after it.
---@param lowered string[]
---@param isName fun(word: string): boolean
---@return "sender"|"leader"|"unknown"|"name"|nil owner nil if nothing is said
---@return string? name
local function ownerOf(lowered, from, at, isName)
  local isAdjacent = true
  for place = at - 1, from, -1 do
    local word = lowered[place]
    local bare = word:match("^(.+)'s?$") or word
    if FIRST_PERSON[word] then
      return "sender"
    elseif THIRD_PERSON[word] then
      return "unknown"
    elseif LEADER[bare] and (isAdjacent or bare ~= word) then
      return "leader"
    elseif isName(bare) and (bare ~= word or isAdjacent and not GREETINGS[lowered[place - 1]]) then
      return "name", bare
    elseif bare ~= word and not LINKS[word] and word ~= "here's" and word ~= "that's" then
      return "unknown"
    elseif word == "," then
      break
    end
    isAdjacent = isAdjacent and (LINKS[word] or TAG_LABELS[word] or DISCORD[word] or false)
  end
  if LINKS[lowered[at + 1]] and lowered[at + 2] then
    local bare = lowered[at + 2]:gsub("'s?$", "")
    if isName(bare) then
      return "name", bare
    end
    return THIRD_PERSON[bare] and "unknown" or (LEADER[bare] or LEADER[lowered[at + 3]]) and "leader" or nil
  end
end

---@class FoundHandle
---@field service Service
---@field value string
---@field owner "sender"|"leader"|"unknown"|"name"|nil
---@field name string? in lower case

---@param text string
---@param isName fun(word: string): boolean whether a word in lower case names somebody in the raid
---@return FoundHandle[]
function Handles.find(text, isName)
  local words, found, from = split(text), {}, 1
  local lowered = ns.Lists.map(words, string.lower)
  for at, word in ipairs(words) do
    local label, service = labelBefore(lowered, at), nil
    if DISCORD[lowered[label]] then
      -- A line such as "get in discord @Korrgath" calls a member over, and gives no handle.
      local isCall = label == at - 2 and lowered[at - 1] == "@" and isName(lowered[at])
      service = not isCall and isDiscordHandle(lowered, label, at) and "discord" or nil
    elseif Handles.isBattleTag(word) and lowered[at + 1] ~= "?" then
      service = lowered[at + 1] == "on" and DISCORD[lowered[at + 2]] and "discord" or "battleTag"
    end
    if service then
      local owner, name = ownerOf(lowered, from, at, isName)
      local previous = found[#found]
      -- A second handle keeps the owner of the first, as in "Korrgath's btag is A#1234, discord: b".
      if not owner and previous and previous.service ~= service then
        owner, name = previous.owner, previous.name
      elseif not owner and previous then
        owner = "unknown"
      end
      found[#found + 1], from = { service = service, value = word, owner = owner, name = name }, at + 1
    end
  end
  return found
end
