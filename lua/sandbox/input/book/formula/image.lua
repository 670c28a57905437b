-- The lists from which C makes a calculator: where each value lies, and the instructions so far.
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.formula"

local INSTRUCTION_SIZE, AREA_SIZE = 6, 8

---Values that lie column after column. Past the filled part, each is empty.
---@class formula.Block
---@field first integer
---@field stride integer
---@field rows integer
---@field columns integer
---@field filled_rows integer
---@field filled_columns integer
---@field top integer? where it lies on its sheet, if it is a range
---@field left integer?
---@field sheet book.Sheet?

---@class formula.Builder: formula.Image
---@field empty integer the place of a value that stays empty
---@field sheets table<book.Sheet, formula.Block>
---@field package known table<any, integer> the places of constants
---@field package handles table<string, integer> the places of values that stand for areas
local Image = {}
Image.__index = Image

---@param name string such as "#N/A"; one that we do not know counts as #VALUE!
---@return table constant
function Image.error(name)
  return { kind = native.error_kind, detail = native.errors[name] or native.errors["#VALUE!"] }
end

---@return formula.Builder
function Image.new()
  local self = setmetatable({
    code = {},
    operands = {},
    areas = {},
    constants = {},
    value_count = 1,
    room_count = 0,
    empty = 0,
    sheets = {},
    known = {},
    handles = {},
  }, Image)
  self:add_area() -- no instruction may own area 0
  return self
end

---@param count integer
---@return integer first of that many new places
function Image:reserve(count)
  self.value_count = self.value_count + count
  return self.value_count - count
end

---@param rows integer
---@param columns integer
---@return formula.Block
function Image:block(rows, columns)
  local first = self:reserve(rows * columns)
  return {
    first = first,
    stride = rows,
    rows = rows,
    columns = columns,
    filled_rows = rows,
    filled_columns = columns,
  }
end

---@param block formula.Block
---@param row integer from 1
---@param column integer
---@return integer place
function Image:at(block, row, column)
  if row > block.filled_rows or column > block.filled_columns then return self.empty end
  return block.first + (column - 1) * block.stride + row - 1
end

---@param area formula.Area
---@return formula.Block
function Image:range(area)
  local all = self.sheets[area.sheet] or self:block(0, 0)
  local rows, columns = area.bottom - area.top + 1, area.right - area.left + 1
  return {
    first = self:at(all, area.top, area.left),
    stride = all.stride,
    rows = rows,
    columns = columns,
    filled_rows = math.max(0, math.min(rows, all.rows - area.top + 1)),
    filled_columns = math.max(0, math.min(columns, all.columns - area.left + 1)),
    top = area.top,
    left = area.left,
    sheet = area.sheet,
  }
end

---@param value number|string|boolean|table
---@return integer place
function Image:constant(value)
  local place = self.known[value] or self:reserve(1)
  self.known[value], self.constants[place] = place, value
  return place
end

---@param fields? integer[] without them, the area is room for an instruction to fill
---@return integer number
function Image:add_area(fields)
  lists.append(self.areas, fields or { 0, 0, 0, 0, 0, 0, 0, 0 })
  return #self.areas // AREA_SIZE - 1
end

---@param block formula.Block
---@return integer place of a value that stands for the whole block
function Image:handle(block)
  local fields = {
    block.first,
    block.stride,
    block.rows,
    block.columns,
    block.filled_rows,
    block.filled_columns,
    block.top or 0,
    block.left or 0,
  }
  local key = table.concat(fields, " ")
  self.handles[key] = self.handles[key]
    or self:constant { kind = native.area_kind, detail = self:add_area(fields) }
  return self.handles[key]
end

---@return integer number of new room for a text
function Image:add_room()
  self.room_count = self.room_count + 1
  return self.room_count
end

---@return integer count of the instructions so far
function Image:length() return #self.code // INSTRUCTION_SIZE end

---Takes back the instructions after the first `length`.
---@param length integer
function Image:cut(length)
  for index = #self.code, length * INSTRUCTION_SIZE + 1, -1 do
    self.code[index] = nil
  end
end

---@param operation integer
---@param is_last boolean? whether it gives the formula's result
---@param to integer
---@param a integer
---@param b integer?
---@param c integer?
function Image:add(operation, is_last, to, a, b, c)
  local code, count = self.code, #self.code
  code[count + 1], code[count + 2], code[count + 3] = operation, is_last and 1 or 0, to
  code[count + 4], code[count + 5], code[count + 6] = a, b or 0, c or 0
end

return Image
