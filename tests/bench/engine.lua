-- What the engine costs a designer's own rules, and what more jobs bring.
local models = require "tests.support.models"
local process = require "sandbox.native.process"
local sandbox = require "sandbox"
local settings = require("sandbox.run").current().settings

local fight = sandbox.model(dofile "tests/bench/peers/fight.lua")

local function overhead(bench)
  local seconds, frame = bench.seconds(function() return fight:run { trials = 300000 } end)
  local peer_seconds, answer = bench.peer "lua5.4 tests/bench/peers/fight.lua --time"
  assert(math.abs(answer:match "%S+" - frame.summary.win) < 0.006, "plain Lua gives another answer")
  bench.report(
    "own rules, time over a hand-written Lua loop",
    seconds / peer_seconds,
    { at_most = 1.5 }
  )
end

local function two_jobs(bench)
  local least = { math.huge, math.huge }
  for round = 0, 5 do
    settings.jobs = round % 2 + 1
    local start = process.now()
    fight:run { trials = 1500000 }
    least[settings.jobs] = math.min(least[settings.jobs], process.now() - start)
  end
  settings.jobs = 1
  bench.report("two jobs, times as fast as one", least[1] / least[2], { at_least = 1.7 })
end

local function sobol(bench)
  local seconds, frame = bench.seconds(
    function() return models.ishigami:sensitivity { samples = 16384 } end
  )
  bench.python(
    "Sobol indices, times as fast as SALib",
    "SALib",
    "sobol.py",
    function(measure, peer_seconds, answer)
      assert(math.abs(answer - frame[1].total) < 0.01, "SALib gives another answer")
      bench.report(measure, peer_seconds / seconds, { at_least = 4 })
    end
  )
end

local function memory(bench)
  local function megabytes(trials)
    local code = ('require("tests.support.models").coin:run { trials = %d }'):format(trials)
    return bench.megabytes("./sandbox --jobs 1 -e " .. bench.support.quote(code))
  end
  bench.report(
    "memory for 100 times the trials, ratio",
    megabytes(10000000) / megabytes(100000),
    { at_most = 1.1 }
  )
end

return function(bench)
  overhead(bench)
  two_jobs(bench)
  sobol(bench)
  memory(bench)
end
