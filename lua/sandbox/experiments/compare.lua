-- `model:compare`: two models on the same trials.
local Frame = require "sandbox.frame"
local Model = require "sandbox.model"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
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

---@param measured Measured
---@param position integer
---@param tolerance number|false
---@param hidden number
---@return "same"|"differs"|"undecided"
local function verdict(measured, position, tolerance, hidden)
  local delta = measured.delta[position]
  if delta.count == 0 then return delta.changed > 0 and "differs" or "undecided" end
  local is_close = tolerance and delta.low and math.max(-delta.low, delta.high, hidden) <= tolerance
  if measure.is_partly_paired(measured, position) then
    local is_clear = measure.is_significant(delta) and not is_close
    return (is_clear or measure.are_apart(measured, position)) and "differs" or "undecided"
  end
  if is_close or (not tolerance and delta.changed == 0) then return "same" end
  return measure.is_significant(delta) and "differs" or "undecided"
end

---By default, the metrics that both models have.
---@param plan Plan
---@param other Model
---@param options Options
---@return Plan base
---@return Plan changed
local function both_plans(plan, other, options)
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
    local is_open = verdict(measured, position, tolerance, hidden) == "undecided"
    return math.max(precision.margin(delta) * (is_open and 2 or 1), hidden) / tolerance
  end
  local measured, converged = precision.measure(changed, options, shortfall, base)

  engine.check_metrics(changed)

  local tolerances, rows, partly = precision.tolerances(base, options.tolerance), {}, {}
  for position, metric in ipairs(base.metrics) do
    local delta = measured.delta[position]
    local row = lists.merge(delta, { metric = metric.name, delta = delta.mean })
    row.base, row.result = measured.base[position].mean, measured.own[position].mean
    row.verdict = verdict(measured, position, tolerances[position], unseen(plan, metric, delta))
    partly[metric.name] = measure.is_partly_paired(measured, position) or nil
    if row.base or row.result or not metric.is_spare then rows[#rows + 1] = row end
  end
  local about = engine.about(changed, {
    summary = { converged = converged },
    note = measure.pairing_note(partly),
    plot = plots.compare(plan.model, other),
  })
  return Frame.from_rows(NAMES, rows, about)
end

---@param model Model
---@param other Model|table<string, any>
---@param options Options?
---@return Frame
return function(model, other, options)
  if type(other) ~= "table" then fail.expected("compare", "a model, or knobs to change", other) end
  local second = Model.is_model(other) and other or model:with(other) --[[@as Model]]
  for _, side in ipairs { model, second } do
    engine.learn_metrics(side)
    if side.definition.metrics.size == 0 then engine.learn_metrics(side, 1000) end
  end
  local traits = { name = "compare", options = precision.OPTIONS, other = second }
  return engine.experiment(
    model,
    options,
    traits,
    function(plan, checked) return compare(plan, second, checked) end
  )
end
