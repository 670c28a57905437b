-- `model:sample`: single trials.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local blocks = require "sandbox.engine.blocks"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local limits = require "sandbox.experiments.limits"
local lists = require "sandbox.base.lists"
local plots = require "sandbox.experiments.plots"
local statistics = require "sandbox.engine.statistics"

---@param column Column
---@return boolean
local function is_yes_or_no(column)
  for row = 1, #column do
    if (column:get(row) or 0) % 1 ~= 0 then return false end
  end
  return true
end

---@param plan Plan
---@param options Options
---@return Frame
local function sample(plan, options)
  if statistics.first(plan) and not options.metrics then
    local function has_trials(metric) return not metric.from end
    plan = lists.merge(plan, { metrics = lists.filter(plan.metrics, has_trials) })
  end
  statistics.refuse(plan, "sample")
  limits.check("sample", plan.trials, #plan.metrics + 1)
  local trial = Column.new(plan.trials)
  for row = 1, plan.trials do
    trial:set(row, plan.first_trial + row - 1)
  end
  local columns = blocks.columns(plan, cases.base)
  for position, metric in ipairs(plan.metrics) do
    -- In Lua 0 is true, so a win must not come back as 0 or 1.
    if metric.kind == "share" and is_yes_or_no(columns[position]) then
      columns[position]:set_labels { false, true }
    end
  end
  local about = engine.about(plan, { plot = plots.sample }, "sampled: %s")
  local names = lists.join({ "trial" }, lists.pluck(plan.metrics, "name"))
  return Frame.from_columns(names, lists.join({ trial }, columns), about)
end

---@param model Model
---@param options Options?
---@return Frame
return function(model, options)
  -- Rules that happen to draw nothing still get the rows that were asked for.
  if type(options or {}) == "table" then options = lists.merge({ method = "sampled" }, options) end
  if options and options.first and options.seeds then
    fail.call "first counts the trials of one seed, so leave out seeds"
  end
  local traits = {
    name = "sample",
    options = { "first" },
    needs_trials = true,
    shows_trials = true,
    grows = true,
  }
  return engine.experiment(model, options, traits, sample)
end
