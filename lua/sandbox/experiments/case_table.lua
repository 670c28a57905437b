-- The result of `sweep` and `explore`: a row for each case, with its knobs and then its metrics.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local blocks = require "sandbox.engine.blocks"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local limits = require "sandbox.experiments.limits"
local lists = require "sandbox.base.lists"
local reliability = require "sandbox.engine.reliability"
local resumable = require "sandbox.engine.resumable"

---A knob with some of its values, as the kernel gets them.
---@class Axis
---@field knob Knob
---@field values Column

---@class CaseTable
---@field name string the experiment's
---@field options? string[] its own
---@field settings Axis[] each with a value for every case
---@field may_repeat? boolean whether many cases may be the same
---@field labels? Frame more columns to show first
---@field plot fun(metrics: string[]): Plot

---@param plan Plan
---@return string[]
local function metric_names(plan)
  local names = {}
  for _, metric in ipairs(plan.metrics) do
    for _, suffix in ipairs(plan.exact and { "" } or { "", "Low", "High" }) do
      names[#names + 1] = metric.name .. suffix
    end
  end
  return names
end

---@param plan Plan
---@param list Cases
---@return Column[] columns one for each of `metric_names`
local function metric_columns(plan, list)
  if plan.exact then return blocks.columns(plan, list, resumable.rows) end
  local columns
  resumable.each(plan, list, function(measured, row)
    columns = columns or lists.map(metric_names(plan), function() return Column.new(list.count) end)
    reliability.report(plan, measured.own)
    for position, estimate in ipairs(measured.own) do
      columns[3 * position - 2]:set(row, estimate.mean)
      columns[3 * position - 1]:set(row, estimate.low)
      columns[3 * position]:set(row, estimate.high)
    end
  end, { checks = true })
  return columns
end

---@param model Model
---@param options Options?
---@param asked CaseTable
---@return Frame
return function(model, options, asked)
  local settings = asked.settings
  local knobs = lists.map(settings, function(axis) return axis.knob.name end)
  local values = lists.map(
    settings,
    function(axis) return axis.values:set_labels(axis.knob.choices) end
  )
  local function setting(axis)
    return { knobs = Column.from { axis.knob.slot }, values = axis.values }
  end
  local list = cases.from_columns(lists.map(settings, setting), #values[1])
  list.may_repeat = asked.may_repeat
  local traits =
    { name = asked.name, options = asked.options, skips_working_point = true, grows = true }
  return engine.experiment(model, options, traits, function(plan)
    limits.check(asked.name, list.count, #metric_names(plan) + #knobs)
    local columns = metric_columns(plan, list)
    local metrics = metric_names(plan)
    local function is_free(label) return not lists.index_of(metrics, label) end
    local labels = lists.filter(asked.labels and asked.labels:names() or {}, is_free)
    local plot = asked.plot(lists.pluck(plan.metrics, "name"))
    return Frame.from_columns(
      lists.join(labels, knobs, metrics),
      lists.join(
        lists.map(labels, function(label) return asked.labels:raw(label) end),
        values,
        columns
      ),
      engine.about(plan, { plot = plot, knobs = knobs })
    )
  end)
end
