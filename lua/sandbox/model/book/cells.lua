-- The cells that a script names, as in "Params!B2" or by a defined name, and their knobs.
local Resolver = require "sandbox.input.book.formula.resolve"
local address = require "sandbox.input.book.address"
local declare_knob = require "sandbox.model.declare"
local fail = require "sandbox.base.fail"
local input_options = require "sandbox.input.options"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local cells = {}

---From here on, the product of two whole numbers might overflow.
cells.LARGE = 1 << 31

---@param source input.Source
---@return book.Workbook
function cells.workbook(source)
  if not source.workbook then
    fail.input(source.name, "only a workbook has formulas; give the .xlsx file")
  end
  return source.workbook
end

---@param written string such as "Params!B2,Params!B3"
---@return string[]
function cells.split(written)
  local found, is_quoted = { "" }, false
  for piece, mark in written:gmatch "([^,']*)([,']?)" do
    is_quoted = is_quoted ~= (mark == "'")
    local is_end = mark == "," and not is_quoted
    found[#found] = found[#found] .. piece .. (is_end and "" or mark)
    if is_end then found[#found + 1] = "" end
  end
  return lists.map(found, function(one) return one:match "^%s*(.-)%s*$" end)
end

---What a defined name, or a part of one of Excel's tables, stands for.
---@param workbook book.Workbook
---@param name string
---@param sheet book.Sheet the one on which the name is used
---@return formula.Area?
local function named(workbook, name, sheet)
  local stored = { text = name, kind = "plain", top = 1, left = 1, bottom = 1, right = 1, id = 0 }
  local tree = Resolver.new(workbook):read(sheet, 1, 1, stored).tree
  return tree.type == "area" and tree or nil --[[@as formula.Area?]]
end

---@param workbook book.Workbook
---@param name string the knob's or the metric's, for messages
---@param written any
---@return formula.Area
function cells.find(workbook, name, written)
  if type(written) ~= "string" then fail.expected(name, 'a cell such as "Params!B2"', written) end
  local tab, rest = address.split(written:match "^=?(.*)")
  local range = address.range(rest)
  local chosen = tab or range and #workbook.tabs > 1 and input_options.defaults().sheet
  local sheet = workbook:sheet(chosen or 1)
  if range and not chosen and #workbook.tabs > 1 then
    local sheets = text.list(lists.pluck(workbook.tabs, "name"), 8)
    fail.call(
      '%s: say which sheet, as in "%s!%s"; the workbook has %s',
      name,
      sheet.name,
      rest,
      sheets
    )
  end
  local area = range and lists.merge(range, { sheet = sheet }) or named(workbook, rest, sheet)
  if not area then
    local hint = text.suggest(rest, lists.pluck(workbook.names, "name"))
    fail.call(
      '%s: expected a cell such as "%s!B2", or a defined name, got %s%s',
      name,
      sheet.name,
      text.describe(written),
      hint
    )
  end
  return area --[[@as formula.Area]]
end

---An origin in which a record is a sheet's row, and a field is its column.
---@param source input.Source
---@param sheet string
---@return input.Origin
local function whole_sheet(source, sheet)
  local function cell(row, column) return row, column end
  return { source = source, sheet = sheet, cell = cell } --[[@as any]]
end

---@param source input.Source
---@param name string
---@param cell book.Cell that holds a typed number
---@param more table? `min`, `max`, `step` and `type`
---@return Knob
function cells.knob_at(source, name, cell, more)
  local value = cell.sheet.cells:get(cell.row, cell.column)
  local declared = declare_knob(
    name,
    lists.merge(more, { math.abs(value) < cells.LARGE and value or value + 0.0 })
  )
  declared.origin, declared.record, declared.field =
    whole_sheet(source, cell.sheet.name), cell.row, cell.column
  return declared
end

---@param source input.Source
---@param name any
---@param given any an address, or `{ address, min = , max = , step = , type = }`
---@return Knob
function cells.knob(source, name, given)
  if type(name) ~= "string" then
    fail.call 'each knob needs a name, as in { growth = "Params!B2" }'
  end
  if type(given) ~= "table" then given = { given } end
  local area = cells.find(cells.workbook(source), name, given[1])
  if area.top ~= area.bottom or area.left ~= area.right then
    fail.call("%s: a knob is one cell; for a range of them, use book:table", name)
  end
  local value, _, is_formula = area.sheet.cells:get(area.top, area.left)
  local place = source.name .. ": " .. address.cell(area.top, area.left, area.sheet.name)
  if is_formula then
    fail.input(place, "a formula cannot be a knob; name a cell that it reads")
  elseif not math.type(value) then
    fail.input(
      place,
      "expected a number for a knob, got %s",
      value == nil and "an empty cell" or text.describe(value)
    )
  end
  return cells.knob_at(
    source,
    name,
    { sheet = area.sheet, row = area.top, column = area.left },
    given
  )
end

---The cell of a knob that has one in a workbook.
---@param workbook book.Workbook
---@param found Knob
---@return book.Cell
function cells.of_knob(workbook, found)
  local row, column = found.origin.cell(found.record, found.field)
  return { sheet = workbook:sheet(found.origin.sheet), row = row, column = column }
end

return cells
