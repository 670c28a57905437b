local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local settings = require("sandbox.run").current().settings
local support = require "tests.support"

local BEATS = {
  rock = { scissors = true },
  paper = { rock = true, well = true },
  scissors = { paper = true },
  well = { rock = true, scissors = true },
  bomb = { rock = true, paper = true, scissors = true },
}

--- Rock-paper-scissors, perhaps with a further option. `score` turns 1, 0 or -1 into the payoff.
local function play(score, extra, options)
  local choices = { "rock", "paper", "scissors", extra }
  local game = sandbox.model {
    knobs = { mine = { choices = choices }, theirs = { choices = choices } },
    run = function(knobs, rng)
      local outcome = BEATS[knobs.mine][knobs.theirs] and 1
        or BEATS[knobs.theirs][knobs.mine] and -1
      return { payoff = score(outcome or 0, rng) }
    end,
  }
  return game:dominance(lists.merge({ options = "mine", against = "theirs" }, options))
end

local function signed(outcome) return outcome end
local function halves(outcome) return (outcome + 1) / 2 end
local function outright(outcome) return outcome == 1 end
local function tossing(bias)
  return function(outcome, rng) return rng:chance(bias + 0.3 * outcome) end
end

--- One player, whose payoff is a mean from the table, with noise that pairing cannot cancel.
local function noisy(payoffs)
  return sandbox.model {
    knobs = { tool = { choices = lists.keys(payoffs) }, level = 1, spare = 0 },
    run = function(knobs, rng)
      for _ = 1, knobs.tool:byte() % 8 + 8 * (knobs.level - 1) do
        rng:float()
      end
      return { win = rng:chance(payoffs[knobs.tool][knobs.level]) }
    end,
  }
end
local LEVELS = { options = "tool", against = { level = { 1, 2, 3 } } }

describe("dominance", function()
  it("finds nothing in rock-paper-scissors, however it is scored", function()
    for _, score in ipairs { signed, halves, outright, tossing(0.5) } do
      local summary = play(score).summary
      assert.is_nil(summary.dominant)
      assert.same({ {}, {}, {} }, { summary.dominated, summary.neverBest, summary.mayDominate })
      local counters = { rock = { "paper" }, paper = { "scissors" }, scissors = { "rock" } }
      assert.same(counters, summary.counters)
      assert.equal(score ~= outright and "none" or nil, summary.firstSeat.verdict)
    end
  end)

  it("finds a planted dominant option", function()
    for _, score in ipairs { signed, tossing(0.5) } do
      local found = play(score, "bomb")
      assert.equal("bomb", found.summary.dominant)
      assert.same({}, found.summary.counters.bomb)
      assert.equal("bomb dominates every other option", found:plot().title)
    end
  end)

  it("finds that the well leaves rock pointless, though nothing dominates all", function()
    local summary = play(signed, "well").summary
    assert.is_nil(summary.dominant)
    assert.same({ { "rock" }, { "rock" } }, { summary.dominated, summary.dominates.well })
  end)

  it("finds a planted advantage of either seat", function()
    local seat = play(tossing(0.6)).summary.firstSeat
    assert.equal("first", seat.verdict)
    assert.is_true(seat.low < 0.1 and 0.1 < seat.high)
    assert.same({ "mean" }, lists.keys(play(tossing(0.4)).summary.firstSeat))
    assert.equal("second", play(tossing(0.4), nil, { even = 0.5 }).summary.firstSeat.verdict)
    local exact = play(function(outcome) return outcome - 0.25 end).summary
    support.assert_holds(
      { method = "exact", firstSeat = { advantage = -0.25, verdict = "second" } },
      exact
    )
  end)

  it("tells an option that is never best from one that is dominated", function()
    local tools = { a = { 0.9, 0.1, 0.9 }, b = { 0.1, 0.9, 0.6 }, c = { 0.3, 0.4, 0.7 } }
    local summary = noisy(tools):dominance(LEVELS).summary
    assert.same({ {}, { "c" } }, { summary.dominated, summary.neverBest })
    assert.same({ a = { 2 }, b = { 1 } }, { a = summary.counters.a, b = summary.counters.b })
    assert.same({ "a", "b", "c" }, summary.ranking)
    local lowest = noisy(tools):dominance(lists.merge(LEVELS, { better = "lower" })).summary
    assert.same({ "c", "b", "a" }, lowest.ranking)
    assert.same({ 1 }, lowest.counters.a)
  end)

  it("does not take a gap that it cannot see for no gap", function()
    local model = noisy { a = { 0.9, 0.5, 0.5 }, b = { 0.1, 0.52, 0.5 } }
    local summary = model:dominance(lists.merge(LEVELS, { trials = 200 })).summary
    assert.same({ {}, { a = { "b" } } }, { summary.dominated, summary.mayDominate })
    local lenient = model:dominance(lists.merge(LEVELS, { trials = 2000, tolerance = 0.1 }))
    assert.equal("a", lenient.summary.dominant)
  end)

  it("seldom sees a difference among equal options", function()
    local even = { 0.5, 0.5, 0.5 }
    local model, alarms = noisy { a = even, b = even, c = even, d = even }, 0
    for seed = 1, 40 do
      local found = model:dominance(lists.merge(LEVELS, { seed = seed, trials = 100 }))
      alarms = alarms + math.min(1, #found:where { reply = "beaten" })
    end
    assert.is_true(alarms <= 5) -- 2 are expected; plain 95% intervals would give about 20
  end)

  it(
    "has the means of a sweep, over several rounds of trials and with any count of jobs",
    function()
      local fight = sandbox.cards.load("config/cards.json"):with { enemyHp = 35 }
      local axes, jobs = { enemyAttack = { 25, 28 } }, settings.jobs
      finally(function() settings.jobs = jobs end)
      local options = { options = "strategy", against = axes, trials = 45000 }
      settings.jobs = 1
      local alone = fight:dominance(options)
      settings.jobs = 3
      assert.equal(
        support.saved(alone, "a.json"),
        support.saved(fight:dominance(options), "b.json")
      )
      local swept =
        fight:with({ strategy = "random" }):sweep(axes, { trials = 45000, metrics = "win" })
      assert.same(swept:column "win", alone:where({ option = "random" }):column "mean")
    end
  )

  it("takes situations as a grid, a list or a frame, and options as any values", function()
    local model = noisy { a = { 0.9, 0.1 }, b = { 0.1, 0.9 } }
    local function labels(against)
      local found = model:dominance { options = "tool", against = against, trials = 10 }
      return found:where({ option = "a" }):column "against"
    end
    assert.same({ "as designed" }, labels())
    assert.same(
      { "level 1, spare 5", "level 2, spare 5" },
      labels { level = { 1, 2 }, spare = { 5 } }
    )
    assert.same({ "首领", "level 1" }, labels { { name = "首领", level = 2 }, { level = 1 } })
    assert.same({ "boss" }, labels(sandbox.frame { { name = "boss", level = 2 } }))
    assert.equal(1, model:dominance({ options = { level = { 2, 1 } } }).summary.dominant)
  end)

  it("says what is wrong with a call", function()
    local model = noisy { a = { 0.9 }, b = { 0.1 } }
    for expected, options in pairs {
      ["options: expected the name of a choice knob"] = {},
      ["options: level is no choice knob, so list its values"] = { options = "level" },
      ["options: expected 2 to 100 to compare, got 1"] = { options = { tool = { "a" } } },
      ["against: more than the limit of 10,000 situations"] = {
        options = "tool",
        against = { level = sandbox.range(1, 101), spare = sandbox.range(1, 100) },
      },
      ["against: tool holds the options"] = { options = "tool", against = "tool" },
      ["against: 1 is listed twice"] = { options = "tool", against = { level = { 1, 1 } } },
      ['unknown knob "levle"'] = { options = "tool", against = { { levle = 1 } } },
      ["metric: expected one name, got a list"] = { options = "tool", metric = { "win" } },
      ['unknown option "metrics" (did you mean "metric"?)'] = { options = "tool", metrics = "win" },
      ['unknown metric "wins"'] = { options = "tool", metric = "wins" },
    } do
      assert.equal(expected, support.error_of(model.dominance, model, options):sub(1, #expected))
    end
  end)
end)
