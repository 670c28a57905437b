-- Runs the benches and prints one table. Each file in tests/bench returns a function that takes
-- the `bench` below. A figure is a ratio to a peer measured in the same run, or a size.
local sandbox = require "sandbox"
local support = require "tests.support"

local options = sandbox.options { only = { "", "files, with spaces between" } }

local bench = { support = support }
local REPEATS = 9
local rows = {}

--- The least processor time of a few calls in this process, on one core; then the call's result.
function bench.seconds(body, repeats)
  local least, result = math.huge, nil
  for _ = 1, repeats or REPEATS do
    collectgarbage()
    local start = os.clock()
    result = body()
    least = math.min(least, os.clock() - start)
  end
  return least, result
end

--- What a command prints. It must succeed.
function bench.run(command)
  local printed, code = support.shell(command)
  assert(code == 0, ("%s failed:\n%s"):format(command, printed))
  return printed
end

--- Runs a peer a few times. It prints the seconds that its work took, then its answer, which is
--- returned as text after the least time.
function bench.peer(command, repeats)
  local least, answer = math.huge, nil
  for _ = 1, repeats or REPEATS do
    local seconds, rest = bench.run(command):match "^(%S+)%s+(.-)%s*$"
    least, answer = math.min(least, (assert(tonumber(seconds), command))), rest
  end
  return least, answer
end

--- How many times as fast a call is as a peer; then the call's result and the peer's answer. They
--- take turns, so that a busy spell of the machine slows both or neither.
function bench.race(body, command)
  local ours, theirs, result, answer = math.huge, math.huge, nil, nil
  for _ = 1, REPEATS do
    local own, other
    own, result = bench.seconds(body, 1)
    other, answer = bench.peer(command, 1)
    ours, theirs = math.min(ours, own), math.min(theirs, other)
  end
  return theirs / ours, result, answer
end

--- The most memory that a command held, in MB.
function bench.megabytes(command)
  return bench.run("/usr/bin/time -f ' %M' " .. command):match "(%d+)%s*$" / 1000
end

--- Adds a row. The target is { at_least = } or { at_most = }.
function bench.report(measure, figure, target)
  local is_met = figure >= (target.at_least or figure) and figure <= (target.at_most or figure)
  rows[#rows + 1] = {
    measure = measure,
    figure = tonumber(("%.3g"):format(figure)),
    target = target.at_least and ">= " .. target.at_least or "<= " .. target.at_most,
    verdict = is_met and "met" or "MISSED",
  }
end

--- Adds a row for a peer that this machine lacks.
function bench.skip(measure, why)
  rows[#rows + 1] = { measure = measure, verdict = "not run: " .. why }
end

--- Runs a peer in Python, on one core, and hands its time and answer to `judge`.
function bench.python(measure, module, peer, judge, repeats)
  local python = "OMP_NUM_THREADS=1 " .. (os.getenv "PYTHON" or "python3")
  if select(2, support.shell(("%s -c 'import %s'"):format(python, module))) ~= 0 then
    return bench.skip(measure, "set PYTHON to one with " .. module)
  end
  judge(measure, bench.peer(python .. " tests/bench/peers/" .. peer, repeats))
end

require("sandbox.run").current().settings.jobs = 1
for path in options.only:gmatch "%S+" do
  io.stderr:write(path, "\n")
  dofile(path)(bench)
end
local results = sandbox.frame(rows, { "measure", "figure", "target", "verdict" })
print(require "sandbox.frame.print"(results, #results))
