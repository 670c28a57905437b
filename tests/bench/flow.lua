-- A sweep of 262,144 settings over 200 levels, with every metric, against the same loop in LuaJIT.
local sandbox = require "sandbox"

local SWEEP = [[
  local levels = {}
  for level = 1, 200 do levels[level] = 10 + level // 3 + level * 37 %% 23 end
  local function upto(count) return sandbox.range(1, count) end
  local curve = sandbox.flow.load(levels, "config/flow.json")
  return curve:sweep { abilityStart = upto(%d), flowBand = upto(32), lag = upto(16), learnBonus = upto(16) }
]]

return function(bench)
  local seconds, grid = bench.seconds(load(SWEEP:format(32), "sweep", "t", { sandbox = sandbox }))
  local sum = 0
  for _, name in ipairs { "flowPermille", "boredCount", "anxiousCount", "maxGap", "minGap" } do
    for _, value in ipairs(grid:column(name)) do
      sum = sum + value
    end
  end
  local peer_seconds, answer = bench.peer "luajit tests/bench/peers/flow.lua"
  assert(#grid == 262144 and sum == tonumber(answer), "LuaJIT gives another answer")
  bench.report("flow sweep, times as fast as LuaJIT", peer_seconds / seconds, { at_least = 10 })

  bench.python(
    "flow sweep, times as fast as NumPy",
    "numpy",
    "flow.py",
    function(measure, numpy_seconds, total)
      assert(sum == tonumber(total), "NumPy gives another answer")
      bench.report(measure, numpy_seconds / seconds, { at_least = 8 })
    end
  )

  local code = ("(function() %s end)():save 'grid.csv'"):format(SWEEP:format(123))
  local command = ("./sandbox --jobs 1 --out %s -e %s"):format(
    bench.support.folder(),
    bench.support.quote(code)
  )
  bench.report(
    "flow sweep of a million rows, saved, MB",
    bench.megabytes(command),
    { at_most = 200 }
  )
end
