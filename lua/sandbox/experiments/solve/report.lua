-- The result of `solve`: a row for each knob, and a few lines on what was reached.
local Frame = require "sandbox.frame"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local print_frame = require "sandbox.frame.print"
local reliability = require "sandbox.engine.reliability"
local text = require "sandbox.base.text"

local MOST_ROWS_PRINTED, MOST_CHANGES_PRINTED = 12, 60
local WORDS = { met = "met", missed = "closest", undecided = "undecided" }

---@param estimate Estimate
---@param digits? integer
---@return string
local function describe_estimate(estimate, digits)
  local mean = estimate.mean and text.number(estimate.mean, digits) or "not defined"
  if estimate.low == estimate.high then return mean end
  local low, high = text.number(estimate.low, digits), text.number(estimate.high, digits)
  return ("%s (%s to %s)"):format(mean, low, high)
end

---Enough digits that a near miss is not rounded into its target.
---@param target Target
---@param mean number?
---@return integer?
local function digits_to_show_miss(target, mean)
  for digits = 4, mean and 15 or 0 do
    local shown = tonumber(text.number(mean --[[@as number]], digits))
    if not shown or shown < target.min or shown > target.max then return digits end
  end
end

---How far a mean lies from the middle of its target, in half-widths of that; or from its one edge.
---@param target Target
---@param mean number?
---@return number
local function strain(target, mean)
  if not mean then return math.huge end
  local half = (target.max - target.min) / 2
  if half > 0 and half < math.huge then return math.abs(mean - target.min - half) / half end
  local edge = target.min > -math.huge and target.min or target.max
  return math.max(target.min - mean, mean - target.max) / (edge ~= 0 and math.abs(edge) or 1)
end

---One line for a target, or for all those of a pattern or a curve.
---@param answer solve.Answer
---@param rows integer[] their positions
---@return string
local function describe_targets(answer, rows)
  local targets, verdicts = answer.problem.targets, answer.verdicts
  local function having(verdict)
    return lists.filter(rows, function(row) return verdicts[row] == verdict end)
  end
  local worst_rows =
    having(lists.find({ "missed", "undecided" }, function(one) return having(one)[1] end) or "met")
  local worst = lists.best(
    worst_rows,
    function(row) return strain(targets[row], answer.estimates[row].mean) end
  )
  local target, estimate, word = targets[worst], answer.estimates[worst], WORDS[verdicts[worst]]
  local digits = verdicts[worst] == "missed" and digits_to_show_miss(target, estimate.mean) or nil
  local reached, wanted = describe_estimate(estimate, digits), target:describe()
  if target.key == target.name then
    return ("%s: %s is %s; the target is %s"):format(word, target.name, reached, wanted)
  end
  if type(target.given) == "number" and target.given ~= 0 and estimate.mean then
    local off = text.number(math.abs(estimate.mean / target.given - 1) * 100, 2)
    wanted = ("%s (%s%% off)"):format(wanted, off)
  end
  local count = ("%s of %s"):format(text.count(#having "met"), text.count(#rows, "target"))
  local line = "%s: %s meets %s; the worst is %s, at %s for a target of %s"
  return line:format(word, target.key, count, target.name, reached, wanted)
end

---@param selected Probe[]
---@return string
local function describe_ranges(selected)
  local movable = lists.filter(selected, function(probe) return probe.min < probe.max end)
  local ranges = lists.map(movable[1] and movable or selected, function(probe)
    if probe.knob.choices then return "any " .. probe.name end
    return ("%s from %s to %s"):format(probe.name, text.number(probe.min), text.number(probe.max))
  end)
  return "with " .. text.list(ranges, 3)
end

---A line that names the knobs which have moved and pass a test, if there are any.
---@param answer solve.Answer
---@param line string with %s for their names
---@param test fun(probe: Probe, value: number): any
---@return string?
local function name_moved(answer, line, test)
  local moved = lists.filter(
    answer.problem.probes,
    function(probe, index) return answer.setting[index] and test(probe, answer.setting[index]) end
  )
  return moved[1] and line:format(text.list(lists.pluck(moved, "name")))
end

---@param probe Probe
---@param value number
---@return boolean
local function is_at_unstated_end(probe, value)
  local found = probe.knob
  local is_at_min = value == probe.min and not found.min and value ~= found.lowest
  local is_at_max = value == probe.max and not found.max and value ~= found.highest
  return not probe.is_bounded and (is_at_min or is_at_max)
end

---@param work solve.Work
---@param answer solve.Answer
---@param before Estimate[]
---@param stopped string?
---@return string
local function describe(work, answer, before, stopped)
  local groups = lists.group(
    lists.keys(work.targets),
    function(row) return work.targets[row].key end
  )
  local lines = lists.map(groups, function(rows) return describe_targets(answer, rows) end)
  if work.sign then
    local last = #work.plan.metrics
    lines[#lines + 1] = ("%s found: %s is %s; it was %s"):format(
      work.sign == 1 and "lowest" or "highest",
      work.plan.metrics[last].name,
      describe_estimate(answer.estimates[last]),
      before[last].mean and text.number(before[last].mean) or "not defined"
    )
    local line = "the range of %s ends there; give a wider one in knobs to search further"
    lines[#lines + 1] = name_moved(answer, line, is_at_unstated_end)
  end
  if stopped then
    lines[#lines + 1] = stopped
  elseif answer.status == "closest" then
    lines[#lines + 1] = "nothing nearer was found " .. describe_ranges(answer.problem.probes)
  elseif answer.status == "undecided" then
    lines[#lines + 1] = "these trials cannot tell; give more trials, or a wider target"
  end
  local line = "changing %s changes the assumed player, not the game; name other knobs to avoid it"
  lines[#lines + 1] = name_moved(answer, line, function(probe) return probe.knob.is_assumed end)
  return table.concat(lines, "\n")
end

---Among many knobs, the few that moved would be lost in a shortened table.
---@param frame Frame
---@return string
local function print_changes(frame)
  if #frame <= MOST_ROWS_PRINTED then return print_frame(frame) end
  local changed = frame:where(function(row) return row.from ~= row.to end)
  local rest = ("%s did not move"):format(text.count(#frame - #changed, "other knob"))
  local about = { reading = #changed < #frame and rest or nil, note = frame:about().note }
  local shown = Frame.from_rows(frame:names(), changed --[[@as table[] ]], about)
  return print_frame(shown, MOST_CHANGES_PRINTED)
end

---@param answer solve.Answer
---@return table[] rows
---@return table<string, any> changes
local function list_changes(answer)
  local changes = {}
  local rows = lists.map(answer.problem.probes, function(probe, index)
    local value, from = answer.setting[index], not probe.is_unset and probe.value or nil
    changes[probe.name] = knob.decode(probe.knob, value)
    return {
      knob = probe.name,
      from = knob.decode(probe.knob, from),
      to = knob.decode(probe.knob, value or from),
    }
  end)
  return rows, changes
end

---The metrics at the working point: on the answer's trials, or else on the search's first.
---@param work solve.Work
---@param answer solve.Answer
---@param may_run boolean
---@return Estimate[]
local function measure_before(work, answer, may_run)
  local start = work.problems[1]:recall {}
  if start and (not may_run or work.plan.exact or work:left() < answer.plan.trials) then
    return start.estimates
  end
  local trials = math.min(answer.plan.trials, may_run and work:left() or 0)
  if trials < 1 then
    return lists.map(answer.estimates, function() return {} end)
  end
  work.spent = work.spent + trials
  return measure.all(lists.merge(answer.plan, { trials = trials }), cases.base)[1].own
end

---@param work solve.Work
---@param answer solve.Answer
---@param before Estimate[]
---@return table
local function summarise(work, answer, before)
  local metrics = {}
  for index, metric in ipairs(work.plan.metrics) do
    local after, target = answer.estimates[index], work.targets[index]
    metrics[metric.name] = metrics[metric.name]
      or {
        target = target and target.given,
        before = before[index].mean,
        mean = after.mean,
        low = after.low,
        high = after.high,
        met = target and answer.verdicts[index] == "met",
      }
  end
  local summary = { status = answer.status, metrics = metrics }
  if work.sign then
    summary[work.sign == 1 and "minimised" or "maximised"] =
      work.plan.metrics[#work.plan.metrics].name
  end
  return summary
end

---@param work solve.Work
---@param answer solve.Answer
---@param how { model: Model?, is_plain: boolean?, is_interrupted: boolean? }
---@return Frame
return function(work, answer, how)
  local before = measure_before(work, answer, not how.is_interrupted)
  local summary, stopped = summarise(work, answer, before), nil
  local wording = "confirmed on fresh trials: %s; intervals are %s"
  if how.is_interrupted then
    stopped, wording = "interrupted: this is the best so far", "not confirmed; the search's own %s"
  elseif work.is_cut_short and (answer.status ~= "met" or work.sign) then
    summary.stopped = "runs"
    stopped = ("the budget of %s ran out: this is the best so far"):format(
      text.count(work.runs, "run")
    )
  end
  summary.runs = not how.is_plain and work:used() or nil
  reliability.report(answer.plan, answer.estimates)
  local about = { summary = summary, note = describe(work, answer, before, stopped) }
  function about.plot(frame, options)
    return require "sandbox.experiments.solve.plot"(frame, options, work.targets)
  end
  about = engine.about(answer.plan, about, wording)
  about.print = print_changes
  local rows, changes = list_changes(answer)
  local frame = Frame.from_rows({ "knob", "from", "to" }, rows, about)
  frame.model = how.model and how.model:with(changes)
  return frame
end
