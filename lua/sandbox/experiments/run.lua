-- `model:run`: each metric at the working point.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local lists = require "sandbox.lists"
local null = require "sandbox.null"
local plots = require "sandbox.experiments.plots"
local precision = require "sandbox.engine.precision"

---@type Shortfall
local function shortfall(measured, position, tolerance)
  return precision.margin(measured.own[position]) / tolerance
end

---@param plan Plan
---@param options Options
---@return Frame
local function run(plan, options)
  local measured, converged = precision.measure(plan, options, shortfall)
  local about = engine.about(plan, { plot = plots.run })
  about.summary = { method = about.summary.method, fallback = plan.fallback, converged = converged }
  local rows = lists.map(plan.metrics, function(metric, position)
    local estimate = measured.own[position]
    about.summary[metric.name] = estimate.mean or null
    return lists.merge(
      estimate,
      { metric = metric.name, trials = not plan.exact and estimate.count or nil }
    )
  end)
  return Frame.from_rows({ "metric", "mean", "low", "high", "trials" }, rows, about)
end

---@param model Model
---@param options Options?
---@return Frame
return function(model, options)
  return engine.experiment(model, options, { name = "run", options = precision.OPTIONS }, run)
end
