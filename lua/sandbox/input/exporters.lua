-- The header that export tools ask for: names, types, labels and flags in several rows, in any
-- order. Its row of types gives it away, and shows which rows under it cannot be records.
local cells = require "sandbox.input.cells"
local lists = require "sandbox.base.lists"

local exporters = {}

local MOST_OTHER_ROWS = 5

-- An "other" type is also an everyday word, so it proves little.
local TYPES = {}
for kind, words in pairs {
  number = "int uint integer float double number",
  text = "string str",
  other = "long short byte num decimal bool boolean text date datetime enum list array set map "
    .. "dict table json vector",
} do
  for word in words:gmatch "%a+" do
    TYPES[word] = kind
  end
end

---@param cell string? such as "int32", "list<int>" or "string?"
---@return "number"|"text"|"other"|nil
local function type_in(cell) return TYPES[(cell or ""):lower():match "^[%(%[%]]*(%a+)%f[^%a _]"] end

---@param cell string
---@return boolean
local function is_ascii(cell) return not cell:find "[\128-\255]" end

---@param cell string
---@return boolean
local function is_sure_type(cell) return (type_in(cell) or "other") ~= "other" end

---@param row string[]
---@return boolean
local function is_mostly_types(row)
  local count = lists.find(row, is_sure_type) and #lists.filter(row, type_in) or 0
  return count > 1 and count * 3 >= cells.extent(row) * 2 and not cells.has_number(row)
end

---Whether a row is mostly types, and the only such; or has a type of number above a number.
---@param rows input.Sample
---@param index integer
---@param may_be_names boolean as in `name,str,dex,int`, so that one type is not enough
---@return boolean
local function are_types(rows, index, may_be_names)
  local row = rows[index]
  if cells.is_marked(row) or not lists.find(row, is_sure_type) then return false end
  local near = lists.filter(
    rows,
    function(_, at) return at ~= index and math.abs(at - index) <= MOST_OTHER_ROWS + 1 end
  )
  if is_mostly_types(row) then return not lists.find(near, is_mostly_types) end
  local function is_over_number(cell, column)
    if type_in(cell) ~= "number" then return false end
    local others = lists.map(near, function(one) return one[column] or "" end)
    return cells.has_number(others)
      and not lists.find(others, function(one)
        return type_in(one --[[@as string]]) == "number"
      end)
  end
  return not may_be_names
    and cells.count_numbers(row) * 2 < #lists.filter(row, type_in)
    and lists.find(row, is_over_number) ~= nil
end

---@param rows input.Sample
---@param index integer a row of the header
---@return integer? types their row, if no record lies between the two
local function find_types(rows, index)
  for _, step in ipairs { -1, 1 } do
    for at = index, index + step * MOST_OTHER_ROWS, step do
      if rows[at] and are_types(rows, at, at == index) then return at end
      if not rows[at] or at ~= index and cells.has_number(rows[at]) then break end
    end
  end
end

---Whether a row with no numbers belongs to the header: it has no id where ids are numbers, it has
---words where numbers belong, or it is all in another script than the ids under it.
---@param row string[]
---@param below string[]?
---@param types string[]
---@return boolean
local function are_labels(row, below, types)
  local function breaks_type(cell, column)
    return type_in(types[column]) == "number" and (cell ~= "" or column == 1)
  end
  local function is_foreign(cell) return cell == "" or not is_ascii(cell) end
  return lists.find(row, breaks_type) ~= nil
    or #lists.filter(row, is_foreign) == #row and below ~= nil and not is_foreign(below[1])
end

---@param rows input.Sample
---@param from integer the lower of the rows of types and of names
---@param types string[]
---@return integer
local function find_last(rows, from, types)
  local key =
    lists.index_of(lists.map(types, function(cell) return type_in(cell) == "number" end), true)
  local last = from
  for at = from + 1, math.min(#rows, from + MOST_OTHER_ROWS) do
    local row = rows[at]
    if not cells.is_marked(row) and not cells.is_error(row[1]) then
      if cells.is_number(row[key]) or key ~= 1 and cells.has_number(row) then return last end
      if not cells.has_number(row) and are_labels(row, rows[at + 1], types) then last = at end
    end
  end
  -- Where no number follows, words in a column of numbers are what the records hold.
  return key and #rows > from + MOST_OTHER_ROWS and last > from + 1 and from or last
end

---@param rows input.Sample
---@param index integer a row of the header
---@return integer? last the header's last row, if it has a row of types
---@return integer? names the row with the names that a program would use: the most, and in ASCII
function exporters.find_header(rows, index)
  local types = find_types(rows, index)
  if not types then return nil end
  local last = find_last(rows, math.max(index, types), rows[types])
  local names = lists.best(lists.keys(lists.first(rows, last)), function(at)
    local row = rows[at]
    if at == types or at < types - MOST_OTHER_ROWS or at ~= index and cells.is_marked(row) then
      return nil
    end
    local count = cells.extent(lists.distinct(row))
    -- A title is no row of names.
    if at ~= index and cells.extent(row) * 2 <= cells.extent(rows[types]) then return nil end
    return is_ascii(table.concat(row)) and 2 * count + 1 or count
  end)
  return names and last, names
end

return exporters
