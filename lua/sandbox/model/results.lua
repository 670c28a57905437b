-- The metrics of a designer's rules: as declared, and as learned from what `run` returns.
local Catalogue = require "sandbox.model.catalogue"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.results"
local text = require "sandbox.base.text"

local results = {}

---@class RulesMetric: Metric
---@field path string[]? the keys that lead to it in a result, once a trial has given it
---@field text string? with `one_of`: the text whose share it is
---@field is_empty boolean? a table that has had no items, and may yet turn out to be keyed
---@field is_declared_share boolean?
---@field declared RulesMetric? the text or keyed table that it is part of, as that was declared
---@field rank integer? where it was declared

local LARGEST = 1e150 -- its square must fit in a double
local MOST_POSITIONS = 1000000
local MOST_PARTS, MOST_DEPTH = 1000, 4 -- of a text or a keyed table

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
    metrics[#metrics].rank = #metrics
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
---@return ResultLayout
function results.layout(catalogue)
  local layout = {}
  local entries = catalogue.entries --[[@as RulesMetric[] ]]
  local seen = lists.filter(entries, function(metric) return metric.path end)
  for _, parts in ipairs(lists.group(seen, function(one) return one.one_of or one end)) do
    local metric, within, offsets = parts[1], layout, {}
    for _, key in ipairs(lists.first(metric.path, #metric.path - 1)) do
      within[key] = within[key] or {}
      within = within[key]
    end
    for position, part in ipairs(parts) do
      offsets[part.text or position] = position - 1
    end
    within[metric.path[#metric.path]] = metric.text and native.text(metric.slot, #parts, offsets)
      or native.number(metric.slot, metric.length or 0, limits(metric, metric.kind == "share"))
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
    return metric.length and "a list holds numbers or booleans"
      or "a metric is a number, a boolean, text, or a table of them"
  end
  if number - number ~= 0 then return "return nil where a metric is not defined" end
  if math.abs(number) > LARGEST then return "the limit is 1e150, so return its logarithm" end
  local min, max = limits(metric, metric.is_declared_share)
  if number < min then return "its floor is " .. text.exact(min) end
  if number > max then return "its ceiling is " .. text.exact(max) end
  if number < 0 or number > 1 then metric.kind = "number" end
  metric.kind = metric.kind or (type(value) == "boolean" and "share" or "number")
end

---The metrics while one result is being learnt.
---@class Lesson
---@field by_name table<string, RulesMetric> copies
---@field seen table<string, RulesMetric[]> by path, those that a trial has given there or inside
---@field known string[]? the names, if they are fixed
---@field knobs Catalogue
---@field source Source
local Lesson = {}
Lesson.__index = Lesson

---@param format string
function Lesson:refuse(format, ...)
  fail.input(fail.place_of(self.source.author), self.source.label .. " returned " .. format, ...)
end

---Notes a metric at its path, and at each table on the way there.
---@param metric RulesMetric
function Lesson:note(metric)
  for depth = 1, #(metric.path or {}) do
    local key = table.concat(metric.path, "\0", 1, depth)
    self.seen[key] = self.seen[key] or {}
    table.insert(self.seen[key], metric)
    if #self.seen[key] > MOST_PARTS then
      local limit = text.count(MOST_PARTS)
      self:refuse("more than %s different texts or keys for %s", limit, metric.path[1])
    end
  end
end

---The metric of a name, which is added if it is new.
---@param name string
---@param path string[]
---@param declared RulesMetric? the whole that it is part of
---@return RulesMetric
function Lesson:metric(name, path, declared)
  local metric = self.by_name[name]
  if self.knobs.by_name[name] then
    self:refuse('"%s", which is the name of a knob; a metric needs its own', name)
  elseif not metric and self.known and not declared then
    self:refuse("an %s", fail.describe_unknown("metric", name, self.known))
  elseif metric and metric.path and #metric.path ~= #path then
    self:refuse('two metrics named "%s"', name)
  end
  metric = metric or lists.merge(declared, { name = name, declared = declared })
  if not metric.path then
    metric.path, self.by_name[name] = path, metric
    self:note(metric)
  end
  return metric
end

---@param metric RulesMetric
---@param value any one value, or a list
function Lesson:learn_numbers(metric, value)
  local is_list = type(value) == "table"
  metric.is_empty = is_list and next(value) == nil and metric.is_empty ~= false
  metric.is_spare, metric.length = is_list, is_list and (metric.length or 1) or nil
  for position, item in pairs(is_list and value or { value }) do
    if math.type(position) ~= "integer" or position < 1 or position > MOST_POSITIONS then
      local wanted = "neither a list of at most 1,000,000 nor keyed by names"
      self:refuse("a table for %s that is %s", metric.name, wanted)
    end
    local problem = admit(metric, item)
    if problem then self:refuse("%s for %s; %s", text.describe(item), metric.name, problem) end
    metric.length = metric.length and math.max(metric.length, position)
  end
end

---Shares that were declared by name count from the first text on, so that they can be 0.
---@param name string
---@param path string[]
---@param value string
---@param declared RulesMetric?
function Lesson:learn_text(name, path, value, declared)
  if not utf8.len(value) then self:refuse("text for %s that is not UTF-8", name) end
  local prefix = name .. "."
  local shares = lists.filter(
    self.known or {},
    function(one) return one:sub(1, #prefix) == prefix and self.by_name[one] end
  )
  local rank = (declared or self.by_name[shares[1]] or {}).rank
  for _, own in ipairs(lists.join(shares, { prefix .. value })) do
    local metric = self:metric(own, path, declared)
    metric.family = name
    metric.kind, metric.one_of, metric.text, metric.rank = "share", name, own:sub(#prefix + 1), rank
  end
end

---@param value any
---@return string
local function shape_of_value(value)
  if type(value) ~= "table" then return type(value) == "string" and "text" or "one value" end
  for key in next, value do
    if type(key) ~= "string" then return "a list" end
  end
  return next(value) and "a keyed table" or "a list"
end

---@param metric RulesMetric? seen at the path or inside it, or declared there
---@param path string[]
---@return string?
local function shape_of_metric(metric, path)
  if not (metric and (metric.path or metric.length)) then return nil end
  if #(metric.path or path) > #path then return "a keyed table" end
  return metric.text and "text" or metric.length and "a list" or "one value"
end

---@param path string[]
---@param value any
---@param declared RulesMetric? a keyed table that it is part of
function Lesson:learn(path, value, declared)
  local name, seen = table.concat(path, "."), self.seen[table.concat(path, "\0")] or {}
  local own, shape = self.by_name[name], shape_of_value(value)
  local before = shape_of_metric(seen[1] or own and not own.path and own or nil, path) or shape
  if before == "a keyed table" and shape == "a list" and next(value) == nil then return end
  if before ~= shape and not (shape == "a keyed table" and own and own.is_empty) then
    self:refuse("%s for %s, which is %s", text.describe(value), name, before)
  end
  if shape == "one value" or shape == "a list" then
    return self:learn_numbers(self:metric(name, path, declared), value)
  end

  if own and (own.is_empty or not own.path) then -- its parts take its place
    self.by_name[name], own.path, own.is_empty, own.length = nil, nil, nil, own.index and 1
    declared, seen[1] = self.known and own or nil, nil
  end
  declared = declared or seen[1] and seen[1].declared
  if shape == "text" then
    self:learn_text(name, path, value, declared)
  elseif #path == MOST_DEPTH then
    self:refuse("tables inside each other more than %d deep, at %s", MOST_DEPTH, name)
  end
  for key, part in pairs(shape == "text" and {} or value) do
    self:learn(lists.join(path, { key }), part, declared)
  end
end

---A text's shares must lie together, since the kernel fills them as one run of slots.
---@param a RulesMetric
---@param b RulesMetric
---@return boolean
local function comes_before(a, b)
  if a.rank ~= b.rank then return (a.rank or math.huge) < (b.rank or math.huge) end
  local first, second = a.one_of or a.name, b.one_of or b.name
  return first < second or (first == second and a.name < b.name)
end

---The metrics, widened to take a result that did not fit them. Raises if it is wrong.
---@param definition Definition
---@param result any
---@param source Source
---@return Catalogue
function results.learn(definition, result, source)
  local lesson =
    setmetatable({ by_name = {}, seen = {}, knobs = definition.knobs, source = source }, Lesson)
  if type(result) ~= "table" then
    lesson:refuse("%s; expected a table of metrics, such as { win = true }", text.describe(result))
  end
  lesson.known = source.is_declared and definition.metrics:names() or nil
  for _, metric in ipairs(definition.metrics.entries) do
    lesson.by_name[metric.name] = lists.merge(metric)
    lesson:note(lesson.by_name[metric.name])
  end
  for name, value in pairs(result) do
    if type(name) ~= "string" then lesson:refuse "a value with no name; write { name = value }" end
    lesson:learn({ name }, value)
  end
  local metrics = lists.map(
    lists.keys(lesson.by_name),
    function(name) return lesson.by_name[name] end
  )
  table.sort(metrics, comes_before)
  return Catalogue.new("metric", metrics)
end

return results
