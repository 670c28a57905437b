-- `perturb` on each threshold in turn, asking for that gate's own open rate and for the outcomes.
-- One `perturb` on them all would compute every gate's rate for every move.
local kit = require "sandbox.kit"
local metrics = require "sandbox.kernels.story.model.metrics"
local plots = require "sandbox.kernels.story.plots"

local Frame, engine, knob, lists = kit.Frame, kit.engine, kit.knob, kit.lists

---@class story.EffectsOptions: story.CountingOptions
---@field step? number how far to move each threshold; by default its knob's step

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
---@return Frame
local function move_each_gate(plan, options)
  local story = plan.model --[[@as StoryModel]]
  local rows = {}
  local parts = story.definition.data
  local outcomes = lists.map(
    parts.all_outcomes,
    function(outcome) return "outcome." .. outcome.name end
  )
  for index, gate in ipairs(parts.gates) do
    local moves = story:perturb(lists.merge(options, {
      knobs = { "gate." .. gate.name },
      metrics = lists.join({ "open." .. gate.site }, outcomes),
      method = plan.exact and "auto" or "sampled",
    }))
    if moves.summary.fallback then plan.restart(moves.summary.fallback) end
    lists.append(rows, moves --[[@as table[] ]])
    plan.progress:update(index / #parts.gates)
  end
  local about = { summary = { step = options.step or common_step(story) } }
  function about.plot(frame, given) return plots.effects(frame, given, plots.gate_namer(parts)) end
  return Frame.from_rows(NAMES, without_idle_outcomes(parts, rows), engine.about(plan, about))
end

---@param story StoryModel
---@param options story.EffectsOptions?
---@return Frame
return function(story, options)
  local traits = { name = "effects", options = { "step" } }
  return engine.experiment(story, engine.sampling(options, traits.options), traits, move_each_gate)
end
