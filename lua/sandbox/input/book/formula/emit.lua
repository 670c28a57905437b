-- From one cell's tree to instructions.
--
-- A part of a formula gives an operand: the place of one value, or a block of values. Where one
-- value is needed, a plain formula takes the cell of a range that is in its own row or column. An
-- array formula repeats the step for every cell, and that is written out here, step by step.
local Image = require "sandbox.input.book.formula.image"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.formula"
local text = require "sandbox.base.text"

local MOST_INSTRUCTIONS = 4000000
local TAKES_RANGE = { r = true, a = true }

---@alias formula.Operand integer|formula.Block

---@class formula.Emitter
---@field image formula.Builder
---@field cell book.Cell
---@field cause string? why the formula cannot be computed

---@type table<string, formula.Function>
local STEPS = lists.merge(native.functions)
for name, operation in pairs(native.operators) do
  local signature = name == "IF" and "vpp" or "vv"
  STEPS[name] = { operation = operation, signature = signature, fewest = #signature }
end

---@param signature string
---@param index integer
---@return string letter empty if there are too many arguments
local function letter_at(signature, index)
  local once, repeated = signature:match "^(%a*)%*?(%a*)$"
  if index <= #once or repeated == "" then return once:sub(index, index) end
  index = (index - #once - 1) % #repeated + 1
  return repeated:sub(index, index)
end

---@param self formula.Emitter
---@param name string
---@return integer
local function failure(self, name) return self.image:constant(Image.error(name)) end

---@param self formula.Emitter
---@param cause string
---@return integer
local function refuse(self, cause)
  self.cause = self.cause or cause
  return self.image.empty
end

---A block's value for a place in a larger one: a single row or column is repeated.
---@param self formula.Emitter
---@param block formula.Block
---@param row integer
---@param column integer
---@param otherwise string the error for a place outside it
---@return integer
local function element(self, block, row, column, otherwise)
  row, column = block.rows == 1 and 1 or row, block.columns == 1 and 1 or column
  local is_inside = row >= 1 and row <= block.rows and column >= 1 and column <= block.columns
  return is_inside and self.image:at(block, row, column) or failure(self, otherwise)
end

---@param self formula.Emitter
---@param operand formula.Operand
---@param is_array boolean
---@return formula.Operand operand a block only if it has several values, and is in an array formula
local function narrow(self, operand, is_array)
  if type(operand) == "number" or is_array and operand.rows * operand.columns > 1 then
    return operand
  end
  ---@cast operand formula.Block
  if not operand.top then return operand.first end
  return element(
    self,
    operand,
    self.cell.row - operand.top + 1,
    self.cell.column - operand.left + 1,
    "#VALUE!"
  )
end

---@param self formula.Emitter
---@param step formula.Function
---@param places integer[]
---@param to integer
---@param how { is_last: boolean?, keeps_range: boolean? }
local function add_step(self, step, places, to, how)
  local image = self.image
  if not step.gives then return image:add(step.operation, how.is_last, to, table.unpack(places)) end
  -- A list of one has nothing to compare, but a number to round may come without its digits.
  if step.shortcut ~= 0 and (#places == 2 or #places == 1 and step.signature ~= "*r") then
    local a, b = places[1], places[2] or image:constant(0)
    image:add(
      step.shortcut,
      false,
      to,
      a & ~native.is_reference,
      b & ~native.is_reference,
      step.variant
    )
  end
  local room = step.gives == "text" and image:add_room()
    or step.gives == "area" and how.keeps_range and image:add_area()
  image:add(step.operation, how.is_last, to, #image.operands, #places, room or 0)
  lists.append(image.operands, places)
end

---How far to repeat a step. A whole column counts as far as its sheet is used.
---@param block formula.Block
---@return integer rows
---@return integer columns
local function extent(block)
  local is_whole_column = block.sheet and block.rows > 1 << 16
  local rows = is_whole_column
    and math.min(block.rows, math.max(2, block.sheet.last_row - block.top + 1))
  return rows or block.rows, block.columns
end

---@param self formula.Emitter
---@param step formula.Function
---@param operands formula.Operand[]
---@return formula.Operand
local function repeat_step(self, step, operands)
  local rows, columns = 1, 1
  for _, operand in ipairs(operands) do
    if type(operand) == "table" then
      local own_rows, own_columns = extent(operand)
      rows, columns = math.max(rows, own_rows), math.max(columns, own_columns)
    end
  end
  if self.image:length() + rows * columns * #operands > MOST_INSTRUCTIONS then
    return refuse(self, "its arrays pass the limit of 4,000,000 steps")
  end
  local result = self.image:block(rows, columns)
  for column = 1, columns do
    for row = 1, rows do
      local places = lists.map(
        operands,
        function(operand)
          return type(operand) == "table" and element(self, operand, row, column, "#N/A") or operand
        end
      )
      add_step(self, step, places, self.image:at(result, row, column), {})
    end
  end
  return result
end

---@class formula.Need
---@field is_array boolean whether a step is repeated over a block
---@field keeps_range boolean? whether the result may be a range that is known only when it runs
---@field to integer? the cell's place, if this is the whole formula

---@alias formula.Emit fun(self: formula.Emitter, tree: table, need: formula.Need): any

---@type formula.Emit
local emit

---@param self formula.Emitter
---@param tree formula.Tree
---@param step formula.Function
---@param need formula.Need
---@return formula.Operand[] operands
---@return boolean is_repeated
local function emit_arguments(self, tree, step, need)
  local operands, is_repeated = {}, false
  for index, argument in ipairs(tree) do
    local letter = letter_at(step.signature, index)
    local keeps_range = TAKES_RANGE[letter]
      or letter == "p" and need.keeps_range and not is_repeated
    local operand =
      emit(self, argument, { is_array = need.is_array or letter == "a", keeps_range = keeps_range })
    local is_passed_on = letter == "p" and need.is_array
    if keeps_range and not is_passed_on and type(operand) == "table" then
      local is_cell = step.signature == "*r" and operand.rows * operand.columns == 1
      operands[index] = is_cell and self.image:at(operand, 1, 1) + native.is_reference
        or self.image:handle(operand)
    else
      operands[index] = narrow(self, operand, need.is_array)
      is_repeated = is_repeated or type(operands[index]) == "table"
    end
  end
  return operands, is_repeated
end

---@type table<string, formula.Emit>
local by_type = {}

---@param self formula.Emitter
function by_type.call(self, tree, need)
  if tree.name == "SINGLE" then
    return narrow(self, emit(self, tree[1] or { type = "omitted" }, { is_array = false }), false)
  end
  local step = STEPS[tree.name]
  if #tree < step.fewest or #tree > 0 and letter_at(step.signature, #tree) == "" then
    return refuse(
      self,
      ("we do not know %s with %s"):format(tree.name, text.count(#tree, "argument"))
    )
  elseif #tree > native.most_arguments then
    return refuse(self, ("%s has more than 255 arguments"):format(tree.name))
  end
  local operands, is_repeated = emit_arguments(self, tree, step, need)
  if is_repeated then return repeat_step(self, step, operands) end
  local to = not tree.is_enclosed and need.to
  local how = { is_last = to and true, keeps_range = need.keeps_range }
  to = to or self.image:reserve(1)
  add_step(self, step, operands --[[@as integer[] ]], to, how)
  return to
end

---@param self formula.Emitter
function by_type.value(self, tree) return self.image:constant(tree.value) end

---@param self formula.Emitter
function by_type.error(self, tree) return failure(self, tree.value) end

---@param self formula.Emitter
function by_type.omitted(self) return self.image.empty end

---@param self formula.Emitter
function by_type.area(self, tree) return self.image:range(tree) end

---@param self formula.Emitter
function by_type.array(self, tree)
  local image = self.image
  local block = image:block(#tree.value, #tree.value[1])
  for row, items in ipairs(tree.value) do
    for column, item in ipairs(items) do
      image.constants[image:at(block, row, column)] = item.type == "error"
          and Image.error(item.value)
        or item.value
    end
  end
  return block
end

---@param self formula.Emitter
function by_type.sequence(self, tree, need)
  local count = need.is_array and tree.last - tree.first + 1 or 1
  if self.image.value_count + count > 10 * MOST_INSTRUCTIONS then
    return refuse(self, "its arrays are too large")
  end
  local block = self.image:block(tree.is_down and count or 1, tree.is_down and 1 or count)
  for offset = 0, count - 1 do
    self.image.constants[block.first + offset] = tree.first + offset
  end
  return block
end

function emit(self, tree, need) return by_type[tree.type](self, tree, need) end

---Adds the instructions that compute a cell, unless it cannot be computed.
---@param image formula.Builder
---@param cell formula.Node
---@param reading formula.Reading
---@return string? cause
return function(image, cell, reading)
  local self, start = { image = image, cell = cell }, image:length()
  local to = cell.place --[[@as integer]]
  local result = narrow(
    self,
    emit(self, reading.tree, { is_array = reading.is_array, to = to }),
    reading.is_array
  )
  if type(result) == "table" then result = image:at(result, 1, 1) end
  ---@cast result integer
  if result ~= to then image:add(native.operators.copy, true, to, result) end
  if image:length() > MOST_INSTRUCTIONS then
    refuse(self, "the formulas pass the limit of 4,000,000 steps")
  end
  if self.cause then image:cut(start) end
  return self.cause
end
