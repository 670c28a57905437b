-- Counting a game against sampling it, against a solver written for one game, and against plain rules.
local games = require "tests.support.games"
local sandbox = require "sandbox"

local DUEL = 0.5844065977

--- A game's own rules, as a plain model.
local function as_plain_model(game)
  local start, step = game.definition.data.start, game.definition.data.step
  return sandbox.model {
    knobs = { health = game.knobs.health },
    run = function(knobs, rng)
      local state = start(knobs)
      while true do
        local result = step(state, knobs, rng)
        if result then return result end
      end
    end,
  }
end

local function compare_duels(bench)
  local duel, enough = games.duel(), math.ceil(DUEL * (1 - DUEL) * (1.96 / 0.001) ^ 2)
  local function time(model, options, repeats)
    options.metrics = { "win" }
    local seconds, result = bench.seconds(function() return model:run(options) end, repeats)
    assert(math.abs(result.summary.win - DUEL) < 0.003, "another answer")
    return seconds
  end
  local counted = time(duel, { method = "exact" })
  local plain = time(as_plain_model(duel), { trials = enough }, 3)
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
