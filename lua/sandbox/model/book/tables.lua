-- The option `tables` of `sandbox.model`: a knob for each typed number, and for each workbook a
-- program of the formulas that those feed.
local Table = require "sandbox.model.book.table"
local cells = require "sandbox.model.book.cells"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"

---A cell with a formula, or with an error.
---@class tables.Formula: book.Cell
---@field is_real boolean
---@field file tables.File
---@field node formula.Node

---@class tables.Layout
---@field name string
---@field table BookTable
---@field fields string[]
---@field columns table<string, any[]> for each record a Knob, a tables.Formula, a constant or null

---What the model's tables have in one file.
---@class tables.File
---@field workbook book.Workbook?
---@field knobs Knob[] in the order of the program's inputs
---@field by_cell table<string, table<integer, Knob>> by sheet, and then by row and column
---@field formulas tables.Formula[]
---@field program formula.Program
---@field user table? the view whose knobs the program has now
---@field has_noted_text boolean?

---@class Tables
---@field layouts tables.Layout[]
---@field extra Knob[] single cells, which the rules read by name
---@field knobs Knob[] those inside the tables
---@field twins table<Knob, Knob[]> the other places of a cell that shows in several
---@field files table<string, tables.File> by their bytes, since one may have been opened twice

---@param self Tables
---@param source input.Source
---@return tables.File
local function file_of(self, source)
  local key = source.bytes --[[@as string]]
  self.files[key] = self.files[key]
    or { workbook = source.workbook, knobs = {}, by_cell = {}, formulas = {} }
  return self.files[key]
end

---Adds a knob, unless its cell has one already: it may be merged over rows, or lie in two tables.
---@param self Tables
---@param file tables.File
---@param found Knob
---@param list Knob[]
---@return Knob
local function add_knob(self, file, found, list)
  local row, column = found.origin.cell(found.record, found.field)
  local sheet, key = found.origin.sheet or "", row << 20 | column
  file.by_cell[sheet] = file.by_cell[sheet] or {}
  local first = file.by_cell[sheet][key]
  if first then
    self.twins[first] = self.twins[first] or {}
    table.insert(self.twins[first], found)
    return first
  end
  file.by_cell[sheet][key], file.knobs[#file.knobs + 1], list[#list + 1] = found, found, found
  return found
end

---@param value any
---@return boolean?
local function needs_real(value)
  return math.type(value) and (value % 1 ~= 0 or math.abs(value) >= cells.LARGE)
end

---Gives a typed number all its digits.
---@param file tables.File
---@param draft Knob what the cell would be as a knob
---@return any instead what else it is, if it is no typed number
local function look_in_workbook(file, draft)
  local cell = cells.of_knob(file.workbook, draft)
  local value, kind, is_formula = cell.sheet.cells:get(cell.row, cell.column)
  if is_formula or kind == "error" then
    file.formulas[#file.formulas + 1] =
      lists.merge(cell, { is_real = draft.type == "real", file = file })
    return file.formulas[#file.formulas]
  elseif not math.type(draft.value) then
    return nil
  elseif kind == "number" then
    draft.value = draft.type == "real" and value or draft.value
    return nil
  elseif not file.has_noted_text then
    file.has_noted_text = true
    local place = draft.origin.place(draft.record, draft.field)
    log.notice("%s: this number is stored as text, so it is no knob; convert it to a number", place)
  end
  return draft.value
end

---@param self Tables
---@param layout tables.Layout
local function declare_cells(self, layout)
  local source, types = layout.table, {}
  local origin, file = source.origin, file_of(self, source.origin.source)
  local fields = lists.filter(layout.fields, function(field) return field ~= source.key end)
  for _, field in ipairs(fields) do
    types[field] = lists.find(layout.columns[field], needs_real) and "real" or "integer"
  end
  for record, key in ipairs(source.row_keys) do
    for _, field in ipairs(fields) do
      local values = layout.columns[field]
      local draft = {
        type = types[field],
        value = values[record],
        origin = origin,
        record = record,
        field = field,
      }
      local instead = file.workbook and look_in_workbook(file, draft)
      if instead then
        values[record] = instead
      elseif math.type(draft.value) then
        draft.name = ("%s.%s.%s"):format(layout.name, key, field)
        values[record] = add_knob(self, file, draft, self.knobs)
      end
    end
  end
end

---@param file tables.File
local function compile(file)
  local workbook = file.workbook --[[@as book.Workbook]]
  local inputs = lists.map(file.knobs, function(found) return cells.of_knob(workbook, found) end)
  file.program = require("sandbox.input.book.formula").compile(
    workbook,
    { inputs = inputs, outputs = file.formulas }
  )
  for index, formula in ipairs(file.formulas) do
    formula.node = file.program.outputs[index]
  end
end

---@param name any
---@param source any
---@return tables.Layout
local function lay_out(name, source)
  if type(name) ~= "string" then fail.call "tables: each needs a name, as in { units = units }" end
  if not Table.is_table(source) then
    fail.expected("tables." .. name, "a table from book:table", source)
  end
  local frame, columns = source:frame(), {}
  for _, field in ipairs(frame:names()) do
    columns[field] = frame:column(field)
  end
  return { name = name, table = source, fields = frame:names(), columns = columns }
end

---@param given any
---@param own Knob[] the model's other knobs
---@return Tables
return function(given, own)
  if type(given) ~= "table" or Table.is_table(given) then
    fail.expected("tables", "tables by name, as in { units = book:table {...} }", given)
  end
  local self = { extra = {}, knobs = {}, twins = {}, files = {} }
  self.layouts = lists.map(lists.keys(given), function(name) return lay_out(name, given[name]) end)
  for _, layout in ipairs(self.layouts) do
    for _, found in ipairs(layout.table.extra) do
      local first =
        add_knob(self, file_of(self, found.origin.source), lists.merge(found), self.extra)
      if first.name ~= found.name then
        fail.call("cells: %s and %s are the same cell", first.name, found.name)
      end
    end
  end
  local clash = lists.find(
    lists.join(own, self.extra),
    function(found) return given[found.name] end
  )
  if clash then fail.call('"%s" is the name of both a knob and a table', clash.name) end
  for _, layout in ipairs(self.layouts) do
    declare_cells(self, layout)
  end
  for _, file in next, self.files do
    if #file.formulas > 0 then compile(file) end
  end
  return self
end
