-- `model:run`: each metric at the working point.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local null = require "sandbox.base.null"
local plots = require "sandbox.experiments.plots"
local precision = require "sandbox.engine.precision"
local text = require "sandbox.base.text"

local OWN_KEYS =
  { "method", "trials", "seed", "confidence", "fallback", "converged", "unreliable", "unexplored" }
local CLASH = 'run: the metric "%s" takes the place of the usual summary.%s; give it another name'

---@type Shortfall
local function shortfall(measured, _, position, tolerance)
  return precision.margin(measured.own[position]) / tolerance
end

---@param plan Plan
---@param options Options
---@return Frame
local function run(plan, options)
  local measured, converged = precision.measure(plan, options, shortfall)
  ---@type table<string, any>, table[], string[]
  local summary, rows, unvaried = { converged = converged }, {}, {}
  local estimates = {}
  for position, metric in ipairs(plan.metrics) do
    local estimate = measured.own[position]
    estimates[metric.name] = estimate
    local trials = not plan.exact and estimate.count or nil
    if estimate.mean or not metric.is_spare then
      if lists.index_of(OWN_KEYS, metric.name) then log.note(CLASH, metric.name, metric.name) end
      summary[metric.name] = estimate.mean or null
      rows[#rows + 1] = lists.merge(estimate, { metric = metric.name, trials = trials })
    end
    if trials and not estimate.interval_at and estimate.low and estimate.low == estimate.high then
      table.insert(unvaried, metric.name)
    end
  end
  local note = #unvaried > 0 and "never varied in these trials: " .. text.list(unvaried)
    or #rows == 0 and "no trial gave a single value; for a whole list, use series"
  local plot = plan.model.definition.run_plot or plots.run
  local about = engine.about(plan, { summary = summary, note = note or nil, plot = plot })
  about.estimates = estimates
  return Frame.from_rows({ "metric", "mean", "low", "high", "trials" }, rows, about)
end

---@param model Model
---@param options Options?
---@return Frame
return function(model, options)
  local traits = { name = "run", options = precision.OPTIONS, grows = true }
  return engine.experiment(model, options, traits, run)
end
