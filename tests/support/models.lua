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

--- The names x001, x002, ..., and a table that declares each as the same knob.
function models.many_knobs(count, declared)
  local names, knobs = {}, {}
  for index = 1, count do
    names[index] = ("x%03d"):format(index)
    knobs[names[index]] = declared
  end
  return names, knobs
end

--- Rosenbrock's curved valley, whose floor is 0 where every knob is 1.
function models.rosenbrock(count)
  local names, declared = models.many_knobs(count, { -2.3, min = -5, max = 5 })
  return models.formula(declared, function(knobs)
    local height = 0
    for index = 1, count - 1 do
      local x, next_x = knobs[names[index]], knobs[names[index + 1]]
      height = height + 100 * (next_x - x * x) ^ 2 + (1 - x) ^ 2
    end
    return { height = height }
  end)
end

--- Levels that each have a knob, and take longer after a hard one; then a curve for them to meet.
function models.levels(count)
  local names, declared = models.many_knobs(count, { 100.0, min = 10, max = 1000 })
  local model = models.formula(declared, function(knobs)
    local seconds, before = {}, 0
    for level, name in ipairs(names) do
      seconds[level], before = knobs[name] * math.sqrt(knobs[name]) / 10 + before / 5, knobs[name]
    end
    return { seconds = seconds }
  end)
  return model, function(level) return 150 + 300 * level / count end
end

return models
