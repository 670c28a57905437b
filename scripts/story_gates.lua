-- Who gets through each gate of the story, and to which ending?
local sandbox = require "sandbox"

local options = sandbox.options(sandbox.story.flags(sandbox.config "story.json"))
local story, counting = sandbox.story.open(options, 20261016)
if story.classic_gates then
  local classic = story:classic_gates { paths = counting.trials, seed = counting.seed }
  sandbox.save("story_gates.json", classic)
end

local outcomes = story:outcomes(counting)
if outcomes.summary.fallback then counting.method = "sampled" end -- the rest would not fit either
print(outcomes:sort("share", "descending"):head(10))
if #outcomes > 10 then print(("the commonest 10 of %d outcomes"):format(#outcomes)) end
outcomes:save("story_outcomes.json", "story_outcomes.csv")
outcomes:plot():save("story_outcomes.svg", "story_outcomes.png")

local tables = story:tables(counting)
for name, frame in pairs(tables) do
  frame:save("story_" .. name .. ".json", "story_" .. name .. ".csv")
end
for _, name in ipairs { "funnel", "conditions" } do
  if #tables[name] > 0 then
    print("\n" .. tostring(sandbox.story.narrowest(tables[name], 5)))
    tables[name]:plot():save("story_" .. name .. ".svg", "story_" .. name .. ".png")
  end
end

if #tables.funnel > 0 then
  local trials = math.min(counting.trials, 20000) -- plenty for a picture
  local plays = story:sample { metrics = { "gatesHit" }, trials = trials, seed = counting.seed }
  local median = plays:sort("gatesHit")[(trials + 1) // 2].gatesHit
  local title = ("The median play hits %d of %d gates"):format(median, #tables.funnel)
  local look = { title = title, x = "gatesHit", x_label = "gates hit in a play", y_label = "plays" }
  plays:histogram(look):save("story_gates_hit.svg", "story_gates_hit.png")
elseif #tables.conditions == 0 then
  print "\nThe story has no gates."
end

local findings = story:findings(counting)
findings:save "story_gates_findings.csv"
sandbox.warn(findings, 10)
