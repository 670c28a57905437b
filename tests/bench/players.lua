-- The population against LuaJIT, a play log of a million rows, and the bench of a long game.
local sandbox = require "sandbox"

local PLAYERS = 50000

local function population(bench)
  local levels = {}
  for level = 1, 200 do
    levels[level] = 10 + 3 * level + (level % 10 == 0 and 14 or level * 7 % 5)
  end
  local crowd = sandbox.flow
    .load(levels, "config/flow.json")
    :population { quitAfterFailure = 0.002, quitWhenBored = 0.002, dynamic = true }
  local function play() return crowd:run { trials = PLAYERS } end
  local peer = ("luajit tests/bench/peers/population.lua %d %s"):format(
    PLAYERS,
    table.concat(levels, " ")
  )
  local ratio, run, answer = bench.race(play, peer)

  -- The peer rolls its own dice. An interval's width is nearly 3 standard errors of the difference.
  local finished, attempts = answer:match "(%S+)%s+(%S+)"
  for metric, theirs in pairs { finished = finished, totalAttempts = attempts } do
    local ours = run:where({ metric = metric })[1]
    assert(math.abs(ours.mean - theirs) < ours.high - ours.low, "LuaJIT gives another " .. metric)
  end
  bench.report("population, times as fast as LuaJIT", ratio, { at_least = 4 })
end

local function table_of(bench, heading, count, line)
  local lines = { heading }
  for row = 1, count do
    lines[row + 1] = line(row)
  end
  return bench.support.file("table.csv", table.concat(lines, "\n"))
end

local function play_log(bench)
  local function log_of(count)
    return table_of(
      bench,
      "player,level,attempts,wins",
      count,
      function(row)
        return ("p%d,%d,%d,%d"):format(row, row * 7919 % 2000 + 1, row % 7 + 1, row % 3 % 2)
      end
    )
  end
  local function seconds(path)
    return (bench.seconds(function() return sandbox.flow.fit(path, "config/flow.json") end, 2))
  end
  local small, large = log_of(100000), log_of(1000000)
  bench.report(
    "fitting 1,000,000 rows, times the time of 100,000",
    seconds(large) / seconds(small),
    { at_most = 15 }
  )
  local command = ("./sandbox scripts/flow_fit.lua --log %s --out %s"):format(
    large,
    bench.support.folder()
  )
  bench.report("fitting 1,000,000 rows, MB", bench.megabytes(command), { at_most = 300 })
end

local CURVES = {
  random = function() return math.random(0, 100) end,
  flat = function() return 50 end,
  rising = function(share) return math.floor(100 * share) end,
}

local function long_bench(bench, shape)
  local function seconds(count)
    local levels = table_of(
      bench,
      "difficulty",
      count,
      function(row) return CURVES[shape](row / count) end
    )
    local command =
      "/usr/bin/time -f ' %%U %%S' ./sandbox scripts/flow_bench.lua --jobs 1 --levels %s --out %s"
    local least = math.huge
    for _ = 1, 2 do
      local user, system =
        bench.run(command:format(levels, bench.support.folder())):match "(%S+) (%S+)%s*$"
      least = math.min(least, user + system)
    end
    return least
  end
  local measure = ("flow bench of 20,000 %s levels, times that of 2,000"):format(shape)
  bench.report(measure, seconds(20000) / seconds(2000), { at_most = 15 })
end

return function(bench)
  population(bench)
  play_log(bench)
  for shape in pairs(CURVES) do
    long_bench(bench, shape)
  end
end
