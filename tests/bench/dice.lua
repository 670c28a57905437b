-- Counting a pool of dice, and what percentiles add to sampling.
local process = require "sandbox.native.process"
local sandbox = require "sandbox"

local RUNS = 21

local function pool(bench)
  local spaces = 0
  local seconds, totals = bench.seconds(function()
    spaces = spaces + 1 -- a new spelling each time, whose chances are not yet known
    local roll = "10d10kh3" .. (" "):rep(spaces)
    local model = sandbox.model { run = function(_, rng) return { total = rng:roll(roll) } end }
    return model:distribution("total", { method = "exact" })
  end)
  assert(math.abs(totals.summary.mean - 25.96209171) < 5e-9, "icepool gives another answer")
  local start_up = math.huge
  for _ = 1, RUNS do
    local start = process.now()
    assert(os.execute "exec ./sandbox </dev/null")
    start_up = math.min(start_up, process.now() - start)
  end
  bench.report("10d10 keeping three, time over start-up", seconds / start_up, { at_most = 1 })
end

local function percentiles(bench)
  local fight = sandbox.model(dofile "tests/bench/peers/fight.lua")
  local function seconds(metric)
    return (bench.seconds(function() fight:run { metrics = { metric }, trials = 100000 } end, 5))
  end
  local ratio = seconds "turns.p95" / seconds "turns"
  bench.report("a sampled percentile, time over a mean", ratio, { at_most = 1.25 })
end

return function(bench)
  pool(bench)
  percentiles(bench)
end
