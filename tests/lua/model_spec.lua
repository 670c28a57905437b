local models = require "tests.support.models"
local sandbox = require "sandbox"
local support = require "tests.support"

local function error_of_run(run, knobs, options)
  local model = sandbox.model { name = "m", knobs = knobs, run = run }
  return support.error_of(model.run, model, options)
end

describe("a designer's model", function()
  local model = sandbox.model {
    knobs = {
      hp = 40,
      crit = { 0.5, min = 0, max = 1 },
      scale = { 2, type = "real" },
      weapon = { "bow", choices = { "sword", "bow" } },
      hard = false,
    },
    run = function(knobs)
      return {
        whole = math.type(knobs.hp) == "integer" and math.type(knobs.scale) == "float",
        armed = knobs.weapon == "sword",
        easy = knobs.hard == false,
      }
    end,
  }

  it("gives run each knob in its own type", function()
    support.assert_holds({ whole = 1, armed = 0, easy = 1, method = "exact" }, model:run().summary)
    local other = model:with { hp = 60.0, weapon = "sword", hard = true }
    support.assert_holds({ whole = 1, armed = 1, easy = 0 }, other:run().summary)
    assert.equal(40, model.knobs.hp)
    assert.is_true(other.knobs.hard)
  end)

  it("refuses what a knob cannot take", function()
    for message, changes in pairs {
      ['unknown knob "hpp" (did you mean "hp"?)'] = { hpp = 1 },
      ["hp: expected a whole number, got 1.5"] = { hp = 1.5 },
      ["hp: expected a whole number, got 1e+300"] = { hp = 1e300 },
      ["crit: expected a number from 0 to 1, got 2"] = { crit = 2 },
      ["scale: expected a number, got NaN"] = { scale = 0 / 0 },
      ['weapon: expected "sword" or "bow", got "swrod" (did you mean "sword"?)'] = {
        weapon = "swrod",
      },
    } do
      assert.equal(message, support.error_of(model.with, model, changes))
    end
  end)

  it("keeps knobs read-only, and catches a mistyped one", function()
    assert.matches("read%-only", support.error_of(function() model.knobs.hp = 1 end))
    assert.matches("read%-only", error_of_run(function(knobs) knobs.hp = 1 end, { hp = 1 }))
    local problem = error_of_run(function(knobs) return { x = knobs.helth } end, { health = 1 })
    assert.matches('^unknown knob "helth" %(did you mean "health"%?%)', problem)
  end)

  it("finds a metric that only a rare trial gives", function()
    local rare = sandbox.model {
      run = function(_, rng) return { always = 1, jackpot = rng:chance(0.01) and 50 or nil } end,
    }
    local row = rare:run({ metrics = { "jackpot" } })[1]
    assert.equal(50, row.mean)
    assert.near(10, row.trials, 9)
    assert.equal(
      'unknown metric "alwys" (did you mean "always"?): no trial of model returned it',
      support.error_of(rare.run, rare, { metrics = { "alwys" } })
    )
  end)

  it("holds a trial to the declared metrics", function()
    local function declared(result)
      local rules = sandbox.model {
        metrics = { win = "share", ally = "number" },
        run = function() return result end,
      }
      return rules:run()
    end
    assert.same({ "ally", "win" }, declared({ win = true }):column "metric")
    assert.equal(sandbox.null, declared({ win = true }).summary.ally)
    assert.matches(
      "run returned 2 for win; its ceiling is 1",
      support.error_of(declared, { win = 2 })
    )
    assert.matches(
      'unknown metric "wni" %(did you mean "win"',
      support.error_of(declared, { wni = 1 })
    )
  end)

  it("says what was wrong with a result", function()
    assert.matches("^run returned nothing; expected a table", error_of_run(function() end))
    assert.matches("^run returned NaN for x;", error_of_run(function() return { x = 0 / 0 } end))
    assert.matches("^run returned inf for x;", error_of_run(function() return { x = 1 / 0 } end))
    assert.matches(
      "^run returned a function for x;",
      error_of_run(function() return { x = print } end)
    )
    assert.matches("name of a knob", error_of_run(function() return { hp = 1 } end, { hp = 1 }))
  end)

  it("names the trial that failed, and that trial fails again alone", function()
    local flaky = sandbox.model {
      name = "flaky",
      knobs = { hp = 1 },
      run = function(_, rng) return { x = rng:chance(0.01) and error "boom" or 1 } end,
    }
    local problem = support.error_of(flaky.sweep, flaky, { hp = { 5 } }, { seed = 3 })
    local trial, replay = problem:match "^boom\n  in trial (%d+); replay it with (.*)$"
    assert.equal(
      ("flaky:with({ hp = 5 }):sample { seed = 3, first = %d, trials = 1 }"):format(trial),
      replay
    )
    assert.equal(problem, support.error_of(load(replay, "", "t", { flaky = flaky })))
    assert.equal(trial - 1, #flaky:sample { seed = 3, trials = trial - 1 })
  end)

  it("warns when the rules keep state", function()
    local calls = 0
    local counter = sandbox.model {
      name = "counter",
      run = function()
        calls = calls + 1
        return { x = calls }
      end,
    }
    assert.matches("^WARN counter keeps state", support.warnings_of(counter.run, counter)[1])
    assert.same({}, (support.warnings_of(models.coin.run, models.coin)))
  end)

  it("notices a pity counter kept outside run", function()
    local pity = 0
    local gacha = sandbox.model {
      run = function(_, rng)
        pity = (pity >= 49 or rng:chance(0.01)) and 0 or pity + 1
        return { hit = pity == 0 }
      end,
    }
    assert.matches("keeps state", support.warnings_of(gacha.run, gacha, { trials = 20000 })[1])
  end)

  it("is sampled when a model that it calls is", function()
    local campaign = sandbox.model {
      run = function() return { won = models.coin:sample({ trials = 1 })[1].heads } end,
    }
    assert.near(0.5, campaign:run({ trials = 400 }).summary.won, 0.1)
  end)

  it("may use another model without disturbing its own stream", function()
    local function outer(is_nested)
      return sandbox.model {
        run = function(_, rng)
          local first = rng:float()
          if is_nested then models.coin:run { trials = 3, seed = 1 } end
          return { x = first + math.random() }
        end,
      }
    end
    assert.same(
      outer(false):sample({ trials = 5 }):column "x",
      outer(true):sample({ trials = 5 }):column "x"
    )
  end)
end)

describe("rng", function()
  local function mean(draw)
    return sandbox
      .model({ run = function(_, rng) return { x = draw(rng) } end })
      :run({ trials = 20000 })[1]
  end
  local function assert_mean(expected, draw)
    local row = mean(draw)
    assert.near(expected, row.mean, row.high - row.low)
  end

  it("draws what it says", function()
    assert_mean(3.5, function(rng) return rng:int(1, 6) end)
    assert_mean(3.5, function() return math.random(6) end)
    assert_mean(4, function(rng) return rng:pick { 1, 1, 10 } end)
    assert_mean(0.1, function(rng) return rng:weighted { common = 9, rare = 1 } == "rare" end)
    assert_mean(1.75, function(rng) return rng:weighted { 1, 3 } end)
    assert_mean(1 / 6, function(rng) return table.concat(rng:shuffle { 1, 2, 3 }) == "123" end)
    assert_mean(104, function(rng) return rng:normal(10, 2) ^ 2 end)
  end)

  it("explains a wrong call", function()
    assert.matches(
      "^write rng:int%(...%) with a colon",
      error_of_run(function(_, rng) rng.int(1, 6) end)
    )
    assert.matches(
      "^rng:chance%(30%): expected a number from 0 to 1",
      error_of_run(function(_, rng) rng:chance(30) end)
    )
    assert.matches("not all 0", error_of_run(function(_, rng) rng:weighted { 0, 0 } end))
  end)
end)

describe("Lua itself", function()
  it("walks numbers, then strings, in order", function()
    local keys = {}
    for key in pairs { "x", b = 1, a = 1, [10] = 1, [-1.5] = 1, [true] = 1 } do
      keys[#keys + 1] = key
    end
    assert.same({ -1.5, 1, 10, "a", "b", true }, keys)
  end)

  it("skips a field that was cleared on the way", function()
    local fields, seen = { a = 1, b = 2, c = 3 }, ""
    for key in pairs(fields) do
      fields.b, seen = nil, seen .. key
    end
    assert.equal("ac", seen)
  end)

  it("sorts stably", function()
    local items = sandbox.range(1, 200)
    table.sort(items, function(a, b) return a % 2 < b % 2 end)
    assert.same({ 2, 4, 200, 1, 199 }, { items[1], items[2], items[100], items[101], items[200] })
  end)

  it("has ranges without rounding dust", function()
    assert.same({ 0.1, 0.2, 0.3 }, sandbox.range(0.1, 0.3, 0.1))
    assert.same({ 5, 3, 1 }, sandbox.range(5, 0, -2))
    assert.matches("the step is 0", support.error_of(sandbox.range, 1, 2, 0))
    assert.matches("away from 1", support.error_of(sandbox.range, 2, 1))
    assert.matches("limit", support.error_of(sandbox.range, 1, 1e12))
  end)
end)

describe("findings", function()
  local function own(found)
    local function findings() return found end
    return sandbox.model { name = "m", run = function() return { x = 1 } end, findings = findings }
  end
  local function refusal(model, options) return support.error_of(model.findings, model, options) end

  it("have their options checked, even where nothing is sampled", function()
    local chest = sandbox.rewards.schedule { kind = "fixedRatio", every = 2 }
    for _, model in ipairs { sandbox.flow.load { 20, 30 }, chest, own {} } do
      assert.matches('^trials: expected .*, got "many"', refusal(model, { trials = "many" }))
      assert.matches('^unknown method "guess"', refusal(model, { method = "guess" }))
    end
  end)

  it(
    "of a level curve say that flow is a proxy",
    function() assert.matches("flow is a proxy", tostring(sandbox.flow.load({ 20, 90 }):findings())) end
  )

  it("of a designer need a code and a message, and are by default about the model", function()
    local slow = { code = "slow", complaint = "boring", message = "it drags" }
    assert.equal("m", own({ slow }):findings()[1].where)
    assert.matches("^findings: expected a list", refusal(own(slow)))
    local mute = { code = "slow", complaint = "boring" }
    assert.matches("^findings%[2%].message: expected text", refusal(own { slow, mute }))
    local nameless = { message = "it drags", complaint = "boring" }
    assert.matches("^findings%[1%].code: expected text", refusal(own { nameless }))
  end)
end)
