-- `model:compare`: two models on the same trials.
local Frame = require "sandbox.frame"
local Model = require "sandbox.model"
local engine = require "sandbox.engine"
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"
local measure = require "sandbox.engine.measure"
local plots = require "sandbox.experiments.plots"
local precision = require "sandbox.engine.precision"

local NAMES = { "metric", "base", "result", "delta", "low", "high", "verdict" }

---How large a difference could have gone unseen, when no trial differed: by the rule of three,
---up to 3 trials in `count` may. Only a share says how much each of those could matter.
---@param plan Plan
---@param metric Metric
---@param delta Estimate
---@return number
local function unseen(plan, metric, delta)
  local is_blind = not plan.exact and metric.kind == "share" and delta.changed == 0
  return is_blind and delta.count > 0 and 3 / delta.count or 0
end

---@param delta Estimate
---@param tolerance number|false
---@param hidden number
---@return "same"|"differs"|"undecided"
local function verdict(delta, tolerance, hidden)
  if delta.count == 0 then return delta.changed > 0 and "differs" or "undecided" end
  if not tolerance and delta.changed == 0 then return "same" end
  if tolerance and delta.low and math.max(-delta.low, delta.high, hidden) <= tolerance then
    return "same"
  end
  return measure.is_significant(delta) and "differs" or "undecided"
end

---By default, the metrics that both models have.
---@param plan Plan
---@param other Model
---@param options Options
---@return Plan base
---@return Plan changed
local function both_plans(plan, other, options)
  if plan.model.definition ~= other.definition then engine.learn_metrics(other) end
  local names = lists.pluck(plan.metrics, "name")
  if not options.metrics then
    names = lists.filter(names, function(name) return other.definition.metrics:find(name) end)
    if #names == 0 then fail.call("%s and %s share no metric", plan.model.name, other.name) end
  end
  return lists.merge(plan, { metrics = engine.select_metrics(plan.model, names) }),
    lists.merge(plan, { model = other, metrics = engine.select_metrics(other, names) })
end

---@param plan Plan
---@param other Model
---@param options Options
---@return Frame
local function compare(plan, other, options)
  local base, changed = both_plans(plan, other, options)
  -- An interval half as wide as the tolerance always leads to a verdict.
  local function shortfall(measured, position, tolerance)
    local delta = measured.delta[position]
    local hidden = unseen(plan, base.metrics[position], delta)
    local is_open = verdict(delta, tolerance, hidden) == "undecided"
    return math.max(precision.margin(delta) * (is_open and 2 or 1), hidden) / tolerance
  end
  local measured, converged = precision.measure(changed, options, shortfall, base)

  local tolerances = precision.tolerances(base, options.tolerance)
  local rows = lists.map(base.metrics, function(metric, position)
    local delta = measured.delta[position]
    return {
      metric = metric.name,
      base = measured.base[position].mean,
      result = measured.own[position].mean,
      delta = delta.mean,
      low = delta.low,
      high = delta.high,
      verdict = verdict(delta, tolerances[position], unseen(plan, metric, delta)),
    }
  end)
  local about = engine.about(changed, { summary = { converged = converged }, plot = plots.compare })
  return Frame.from_rows(NAMES, rows, about)
end

---@param model Model
---@param other Model|table<string, any>
---@param options Options?
---@return Frame
return function(model, other, options)
  if type(other) ~= "table" then fail.expected("compare", "a model, or knobs to change", other) end
  local second = Model.is_model(other) and other or model:with(other) --[[@as Model]]
  local traits = { name = "compare", options = precision.OPTIONS, other = second }
  return engine.experiment(
    model,
    options,
    traits,
    function(plan, checked) return compare(plan, second, checked) end
  )
end
