-- Who gets through each gate of the story, and to which ending?
local sandbox = require "sandbox"

local options = sandbox.options(sandbox.story.flags(sandbox.config "story.json"))
local story, counting = sandbox.story.open(options, 20261016)
local classic = story.classic_gates
  and story:classic_gates { paths = counting.trials, seed = counting.seed }

local outcomes = story:outcomes(counting)
if outcomes.summary.fallback then counting.method = "sampled" end -- the rest would not fit either
local picture, reached = outcomes:plot(), outcomes:where(function(row) return row.share > 0 end)
print(
  picture.title .. (#reached > 5 and ("; the commonest 5 of %d outcomes:"):format(#reached) or "")
)
print(reached:sort("share", "descending"):head(5))

-- A gate's site means little to a writer of ink, who knows a condition by its line.
local tables = story:tables(counting)
local has_gates = #tables.funnel > 0
local shown = has_gates and (classic or #tables.conditions == 0) and tables.funnel
  or tables.conditions
print(
  "\n" .. (#shown > 0 and tostring(sandbox.story.narrowest(shown, 3)) or "The story has no gates.")
)

if classic then sandbox.save("story_gates.json", classic) end
tables.outcomes = outcomes
for name, frame in pairs(tables) do
  frame:save("story_" .. name .. ".json", "story_" .. name .. ".csv")
end
for _, name in ipairs { "outcomes", "funnel", "conditions" } do
  if #tables[name] > 0 then
    tables[name]:plot():save("story_" .. name .. ".svg", "story_" .. name .. ".png")
  end
end

if has_gates then
  local trials = math.min(counting.trials, 20000) -- plenty for a picture
  local plays = story:sample { metrics = { "gatesHit" }, trials = trials, seed = counting.seed }
  local median = plays:sort("gatesHit")[(trials + 1) // 2].gatesHit
  local title = ("The median play hits %d of %d gates"):format(median, #tables.funnel)
  local look = { title = title, x = "gatesHit", x_label = "gates hit in a play", y_label = "plays" }
  plays:histogram(look):save("story_gates_hit.svg", "story_gates_hit.png")
end

local findings = story:findings(counting)
findings:save "story_gates_findings.csv"
sandbox.warn(findings, 5)
