-- Which threshold matters? Moves each gate alone, and sees what becomes of the endings.
local sandbox = require "sandbox"

local options = sandbox.options {
  story = { sandbox.config "story.json", "the story, as JSON or ink" },
  paths = { 5000, "plays to walk for the classic report, and wherever the story is sampled" },
  budget = { 64, "MiB that exact counting may use before the story is sampled instead" },
  start = { nil, "the node or knot to start from, if not the story's own start" },
}
local loading = { budget = options.budget, start = options.start }
local story = sandbox.story.load(options.story, loading):with(sandbox.overrides)
local seed = sandbox.seed or 20261016
local classic = story.classic_bench and story:classic_bench { paths = options.paths, seed = seed }

local effects = story:effects { trials = options.paths, seed = seed }
effects:save("story_effects.json", "story_effects.csv")
if #effects > 0 then
  local picture = effects:plot()
  picture:save("story_effects.svg", "story_effects.png")
  print(picture.title)

  -- Each gate's largest clear effect on an outcome.
  local is_listed = {}
  local largest = effects
    :where(
      function(row) return row.metric:find "^outcome" and row.low and row.low * row.high > 0 end
    )
    :derive("size", function(row) return math.abs(row.delta) end)
    :sort("size", "descending")
    :where(function(row)
      local is_first = not is_listed[row.knob]
      is_listed[row.knob] = true
      return is_first
    end)
  local interval = effects.summary.method == "sampled" and { "low", "high" } or {}
  print(
    largest:select("knob", "value", "metric", "base", "result", "delta", table.unpack(interval))
  )
else
  print "The story has no gates."
end

if classic then -- ink has no classic report
  sandbox.save("story_bench.json", classic)
  if #classic.rows > 0 then
    print "\nClassic bench, the most sensitive hit rates (it flags even gates that change nothing):"
    for _, row in ipairs(sandbox.frame(classic.rows):sort("sensitivity", "descending"):head(3)) do
      print(("  %s (%s >= %d): %d‰"):format(row.site, row.var, row.n, row.sensitivity))
    end
  end
  for _, warning in ipairs(classic.warnings) do
    sandbox.warn("classic: %s", warning)
  end
end
