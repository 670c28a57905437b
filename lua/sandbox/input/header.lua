-- Which of the top rows of a sheet names its columns, and which others belong to the header.
local cells = require "sandbox.input.cells"
local lists = require "sandbox.base.lists"

local header = { SAMPLE_ROWS = 200, MOST_ROWS = 5 }

-- The types that export tools write under the names. The common ones are no other word.
local COMMON_TYPES =
  { "int", "uint", "integer", "float", "double", "number", "bool", "string", "str" }
local OTHER_TYPES = {
  "long",
  "short",
  "byte",
  "num",
  "decimal",
  "boolean",
  "text",
  "date",
  "datetime",
  "enum",
  "list",
  "array",
  "set",
  "map",
  "dict",
  "table",
  "json",
  "vector",
}
local TEXT_TYPES = { string = true, str = true, text = true }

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
  return reaches[#reaches // 2 + 1]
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
  local usual_reach, marked = #rows > 0 and median_reach(rows), nil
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
---number above one, or a word that comes again in its column.
---@param rows input.Sample
---@param index integer
---@return boolean
function header.looks_like_record(rows, index)
  local below = lists.filter(
    rows,
    function(row, at) return at > index and not cells.is_marked(row) end
  )
  local is_alike = false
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

---@param cell string such as "int32", "list<int>" or "string?"
---@return string? word
local function type_in(cell)
  local word = cell:lower():match "^%(?(%a+)%f[^%a ]"
  return (lists.index_of(COMMON_TYPES, word) or lists.index_of(OTHER_TYPES, word)) and word or nil
end

---@param row string[]
---@param rows input.Sample
---@return boolean
local function are_types(row, rows)
  local function is_common(cell) return lists.index_of(COMMON_TYPES, type_in(cell)) end
  local count = #lists.filter(row, type_in)
  return count * 3 >= cells.extent(row) * 2
    and lists.find(row, is_common) ~= nil
    and (count > 1 or #row == 1 and cells.has_number(rows[#rows]))
end

---@param row string[]
---@return boolean
local function is_ascii(row) return not table.concat(row):find "[\128-\255]" end

---Whether a row under the types is one more of the header: it has words where the types ask for
---something else, or it alone has an id that is not ASCII.
---@param rows input.Sample
---@param index integer
---@param types string[]
---@return boolean
local function are_labels(rows, index, types)
  local row, last = rows[index], rows[#rows]
  local function breaks_type(cell, column)
    local word = type_in(types[column] or "")
    return cell ~= "" and word and not TEXT_TYPES[word] and cells.is_number(last[column])
  end
  local function has_foreign_id(other, at) return at >= index and not is_ascii { other[1] } end
  return lists.find(row, breaks_type) ~= nil
    or index < #rows and has_foreign_id(row, index) and #lists.filter(rows, has_foreign_id) == 1
end

---Export tools put names, types and labels in several rows, in any order. The types show it.
---@param rows input.Sample
---@param index integer a row of the header
---@return integer? last the header's last row, if it has a row of types
---@return integer? names the row with the names that a program would use
function header.with_types(rows, index)
  local names, types, last, count = nil, nil, index, 0
  local above = rows[index - 1]
  if above and not cells.is_marked(above) and are_types(above, rows) then types = above end
  for at = index, #rows do
    local row = rows[at]
    if at == index or not cells.is_marked(row) then
      count = count + 1
      if count > header.MOST_ROWS or cells.has_number(row) then break end
      if not types and are_types(row, rows) then
        types, last = row, at
      elseif not types or at == index or are_labels(rows, at, types) then
        names, last = names or is_ascii(row) and at or nil, at
      else
        break
      end
    end
  end
  if types then
    return last, names or rows[index] == types and index < last and index + 1 or index
  end
end

return header
