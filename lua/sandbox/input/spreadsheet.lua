-- The grid in a CSV or TSV file: its headings, which rows hold data, and its cells as values.
local csv = require "sandbox.native.csv"
local fail = require "sandbox.base.fail"
local layout = require "sandbox.input.layout"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local null = require "sandbox.base.null"
local shift = require "sandbox.input.shift"
local text = require "sandbox.base.text"

-- A failed formula starts with # too, and must not pass for a comment.
local FORMULA_ERRORS = { "N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!", "SPILL!" }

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

---@class input.Spreadsheet: input.Grid
---@field name string
---@field header_line integer
---@field skipped integer
---@field package sheet input.Sheet once open, only the rows of data
---@field package delimiter string
---@field package lines Column where each row of data starts
local Spreadsheet = {}
Spreadsheet.__index = Spreadsheet

---@param grid input.Spreadsheet
function Spreadsheet.__close(grid) local _ <close> = grid.sheet end

---Whether a row that starts with # is data all the same. We save the name #1 in quotes; a comment
---is in quotes only when every cell is, or when it is the row's one cell.
---@param sheet input.Sheet
---@param row integer
---@param header integer
---@return boolean
local function only_looks_like_comment(sheet, row, header)
  local cells = sheet:row(row)
  if lists.index_of(FORMULA_ERRORS, cells[1]:sub(2)) then return true end
  local _, width, _, all_quoted = sheet:outline(header)
  local quoted = select(4, sheet:outline(row))
  return quoted and not all_quoted and layout.extent(cells) >= math.min(width, 2)
end

---Refuses a row that runs past the header, for its cells may have shifted. Empty cells at its end
---are harmless, unless it alone has them and holds something like 1,300.
---@param grid input.Spreadsheet
---@param row integer
local function check_wide_row(grid, row)
  local sheet = grid.sheet
  local line, width = sheet:outline(row)
  local cells = sheet:row(row)
  local _, neighbour_width = sheet:outline(row % #sheet + 1)
  local odd = width > #grid.headings and width > neighbour_width and grid.delimiter == ","
  local has_split_number = odd and table.concat(cells, ","):find "%d,%d%d%d%f[%D]"
  if select(2, layout.extent(cells)) > #grid.headings or has_split_number then
    fail.input(
      grid.name .. ":" .. line,
      "%s, but the header has %d; name every column, and put quotes around a cell with %s",
      width > csv.widest_row and "far more cells" or text.count(width, "cell"),
      #grid.headings,
      grid.delimiter == "," and 'a comma, as in "1,000"' or "the separator in it"
    )
  end
end

---Other tools' "skip" counts from the top of the file; used that way, ours would drop data.
---@param grid input.Spreadsheet
---@param count integer
local function skip_rows(grid, count)
  local sheet, skipped, suspect = grid.sheet, {}, nil
  local usual = count < #sheet and layout.count_numbers(sheet:row(count + 1)) or 0
  for row = math.min(count, #sheet), 1, -1 do
    skipped[row] = true
    if usual > 0 and layout.count_numbers(sheet:row(row)) >= usual then suspect = row end
  end
  if suspect then
    local message = "%s:%d: --skip left out a row that looks like data; a title needs no --skip"
    log.warn(message, grid.name, (sheet:outline(suspect)))
  end
  sheet:remove(skipped)
end

---Leaves only the rows of data in the sheet.
---@param grid input.Spreadsheet
---@param header integer
local function keep_data(grid, header)
  local sheet, width, others = grid.sheet, #grid.headings, {}
  for row = 1, header do
    others[row] = true
  end
  for _, row in ipairs(sheet:unusual(width)) do
    local _, _, marked = sheet:outline(row)
    if marked and not only_looks_like_comment(sheet, row, header) then others[row] = true end
  end
  sheet:remove(others)
  if grid.skipped > 0 then skip_rows(grid, grid.skipped) end
  for _, row in ipairs(sheet:unusual(width)) do
    check_wide_row(grid, row)
  end
end

---@param source input.Source loses its text, which is not needed once it is split
---@param wanted string[] headings by which to know the header
---@param skip integer rows to pass over under it
---@param most? integer the limit on rows of data; a file far past it is not read to its end
---@return input.Spreadsheet
function Spreadsheet.open(source, wanted, skip, most)
  local name, content = source.name, source.text --[[@as string]]
  -- Excel's way to state the delimiter. The line stays, blank, to keep the others' numbers.
  local stated, rest = content:match '^"?sep=(.)"?()[\r\n]'
  if stated then content = content:sub(rest) end

  local found = layout.find(name, content, wanted, stated)
  local sheet, broken_line = csv.split(content, found.delimiter, most and most + SPARE_ROWS)
  source.text = nil
  if broken_line then
    local complaint = 'a quoted cell has no closing quote; inside one, write a quote as ""'
    fail.input(name .. ":" .. broken_line, "%s", complaint)
  end
  if #sheet == 0 then fail.input(name, "every cell is empty") end

  local grid = setmetatable({
    name = name,
    headings = sheet:row(found.header),
    header_line = sheet:outline(found.header),
    sheet = sheet,
    delimiter = found.delimiter,
    skipped = skip,
    is_cut_short = most and #sheet == most + SPARE_ROWS,
  }, Spreadsheet)
  keep_data(grid, found.header)
  grid.count, grid.lines = #sheet, sheet:lines()
  if grid.delimiter == "," then shift.warn(grid) end
  return grid
end

---@return input.Placer
function Spreadsheet:placer()
  local name, lines, header_line = self.name, self.lines, self.header_line
  return function(row, heading)
    local line = row and lines:get(row) or header_line
    return ("%s:%d%s"):format(name, line, heading and ": " .. text.one_line(heading) or "")
  end
end

---A row as it was written.
---@param row integer
---@return string[]
function Spreadsheet:cells(row) return self.sheet:row(row) end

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
  local with_point, with_comma = csv.readings(cell)
  fail.input(
    grid:placer()(row, grid.headings[column]),
    "%s may mean %s or %s; save the column without thousands separators, or with 2 or 4 decimals",
    text.describe(cell),
    with_point,
    with_comma
  )
end

---@param column integer
---@param kind string
---@return any[]
function Spreadsheet:read(column, kind)
  local mode = MODES[kind] or "fitting"
  local cells, doubtful_row = self.sheet:column(column, mode)
  if doubtful_row then refuse_doubtful(self, doubtful_row, column) end
  ---@cast cells any[]
  local is_untyped = not MODES[kind] or kind == "kept"
  if kind == "boolean" or is_untyped and not lists.find(cells, is_no_boolean) then
    layout.translate(cells, ANSWERS)
  end
  return cells
end

return Spreadsheet
