-- A page in Chromium against the command line: a moved slider, and a designer's own rules.
local process = require "sandbox.native.process"

local REDRAW = "page, redraw after a slider over the command line's time"
local RULES = [[
local sandbox = require "sandbox"
local fight = sandbox.model(dofile "tests/bench/peers/fight.lua"):with(sandbox.overrides)
fight:run { trials = 400000 }
print "done"
]]

local function least_seconds(bench, command)
  local least = math.huge
  for _ = 1, 9 do
    local start = process.now()
    bench.run(command)
    least = math.min(least, process.now() - start)
  end
  return least
end

local function over_native(bench, script, flags)
  local out = bench.support.quote(bench.support.folder())
  local native = least_seconds(bench, ("./sandbox %s --out %s %s"):format(script, out, flags))
  return bench.peer("node tests/bench/peers/page.js " .. script, 1) / native
end

return function(bench)
  local support = bench.support
  if
    select(2, support.shell [[node -e 'require("playwright-core")' && test -f build/web/page.html]])
    ~= 0
  then
    return bench.skip(REDRAW, "it needs make web, and playwright-core on NODE_PATH")
  end
  bench.report(REDRAW, over_native(bench, "scripts/flow_bench.lua", ""), { at_most = 3 })
  local rules = over_native(bench, support.file("rules.lua", RULES), "--jobs 1")
  bench.report("page, own rules, time over native", rules, { at_most = 2.5 })
  local page = support.folder() .. "/flow.html"
  bench.run(("./sandbox scripts/flow_bench.lua --out %s --page %s"):format(support.folder(), page))
  bench.report("page of the main job, MB", #support.read(page) / 1e6, { at_most = 3 })
end
