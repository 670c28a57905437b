-- When an interval cannot be trusted. It rests on the mean following a bell curve, which takes some
-- 25 of the trials that matter (Cochran's rule). Those may be few among very many: the trials in a
-- heavy tail, or those in which a long shot came up.
local cases = require "sandbox.engine.cases"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local text = require "sandbox.base.text"

local reliability = {}

local FEWEST, PLENTY = 25, 100 -- trials that matter: to trust an interval, and to aim for
local PLENTY_IN_A_TAIL = 400 -- more, since a tail looks lighter than it is
local FEW_AMONG = 12 -- they are a tail only if they are less than one trial in so many
local FEWEST_FOR_A_TAIL = 50 -- trials
local MOST_OVERDRAWN = 4.5 -- successes
local NEGLIGIBLE = 0.01 -- of the mean
local ROUNDING_ERROR = 1e-10
local HIGHEST_RATE = 0.05 -- forcing a likelier outcome tells little, as it also reshuffles the luck
local MANY_CASES, CASES_SURVEYED = 4, 32

---@class Doubt
---@field cause string
---@field needed number trials

---@param estimate Estimate
---@param move number how far the mean may be out
---@return boolean
local function is_negligible(estimate, move) return move <= NEGLIGIBLE * math.abs(estimate.mean) end

---The doubt about an estimate whose spread comes from a few trials.
---@param estimate Estimate
---@param trials integer
---@param is_one_of_many boolean among many cases some look heavy by luck, so it takes more
---@return Doubt?
local function heavy_tail(estimate, trials, is_one_of_many)
  local carriers, error = estimate.carriers, estimate.error
  if not (error and carriers) or estimate.count < FEWEST_FOR_A_TAIL then return nil end
  local fewest = math.min(FEWEST, estimate.count / FEW_AMONG) / (is_one_of_many and 2 or 1)
  if carriers >= fewest or error < ROUNDING_ERROR or is_negligible(estimate, 2 * error) then
    return nil
  end
  local cause = "most of its variance comes from about %s"
  return {
    cause = cause:format(text.count(math.max(1, math.floor(carriers + 0.5)), "trial")),
    needed = trials * PLENTY_IN_A_TAIL / carriers,
  }
end

---@param shot LongShot
---@return Doubt
local function blame(shot)
  local cause = "the chance of %s at %s comes up only once in about %s trials"
  return {
    cause = cause:format(
      text.number(shot.odds, 2),
      shot.place,
      reliability.spell_trials(1 / shot.rate)
    ),
    needed = PLENTY / shot.rate,
  }
end

---Wilson's interval allows for what has not happened. It errs where a share of very few trials has
---had more than its due: a long shot explains most of it, and yet lies below the interval.
---@param shot LongShot
---@param metric Metric
---@param estimate Estimate
---@return boolean
local function is_overdrawn(shot, metric, estimate)
  local due = shot.rate * (shot.means[metric.name] or 0)
  return estimate.mean * estimate.count <= MOST_OVERDRAWN
    and due < estimate.low
    and due > estimate.low / 2
end

---Whether a long shot that hardly comes up could leave the truth outside an interval.
---@param shot LongShot
---@param metric Metric
---@param estimate Estimate
---@return boolean
local function is_spoilt_by(shot, metric, estimate)
  if metric.kind == "share" then return is_overdrawn(shot, metric, estimate) end
  local square = shot.squares[metric.name] or 0
  local error = estimate.error or (estimate.high - estimate.low) / 4
  local move = shot.rate * math.sqrt(square)
  return shot.rate * square >= estimate.count * error ^ 2 / 4
    and move >= math.max(error / 3, ROUNDING_ERROR)
    and not (metric.min and metric.max and is_negligible(estimate, move))
end

---Sets `unreliable` on the estimates of one case.
---@param plan Plan
---@param estimates Estimate[]
---@param shots LongShot[] those that hardly come up
---@param trials integer
---@param count integer of cases
local function judge(plan, estimates, shots, trials, count)
  for position, metric in ipairs(plan.metrics) do
    local estimate = estimates[position]
    local worst = lists.best(
      shots,
      function(shot)
        return estimate.low and is_spoilt_by(shot, metric, estimate) and 1 / shot.rate or nil
      end
    )
    estimate.unreliable = worst and blame(worst)
      or heavy_tail(estimate, trials, count >= MANY_CASES)
  end
end

---The long shot that sets two cases apart, if their difference has not shown it.
---@param metric Metric
---@param delta Estimate
---@param own LongShot[]
---@param base LongShot[]
---@return LongShot?
local function hidden_in_difference(metric, delta, own, base)
  local function effect(shot) return shot.rate * (shot.means[metric.name] or 0) end
  local function variance(shot) return shot.rate * (shot.squares[metric.name] or 0) end
  local gap = 0
  for sign, shots in pairs { [-1] = base, [1] = own } do
    for _, shot in ipairs(shots) do
      gap = gap + sign * effect(shot)
    end
  end
  if math.abs(gap) <= math.max(delta.error, ROUNDING_ERROR) then return nil end
  local largest = lists.best(lists.join(own, base), variance) --[[@as LongShot]]
  return variance(largest) > 4 * delta.count * delta.error ^ 2 and largest or nil
end

---A difference is as doubtful as either side, or as a long shot that it hides.
---@param plan Plan
---@param measured Measured
---@param own LongShot[]
---@param base LongShot[]
local function judge_differences(plan, measured, own, base)
  for position, metric in ipairs(plan.metrics) do
    local delta = measured.delta[position]
    local can_hide = (own[1] or base[1]) and delta.error and metric.kind ~= "share"
    local hidden = can_hide and hidden_in_difference(metric, delta, own, base)
    delta.unreliable = measured.own[position].unreliable
      or measured.base[position].unreliable
      or (hidden and blame(hidden) or nil)
  end
end

---Finds long shots that hardly come up. That costs trials, so among many cases it looks at a few
---that are spread evenly, and at any with much longer odds than those before.
---@param plan Plan
---@param list Cases
---@return fun(case: integer, asked: Asked?, trials: integer): LongShot[]
local function surveyor(plan, list)
  local stride, longest, last = ((list.whole or list).count - 1) // CASES_SURVEYED + 1, 1, {}
  return function(case, asked, trials)
    local is_due = (case + (list.skipped or 0) - 1) % stride == 0
    if not asked or (not is_due and asked.odds > longest / 2) then return {} end
    if last.case ~= case or asked.odds <= last.odds / 2 then
      local shots = require "sandbox.engine.long_shots"(plan, list, case, asked.trial)
      longest, last =
        math.min(longest, asked.odds), { case = case, odds = asked.odds, shots = shots }
    end
    local function is_rare(shot) return shot.rate < math.min(HIGHEST_RATE, FEWEST / trials) end
    return lists.filter(last.shots, is_rare)
  end
end

---A function that marks the estimates which cannot be trusted.
---@param plan Plan
---@param list Cases
---@param base? Plan
---@return fun(measured: Measured, case: integer, trials: integer)
function reliability.checker(plan, list, base)
  local own_shots, base_shots = surveyor(plan, list), base and surveyor(base, cases.base)
  local count = (list.whole or list).count
  return function(measured, case, trials)
    local own = own_shots(case, measured.asked, trials)
    judge(plan, measured.own, own, trials, count)
    if base and base_shots then
      local shots = base_shots(1, measured.base_asked, trials)
      judge(base, measured.base, shots, trials, count)
      -- A case that was passed over is taken to have the same long shots as the base.
      judge_differences(plan, measured, count > CASES_SURVEYED and shots or own, shots)
    end
  end
end

---Says that these estimates are part of the result, so that it lists those which are unreliable.
---@param plan Plan
---@param estimates Estimate[] one for each of the plan's metrics
function reliability.report(plan, estimates)
  for position, estimate in ipairs(estimates) do
    local name, doubt = plan.metrics[position].name, estimate.unreliable
    local worst = plan.doubts[name]
    if doubt and not (worst and worst.needed >= doubt.needed) then plan.doubts[name] = doubt end
  end
end

---A number of trials to advise, in two digits.
---@param trials number
---@return string
function reliability.spell_trials(trials)
  local rounded = tonumber(("%.1e"):format(trials)) --[[@as integer]]
  return trials < 1e15 and text.count(rounded) or ("%.0e"):format(trials)
end

---The experiment's one warning about all that was reported.
---@param plan Plan
function reliability.warn(plan)
  local names = lists.keys(plan.doubts)
  local worst = lists.best(names, function(name) return plan.doubts[name].needed end)
  if not worst then return end
  log.warn_once(
    "%s unreliable: %s%s; a sound interval needs about %s trials",
    text.list(names, 4) .. (#names > 1 and " are" or " is"),
    #names > 1 and ("for %s, "):format(worst) or "",
    plan.doubts[worst].cause,
    reliability.spell_trials(plan.doubts[worst].needed)
  )
end

return reliability
