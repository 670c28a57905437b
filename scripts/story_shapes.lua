-- What arc does each relationship take as the story goes on?
local sandbox = require "sandbox"

local options = sandbox.options(sandbox.story.flags(sandbox.config "story.json"))
local story, counting = sandbox.story.open(options)

local curves, shapes = story:curves(counting), story:shapes(counting)
curves:save("story_curves.json", "story_curves.csv")
shapes:save("story_shapes.json", "story_shapes.csv")
if #curves == 0 then return print "The story has no variables." end

local bands = curves:plot()
bands:save("story_curves.svg", "story_curves.png")
shapes:plot():save("story_shapes.svg", "story_shapes.png")
print(bands.title)

-- The commonest shape of each variable that changes.
local is_listed = {}
local commonest = shapes:sort("share", "descending"):where(function(row)
  local is_first = row.shape ~= "flat" and row.share > 0 and not is_listed[row.var]
  is_listed[row.var] = is_listed[row.var] or is_first
  return is_first
end)
print(commonest:head(15))
