-- How many runs `solve` needs, against pycma, and how its time grows with the knobs.
local models = require "tests.support.models"

local function valley(bench, knobs)
  local answer = models.rosenbrock(knobs):solve({ height = { max = 0.1 } }, { runs = 100000 })
  assert(answer.summary.status == "met", "the floor of the valley was not reached")
  bench.python(
    ("Rosenbrock in %d knobs, runs over pycma's"):format(knobs),
    "cma",
    "rosenbrock.py " .. knobs,
    function(measure, _, runs) bench.report(measure, answer.summary.runs / runs, { at_most = 3 }) end,
    1
  )
end

local function small_budget(bench)
  local met, options = 0, { knobs = "p", runs = 1000 }
  for seed = 1, 200 do
    options.seed = seed
    local answer =
      models.coin:with({ p = 0.2 }):solve({ heads = { min = 0.55, max = 0.8 } }, options)
    if answer.summary.status == "met" then met = met + 1 end
  end
  bench.report("a noisy knob, share of seeds met in 1,000 runs", met / 200, { at_least = 0.95 })
end

local function seconds_for(bench, model, targets, repeats)
  local seconds, answer = bench.seconds(
    function() return model:solve(targets, { tolerance = "2%" }) end,
    repeats
  )
  assert(answer.summary.status == "met", "the curve was not met")
  return seconds
end

--- Targets that are named one by one go to the scan, which knows nothing of their structure.
local function curve(bench)
  local model, wanted = models.levels(60)
  local named = {}
  for level = 1, 60 do
    named[("seconds[%d]"):format(level)] = wanted(level)
  end
  local seconds = seconds_for(bench, model, { seconds = wanted })
  local measure = "60 knobs against a curve, time over the scan's"
  bench.report(measure, seconds / seconds_for(bench, model, named, 1), { at_most = 0.1 })
end

--- The two sizes take turns, so that a busy spell of the machine slows both or neither.
local function growth(bench)
  local least = { [60] = math.huge, [600] = math.huge }
  for _ = 1, 9 do
    for count in pairs(least) do
      local model, wanted = models.levels(count)
      least[count] = math.min(least[count], seconds_for(bench, model, { seconds = wanted }, 1))
    end
  end
  local measure = "ten times the knobs and targets, time ratio"
  bench.report(measure, least[600] / least[60], { at_most = 15 })
end

return function(bench)
  for _, knobs in ipairs { 5, 10, 30 } do
    valley(bench, knobs)
  end
  small_budget(bench)
  growth(bench)
  curve(bench)
end
