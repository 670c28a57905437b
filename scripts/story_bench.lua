-- Which threshold matters? Moves each gate alone, and sees what becomes of the endings.
local sandbox = require "sandbox"

local options = sandbox.options(sandbox.story.flags(sandbox.config "story.json"))
local story, counting = sandbox.story.open(options, 20261016)

local effects = story:effects { trials = counting.trials, seed = counting.seed }
effects:save("story_effects.json", "story_effects.csv")
if #effects > 0 then
  local picture = effects:plot()
  picture:save("story_effects.svg", "story_effects.png")
  print(picture.title)

  -- Each gate's largest clear effect on an outcome.
  local is_listed = {}
  local function is_clear(row)
    return row.metric:find "^outcome" and (row.low or 0) * (row.high or 0) > 0
  end
  local sized = effects:where(is_clear):derive("size", function(row) return math.abs(row.delta) end)
  local largest = sized:sort("size", "descending"):where(function(row)
    local is_first = not is_listed[row.knob]
    is_listed[row.knob] = true
    return is_first
  end)
  local interval = effects.summary.method == "sampled" and { "low", "high" } or {}
  local names = { "knob", "value", "metric", "base", "result", "delta", table.unpack(interval) }
  print(largest:head(10):select(table.unpack(names)))
else
  print "The story has no gates."
end

if not story.classic_bench then return end
local classic = story:classic_bench { paths = counting.trials, seed = counting.seed }
sandbox.save("story_bench.json", classic)
if #classic.rows > 0 then
  print "\nClassic bench, the most sensitive hit rates (it flags even gates that change nothing):"
  for _, row in ipairs(sandbox.frame(classic.rows):sort("sensitivity", "descending"):head(3)) do
    print(("  %s (%s >= %d): %d‰"):format(row.site, row.var, row.n, row.sensitivity))
  end
end
if classic.warnings[1] then sandbox.warn("classic: %s", classic.warnings[1]) end
if classic.warnings[2] then
  print(("and %d more in story_bench.json"):format(#classic.warnings - 1))
end
