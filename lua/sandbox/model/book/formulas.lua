-- `book:model`: the workbook's own formulas as a model.
local Model = require "sandbox.model"
local Program = require "sandbox.input.book.formula"
local address = require "sandbox.input.book.address"
local cells = require "sandbox.model.book.cells"
local fail = require "sandbox.base.fail"
local label = require "sandbox.model.book.labels"
local lists = require "sandbox.base.lists"
local paths = require "sandbox.base.paths"
local text = require "sandbox.base.text"

---@class BookModel
---@field name? string the file's by default
---@field knobs? table<string, any> a cell, or `{ cell, min = , max = , step = , type = }`; by
---default, every typed number that feeds the metrics
---@field metrics table<any, string>|string cells or ranges by name; in a list, by their labels

---@param workbook book.Workbook
---@param area formula.Area
---@param name string
---@return book.Cell[] cells as far as the last that holds something
local function cells_in(workbook, area, name)
  local sheet, bottom, right = area.sheet, area.top, area.left
  local step, state = sheet.cells:each(area.top, area.left, area.bottom, area.right)
  if not step(state) then
    local place = workbook.name .. ": " .. address.cell(area.top, area.left, sheet.name)
    fail.input(place, "the metric %s is empty; name a cell that holds a formula", name)
  end
  for row, column in sheet.cells:each(area.top, area.left, area.bottom, area.right) do
    bottom, right = row, math.max(right, column)
  end
  if area.top < bottom and area.left < right then
    fail.call("%s: a metric is one cell, one row or one column", name)
  end
  local found = {}
  for row = area.top, bottom do
    for column = area.left, right do
      found[#found + 1] = { sheet = sheet, row = row, column = column }
    end
  end
  return found
end

---@param workbook book.Workbook
---@param given any
---@return Metric[] metrics
---@return book.Cell[] outputs
local function declare_metrics(workbook, given)
  if type(given) == "string" then given = { given } end
  if type(given) ~= "table" or next(given) == nil then
    fail.expected("metrics", 'cells by name, as in { hours = "Curve!F62" }', given)
  end
  local metrics, outputs = {}, {}
  for key, written in pairs(given) do
    local area = cells.find(workbook, type(key) == "string" and key or "metrics", written)
    local own = cells_in(workbook, area, type(key) == "string" and key or written)
    local metric = {
      name = type(key) == "string" and key
        or label(workbook, { own[1] }, lists.pluck(metrics, "name"))[1],
    }
    if area.top < area.bottom or area.left < area.right then
      metric.length, metric.index = #own, area.top < area.bottom and "row" or "column"
    end
    metrics[#metrics + 1] = metric
    lists.append(outputs, own)
  end
  return metrics, outputs
end

---Refuses what cannot be computed or is no number, and sees which metrics chance leaves alone.
---@param program formula.Program
---@param metrics Metric[]
---@return boolean draws
local function check_metrics(program, metrics)
  local first, draws = 1, false
  for _, metric in ipairs(metrics) do
    local nodes = table.move(program.outputs, first, first + (metric.length or 1) - 1, 1, {})
    lists.map(nodes, function(node) program:check(node) end)
    local value, is_error = program:value(nodes[1])
    if type(value) == "string" and not (is_error or metric.length or nodes[1].is_fed) then
      fail.input(
        program:place(nodes[1]),
        "expected a number for the metric %s, got %s",
        metric.name,
        text.describe(value)
      )
    elseif type(value) == "boolean" and not metric.length then
      metric.kind, metric.min, metric.max = "share", 0, 1
    end
    metric.is_constant = not lists.find(nodes, function(node) return node.is_random end)
    first, draws = first + #nodes, draws or not metric.is_constant
  end
  return draws
end

---@param source input.Source
---@param given table
---@return Knob[]
---@return book.Cell[] inputs
local function declare_knobs(source, given)
  local knobs = lists.map(
    lists.keys(given),
    function(name) return cells.knob(source, name, given[name]) end
  )
  local owners = {}
  return knobs,
    lists.map(knobs, function(found)
      local place = address.cell(found.record, found.field, found.origin.sheet)
      if owners[place] then
        fail.call("knobs: %s and %s are the same cell", owners[place], found.name)
      end
      owners[place] = found.name
      return cells.of_knob(source.workbook, found)
    end)
end

---@param source input.Source
---@param options BookModel
---@return Model
return function(source, options)
  options = fail.check_options(options, { name = "string", knobs = "table", metrics = "any" })
  local workbook = cells.workbook(source)
  local metrics, outputs = declare_metrics(workbook, options.metrics)
  local knobs, inputs
  if options.knobs then
    knobs, inputs = declare_knobs(source, options.knobs)
  end
  local program = Program.compile(workbook, { inputs = inputs, outputs = outputs })
  local draws = check_metrics(program, metrics)
  knobs = knobs
    or lists.map(
      label(workbook, program.inputs, lists.pluck(metrics, "name")),
      function(name, index) return cells.knob_at(source, name, program.inputs[index]) end
    )
  return Model.define {
    name = options.name or paths.name(source.name),
    kernel = program.kernel,
    knobs = knobs,
    metrics = metrics,
    randomness = draws and "sampled" or "none",
  }
end
