-- `model:sweep`: every combination of some knobs' values.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local Run = require "sandbox.run"
local blocks = require "sandbox.engine.blocks"
local cache = require "sandbox.engine.cache"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local limits = require "sandbox.experiments.limits"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local measure = require "sandbox.engine.measure"
local plots = require "sandbox.experiments.plots"

---@class Axis
---@field knob Knob
---@field values Column

---@param model Model
---@param given any
---@return Axis[] axes in name order
---@return integer count of combinations
local function read_axes(model, given)
  if type(given) ~= "table" or next(given) == nil then
    fail.expected("sweep", "knobs with lists of values, as in { lag = { 1, 2, 3 } }", given)
  end
  local names, count = lists.keys(given), 1.0
  engine.refuse_options_among(given, engine.OPTIONS, model.definition.knobs, "sweep")
  for _, name in ipairs(names) do
    model.definition.knobs:get(name)
    if Run.current().overrides.values[name] ~= nil then
      log.note("sweep: %s takes the sweep's own values, not that of --set", name)
    end
    if
      type(given[name]) == "table" and (given[name].min or given[name].max or given[name].step)
    then
      fail.call("%s: expected a list, such as sandbox.range(first, last, step)", name)
    elseif type(given[name]) ~= "table" or #given[name] == 0 then
      fail.expected(name, "a list of at least one value", given[name])
    end
    count = count * #given[name]
  end
  limits.check("sweep", count, #names)
  local axes = lists.map(names, function(name)
    local found, values = model.definition.knobs:get(name), Column.new(#given[name])
    for position = 1, #values do
      values:set(position, knob.encode(found, given[name][position]))
    end
    return { knob = found, values = values:set_labels(found.choices) }
  end)
  return axes, math.tointeger(count) --[[@as integer]]
end

---@param axes Axis[]
---@param count integer
---@return SettingColumn[] settings with the last axis varying fastest
local function grid(axes, count)
  local run = count
  return lists.map(axes, function(axis)
    run = run // #axis.values
    return { knobs = Column.from { axis.knob.slot }, values = axis.values:cycle(count, run) }
  end)
end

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
  if plan.exact then return blocks.columns(plan, list) end
  local columns
  measure.each(plan, list, function(measured, row)
    columns = columns or lists.map(metric_names(plan), function() return Column.new(list.count) end)
    for position, estimate in ipairs(measured.own) do
      columns[3 * position - 2]:set(row, estimate.mean)
      columns[3 * position - 1]:set(row, estimate.low)
      columns[3 * position]:set(row, estimate.high)
    end
  end)
  return columns
end

---@param plan Plan
---@param list Cases
---@param axes Axis[]
---@param name string the sweep's, in the cache
---@return Column[]
local function cached_columns(plan, list, axes, name)
  local names = metric_names(plan)
  local values = lists.map(axes, function(axis) return axis.knob.name .. axis.values:bytes() end)
  return cache.columns {
    name = name,
    plan = plan,
    identity = table.concat(lists.join(names, values), "\0"),
    count = list.count,
    width = #names,
    compute = function(...) return metric_columns(plan, cases.slice(list, ...)) end,
  }
end

---@param model Model
---@param given table<string, any[]>
---@param options Options?
---@return Frame
return function(model, given, options)
  local axes, count = read_axes(model, given)
  local knobs, settings = lists.keys(given), grid(axes, count)
  local list, name = cases.from_columns(settings, count), cache.next_name()
  local traits = { name = "sweep", skips_working_point = true, grows = not name }
  return engine.experiment(model, options, traits, function(plan)
    limits.check("sweep", count, #metric_names(plan) + #axes)
    local columns = name and #plan.metrics > 0 and cached_columns(plan, list, axes, name)
      or metric_columns(plan, list)
    local varied = lists.filter(knobs, function(_, axis) return #axes[axis].values > 1 end)
    local plot = plots.sweep(#varied > 0 and varied or knobs, lists.pluck(plan.metrics, "name"))
    return Frame.from_columns(
      lists.join(knobs, metric_names(plan)),
      lists.join(lists.pluck(settings, "values"), columns),
      engine.about(plan, { plot = plot })
    )
  end)
end
