-- Rows of a spreadsheet that are not data: labels or types under the header, totals at the foot.
local Run = require "sandbox.run"
local fail = require "sandbox.base.fail"
local layout = require "sandbox.input.layout"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local null = require "sandbox.base.null"

local stray = {}

local MOST_LABEL_ROWS = 5
local FOOT_ROWS = 3
local TOTAL_COMPLAINT = "this looks like a row of totals; start it with # or delete it"

---@param words string
---@return table<string, true>
local function set_of(words)
  local set = {}
  for word in words:gmatch "[^ ]+" do
    set[word] = true
  end
  return set
end

local TOTALS =
  set_of "total totals grandtotal subtotal gesamt итого 合计 总计 小计 合計 總計 小計 합계"

-- A level or a card may be called any of these, so here the figure has to agree.
local FIGURES = set_of "sum summe average mean 总和 平均 平均值"

---How many rows without a single number stand above the first number of a column.
---@param grid input.Spreadsheet
---@param values any[]
---@return integer?
local function count_label_rows(grid, values)
  for row = 1, math.min(#values, MOST_LABEL_ROWS + 1) do
    if type(values[row]) == "number" then return row > 1 and row - 1 or nil end
    if layout.count_numbers(grid:cells(row)) > 0 then return nil end
  end
end

---What to add when a cell is refused, if its row may not be data at all.
---@param grid input.Spreadsheet
---@param values any[] the cell's column
---@param row integer
---@return string?
function stray.advise(grid, values, row)
  local labels = count_label_rows(grid, values)
  if labels and row <= labels then
    local skip = Run.current():spell_option("skip", grid.skipped + labels)
    return (" (for labels or types under the header, use %s)"):format(skip)
  elseif layout.extent(grid:cells(row)) == 1 and values[row] == null then
    return " (if this row is a note, start it with #)"
  end
end

---With no types to go by, labels show as text at the top of two or more columns of numbers.
---@param grid input.Spreadsheet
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

---Whether a row holds the sum, or the mean, of the rows above it.
---@param values any[]
---@param row integer
---@return boolean is_sum
---@return boolean is_mean
local function sums_up(values, row)
  local total = 0.0
  for above = 1, row - 1 do
    if type(values[above]) == "number" then total = total + values[above] end
  end
  local is_mean = math.abs(total / (row - 1) - values[row]) <= 0.5
  return math.abs(total - values[row]) <= 0.005 * math.abs(total), is_mean
end

---@param grid input.Spreadsheet
---@param values any[]
---@param row integer
---@return boolean
local function is_total(grid, values, row)
  local cells = grid:cells(row)
  local function is_word(cell) return cell ~= "" and layout.count_numbers { cell } == 0 end
  local title = layout.fold(lists.find(cells, is_word) or ""):gsub(":$", "")
  if TOTALS[title] then return true end
  local lost_its_name = row > 3 and cells[1] == "" and grid:cells(row - 1)[1] ~= ""
  if not (FIGURES[title] or lost_its_name) then return false end
  local is_sum, is_mean = sums_up(values, row)
  return is_sum or (is_mean and FIGURES[title] ~= nil)
end

---@param grid input.Spreadsheet
---@param values any[]
---@return string? place of a row at the foot of the table that sums up this column
local function find_total(grid, values)
  for row = math.max(2, grid.count - FOOT_ROWS + 1), grid.count do
    local is_number = type(values[row]) == "number"
    if is_number and is_total(grid, values, row) then return grid:placer()(row) end
  end
end

---@param grid input.Spreadsheet
---@param values any[] a wanted column
function stray.refuse_totals(grid, values)
  local place = find_total(grid, values)
  if place then fail.input(place, TOTAL_COMPLAINT) end
end

---Only a warning, since a table that has no shape may be meant to hold its totals.
---@param grid input.Spreadsheet
---@param columns Column[]
function stray.warn_about_totals(grid, columns)
  for _, column in ipairs(columns) do
    local values = setmetatable({}, { __index = function(_, row) return column:get(row) end })
    local place = find_total(grid, values)
    if place then return log.warn("%s: %s", place, TOTAL_COMPLAINT) end
  end
end

return stray
