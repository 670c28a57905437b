-- The `tolerance` of `run` and `compare`: more trials until the answer is that precise.
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local measure = require "sandbox.engine.measure"
local text = require "sandbox.base.text"

local precision = { OPTIONS = { "tolerance", "max_trials" } }

local MAX_TRIALS = 10000000
local TRIALS_TO_TRUST_NO_SPREAD = 30000 -- enough to meet an event of 1 in 10,000
local TRIALS_AT_ONCE = 500
local GROWTH = 1.25 -- between looks: each look is a chance to stop on a lucky interval

---The tolerance for each of the plan's metrics, or false where it has none.
---@param plan Plan
---@param given any a number, or a table from metric to number
---@param is_early? boolean whether a metric that it names may still turn up
---@return (number|false)[]
function precision.tolerances(plan, given, is_early)
  if type(given) ~= "table" then
    local all = given ~= nil and fail.check_positive("tolerance", given)
    return lists.map(plan.metrics, function() return all end)
  end
  local names = lists.pluck(plan.metrics, "name")
  for name, value in pairs(given) do
    if not (is_early or lists.index_of(names, name)) then
      fail.unknown("metric in tolerance:", name, names)
    end
    fail.check_positive("tolerance: " .. name, value)
  end
  return lists.map(names, function(name) return given[name] or false end)
end

---The furthest that the truth may lie from the mean.
---@param estimate Estimate
---@return number
function precision.margin(estimate)
  if not estimate.low then return estimate.count == 0 and 0 or math.huge end
  return math.max(estimate.mean - estimate.low, estimate.high - estimate.mean)
end

---An interval of no width may only mean that something rare has not happened yet.
---@param estimate Estimate
---@param trials integer
---@return number shortfall
local function doubt(estimate, trials)
  return estimate.low == estimate.high and math.sqrt(TRIALS_TO_TRUST_NO_SPREAD / trials) or 0
end

---How many times too wide a metric's interval still is; at most 1 when it will do.
---@alias Shortfall fun(measured: Measured, position: integer, tolerance: number): number

---Measures the working point, and goes on while any metric falls short of its tolerance.
---@param plan Plan its `trials` become those that were run
---@param options Options
---@param shortfall Shortfall
---@param base? Plan
---@return Measured
---@return boolean? converged nil without a tolerance
function precision.measure(plan, options, shortfall, base)
  precision.tolerances(plan, options.tolerance, plan.model.definition.learner ~= nil)
  if options.max_trials and not options.tolerance then
    fail.call "max_trials limits the search for a tolerance; without one, give trials"
  end
  local most = options.max_trials or math.max(MAX_TRIALS, plan.trials)
  most = fail.check_whole("max_trials", most, 1, engine.MAX_TRIALS)

  local function worst(measured)
    local ratio, name = 0, nil
    for position, tolerance in ipairs(precision.tolerances(plan, options.tolerance, true)) do
      local estimate, own = (measured.delta or measured.own)[position], 0
      if tolerance and not plan.exact then
        own = math.max(shortfall(measured, position, tolerance), doubt(estimate, plan.trials))
      end
      if own > ratio then
        ratio, name = own, plan.metrics[position].name
      end
    end
    return ratio, name
  end

  local settings, trials = { base = base }, plan.trials
  if options.tolerance and not plan.exact and not plan.seeds then
    local next_look = trials
    trials, settings.trials_at_once = most, math.min(TRIALS_AT_ONCE, most, trials)
    function settings.is_enough(measured, done)
      local ratio = worst(measured)
      plan.trials = done
      plan.progress:update(math.max(1 / ratio ^ 2, done / most))
      if done < next_look then return false end
      next_look = done * GROWTH
      return ratio <= 1
    end
  end
  local measured = measure.all(lists.merge(plan, { trials = trials }), cases.base, settings)[1]
  if not options.tolerance then return measured end

  precision.tolerances(plan, options.tolerance)
  local ratio, name = worst(measured)
  if ratio > 1 then
    local needed = plan.trials * ratio ^ 2
    local advice = needed < 1e15 and text.count(tonumber(("%.1e"):format(needed)) --[[@as integer]])
    log.warn(
      "gave up after %s: %s is not yet within its tolerance%s",
      text.count(plan.trials, "trial"),
      name,
      advice and ("; that would take about %s (see max_trials)"):format(advice) or ""
    )
  end
  return measured, ratio <= 1
end

return precision
