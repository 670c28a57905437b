-- `model:sweep`: every combination of some knobs' values, or a list of cases.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local Run = require "sandbox.run"
local case_table = require "sandbox.experiments.case_table"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local limits = require "sandbox.experiments.limits"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local null = require "sandbox.base.null"
local plots = require "sandbox.experiments.plots"
local text = require "sandbox.base.text"

---@param model Model
---@param name string
---@param given any
---@return Axis
local function read_axis(model, name, given)
  local found = model.definition.knobs:get(name)
  if Run.current().overrides.values[name] ~= nil then
    log.note("sweep: %s takes the sweep's own values, not that of --set", name)
  end
  if type(given) == "table" and (given.min or given.max or given.step) then
    fail.call("%s: expected a list, such as sandbox.range(first, last, step)", name)
  elseif type(given) ~= "table" or #given == 0 then
    fail.expected(name, "a list of at least one value", given)
  end
  local values = Column.new(#given)
  for position = 1, #values do
    values:set(position, knob.encode(found, given[position]))
  end
  return { knob = found, values = values }
end

---Knobs come in name order, and the last varies fastest.
---@param model Model
---@param given table<string, any[]>
---@return table
local function grid(model, given)
  engine.refuse_options_among(given, engine.OPTIONS, model.definition.knobs, "sweep")
  local names, count = lists.keys(given), 1.0
  local axes = lists.map(names, function(name) return read_axis(model, name, given[name]) end)
  for _, axis in ipairs(axes) do
    count = count * #axis.values
  end
  limits.check("sweep", count, #names)
  local rows = math.tointeger(count) --[[@as integer]]
  local run, varied = rows, lists.filter(names, function(name) return #given[name] > 1 end)
  return {
    settings = lists.map(axes, function(axis)
      run = run // #axis.values
      return { knob = axis.knob, values = axis.values:cycle(rows, run) }
    end),
    plot = function(metrics) return plots.sweep(#varied > 0 and varied or names, metrics) end,
  }
end

---A knob that a case leaves out stays at the working point.
---@param model Model
---@param rows table[]
---@param names string[]
---@return table
local function listed(model, rows, names)
  if #rows == 0 or #names == 0 then fail.call "sweep: expected at least one case, and one knob" end
  limits.check("sweep", #rows, #names)
  local settings = lists.map(names, function(name)
    local usual = model.knobs[name]
    if usual == nil then usual = null end
    return read_axis(
      model,
      name,
      lists.map(rows, function(row)
        if row[name] == nil then return usual end
        return row[name]
      end)
    )
  end)
  return { settings = settings, plot = plots.listed }
end

---@param model Model
---@param rows any[]
---@return table
local function from_list(model, rows)
  local is_named = {}
  for index, row in pairs(rows) do
    if type(index) ~= "number" or type(row) ~= "table" then
      fail.expected("sweep: case " .. index, "a table of knobs, in a list of nothing else", row)
    end
    for name in next, row do
      is_named[name] = true
    end
  end
  return listed(model, rows, lists.keys(is_named))
end

---The rows of an experiment bring only their knobs. Any other frame's own columns stay as labels.
---@param model Model
---@param frame Frame
---@return table
local function from_frame(model, frame)
  local function is_knob(name) return model.definition.knobs:find(name) end
  local others = lists.filter(frame:names(), function(name) return not is_knob(name) end)
  local asked =
    listed(model, lists.join(frame --[[@as table[] ]]), lists.filter(frame:names(), is_knob))
  if #others > 0 and not frame.summary.method then
    log.note("sweep: no knob is named %s, so it only labels the cases", text.list(others, 8, "or"))
    asked.labels = frame:select(table.unpack(others))
  end
  return asked
end

---@param model Model
---@param given any
---@param options Options?
---@return Frame
return function(model, given, options)
  if type(given) ~= "table" or next(given) == nil then
    fail.expected("sweep", "knobs with lists of values, as in { lag = { 1, 2, 3 } }", given)
  end
  local read = Frame.is_frame(given) and from_frame
    or type(given[1]) == "table" and from_list
    or grid
  return case_table(model, options, lists.merge(read(model, given), { name = "sweep" }))
end
