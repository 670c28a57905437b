-- How long the prompt takes to open and close, against the system's Python doing nothing.
local process = require "sandbox.native.process"

local RUNS = 101

return function(bench)
  local commands = { "exec ./sandbox </dev/null", "exec /usr/bin/python3 -c pass" }
  local times = { {}, {} }
  for run = 1, RUNS do
    for index, command in ipairs(commands) do
      local start = process.now()
      assert(os.execute(command))
      times[index][run] = process.now() - start
    end
  end
  table.sort(times[1])
  table.sort(times[2])
  local middle = (RUNS + 1) // 2
  bench.report(
    "start-up, median time over python3 -c pass",
    times[1][middle] / times[2][middle],
    { at_most = 1 }
  )
end
