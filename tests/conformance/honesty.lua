-- The rates that docs/trust.md states, over many seeds. It needs no data, and some minutes.
local honesty = require "tests.support.honesty"

local SEEDS, SEEDS_WITH_TOLERANCE = 1000, 200

local function at_most(limit, share, what)
  print(("%5.1f%%  %s"):format(100 * share, what))
  io.stdout:flush()
  assert.is_true(share <= limit, what)
end

describe("an interval", function()
  for name, distribution in pairs(honesty.DISTRIBUTIONS) do
    it("holds or is flagged for " .. name, function()
      local precise = { tolerance = distribution.tolerance, max_trials = 300000 }
      for how, options in pairs { plain = {}, ["with a tolerance"] = precise } do
        local honest, flagged = honesty.coverage(
          distribution,
          options.tolerance and SEEDS_WITH_TOLERANCE or SEEDS,
          options
        )
        at_most(0.08, 1 - honest, ("wrong in silence: %s, %s"):format(name, how))
        at_most(distribution.is_ordinary and 0.02 or 1, flagged, "flagged")
      end
    end)
  end
end)

describe("with nothing to find,", function()
  it("compare seldom says differs, at any tolerance", function()
    at_most(0.065, honesty.false_differences(SEEDS), "differs, with no tolerance")
    for _, tolerance in ipairs { 0.2, 0.08, 0.05, 0.03, 0.015 } do
      at_most(0.065, honesty.false_differences(SEEDS, tolerance), "differs, at " .. tolerance)
    end
  end)

  it(
    "alignment seldom finds an owner",
    function() at_most(0.07, honesty.false_owners(SEEDS, 1000), "an owner") end
  )

  it("a target just out of reach is seldom met", function()
    local solved, reached = honesty.false_targets(SEEDS)
    at_most(0.03, solved, "met, by solve")
    at_most(0.03, reached, "met, as a goal")
  end)
end)
