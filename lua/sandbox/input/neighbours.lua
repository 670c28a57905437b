-- Other tables on the same sheet, below or beside the one being read, and the range that leaves
-- them out.
local address = require "sandbox.input.book.address"
local cells = require "sandbox.input.cells"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local options = require "sandbox.input.options"

local neighbours = {}

local GAPS_EXAMINED = 1000

---@param sheet input.Sheet still with its comments, since they leave gaps too
---@return table<integer, true> gaps by number, the rows that follow a blank one
function neighbours.find_gaps(sheet)
  local gaps = {}
  for _, row in ipairs(sheet:select("after gap", 1, GAPS_EXAMINED)) do
    gaps[sheet:outline(row).number] = true
  end
  return gaps
end

---The columns on both sides of one, as far as they have headings.
---@param grid input.Spreadsheet
---@param column integer? by default the first that has one
---@return integer left
---@return integer right
local function block_around(grid, column)
  local function is_named(at) return (grid.headings[at] or "") ~= "" end
  local left = column or lists.find(lists.keys(grid.headings), is_named) or 1
  local right = left
  while is_named(left - 1) do
    left = left - 1
  end
  while is_named(right + 1) do
    right = right + 1
  end
  return left, right
end

---The option that picks the table around a column.
---@param grid input.Spreadsheet
---@param column integer?
---@param last integer? its last record; by default the last that has anything in those columns
---@return string
function neighbours.range(grid, column, last)
  local left, right = block_around(grid, column)
  local function is_filled(row)
    return table.concat(grid:cells(row), "", left, math.min(right, #grid:cells(row))) ~= ""
  end
  last = last or grid.count
  while last > 0 and not is_filled(last) do
    last = last - 1
  end
  local bottom = last > 0 and grid.sheet:outline(last).number or grid.head.number
  local first = address.cell(grid.head.number, grid.left + left - 1)
  return options.spell("range", first .. ":" .. address.cell(bottom, grid.left + right - 1))
end

---Where another table starts: after a blank row, with a row of names among rows of numbers, or
---with a word in a first column of numbers.
---@param grid input.Spreadsheet
---@return integer? row
local function find_below(grid)
  if grid.count == 0 or not cells.has_number(grid:cells(1)) then return nil end
  return lists.find(grid.sheet:select("after gap", 1, GAPS_EXAMINED), function(row)
    local own = grid.gaps[grid.sheet:outline(row).number] and grid:cells(row)
    if not own then return false end
    if cells.has_number(own) then
      return own[1] ~= ""
        and not cells.is_number(own[1])
        and cells.is_number(grid:cells(row - 1)[1])
    end
    return cells.extent(own) > 1 or row < grid.count and not cells.has_number(grid:cells(row + 1))
  end)
end

---What to add when a row is refused, if it belongs to a table further down.
---@param grid input.Spreadsheet
---@param row integer
---@param column integer?
---@return string?
function neighbours.advise_below(grid, row, column)
  local start = find_below(grid)
  if not start or start > row then return nil end
  return (" (to leave out a second table, use %s)"):format(
    neighbours.range(grid, column, start - 1)
  )
end

---What to add when a cell is refused, if only a table beside this one goes on that far.
---@param grid input.Spreadsheet
---@param row integer
---@param column integer
---@return string?
function neighbours.advise_beside(grid, row, column)
  local left, right = block_around(grid, column)
  local function is_own(cell, at) return cell ~= "" and at >= left and at <= right end
  if lists.find(grid:cells(row), is_own) then return nil end
  return (" (if the table ends above this row, use %s)"):format(
    neighbours.range(grid, column, row - 1)
  )
end

---@param grid input.Spreadsheet
function neighbours.note_below(grid)
  local start = find_below(grid)
  if not start then return end
  local note = "%s: a second table seems to start here, and is read as more rows; %s leaves it out"
  log.notice(note, grid.place(start), neighbours.range(grid, nil, start - 1))
end

---The first column of a table whose header is lower than the one that was read: its columns have no
---headings, and the first record is words over numbers there.
---@param grid input.Spreadsheet
---@return integer? left
---@return integer? right
local function find_lower_header(grid)
  if grid.count < 2 then return nil end
  local first, second, left, over_numbers = grid:cells(1), grid:cells(2), 1, 0
  for column = 1, #grid.headings + 1 do
    local cell = first[column] or ""
    if grid.headings[column] == "" and cell ~= "" and not cells.is_number(cell) then
      over_numbers = over_numbers + (cells.is_number(second[column]) and 1 or 0)
    elseif over_numbers >= 2 and cell == "" then
      return left, column - 1
    else
      left, over_numbers = column + 1, 0
    end
  end
end

---@param grid input.Spreadsheet
function neighbours.note_lower_header(grid)
  local left, right = find_lower_header(grid)
  if not left then return end
  local first = address.cell(grid:locate(1, left))
  local last = address.cell(grid:locate(grid.count, right --[[@as integer]]))
  local note =
    "%s: another table's header seems to start here, and is read as a record; %s reads it"
  log.notice(note, grid.place(1, left), options.spell("range", first .. ":" .. last))
end

---A blank column may also be a margin, so this needs a heading that comes again beyond it.
---@param grid input.Spreadsheet
function neighbours.note_beside(grid)
  local left, right = block_around(grid)
  local own = {}
  for column, heading in ipairs(grid.headings) do
    if column >= left and column <= right then
      own[heading] = true
    elseif column > right and own[heading] and grid:is_blank(column - 1) then
      local note =
        "%s: a second table seems to start here, and is read as more columns; %s leaves it out"
      return log.notice(note, grid.place(nil, column), neighbours.range(grid))
    end
  end
end

return neighbours
