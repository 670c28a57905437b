-- The grid in a CSV or TSV file: its headings, which rows hold data, and its cells as values.
local csv = require "sandbox.native.csv"
local fail = require "sandbox.fail"
local layout = require "sandbox.input.layout"
local lists = require "sandbox.lists"
local log = require "sandbox.log"
local null = require "sandbox.null"
local numbers = require "sandbox.input.numbers"
local text = require "sandbox.text"

-- A failed formula starts with # too, and must not pass for a comment.
local FORMULA_ERRORS = { "N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!", "SPILL!" }

local BOOLEANS = { ["true"] = true, ["false"] = false }
local ANSWERS =
  { yes = true, no = false, ["1"] = true, ["0"] = false, ["是"] = true, ["否"] = false }

---@class Spreadsheet: Grid
---@field name string
---@field header_line integer
---@field skipped integer
---@field package sheet Sheet
---@field package delimiter string
---@field package rows integer[] the sheet's rows that hold data
---@field package lines integer[] where each of those starts
local Spreadsheet = {}
Spreadsheet.__index = Spreadsheet

---@param grid Spreadsheet
function Spreadsheet.__close(grid) local _ <close> = grid.sheet end

---Undoes the quote that keeps a spreadsheet from running text as a formula.
---@param cell string
---@return string
local function unguard(cell) return cell:find "^'[=+@\t\r-]" and cell:sub(2) or cell end

---Whether a row that starts with # is data all the same. We save the name #1 in quotes; a comment
---is in quotes only when every cell is, or when it is the row's one cell.
---@param sheet Sheet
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
---@param grid Spreadsheet
---@param row integer
local function check_wide_row(grid, row)
  local sheet = grid.sheet
  local line, width = sheet:outline(row)
  local cells = sheet:row(row)
  local _, neighbour_width = sheet:outline(row < #sheet and row + 1 or row - 1)
  local odd = width ~= neighbour_width and grid.delimiter == ","
  local has_split_number = odd and table.concat(cells, ","):find "%d,%d%d%d%f[%D]"
  if select(2, layout.extent(cells)) > #grid.headings or has_split_number then
    fail.input(
      grid.name .. ":" .. line,
      "%d cells, but the header has %d; name every column, and put quotes around a cell with %s",
      width,
      #grid.headings,
      grid.delimiter == "," and 'a comma, as in "1,000"' or "the separator in it"
    )
  end
end

---@param grid Spreadsheet
---@param header integer
---@param skip integer
---@return integer[] skipped
local function select_rows(grid, header, skip)
  local sheet, rows, lines, header_width = grid.sheet, grid.rows, grid.lines, #grid.headings
  local count, skipped = 0, {}
  for row = header + 1, #sheet do
    local line, width, marked = sheet:outline(row)
    local is_data = not marked or only_looks_like_comment(sheet, row, header)
    if is_data and #skipped < skip then
      skipped[#skipped + 1] = row
    elseif is_data then
      if width > header_width then check_wide_row(grid, row) end
      count = count + 1
      rows[count], lines[count] = row, line
    end
  end
  grid.count, grid.skipped = count, #skipped
  return skipped
end

---Other tools' "skip" counts from the top of the file; used that way, ours would drop data.
---@param grid Spreadsheet
---@param skipped integer[]
local function warn_of_skipped_data(grid, skipped)
  local count = grid.count > 0 and layout.count_numbers(grid:cells(1)) or 0
  for _, row in ipairs(count > 0 and skipped or {}) do
    if layout.count_numbers(grid.sheet:row(row)) >= count then
      local message = "%s:%d: --skip left out a row that looks like data; a title needs no --skip"
      return log.warn(message, grid.name, (grid.sheet:outline(row)))
    end
  end
end

---@param source Source
---@param wanted string[] headings by which to know the header
---@param skip integer rows to pass over under it
---@return Spreadsheet
function Spreadsheet.open(source, wanted, skip)
  local name, content = source.name, source.text --[[@as string]]
  -- Excel's way to state the delimiter. The line stays, blank, to keep the others' numbers.
  local stated, rest = content:match '^"?sep=(.)"?()[\r\n]'
  if stated then content = content:sub(rest) end

  local found = layout.find(content, wanted, stated)
  local sheet, broken_line = csv.split(content, found.delimiter)
  if broken_line then
    local complaint = 'a quoted cell has no closing quote; inside one, write a quote as ""'
    fail.input(name .. ":" .. broken_line, "%s", complaint)
  end
  if #sheet == 0 then fail.input(name, "every cell is empty") end

  local grid = setmetatable({
    name = name,
    headings = lists.map(sheet:row(found.header), unguard),
    header_line = sheet:outline(found.header),
    sheet = sheet,
    delimiter = found.delimiter,
    rows = {},
    lines = {},
  }, Spreadsheet)
  warn_of_skipped_data(grid, select_rows(grid, found.header, skip))
  return grid
end

---@return Placer
function Spreadsheet:placer()
  local name, lines, header_line = self.name, self.lines, self.header_line
  return function(row, heading)
    local line = row and lines[row] or header_line
    return ("%s:%d%s"):format(name, line, heading and ": " .. text.one_line(heading) or "")
  end
end

---A row as it was written.
---@param row integer
---@return string[]
function Spreadsheet:cells(row) return self.sheet:row(self.rows[row]) end

---Makes empty cells null and settles the other text, in place.
---@param cells any[]
---@param words? table<string, boolean> what stands for true and false, in small letters
---@return any[]
local function finish(cells, words)
  for row = 1, #cells do
    local cell = cells[row]
    if cell == "" then
      cells[row] = null
    elseif type(cell) == "string" then
      local answer = words and words[cell:lower()]
      if answer == nil then answer = unguard(cell) end
      cells[row] = answer
    end
  end
  return cells
end

---007, or more digits than a number can hold.
---@param cell string
---@return boolean
local function is_code(cell)
  local digits = cell:match "^%-?(%d%d+)$"
  return digits ~= nil and (digits:find "^0" ~= nil or tonumber(digits) >= 2 ^ 53)
end

---What the cells that are not plain numbers make of a column that nobody gave a type.
---@param cells (string|number)[]
---@return "number"|"boolean"|"text"|"mixed"
local function infer_kind(cells)
  local seen, kinds = { [""] = true }, {}
  for _, cell in ipairs(cells) do
    if type(cell) == "number" then
      kinds.number = true
    elseif not seen[cell] then
      seen[cell] = true
      if is_code(cell) then return "text" end
      local kind = BOOLEANS[cell:lower()] ~= nil and "boolean"
        or numbers.is_number(cell) and "number"
      if not kind then return "mixed" end
      kinds[kind] = true
    end
  end
  return kinds.boolean and "boolean" or "number"
end

---@param column integer
---@param cells (string|number)[]
---@return any[]
function Spreadsheet:read_numbers(column, cells)
  local row, complaint = numbers.read_column(cells, self.delimiter)
  if row then fail.input(self:placer()(row, self.headings[column]), "%s", complaint) end
  return finish(cells)
end

---@param column integer
---@param kind string
---@return any[]
function Spreadsheet:read(column, kind)
  local sheet, rows = self.sheet, self.rows
  if kind == "text" or kind == "label" or kind == "one_of" then
    return finish(sheet:column(rows, column))
  elseif kind == "boolean" then
    return finish(sheet:column(rows, column), lists.merge(BOOLEANS, ANSWERS))
  end
  local cells = sheet:column(rows, column, true)
  if kind == "integer" or kind == "number" then return self:read_numbers(column, cells) end

  local inferred = infer_kind(cells)
  if inferred == "text" then return self:read(column, "text") end
  if inferred == "number" and kind ~= "kept" then return self:read_numbers(column, cells) end
  -- In a column that is only carried along, 1,2 may be a list and 5% should be saved as it came.
  for row, cell in ipairs(self.delimiter == "," and cells or {}) do
    local has_three_decimals = type(cell) == "string" and cell:find "^%-?[1-9]%d*%.%d%d%d$"
    if has_three_decimals then cells[row] = tonumber(cell) end
  end
  return finish(cells, inferred == "boolean" and BOOLEANS or nil)
end

return Spreadsheet
