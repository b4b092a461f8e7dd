local Bench = require("common.bench")
local Markup = require("client.markup")

Bench.inBoth("a player's text shows as it was written, and is safe to send", function(client, ns)
  local hostile = "|cffff0000red|r |Hitem:1|h[x]|h |TBig:900|t ||n 100%"
  expect.equal(Markup.plain(ns.Text.escape(hostile)), hostile)
  expect.equal(ns.Text.forChat("won |cnIQ4:|Hitem:1::|h[Blade]|h|r\na|b"), "won [Blade] a/b")
  expect.equal(ns.Text.forChat(("é"):rep(200)), ("é"):rep(127))
  client:run(client.env.C_ChatInfo.SendChatMessage, ns.Text.forChat(hostile .. ("é"):rep(200)), "RAID")
  client:run(ns.Print, "100% sure")
  expect.equal(client:printed(), "Bench: 100% sure")
end)

Bench.inBoth("durations and counts read naturally", function(_, ns)
  local duration, count = ns.Text.duration, ns.Text.count
  expect.equal(ns.Lists.map({ 59, 60, 3660, 90000 }, duration), { "under a minute", "1m", "1h 1m", "1d 1h" })
  expect.equal({ count(1, "kill"), count(0, "kill"), count(2, "boss", "bosses") }, { "1 kill", "0 kills", "2 bosses" })
end)

Bench.inBoth("slash commands go by their longest name, in any case", function(client, ns)
  local calls = {}
  local function record(name)
    return function(rest)
      table.insert(calls, name .. ":" .. rest)
    end
  end
  ns.Slash.register({
    names = { "/wb", "/bench" },
    commands = {
      { name = "team", help = "list teams", run = record("team") },
      { name = "team add", aliases = { "t+" }, args = "<a|b>", help = "add one", run = record("add") },
    },
  })
  client:slash("/wb team"):slash("/BENCH Team  ADD  Ørn Two "):slash("/wb t+ x"):slash("/wb team addition")
  expect.equal(calls, { "team:", "add:Ørn Two", "add:x", "team:addition" })
  expect.has(client:slash("/wb |Hteams"):printed(), 'There is no command "|Hteams". /wb help lists them.')
  expect.has(client:slash("/wb help"):printed(), "/wb team add <a|b> - add one (also t+)")
end)

local function open(text)
  local client = Bench.client("tbc", "", { saved = { RaidbookBench = text } }):login()
  local Saved = client.ns.RaidbookBench.Saved
  local db = client:run(Saved.open, {
    name = "RaidbookBenchDB",
    version = 2,
    fresh = function()
      return { notes = {} }
    end,
    upgrades = {
      function(old)
        old.notes, old.note = { { text = old.note } }, nil
        old.notes[1].text = old.notes[1].text:upper()
      end,
    },
    check = function(found)
      return Saved.mismatch(found, { notes = { ["*"] = { text = "string", at = "number?" } } })
    end,
  })
  return db, client
end

it("a saved variable starts fresh, or is upgraded with its unknown fields", function()
  expect.equal(open("RaidbookBenchDB = nil"), { version = 2, notes = {} })
  local db, client = open('RaidbookBenchDB = { version = 1, note = "a", extra = true }')
  expect.equal(db, { version = 2, notes = { { text = "A" } }, extra = true })
  expect.equal(client:reload().env.RaidbookBenchDB, db)
end)

for text, message in pairs({
  ["{ version = 3, notes = 1 }"] = "from a newer version",
  ["{ notes = {} }"] = "it has no version",
  ['"text"'] = "it has no version",
  ["false"] = "it has no version",
  ["{ version = 1, note = {} }"] = "version 1 could not be converted",
  ["{ version = 0 }"] = "version 0 could not be converted",
  ["{ version = 2, notes = { { at = 1 } } }"] = "notes.1.text is missing",
  ['{ version = 2, notes = { { text = "", at = "" } } }'] = "notes.1.at is not a number",
}) do
  it("refuses " .. text .. " and writes it back unchanged", function()
    local db, client = open("RaidbookBenchDB = " .. text)
    expect.equal(db, nil)
    expect.has(client:printed(), message)
    expect.equal(client:reload().env.RaidbookBenchDB, loadstring("return " .. text)())
  end)
end

Bench.inBoth("lists are searched from the front, read by field and united", function(_, ns)
  local Lists = ns.Lists
  local rows = { { id = 1 }, { id = 2, on = true }, { id = 3, on = true } }
  expect.equal(Lists.first(rows, Lists.field("on")), rows[2])
  expect.equal(Lists.first(nil, Lists.field("on")), nil)
  expect.equal(Lists.union({ { a = 1 }, nil, { a = 2, b = 3 } }), { a = true, b = true })
  expect.equal(ns.Text.matches("a,,b,", "([^,]*),"), { "a", "", "b" })
end)

Bench.inBoth("a lazy window is built only when it is first shown", function(client, ns)
  local builds = 0
  local lazy = ns.UI.Lazy(function()
    builds = builds + 1
    return ns.UI.Window({ key = "lazy", title = "Lazy", width = 200, content = ns.UI.Label({ text = "Here" }) })
  end)
  client:run(lazy.hide)
  client:run(lazy.refresh)
  expect.equal({ builds, not lazy.isShown() }, { 0, true })
  client:run(lazy.show)
  expect.has(client:text(), "Here")
  client:run(lazy.toggle)
  expect.equal({ builds, not lazy.isShown() }, { 1, true })
end)
