-- The knobs that every story has, in the order of src/kernel/story/story.h.
local knobs = { MOST_STEPS = 1000000 }

---They describe the experiment and not the story, so they start unset: `solve` then leaves them be.
---@param players string[]
---@return Knob[]
function knobs.shared(players)
  return {
    { name = "stepCap", type = "integer", lowest = 1, highest = knobs.MOST_STEPS, optional = true },
    { name = "player", type = "choice", choices = players, optional = true },
  }
end

return knobs
