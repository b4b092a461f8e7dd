---@class Common
local ns = select(2, ...)

---@class Slash
local Slash = {}
ns.Slash = Slash

---@class SlashCommand
---@field name string one word or several
---@field aliases string[]?
---@field args string? shown in the help
---@field help string? a command with no help is not listed
---@field run fun(rest: string) gets the rest of the line

---@class SlashSpec
---@field names string[] such as "/pb"; the first is used in the help
---@field commands SlashCommand[]
---@field default fun()? runs for the bare command, which otherwise prints the help

---@param spec SlashSpec
local function printHelp(spec)
  ns.Print("Commands (%s):", table.concat(spec.names, " or "))
  for _, command in ipairs(spec.commands) do
    if command.help then
      local usage = spec.names[1] .. " " .. command.name .. (command.args and " " .. command.args or "")
      local also = command.aliases and " (also " .. table.concat(command.aliases, ", ") .. ")" or ""
      print("  " .. ns.Text.colour(ns.Text.escape(usage), ns.UI.Accent()) .. " - " .. command.help .. also)
    end
  end
end

---The command whose name covers most of the line's start, and what follows it.
---@param spec SlashSpec
---@param line string
---@return SlashCommand?, string
local function match(spec, line)
  local lowered, best, length = line:lower() .. " ", nil, 0
  for _, command in ipairs(spec.commands) do
    for _, name in ipairs({ command.name, unpack(command.aliases or {}) }) do
      local _, stop = lowered:find("^" .. name:lower():gsub("%p", "%%%0"):gsub(" ", " +") .. " ")
      if stop and stop > length then
        best, length = command, stop
      end
    end
  end
  return best, ns.Text.trim(line:sub(length + 1))
end

---@param spec SlashSpec
local function dispatch(spec, line)
  local command, rest = match(spec, line)
  if command then
    command.run(rest)
  elseif line == "" and spec.default then
    spec.default()
  elseif line == "" or line == "?" or line:lower() == "help" then
    printHelp(spec)
  else
    ns.Print('There is no command "%s". %s help lists them.', ns.Text.escape(line:match("^[^ ]+")), spec.names[1])
  end
end

---@param names string[]
---@param handler fun(line: string?)
local function claim(names, handler)
  local key = (ns.name .. "_" .. names[1]:sub(2)):upper()
  for index, name in ipairs(names) do
    _G["SLASH_" .. key .. index] = name
  end
  SlashCmdList[key] = handler
end

---Registers a slash command. Its subcommands match in upper or lower case, and `help` is built in.
---@param spec SlashSpec
function Slash.register(spec)
  claim(spec.names, function(line)
    dispatch(spec, ns.Text.trim(line or ""))
    ns.UI.Refresh()
  end)
end

---Registers the slash command of an addon that could not start, so that it only prints the reason.
---@param names string[]
---@param refusal string?
function Slash.refuse(names, refusal)
  claim(names, function()
    ns.Print("%s", refusal)
  end)
end
