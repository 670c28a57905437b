-- sandbox.exe under wine against the Linux program: `make test-windows ONLY=bench`.
local WORK = [[
  local now = require("sandbox.native.process").now
  local fight = sandbox.model(dofile "tests/bench/peers/fight.lua")
  local levels = {}
  for level = 1, 200 do levels[level] = 10 + level // 3 + level * 37 %% 23 end
  local function upto(count) return sandbox.range(1, count) end
  local curve = sandbox.flow.load(levels, "config/flow.json")
  local grid = { abilityStart = upto(64), flowBand = upto(32), lag = upto(16), learnBonus = upto(16) }
  local start = now()
  local frame = %s
  print(now() - start, #frame)
]]

local LINUX, WINDOWS = os.getenv "SANDBOX_LINUX", "./sandbox"

---The first command's time over the second's. They take turns, so that a busy spell slows both.
local function ratio(bench, work, first, second)
  local code, least = bench.support.quote(WORK:format(work)), { math.huge, math.huge }
  for _ = 1, 5 do
    for side, program in ipairs { first, second } do
      least[side] = math.min(least[side], (bench.peer(("%s -e %s"):format(program, code), 1)))
    end
  end
  return least[1] / least[2]
end

return function(bench)
  local windows, linux = WINDOWS .. " --jobs 1", LINUX .. " --jobs 1"
  bench.report(
    "wine: flow sweep, time over Linux's",
    ratio(bench, "curve:sweep(grid)", windows, linux),
    { at_most = 1.5 }
  )
  bench.report(
    "wine: own rules, time over Linux's",
    ratio(bench, "fight:run { trials = 300000 }", windows, linux),
    { at_most = 1.5 }
  )
  bench.report(
    "wine: two jobs, times as fast as one",
    ratio(bench, "fight:run { trials = 3000000 }", windows, WINDOWS .. " --jobs 2"),
    { at_least = 1.6 }
  )
  local zip = bench.support.read(os.getenv "SANDBOX_ZIP")
  bench.report("the Windows zip, MB", #zip / 1e6, { at_most = 15 })
end
