-- Walks of a story with loops against the same walks in LuaJIT; then how memory and loading grow.
local json = require "sandbox.base.json"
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

--- Ten scenes, each with a tenth of the nodes, of which every one has a gate.
local function scenes(count)
  local width, dialogue = count // 10, { { id = "start", choices = {} } }
  local function any_node(scene) return scene > 10 and "end" or scene .. "." .. math.random(width) end
  math.randomseed(1)
  for index = 0, count - 1 do
    local scene, var = index // width + 1, ({ "x", "y" })[math.random(2)]
    local id = scene .. "." .. index % width + 1
    if scene == 1 then table.insert(dialogue[1].choices, { id = id, ["goto"] = id }) end
    dialogue[#dialogue + 1] = {
      id = id,
      choices = {
        { id = "a", effects = { { "aff", var, 5 } }, ["goto"] = any_node(scene + 1) },
        { id = "b", effects = { { "aff", var, -5 } }, ["goto"] = any_node(scene + 1) },
        { id = "c", when = { "aff", var, ">=", 55 }, ["goto"] = any_node(scene + 1) },
      },
    }
  end
  dialogue[#dialogue + 1] = { id = "end", ending = true }
  local endings = { { id = "good", when = { "aff", "x", ">=", 55 } }, { id = "bad" } }
  return { state = { vars = { x = 50, y = 50 } }, dialogue = dialogue, endings = endings }
end

--- The script's pictures cost the same for any story, so the counting is also measured alone.
local function compare_benches(bench)
  local function seconds(count)
    local path = bench.support.file("scenes.json", json.encode(scenes(count)))
    local command = "/usr/bin/time -f ' %%U' ./sandbox scripts/story_bench.lua --quiet --jobs 1 "
      .. "--story %s --out %s"
    local script = bench.run(command:format(path, bench.support.folder())):match "(%S+)%s*$"
    local story = sandbox.story.load(path)
    return tonumber(script), (bench.seconds(function() story:effects() end, 2))
  end
  local small_script, small_effects = seconds(50)
  local script, effects = seconds(500)
  local target = { at_most = 15 }
  bench.report("story_bench.lua, for ten times the nodes", script / small_script, target)
  bench.report("story exact effects, for ten times the nodes", effects / small_effects, target)
end

return function(bench)
  compare_walks(bench)
  compare_memory(bench)
  compare_loading(bench)
  compare_benches(bench)
end
