-- Loading a workbook of a million cells, against openpyxl.
local sandbox = require "sandbox"

local PEER = "/usr/bin/python3 tests/bench/peers/workbook.py"

return function(bench)
  local path = bench.support.folder() .. "/units.xlsx"
  bench.run(("%s write %s"):format(PEER, path))
  local seconds, units = bench.seconds(function() return sandbox.load(path) end, 3)
  local peer_seconds, answer = bench.peer(("%s read %s"):format(PEER, path), 2)
  local sum = 0
  for _, value in ipairs(units:column "stat11") do
    sum = sum + value
  end
  assert(#units * #units:names() == 1000000 and sum == tonumber(answer), "openpyxl differs")
  bench.report(
    "workbook of a million cells, times as fast as openpyxl",
    peer_seconds / seconds,
    { at_least = 5 }
  )
  local megabytes = bench.megabytes(("./sandbox -e 'sandbox.load %q'"):format(path))
  bench.report("workbook of a million cells, MB", megabytes, { at_most = 300 })
end
