-- Rows of a spreadsheet that are not data: labels or types under the header, totals at the foot.
local fail = require "sandbox.fail"
local layout = require "sandbox.input.layout"
local lists = require "sandbox.lists"
local null = require "sandbox.null"

local stray = {}

local MOST_LABEL_ROWS = 5

local TOTAL_WORDS = {}
local words = "total totals grandtotal subtotal sum average mean summe gesamt итого 合计 总计 小计 "
  .. "总和 平均 平均值 合計 總計 小計 합계"
for word in words:gmatch "[^ ]+" do
  TOTAL_WORDS[word] = true
end

---How many rows without a single number stand above the first number of a column.
---@param grid Spreadsheet
---@param values any[]
---@return integer?
local function count_label_rows(grid, values)
  for row = 1, math.min(#values, MOST_LABEL_ROWS + 1) do
    if type(values[row]) == "number" then return row > 1 and row - 1 or nil end
    if layout.count_numbers(grid:cells(row)) > 0 then return nil end
  end
end

---What to add when a cell is refused, if its row may not be data at all.
---@param grid Spreadsheet
---@param values any[] the cell's column
---@param row integer
---@return string?
function stray.advise(grid, values, row)
  local labels = count_label_rows(grid, values)
  if labels and row <= labels then
    return (" (for labels or types under the header, use --skip %d)"):format(grid.skipped + labels)
  elseif layout.extent(grid:cells(row)) == 1 and values[row] == null then
    return " (if this row is a note, start it with #)"
  end
end

---With no types to go by, labels show as text at the top of two or more columns of numbers.
---@param grid Spreadsheet
---@param columns Column[]
function stray.refuse_labels(grid, columns)
  local labelled, labels = 0, nil
  for _, column in ipairs(columns) do
    local top = column:slice(1, math.min(#column, 2 * MOST_LABEL_ROWS)):list()
    local count = type(top[1]) == "string" and count_label_rows(grid, top)
    local texts = lists.filter(top, function(value) return type(value) == "string" end)
    if count and #texts <= count then
      labelled, labels = labelled + 1, count
    end
  end
  if labelled >= 2 then
    local complaint = "this looks like labels or types; --skip %d passes over it, --skip 0 keeps it"
    fail.input(grid:placer()(1), complaint, labels)
  end
end

---@param values any[]
---@return boolean is_sum
---@return boolean is_mean
local function sums_up(values)
  local total, last = 0.0, values[#values]
  if type(last) ~= "number" or #values < 2 then return false, false end
  for row = 1, #values - 1 do
    if type(values[row]) == "number" then total = total + values[row] end
  end
  local is_mean = math.abs(total / (#values - 1) - last) <= 0.5
  return math.abs(total - last) <= 0.005 * math.abs(total), is_mean
end

---Whether the last row is called "Total" or the like, or is the only one without a first cell.
---@param grid Spreadsheet
---@return boolean is_titled
---@return boolean is_nameless
local function inspect_last_row(grid)
  local cells = grid:cells(grid.count)
  for _, cell in ipairs(cells) do
    if TOTAL_WORDS[layout.fold(cell):gsub(":$", "")] then return true, false end
  end
  return false, grid.count > 3 and cells[1] == "" and grid:cells(grid.count - 1)[1] ~= ""
end

---Refuses a last row that is marked as a total, if it also is the total of this column.
---@param grid Spreadsheet
---@param values any[]
function stray.refuse_total(grid, values)
  if grid.count == 0 then return end
  local is_titled, is_nameless = inspect_last_row(grid)
  if not (is_titled or is_nameless) then return end
  local is_sum, is_mean = sums_up(values)
  if is_sum or (is_titled and is_mean) then
    fail.input(
      grid:placer()(grid.count),
      "this looks like a row of totals; start it with # or delete it"
    )
  end
end

return stray
