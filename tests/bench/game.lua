-- Counting a game against sampling it, against a solver written for one game, and against plain rules.
local games = require "tests.support.games"
local sandbox = require "sandbox"

local DUEL = 0.5844065977

local plain_duel = sandbox.model {
  knobs = { health = 60 },
  run = function(knobs, rng)
    local first, second = knobs.health, knobs.health
    while true do
      second = second - rng:int(1, 8)
      if second <= 0 then return { win = true } end
      first = first - rng:int(1, 6) - 1
      if first <= 0 then return { win = false } end
    end
  end,
}

local function compare_duels(bench)
  local duel, enough = games.duel(), math.ceil(DUEL * (1 - DUEL) * (1.96 / 0.001) ^ 2)
  local function time(model, options, repeats)
    options.metrics = { "win" }
    local seconds, result = bench.seconds(function() return model:run(options) end, repeats)
    assert(math.abs(result.summary.win - DUEL) < 0.003, "another answer")
    return seconds
  end
  local counted = time(duel, { method = "exact" })
  local plain = time(plain_duel, { trials = enough }, 3)
  local sampled = time(duel, { method = "sampled", trials = enough }, 3)
  bench.report(
    "duel counted, times as fast as plain rules to ±0.001",
    plain / counted,
    { at_least = 10 }
  )
  bench.report("duel sampled, time over that of plain rules", sampled / plain, { at_most = 2 })
end

local function compare_pig(bench)
  local seconds, result = bench.seconds(function() return games.pig():run() end, 2)
  local theirs, answer = bench.peer("python3 tests/bench/peers/pig.py 100", 2)
  assert(math.abs(result.summary.win - answer) < 1e-9, "Python gives another answer")
  bench.report(
    "Pig to 100, times as fast as Python written for Pig",
    theirs / seconds,
    { at_least = 1 }
  )
  local command = [[./sandbox --jobs 1 -e 'require("tests.support.games").pig():run()']]
  bench.report("Pig to 100, MB", bench.megabytes(command), { at_most = 400 })
end

return function(bench)
  compare_duels(bench)
  compare_pig(bench)
end
