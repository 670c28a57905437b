-- From a grid of any origin to a frame whose wanted columns follow their rules.
local Column = require "sandbox.native.column"
local Cursor = require "sandbox.input.cursor"
local Frame = require "sandbox.frame"
local Spreadsheet = require "sandbox.input.spreadsheet"
local columns = require "sandbox.input.columns"
local fail = require "sandbox.base.fail"
local layout = require "sandbox.input.layout"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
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

---Names a cell; without a heading, its row; without a row, the header.
---@alias input.Placer fun(row?: integer, heading?: string): string

---Headings and rows, whatever they came from.
---@class input.Grid
---@field headings string[]
---@field count integer its rows
---@field is_cut_short? boolean whether it had too many to read them all
---@field placer fun(self: input.Grid): input.Placer
---@field read fun(self: input.Grid, column: integer, kind: string): any[] with null for an empty
---cell; `kind` is a rule's, or "kept" for a column that no rule names
---@field cells? fun(self: input.Grid, row: integer): string[] only a spreadsheet has it

---Where a frame's rows came from.
---@class input.Origin
---@field name string the source's
---@field headings table<string, string> the heading that each column had; none for an added one
---@field scale number? what the main column was multiplied by
---@field place fun(row: integer, column?: string): string as in "levels.csv:7: difficulty"

---@param grid input.Grid
---@param source input.Source
---@param shape input.Shape
local function check_size(grid, source, shape)
  local min, max, noun = shape.min or 1, shape.max or math.huge, shape.noun or "row"
  local place = grid.cells and source.name or grid:placer()()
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

---@param grid input.Grid
---@param rule input.Rule
---@param values any[]
---@param row integer
---@param can_scale boolean
---@return string
local function explain_refusal(grid, rule, values, row, can_scale)
  local value = values[row]
  local advice
  if can_scale and rule.kind == "integer" and type(value) == "number" and value % 1 > 0 then
    advice = scale.advise(values)
  elseif grid.cells then
    advice = stray.advise(grid --[[@as input.Spreadsheet]], values, row)
  end
  local empty = grid.cells and "an empty cell" or "nothing"
  local found = value == null and empty or rule.describe(value)
  -- Quotes mean nothing in a spreadsheet, so there only a near word is worth a mention.
  if not advice and rule.advise and (not grid.cells or rule.kind == "one_of") then
    advice = rule.advise(value)
  end
  return ("expected %s, got %s%s"):format(rule.wanted, found, advice or "")
end

---Replaces each value with its clean form.
---@param grid input.Grid
---@param heading string
---@param rule input.Rule
---@param values any[]
---@param can_scale boolean
local function check_column(grid, heading, rule, values, can_scale)
  local place, accept, current = grid:placer(), rule.accept, 0
  local at = Cursor.new ""
  function at.place() return place(current, heading) end
  local absent = rule.default
  if absent == nil and rule.optional then absent = null end
  for row = 1, #values do
    current = row
    local value, clean = values[row], absent
    if value ~= null and value ~= "" then clean = accept(value, at) end
    if clean == nil then at:fail("%s", explain_refusal(grid, rule, values, row, can_scale)) end
    values[row] = clean
  end
end

---@param grid input.Grid
---@param column integer
---@param rule input.Rule
---@param is_main boolean
---@param factor number?
---@return any[]
local function read_wanted(grid, column, rule, is_main, factor)
  local heading, values = grid.headings[column], grid:read(column, rule.kind)
  if grid.cells then
    stray.refuse_totals(grid --[[@as input.Spreadsheet]], values)
    if rule.choices then layout.translate(values, rule.choices) end
  end
  if is_main and factor then
    scale.apply(values, factor, rule.kind == "integer", grid:placer()(nil, heading))
  end
  check_column(grid, heading, rule, values, is_main)
  return values
end

---@param shape input.Shape
---@param options InputOptions
---@return table<string, string> wanted the heading for each of the shape's columns
---@return string[] required
local function wanted_headings(shape, options)
  local chosen = options.columns or {}
  fail.check_options(chosen, lists.keys(shape.columns))
  local wanted, required = {}, {}
  for name, rule in pairs(shape.columns) do
    wanted[name] = chosen[name] or name == shape.main and options.column or name
    if not rule.optional then required[#required + 1] = wanted[name] end
  end
  return wanted, required
end

---@param grid input.Grid
---@param shape input.Shape
---@param matches table<integer, string>
---@param factor number?
---@param other_kind string how to read the columns that the shape does not name
---@return string[] names
---@return Column[]
---@return table<string, string> headings
local function read_columns(grid, shape, matches, factor, other_kind)
  local names, read, headings = {}, {}, {}
  for column, name in ipairs(columns.name(grid.headings, shape, matches)) do
    -- Left to itself, Lua would let the dead lists of a large table double the memory.
    if grid.count > MANY_ROWS then collectgarbage() end
    local rule, heading = shape.columns[name], grid.headings[column]
    local values = rule and read_wanted(grid, column, rule, name == shape.main, factor)
      or not shape.drops_others and grid:read(column, other_kind)
    -- A separator at the end of every line leaves a column with no heading and no cells.
    if
      values and (heading ~= "" or lists.find(values, function(one) return one ~= null end) ~= nil)
    then
      names[#names + 1], read[#read + 1], headings[name] = name, Column.from(values), heading
    end
  end
  for name, rule in pairs(shape.columns) do
    if not headings[name] and rule.default ~= nil then
      names[#names + 1], read[#read + 1] = name, Column.from({ rule.default }):cycle(grid.count)
    end
  end
  return names, read, headings
end

---@param source input.Source
---@param shape input.Shape
---@param options InputOptions
---@return Frame
---@return input.Origin
function rows.read(source, shape, options)
  local wanted, required = wanted_headings(shape, options)
  local sheet <close> = source.text
    and Spreadsheet.open(source, required, options.skip or 0, shape.max)
  local grid = sheet or records.open(source, shape, wanted[shape.main])
  -- An empty list has no headings, and only its emptiness is worth a word.
  local matches = (sheet or grid.count > 0) and columns.match(grid, shape, wanted) or {}
  check_size(grid, source, shape)

  local names, read, headings = read_columns(grid, shape, matches, options.scale, "kept")
  local place = grid:placer()
  return Frame.from_columns(names, read),
    {
      name = source.name,
      headings = headings,
      scale = shape.main and options.scale,
      place = function(row, column) return place(row, headings[column] or column) end,
    }
end

---A spreadsheet of which nothing is known. `column` helps to find its header, and takes `scale`.
---@param source input.Source
---@param options InputOptions
---@param needs_column boolean
---@return Frame
function rows.read_any(source, options, needs_column)
  local main = options.column
  local grid <close> = Spreadsheet.open(source, { main }, options.skip or 0)
  local shape = { columns = {}, min = 0 }
  check_size(grid, source, shape)
  local names, read = read_columns(grid, shape, {}, nil, "any")
  if not options.skip then stray.refuse_labels(grid, read) end
  stray.warn_about_totals(grid, read)

  local column = main and columns.find(names, main)[1]
  if needs_column and not column then
    columns.refuse_missing(grid, main --[[@as string]], false)
  end
  if column and options.scale then
    local values = read[column]:list()
    scale.apply(values, options.scale, false, source.name)
    read[column] = Column.from(values)
  end
  return Frame.from_columns(names, read)
end

return rows
