-- The sheet of a workbook that holds a table, with its cells as the same table has them in CSV.
local cells = require "sandbox.input.cells"
local fail = require "sandbox.base.fail"
local header = require "sandbox.input.header"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local native = require "sandbox.native.sheet"
local options = require "sandbox.input.options"
local text = require "sandbox.base.text"

local tabs = {}

local MAX_CELLS = 100000000
local WHOLE = { top = 1, left = 1, bottom = 1 << 20, right = 1 << 14 }

---@param workbook book.Workbook
---@param value any
---@param kind book.Kind
---@return number|string
local function as_shown(workbook, value, kind)
  if kind == "date" then return workbook:spell_date(value) end
  if kind == "boolean" then return value and "TRUE" or "FALSE" end
  return kind == "unsaved" and cells.UNSAVED or value
end

---The first and last columns of a range that hold anything.
---@param tab book.Sheet
---@param range book.Range
---@return integer left
---@return integer right
local function used_columns(tab, range)
  local left, right = range.right, range.left
  for _, column in tab.cells:each(range.top, range.left, range.bottom, range.right) do
    if column < left then left = column end
    if column > right then right = column end
  end
  return left, right
end

---A cell that is merged over several rows shows its value in each of them.
---@param area input.Area gains `first_rows`
---@param merged book.Range[]
---@return fun(row: integer, values: table): integer fill to be called on each row in turn; gives
---the last column that it filled
local function merged_filler(area, merged)
  local waiting = lists.filter(merged, function(one) return one.bottom > one.top end)
  table.sort(waiting, function(a, b) return a.top > b.top end)
  local open = {}
  return function(row, values)
    local reach = 0
    for column, shared in next, open do
      if row > shared.bottom then
        open[column] = nil
      else
        area.first_rows[row] = area.first_rows[row] or {}
        values[column], area.first_rows[row][column] = shared.value, shared.top
        reach = math.max(reach, column)
      end
    end
    while #waiting > 0 and waiting[#waiting].top <= row do
      local one = table.remove(waiting)
      local column = one.left - area.left + 1
      local value = one.top == row and values[column]
      if value then open[column] = lists.merge(one, { value = value }) end
    end
    return reach
  end
end

---@param workbook book.Workbook
---@param tab book.Sheet
---@param range book.Range
---@param most integer? how many rows are enough
---@return input.Area
local function copy(workbook, tab, range, most)
  local left, right = used_columns(tab, range)
  local rows = lists.filter(
    tab.cells:rows(),
    function(row) return row >= range.top and row <= range.bottom end
  )
  local sheet = native.new()
  local area = { sheet = sheet, tab = tab, left = left, width = right - left + 1, first_rows = {} }
  local fill, fits = merged_filler(area, tab.merged), most or #rows * area.width <= MAX_CELLS
  for _, row in ipairs(rows) do
    if not fits or #sheet == most then break end
    local values, reach = {}, 0
    for _, column, value, kind in tab.cells:each(row, left, row, right) do
      reach = column - left + 1
      values[reach] = kind == "number" and value or as_shown(workbook, value, kind)
    end
    fits = sheet:add(row, values, math.max(reach, fill(row, values)))
  end
  if not fits then
    local complaint = "more than the limit of %s, or of 1 GiB; choose a part with %s"
    local place, limit = workbook.name .. ": " .. tab.name, text.count(MAX_CELLS, "cell")
    fail.input(place, complaint, limit, options.spell("range", "A1:F100"))
  end
  area.top_rows = header.sample(sheet)
  for index, row in ipairs(area.top_rows) do
    row.runs_down = area.first_rows[sheet:outline(index).number + 1] ~= nil
  end
  return area
end

---Whether the wanted words only turn up part of the way down a sheet of notes.
---@param rows input.Sample
---@param index integer the row that holds them
---@return boolean
local function is_mere_mention(rows, index)
  return index > 1
    and not lists.find(rows, function(row, at) return at > index and cells.has_number(row) end)
end

---The first sheet that holds the wanted columns, or else the first that holds anything. Hidden ones
---come last.
---@param workbook book.Workbook
---@param wanted string[]
---@param range book.Range
---@return book.Sheet
---@return boolean is_found
local function choose(workbook, wanted, range)
  local shown = lists.filter(workbook.tabs, function(tab) return not tab.is_hidden end)
  local first, mentioning
  for _, listed in ipairs(lists.distinct(lists.join(shown, workbook.tabs))) do
    local tab = workbook:sheet(listed.name)
    local area = copy(workbook, tab, range, #wanted > 0 and header.SAMPLE_ROWS or 1)
    local sheet <close> = area.sheet
    first = first or #sheet > 0 and tab
    local index = header.holding(area.top_rows, wanted)
    if first and #wanted == 0 or index and not is_mere_mention(area.top_rows, index) then
      return tab, true
    end
    mentioning = mentioning or index and tab
  end
  return mentioning or first or workbook:sheet(1), mentioning ~= nil
end

---@param range book.Range? which may be left open
---@return book.Range
local function within_sheet(range)
  if not range then return WHOLE end
  local bottom, right = math.min(range.bottom, WHOLE.bottom), math.min(range.right, WHOLE.right)
  return lists.merge(range, { bottom = bottom, right = right })
end

---@param workbook book.Workbook
---@param range book.Range?
---@param name string|integer|nil a sheet's; by default, all of them
---@return string[][]
function tabs.top_rows(workbook, range, name)
  local rows = {}
  for _, one in ipairs(name and { name } or lists.pluck(workbook.tabs, "name")) do
    lists.append(
      rows,
      copy(workbook, workbook:sheet(one), within_sheet(range), header.SAMPLE_ROWS).top_rows
    )
  end
  return rows
end

---@param workbook book.Workbook
---@param wanted string[] headings by which to know the table
---@param range book.Range?
---@param name string|integer|nil the sheet's
---@return input.Area
function tabs.find(workbook, wanted, range, name)
  range = within_sheet(range)
  if name or #workbook.tabs == 1 then return copy(workbook, workbook:sheet(name or 1), range) end
  local tab, is_found = choose(workbook, wanted, range)
  local others = lists.filter(
    lists.pluck(workbook.tabs, "name"),
    function(one) return one ~= tab.name end
  )
  local advice = ("%s picks another sheet: %s"):format(
    options.spell("sheet", "NAME"),
    text.list(lists.map(others, text.describe), 8, "or")
  )
  if is_found then
    log.note("%s: read the sheet %s; %s", workbook.name, text.describe(tab.name), advice)
  end
  return lists.merge(copy(workbook, tab, range), { other_sheets = advice })
end

return tabs
