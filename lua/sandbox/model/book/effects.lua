-- Which typed numbers matter to a metric of a workbook's model, and which do nothing.
local Frame = require "sandbox.frame"
local address = require "sandbox.input.book.address"
local cells = require "sandbox.model.book.cells"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local labels = require "sandbox.model.book.labels"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local MOST_NAMED, MOST_WOKEN = 8, 50
local COLUMNS = { "knob", "cell", "value", "step", "down", "up", "matters", "wakesAt", "heading" }

---@param model Model
---@param found Knob
---@param percent number
---@return table row
local function describe(model, found, percent)
  local value = model.knobs[found.name]
  local step = knob.tidy(math.abs(value) * percent / 100)
  if found.type == "integer" then step = math.max(1, math.floor(step + 0.5)) end
  local cell = address.cell(found.record, found.field, found.origin.sheet)
  return {
    knob = found.name,
    cell = cell,
    heading = found.name == cell and labels.heading(
      cells.of_knob(model.definition.data.program.workbook, found)
    ) or nil,
    value = value,
    step = step > 0 and step or knob.step(found, 0),
  }
end

---@param name string
---@param cell string
---@return string
local function with_cell(name, cell)
  return name:find(cell, 1, true) and name or ("%s (%s)"):format(name, cell)
end

---@param row table
---@return number
local function effect(row) return math.max(math.abs(row.down or 0), math.abs(row.up or 0)) end

---The typed numbers that are no knobs, from the sheets that hold knobs.
---@param model Model
---@param rows table[]
---@return string?
local function describe_unread(model, rows)
  local program, is_knob, first, count = model.definition.data.program, {}, {}, 0
  for _, row in ipairs(rows) do
    is_knob[row.cell] = true
  end
  for _, sheet in ipairs(lists.distinct(lists.pluck(program.inputs, "sheet"))) do
    for row, column, _, kind, is_formula in sheet.cells:each() do
      if
        kind == "number"
        and not is_formula
        and not is_knob[address.cell(row, column, sheet.name)]
      then
        count = count + 1
        first[count] = count <= MOST_NAMED and { sheet = sheet, row = row, column = column } or nil
      end
    end
  end
  local names = lists.map(labels.name(program.workbook, first, {}), function(name, index)
    local cell = address.cell(first[index].row, first[index].column, first[index].sheet.name)
    return with_cell(name, cell)
  end)
  if count > #names then names[#names + 1] = text.count(count - #names) .. " more" end
  return count > 0 and text.list(names, #names) or nil
end

---@param model Model
---@param rows table[] with their moves
---@param options table for an experiment
local function find_wakes(model, rows, options)
  local idle = lists.first(lists.filter(rows, function(row) return not row.matters end), MOST_WOKEN)
  if #idle == 0 then return end
  for index, found in
    ipairs(model:alignment(lists.merge(options, { knobs = lists.pluck(idle, "knob") })))
  do
    idle[index].wakesAt = found.wakesAt
  end
end

---@param metric string
---@param value number
---@param rows table[] the largest effect first
---@return string
local function headline(metric, value, rows)
  local now = ("%s is %s"):format(metric, text.number(value))
  if not rows[1].matters then return now .. ", and no small change of one cell moves it" end
  local top = rows[1]
  return ("%s; %s moves it most"):format(now, with_cell(top.heading or top.knob, top.cell))
end

---Moves each knob alone, and adds what happens to its row.
---@param model Model
---@param rows table[]
---@param options table for an experiment
---@return Frame moves
local function move_each(model, rows, options)
  local by_name, steps = {}, {}
  for _, row in ipairs(rows) do
    by_name[row.knob], steps[row.knob] = row, row.step
  end
  local moves = model:perturb(lists.merge(options, { knobs = steps }))
  for _, move in ipairs(moves) do
    local row = by_name[move.knob]
    row[move.direction] = move.delta
    row.matters = row.matters or move.moved and move.delta ~= 0
  end
  return moves
end

---The moves for a picture, in which an address alone would say little.
---@param moves Frame
---@param rows table[]
---@param about table
---@return Frame
local function with_headings(moves, rows, about)
  local shown = {}
  for _, row in ipairs(rows) do
    shown[row.knob] = row.heading and with_cell(row.heading, row.cell)
  end
  local renamed = lists.map(
    moves,
    function(move) return lists.merge(move, { knob = shown[move.knob] }) end
  )
  return Frame.from_rows(moves:names(), renamed, about)
end

---@param model Model
---@param options table?
---@return Frame
return function(model, options)
  options = fail.check_options(options, { "metric", "percent", "trials", "seed" })
  local definition, percent =
    model.definition, fail.check_positive("percent", options.percent or 10)
  local first = definition.metrics.entries[1]
  if first.length and not options.metric then
    fail.call(
      "effects: the metric is a range of %s; name one of them",
      text.count(first.length, "cell")
    )
  end
  local metric = definition.metrics:get(options.metric or first.name).name
  local common = { metrics = { metric }, trials = options.trials, seed = options.seed }
  local value = model:run(common)[1].mean
  if not value then fail.call("%s is not a number now; mend its formula first", metric) end
  local rows = lists.map(definition.knobs.entries, function(found)
    return describe(model, found --[[@as Knob]], percent)
  end)
  if #rows == 0 then fail.call("no typed number feeds %s", metric) end

  local moves = move_each(model, rows, common)
  find_wakes(model, rows, common)
  table.sort(rows, function(a, b) return effect(a) > effect(b) end)

  local about, title = moves:about(), headline(metric, value, rows)
  local how =
    "down and up: the change when one cell moves by %g%%, and a whole number by at least 1"
  local note = how:format(percent) .. "\n" .. about.note
  local unread = definition.data.has_every_input and describe_unread(model, rows)
  return Frame.from_rows(COLUMNS, rows, {
    summary = lists.merge(about.basis.summary, { metric = metric, value = value, finding = title }),
    note = (unread and ("it does not depend at all on %s\n"):format(unread) or "") .. note,
    plot = function(_, given)
      local noted = with_headings(moves, rows, lists.merge(about, { note = note }))
      return noted:plot(lists.merge({ title = title }, given))
    end,
  })
end
