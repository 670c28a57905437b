-- Small models whose answers are known, for the specs and benches of the experiments.
local sandbox = require "sandbox"

local models = {}

local angle = { 0.0, min = -math.pi, max = math.pi }
local sin = math.sin

models.ishigami = sandbox.model {
  name = "ishigami",
  knobs = { x1 = angle, x2 = angle, x3 = angle },
  run = function(knobs)
    local x3 = knobs.x3
    return { y = sin(knobs.x1) * (1 + 0.1 * (x3 * x3) ^ 2) + 7 * sin(knobs.x2) ^ 2 }
  end,
}

models.coin = sandbox.model {
  name = "coin",
  knobs = { p = { 0.5, min = 0, max = 1 }, paint = 3, unread = 7 },
  run = function(knobs, rng) return { heads = rng:chance(knobs.p + 0 * knobs.paint) } end,
}

--- An exact model from a function of its knobs.
function models.formula(knobs, run) return sandbox.model { knobs = knobs, run = run } end

return models
