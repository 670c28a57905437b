-- Whole commands at their usual size and at ten times that: the ratios of their time and memory.
local json = require "sandbox.base.json"
local sandbox = require "sandbox"
local support = require "tests.support"

local function saved(name, value) return support.file(name, json.encode(value)) end

local function generate(count, make)
  local list = {}
  for index = 1, count do
    list[index] = make(index)
  end
  return list
end

local function wide_table(columns)
  local names = generate(columns, function(column) return "c" .. column end)
  local row = ("12,"):rep(columns - 1) .. "12\n"
  local path = support.file("wide.csv", table.concat(names, ",") .. "\n" .. row:rep(10))
  return ("-e 'sandbox.load %q'"):format(path)
end

--- Most of them are out of flow.
local function level_table(count)
  local rows = generate(
    count,
    function(level) return ("%d,%s"):format(10 + level * 37 % 61, level % 10 == 0 and "peak" or "") end
  )
  return support.file("levels.csv", "difficulty,intent\n" .. table.concat(rows, "\n"))
end

local function long_curve(count) return "scripts/flow_curve.lua --levels " .. level_table(count) end

local function wide_band(count)
  local code = "sandbox.flow.load(%q, 'config/flow.json'):with({ flowBand = 1000000 }):smooth()"
  return "-e " .. support.quote(code:format(level_table(count)))
end

local function currencies(count)
  local function each(prefix, fields)
    return generate(count, function(index)
      local part = fields("c" .. index, "c" .. index % count + 1)
      part.id = prefix .. index
      return part
    end)
  end
  return "scripts/economy.lua --economy "
    .. saved("economy.json", {
      sessions = 60,
      currencies = each("c", function() return {} end),
      sources = each("s", function(own) return { currency = own, amount = 100, spread = 20 } end),
      sinks = each("k", function(own) return { currency = own, amount = 20 } end),
      converters = each(
        "v",
        function(own, other) return { from = own, to = other, amount = 1, cost = 2 } end
      ),
      purchases = each(
        "p",
        function(own) return { currency = own, price = 150, growth = 1.2, limit = 10 } end
      ),
    })
end

--- Rain of one density, for ten minutes at 10,000 drops.
local function hazards(count)
  local duration = count * 0.06
  math.randomseed(1)
  local function drop(index)
    local at, from = 2 + (duration - 6) * index / count, { math.random() * 32, -0.5 }
    return { at = at, warn = 0.5, lasts = 2.2, radius = 0.2, from = from, velocity = { 0, 9 } }
  end
  local level = { arena = { 32, 18 }, start = { 16, 9 }, duration = duration }
  level.hazards = generate(count, drop)
  return "scripts/dodge_check.lua --level " .. saved("level.json", level)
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

local function nodes(count)
  return "scripts/story_bench.lua --story " .. saved("story.json", scenes(count))
end

local function cases(count) return "scripts/trade_off.lua --samples " .. count end

local function cost(bench, words)
  local command = "/usr/bin/time -f ' %%U %%S %%M' ./sandbox %s --quiet --jobs 1 --out %s"
  local user, system, memory =
    bench.run(command:format(words, support.folder())):match "(%S+) (%S+) (%d+)%s*$"
  return math.max(user + system, 0.01), memory
end

return function(bench)
  for _, growth in ipairs {
    { "loading 5,000 columns", wide_table, 5000 },
    { "flow_curve.lua on 20,000 levels", long_curve, 20000 },
    { "smoothing 200 levels with a huge band", wide_band, 200 },
    { "economy.lua on 10 currencies", currencies, 10 },
    { "dodge_check.lua on 1,000 hazards", hazards, 1000 },
    { "story_bench.lua on 50 nodes", nodes, 50 },
    { "trade_off.lua on 512 cases", cases, 512 },
  } do
    local name, words_for, size = table.unpack(growth)
    local seconds, memory = cost(bench, words_for(size))
    local more_seconds, more_memory = cost(bench, words_for(10 * size))
    bench.report(name .. ", and ten times that: time", more_seconds / seconds, { at_most = 15 })
    bench.report(name .. ", and ten times that: memory", more_memory / memory, { at_most = 15 })
  end
  -- The script's pictures cost the same for any story, so the counting is also measured alone.
  local function effects(count)
    local story = sandbox.story.load(scenes(count))
    return (bench.seconds(function() story:effects() end, 2))
  end
  bench.report(
    "a story's exact effects on 50 nodes, and ten times that: time",
    effects(500) / effects(50),
    { at_most = 15 }
  )
end
