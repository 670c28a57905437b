local honesty = require "tests.support.honesty"
local models = require "tests.support.models"
local sandbox = require "sandbox"
local support = require "tests.support"

--- A share from few seeds may pass its limit by two standard errors.
local function at_most(limit, seeds, share)
  assert.is_true(share <= limit + 2 * math.sqrt(limit * (1 - limit) / seeds), tostring(share))
end

local function quietly(method, model, ...)
  return select(2, support.warnings_of(model[method], model, ...))
end

local function rules(run, metrics) return sandbox.model { run = run, metrics = metrics } end

local loot = sandbox.model {
  knobs = { odds = 0.001, prize = 10000, luck = 1 },
  run = function(knobs, rng)
    local jackpot, luck = rng:chance(knobs.odds), rng:normal(0, knobs.luck)
    return { gold = luck + (jackpot and knobs.prize or 0), rich = jackpot, turns = rng:int(1, 6) }
  end,
}

describe("an interval", function()
  for name, distribution in pairs(honesty.DISTRIBUTIONS) do
    it("holds or is flagged for " .. name, function()
      local precise = { tolerance = distribution.tolerance, max_trials = 5000 }
      for _, options in ipairs { {}, precise } do
        local honest, flagged = honesty.coverage(distribution, 50, options)
        at_most(0.08, 50, 1 - honest)
        if distribution.is_ordinary then at_most(0.02, 50, flagged) end
      end
    end)
  end

  it("is as wide as the confidence asks", function()
    local model = rules(function(_, rng) return { win = rng:chance(0.5), x = rng:float() } end)
    local function widths(frame, low, high) return frame[#frame][high] - frame[#frame][low] end
    for columns, experiment in pairs {
      [{ "low", "high" }] = function(options) return model:run(options) end,
      [{ "headsLow", "headsHigh" }] = function(options)
        return models.coin:sweep({ p = { 0.5 } }, options)
      end,
      [{ "low", "high" }] = function(options) return models.coin:compare({ p = 0.7 }, options) end,
    } do
      local usual, wide = experiment {}, experiment { confidence = 0.99 }
      local ratio = widths(wide, table.unpack(columns)) / widths(usual, table.unpack(columns))
      assert.near(2.5758 / 1.96, ratio, 0.005)
      assert.equal(0.99, wide.summary.confidence)
      assert.matches("intervals are 99%", tostring(wide), 1, true)
    end
    assert.matches("such as 0.99, got 99", support.error_of(model.run, model, { confidence = 99 }))
  end)
end)

describe("a long shot", function()
  it("makes unreliable only what it moves, with one warning", function()
    local warnings, result = support.warnings_of(loot.run, loot, { seed = 2 })
    assert.same({ "gold" }, result.summary.unreliable)
    assert.equal(1, #warnings)
    assert.matches("chance of 0.001 at .*trust_spec.lua:%d+ .* about 100,000 trials", warnings[1])
  end)

  it("is left alone where it changes little", function()
    assert.is_nil(loot:with({ prize = 1 }):run({ seed = 2 }).summary.unreliable)
    local lives = rules(function(_, rng) return { lives = rng:chance(0.0001) and 0 or 3 } end, {
      lives = { min = 0, max = 3 },
    })
    assert.is_nil(lives:run().summary.unreliable)
  end)

  it("spoils a share only by coming up more often than the interval allows", function()
    local lucky = quietly("run", loot, { metrics = "rich" })
    assert.same({ 0.003, { "rich" } }, { lucky[1].mean, lucky.summary.unreliable })
    assert.is_nil(loot:run({ metrics = "rich", seed = 2 }).summary.unreliable)
  end)

  it("is found behind other chances, in a table, and where few trials reach it", function()
    for _, wins in ipairs {
      function(rng) return rng:chance(0.1) and rng:chance(0.05) and rng:chance(0.02) end,
      function(rng) return rng:weighted { junk = 9999, gem = 1 } == "gem" end,
      function(rng) return rng:int(1, 200) == 1 and rng:chance(0.01) end,
      function(rng) return not rng:stream("drops"):chance(0.9999) end,
    } do
      local model = rules(function(_, rng) return { gold = wins(rng) and 1e6 or rng:int(1, 9) } end)
      local result = quietly("run", model)
      assert.is_true(result[1].high < 9, "this seed never wins")
      assert.same({ "gold" }, result.summary.unreliable)
    end
  end)

  it("leaves no trace of the trials in which it was forced", function()
    local model = rules(function(_, rng)
      if rng:chance(1e-9) then error "never" end
      return { x = rng:float(), crown = rng:chance(1e-9) or nil }
    end)
    assert.same({ "x" }, model:run():column "metric")
  end)

  it("is looked for though only one value of a text is asked for", function()
    local model = rules(function(_, rng) return { drop = rng:chance(0.01) and "gem" or "junk" } end)
    assert.near(0.01, model:run({ metrics = "drop.gem", seed = 2 })[1].mean, 0.008)
  end)

  it("is reported by the experiments with many cases", function()
    assert.same({ "gold" }, quietly("sweep", loot, { odds = { 0.5, 0.0001 } }).summary.unreliable)
    assert.is_nil(loot:sweep({ odds = { 0.5, 0.2 } }).summary.unreliable)
    assert.same({ "gold" }, quietly("perturb", loot, { seed = 2 }).summary.unreliable)
    assert.same({ "gold" }, quietly("alignment", loot, { seed = 2 }).summary.unreliable)
    local indices = quietly("sensitivity", loot, { knobs = "luck", samples = 1024, seed = 2 })
    support.assert_holds({ unreliable = { "gold" }, converged = false }, indices.summary)
    assert.same(
      { "gold" },
      quietly("explain", loot, { prize = 5000 }, { seed = 2 }).summary.unreliable
    )
  end)

  it("keeps a run going until it is reliable, and is never converged or the same before", function()
    local precise = loot:with({ odds = 0.01 }):run { tolerance = { gold = 1000 } }
    support.assert_holds({ converged = true }, precise.summary)
    assert.is_true(precise.summary.trials >= 10000)
    local short = { tolerance = 1000, max_trials = 2000, metrics = "gold" }
    assert.is_false(quietly("run", loot, short).summary.converged)
    assert.equal("undecided", quietly("compare", loot, { odds = 0.002 }, short)[1].verdict)
  end)

  it("is no doubt on a difference that shows it, such as a change to critical hits", function()
    local hit = sandbox.model {
      knobs = { crit = 0.01 },
      run = function(knobs, rng)
        return { damage = rng:int(1, 8) * (rng:chance(knobs.crit) and 2 or 1) }
      end,
    }
    assert.is_nil(hit:compare({ crit = 0.02 }).summary.unreliable)
    assert.is_nil(hit:compare({ crit = 0.05 }).summary.unreliable)
  end)

  it("may hide in a difference, though the noise of each side covers it", function()
    local noisy, options = loot:with { luck = 1000, odds = 1e-5, prize = 0 }, { metrics = "gold" }
    local result = quietly("compare", noisy, { prize = 10000 }, options)
    assert.same({ 0, "undecided" }, { result[1].delta, result[1].verdict })
  end)
end)

describe("a heavy tail", function()
  it("is flagged at any scale, whatever draws it", function()
    for _, scale in ipairs { 1, 1e120 } do
      local model = rules(function(_, rng) return { x = scale / (rng:float() + 1e-9) } end)
      assert.matches(
        "^WARN x is unreliable: most of its variance",
        support.warnings_of(model.run, model)[1]
      )
    end
  end)
end)

describe("with nothing to find,", function()
  it(
    "compare seldom says differs",
    function() at_most(0.065, 150, honesty.false_differences(150, 0.05)) end
  )

  it(
    "alignment seldom finds an owner",
    function() at_most(0.07, 60, honesty.false_owners(60, 200)) end
  )
end)

describe("a clear difference", function()
  it("ends compare as soon as the interval is within the tolerance", function()
    local result = models.coin:compare({ p = 0.8 }, { tolerance = 0.03 })
    assert.same({ "differs", 1000 }, { result[1].verdict, result.summary.trials })
  end)
end)

describe("rules with luck of their own", function()
  local function own_dice()
    local state = 1
    return rules(function()
      state = state * 48271 % 2147483647
      return { win = state % 100 < 5 }
    end)
  end

  it("are sampled, though they draw nothing", function()
    local warnings, result = support.warnings_of(own_dice().run, own_dice(), { trials = 2000 })
    assert.equal("sampled", result.summary.method)
    assert.near(0.05, result.summary.win, 0.015)
    assert.matches("luck of its own", warnings[1])
  end)
end)
