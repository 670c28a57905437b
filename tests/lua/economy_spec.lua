local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

--- Wages of 100 against rent of 40, with tools at 150, 225, 338, 506, 759, ...
local function town(changes, options)
  local rules = {
    sessions = 20,
    currencies = { { id = "gold", start = 10 } },
    sources = { { id = "wages", currency = "gold", amount = 100 } },
    sinks = { { id = "rent", currency = "gold", amount = 40 } },
    purchases = { { id = "tool", currency = "gold", price = 150, growth = 1.5, limit = 10 } },
  }
  return sandbox.economy.load(lists.merge(rules, changes), options)
end

local function refusal(changes) return support.error_of(town, changes) end

local function codes(economy) return economy:findings():column "code" end

describe("an economy without randomness", function()
  it("matches arithmetic", function()
    local result = town():run().summary
    support.assert_holds({
      method = "exact",
      ["earned.gold"] = 2000,
      ["spent.gold"] = 800 + 150 + 225 + 338,
      ["final.gold"] = 497,
      ["ratio.gold"] = 2000 / 1513,
      ["sessionsTo.tool"] = 3,
      ["bought.tool"] = 3,
      longestWait = 8,
    }, result)
    assert.same({ 3, 7, 12, sandbox.null }, town():purchases():head(4):column "p50")
    assert.same({ 70, 130, 40, 100 }, town():balances():head(4):column "mean")
    assert.equal(30, #town():with({ sessions = 30 }):series "balance.gold")
  end)

  it("keeps the order of a session: sources, converters, sinks, purchases, caps", function()
    local economy = town {
      sessions = 2,
      currencies = { { id = "gold", reserve = 25 }, { id = "gems", cap = 9 } },
      converters = { { id = "buy", from = "gold", cost = 30, to = "gems", amount = 8, limit = 5 } },
      sinks = { { id = "rent", currency = "gold", amount = 70, every = 2 } },
      purchases = { { id = "hat", currency = "gems", price = 12 } },
    }
    -- 100 gold trades twice for 16 gems, which buy the hat; 140 trades thrice, and 50 pays no rent.
    assert.same({ 40, 0, 4, 9 }, economy:balances():column "mean")
    assert.same({ 200, 12 }, economy:ledger():column "spent")
    assert.same({ 1, 0 }, economy:ledger():column "shortSessions")
  end)

  it("follows its policy", function()
    local function buy(id, price) return { id = id, currency = "gold", price = price } end
    local shop = town({ sinks = {}, purchases = { buy("b", 200), buy("c", 100), buy("a", 30) } }, {
      policies = { patient = function(player) return player.session >= 5 and "c" or nil end },
    })
    local function sessions(name) return shop:with({ policy = name }):purchases():column "p50" end
    local never = sandbox.null
    assert.same({ 4, 2, 1 }, sessions "cheapest")
    assert.same({ 4, 1, 2 }, sessions "dearest")
    assert.same({ 2, 3, 4 }, sessions "inOrder")
    assert.same({ never, never, never }, sessions "none")
    assert.same({ never, 5, never }, sessions "patient")
  end)

  it("lets solve give a cap to a currency that has none", function()
    local spilling = town { purchases = {} }
    local answer = spilling:solve({ ["final.gold"] = { max = 300 } }, { knobs = { "gold.cap" } })
    assert.same({ knob = "gold.cap", to = 300 }, answer[1])
  end)

  it("raises a source from the session after a purchase", function()
    local farm = { id = "farm", currency = "gold", price = 60, limit = 2, raises = "wages", by = 5 }
    local result = town({ sessions = 4, purchases = { farm } }):run().summary
    assert.equal(100 + 105 + 110 + 110, result["earned.gold"])
  end)
end)

describe("an economy with luck", function()
  local economy = sandbox.economy.load "config/economy.json"

  it("earns what its rules lead one to expect", function()
    local earned = economy:run({ metrics = "earned.gems", trials = 4000 })[1]
    assert.near(60 * 4 * 0.6 + 8 * 25, earned.mean, earned.high - earned.low)
  end)

  it("counts the players who reach each copy", function()
    local buyers = economy
      :sample({ metrics = "bought.dock", trials = 200 })
      :where(function(player) return player["bought.dock"] >= 7 end)
    local seventh = economy:purchases({ trials = 200 }):where({ purchase = "dock", copy = 7 })[1]
    assert.is_true(#buyers > 0 and #buyers < 200)
    assert.equal(#buyers / 200, seventh.reached)
  end)

  it("gives each currency the series that it has alone", function()
    local together = economy:balances({ trials = 50 }):where { currency = "gems" }
    local alone = economy:series("balance.gems", { trials = 50 })
    for _, name in ipairs { "mean", "low", "p5", "p95" } do
      assert.same(alone:column(name), together:column(name))
    end
  end)

  it("leaves nothing of one case in the next", function()
    local metrics = { "balance.gems[60]", "boughtAt.costume[3]" }
    local grid = economy:sweep(
      { sessions = { 60, 59 }, ["costume.limit"] = { 3, 2 } },
      { metrics = metrics, trials = 3 }
    )
    local function is_defined(name)
      return lists.map(grid:column(name), function(value) return value ~= sandbox.null end)
    end
    assert.same({ true, false, true, false }, is_defined(metrics[1]))
    assert.same({ true, true, false, false }, is_defined(metrics[2]))
  end)

  it("keeps its players' luck in step when another flow changes", function()
    local changes = { ["orders.spread"] = 0, ["treasure.chance"] = 1, ["repairs.every"] = 3 }
    local moved = economy:compare(changes, { metrics = "earned.gems", trials = 200 })[1]
    assert.same({ 0, 0, 0 }, { moved.delta, moved.low, moved.high })
  end)

  it("shows a policy the player, and gives it luck of its own", function()
    local seen
    local function coin_toss(player, rng)
      seen = seen or player
      return rng:chance(0.5) and "workshop" or nil
    end
    local tossing = sandbox.economy.load("config/economy.json", { policies = { toss = coin_toss } })
    local options = { metrics = { "earned.gems", "bought.workshop" }, trials = 50 }
    local moved = tossing:compare({ policy = "toss" }, options)
    assert.equal(0, moved[1].high)
    assert.is_true(moved[2].result > 10)
    assert.same({ workshop = 200, dock = 30, costume = 40 }, seen.price)
    assert.same({ 1, 0, 5 }, { seen.session, seen.owned.dock, math.min(seen.balance.gems, 5) })
  end)
end)

describe("an economy's findings", function()
  local function exchange(...)
    local currencies = { { id = "gold" }, { id = "a" }, { id = "b" }, { id = "c" } }
    local converters = lists.map({ ... }, function(trade)
      local cost, from, amount, to = trade:match "(%d+) (%a+) > (%d+) (%a+)"
      return {
        id = from .. to,
        from = from,
        to = to,
        cost = tonumber(cost),
        amount = tonumber(amount),
        chance = 0,
      }
    end)
    return town { currencies = currencies, converters = converters }
  end

  it("are none when it is sound", function()
    assert.same({}, codes(town()))
    assert.same({}, codes(town():with { ["wages.spread"] = 50, ["gold.reserve"] = 40 }))
    local rarely = { { id = "tax", currency = "gold", amount = 1100, every = 11 } }
    assert.same({}, codes(town { sessions = 21, sinks = rarely, purchases = {} }))
    assert.same({}, codes(exchange("10 a > 3 b", "7 b > 10 c", "3 c > 7 a")))
  end)

  it("name a profitable cycle, and a price that ends it", function()
    local economy = exchange("1 gold > 9 a", "10 a > 3 b", "7 b > 10 c", "30 c > 77 a")
    assert.same({
      code = "profitable-cycle",
      complaint = "no variety",
      where = "ab, bc and ca",
      message = "trading a → b → c → a makes a profit of 10% each time round",
      remedy = "raise ca.cost to 33 or more, or close one of the trades",
    }, economy:findings()[1])
    assert.same({}, codes(economy:with { ["ca.cost"] = 33 }))
    assert.same({}, codes(economy:with { ["bc.limit"] = 0 }))
    assert.equal(2, #exchange("1 a > 2 a", "1000000 b > 1 c", "1 c > 1000001 b"):findings())
  end)

  it("agree with a search of every cycle", function()
    local names = { "a", "b", "c", "gold" }
    for _ = 1, 60 do
      local trades, rates = {}, {}
      for pair = 0, 15 do
        local from, to, amount = names[pair // 4 + 1], names[pair % 4 + 1], math.random(1, 6)
        if from ~= to and math.random() < 0.5 then
          trades[#trades + 1], rates[from .. to] =
            ("4 %s > %d %s"):format(from, amount, to), amount / 4
        end
      end
      local function pays(start, at, worth, steps)
        if at == start and worth > 1 then return true end
        for _, to in ipairs(steps > 0 and names or {}) do
          if rates[at .. to] and pays(start, to, worth * rates[at .. to], steps - 1) then
            return true
          end
        end
      end
      local has_cycle = #lists.filter(names, function(name) return pays(name, name, 1, 4) end) > 0
      assert.equal(has_cycle, #exchange(table.unpack(trades)):findings() > 0)
    end
  end)

  it("name a runaway surplus, but not saving up", function()
    local findings = town():with({ ["tool.limit"] = 2 }):findings()
    assert.same({ "runaway-surplus" }, findings:column "code")
    assert.matches("60 a session pile up with nothing to buy, reaching 835", findings[1].message)
    local castle = { { id = "castle", currency = "gold", price = 1200, limit = 2 } }
    assert.same({}, codes(town { purchases = castle, droughtSessions = 20, sessions = 39 }))
  end)

  it("name a starved player", function()
    local findings = town():with({ ["rent.amount"] = 105 }):findings()
    assert.same({ "starvation", "purchase-drought", "out-of-reach" }, findings:column "code")
    assert.matches("cannot pay what they owe in 18 of 20 sessions", findings[1].message)
    assert.same({ "purchase-drought" }, codes(town():with { ["tool.growth"] = 20 }))
  end)
end)

describe("a wrong economy", function()
  local function tool(fields)
    return { purchases = { lists.merge({ id = "tool", currency = "gold", price = 100 }, fields) } }
  end

  it("is refused with its place and cause", function()
    assert.equal(
      'purchases[1] (in "tool"): unknown currency "glod" (did you mean "gold"?)',
      refusal(tool { currency = "glod" })
    )
    assert.matches('unknown source "rent"', refusal(tool { raises = "rent", by = 1 }))
    assert.matches("raises and by go together", refusal(tool { by = 1 }))
    assert.matches('"wages" is listed twice', refusal(tool { id = "wages" }))
    local function wages(fields)
      return { sources = { lists.merge({ id = "wages", currency = "gold", amount = 5 }, fields) } }
    end
    assert.matches("from 0 to 1, got 20", refusal(wages { chance = 20 }))
  end)

  it("takes whatever the knobs take, with a warning where it looks like a slip", function()
    local wages = { id = "wages", currency = "gold", amount = 100, spread = 101 }
    for warning, case in pairs {
      ["start is 10, above the cap of 5"] = {
        { currencies = { { id = "gold", start = 10, cap = 5 } } },
        { ["gold.cap"] = 5 },
      },
      ["spread of 101 would take"] = { { sources = { wages } }, { ["wages.spread"] = 101 } },
      ["growth does nothing"] = { tool { price = 150, growth = 1.5 }, { ["tool.limit"] = 1 } },
    } do
      local warnings, from_file = support.warnings_of(town, case[1])
      assert.matches(warning, warnings[1])
      assert.same(town():with(case[2]):run().summary, from_file:run().summary)
    end
  end)

  it("may not overflow, in its file or through with", function()
    assert.equal(
      'purchases[1] (in "tool"): the price would overflow: growing 2 times a copy from 100, it '
        .. "passes the limit of 1,000,000,000,000,000 after 44 copies; lower growth or limit",
      refusal(tool { growth = 2, limit = 45 })
    )
    local longer = town(tool { growth = 2, limit = 44 }):with { ["tool.limit"] = 45 }
    assert.matches("^tool: the price would", support.error_of(longer.balances, longer))
    assert.equal(1210, longer:with({ ["tool.growth"] = 1, policy = "none" }):ledger()[1].final)
    local rich = { { id = "mint", currency = "gold", amount = 1e12 } }
    assert.matches('in "gold".*balance could overflow', refusal { sessions = 1001, sources = rich })
  end)

  it("may not have more balances or copies than can be listed", function()
    local three = { { id = "gold" }, { id = "a" }, { id = "b" } }
    assert.equal(
      "sessions: sessions times currencies come to 300,000, over the limit of 200,000",
      refusal { sessions = 100000, currencies = three }
    )
    local shelves = lists.map(
      sandbox.range(1, 21),
      function(id) return { id = id, currency = "gold", price = 1, limit = 10000 } end
    )
    assert.matches("copies on sale come to 210,000", refusal { purchases = shelves })
  end)

  it("may not unset what a purchase adds to a source", function()
    local farm = town(tool { raises = "wages", by = 5 })
    local unset = { ["tool.by"] = sandbox.null }
    assert.matches("expected a whole number", support.error_of(farm.with, farm, unset))
  end)

  it("says which policy asked for what is not on sale", function()
    local odd = town({ policy = "odd" }, { policies = { odd = function() return "tol" end } })
    assert.matches('policy odd: unknown purchase "tol" %(did you', support.error_of(odd.run, odd))
  end)
end)

describe("a currency with a cap", function()
  it("has a surplus when its income spills over", function()
    local findings = sandbox.economy
      .load({
        sessions = 30,
        currencies = { { id = "c", cap = 200 } },
        sources = { { id = "s", currency = "c", amount = 100 } },
        sinks = { { id = "k", currency = "c", amount = 10 } },
      })
      :findings()
    assert.matches("^2,?500 of the 3,?000 earned is lost to the cap", findings[1].message)
  end)
end)

describe("a ledger", function()
  it("has every interval of a sampled run, and none when exact", function()
    assert.equal(7, #town():ledger():names())
    local lucky =
      town { sources = { { id = "wages", currency = "gold", amount = 100, spread = 9 } } }
    local row, run = lucky:ledger()[1], lucky:run({ metrics = "final.gold" })[1]
    assert.same({ run.mean, run.low, run.high }, { row.final, row.finalLow, row.finalHigh })
  end)
end)
