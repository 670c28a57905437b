-- Runs one batch on a model's kernel, and says how to replay a trial that failed.
local Column = require "sandbox.native.column"
local Failure = require "sandbox.base.failure"
local Grid = require "sandbox.engine.grid"
local Job = require "sandbox.native.job"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local statistics = require "sandbox.engine.statistics"
local text = require "sandbox.base.text"

local batches = {}

local MOST_KNOBS_SHOWN = 30

---@param name string
---@param value any
---@return string
local function assignment(name, value)
  local key = text.is_name(name) and name or ("[%q]"):format(name)
  return key .. " = " .. (type(value) == "string" and ("%q"):format(value) or text.describe(value))
end

---All of a small model's knobs; of a large one, those that the case sets.
---@param model Model
---@param settings table<integer, number>
---@return string
local function describe_case(model, settings)
  local catalogue, numbers = model.definition.knobs, {}
  for slot = 0, catalogue.size <= MOST_KNOBS_SHOWN and catalogue.size - 1 or -1 do
    numbers[slot] = model.point:get(slot + 1)
  end
  local parts = {}
  for slot, number in pairs(lists.merge(numbers, settings)) do
    local found = catalogue:at(slot)
    parts[#parts + 1] = found and assignment(found.name, knob.decode(found, number))
  end
  return #parts > 0 and (":with({ %s })"):format(table.concat(parts, ", ")) or ""
end

---@param plan Plan
---@param stop Stop
---@param failure Failure? if a designer's function raised it
local function report(plan, stop, failure)
  if stop.is_out_of_memory then failure = Failure.new("memory", nil, stop.message) end
  failure = failure or Failure.new("call", fail.caller(), stop.message)
  if not failure:is_refusal() and failure.kind ~= "bug" then failure:raise() end
  local model, trial, seed = plan.model, stop.trial, plan.seed
  if plan.seeds then
    trial, seed = 1, plan.seeds:get(trial)
  end
  local where = "replay it with"
  local call = ":run()"
  if plan.counts_draws then
    call = ':run { method = "exact" }'
  elseif not plan.exact or model.definition.randomness == "unknown" then
    where = ("in trial %d; %s"):format(trial, where)
    call = (":sample { seed = %d, first = %d, trials = 1 }"):format(seed, trial)
  end
  local name = text.is_name(model.name) and model.name or "model"
  local replay = ("\n  %s %s%s%s"):format(where, name, describe_case(model, stop.settings), call)
  local kind = failure.kind == "bug" and "bug" or "trial"
  Failure.new(kind, failure.place or fail.caller(), failure.cause .. replay):raise()
end

---Fills `rows` for some of the cases and trials, by case, trial and metric. It returns them, in a
---new column if none was given or they need more room, and whether a trial gave a new metric.
---@alias Runner
---| fun(case: integer, cases: integer, trial: integer, trials: integer, rows: Column?): Column, any

---@param plan Plan
---@param cases Cases
---@param tracks_use? boolean
---@return Runner
---@return Job
function batches.runner(plan, cases, tracks_use)
  local definition = plan.model.definition
  local is_constant = definition.randomness == "none"
  local counts_draws = plan.counts_draws and definition.randomness == "unknown"
  local outcomes = plan.exact and (plan.outcomes or statistics.outcomes(plan)) or nil
  if outcomes and definition.randomness == "countable" and not definition.gives_outcomes then
    plan.restart "it can count only means"
  end
  local failure, catalogue
  local job = Job.new {
    kernel = definition.kernel,
    point = plan.model.point,
    exact = plan.exact or is_constant,
    counts_draws = counts_draws,
    gives_outcomes = counts_draws or definition.gives_outcomes,
    seed = plan.seed,
    seeds = plan.seeds,
    cases_per_round = cases.per_round or 0,
    tracks_use = tracks_use,
    handler = function(problem)
      failure = Failure.of(problem, 1)
      return failure.cause
    end,
  }

  ---Runs the batch to its end. After a new metric it goes on from the same trial, with wider rows.
  local function finish(first_trial, trials, rows, resumed_row)
    if catalogue ~= definition.metrics then
      catalogue = definition.metrics
      job:want(Column.from(lists.pluck(plan.metrics, "slot")), outcomes)
    end
    local stop = job:run(first_trial, trials, rows:cells(), resumed_row)
    if catalogue == definition.metrics then return stop, resumed_row ~= nil end
    plan.learn(catalogue)
    return finish(first_trial, trials, rows, assert(stop).row)
  end

  local function run(first_case, count, first_trial, trials, column)
    local has_room = column and #column >= count * trials * #plan.metrics
    local rows = Grid.new(plan, count * trials, 1, has_room and column or nil)
    failure = nil
    cases.fill(job, first_case, count)
    local stop, has_learnt = finish(first_trial, is_constant and 1 or trials, rows)
    if stop and stop.needs_sampling then plan.restart(stop.message) end
    if stop then report(plan, stop, failure) end
    if plan.unexplored then
      plan.unexplored.most = math.max(plan.unexplored.most, job:unexplored())
    end
    -- Only a comparison with a sampled model asks a constant one for trials, and for one case.
    local cells, width = rows:cells(), #plan.metrics
    for cell = width + 1, is_constant and trials * width or 0 do
      cells:set(cell, cells:get(cell - width))
    end
    return cells, has_learnt
  end
  return run, job
end

return batches
