-- The metrics of a designer's rules: as declared, and as learned from what `run` returns.
local Catalogue = require "sandbox.model.catalogue"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.rules"
local text = require "sandbox.base.text"

local results = {}

---@class RulesMetric: Metric
---@field is_seen boolean? whether a trial has shown its shape
---@field is_declared_share boolean?

local LARGEST = 1e150 -- its square must fit in a double
local MOST_POSITIONS = 1000000

---@param name any
---@param given any
---@return RulesMetric
local function declare_metric(name, given)
  if type(name) ~= "string" then fail.expected("metrics", "a name", name) end
  if type(given) == "string" then given = { kind = given } end
  local metric = lists.merge(fail.check_options(given, { "kind", "min", "max", "index" }))
  for _, bound in ipairs { "min", "max" } do
    if type(metric[bound] or 0) ~= "number" then
      fail.expected(name .. ": " .. bound, "a number", metric[bound])
    end
  end
  metric.name, metric.length = name, metric.index and 1
  metric.kind = metric.kind and fail.check_choice("kind", metric.kind, { "number", "share" })
  metric.is_declared_share = metric.kind == "share"
  return metric
end

---@param given any a list of names, or a table from name to kind or description
---@return RulesMetric[]
function results.declare(given)
  if type(given or {}) ~= "table" then fail.expected("metrics", "a table", given) end
  local metrics = {}
  for key, value in pairs(given or {}) do
    metrics[#metrics + 1] = type(key) == "number" and declare_metric(value, {})
      or declare_metric(key, value)
  end
  return metrics
end

---@param metric RulesMetric
---@param is_share boolean?
---@return number min
---@return number max
local function limits(metric, is_share)
  return metric.min or (is_share and 0 or -LARGEST), metric.max or (is_share and 1 or LARGEST)
end

---What the kernel needs to read a result without help.
---@param catalogue Catalogue
---@return table<string, userdata>
function results.layout(catalogue)
  local layout = {}
  for _, metric in ipairs(catalogue.entries) do
    ---@cast metric RulesMetric
    if metric.is_seen then
      local min, max = limits(metric, metric.kind == "share")
      layout[metric.name] = native.metric(metric.slot, metric.length or 0, min, max)
    end
  end
  return layout
end

---Widens a metric to take a value.
---@param metric RulesMetric
---@param value any
---@return string? problem if it cannot
local function admit(metric, value)
  local number = type(value) == "boolean" and (value and 1 or 0) or value
  if type(number) ~= "number" then
    return 'a metric is a number or a boolean, as in rare = drop == "rare"'
  end
  if number - number ~= 0 then return "return nil where a metric is not defined" end
  if math.abs(number) > LARGEST then return "the limit is 1e150, so return its logarithm" end
  local min, max = limits(metric, metric.is_declared_share)
  if number < min then return "its floor is " .. text.exact(min) end
  if number > max then return "its ceiling is " .. text.exact(max) end
  if number < 0 or number > 1 then metric.kind = "number" end
  metric.kind = metric.kind or (type(value) == "boolean" and "share" or "number")
end

---@param metric RulesMetric
---@param value any
---@param refuse fun(format: string, ...: any)
local function learn_value(metric, value, refuse)
  local is_list = type(value) == "table"
  if (metric.is_seen or metric.length) and is_list ~= (metric.length ~= nil) then
    local expected = is_list and "one value" or "a list"
    refuse("%s for %s, which is %s", text.describe(value), metric.name, expected)
  end
  metric.is_seen, metric.length = true, is_list and (metric.length or 1) or nil
  metric.is_spare = is_list
  for position, item in pairs(is_list and value or { value }) do
    if math.type(position) ~= "integer" or position < 1 or position > MOST_POSITIONS then
      refuse(
        "a table for %s that is not a list of at most 1,000,000; give each part a metric",
        metric.name
      )
    end
    local problem = admit(metric, item)
    if problem then refuse("%s for %s; %s", text.describe(item), metric.name, problem) end
    metric.length = metric.length and math.max(metric.length, position)
  end
end

---The metrics, widened to take a result that did not fit them. Raises if it is wrong.
---@param definition Definition
---@param result any
---@param run function for its place in the script
---@param is_declared boolean whether the names are fixed
---@return Catalogue
function results.learn(definition, result, run, is_declared)
  local place = fail.place_of(run)
  local function refuse(format, ...) fail.input(place, "run returned " .. format, ...) end
  if type(result) ~= "table" then
    refuse("%s; expected a table of metrics, such as { win = true }", text.describe(result))
  end

  local metrics, by_name = {}, {}
  local function add(metric)
    metrics[#metrics + 1], by_name[metric.name] = metric, metric
    return metric
  end
  for _, metric in ipairs(definition.metrics.entries) do
    add(lists.merge(metric))
  end
  for name, value in pairs(result) do
    if type(name) ~= "string" then refuse "a value with no name; write { name = value }" end
    if definition.knobs.by_name[name] then
      refuse('"%s", which is the name of a knob; a metric needs its own', name)
    elseif is_declared and not by_name[name] then
      refuse("an %s", fail.describe_unknown("metric", name, definition.metrics:names()))
    end
    learn_value(by_name[name] or add { name = name }, value, refuse)
  end
  if not is_declared then table.sort(metrics, function(a, b) return a.name < b.name end) end
  return Catalogue.new("metric", metrics)
end

return results
