-- Which of the top rows of a sheet names its columns.
local cells = require "sandbox.input.cells"
local lists = require "sandbox.base.lists"

local header = { SAMPLE_ROWS = 200 }

---The top rows of a sheet. One that `runs_down` has a cell merged with the next row's.
---@alias input.Sample { [integer]: string, runs_down: boolean? }[]

---@param sheet input.Sheet
---@return input.Sample
function header.sample(sheet)
  local rows = {}
  for index = 1, math.min(#sheet, header.SAMPLE_ROWS) do
    rows[index] = sheet:row(index)
  end
  return rows
end

---@param row string[]
---@param wanted string[]
---@return boolean
local function holds(row, wanted)
  local present = {}
  for _, cell in ipairs(row) do
    present[cells.fold(cell)] = true
  end
  return not lists.find(wanted, function(heading) return not present[cells.fold(heading)] end)
end

---The first row with the wanted headings, unless it is a title or a comment that happens to use
---those words, with the real header still to come.
---@param rows input.Sample
---@param wanted string[]
---@return integer?
function header.holding(rows, wanted)
  local found
  for index, row in ipairs(#wanted > 0 and rows or {}) do
    if holds(row, wanted) then
      local earlier = rows[found]
      local is_better = earlier
        and (cells.is_marked(earlier) or cells.extent(earlier) < cells.extent(row))
      if not earlier or (is_better and not cells.is_marked(row)) then found = index end
    elseif found and not cells.is_marked(row) and cells.has_number(row) then
      break
    end
  end
  return found
end

---@param rows input.Sample
---@return integer
local function median_reach(rows)
  local reaches = lists.map(rows, function(row) return (select(2, cells.extent(row))) end)
  table.sort(reaches)
  return reaches[#reaches // 2 + 1] or 0
end

---A title, a line such as "Exported,today", or the names of groups of columns.
---@param row { [integer]: string, runs_down: boolean? }
---@param below string[]?
---@param usual_reach integer
---@return boolean
local function is_title(row, below, usual_reach)
  local filled, reach = cells.extent(row)
  if (reach <= 2 or filled == 1) and reach < usual_reach then return true end
  if not below or cells.has_number(below) then return false end
  return cells.extent(below) >= (row.runs_down and filled + 1 or filled * 2)
end

---With no heading to look for: the first row that is as wide as the table. A row marked with # is
---the header only if the table would otherwise start with a record.
---@param rows input.Sample
---@return integer
function header.guess(rows)
  local usual_reach, marked = median_reach(rows), nil
  for index, row in ipairs(rows) do
    local filled, reach = cells.extent(row)
    if cells.is_marked(row) then
      local names_columns = reach >= usual_reach or cells.has_tool_mark(row) and filled > 2
      marked = marked or (names_columns or row[1] == "##var") and index or nil
    elseif marked and cells.has_tool_mark(rows[marked]) and row[1] == "" then
      return marked -- the first column is there only for the marks
    elseif not is_title(row, rows[index + 1], usual_reach) then
      local count = cells.count_numbers(row)
      return count > 0 and marked or count == filled and 1 or index
    end
  end
  return marked or 1
end

---Whether a guessed header is like the rows under it: it has no word above a number, and it has a
---number above one, a word that comes again in its column, or no name for most columns.
---@param rows input.Sample
---@param index integer
---@param skipped integer rows of labels under it, which may well repeat its words
---@return boolean
function header.looks_like_record(rows, index, skipped)
  local below = lists.filter(
    rows,
    function(row, at) return at > index and not cells.is_marked(row) end
  )
  below = table.move(below, skipped + 1, #below, 1, {})
  local widest = lists.best(below, cells.extent)
  local is_alike = widest ~= nil and cells.extent(widest) > 2 * cells.extent(rows[index])
  for column, heading in ipairs(rows[index]) do
    local is_over_number = below[1] and cells.is_number(below[1][column])
    if cells.is_number(heading) then
      is_alike = is_alike or is_over_number ~= false
    elseif heading ~= "" and is_over_number then
      return false
    elseif heading ~= "" and not is_alike then
      is_alike = lists.find(below, function(row) return row[column] == heading end) ~= nil
    end
  end
  return is_alike
end

---Whether the rows above a guessed header hold a table of their own, and not only titles.
---@param rows input.Sample
---@param index integer
---@return boolean
function header.has_table_above(rows, index)
  return lists.find(lists.first(rows, index - 1), function(row, at)
    local is_record = at > 1 and not cells.is_marked(row) and cells.has_number(row)
    return is_record and cells.extent(row) > 1 and cells.extent(row) == cells.extent(rows[at - 1])
  end) ~= nil
end

return header
