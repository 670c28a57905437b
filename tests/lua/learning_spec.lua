local sandbox = require "sandbox"
local support = require "tests.support"

local RARE = { "a", "b", "y", "z" }

--- Rules with rare metrics on both sides of the usual one, and how often they have been called.
local function rare_rules(declared)
  local count = { calls = 0 }
  local model = sandbox.model {
    knobs = { hp = { 2, min = 1, max = 4 } },
    metrics = declared,
    run = function(knobs, rng)
      count.calls = count.calls + 1
      local result = { m = rng:float() * knobs.hp }
      for _, name in ipairs(RARE) do
        result[name] = rng:float() < knobs.hp / 2000 and rng:int(1, 9) or nil
      end
      return result
    end,
  }
  return model, count
end

local EXPERIMENTS = {
  run = function(model) return model:run { trials = 4000 } end,
  sample = function(model) return model:sample { trials = 4000 } end,
  sweep = function(model) return model:sweep({ hp = { 1, 2, 4 } }, { trials = 3000 }) end,
  perturb = function(model) return model:perturb { trials = 3000 } end,
  compare = function(model) return model:compare({ hp = 4 }, { trials = 3000 }) end,
  alignment = function(model) return model:alignment { trials = 3000 } end,
  sensitivity = function(model) return model:sensitivity { samples = 1024, trials = 3 } end,
}

describe("metrics that the rules give late", function()
  for name, experiment in pairs(EXPERIMENTS) do
    local function saved(model)
      return support.saved(select(2, support.warnings_of(experiment, model)), "result.csv")
    end

    it("cost " .. name .. " no trial, and give the figures of declared ones", function()
      local learning, count = rare_rules()
      local declared, plain = rare_rules { "a", "b", "m", "y", "z" }
      local expected = support.with_settings({ jobs = 1 }, saved, declared)
      assert.equal(expected, support.with_settings({ jobs = 1 }, saved, learning))
      assert.equal(plain.calls, count.calls)
    end)
  end

  it("give the same figures when workers meet them", function()
    local slow = sandbox.model {
      run = function(_, rng)
        local result = { m = rng:float() }
        for index = 1, 20 do
          result["rare" .. index] = rng:int(1, 20000) == 1 and index or nil
        end
        return result
      end,
    }
    local function saved() return support.saved(slow:run { trials = 30000 }, "result.csv") end
    assert.equal(
      support.with_settings({ jobs = 1 }, saved),
      support.with_settings({ jobs = 3 }, saved)
    )
  end)

  it("cost series no trial when they make a list longer", function()
    local calls = 0
    local model = sandbox.model {
      run = function(_, rng)
        calls = calls + 1
        local hp = { 1 }
        while rng:chance(0.5) do
          hp[#hp + 1] = #hp + rng:int(0, 2)
        end
        return { hp = hp }
      end,
    }
    local rows = support.with_settings({ jobs = 1 }, model.series, model, "hp", { trials = 8000 })
    assert.equal(1 + 8000 + 2 * 256, calls) -- it first looks for draws, and repeats some trials
    assert.is_true(#rows >= 12)
    support.assert_holds({ p5 = 3, p50 = 4, p95 = 5 }, rows[4])
  end)

  it("are passed over by explain if neither model gives them", function()
    local model = sandbox.model {
      knobs = { a = 0, b = 0 },
      run = function(knobs) return { x = knobs.a + knobs.b, odd = knobs.a ~= knobs.b or nil } end,
    }
    assert.same({ "x", "x" }, model:explain({ a = 1, b = 1 }):column "metric")
  end)

  it("belong to that experiment alone", function()
    local model = sandbox.model {
      knobs = { hp = 1 },
      run = function(knobs) return { x = knobs.hp, boss = knobs.hp > 5 and 1 or nil } end,
    }
    assert.same({ sandbox.null, 1 }, model:sweep({ hp = { 1, 9 } }):column "boss")
    assert.same({ "hp", "x" }, model:sweep({ hp = { 1, 2 } }):names())
  end)

  it(
    "may have a tolerance",
    function() assert.is_true(rare_rules():run({ tolerance = { z = 1 } }).summary.converged) end
  )
end)

describe("a metric of a designer's rules", function()
  it("gets a note if the summary already has its name", function()
    local model = sandbox.model { run = function() return { method = 3 } end }
    local notes = support.with_settings({ quiet = false }, support.warnings_of, model.run, model)
    assert.matches('the metric "method" .* summary.method', notes[1])
  end)

  it("is as long as the longest list that a trial gave", function()
    local model = sandbox.model {
      knobs = { a = 1.0 },
      run = function(knobs) return { seconds = { knobs.a, 2 * knobs.a, 3 * knobs.a } } end,
    }
    assert.equal(4, #model:sweep({ a = { 1 } }, { metrics = "seconds" }):names())
    assert.equal(
      "seconds[4]: no trial gave a list of more than 3 for seconds",
      support.error_of(model.solve, model, { ["seconds[4]"] = 5 })
    )
  end)
end)
