-- An unquoted 1,300 is two cells, and shifts the rest of its row. Where the row also leaves out its
-- last cell, nothing runs past the header, and only the other rows can show that something is off.
local is_number = require("sandbox.input.cells").is_number
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"

local shift = {}

local CELLS_EXAMINED = 20000 -- such rows are typed by hand

---How many rows have each kind of cell, for each column.
---@alias input.Kinds table<"number"|"text"|"empty"|"absent", integer>[]

---@param cell string?
---@return "number"|"text"|"empty"|"absent"
local function kind_of(cell)
  if not cell or cell == "" then return cell and "empty" or "absent" end
  return is_number(cell) and "number" or "text"
end

---Whether a cell and the next could be the two ends of one number.
---@param cells string[]
---@param column integer
---@return boolean
local function may_be_split(cells, column)
  local left, right = cells[column], cells[column + 1]
  return (right:find "^%d%d%d$" or right:find "^%d%d%d%.%d+$") ~= nil
    and left:find "^%-?[1-9]%d?%d?$" ~= nil
end

---@param grid input.Spreadsheet
---@return { row: integer, column: integer }[] suspects
---@return input.Kinds kinds of the rows that hold none
local function survey(grid)
  local suspects, kinds = {}, {}
  for column = 1, #grid.headings do
    kinds[column] = { number = 0, text = 0, empty = 0, absent = 0 }
  end
  for row = 1, math.min(grid.count, CELLS_EXAMINED // #kinds) do
    local cells, before = grid:cells(row), #suspects
    for column = 1, math.min(#cells, #kinds) - 1 do
      if may_be_split(cells, column) then table.insert(suspects, { row = row, column = column }) end
    end
    for column, counts in ipairs(#suspects == before and kinds or {}) do
      local kind = kind_of(cells[column])
      counts[kind] = counts[kind] + 1
    end
  end
  return suspects, kinds
end

---Whether a row is unlike the others as it stands, and like them once the two cells are joined.
---@param cells string[]
---@param split integer the column of the first of the two
---@param kinds input.Kinds
---@param suspects integer so many of them outweigh a stray dash in a column of numbers
---@return boolean
local function fits_only_joined(cells, split, kinds, suspects)
  local stands_out = false
  for column = split, math.min(#cells, #kinds) do
    local counts, kind = kinds[column], kind_of(cells[column])
    local joined = column == split and "number" or kind_of(cells[column + 1])
    if (joined == "number" or joined == "text") and counts[joined] == 0 then return false end
    local is_alone = kind ~= "empty" and counts[kind] == 0
    stands_out = stands_out
      or is_alone and (counts.absent > 0 or counts.number + counts.text >= suspects)
  end
  return stands_out
end

---Only a warning, since the row is legal as it stands.
---@param grid input.Spreadsheet a comma-separated one
function shift.warn(grid)
  local suspects, kinds = survey(grid)
  for _, suspect in ipairs(lists.first(suspects, CELLS_EXAMINED // #kinds)) do
    local cells, column = grid:cells(suspect.row), suspect.column
    if fits_only_joined(cells, column, kinds, #suspects) then
      local typed = table.concat(cells, ",", column, column + 1)
      local message = '%s: %s is read as two cells; if it is one number, write "%s" in quotes'
      return log.warn(message, grid.place(suspect.row, column), typed, typed)
    end
  end
end

return shift
