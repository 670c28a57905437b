-- Rows of a spreadsheet that are not data: labels or types under the header, and totals.
local address = require "sandbox.input.book.address"
local cells = require "sandbox.input.cells"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local neighbours = require "sandbox.input.neighbours"
local null = require "sandbox.base.null"
local options = require "sandbox.input.options"

local stray = {}

local MOST_LABEL_ROWS = 5
local FOOT_ROWS = 3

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

---How many rows without a single number stand above the first that has one.
---@param grid input.Spreadsheet
---@return integer
local function count_label_rows(grid)
  for row = 1, math.min(grid.count, MOST_LABEL_ROWS + 1) do
    if cells.has_number(grid:cells(row)) then return row - 1 end
  end
  return 0
end

---What to add when a cell is refused, if its row may not be a record at all.
---@param grid input.Spreadsheet
---@param values any[] the cell's column
---@param row integer
---@param column integer
---@return string?
function stray.advise(grid, values, row, column)
  local labels = count_label_rows(grid)
  if row <= labels and type(values[labels + 1]) == "number" then
    local skip = options.spell("skip", grid.skipped + labels)
    return (" (for labels or types under the header, use %s)"):format(skip)
  end
  local is_note = cells.extent(grid:cells(row)) == 1 and values[row] == null
    or values[row] == grid.headings[column]
  local runs_across = cells.count_numbers(grid.headings) * 2 > #grid.headings
  return neighbours.advise_below(grid, row, column)
    or neighbours.advise_beside(grid, row, column)
    or is_note and " (if this row is a note, start it with #)"
    or runs_across and " (a record needs a row, not a column: paste the table transposed)"
    or nil
end

---With no types to go by, labels show as text at the top of two or more columns of numbers.
---@param grid input.Spreadsheet
---@param columns Column[]
function stray.refuse_labels(grid, columns)
  local labels = count_label_rows(grid)
  local function is_text(value) return type(value) == "string" end
  local function is_labelled(column)
    local top = column:slice(1, math.min(#column, 2 * MOST_LABEL_ROWS)):list()
    return is_text(top[1])
      and type(top[labels + 1]) == "number"
      and #lists.filter(top, is_text) <= labels
  end
  if #lists.filter(columns, is_labelled) >= 2 then
    local complaint =
      "this looks like labels or types; %s passes over it, %s keeps it, and %s makes it the header"
    local range = options.spell("range", address.cell(grid:locate(1, 1)))
    fail.input(
      grid.place(1),
      complaint,
      options.spell("skip", labels),
      options.spell("skip", 0),
      range
    )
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

---Whether a workbook's cell adds up, or averages, cells of its own column.
---@param grid input.Spreadsheet
---@param row integer
---@param column integer
---@return boolean
local function has_total_formula(grid, row, column)
  local formula = grid.tab and grid.tab.cells:formula(grid:locate(row, column))
  local name = formula and (formula.text or ""):match "^(%u+)%([^()]*%)$"
  return name == "SUM" or name == "SUBTOTAL" or name == "AVERAGE"
end

---Makes a search for a row at the foot of the table that sums up a column.
---@param grid input.Spreadsheet
---@return fun(values: any[], column: integer): integer? row
local function total_finder(grid)
  local function is_word(cell) return cell ~= "" and not cells.is_number(cell) end
  local foot = {}
  for row = math.max(2, grid.count - FOOT_ROWS + 1), grid.count do
    local own = grid:cells(row)
    local title = cells.fold(lists.find(own, is_word) or ""):gsub(":$", "")
    local lost_its_name = row > 3 and own[1] == "" and grid:cells(row - 1)[1] ~= ""
    foot[#foot + 1] = { row = row, title = title, lost_its_name = lost_its_name }
  end
  return function(values, column)
    local total = lists.find(foot, function(one)
      if type(values[one.row]) ~= "number" then return false end
      if TOTALS[one.title] then return true end
      local is_figure = FIGURES[one.title]
        or has_total_formula(grid, one.row, column)
          and not has_total_formula(grid, one.row - 1, column)
      if not (is_figure or one.lost_its_name) then return false end
      local is_sum, is_mean = sums_up(values, one.row)
      return is_sum or is_mean and is_figure
    end)
    return total and total.row
  end
end

---@param grid input.Spreadsheet
---@param row integer
---@return string
local function describe_total(grid, row)
  local complaint = "this looks like a row of totals; start it with # or delete it, or use %s"
  return complaint:format(neighbours.range(grid, nil, row - 1))
end

---@param grid input.Spreadsheet
---@param values any[]
---@param column integer a wanted one
function stray.refuse_totals(grid, values, column)
  local row = total_finder(grid)(values, column)
  if row then fail.input(grid.place(row), "%s", describe_total(grid, row)) end
end

---Only a warning, since a table that has no shape may be meant to hold its totals.
---@param grid input.Spreadsheet
---@param frame Frame
---@param positions table<string, integer> of its columns in the grid
function stray.warn_about_totals(grid, frame, positions)
  local find_total = total_finder(grid)
  for _, name in ipairs(frame:names()) do
    local column = frame:raw(name)
    local values = setmetatable({}, { __index = function(_, row) return column:get(row) end })
    local row = find_total(values, positions[name])
    if row then return log.warn("%s: %s", grid.place(row), describe_total(grid, row)) end
  end
end

---@param label any
---@return boolean
local function names_subtotal(label)
  local word = type(label) == "string" and label:lower():gsub("[%s:]", "") or ""
  return TOTALS[word] or word:find "subtotal$" ~= nil or word:find "小计$" ~= nil
end

---Notes the rows that are read as records, but may not be meant so: a subtotal, or a hidden one.
---@param grid input.Spreadsheet
---@param frame Frame
function stray.note_doubtful(grid, frame)
  for _, name in ipairs(lists.first(frame:names(), 2)) do
    local word = lists.find(frame:raw(name):labels() or {}, names_subtotal)
    local row = word and lists.index_of(frame:column(name), word)
    if row and row <= grid.count - FOOT_ROWS then
      log.notice(
        "%s: this looks like a subtotal, and is read as a record; to leave it out, start it with #",
        grid.place(row)
      )
    end
  end
  local hidden = grid.tab and grid.tab.hidden_rows or {}
  for row = 1, next(hidden) and grid.count or 0 do
    if hidden[grid.sheet:outline(row).number] then
      return log.notice(
        "%s: hidden rows are read like any others; to leave one out, start it with #",
        grid.place(row)
      )
    end
  end
end

return stray
