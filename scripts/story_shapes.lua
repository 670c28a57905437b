-- What arc does each relationship take as the story goes on?
local sandbox = require "sandbox"

local options = sandbox.options {
  story = { sandbox.config "story.json", "the story, as JSON or ink" },
  paths = { 5000, "plays to walk for the bands, and wherever the story is sampled" },
  budget = { 64, "MiB that exact counting may use before the story is sampled instead" },
  start = { nil, "the node or knot to start from, if not the story's own start" },
}
local loading = { budget = options.budget, start = options.start }
local story = sandbox.story.load(options.story, loading):with(sandbox.overrides)
local counting = { trials = options.paths }

local curves, shapes = story:curves(counting), story:shapes(counting)
curves:save("story_curves.json", "story_curves.csv")
shapes:save("story_shapes.json", "story_shapes.csv")
if #curves == 0 then return print "The story has no variables." end

local bands = curves:plot()
bands:save("story_curves.svg", "story_curves.png")
shapes:plot():save("story_shapes.svg", "story_shapes.png")
print(bands.title)
print(shapes:where(function(row) return row.share > 0 end))
