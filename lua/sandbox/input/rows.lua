-- From a grid of any origin to a frame whose wanted columns follow their rules.
local Column = require "sandbox.native.column"
local Cursor = require "sandbox.input.cursor"
local Frame = require "sandbox.frame"
local Spreadsheet = require "sandbox.input.spreadsheet"
local cells = require "sandbox.input.cells"
local columns = require "sandbox.input.columns"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local neighbours = require "sandbox.input.neighbours"
local null = require "sandbox.base.null"
local origin_of = require "sandbox.input.origin"
local records = require "sandbox.input.records"
local scale = require "sandbox.input.scale"
local stray = require "sandbox.input.stray"
local text = require "sandbox.base.text"

local rows = {}

local MAX_CELLS = 100000000
local MANY_ROWS = 250000

---What a loader wants of a table.
---@class input.Shape
---@field columns table<string, input.Rule>
---@field main? string the column that `column` and `scale` apply to, and that plain numbers fill
---@field key? string where JSON keeps the list
---@field version? integer the newest `version` of that JSON
---@field noun? string what a row is, for messages; "row" by default
---@field min? integer the fewest rows, 1 by default
---@field max? integer
---@field drops_others? boolean whether to leave out the columns that it does not name

---Headings and rows, whatever they came from.
---@class input.Grid
---@field headings string[]
---@field count integer its rows
---@field is_cut_short? boolean whether it had too many to read them all
---@field place fun(row?: integer, column?: integer): string names a cell, a row or the header
---@field read fun(self: input.Grid, column: integer, kind: string): any[] with null for an empty
---cell; `kind` is a rule's, or "kept" for a column that no rule names
---@field cells? fun(self: input.Grid, row: integer): string[] only a spreadsheet has it
---@field is_null? fun(row: integer, column: integer): boolean only records have it
---@field other_sheets? string how to choose another

---@param grid input.Grid
---@param source input.Source
---@param shape input.Shape
local function check_size(grid, source, shape)
  local min, max, noun = shape.min or 1, shape.max or math.huge, shape.noun or "row"
  local place = grid.cells and source.name or grid.place()
  if grid.is_cut_short then
    fail.input(place, "expected at most %s, got far more", text.count(max, noun))
  elseif grid.count < min then
    local empty = grid.cells and "none under the header (rows that start with # do not count)"
    local found = grid.count > 0 and grid.count or empty or "an empty list"
    fail.input(place, "expected at least %s, got %s", text.count(min, noun), found)
  elseif grid.count > max then
    fail.input(place, "expected at most %s, got %s", text.count(max, noun), text.count(grid.count))
  elseif grid.count * #grid.headings > MAX_CELLS then
    fail.input(place, "more than the limit of %s", text.count(MAX_CELLS, "cell"))
  end
end

---A wanted column, as it is being checked.
---@class input.Wanted
---@field column integer
---@field rule input.Rule
---@field values any[]
---@field main InputOptions? the options, if it is the main column

---@param grid input.Grid
---@param wanted input.Wanted
---@param row integer
---@return string?
local function advise(grid, wanted, row)
  local rule, values, main = wanted.rule, wanted.values, wanted.main
  local value = values[row]
  if cells.is_error(value) then return " (mend its formula)" end
  if main and rule.kind == "integer" and type(value) == "number" and value % 1 > 0 then
    return scale.advise(values)
  end
  local is_word = main and type(value) == "string" and not tonumber(value)
  -- Quotes mean nothing in a spreadsheet, so there only a near word is worth a mention.
  local may_advise = rule.advise and (not grid.cells or rule.kind == "one_of")
  return grid.cells and stray.advise(grid --[[@as input.Spreadsheet]], values, row, wanted.column)
    or is_word and scale.advise_words(values, main and main.values ~= nil or false)
    or may_advise and rule.advise(value)
    or nil
end

---Replaces each value with its clean form.
---@param grid input.Grid
---@param wanted input.Wanted
local function check_column(grid, wanted)
  local rule, values, current = wanted.rule, wanted.values, 0
  local at = Cursor.new ""
  function at.place() return grid.place(current, wanted.column) end
  local accept, absent, shown = rule.accept, rule.default, {}
  if absent == nil and rule.optional then absent = null end
  for row = 1, #values do
    current = row
    local value, clean = values[row], absent
    if value ~= null and value ~= "" then
      if type(value) == "string" and not shown[value] then
        shown[value] = at:show_controls(value)
      end
      clean = accept(shown[value] or value, at)
    elseif grid.is_null and grid.is_null(row, wanted.column) then
      rule:note_null(at)
    end
    if clean == nil then
      local empty = grid.cells and "an empty cell" or "nothing"
      local found = value == null and empty or rule.describe(value)
      at:fail("expected %s, got %s%s", rule.wanted, found, advise(grid, wanted, row) or "")
    end
    values[row] = clean
  end
end

---Applies the options `values` and `scale`, in place.
---@param values any[]
---@param given InputOptions
---@param is_whole boolean
---@param place string
local function convert_main(values, given, is_whole, place)
  if given.values then
    cells.translate(values, given.values --[[@as table]])
  end
  if given.scale then scale.apply(values, given.scale, is_whole, place) end
end

---@param grid input.Grid
---@param column integer
---@param rule input.Rule
---@param main InputOptions?
---@return any[]
local function read_wanted(grid, column, rule, main)
  local values = grid:read(column, rule.kind)
  if grid.cells then
    stray.refuse_totals(grid --[[@as input.Spreadsheet]], values, column)
    if rule.choices then cells.translate(values, rule.choices) end
  end
  if main then convert_main(values, main, rule.kind == "integer", grid.place(nil, column)) end
  check_column(grid, { column = column, rule = rule, values = values, main = main })
  return values
end

---@param shape input.Shape
---@param given InputOptions
---@return table<string, string> wanted the heading for each of the shape's columns
---@return string[] required
local function wanted_headings(shape, given)
  local chosen = given.columns or {}
  fail.check_options(chosen, lists.keys(shape.columns))
  local wanted, required = {}, {}
  for name, rule in pairs(shape.columns) do
    wanted[name] = chosen[name] or name == shape.main and given.column or name
    if not rule.optional then required[#required + 1] = wanted[name] end
  end
  return wanted, required
end

---@param grid input.Grid
---@param names string[] one for each of its columns
---@param read fun(column: integer, name: string): any[]|false
---@return Frame
---@return table<string, integer> positions of the frame's columns in the grid
local function read_columns(grid, names, read)
  local kept, filled, positions = {}, {}, {}
  for column, name in ipairs(names) do
    local is_blank = grid.cells and (grid --[[@as input.Spreadsheet]]):is_blank(column)
    local values = not is_blank and read(column, name)
    if values then
      kept[#kept + 1], filled[#kept + 1], positions[name] =
        name, Column.from(values):keep_floats(values), column
      -- Left to itself, Lua would let the dead lists of a large table double the memory.
      if grid.count > MANY_ROWS then collectgarbage() end
    end
  end
  return Frame.from_columns(kept, filled), positions
end

---@param frame Frame
---@param shape input.Shape
---@param positions table<string, integer>
---@return Frame
local function with_defaults(frame, shape, positions)
  local names = frame:names()
  local all = lists.map(names, function(name) return frame:raw(name) end)
  for name, rule in pairs(shape.columns) do
    if not positions[name] and rule.default ~= nil then
      names[#names + 1], all[#all + 1] = name, Column.from({ rule.default }):cycle(#frame)
    end
  end
  return Frame.from_columns(names, all)
end

---@param source input.Source
---@param shape input.Shape
---@param given InputOptions
---@return Frame
---@return input.Origin
function rows.read(source, shape, given)
  local wanted, required = wanted_headings(shape, given)
  local sheet <close> = source.is_spreadsheet
      and Spreadsheet.open(source, required, given, shape.max)
    or nil
  local grid = sheet or records.open(source, shape, wanted[shape.main])
  -- An empty list has no headings, and only its emptiness is worth a word.
  local matches = (sheet or grid.count > 0) and columns.match(grid, shape, wanted) or {}
  check_size(grid, source, shape)

  local function read(column, name)
    local rule = shape.columns[name]
    if rule then return read_wanted(grid, column, rule, name == shape.main and given or nil) end
    return not shape.drops_others and grid:read(column, "kept")
  end
  local frame, positions = read_columns(grid, columns.name(grid.headings, shape, matches), read)
  if sheet then
    neighbours.note_below(sheet)
    stray.note_doubtful(sheet, frame)
  end
  local origin = origin_of(grid, source, positions, shape.main and given or {})
  return with_defaults(frame, shape, positions), origin
end

---The rows among which the header must be.
---@param source input.Source
---@param key string where JSON keeps the list
---@param given InputOptions
---@return string[][]
function rows.top(source, key, given)
  if source.is_spreadsheet then return Spreadsheet.peek(source, given) end
  return { records.open(source, { columns = {}, key = key }, "").headings }
end

---A spreadsheet of which nothing is known. `column` helps to find its header, and takes `values`
---and `scale`.
---@param source input.Source
---@param given InputOptions
---@param needs { column: boolean?, ignores_failures: boolean?, keeps_number_sign: boolean? }
---@return Frame
---@return input.Origin
function rows.read_any(source, given, needs)
  local grid <close> = Spreadsheet.open(source, { given.column }, given)
  local shape = { columns = {}, min = 0 }
  check_size(grid, source, shape)
  -- Released scripts know a column that is headed # by its position, as column1.
  local sign = (needs.keeps_number_sign or given.column == "#")
    and lists.index_of(grid.headings, "#")
  local own_names = sign and columns.is_number_sign(grid, sign) and { [sign] = "#" } or {}
  local names = columns.name(grid.headings, shape, own_names)
  local main = given.column and columns.find(names, given.column)[1]
  if needs.column and not main then
    columns.refuse_missing(grid, given.column --[[@as string]], false)
  end

  grid.ignores_failures = needs.ignores_failures
  local frame, positions = read_columns(grid, names, function(column)
    local values = grid:read(column, "any")
    if column == main then convert_main(values, given, false, source.name) end
    return values
  end)
  if not given.skip then
    stray.refuse_labels(grid, lists.map(frame:names(), function(name) return frame:raw(name) end))
  end
  stray.warn_about_totals(grid, frame, positions)
  if grid.doubt then log.notice("%s", grid.doubt) end
  neighbours.note_below(grid)
  neighbours.note_beside(grid)
  neighbours.note_lower_header(grid)
  stray.note_doubtful(grid, frame)
  return frame, origin_of(grid, source, positions, main and given or {})
end

return rows
