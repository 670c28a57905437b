-- `distribution`, and percentiles and `sd` as metrics.
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local EXACT = { method = "exact" }

local die = sandbox.model {
  name = "die",
  knobs = {
    sides = { 20, min = 4, max = 100 },
    bonus = { 0, min = 0, max = 10 },
    kind = { choices = { "flat", "low" } },
  },
  run = function(knobs, rng)
    local total = rng:int(1, knobs.sides) + knobs.bonus
    return { total = knobs.kind == "low" and total // 2 or total }
  end,
}

--- Exponential, so the percentile of share s is -scale * log(1 - s), and the sd is the scale.
local wait = sandbox.model {
  knobs = { scale = 1.0 },
  run = function(knobs, rng) return { time = -knobs.scale * math.log(1 - rng:float()) } end,
}

local function of(run, options) return sandbox.model({ run = run }):distribution("x", options) end

local function sum_of(frame, name)
  local sum = 0
  for _, value in ipairs(frame:column(name)) do
    sum = sum + value
  end
  return sum
end

describe("distribution", function()
  it("gives exact shares, both tails and the lowest value that reaches each percentile", function()
    local totals = die:distribution("total", EXACT)
    assert.same({ "value", "share", "atLeast", "atMost" }, totals:names())
    for value, row in ipairs(totals) do
      assert.equal(value, row.value)
      assert.near(1 / 20, row.share, 1e-15)
      assert.near(value / 20, row.atMost, 1e-15)
      assert.near((21 - value) / 20, row.atLeast, 1e-15)
    end
    support.assert_holds({ p5 = 1, p50 = 10, p95 = 19, p99 = 20, method = "exact" }, totals.summary)
    assert.near(math.sqrt(399 / 12), totals.summary.sd, 1e-13)
  end)

  it("counts the very trials that sample shows", function()
    local options, seen = { trials = 700, seed = 3 }, {}
    local values = die:sample(options):column "total"
    for _, value in ipairs(values) do
      seen[value] = (seen[value] or 0) + 1
    end
    local totals = die:distribution("total", options)
    for _, row in ipairs(totals) do
      assert.equal(seen[row.value] / 700, row.share)
      assert.is_true(row.low < row.share and row.share < row.high)
    end
    table.sort(values)
    options.metrics = { "total.p95", "total.p12.5", "total.sd" }
    local asked = die:run(options).summary
    assert.same(
      { values[665], values[665], values[88] },
      { totals.summary.p95, asked["total.p95"], asked["total.p12.5"] }
    )
    assert.near(totals.summary.sd, asked["total.sd"], 1e-12)
  end)

  it("bins many real values, on round edges", function()
    local even = of(
      function(_, rng) return { x = 10 * rng:float() - 5 } end,
      { trials = 100000, confidence = 0.9999 }
    )
    assert.equal(50, #even)
    support.assert_holds({ value = -5, upTo = -4.8 }, even[1])
    for _, row in ipairs(even) do
      assert.is_true(row.low < 0.02 and 0.02 < row.high)
    end
    local prices = of(
      function(_, rng) return { x = rng:chance(0.1) and 0 or 10 ^ (30 * rng:float()) } end
    )
    assert.near(1, sum_of(prices, "share"), 1e-12)
    assert.equal(0, prices[1].value)
    assert.near(0.1 + 0.9 / 3, prices:where({ upTo = 1e10 })[1].atMost, 0.02)
    assert.matches("<svg", prices:plot():svg())
  end)

  it("takes rounding errors for one value, and leaves out what is not defined", function()
    local tenths = of(
      function(_, rng) return { x = rng:pick { 0.1 + 0.2, 0.3, 0.5, false } or nil } end,
      EXACT
    )
    assert.same({ 0.3, 0.5 }, tenths:column "value")
    assert.near(2 / 3, tenths[1].share, 1e-15)
    assert.equal(0.75, tenths.summary.defined)
  end)

  it("lists text from the likeliest", function()
    local drops = of(function(_, rng) return { x = rng:weighted { axe = 1, bow = 3 } } end, EXACT)
    assert.same(
      { { "bow", "axe" }, { 0.75, 0.25 } },
      { drops:column "value", drops:column "share" }
    )
    assert.equal("x is most often bow (75%)", drops:plot().title)
  end)

  it("names a peak only when it is beyond doubt", function()
    local function stat(_, rng) return { x = rng:roll "4d6kh3" } end
    assert.matches("^x is most often 13 ", of(stat, EXACT):plot().title)
    assert.matches("^x has a median of 12", of(stat, { trials = 1000 }):plot().title)
    assert.equal("x is always 7", of(function() return { x = 7 } end):plot().title)
  end)
end)

describe("percentiles and sd", function()
  it("have intervals that hold, alone and as differences", function()
    local SEEDS, held = 100, {}
    local truth = { ["time.p50"] = math.log(2), ["time.p95"] = math.log(20), ["time.sd"] = 1 }
    for seed = 1, SEEDS do
      local options = { metrics = { "time.p50", "time.p95", "time.sd" }, seed = seed }
      for scale, result in pairs {
        [1] = wait:run(options),
        [0.5] = wait:compare({ scale = 1.5 }, options),
      } do
        for _, row in ipairs(result) do
          local value, key = scale * truth[row.metric], row.metric .. " " .. scale
          held[key] = (held[key] or 0) + (row.low <= value and value <= row.high and 1 or 0)
        end
      end
    end
    for key, count in pairs(held) do
      assert.is_true(count / SEEDS >= 0.95 - 3 * math.sqrt(0.95 * 0.05 / SEEDS), key)
    end
  end)

  it("are paired, so that a plain shift has no noise", function()
    local shift = die:compare({ bonus = 2 }, { metrics = { "total.p50", "total.sd" } })
    support.assert_holds({ delta = 2, low = 2, high = 2, verdict = "differs" }, shift[1])
    support.assert_holds({ delta = 0, low = 0, high = 0, verdict = "same" }, shift[2])
  end)

  it("call the sd of a heavy tail unreliable", function()
    local heavy = sandbox.model { run = function(_, rng) return { x = math.exp(rng:normal()) } end }
    local _, result = support.warnings_of(heavy.run, heavy, { metrics = { "x.sd", "x.p50" } })
    assert.same({ "x.sd" }, result.summary.unreliable)
    assert.is_nil(wait:run({ metrics = "time.sd" }).summary.unreliable)
  end)

  it("are unreliable where too few trials lie beyond them", function()
    local warnings, result = support.warnings_of(wait.run, wait, { metrics = { "time.p99.9" } })
    assert.same({ "time.p99.9" }, result.summary.unreliable)
    assert.matches("needs about 20,000 trials", warnings[1])
    local sure = wait:run { metrics = { "time.p99.9" }, tolerance = 0.3 }
    assert.is_true(sure.summary.converged)
    assert.near(math.log(1000), sure.summary["time.p99.9"], 0.6)
    assert.matches(
      "cannot show the very end",
      support.error_of(wait.run, wait, { metrics = "time.p100" })
    )
  end)

  for _, method in ipairs { "exact", "sampled" } do
    it("work in every experiment when " .. method, function()
      local function with(more)
        more.method, more.metrics = method, more.metrics or { "total.p90" }
        return more
      end
      local slack = method == "exact" and 0 or 2
      local swept = die:sweep({ sides = { 10, 50 } }, with {})
      assert.near(9, swept[1]["total.p90"], slack)
      assert.near(45, swept[2]["total.p90"], slack)
      assert.equal(1, die:perturb(with { knobs = { "bonus" } })[1].delta)
      local owners =
        die:alignment(with { knobs = { "bonus" }, metrics = { "total.p90", "total.sd" } })
      assert.equal("own:total.p90", owners[1].owner)
      local indices = die:sensitivity(
        with { knobs = { "bonus", "sides" }, metrics = "total.sd", samples = 256, tolerance = 1 }
      )
      assert.near(0, indices[1].total, 1e-9)
      assert.near(1, indices[2].total, 0.1)
      local answer = die:solve(
        { ["total.p90"] = { min = 24 } },
        { method = method, knobs = { "bonus" } }
      )
      assert.equal("met", answer.summary.status)
      assert.is_true(answer.model.knobs.bonus >= 6 and answer.model.knobs.bonus <= 6 + 2 * slack)
      local parts = die:explain({ bonus = 3, sides = 40 }, with {})
      local whole = die:compare({ bonus = 3, sides = 40 }, with {})[1].delta
      assert.near(whole, sum_of(parts, "delta"), 1e-9)
      local rivals = die:dominance {
        options = "kind",
        against = { sides = { 20 } },
        metric = "total.p90",
        method = method,
      }
      assert.same({ "best", "beaten" }, rivals:column "reply")
      assert.near(18, rivals[1].mean, slack)
    end)
  end

  it("can be a goal, sampled or counted", function()
    local goal = { model = die, metric = "total.p90", knobs = { "bonus" } }
    local warnings, review = support.warnings_of(sandbox.review, {
      goals = {
        lists.merge(goal, { "kind", max = 25 }),
        lists.merge(goal, { "generous", min = 21, method = "exact" }),
      },
    })
    assert.same({ "met", "missed" }, review:goals():column "status")
    assert.matches("bonus=3 would meet it", table.concat(warnings))
  end)

  it("are the same with any number of jobs", function()
    local function study()
      local options = { metrics = { "time.p95", "time.sd" }, trials = 40000 }
      return support.saved(wait:perturb(options), "a.csv")
        .. support.saved(wait:distribution("time", { trials = 300000 }), "a.csv")
    end
    assert.equal(
      support.with_settings({ jobs = 1 }, study),
      support.with_settings({ jobs = 2 }, study)
    )
  end)

  it("work on a model with no luck, a rare metric, a list and a built-in kernel", function()
    local fixed = sandbox.model { run = function() return { x = 4, list = { 1, 2 } } end }
    local result = fixed:run { metrics = { "x.p95", "x.sd", "list.p50" } }
    assert.same({ "x.p95", "x.sd", "list[1].p50", "list[2].p50" }, result:column "metric")
    assert.same({ 4, 0, 1, 2 }, result:column "mean")
    local rare =
      sandbox.model { run = function(_, rng) return { x = rng:int(1, 500) == 1 and 9 or nil } end }
    assert.equal(9, rare:run({ metrics = { "x.p50" }, trials = 30000 }).summary["x.p50"])
    local story = sandbox.story.load(sandbox.config "story.json")
    local name = story:run()[1].metric
    assert.equal("sampled", story:run({ metrics = { name .. ".sd" } }).summary.method)
  end)

  it("are refused where single trials are shown", function()
    local words = "total.p95 has no value in a single trial"
    assert.matches(words, support.error_of(die.sample, die, { metrics = { "total.p95" } }))
    assert.matches(words, support.error_of(die.series, die, "total.p95"))
    assert.matches(words, support.error_of(die.distribution, die, "total.p95"))
  end)
end)
