-- `perturb` on the thresholds, for each gate's own open rate and for the outcomes. It takes a few
-- at a time: one by one would count the unmoved story again for each, and all at once would compute
-- every gate's rate for every move.
local kit = require "sandbox.kit"
local metrics = require "sandbox.kernels.story.model.metrics"
local plots = require "sandbox.kernels.story.plots"
local spots = require "sandbox.kernels.story.spots"

local Frame, engine, knob, lists = kit.Frame, kit.engine, kit.knob, kit.lists

---@class story.EffectsOptions: story.CountingOptions
---@field step? number how far to move each threshold; by default its knob's step

local GATES_AT_ONCE = 8
local NAMES =
  { "knob", "direction", "value", "metric", "base", "result", "delta", "low", "high", "moved" }

---Without the faults and the possible endings that no move brings about.
---@param parts story.Parts
---@param rows table[]
---@return table[]
local function without_idle_outcomes(parts, rows)
  local is_idle = {}
  for _, outcome in ipairs(parts.all_outcomes) do
    is_idle["outcome." .. outcome.name] = not metrics.is_ending(outcome)
  end
  for _, row in ipairs(rows) do
    if row.base > 0 or row.result > 0 then is_idle[row.metric] = false end
  end
  return lists.filter(rows, function(row) return not is_idle[row.metric] end)
end

---@param story StoryModel
---@return number? step how far every threshold is moved, if they are alike
local function common_step(story)
  local steps = {}
  for _, gate in ipairs(story.definition.data.gates) do
    local found = story.definition.knobs:get("gate." .. gate.name)
    steps[knob.step(found, story.knobs[found.name])] = true
  end
  steps = lists.keys(steps)
  return #steps == 1 and steps[1] or nil
end

---@param plan Plan
---@param options table
---@param gates story.Gate[]
---@return table[] rows
local function move_gates(plan, options, gates)
  local story, rate_of, metrics_wanted = plan.model, {}, {}
  for index, gate in ipairs(gates) do
    metrics_wanted[index], rate_of["gate." .. gate.name] =
      "open." .. gate.site, "open." .. gate.site
  end
  for _, outcome in ipairs(story.definition.data.all_outcomes) do
    table.insert(metrics_wanted, "outcome." .. outcome.name)
  end
  local moves = story:perturb(lists.merge(options, {
    knobs = lists.map(gates, function(gate) return "gate." .. gate.name end),
    metrics = metrics_wanted,
    method = plan.exact and "auto" or "sampled",
  }))
  if moves.summary.fallback then plan.restart(moves.summary.fallback) end
  return lists.filter(
    moves --[[@as table[] ]],
    function(row) return row.metric == rate_of[row.knob] or row.metric:find "^outcome%." end
  )
end

---@param plan Plan
---@param options table
---@return Frame
local function move_each_gate(plan, options)
  local story = plan.model --[[@as StoryModel]]
  local rows = {}
  local parts = story.definition.data
  for first = 1, #parts.gates, GATES_AT_ONCE do
    local last = math.min(first + GATES_AT_ONCE - 1, #parts.gates)
    lists.append(rows, move_gates(plan, options, table.move(parts.gates, first, last, 1, {})))
    plan.progress:update(last / #parts.gates)
  end
  local about = { summary = { step = options.step or common_step(story) } }
  function about.plot(frame, given) return plots.effects(frame, given, spots.of_gates(parts)) end
  return Frame.from_rows(NAMES, without_idle_outcomes(parts, rows), engine.about(plan, about))
end

---@param story StoryModel
---@param options story.EffectsOptions?
---@return Frame
return function(story, options)
  local traits = { name = "effects", options = { "step" } }
  return engine.experiment(story, engine.sampling(options, traits.options), traits, move_each_gate)
end
