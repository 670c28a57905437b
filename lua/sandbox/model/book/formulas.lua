-- `book:model`: the workbook's own formulas as a model.
local Model = require "sandbox.model"
local Program = require "sandbox.input.book.formula"
local address = require "sandbox.input.book.address"
local cells = require "sandbox.model.book.cells"
local fail = require "sandbox.base.fail"
local labels = require "sandbox.model.book.labels"
local lists = require "sandbox.base.lists"
local paths = require "sandbox.base.paths"
local text = require "sandbox.base.text"

---@class BookModel
---@field name? string the file's by default
---@field knobs? table|string for each, a cell or `{ cell, min = , max = , step = , type = }`; by
---default, every typed number that feeds the metrics
---@field metrics table<any, string>|string cells or ranges; any without a name takes its label

---@param workbook book.Workbook
---@param area formula.Area
---@param name string
---@return book.Cell[] cells as far as the last that holds something
local function cells_in(workbook, area, name)
  local sheet, bottom, right = area.sheet, area.top, area.left
  local step, state = sheet.cells:each(area.top, area.left, area.bottom, area.right)
  if not step(state) then
    local place = workbook.name .. ": " .. address.cell(area.top, area.left, sheet.name)
    fail.input(place, "this is empty; for a metric, name a cell that holds a formula")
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
  if type(given) == "string" then given = cells.split(given) end
  if type(given) ~= "table" or next(given) == nil then
    fail.expected("metrics", 'cells by name, as in { hours = "Curve!F62" }', given)
  end
  local metrics, outputs = {}, {}
  for key, written in pairs(given) do
    local area = cells.find(workbook, type(key) == "string" and key or "metrics", written)
    local own = cells_in(workbook, area, type(key) == "string" and key or written)
    local metric = {
      name = type(key) == "string" and key
        or labels.name(workbook, { own[1] }, lists.pluck(metrics, "name"))[1],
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
    for _, node in ipairs(nodes) do
      program:check(node)
    end
    local value, is_error = program:value(nodes[1])
    if type(value) == "string" and not (is_error or metric.length or nodes[1].is_fed) then
      fail.input(
        program:place(nodes[1]),
        "expected a number for a metric, got %s",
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
---@param given table|string
---@param taken string[] the metrics' names
---@return Knob[]
---@return book.Cell[] inputs
local function declare_knobs(source, given, taken)
  if type(given) == "string" then given = cells.split(given) end
  local workbook, owners = cells.workbook(source), {}
  local keys = lists.keys(given)
  local knobs = lists.map(keys, function(key)
    local name = type(key) == "string" and key or "knobs"
    return cells.knob(source, name, given[key])
  end)
  local inputs = lists.map(knobs, function(found) return cells.of_knob(workbook, found) end)
  for index, name in ipairs(labels.name(workbook, inputs, lists.join(taken, keys))) do
    local found = knobs[index]
    local place = address.cell(found.record, found.field, found.origin.sheet)
    found.name = type(keys[index]) == "string" and found.name or name
    if owners[place] then fail.call("knobs: %s is named twice", place) end
    owners[place] = true
  end
  return knobs, inputs
end

---A workbook's formulas, with typed numbers as knobs and results as metrics.
---@class SheetModel: Model
local SheetModel = {}

---Which cells matter to a metric: how it changes as each knob moves `down` and `up` by its `step`.
---For one that does nothing here, `wakesAt` is a value at which it would. One with no name of its
---own has its column's `heading`.
---@param options? table `metric`, the first by default; `percent`, 10 by default; `trials`; `seed`
---@return Frame
---@usage book:model({ metrics = "Params!B10" }):effects()
function SheetModel:effects(options)
  fail.check_self(self, "effects")
  return require "sandbox.model.book.effects"(self, options)
end

---@param source input.Source
---@param options BookModel
---@return SheetModel
return function(source, options)
  options = fail.check_options(options, { name = "text", knobs = "any", metrics = "any" })
  local workbook = cells.workbook(source)
  local metrics, outputs = declare_metrics(workbook, options.metrics)
  local taken, knobs, inputs = lists.pluck(metrics, "name"), nil, nil
  if type(options.knobs) == "table" or type(options.knobs) == "string" then
    knobs, inputs = declare_knobs(source, options.knobs, taken)
  elseif options.knobs ~= nil then
    fail.expected("knobs", 'cells by name, as in { growth = "Params!B2" }', options.knobs)
  end
  local program = Program.compile(workbook, { inputs = inputs, outputs = outputs })
  local draws = check_metrics(program, metrics)
  local function declare(name, index) return cells.knob_at(source, name, program.inputs[index]) end
  return Model.define {
    name = options.name or paths.name(source.name),
    kernel = program.kernel,
    knobs = knobs or lists.map(labels.name(workbook, program.inputs, taken), declare),
    metrics = metrics,
    randomness = draws and "sampled" or "none",
    methods = SheetModel,
    data = { program = program, has_every_input = not knobs },
  }
end
