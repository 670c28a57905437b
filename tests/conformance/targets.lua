-- How often a target just out of reach is said to be met. It takes too long for `make test`.
local sandbox = require "sandbox"
local support = require "tests.support"

local SEEDS, TARGET = 1000, { win = { min = 0.7 } }

local fight = sandbox.model {
  knobs = { hp = { 9, min = 9, max = 10 } },
  run = function(knobs, rng) return { win = rng:chance(0.0699 * knobs.hp) } end,
}

local function assert_seldom_met(status_of)
  local met = 0
  for seed = 1, SEEDS do
    if select(2, support.warnings_of(status_of, seed)).summary.status == "met" then
      met = met + 1
    end
  end
  print(("met in %d of %d seeds"):format(met, SEEDS))
  assert.is_true(met <= 0.03 * SEEDS)
end

describe("a target just out of reach is met in at most 3%", function()
  it("by solve", function()
    assert_seldom_met(function(seed) return fight:solve(TARGET, { seed = seed, trials = 50 }) end)
  end)

  it("by solve with a budget", function()
    assert_seldom_met(function(seed) return fight:solve(TARGET, { seed = seed, runs = 5000 }) end)
  end)

  it("by a review", function()
    local goal = { "wins", model = fight:with { hp = 10 }, metric = "win", min = 0.7, knobs = "hp" }
    assert_seldom_met(
      function(seed) return sandbox.review { goals = { goal }, seed = seed, trials = 200 } end
    )
  end)
end)
