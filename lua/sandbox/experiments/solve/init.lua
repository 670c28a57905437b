-- `model:solve`: the smallest change that meets some targets, confirmed on trials of its own.
local Job = require "sandbox.native.job"
local Work = require "sandbox.experiments.solve.work"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local probes = require "sandbox.engine.probes"
local process = require "sandbox.native.process"
local read_targets = require("sandbox.engine.targets").read
local report = require "sandbox.experiments.solve.report"
local rounds = require "sandbox.experiments.solve.rounds"
local snap = require "sandbox.experiments.solve.snap"

local OPTIONS = { "knobs", "tolerance", "minimise", "maximise", "snap", "runs" }
local FEWEST_RUNS, USUAL_TRIALS = 10, 1000

---@param model Model
---@param given any
---@param options any
---@return Options options with the metrics to measure
local function check(model, given, options)
  local names = lists.join(OPTIONS, engine.OPTIONS)
  options = lists.merge(fail.check_options(options, names))
  local best = options.minimise or options.maximise
  if type(given) ~= "table" or type(next(given) or best and "") ~= "string" then
    fail.expected("solve", "targets, as in { win = 0.5 }", given)
  end
  engine.refuse_options_among(given, names, model.definition.metrics, "solve")
  if options.minimise and options.maximise then
    fail.call "give minimise or maximise, not both; make the other metric a target"
  elseif best ~= nil and type(best) ~= "string" then
    fail.expected(options.minimise and "minimise" or "maximise", "a metric's name", best)
  elseif options.snap ~= nil and type(options.snap) ~= "boolean" then
    fail.expected("snap", "true or false", options.snap)
  end
  if options.runs ~= nil then options.runs = fail.check_whole("runs", options.runs, FEWEST_RUNS) end
  options.metrics = lists.join(lists.keys(given), { best })
  return options
end

---@param plan Plan
---@param given table<string, any>
---@param options Options
---@return solve.Work
local function prepare(plan, given, options)
  local catalogue, measured, unseen = plan.model.definition.metrics, {}, {}
  for _, metric in ipairs(plan.metrics) do
    measured[metric.name] = metric
    if metric.is_missing and not metric.name:find "%*" then unseen[metric.name] = metric end
  end
  local targets = read_targets(given, catalogue, options.tolerance, unseen)
  local metrics = lists.map(targets, function(target) return measured[target.name] end)
  local best = options.minimise or options.maximise
  if best then metrics[#metrics + 1] = measured[best] or catalogue:refuse(best) end
  -- Under a budget the engine is told of few trials, since its own checks grow with them.
  local is_understated = options.runs and not (plan.exact or plan.seeds or options.trials)
  return Work.new {
    plan = lists.merge(
      plan,
      { metrics = metrics, trials = is_understated and USUAL_TRIALS or nil }
    ),
    targets = targets,
    sign = options.minimise and 1 or options.maximise and -1 or nil,
    snaps = options.snap,
    runs = options.runs or math.huge,
    reserve = plan.exact and 1 + (options.trials or 1) or plan.trials // 3,
  }
end

---Whether a call asks for no more than the scan can do.
---@param work solve.Work
---@param options Options
---@return boolean
local function is_plain(work, options)
  local has_groups = lists.find(work.targets, function(target) return target.key ~= target.name end)
  return not (has_groups or work.sign or options.snap or options.runs)
end

---Runs a search. On Ctrl-C it prints the best so far, and then lets the script stop.
---@param work solve.Work
---@param find fun(): solve.Answer
---@return solve.Answer
local function until_interrupted(work, find)
  if Job.is_in_trial() then return find() end
  local is_interrupted, failure, answer = process.protect(fail.try, find)
  if is_interrupted then
    answer = work:best_so_far()
    log.status(nil)
    if answer then print(report(work, answer, { is_interrupted = true })) end
    process.interrupt()
  end
  if failure then failure:raise() end
  return answer
end

---@param model Model
---@param given table<string, any>
---@param options Options?
---@return Frame
return function(model, given, options)
  options = check(model, given, options)
  local selected = probes.searchable(model, options.knobs)
  if options.snap then selected = snap(model, selected) end
  local traits = { name = "solve", options = OPTIONS }
  if options.runs then traits.trials = math.min(USUAL_TRIALS, options.runs // 4) end
  if options.runs and options.trials then
    options.trials = math.min(fail.check_whole("trials", options.trials, 1), options.runs // 2)
  end
  return engine.experiment(model, options, traits, function(plan)
    local work = prepare(plan, given, options)
    local how = is_plain(work, options) and "plain" or "direct"
    local answer = until_interrupted(work, function() return rounds[how](work, selected) end)
    return report(work, answer, { model = model, is_plain = how == "plain" })
  end)
end
