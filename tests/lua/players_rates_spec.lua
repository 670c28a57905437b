-- Pass rates: calibration, fitting and the population.
local sandbox = require "sandbox"
local support = require "tests.support"

local FLOW, RAMP = "config/flow.json", { first = 880, last = 520, count = 20 }
local null = sandbox.null

local function calibrate(targets, options) return sandbox.flow.calibrate(targets, FLOW, options) end

local function fit(csv, options)
  return support.warnings_of(sandbox.flow.fit, support.file("log.csv", csv), FLOW, options)
end

describe("calibration", function()
  it("gives the manual's 20 numbers, in files that load again", function()
    local warnings, check = support.warnings_of(calibrate, RAMP)
    local expected = "8 10 12 13 15 18 20 23 25 28 31 34 38 41 45 48 51 55 59 64"
    assert.same({}, warnings)
    for _, name in ipairs { "levels.json", "levels.csv" } do
      local curve = sandbox.flow.load(support.file(name, support.saved(check.model, name)), FLOW)
      assert.equal(expected, table.concat(curve.knobs.difficulty, " "))
    end
  end)

  it("jitters by the seed, and reports the true error", function()
    local function jittered(seed) return calibrate(RAMP, { jitter = 3, seed = seed }) end
    local check, largest = jittered(5), 0
    assert.same(check:column "difficulty", jittered(5):column "difficulty")
    assert.are_not.same(check:column "difficulty", jittered(6):column "difficulty")
    local ability = 8
    for _, row in ipairs(check) do
      local gap = row.difficulty - ability
      local rate = math.floor(1000 / (1 + math.exp((gap - 10) / 5)) + 0.5)
      assert.equal(rate - row.targetPermille, row.errorPermille)
      assert.is_true(math.abs(gap - 10 - 5 * math.log(1000 / row.targetPermille - 1)) < 3.6)
      ability, largest = ability + gap // 3 + 1, math.max(largest, math.abs(row.errorPermille))
    end
    assert.equal(largest, check.summary.maxAbsErrorPermille)
    assert.is_true(largest > 25)
  end)

  it(
    "takes the lower difficulty on a tie",
    function() assert.equal(550, calibrate({ 525 })[1].achievedPermille) end
  )

  it("reads percentages from a spreadsheet, and keeps its other columns", function()
    local check =
      calibrate(support.file("targets.csv", "name,passRate,intent\na,88%,\nb,30%,peak\n"))
    local saved = support.saved(check.model, "levels.csv")
    assert.equal("name,passRate,intent,difficulty\na,0.88,,8\nb,0.3,peak,23\n", saved)
    assert.matches("expected permille", support.error_of(calibrate, { 880, 0.5 }))
    assert.matches("for 88%% write 880", support.warnings_of(calibrate, { 88, 52 })[1])
  end)

  it("takes a fit, or a table that it saved, as its targets", function()
    local _, fitted = fit "level,attempts,wins\ncave,50,44\nlair,10,3\n"
    local check = calibrate(support.file("fit.csv", support.saved(fitted, "fit.csv")))
    support.assert_holds({ level = "lair", targetPermille = 300, difficulty = 23 }, check[2])
    assert.same({ 8, 23 }, calibrate(fitted):column "difficulty")
    local saved = support.saved(calibrate({ 880, 300 }).model, "levels.csv")
    assert.equal("passRate,difficulty\n0.88,8\n0.3,23\n", saved)
    assert.same({ 880, 300 }, calibrate(support.file("levels.csv", saved)):column "targetPermille")
  end)

  it("starts ability at 0 without settings, and does not warn", function()
    local warnings, check = support.warnings_of(sandbox.flow.calibrate, { 880, 700 })
    assert.same({}, warnings)
    assert.same({ 0, 7 }, check:column "difficulty")
  end)

  it("says why a target is out of reach", function()
    assert.matches("^WARN L2: .*never reaches", support.warnings_of(calibrate, { 500, 0 })[1])
    local steep = support.warnings_of(calibrate, { 700 }, { with = { passScale = 0.5 } })
    assert.matches("nearest pass rate to 700‰ is 881‰: .*passScale", steep[1])
  end)

  it("says why difficulty falls below 0, with a remedy that works", function()
    local easy = { first = 990, last = 980, count = 5 }
    local warnings = support.warnings_of(calibrate, easy)
    assert.matches("below 0, down to %-15, .* raise abilityStart by 15$", warnings[1])
    assert.same({}, (support.warnings_of(calibrate, easy, { with = { abilityStart = 8 + 15 } })))
  end)
end)

describe("fitting", function()
  it("sums a level's rows, orders the levels, and takes other headings", function()
    local csv = "Stage,tries,won\nL10,6,1\nL9,4,4\nL10,14,4\nL9,6,1\n"
    local _, fitted = fit(csv, { column = "stage", columns = { attempts = "tries", wins = "won" } })
    support.assert_holds({ level = "L9", attempts = 10, wins = 5, passRate = 0.5 }, fitted[1])
    support.assert_holds({ level = "L10", expectedAttempts = 4, difficulty = 27 }, fitted[2])
    assert.near(0.2366, fitted[1].low, 1e-4)
    assert.equal(0.125, fitted.summary.flawlessChance)
  end)

  it("undoes calibration", function()
    local check = calibrate(RAMP)
    local plays = check
      :select({ level = "index" }, { wins = "achievedPermille" })
      :derive("attempts", function() return 1000 end)
    assert.same(check:column "difficulty", sandbox.flow.fit(plays, FLOW).model.knobs.difficulty)
  end)

  it("gives a bound or a blank where a rate explains nothing, and warns once", function()
    local warnings, fitted = fit "level,attempts,wins\n1,50,0\n2,40,40\n3,0,0\n4,5,9\n3,,\n"
    assert.same({ 0, 1, null, 1 }, fitted:column "passRate")
    assert.same({ null, 1, null, 1 }, fitted:column "expectedAttempts")
    assert.same({ "at least", "at most", null, "at most" }, fitted:column "bound")
    assert.same({ 8 + 23, 16 - 2, null, 17 + 9 }, fitted:column "difficulty")
    assert.equal(null, fitted.summary.flawlessChance)
    assert.equal(1, #warnings)
    assert.matches("log.csv:4: .*2 rows with no attempts and 1 row with more wins", warnings[1])
    assert.matches("^1 spike; the hardest is level 1", fitted:plot().title)
  end)

  it("doubts a log in which nobody ever wins", function()
    local warnings = fit "level,attempts,wins\n1,50,\n2,40,\n"
    assert.matches("log.csv: no row has a win; is wins the right column?", warnings[1], 1, true)
  end)

  it("marks a spike only on enough evidence", function()
    local _, fitted =
      fit "level,attempts,wins\n1,99,60\n2,99,20\n3,99,60\n4,5,1\n5,99,60\n6,99,60\n"
    assert.same({ 2 }, fitted:where({ spike = true }):column "level")
  end)

  it(
    "lists the columns when one is missing",
    function()
      assert.equal(
        'log.csv:1: no column "wins"; the columns are "level", "attempts" and "success"',
        support.error_of(fit, "level,attempts,success\n1,2,1\n")
      )
    end
  )
end)

describe("a population", function()
  local STEADY = { abilitySpread = 0, failureBonus = 0, quitAfterFailure = 0, quitWhenBored = 0 }
  local function crowd(levels, changes)
    return sandbox.flow.load(levels, FLOW):population(STEADY):with(changes or {})
  end

  it("reproduces the calibrated pass rates when it is all one player", function()
    local check = calibrate(RAMP)
    local funnel, inside = check.model:population(STEADY):funnel { trials = 20000 }, 0
    for index, level in ipairs(funnel) do
      local rate = check[index].achievedPermille / 1000
      assert.equal(20000, level.arrivedCount)
      assert.near(rate, level.firstTry, 4 * math.sqrt(rate * (1 - rate) / 20000))
      assert.near(1 / rate, level.attempts, 4 * math.sqrt((1 - rate) / 20000) / rate)
      inside = inside + (level.firstTryLow <= rate and rate <= level.firstTryHigh and 1 or 0)
    end
    assert.is_true(inside >= 17) -- fewer of 20 intervals at 95% has a chance under 2%
  end)

  it("gives each metric under its own name in the funnel, with head counts", function()
    local leaky, sample =
      crowd({ 18, 25, -9, 5 }, { quitAfterFailure = 0.2, quitWhenBored = 0.5 }), { trials = 200 }
    local funnel = leaky:funnel(sample)
    for _, metric in ipairs { "arrived", "firstTry", "attempts", "quit", "quitBored" } do
      local series = leaky:series(metric, sample)
      assert.same(series:column "mean", funnel:column(metric))
      assert.same(series:column "low", funnel:column(metric .. "Low"))
    end
    assert.equal(funnel[3].arrivedCount - funnel[3].quitCount, funnel[4].arrivedCount)
    assert.equal(funnel[3].quitBoredCount / funnel[3].arrivedCount, funnel[3].quitBored)
    assert.matches("20%% quit after a failure.*\nsampled: 200 trials", tostring(funnel))
  end)

  it("quits after failures as theory says", function()
    local run = crowd({ 18 }, { quitAfterFailure = 0.2 }):run { trials = 20000 }
    assert.near(0.5 / (1 - 0.5 * 0.8), run.summary.finished, 4 * 0.0027)
  end)

  it("spreads ability about the start", function()
    local run = crowd({ 23 }, { abilitySpread = 5, passScale = 0.01, maxAttempts = 1 }):run {
      trials = 20000,
    }
    assert.near((0.18406 + 0.13567) / 2, run.summary.finished, 4 * 0.0026) -- z above 0.9, or 1.1
  end)

  -- With so steep a curve, a gap of 9 always passes and one of 11 never does.
  local function attempts(levels, changes)
    local certain = crowd(levels, changes):with { passScale = 0.01 }
    return certain:funnel({ trials = 3 }):column "attempts"
  end

  it("learns from failure up to the ceiling, and gives up at maxAttempts", function()
    assert.same({ 4 }, attempts({ 23 }, { failureBonus = 2 }))
    assert.same(
      { 7, null },
      attempts({ 23, 0 }, { failureBonus = 2, abilityCap = 12, maxAttempts = 7 })
    )
  end)

  it("eases and tightens within the bound, when dynamic", function()
    local dynamic = { dynamic = true, dynamicEase = 2, dynamicTighten = 4, dynamicBound = 6 }
    assert.same({ 4 }, attempts({ 23 }, dynamic))
    assert.same({ 100 }, attempts({ 25 }, dynamic))
    assert.same({ 1, 1, 2 }, attempts({ 8, 5, 15 }, dynamic))
  end)

  it("is bored away, but not by a rest or by the last level", function()
    local levels =
      { { difficulty = -90, intent = "rest" }, { difficulty = -150 }, { difficulty = -200 } }
    assert.same(
      { 0, 9, 0 },
      crowd(levels, { quitWhenBored = 1 }):funnel({ trials = 9 }):column "quitBoredCount"
    )
    assert.equal(1, crowd({ -90 }, { quitWhenBored = 1 }):run().summary.finished)
  end)

  it("stays paired: a later level changes nothing before it", function()
    local base = sandbox.flow.load("config/levels.json", FLOW):population()
    local changed = base:compare({ ["difficulty[9]"] = 60 }, { metrics = { "quit[8]", "quit[9]" } })
    assert.same({ "same", "differs" }, changed:column "verdict")
  end)

  it("finds the levels that lose most players, and why", function()
    local findings = crowd({ 8, 35, 19, -9, 12 }, { quitAfterFailure = 0.02, quitWhenBored = 0.1 }):findings()
    assert.same({ "L2", "L4" }, findings:column "where")
    assert.matches("sampled: 10,000 trials", tostring(findings))
    assert.same({ "lost-to-failure", "lost-to-boredom" }, findings:column "code")
    assert.same({ "frustrating", "boring" }, findings:column "complaint")
    assert.equal(0, #crowd({ 8, 35 }):with({ maxAttempts = 9999 }):findings())
  end)
end)
