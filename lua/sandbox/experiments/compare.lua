-- `model:compare`: two models on the same trials.
local Frame = require "sandbox.frame"
local Model = require "sandbox.model"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local looks = require "sandbox.engine.looks"
local measure = require "sandbox.engine.measure"
local plots = require "sandbox.experiments.plots"
local precision = require "sandbox.engine.precision"
local selection = require "sandbox.engine.selection"

local NAMES = { "metric", "base", "result", "delta", "low", "high", "verdict" }

---How large a difference could have gone unseen, when no trial differed: by the rule of three,
---up to 3 trials in `count` may, at 95%. Only a share says how much each of those could matter.
---@param plan Plan
---@param metric Metric
---@param delta Estimate
---@return number
local function unseen(plan, metric, delta)
  local is_blind = not plan.exact and metric.kind == "share" and delta.changed == 0
  return is_blind and delta.count > 0 and 3 * math.log(1 - plan.confidence, 1 - 0.95) / delta.count
    or 0
end

---@param measured Measured
---@param position integer
---@param tolerance number|false
---@param hidden number
---@param is_last boolean whether no more trials would follow an unclear verdict
---@return "same"|"differs"|"undecided"
local function verdict(measured, position, tolerance, hidden, is_last)
  local delta = looks.at(measured.delta[position], is_last)
  if delta.count == 0 then return delta.changed > 0 and "differs" or "undecided" end
  local is_close = tolerance and delta.low and math.max(-delta.low, delta.high, hidden) <= tolerance
  if measure.is_partly_paired(measured, position) then
    local is_clear = measure.is_significant(delta) and not is_close
    return (is_clear or measure.are_apart(measured, position)) and "differs" or "undecided"
  end
  if is_close or (not tolerance and delta.changed == 0) then
    return delta.unreliable and "undecided" or "same"
  end
  return measure.is_significant(delta) and "differs" or "undecided"
end

---The plan for the second model, with the same metrics.
---@param plan Plan
---@return Plan
local function second_plan(plan)
  local changed = lists.merge(plan, { model = plan.other })
  if not plan.grows and #plan.metrics > 0 then
    changed.metrics = selection.select(plan.other, lists.pluck(plan.metrics, "name"))
  end
  return changed
end

---@param base Plan
---@param options Options
---@return Frame
local function compare(base, options)
  local changed = second_plan(base)
  -- An interval half as wide as the tolerance always leads to a verdict, so that look is the last.
  local function shortfall(measured, is_last, position, tolerance)
    local delta = measured.delta[position]
    local hidden = unseen(base, base.metrics[position], delta)
    local is_open = verdict(measured, position, tolerance, hidden, is_last) == "undecided"
    return math.max(precision.margin(delta) * (is_open and 2 or 1), hidden) / tolerance
  end
  local measured, converged = precision.measure(changed, options, shortfall, base)
  if #base.metrics == 0 then
    fail.call("%s and %s share no metric", base.model.name, changed.model.name)
  end
  selection.check(changed)

  local tolerances, rows, partly = precision.tolerances(base, options.tolerance), {}, {}
  for position, metric in ipairs(base.metrics) do
    local delta = measured.delta[position]
    local row = lists.merge(delta, { metric = metric.name, delta = delta.mean })
    row.base, row.result = measured.base[position].mean, measured.own[position].mean
    row.verdict =
      verdict(measured, position, tolerances[position], unseen(base, metric, delta), true)
    partly[metric.name] = measure.is_partly_paired(measured, position) or nil
    if row.base or row.result or not metric.is_spare then rows[#rows + 1] = row end
  end
  local about = engine.about(changed, {
    summary = { converged = converged },
    note = measure.pairing_note(partly),
    plot = plots.compare(base.model, changed.model),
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
  local traits = { name = "compare", options = precision.OPTIONS, other = second, grows = true }
  return engine.experiment(model, options, traits, compare)
end
