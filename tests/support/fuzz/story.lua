-- What the targets for both formats of story do with one.
local ANALYSES = {
  "outcomes",
  "funnel",
  "conditions",
  "findings",
  "coverage",
  "effects",
  "witnesses",
  "ranges",
  "curves",
  "shapes",
}

return function(story, probe)
  local options = { trials = 20, method = math.random(3) == 1 and "sampled" or nil }
  story = probe.model(story, options)
  for _, analysis in ipairs(ANALYSES) do
    if math.random(2) == 1 then probe.call(story, analysis, options) end
  end
  probe.call(story, "play", { 1 })
  probe.call(story, "play", { 2, 1, 1 })
  return story
end
