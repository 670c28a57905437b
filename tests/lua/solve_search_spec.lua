local lists = require "sandbox.base.lists"
local models = require "tests.support.models"
local sandbox = require "sandbox"
local support = require "tests.support"

local formula = models.formula
local REAL, POSITIVE = { 1.0, min = -10, max = 10 }, { 5.0, min = 0.1, max = 20 }
local PLENTY = { runs = 20000 }

local function moved(answer)
  return answer:where(function(row) return row.from ~= row.to end):column "knob"
end

local function refusal(model, targets, options)
  local failure = support.failure_of(model.solve, model, targets, options)
  assert.equal("call", failure.kind)
  return failure.cause
end

--- Prices that are exactly 30 × level^1.2 at 30, 3 and 1.2.
local prices = formula({
  first = { 15.0, min = 1, max = 1e4 },
  growth = { 3.2, min = 2, max = 4 },
  power = { 0.0, min = 0, max = 3 },
}, function(knobs)
  local price, squares = {}, 0
  for level = 1, 60 do
    price[level] = knobs.first * (knobs.growth / 3) ^ (level - 1) * level ^ knobs.power
    squares = squares + math.log(price[level] / (30 * level ^ 1.2)) ^ 2
  end
  return { price = price, rms = math.sqrt(squares / 60) }
end)

describe("solve's search", function()
  it("takes over in a valley where the scan stalls", function()
    local answer = prices:solve { rms = { max = 0.05 } }
    assert.equal("met", answer.summary.status)
    assert.is_true(answer.model:run().summary.rms <= 0.05)
  end)

  it("follows Rosenbrock's valley, by the same steps on every platform", function()
    local answer = models.rosenbrock(5):solve({ height = { max = 0.1 } }, { runs = 3600 })
    assert.is_true(answer.model:run().summary.height <= 0.1)
    assert.same(
      { 338, 0.96, 0.93, 0.87, 0.76, 0.57 },
      { answer.summary.runs, table.unpack(answer:column "to") }
    )
  end)

  it("moves the one knob that does most, and no further than it must", function()
    local model = formula(
      { a = REAL, b = REAL, c = REAL },
      function(k) return { y = k.a + 5 * k.b } end
    )
    assert.same({ 1, 3, 1 }, model:solve({ y = { min = 16 } }, PLENTY):column "to")
  end)

  it("crosses plateaus, and takes choices and whole knobs", function()
    local whole = { 1, min = 0, max = 100000 }
    local model = formula(
      { n = whole, m = whole, size = { choices = { "s", "lll", "mm" } } },
      function(k) return { stairs = k.n // 7000, length = #k.size, sum = 3 * k.m + k.n } end
    )
    assert.same({ 1, 63000, "lll" }, model:solve({ stairs = 9, length = 3 }, PLENTY):column "to")
    assert.equal(414, model:solve({ sum = 414 }, PLENTY).summary.metrics.sum.mean)
  end)

  it("finds its way over rough ground, where every slope is 0", function()
    local _, knobs = models.many_knobs(3, REAL)
    local model = formula(knobs, function(k)
      local a, b, c = k.x001 + k.x002 - 7, k.x002 - k.x003 + 2, k.x001 - k.x002 - 1
      return { worst = math.floor(20 * math.max(math.abs(a), math.abs(b), math.abs(c))) }
    end)
    assert.equal("met", model:solve({ worst = 0 }, PLENTY).summary.status)
  end)

  it("keeps to a range that leaves out the working point", function()
    local options = { knobs = { x = { min = 4, max = 8 } }, runs = 100 }
    local answer = formula({ x = REAL }, function(k) return { y = k.x } end):solve(
      { y = { max = 9 } },
      options
    )
    assert.same({ 4, 1 }, { answer[1].to, answer.summary.metrics.y.before })
  end)
end)

describe("solve's targets", function()
  local trio = formula(
    { a = REAL, b = REAL, c = REAL },
    function(k) return { ["win.a"] = k.a, ["win.b"] = 3 * k.b, ["win.c"] = k.c + 4, turns = k.a } end
  )

  it("may be a pattern, which a name overrules", function()
    local answer = trio:solve { ["win.*"] = { min = 3, max = 6 }, ["win.c"] = 9 }
    assert.same({ 3, 1, 5 }, answer:column "to")
    assert.matches("met: win.%* meets 2 of 2 targets", tostring(answer))
    assert.equal("Moving a from 1 to 3 and c from 1 to 5 meets all 3 targets", answer:plot().title)
  end)

  it("may be a curve of many magnitudes, and print only the worst miss", function()
    local function wanted(level) return 30 * level ^ 1.2 end
    assert.same({ 30, 3, 1.2 }, prices:solve({ price = wanted }):column "to")
    local answer = prices:solve(
      { price = lists.map(sandbox.range(1, 60), wanted) },
      { tolerance = "5%" }
    )
    for level = 1, 60 do
      assert.near(1, answer.summary.metrics[("price[%d]"):format(level)].mean / wanted(level), 0.05)
    end
    assert.matches(
      "\nmet: price meets 60 of 60 targets; the worst is [^\n]*%% off%)\nexact$",
      tostring(answer)
    )
    assert.matches("<svg", answer:plot():svg())
  end)

  it("take few runs however long the curve, and leave alone the levels that fit", function()
    local model, curve = models.levels(120)
    local answer = model:solve({ seconds = curve }, { tolerance = "2%" })
    assert.is_true(answer.summary.status == "met" and answer.summary.runs < 100)
    local function one_bump(level) return level == 120 and 200 or level > 1 and 120 or nil end
    assert.same({ "x120" }, moved(model:solve({ seconds = one_bump }, { tolerance = "2%" })))
  end)

  it("are refused when they name nothing, or do not fit", function()
    assert.matches(
      'no metric matches "lose.%*"; there are turns, win.a',
      refusal(trio, { ["lose.*"] = 1 })
    )
    assert.matches("turns has no index", refusal(trio, { turns = { 1, 2 } }))
    assert.matches("expected a list of 60 targets, got 2", refusal(prices, { price = { 1, 2 } }))
    assert.matches("price%[1%]: expected a number", refusal(prices, { price = tostring }))
    assert.matches("tolerance: expected", refusal(trio, { turns = 1 }, { tolerance = "5" }))
    assert.matches("expected targets", refusal(trio, {}))
    assert.matches("not both", refusal(trio, {}, { minimise = "turns", maximise = "win.a" }))
    assert.matches("win is a group", refusal(trio, {}, { minimise = "win" }))
    assert.matches('did you mean "turns"', refusal(trio, {}, { minimise = "turn" }))
  end)

  it("say where it looked when they are impossible", function()
    local answer = trio:solve { ["win.*"] = { min = 12 } }
    assert.same(
      { "closest", 10, 4, 8 },
      { answer.summary.status, table.unpack(answer:column "to") }
    )
    assert.matches(
      "meets 2 of 3 targets; the worst is win.a, at 10 .*nothing nearer",
      tostring(answer)
    )
  end)
end)

describe("minimise and maximise", function()
  local field = formula(
    { a = POSITIVE, b = POSITIVE, c = POSITIVE },
    function(k)
      return { fence = k.a + 4 * k.b, area = k.a * k.b, bowl = (k.a - 3) ^ 2 + (k.b - 7.25) ^ 2 }
    end
  )

  it("find the best value that keeps the targets, and move nothing else", function()
    local least = field:solve({ area = { min = 16 } }, { minimise = "fence" })
    assert.same({ 8, 2, 5 }, least:column "to")
    assert.matches("lowest found: fence is 16; it was 25", tostring(least))
    local most = field:solve({ fence = { max = 24 } }, { maximise = "area" })
    assert.same({ "area", 12, 3, 5 }, { most.summary.maximised, table.unpack(most:column "to") })
  end)

  it(
    "need no target",
    function() assert.same({ 3, 7.25, 5 }, field:solve({}, { minimise = "bowl" }):column "to") end
  )

  it("work with dice", function()
    local model = formula(
      { p = { 0.1, min = 0, max = 1 } },
      function(k, rng) return { win = rng:chance(k.p), turns = 10 * k.p + rng:float() } end
    )
    local answer = model:solve({ win = { min = 0.6 } }, { minimise = "turns" })
    assert.equal("met", answer.summary.status)
    assert.near(0.66, answer[1].to, 0.06)
  end)
end)

describe("snap and runs", function()
  it("keeps each knob that moves to its step", function()
    local model = formula(
      { hp = { 40, min = 10, max = 100, step = 5 }, armour = { 3, step = 2 } },
      function(k) return { y = k.hp } end
    )
    assert.same({ 3, 47 }, model:solve({ y = { min = 47 } }):column "to")
    assert.same({ 3, 50 }, model:solve({ y = { min = 47 } }, { snap = true }):column "to")
    local steps = { first = 5, growth = 0.1, power = 0.1 }
    local answer = prices:solve({ rms = { max = 0.05 } }, { snap = true, knobs = steps })
    assert.same({ 30, 3, 1.2 }, answer:column "to")
  end)

  it("meets a wide range of a noisy model within 1,000 trials", function()
    local calls, met = 0, 0
    local model = formula({ hp = { 2.0, min = 0, max = 10 } }, function(k, rng)
      calls = calls + 1
      return { win = rng:chance(k.hp / 10) }
    end)
    for seed = 1, 40 do
      calls = 0
      local answer = model:solve({ win = { min = 0.55, max = 0.8 } }, { runs = 1000, seed = seed })
      assert.is_true(calls <= 1000)
      if answer.summary.status == "met" and math.abs(answer[1].to - 6.75) <= 1.25 then
        met = met + 1
      end
    end
    assert.is_true(met >= 37)
  end)

  it("gives the best so far when the budget runs out, however small", function()
    for _, runs in ipairs { 10, 11, 25, 60 } do
      local answer = models.rosenbrock(5):solve({ height = { max = 0.1 } }, { runs = runs })
      local height = answer.summary.metrics.height
      assert.same({ "closest", "runs" }, { answer.summary.status, answer.summary.stopped })
      assert.is_true(answer.summary.runs <= runs and height.mean < height.before)
      assert.matches("the budget of %d+ runs ran out", tostring(answer))
      assert.is_true(models.coin:solve({ heads = 0.9 }, { runs = runs }).summary.runs <= runs)
    end
  end)
end)

describe("a verdict with dice", function()
  local function capped(best)
    return formula(
      { hp = { 9, min = 9, max = 10 } },
      function(k, rng) return { win = rng:chance(best * k.hp / 10) } end
    )
  end

  it(
    "is not met for a target that is out of reach",
    function()
      assert.equal(
        "closest",
        capped(0.69):solve({ win = { min = 0.7 } }, { seed = 8 }).summary.status
      )
    end
  )

  it("adds trials, and is then undecided, for one on the very edge", function()
    local summary = capped(0.7):solve({ win = { min = 0.7 } }, { trials = 100 }).summary
    assert.same(
      { "undecided", 6400, false },
      { summary.status, summary.trials, summary.metrics.win.met }
    )
  end)

  it("is never met for an unreliable metric", function()
    local model = formula(
      { base = { 1, min = 1, max = 3 } },
      function(k, rng) return { pay = k.base + rng:float() + (rng:chance(1e-6) and 1e8 or 0) } end
    )
    local options = { trials = 100 }
    local warnings, answer = support.warnings_of(model.solve, model, { pay = { max = 9 } }, options)
    assert.same(
      { "undecided", { "pay" }, 1 },
      { answer.summary.status, answer.summary.unreliable, #warnings }
    )
    options.goals = { { "cheap", model = model, metric = "pay", max = 9 } }
    local said, review = support.warnings_of(sandbox.review, options)
    assert.same({ "undecided", 1 }, { review.summary.status, #said })
    assert.matches("which is unreliable", tostring(review))
  end)
end)
