-- Runs the sets of changes that Shapley values need, and gives each change's part and interval.
--
-- The trials are cut into groups, and each group gives values of its own, from orders of its own if
-- those are sampled. So the spread between groups holds both kinds of luck.
local Column = require "sandbox.native.column"
local Run = require "sandbox.run"
local cases = require "sandbox.engine.cases"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local resumable = require "sandbox.engine.resumable"
local selection = require "sandbox.engine.selection"
local shapley = require "sandbox.experiments.explain.shapley"
local statistics = require "sandbox.engine.statistics"
local tally = require "sandbox.native.tally"

local GROUPS = 32

---@class explain.Study
---@field old Plan
---@field new Plan with the same metrics
---@field changes explain.Change[]
---@field orders integer? how many to sample; nil for every set

---The case that makes a set of changes, and whether it starts from the new model.
---@param changes explain.Change[]
---@param set string
---@return table<integer, number>
---@return boolean
local function case_of(changes, set)
  local is_new, case = changes[#changes].made ~= nil or set:sub(-1) == "1", {}
  for index, change in ipairs(changes) do
    local is_made = set:sub(index, index) == "1"
    local setting = is_made ~= is_new and (is_made and change.made or change.undone)
    if setting then case[setting.slot] = setting.number end
  end
  return case, is_new
end

---How far each set that some steps meet moves each metric, on some of the trials.
---@param study explain.Study
---@param steps shapley.Step[]
---@param trials table what to change in the plans
---@return table<string, Estimate[]>? deltas nil if other shards have some of the work
local function measure_sets(study, steps, trials)
  local sides, deltas, is_whole = { [false] = {}, [true] = {} }, {}, true
  for _, set in ipairs(lists.distinct(lists.pluck(steps, "after"))) do
    local case, is_new = case_of(study.changes, set)
    table.insert(sides[is_new], { set = set, case = case })
  end
  for is_new, side in pairs(sides) do
    local plan = lists.merge(is_new and study.new or study.old, trials)
    local function keep(measured, index) deltas[side[index].set] = measured.delta end
    if #side > 0 then
      local list = cases.from_list(plan.model, lists.pluck(side, "case"))
      local options = { base = lists.merge(study.old, trials) }
      is_whole = resumable.each(plan, list, keep, options) and is_whole
    end
  end
  return is_whole and deltas or nil
end

---@class explain.Part a metric's values from one group
---@field values number[] by change
---@field weight number the trials in which both models define the metric

---@param steps shapley.Step[]
---@param deltas table<string, Estimate[]>
---@param position integer of the metric
---@return explain.Part?
local function part_of(steps, deltas, position)
  local function value_of(set)
    if not set:find "1" then return 0 end
    return deltas[set][position].mean
  end
  local values = shapley.values(steps, value_of)
  return values and { values = values, weight = deltas[steps[#steps].after][position].count }
end

---@param plan Plan
---@param metric Metric
---@param parts explain.Part[]
---@param change integer
---@param whole explain.Part? gives the value itself, if that is not the mean of the parts
---@return Estimate
local function combine(plan, metric, parts, change, whole)
  local values, sum, weight = Column.new(#parts), 0, 0
  for index, part in ipairs(parts) do
    values:set(index, part.values[change])
    sum, weight = sum + part.weight * part.values[change], weight + part.weight
  end
  local tallies = Column.new(tally.size)
  tally.fold(tallies, values, 1, #parts, 1)
  local estimate = measure.read(plan, metric, tallies, 1, true)
  if not estimate.low or plan.exact then return estimate end
  local mean, reach =
    whole and whole.values[change] or sum / weight, (estimate.high - estimate.low) / 2
  return lists.merge(estimate, { mean = mean, low = mean - reach, high = mean + reach })
end

---Each group's steps, and the trials that it takes.
---@param study explain.Study
---@return { steps: shapley.Step[], trials: table }[]
local function plan_groups(study)
  local plan, count, groups = study.old, #study.changes, {}
  local every = not study.orders and shapley.every_step(count)
  local total = math.min(GROUPS, plan.exact and (every and 1 or GROUPS) or plan.trials)
  for group = 1, total do
    local done, last = plan.trials * (group - 1) // total, plan.trials * group // total
    groups[group] = {
      steps = every or shapley.sampled_steps(count, (study.orders - 1) // (2 * total) + 1),
      trials = plan.exact and {} or { first_trial = plan.first_trial + done, trials = last - done },
    }
  end
  return groups
end

---A percentile of all the trials is not the mean of the groups' own, so it takes one more pass.
---@param study explain.Study
---@param groups { steps: shapley.Step[] }[]
---@param shared table what to change in the plans
---@return table<integer, explain.Part> by the position of such a metric
local function measure_wholes(study, groups, shared)
  if not statistics.are_sampled(study.old) then return {} end
  local steps, wholes, used = {}, {}, study.orders and #groups or 1
  local function lighten(step) return lists.merge(step, { weight = step.weight / used }) end
  for index = 1, used do
    lists.append(steps, lists.map(groups[index].steps, lighten))
  end
  local deltas = measure_sets(study, steps, shared)
  if not deltas then return {} end
  for position, metric in ipairs(study.old.metrics) do
    wholes[position] = selection.needs_all_trials(metric) and part_of(steps, deltas, position)
      or nil
  end
  return wholes
end

---@param study explain.Study
---@return Estimate[][] by metric, then change
return function(study)
  -- A metric that neither model gave has no change to share out, so it starts nothing again.
  study =
    lists.merge(study, { old = selection.settled(study.old), new = selection.settled(study.new) })
  local plan = study.old
  local groups = Run.new({ seed = plan.seed }):call(plan_groups, study)
  local parts = lists.map(plan.metrics, function() return {} end)
  local wholes = resumable.join(plan, function(shared)
    for index, group in ipairs(groups) do
      plan.progress:stage((index - 1) / #groups, index / #groups)
      local deltas = measure_sets(study, group.steps, lists.merge(group.trials, shared))
      for position, own in ipairs(parts) do
        own[#own + 1] = deltas and part_of(group.steps, deltas, position)
      end
    end
    return measure_wholes(study, groups, shared)
  end)
  local as_read = lists.merge(plan, { exact = plan.exact and not study.orders })
  return lists.map(plan.metrics, function(metric, position)
    local function estimate(_, change)
      return combine(as_read, metric, parts[position], change, wholes[position])
    end
    return lists.map(study.changes, estimate)
  end)
end
