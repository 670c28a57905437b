-- The grid in a sheet, whether of CSV or of a workbook: its headings, which rows hold records, and
-- its cells as values.
local address = require "sandbox.input.book.address"
local cells = require "sandbox.input.cells"
local comments = require "sandbox.input.comments"
local delimited = require "sandbox.input.delimited"
local exporters = require "sandbox.input.exporters"
local fail = require "sandbox.base.fail"
local header = require "sandbox.input.header"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local native = require "sandbox.native.sheet"
local neighbours = require "sandbox.input.neighbours"
local null = require "sandbox.base.null"
local options = require "sandbox.input.options"
local shift = require "sandbox.input.shift"
local text = require "sandbox.base.text"

local BOOLEANS = { ["true"] = true, ["false"] = false }
local ANSWERS = lists.merge(
  BOOLEANS,
  { yes = true, no = false, ["1"] = true, ["0"] = false, ["是"] = true, ["否"] = false }
)

-- How the cells are read for each kind of rule. In a column that is only carried along, 1,2 may be
-- a list, and 5% should be saved as it came.
local MODES = {
  integer = "numbers",
  number = "numbers",
  text = "text",
  label = "text",
  one_of = "text",
  boolean = "text",
  kept = "plain",
}

local SPARE_ROWS = 1000000 -- for titles and comments

---The cells in which a table lies.
---@class input.Area
---@field sheet input.Sheet
---@field top_rows input.Sample
---@field left integer the spreadsheet's number for the first column
---@field delimiter string? only for delimited text
---@field is_cut_short boolean?
---@field tab book.Sheet? only for a workbook, like the rest
---@field width integer?
---@field first_rows table<integer, table<integer, integer>>? where each merged cell starts
---@field other_sheets string? advice, if the sheet was not named

---Once it is open, its sheet holds only the records.
---@class input.Spreadsheet: input.Grid, input.Area
---@field source input.Source
---@field head input.Outline the header's, or else the first record's
---@field skipped integer
---@field gaps table<integer, true> by number, the rows that follow a blank one
---@field doubt string? about a header that had to be guessed
---@field ignores_failures boolean? whether a failed or unsaved formula is just an empty cell
---@field private has_noted_failure boolean?
local Spreadsheet = {}
Spreadsheet.__index = Spreadsheet

---@param grid input.Spreadsheet
function Spreadsheet.__close(grid) local _ <close> = grid.sheet end

---A cell's row and column, as a spreadsheet numbers them.
---@param row integer? a record's, or else the header's
---@param column integer
---@return integer row
---@return integer column
function Spreadsheet:locate(row, column)
  local number = (row and self.sheet:outline(row) or self.head).number
  local merged = self.first_rows and self.first_rows[number]
  return merged and merged[column] or number, self.left + column - 1
end

---@param grid input.Spreadsheet
---@param row integer?
---@param column integer?
---@return string
local function name_place(grid, row, column)
  local name = grid.source.name
  if grid.tab then
    local number, at = grid:locate(row, column or 1)
    return name .. ": " .. text.one_line(address.cell(number, at, grid.tab.name))
  end
  local line = (row and grid.sheet:outline(row) or grid.head).line
  return ("%s:%d%s"):format(
    name,
    line,
    column and ": " .. text.one_line(grid.headings[column]) or ""
  )
end

---@param grid input.Spreadsheet
---@param count integer
local function remove_top(grid, count)
  local rows = {}
  for row = 1, math.min(count, #grid.sheet) do
    rows[row] = true
  end
  grid.sheet:remove(rows)
end

---Other tools' "skip" counts from the top of the file; used that way, ours would drop data.
---@param grid input.Spreadsheet
---@param count integer
local function skip_rows(grid, count)
  local usual = count < #grid.sheet and cells.count_numbers(grid:cells(count + 1)) or 0
  for row = 1, usual > 0 and count or 0 do
    if cells.count_numbers(grid:cells(row)) >= usual then
      log.warn(
        "%s: --skip left out a row that looks like data; a title needs no --skip",
        grid.place(row)
      )
      break
    end
  end
  remove_top(grid, count)
end

---A table with no header has columns called column1, column2 and so on. A lone one is the wanted.
---@param grid input.Spreadsheet
---@param wanted string[]
local function number_columns(grid, wanted)
  local function width_of(row) return not cells.is_marked(row) and #row or 0 end
  local width = grid.width or #assert(lists.best(grid.top_rows, width_of))
  grid.head, grid.headings = grid.sheet:outline(1), {}
  for column = 1, width do
    grid.headings[column] = width == 1 and #wanted == 1 and wanted[1] or "column" .. column
  end
end

---@param grid input.Spreadsheet
---@param index integer the row that was guessed to be the header
---@return string?
local function describe_doubt(grid, index)
  if header.looks_like_record(grid.top_rows, index, grid.skipped) then
    local note = "%s: this row is taken for the header, but it looks like data; %s keeps it"
    return note:format(grid.place(), options.spell("header", false))
  elseif header.has_table_above(grid.top_rows, index) then
    local note =
      "%s: this row is taken for the header, and the rows above it are left out; %s reads them"
    return note:format(grid.place(), options.spell("range", "1:" .. grid.head.number - 1))
  end
end

---Reads the header, and takes it and all above it out of the sheet.
---@param grid input.Spreadsheet
---@param wanted string[]
---@param given InputOptions
local function take_header(grid, wanted, given)
  local rows, sheet = grid.top_rows, grid.sheet
  local found = header.holding(rows, wanted)
  local index = found or header.guess(rows)
  local last, names = exporters.find_header(rows, index)
  if given.skip or not last then
    last, names = index, index
  end
  index = found or names --[[@as integer]]
  grid.head, grid.headings = sheet:outline(index), sheet:row(index)
  for column = #grid.headings + 1, grid.width or 0 do
    grid.headings[column] = ""
  end
  if last > index then
    local note = "%s: the rows down to %d are passed over as types and labels; %s overrides this"
    log.notice(note, grid.place(), sheet:outline(last).number, options.spell("skip", "N"))
  end
  grid.doubt = not (found or given.header or last > index) and describe_doubt(grid, index) or nil
  remove_top(grid, last)
end

---@param given InputOptions
---@return book.Range?
---@return string|integer|nil sheet
local function chosen_cells(given)
  if not given.range then return nil, given.sheet end
  local range, tab = options.read_range(given.range)
  return range, tab or given.sheet
end

---The top rows of every sheet that the options allow.
---@param source input.Source
---@param given InputOptions
---@return string[][]
function Spreadsheet.peek(source, given)
  local range, tab = chosen_cells(given)
  if source.workbook then
    return require("sandbox.input.tabs").top_rows(source.workbook, range, tab)
  end
  return delimited.find(source, {}, range, header.SAMPLE_ROWS).top_rows
end

---@param source input.Source
---@param wanted string[] headings by which to know the header
---@param given InputOptions
---@param most? integer the limit on records
---@return input.Spreadsheet
function Spreadsheet.open(source, wanted, given, most)
  local range, tab = chosen_cells(given)
  local sought = given.header == false and {} or wanted
  local area = source.workbook
      and require("sandbox.input.tabs").find(source.workbook, sought, range, tab)
    or delimited.find(source, sought, range, most and most + SPARE_ROWS)
  if #area.sheet == 0 then
    local place = source.name .. (area.tab and ": " .. area.tab.name or "")
    fail.input(place, "every cell%s is empty", range and " in " .. given.range or "")
  end

  local grid = setmetatable(area, Spreadsheet) --[[@as input.Spreadsheet]]
  grid.source, grid.skipped = source, given.skip or 0
  function grid.place(row, column) return name_place(grid, row, column) end
  if given.header == false then
    number_columns(grid, wanted)
  else
    take_header(grid, wanted, given)
  end
  grid.gaps = neighbours.find_gaps(grid.sheet)
  if given.comments ~= false then comments.remove(grid, grid.head) end
  if grid.skipped > 0 then skip_rows(grid, grid.skipped) end
  grid.count, grid.top_rows = #grid.sheet, nil
  if grid.delimiter then
    delimited.refuse_wide_rows(grid, function(row) return neighbours.advise_below(grid, row) end)
  end
  if grid.delimiter == "," then shift.warn(grid) end
  return grid
end

---A row as it was written.
---@param row integer
---@return string[]
function Spreadsheet:cells(row) return self.sheet:row(row) end

---Whether a column has no heading and no cells, like the one after a separator at each line's end.
---@param column integer
---@return boolean
function Spreadsheet:is_blank(column)
  return self.headings[column] == "" and #self.sheet:select("filled", column, 1) == 0
end

---@param cell any
---@return boolean
local function is_no_boolean(cell)
  return cell ~= null and (type(cell) ~= "string" or BOOLEANS[cell:lower()] == nil)
end

---@param grid input.Spreadsheet
---@param row integer
---@param column integer
local function refuse_doubtful(grid, row, column)
  local cell = grid:cells(row)[column]
  fail.input(
    grid.place(row, column),
    "%s may mean %s or %s; save the column without thousands separators, or with 2 or 4 decimals",
    text.describe(cell),
    native.readings(cell)
  )
end

---A failed formula is refused at the start of a row, and by the rule of a wanted column. Elsewhere
---it may be in a column of remarks, which nobody needs.
---@private
---@param values any[]
---@param column integer
---@param kind string
function Spreadsheet:check_formulas(values, column, kind)
  for _, row in ipairs(self.sheet:select("marked", column)) do
    local value = values[row]
    if
      value == cells.UNSAVED and kind == "kept" or self.ignores_failures and cells.is_error(value)
    then
      values[row] = null
    elseif value == cells.UNSAVED then
      local complaint =
        "this formula has no saved value; open the workbook in a spreadsheet program and save it"
      fail.input(self.place(row, column), "%s", complaint)
    elseif MODES[kind] ~= "numbers" and cells.is_error(value) then
      local place = self.place(row, column)
      if column == 1 then
        fail.input(place, 'expected a value, got "%s" (mend its formula)', value)
      end
      if not self.has_noted_failure then
        log.notice("%s: a formula has failed with %s; such cells are read as text", place, value)
      end
      self.has_noted_failure = true
    end
  end
end

---@param column integer
---@param kind string
---@return any[]
function Spreadsheet:read(column, kind)
  local values, doubtful_row = self.sheet:column(column, MODES[kind] or "fitting")
  if doubtful_row then refuse_doubtful(self, doubtful_row, column) end
  ---@cast values any[]
  self:check_formulas(values, column, kind)
  local is_untyped = not MODES[kind] or kind == "kept"
  if kind == "boolean" or is_untyped and not lists.find(values, is_no_boolean) then
    cells.translate(values, ANSWERS)
  end
  return values
end

return Spreadsheet
