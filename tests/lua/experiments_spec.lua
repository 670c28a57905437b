local models = require "tests.support.models"
local sandbox = require "sandbox"
local support = require "tests.support"

local coin, formula = models.coin, models.formula

describe("run", function()
  it("covers shares of 0.01, 0.5 and 0.99 about 95 times in 100", function()
    local shares = sandbox.model {
      run = function(_, rng)
        return { a = rng:chance(0.01), b = rng:chance(0.5), c = rng:chance(0.99) }
      end,
    }
    local truth, covered = { 0.01, 0.5, 0.99 }, { 0, 0, 0 }
    for seed = 1, 1000 do
      for index, row in ipairs(shares:run { seed = seed }) do
        if row.low <= truth[index] and truth[index] <= row.high then
          covered[index] = covered[index] + 1
        end
      end
    end
    for _, count in ipairs(covered) do
      assert.near(950, count, 30)
    end
  end)

  it("goes on until the tolerance is met, or says that it gave up", function()
    local frame = coin:run { tolerance = 0.005 }
    assert.is_true(frame.summary.converged)
    assert.is_true(frame[1].high - frame[1].mean <= 0.005)
    assert.is_true(frame[1].trials < 1.3 * 38416)
    local warnings, rough =
      support.warnings_of(coin.run, coin, { tolerance = 0.001, max_trials = 2000 })
    assert.same({
      "WARN gave up after 2,000 trials: heads is not yet within its tolerance; that would take about 960,000 (see max_trials)",
    }, warnings)
    support.assert_holds({ converged = false }, rough.summary)
  end)

  it("does not converge on a rare prize that it has not seen yet", function()
    local lottery = formula(
      {},
      function(_, rng) return { pay = rng:chance(0.0002) and 10000 or 0 } end
    )
    assert.equal(0, lottery:run({ seed = 2 }).summary.pay)
    assert.matches("never varied", tostring(lottery:run { seed = 2 }))
    assert.near(2, lottery:run({ seed = 2, tolerance = 0.5 }).summary.pay, 1)
  end)

  it("gives each of a list of seeds its first trial", function()
    local dice = sandbox.model { run = function(_, rng) return { x = rng:int(1, 1000) } end }
    local function first(seed) return dice:sample({ seed = seed, trials = 1 })[1].x end
    assert.same({ first(9), first(4) }, dice:sample({ seeds = { 9, 4 } }):column "x")
  end)

  it("refuses single trials of dice that are to be counted, and unknown options", function()
    assert.equal(
      "coin cannot be counted exactly: it draws random numbers",
      support.error_of(coin.sample, coin, { method = "exact" })
    )
    assert.equal(
      'unknown option "trails" (did you mean "trials"?)',
      support.error_of(coin.run, coin, { trails = 5 })
    )
  end)
end)

describe("series", function()
  it("follows a list of any length, with percentiles", function()
    local walk = sandbox.model {
      run = function(_, rng)
        local gold = { rng:int(1, 10) }
        for turn = 2, rng:int(1, 5) do
          gold[turn] = 100 * turn
        end
        return { gold = gold }
      end,
    }
    local frame = walk:series "gold"
    assert.same({ 1, 2, 3, 4, 5 }, frame:column "index")
    support.assert_holds({ p5 = 1, p95 = 10, trials = 1000 }, frame[1])
    assert.near(200, frame[5].trials, 51)
    assert.same({
      index = 5,
      trials = frame[5].trials,
      mean = 500,
      low = 500,
      high = 500,
      p5 = 500,
      p50 = 500,
      p95 = 500,
    }, frame[5])
    assert.matches("^heads has no index", support.error_of(coin.series, coin, "heads"))
  end)
end)

describe("sweep", function()
  it("lists knobs by name, the last varying fastest", function()
    local model = formula(
      { b = 0, a = { "x", choices = { "x", "y" } } },
      function(k) return { z = k.b + (k.a == "y" and 10 or 0) } end
    )
    local frame = model:sweep { b = { 1, 2 }, a = { "y", "x" } }
    assert.equal("a,b,z\ny,1,11\ny,2,12\nx,1,1\nx,2,2\n", support.saved(frame, "grid.csv"))
  end)

  it("gives each point what run would", function()
    local row, alone = coin:sweep({ p = { 0.1, 0.3 } })[2], coin:with({ p = 0.3 }):run()[1]
    assert.same({ p = 0.3, heads = alone.mean, headsLow = alone.low, headsHigh = alone.high }, row)
  end)

  it("samples every case if one needs it", function()
    local model = formula(
      { n = 1 },
      function(k, rng) return { x = k.n > 2 and rng:float() or 0 } end
    )
    assert.equal("exact", model:sweep({ n = { 1, 2 } }).summary.method)
    assert.same({ "n", "x", "xLow", "xHigh" }, model:sweep({ n = { 1, 3 } }):names())
  end)

  it("refuses an empty axis and a grid past the limit", function()
    assert.equal(
      "p: expected a list of at least one value, got an empty list",
      support.error_of(coin.sweep, coin, { p = {} })
    )
    local many = sandbox.range(1, 4000)
    assert.equal(
      "sweep: 16,000,000 rows is past the limit of 10,000,000",
      support.error_of(coin.sweep, coin, { paint = many, unread = many })
    )
  end)
end)

describe("perturb", function()
  it("pairs trials, so that a knob with no effect has a delta of exactly 0", function()
    local frame = coin:perturb { knobs = { "paint", "p" } }
    support.assert_holds(
      { knob = "paint", direction = "up", value = 4, delta = 0, low = 0, high = 0 },
      frame[1]
    )
    support.assert_holds({ knob = "p", direction = "down", value = 0.4 }, frame[4])
    assert.near(-0.1, frame[4].delta, 0.04)
    assert.is_true(frame[4].high - frame[4].low < 0.05) -- unpaired, it would be 0.087
  end)

  it("rounds percentages down, clamps, and marks what did not move", function()
    local model = formula(
      { a = 3, b = -7, c = { 9, max = 10 } },
      function(k) return { sum = k.a + k.b + k.c } end
    )
    local frame = model:perturb { percent = { 25 } }
    assert.same({ 3, 2, -9, -6, 10, 6 }, frame:column "value")
    assert.same({ 0, -1, -2, 1, 1, -3 }, frame:column "delta")
    assert.same({ false, true, true, true, true, true }, frame:column "moved")
    assert.equal(25, frame[1].percent)
  end)

  it(
    "refuses a zero step",
    function()
      assert.equal(
        "p: step: expected a number above 0, got 0",
        support.error_of(coin.perturb, coin, { knobs = { p = 0 } })
      )
    end
  )
end)

describe("compare", function()
  it("tells same, differs and undecided apart", function()
    assert.equal("same", coin:compare({ paint = 9 })[1].verdict)
    assert.equal("differs", coin:compare(coin:with { p = 0.55 })[1].verdict)
    assert.equal("undecided", coin:compare({ p = 0.503 })[1].verdict)
    assert.equal("same", coin:compare({ p = 0.501 }, { tolerance = 0.01 })[1].verdict)
  end)

  it("does not take a rare difference for none", function()
    local row = coin:compare({ p = 0.5002 }, { tolerance = 0.00005, trials = 100 })[1]
    assert.equal("differs", row.verdict)
  end)

  it("sees a knob that only decides where a metric is defined", function()
    local timed = formula({ limit = { 30, step = 30 } }, function(k, rng)
      local time = rng:int(1, 100)
      return { time = time <= k.limit and time or nil }
    end)
    local aligned = timed:alignment { directions = "up" }
    assert.equal("own:time", aligned[1].owner)
    assert.matches("defined in different trials", tostring(aligned))
    assert.equal("partly defined", timed:sensitivity({ samples = 64 })[1].status)
    assert.matches("that define it on both sides$", timed:perturb():plot().title)
  end)

  it("names the members of a metric by the index that its series has", function()
    local story = sandbox.story.load "config/story.json"
    local series, options = story:series("value.hui", { trials = 50 }), { method = "sampled" }
    for step = 0, 3 do
      options.metrics, options.trials = ("value.hui[%d]"):format(step), 50
      assert.equal(series:where({ index = step })[1].mean, story:run(options)[1].mean)
    end
    local problem = support.error_of(story.run, story, { metrics = "value.hui[999]" })
    assert.matches("expected one of value.hui[0] to", problem, 1, true)
  end)

  it("never calls a metric the same when it is defined in other trials", function()
    local timed = formula({ limit = 30 }, function(k, rng)
      local time = rng:int(1, 100)
      return { time = time <= k.limit and time or nil }
    end)
    local frame = timed:compare({ limit = 90 }, { tolerance = 0.5 })
    support.assert_holds({ delta = 0, verdict = "differs" }, frame[1])
    assert.matches("defined in different trials", tostring(frame))
    assert.matches(
      '^unknown metric "time"',
      support.error_of(timed.compare, timed, coin, { metrics = "time" })
    )
  end)

  it("takes two different models, exact or not", function()
    local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
    local guess =
      sandbox.model { run = function(_, rng) return { flowCount = rng:int(16, 18), other = 1 } end }
    local frame = curve:compare(guess)
    support.assert_holds({ metric = "flowCount", base = 15, verdict = "differs" }, frame[1])
    assert.near(2, frame[1].delta, 0.11)
    assert.equal(1, #frame)
  end)
end)

describe("alignment", function()
  local model = formula({
    own = 1,
    both = 1,
    unread = 1,
    asleep = { 10, min = 0, max = 1000 },
    fine = { 0.5, min = 0, max = 1 },
    never = 1,
  }, function(k)
    local woken = (k.asleep >= 333 or k.fine < 0.1234) and 1 or 0
    return { a = k.own + k.both + woken, b = k.both + 0 * k.never, full = true }
  end)
  local frame = model:alignment { metrics = { "a", "b", "full", "relatedness" } }
  local function row(name) return frame:where({ knob = name })[1] end

  it("names owners", function()
    assert.same({ knob = "own", step = 1, owner = "own:a", a = 1, b = 0, full = 0 }, row "own")
    assert.equal("shared", row("both").owner)
    support.assert_holds(
      { alignmentPermille = 250, conflicts = { both = { "a", "b" } } },
      frame.summary
    )
  end)

  it("says why a knob is dead and where it wakes", function()
    support.assert_holds({ owner = "dead", reason = "unread" }, row "unread")
    support.assert_holds({ owner = "dead", reason = "inactive", wakesAt = 333 }, row "asleep")
    assert.equal(0.1233, row("fine").wakesAt)
    assert.equal("inactive", row("never").reason)
    assert.is_nil(row("never").wakesAt)
  end)

  it("flags a metric with no interface, and one at its ceiling", function()
    assert.same({ "relatedness" }, frame.summary.noInterface)
    assert.same({ full = "ceiling" }, frame.summary.atBound)
  end)

  it("counts switching a metric on as moving it", function()
    local bonus = formula(
      { hp = 15 },
      function(k) return { x = 1, bonus = k.hp > 15 and 1 or nil } end
    )
    assert.equal("own:bonus", bonus:alignment()[1].owner)
  end)

  it("is undecided when too few trials changed", function()
    local options = { knobs = { p = 0.002 }, directions = "up" }
    assert.equal("undecided", coin:alignment(options)[1].owner)
    options.rule = "nonzero"
    assert.equal("own:heads", coin:alignment(options)[1].owner)
  end)
end)

describe("sensitivity", function()
  it("gives Ishigami's analytic indices", function()
    local frame = models.ishigami:sensitivity { samples = 16384 }
    for index, truth in ipairs {
      { 0.3139052, 0.5575889 },
      { 0.4424111, 0.4424111 },
      { 0, 0.2436837 },
    } do
      local row = frame[index]
      assert.near(truth[1], row.first, 0.005)
      assert.near(truth[2], row.total, 0.005)
      assert.is_true(row.totalLow <= truth[2] and truth[2] <= row.totalHigh)
    end
  end)

  it("samples whole and choice knobs evenly", function()
    local dice = formula(
      { a = { 1, choices = { 1, 2, 3 } }, b = { 1, min = 1, max = 6 } },
      function(k) return { sum = k.a + k.b } end
    )
    assert.near(8 / 43, dice:sensitivity({ samples = 16384 })[1].first, 0.002)
  end)

  it(
    "scores a dead knob 0 in a noisy model",
    function() support.assert_holds({ knob = "paint", first = 0, total = 0 }, coin:sensitivity()[2]) end
  )

  it("reports a constant metric and indices that have not converged", function()
    local flat = formula({ a = 1 }, function() return { x = 0.1 } end):sensitivity()
    assert.same({ knob = "a", metric = "x", status = "constant" }, flat[1])
    local warnings, rough = support.warnings_of(coin.sensitivity, coin, { samples = 32 })
    assert.matches("have not converged", warnings[1])
    assert.equal("not converged", rough[1].status)
  end)
end)

describe("every experiment", function()
  it("works on the flow kernel, and draws", function()
    local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
    local few =
      { knobs = { "lag", "flowBand", "difficulty[6]" }, metrics = { "flowCount", "maxGap" } }
    for title, frame in pairs {
      ["levelCount is 20"] = curve:run(),
      ["ability goes from 8 at level 1 to 74 at level 20"] = curve:series "ability",
      ["flowBand moves flowCount most: −2 when it goes down"] = curve
        :with({ flowBand = 8 })
        :perturb { knobs = { "flowBand" }, metrics = { "flowCount" }, directions = "down" },
      ["The change moves flowCount by +2"] = curve:compare(
        { flowBand = 16 },
        { metrics = { "flowCount" } }
      ),
      ["of 2 metrics can be moved alone"] = curve:alignment(few),
      ["matters most for flowCount"] = curve:sensitivity(few),
      ["Moving flowBand from 10 to 21 meets the target"] = curve:solve(
        { anxiousCount = 0 },
        { knobs = { flowBand = { min = 0, max = 50 } } }
      ),
    } do
      assert.is_truthy(frame:plot().title:find(title, 1, true), frame:plot().title)
      assert.matches("<svg", frame:plot():svg())
    end
  end)
end)
