-- The knobs that every story has.
local kit = require "sandbox.kit"
local native = require "sandbox.native.story"

local knob = kit.knob

local knobs = { MOST_STEPS = 1000000 }

---They describe the experiment and not the story, so experiments move them only when told to.
---@param step_cap integer
---@param players string[]
---@return Knob[]
function knobs.shared(step_cap, players)
  local player = { name = "player", type = "choice", choices = players, value = players[1] }
  player.on_request, player.is_assumed = true, true
  local cap = knob.integer("stepCap", 1, knobs.MOST_STEPS, { value = step_cap, on_request = true })
  return kit.slots(native.knobs, { cap, player })
end

return knobs
