local sandbox = require "sandbox"
local support = require "tests.support"

local function random(fields)
  fields.kind = "variableRatio"
  return sandbox.rewards.schedule(fields)
end

local function refusal(entry)
  entry.id = entry.id or "box"
  local path = support.file("r.json", require("sandbox.base.json").encode { schedules = { entry } })
  return support.error_of(sandbox.rewards.load, path)
end

-- Community models of two games' rules (OneBST/GGanalysis), with the means computed from them.
local PUBLISHED = {
  { 62.297332, { chance = 0.006, rampFrom = 74, rampStep = 0.06, pity = 90 } },
  { 69.699804, { chance = 0.006, pity = 90 } },
  { 4, { chance = 0.084744092, rampFrom = 2, rampStep = 0.084744092 } },
}

describe("a reward schedule", function()
  it("gives the published rules their means, exactly and by sampling", function()
    for _, rule in ipairs(PUBLISHED) do
      local mean, model = rule[1], random(rule[2])
      local exact = model:run().summary
      assert.equal("exact", exact.method)
      assert.near(mean, exact.meanActions, 1e-5)
      assert.near(1 / mean, exact.rate, 1e-7)
      local sampled = model:run({ method = "sampled", trials = 50000 })[1]
      assert.is_true(sampled.low < sampled.high)
      assert.near(mean, sampled.mean, sampled.high - sampled.low)
    end
  end)

  it("lets solve recover a ramp from its rate", function()
    local ramp = random { chance = 0.1, rampFrom = 2, rampStep = 0.1 }
    local proc = sandbox.model {
      knobs = { chance = { 0.2, min = 0.001, max = 1 } },
      run = function(knobs)
        local tuned = ramp:with { chance = knobs.chance, rampStep = knobs.chance }
        return { rate = tuned:run().summary.rate }
      end,
    }
    local answer = proc:solve { rate = 0.25 }
    assert.same({ "met", "exact" }, { answer.summary.status, answer.summary.method })
    assert.near(0.084744, answer[1].to, 1e-5)
  end)

  it("counts the fixed kinds and milestones", function()
    local waits = sandbox.rewards
      .load({
        actionSeconds = 0.1,
        schedules = {
          { id = "ratio", kind = "fixedRatio", every = 8 },
          { id = "on time", kind = "fixedInterval", seconds = 1.1 },
          { id = "late", kind = "fixedInterval", seconds = 61, actionSeconds = 20 },
          { id = "steps", kind = "milestone", at = { 1, 11, 14, 40 } },
          { id = "luck", kind = "variableRatio", chance = 0.25 },
        },
      })
      :waits()
    assert.same({ 8, 11, 4, 10, 4 }, waits:column "meanActions")
    assert.same({ 8, 11, 4, 3, 3 }, waits:column "p50")
    assert.same({ 8, 11, 4, 26, sandbox.null }, waits:column "worst")
  end)

  it("takes milestones in any order once an experiment has moved them", function()
    local steps = sandbox.rewards.schedule { kind = "milestone", at = { 10, 20, 30 } }
    local moved = steps:with({ ["at[1]"] = 60 }):run().summary
    assert.same({ 20, 30 }, { moved.meanActions, moved.worst })
  end)

  it("has a distribution that sums to its mean, and that goals can name", function()
    local model, mean = random { chance = 0.1, rampFrom = 5, rampStep = 0.2 }, 0
    for _, row in ipairs(model:distribution()) do
      mean = mean + row.actions * row.paid
    end
    assert.near(model:run().summary.meanActions, mean, 1e-12)
    assert.equal(3, #model:distribution { last = 3 })
    assert.near(0.9 ^ 4 * 0.7, model:run({ metrics = "waiting[5]" })[1].mean, 1e-15)
  end)

  it("draws a one-in-a-billion drop beside a common one", function()
    local schedules = sandbox.rewards.load {
      schedules = {
        { id = "彩票", kind = "variableRatio", chance = 1e-9 },
        { id = "coin", kind = "fixedRatio", every = 1 },
      },
    }
    assert.equal(10000, #schedules["彩票"]:distribution())
    assert.matches("4,605,170,184 actions for 彩票", schedules:waits():plot():svg())
  end)

  it("finds a drought with no bound, and a long one", function()
    local function codes(fields) return random(fields):findings():column "code" end
    assert.same({}, codes { chance = 0.05, pity = 40 })
    assert.same({ "unbounded-drought" }, codes { chance = 0.5 })
    assert.same({ "long-drought" }, codes { chance = 0.001, pity = 91 })
    assert.same({}, codes { chance = 0.001, pity = 91, droughtSeconds = 1820 })
  end)

  it("gathers the findings of a file, each with a remedy in its knob's unit", function()
    local found = sandbox.rewards.load("config/rewards.json"):with({ seconds = 3600 }):findings()
    assert.same({ "pearl", "pearl", "tide" }, found:column "where")
    assert.matches("^set seconds to 1800 or fewer", found[3].remedy)
  end)

  it("lets solve give a pity to a schedule that has none", function()
    local answer = random({ chance = 0.04 }):solve({ p99 = { max = 80 } }, { knobs = { "pity" } })
    assert.same({ knob = "pity", to = 80 }, answer[1])
  end)

  it("changes one schedule or all", function()
    local schedules = sandbox.rewards.load "config/rewards.json"
    local changed = schedules:with { ["chest.chance"] = 0.5, chance = 0.25 }
    assert.same({ 0.5, 0.25 }, { changed.chest.knobs.chance, changed.pearl.knobs.chance })
    assert.equal(0.04, schedules.pearl.knobs.chance)
    assert.equal(
      'unknown knob "chest.pitty" (did you mean "chest.pity"?)',
      support.error_of(schedules.with, schedules, { ["chest.pitty"] = 1 })
    )
    assert.equal(
      "pearl: a ramp needs both rampFrom and rampStep",
      support.error_of(schedules.waits, schedules:with { rampFrom = 20 })
    )
    assert.matches('did you mean "chest"', support.error_of(function() return schedules.chset end))
  end)

  it("refuses rules that make no sense, and says where", function()
    assert.equal(
      'r.json: schedules[1].chance (in "box"): expected a number from 0 to 1, got 1.5',
      refusal { kind = "variableRatio", chance = 1.5 }
    )
    assert.equal(
      'r.json: schedules[1] (in "box"): a chance of 0 with no pity or ramp never pays; '
        .. "raise chance, or give pity",
      refusal { kind = "variableRatio", chance = 0 }
    )
    assert.matches(
      "both rampFrom and",
      refusal { kind = "variableRatio", chance = 0.1, rampFrom = 3 }
    )
    assert.matches("too small", refusal { kind = "variableRatio", chance = 1e-300 })
    assert.matches(
      "too slow",
      refusal { kind = "variableRatio", chance = 0, rampFrom = 1, rampStep = 1e-20 }
    )
    assert.matches("got 5 after 9", refusal { kind = "milestone", at = { 9, 5 } })
    local never = random({ chance = 0.1 }):with { chance = 0 }
    assert.matches("never pays", support.error_of(never.run, never))
    local twice = { id = "a", kind = "fixedRatio", every = 2 }
    assert.matches(
      'schedules: "a" is listed twice, as entries 1 and 2',
      support.error_of(sandbox.rewards.load, { schedules = { twice, twice } })
    )
  end)
end)

describe("half a ramp", function()
  it("is refused until another with, or a sweep, completes it", function()
    local half, whole = random({ chance = 0.1 }):with { rampFrom = 3 }, { rampStep = 0.45 }
    assert.equal(
      "schedule: a ramp needs both rampFrom and rampStep",
      support.error_of(half.run, half)
    )
    assert.equal(4, half:with(whole):run().summary.worst)
    assert.equal(4, half:sweep({ rampStep = { 0.45 } })[1].worst)
  end)
end)

describe("a model's method on a list of schedules", function()
  it("points to one schedule, unless it is an id", function()
    local all =
      sandbox.rewards.load { schedules = { { id = "sweep", kind = "milestone", at = { 2 } } } }
    local problem = support.error_of(function() return all:run() end)
    assert.equal('run is for one schedule, as in schedules:get("sweep"):run(...)', problem)
    assert.equal("milestone", all.sweep.kind)
  end)
end)
