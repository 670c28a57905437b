-- Walks of a story with loops against the same walks in LuaJIT; then how memory and loading grow.
local sandbox = require "sandbox"

local STORY, PATHS = "tests/data/story/story.json", 500000

local function as_lua(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = (type(key) == "string" and ("[%q]="):format(key) or "") .. as_lua(item)
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

local function compare_walks(bench)
  local story = sandbox.story.load(STORY)
  local file = bench.support.file("story.lua", "return " .. as_lua(sandbox.load(STORY)))
  local peer = "luajit tests/bench/peers/story.lua " .. file .. " %s " .. PATHS

  local function classic() return story:classic_gates { paths = PATHS } end
  local ratio, report, answer = bench.race(classic, peer:format "classic")
  local hits = 0
  for _, gate in ipairs(report.gate_hits) do
    hits = hits + gate.hit_paths
  end
  assert(hits == tonumber(answer), "LuaJIT gives another answer")
  bench.report("story classic walk, times as fast as LuaJIT", ratio, { at_least = 4 })

  local function sampled() return story:run { method = "sampled", trials = PATHS } end
  ratio, report, answer = bench.race(sampled, peer:format "sampled")
  local difference = report.summary["outcome.warm"] - answer / PATHS
  assert(math.abs(difference) < 5 * math.sqrt(0.5 / PATHS), "LuaJIT gives another share")
  bench.report("story sampled walk, times as fast as LuaJIT", ratio, { at_least = 8 })
end

local function compare_memory(bench)
  local code = "local story = sandbox.story.load(%q) story:classic_gates { paths = %d } "
    .. "story:funnel { method = 'sampled', trials = %d }"
  local function megabytes(paths)
    return bench.megabytes(
      "./sandbox --jobs 1 -e " .. bench.support.quote(code:format(STORY, paths, paths))
    )
  end
  bench.report(
    "story memory, for ten times the paths",
    megabytes(3000000) / megabytes(300000),
    { at_most = 1.1 }
  )
end

local function chain(length)
  local node = '{"id": "n%d", "choices": [{"id": "a", "effects": [["aff", "x", 1]], "goto": "n%d"},'
    .. ' {"id": "b", "when": ["aff", "x", ">=", 60], "goto": "n%d"}]},'
  local lines = { '{"state": {"vars": {"x": 50}}, "dialogue": [' }
  for index = 1, length - 1 do
    lines[#lines + 1] = node:format(index, index + 1, index + 1)
  end
  lines[#lines + 1] = ('{"id": "n%d", "ending": "end"}]}'):format(length)
  return table.concat(lines, "\n")
end

local function compare_loading(bench)
  local function seconds(length)
    local path = bench.support.file("chain.json", chain(length))
    return (bench.seconds(function() sandbox.story.load(path) end, 2))
  end
  bench.report(
    "story load time, for ten times the nodes",
    seconds(100000) / seconds(10000),
    { at_most = 13 }
  )
end

return function(bench)
  compare_walks(bench)
  compare_memory(bench)
  compare_loading(bench)
end
