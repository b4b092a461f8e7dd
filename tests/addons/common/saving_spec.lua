local Bench = require("common.bench")
local Client = require("client")

Bench.inBoth("each different string and number of a save is counted once", function(_, ns)
  local run = { name = "a", at = 1.5, done = true, never = 0 / 0 }
  local constants = ns.ConstantCount.of({ runs = { run, { name = "a", at = "1.5" } } })
  expect.equal(constants.count, #{ "runs", 1, 2, "name", "a", "at", 1.5, "1.5", "done", "never" })
  constants:remove(run)
  expect.equal(constants.count, #{ "runs", 1, 2, "name", "a", "at", "1.5" })
  constants:add("b")
  expect.equal(constants.count, 8)
end)

it("the fullest save that is said to fit loads, and one a little fuller does not", function()
  local ConstantCount = Bench.client("tbc"):login().ns.RaidbookBench.ConstantCount
  local function filled(count)
    local list = {}
    for number = 1, count do
      list[number] = number
    end
    return list, loadstring("Saved = {" .. table.concat(list, ",") .. "}") ~= nil
  end
  local list, loads = filled(ConstantCount.MOST)
  expect.equal({ ConstantCount.of(list):fits(), loads }, { true, true })
  list, loads = filled(2 ^ 18)
  expect.equal({ ConstantCount.of(list):fits(), loads }, { false, false })
end)

local RETAIL = { "Raidbook_Keys", "Raidbook_Lockouts" }

local function warnings(client)
  local named = {}
  for addon in client:printed():gmatch("copy (%S+)%.lua%.bak") do
    named[#named + 1] = addon
  end
  return named
end

for _, addon in ipairs(RETAIL) do
  it("a sibling's save shows that " .. addon .. "'s is lost, even on a new character", function()
    local client = Client.new({ flavour = "midnight", addons = RETAIL }):login():quit()
    expect.equal(warnings(client), {})
    client.saved[addon] = ("\0"):rep(500)
    expect.equal(warnings(client:login({ name = "Newalt" })), { addon })
    expect.equal(warnings(client:clearChat():reload()), {})
  end)
end

it("installing a second addon is no loss", function()
  local client = Client.new({ flavour = "midnight", addons = { RETAIL[1] } }):login():quit()
  client.places = RETAIL
  expect.equal(warnings(client:login()), {})
end)

it("an addon on its own knows of a loss within one sitting, or if the game reports it", function()
  local client = Client.new({ flavour = "midnight", addons = { RETAIL[1] } }):login():logout()
  client.saved[RETAIL[1]] = nil
  expect.equal(warnings(client:login({ name = "Newalt" })), { RETAIL[1] })
  client:quit():clearChat().saved[RETAIL[1]] = nil
  expect.equal(warnings(client:login({ name = "Third" })), {})
  client:quit().tooLarge = RETAIL[1]
  expect.equal(warnings(client:login({ name = "Fourth" })), { RETAIL[1] })
end)
