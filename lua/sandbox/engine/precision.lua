-- The `tolerance` of `run` and `compare`: more trials until the answer is that precise.
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local measure = require "sandbox.engine.measure"
local reliability = require "sandbox.engine.reliability"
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
---@alias Shortfall
---| fun(measured: Measured, is_last: boolean, position: integer, tolerance: number): number

---The metric that is furthest from its tolerance, and how far.
---@param plan Plan
---@param options Options
---@param measured Measured
---@param shortfall fun(position: integer, tolerance: number): number
---@return number ratio
---@return Estimate? estimate
---@return string? name
local function worst(plan, options, measured, shortfall)
  local ratio, estimate, name = 0, nil, nil
  for position, tolerance in ipairs(precision.tolerances(plan, options.tolerance, true)) do
    local one = (measured.delta or measured.own)[position]
    if tolerance and not plan.exact then
      local own = math.max(shortfall(position, tolerance), doubt(one, plan.trials))
      if own > ratio then
        ratio, estimate, name = own, one, plan.metrics[position].name
      end
    end
  end
  return ratio, estimate, name
end

---The most trials that an unreliable metric with a tolerance needs; 0 if there is none.
---@param plan Plan
---@param options Options
---@param measured Measured
---@return number
local function trials_to_trust(plan, options, measured)
  local needed = 0
  for position, tolerance in ipairs(precision.tolerances(plan, options.tolerance, true)) do
    local unreliable = tolerance and (measured.delta or measured.own)[position].unreliable
    needed = math.max(needed, unreliable and unreliable.needed or 0)
  end
  return needed
end

---Decides when to stop. A metric that was once unreliable gets all the trials that it then needed:
---to stop as soon as it looks well would favour the runs that have missed their share of jackpots.
---@param plan Plan
---@param options Options
---@param shortfall Shortfall
---@param most integer
---@return fun(measured: Measured, done: integer): boolean
local function stopping_rule(plan, options, shortfall, most)
  local next_look, fewest = plan.trials, 0
  return function(measured, done)
    plan.trials = done
    local ratio = worst(
      plan,
      options,
      measured,
      function(...) return shortfall(measured, false, ...) end
    )
    plan.progress:update(math.max(math.min(1 / ratio ^ 2, done / fewest), done / most))
    if done < next_look then return false end
    next_look, fewest = done * GROWTH, math.max(fewest, trials_to_trust(plan, options, measured))
    return ratio <= 1 and done >= fewest
  end
end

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

  local settings, trials = { base = base, checks = true }, plan.trials
  if options.tolerance and not plan.exact and not plan.seeds then
    trials, settings.trials_at_once = most, math.min(TRIALS_AT_ONCE, most, trials)
    settings.is_enough = stopping_rule(plan, options, shortfall, most)
  end
  local measured = measure.all(lists.merge(plan, { trials = trials }), cases.base, settings)[1]
  reliability.report(plan, measured.delta or measured.own)
  if not options.tolerance then return measured end

  precision.tolerances(plan, options.tolerance)
  local ratio, estimate, name = worst(
    plan,
    options,
    measured,
    function(...) return shortfall(measured, true, ...) end
  )
  if ratio > 1 and estimate and not estimate.unreliable then
    local needed = plan.trials * ratio ^ 2
    local advice = "; that would take about %s (see max_trials)"
    log.warn(
      "gave up after %s: %s is not yet within its tolerance%s",
      text.count(plan.trials, "trial"),
      name,
      needed < 1e15 and advice:format(reliability.spell_trials(needed)) or ""
    )
  end
  return measured, ratio <= 1 and trials_to_trust(plan, options, measured) == 0
end

return precision
