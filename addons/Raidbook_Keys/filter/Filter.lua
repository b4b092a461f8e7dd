-- A typed filter, such as `role = healer AND (ilvl >= 640 OR tag = push)`. NOT binds tightest, then AND, then OR.
-- The language is the bot's, and both run the cases in core/scenarios/pugs/filters.json.

---@class Keys
local ns = select(2, ...)

local Filter = {}
ns.Filter = Filter

local Conditions = ns.Conditions
local DEEPEST = 20
-- The typographic signs that a filter copied from a phone may hold, with their plain forms.
local TYPOGRAPHY = { ["“"] = '"', ["”"] = '"', ["„"] = '"', ["‘"] = "'", ["’"] = "'" }
TYPOGRAPHY["≥"], TYPOGRAPHY["≤"], TYPOGRAPHY["≠"] = ">=", "<=", "!="
local KEYWORDS = { ["and"] = true, ["or"] = true, ["not"] = true }
---@type table<string, Operator>
local OPERATORS = {}
for operator, spellings in pairs({
  ["="] = "= == is has",
  ["!="] = "!= <> ~= lacks",
  ["<"] = "<",
  ["<="] = "<= =<",
  [">"] = ">",
  [">="] = ">= =>",
  ["~"] = "~ contains",
}) do
  for spelling in spellings:gmatch("%S+") do
    OPERATORS[spelling] = operator
  end
end

---@class Token
---@field kind "word"|"quoted"|"sign"|"("|")"|"end"
---@field text string
---@field from number
---@field to number

---@class Parser
---@field text string
---@field tokens Token[]
---@field at number
---@field negated? boolean An odd number of NOTs governs what is being read.
---@field asksForAvoid? boolean
local Parser = {}

---Raises a parse error, which `Filter.parse` catches.
---@param token { from: number, to: number }
---@param why string
function Parser:fail(token, why)
  local word = self.text:sub(token.from, token.to)
  local marked = word == "" and " »?«" or "»" .. word .. "«"
  error({ marked = self.text:sub(1, token.from - 1) .. marked .. self.text:sub(token.to + 1), why = why })
end

function Parser:split()
  local text, from = self.text, self.text:find("%S")
  while from do
    local first = text:sub(from, from)
    local kind, to = first, from
    if first == '"' or first == "'" then
      kind, to = "quoted", text:find(first, from + 1, true) or 0
      if to == 0 then
        self:fail({ from = from, to = #text }, "This quotation mark is never closed.")
      end
    elseif first:find("[=!<>~]") then
      kind, to = "sign", select(2, text:find("^[=!<>~]+", from))
    elseif first ~= "(" and first ~= ")" then
      kind, to = "word", select(2, text:find("^[^ ()=!<>~]+", from))
    end
    local inset = kind == "quoted" and 1 or 0
    table.insert(self.tokens, { kind = kind, text = text:sub(from + inset, to - inset), from = from, to = to })
    from = text:find("%S", to + 1)
  end
end

---@param ahead? number
---@return Token
function Parser:peek(ahead)
  return self.tokens[self.at + (ahead or 0)] or { kind = "end", text = "", from = #self.text + 1, to = #self.text }
end

---@return Token
function Parser:next()
  self.at = self.at + 1
  return self:peek(-1)
end

---@param word string
---@return boolean
function Parser:take(word)
  local found = self:peek().kind == "word" and self:peek().text:lower() == word
  self.at = self.at + (found and 1 or 0)
  return found
end

---@param token Token
---@return boolean
local function isPlain(token)
  return token.kind == "word" and not KEYWORDS[token.text:lower()]
end

---Reads a value, which may be several words with no quotes, as in `spec = beast mastery`.
---@return Token
function Parser:value()
  local first = self:next()
  if first.kind == "quoted" then
    return first
  elseif not isPlain(first) then
    self:fail(first, "A value belongs here.")
  end
  local to = first.to
  while isPlain(self:peek()) and self:peek(1).kind ~= "sign" do
    to = self:next().to
  end
  return { kind = "word", text = self.text:sub(first.from, to), from = first.from, to = to }
end

---@param word Token
---@return Test
function Parser:comparison(word)
  local field = Conditions.field(word.text)
  if not field then
    self:fail(word, ("A condition reads like role = healer, and starts with one of: %s."):format(Conditions.FIELDS))
  end
  local sign = self:next()
  local operator = sign.text:lower() == "is" and self:take("not") and "!=" or OPERATORS[sign.text:lower()]
  if not operator then
    self:fail(sign, "A comparison belongs here, such as =, != or >=.")
  end
  local value = self:value()
  local test, why, isOperator = Conditions.compare(field --[[@as string]], operator, value.text)
  if not test then
    self:fail(isOperator and sign or value, why --[[@as string]])
  end
  local named = value.text:lower()
  if field == "tier" and named == "avoid" or field == "tag" and named:find("^tier: *avoid *$") then
    local isWanted = operator ~= "!=" and operator ~= "<" and operator ~= ">"
    self.asksForAvoid = self.asksForAvoid or isWanted == not self.negated
  end
  return test --[[@as Test]]
end

---@param depth number
---@return Test
function Parser:single(depth)
  local token = self:next()
  if depth > DEEPEST then
    self:fail(token, "This is nested too deeply.")
  elseif token.kind == "word" and token.text:lower() == "not" then
    self.negated = not self.negated
    local inner = self:single(depth + 1)
    self.negated = not self.negated
    return Conditions.negated(inner)
  elseif token.kind == "word" then
    -- `+12` is a whole condition.
    return token.text:find("^%+%d%d?$") and Conditions.compare("timed", ">=", token.text) or self:comparison(token)
  elseif token.kind ~= "(" then
    self:fail(token, "A condition belongs here, such as role = healer.")
  end
  local inner, after = self:any(depth + 1), self:next()
  if after.kind == "end" then
    self:fail(token, "This bracket is never closed.")
  elseif after.kind ~= ")" then
    self:fail(after, "Put AND or OR before this.")
  end
  return inner
end

---@param tests Test[]
---@param decisive boolean The answer of one test that settles the whole: false for AND, true for OR.
---@return Test
local function joined(tests, decisive)
  return function(alt, entry)
    ---@type boolean?
    local outcome = not decisive
    for _, test in ipairs(tests) do
      local holds = test(alt, entry)
      if holds == decisive then
        return decisive
      elseif holds == nil then
        outcome = nil
      end
    end
    return outcome
  end
end

---@param depth number
---@return Test
function Parser:any(depth)
  local choices = {}
  repeat
    local all = {}
    repeat
      all[#all + 1] = self:single(depth)
    until not self:take("and")
    choices[#choices + 1] = joined(all, false)
  until not self:take("or")
  return joined(choices, true)
end

---@return Test
function Parser:whole()
  self:split()
  if #self.tokens == 0 then
    return joined({}, false)
  end
  local test, after = self:any(0), self:next()
  if after.kind ~= "end" then
    self:fail(after, after.kind == ")" and "No bracket is open here." or "Put AND or OR before this.")
  end
  return test
end

---Parses a filter. An empty filter lets everybody through.
---@param typed string
---@return (fun(entry: Entry): boolean)? admits True if any one of the person's characters meets the filter.
---@return { marked: string, why: string }? problem `marked` has the word at fault between » and «.
---@return boolean? asksForAvoid The filter wants the Avoid tier, as `tier = avoid` does and `tier != avoid` does not.
function Filter.parse(typed)
  typed = ns.Shorthand.speltOut(typed)
  local text = ns.Text.trim(typed:gsub("\226[\128\137].", TYPOGRAPHY):gsub("[ \t\r\n]+", " "))
  local parser = setmetatable({ text = text, tokens = {}, at = 1 }, { __index = Parser })
  local ok, result = pcall(Parser.whole, parser)
  if not ok then
    return nil, type(result) == "table" and result or error(result, 0)
  end
  local function admits(entry)
    for _, alt in ipairs(entry.alts) do
      if result(alt, entry) then
        return true
      end
    end
    return false
  end
  return admits, nil, parser.asksForAvoid
end

---A value as it must be typed in a filter, with quotes if it needs them.
---@param value string
---@return string
function Filter.quoted(value)
  if value:find("^[%w_:\128-\225-]+$") and not KEYWORDS[value:lower()] then
    return value
  end
  return value:find('"') and "'" .. value .. "'" or '"' .. value .. '"'
end
