-- A seeded mutation fuzzer. Each file in tests/fuzz is a target: `samples`, the files to mutate;
-- perhaps `words` to put in them, or its own `mutate(bytes)`; and `run(path, probe)`, which loads
-- one and uses the result through fuzz/probe.lua.
--
-- A case runs in a process of its own, with caps on time and memory. What it does depends only on
-- the bytes of its file, so the file that a finding leaves behind is all that a replay needs.
local Run = require "sandbox.run"
local memory = require "sandbox.native.memory"
local mutate = require "tests.support.fuzz.mutate"
local probe = require "tests.support.fuzz.probe"
local process = require "sandbox.native.process"
local sandbox = require "sandbox"
local support = require "tests.support"

local options = sandbox.options {
  target = { "tables", "the name of a file in tests/fuzz" },
  cases = { 100, "how many files to try" },
  seconds = { 30, "processor time after which a case counts as hung" },
  keep = { "build/fuzz", "the folder for failing files" },
  replay = { "", "run one failing file again, step by step" },
}

local MEGABYTES, LARGEST_PARENT = 400, 50000
local scratch = support.folder()

local function write(path, bytes)
  local file <close> = assert(io.open(path, "wb"))
  file:write(bytes)
end

local function play(target, path)
  local hash = 0
  for byte in support.read(path):gmatch "." do
    hash = hash * 31 + byte:byte()
  end
  math.randomseed(hash)
  memory.limit(MEGABYTES)
  return probe.attempt(target.run, path)
end

--- "used", "refused", or what is wrong.
local function play_apart(target, file)
  local path, step = scratch .. "/case" .. file.extension, scratch .. "/step"
  write(path, file.bytes)
  local verdict = require("sandbox.native.workers").isolate(function()
    os.execute(("prlimit --pid $PPID --core=0 --cpu=%d"):format(options.seconds))
    probe.announce = function(name) write(step, name) end
    return play(target, path)
  end)
  return verdict ~= "" and verdict or support.read(step) .. ": crashed or hung"
end

--- Keeps the first file of each kind of finding.
local function keeper(name, seed)
  local seen = {}
  return function(verdict, case, file)
    local kind = verdict:sub(1, 70):gsub("%d+", "")
    if seen[kind] then return end
    seen[kind] = ("%s/%s-%d-%d%s"):format(options.keep, name, seed, case, file.extension)
    write(seen[kind], file.bytes)
    io.stderr:write(seen[kind], ": ", verdict, "\n")
  end
end

--- The samples go first as they are. Every file that loads may be mutated further, so a long run
--- reaches files that are legal and yet strange in many ways at once.
local function fuzz(name, seed)
  local target, keep = require("tests.fuzz." .. name), keeper(name, seed)
  local counts, parents = { used = 0, refused = 0, findings = 0 }, {}
  for case = 1, options.cases do
    math.randomseed(seed, case)
    local sample, file = target.samples[case], {}
    if sample then
      file.bytes, file.extension = support.read(sample), sample:match "%.%w+$"
    else
      local parent = parents[math.max(math.random(#parents), math.random(#parents))]
      file.bytes = (target.mutate or mutate)(parent.bytes, parent.extension, target.words)
      file.extension = parent.extension
    end
    local verdict = play_apart(target, file)
    assert(verdict ~= "refused" or not sample, "a sample is refused, so it would test nothing")
    if sample or (verdict == "used" and #file.bytes < LARGEST_PARENT) then
      table.insert(parents, file)
    end
    if not counts[verdict] then keep(verdict, case, file) end
    local outcome = counts[verdict] and verdict or "findings"
    counts[outcome] = counts[outcome] + 1
  end
  return counts
end

-- The seed must not reach the experiments, or a replay would need it too.
local seed = sandbox.seed or 1
local run = Run.current()
run.settings.seed, run.settings.jobs, run.hooks.line = nil, 1, probe.hear

if options.replay ~= "" then
  probe.announce = print
  local target = require("tests.fuzz." .. options.replay:match "([%w_]+)%-[^/]*$")
  local verdict = play(target, options.replay)
  print(verdict)
  os.exit(verdict == "used" or verdict == "refused", true)
end

-- Or every case would compile the library again.
for path in pairs(process.embedded()) do
  local module = path:match "^lua/(.*)%.lua$"
  if module and not module:find "/types/" then
    require((module:gsub("/init$", ""):gsub("/", ".")))
  end
end

assert(os.execute("mkdir -p " .. support.quote(options.keep)))
local counts = fuzz(options.target, seed)
local summary = "fuzz %s: %d used, %d refused, %d findings"
print(summary:format(options.target, counts.used, counts.refused, counts.findings))
if counts.findings > 0 then print "to see one again: make fuzz REPLAY=FILE" end
os.exit(counts.findings == 0, true)
