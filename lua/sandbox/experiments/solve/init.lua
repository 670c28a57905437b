-- `model:solve`: the smallest change that meets some targets, confirmed on trials of its own.
local Frame = require "sandbox.frame"
local Problem = require "sandbox.engine.problem"
local Target = require "sandbox.engine.target"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local plots = require "sandbox.experiments.plots"
local precision = require "sandbox.engine.precision"
local print_frame = require "sandbox.frame.print"
local probes = require "sandbox.engine.probes"
local search = require "sandbox.experiments.solve.search"
local text = require "sandbox.base.text"

-- A round searches on four times the trials that confirm it, so its intervals are half as wide; it
-- keeps four of them from a target's edge. An unsure round is followed by one four times as large.
local SEARCH_FACTOR, CAUTION, ROUNDS = 4, 4, 3
local MOST_KNOBS_WIDENED = 3
local MOST_ROWS_PRINTED = 12

---@class Answer
---@field setting Setting
---@field plan Plan of the confirming trials
---@field estimates Estimate[]
---@field is_met boolean
---@field is_sure boolean

---@param target Target
---@param estimate Estimate
---@return boolean is_met
---@return boolean is_sure whether more trials would hardly change that
local function judge(target, estimate)
  local mean, width = estimate.mean, estimate.low and estimate.high - estimate.low or 0
  if not mean then return false, true end
  if target:judge(estimate) == "met" then
    return true, not target.is_point or target.given == 0 or width <= math.abs(target.given) / 2
  end
  local never_varied = estimate.count > 1 and width == 0 -- a rare event may yet come
  return target:miss(mean) == 0, not never_varied and math.abs(target:miss(mean)) > width
end

---@param problem Problem
---@param setting Setting
---@param plan Plan
---@return Answer
local function confirm(problem, setting, plan)
  local estimates = measure.all(plan, cases.from_list(plan.model, { problem:case(setting) }))[1].own
  local is_met, all_sure, has_sure_miss = true, true, false
  for index, target in ipairs(problem.targets) do
    local met, sure = judge(target, estimates[index])
    is_met, all_sure = is_met and met, all_sure and sure
    has_sure_miss = has_sure_miss or (sure and not met)
  end
  local is_sure = has_sure_miss or all_sure
  return {
    setting = setting,
    plan = plan,
    estimates = estimates,
    is_met = is_met,
    is_sure = is_sure,
  }
end

---@param plan Plan
---@param selected Probe[]
---@param targets Target[]
---@return Answer
local function find_answer(plan, selected, targets)
  local trials, next_trial, answer = plan.trials, 1, nil
  local function fresh(count)
    if plan.exact then return plan end
    local part = lists.merge(plan, { first_trial = next_trial, trials = count })
    next_trial, part.seeds = next_trial + count, nil
    return part
  end
  for round = 1, ROUNDS do
    local searched = fresh(trials * SEARCH_FACTOR)
    local problem = Problem.new {
      plan = round == 1 and plan.seeds and plan or searched,
      probes = selected,
      targets = targets,
      caution = CAUTION,
      budget = plan.exact and 8000 + 200 * #selected or (answer and 20 or 150) + 60 * #selected,
    }
    local point = search(problem, answer and answer.setting)
    answer = confirm(problem, point.setting, fresh(trials))
    if answer.is_sure or (round > 1 and point.loss > 0) then break end
    trials = trials * SEARCH_FACTOR
  end
  return answer --[[@as Answer]]
end

---@param name string
---@param target Target
---@param estimate Estimate
---@return string
local function describe(name, target, estimate)
  local reached = estimate.mean and text.number(estimate.mean) or "not defined"
  if estimate.low ~= estimate.high then
    reached = ("%s (%s to %s)"):format(
      reached,
      text.number(estimate.low),
      text.number(estimate.high)
    )
  end
  local verdict = judge(target, estimate) and "met" or "closest"
  return ("%s: %s is %s; the target is %s"):format(verdict, name, reached, target:describe())
end

---@param selected Probe[]
---@return string
local function describe_ranges(selected)
  local ranges = lists.map(selected, function(probe)
    if probe.knob.choices then return "any " .. probe.name end
    return ("%s from %s to %s"):format(probe.name, text.number(probe.min), text.number(probe.max))
  end)
  return "with " .. text.list(ranges, 3)
end

---@param selected Probe[]
---@param setting Setting
---@return string?
local function describe_assumptions(selected, setting)
  local moved = lists.filter(
    selected,
    function(probe, index) return setting[index] and probe.knob.is_assumed end
  )
  local line = "changing %s changes the assumed player, not the game; name other knobs to avoid it"
  return moved[1] and line:format(text.list(lists.pluck(moved, "name")))
end

---Among many knobs, the few that moved would be lost in a shortened table.
---@param frame Frame
---@return string
local function print_changes(frame)
  if #frame <= MOST_ROWS_PRINTED then return print_frame(frame) end
  local changed = frame:where(function(row) return row.from ~= row.to end)
  local rest = ("%s did not move"):format(text.count(#frame - #changed, "other knob"))
  local about = { reading = rest, note = frame:about().note }
  return print_frame(Frame.from_rows(frame:names(), changed --[[@as table[] ]], about))
end

---@param plan Plan
---@param selected Probe[]
---@param targets Target[]
---@return Frame
local function solve(plan, selected, targets)
  local answer = find_answer(plan, selected, targets)
  local wide = lists.map(selected, function(probe) return probes.widened(probe) or probe end)
  local is_wider = lists.find(wide, function(probe, index) return probe ~= selected[index] end)
  if not answer.is_met and is_wider and #selected <= MOST_KNOBS_WIDENED then
    selected, answer = wide, find_answer(plan, wide, targets)
  end
  local changes = {}
  local rows = lists.map(selected, function(probe, index)
    local value = answer.setting[index]
    changes[probe.name] = knob.decode(probe.knob, value)
    local from = not probe.is_unset and probe.value or nil
    return {
      knob = probe.name,
      from = knob.decode(probe.knob, from),
      to = knob.decode(probe.knob, value or from),
    }
  end)

  local before = measure.all(answer.plan, cases.base)[1].own
  local summary = { status = answer.is_met and "met" or "closest", metrics = {} }
  local lines = lists.map(plan.metrics, function(metric, index)
    local after, target = answer.estimates[index], targets[index]
    summary.metrics[metric.name] = {
      target = target.given,
      before = before[index].mean,
      mean = after.mean,
      low = after.low,
      high = after.high,
      met = (judge(target, after)),
    }
    return describe(metric.name, target, after)
  end)
  if not answer.is_met then
    table.insert(lines, "nothing nearer was found " .. describe_ranges(selected))
  end
  lines[#lines + 1] = describe_assumptions(selected, answer.setting)
  local about = engine.about(
    answer.plan,
    { summary = summary, note = table.concat(lines, "\n"), plot = plots.solve },
    "confirmed on fresh trials: %s; intervals are 95%%"
  )
  about.print = print_changes
  local frame = Frame.from_rows({ "knob", "from", "to" }, rows, about)
  frame.model = plan.model:with(changes)
  return frame
end

---@param model Model
---@param given table<string, any>
---@param options Options?
---@return Frame
return function(model, given, options)
  if type(given) ~= "table" or type(next(given)) ~= "string" then
    fail.expected("solve", "targets, as in { win = 0.5 }", given)
  end
  local own, names = { "knobs", "tolerance" }, lists.keys(given)
  engine.refuse_options_among(
    given,
    lists.join(own, engine.OPTIONS),
    model.definition.metrics,
    "solve"
  )
  options =
    lists.merge(fail.check_options(options, lists.join(own, engine.OPTIONS)), { metrics = names })
  local selected = probes.searchable(model, options.knobs)
  return engine.experiment(model, options, { name = "solve", options = own }, function(plan)
    local tolerances = precision.tolerances(plan, options.tolerance)
    local targets = lists.map(plan.metrics, function(metric, index)
      if names[index] ~= metric.name then model.definition.metrics:refuse(names[index]) end
      local target = Target.new(metric.name, given[metric.name], tolerances[index])
      target:check_units(metric)
      return target
    end)
    return solve(plan, selected, targets)
  end)
end
