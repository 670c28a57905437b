-- Who gets through each gate of the story, and to which ending?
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
local counting = { trials = options.paths, seed = seed }

if story.classic_gates then -- ink has no classic report
  sandbox.save("story_gates.json", story:classic_gates { paths = options.paths, seed = seed })
end

local outcomes, funnel = story:outcomes(counting), story:funnel(counting)
if outcomes.summary.fallback then counting.method = "sampled" end -- the rest would not fit either
print(outcomes:sort("share", "descending"))
outcomes:save("story_outcomes.json", "story_outcomes.csv")
outcomes:plot():save("story_outcomes.svg", "story_outcomes.png")
story:witnesses(counting):save("story_witnesses.json", "story_witnesses.csv")
if not story.classic_gates then -- ink
  story:coverage(counting):save("story_coverage.json", "story_coverage.csv")
  story:ranges(counting):save("story_ranges.json", "story_ranges.csv")
end

funnel:save("story_funnel.json", "story_funnel.csv")
if #funnel > 0 then
  local shown = funnel:names() -- the intervals of a sampled funnel are left to its files
  print("\n" .. tostring(funnel:select(table.unpack(shown, 1, funnel[1].op and 8 or 7))))
  funnel:plot():save("story_funnel.svg", "story_funnel.png")

  local trials = math.min(options.paths, 20000) -- plenty for a picture
  local plays = story:sample { metrics = { "gatesHit" }, trials = trials, seed = seed }
  local median = plays:sort("gatesHit")[(trials + 1) // 2].gatesHit
  local title = ("The median play hits %d of %d gates"):format(median, #funnel)
  local picture = plays:histogram {
    title = title,
    x = "gatesHit",
    x_label = "gates hit in a play",
    y_label = "plays",
  }
  picture:save("story_gates_hit.svg", "story_gates_hit.png")
else
  print "\nThe story has no gates."
end

local findings = story:findings(counting)
findings:save "story_gates_findings.csv"
sandbox.warn(findings)
