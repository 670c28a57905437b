---@meta sandbox.native.formula
-- src/bind/formula.c; src/kernel/formula/calculator.h explains the program.

---@class formula.Function
---@field operation integer
---@field signature string as in src/kernel/formula/functions.h
---@field shortcut integer? an operation to try first, or 0
---@field variant integer?
---@field fewest integer arguments
---@field gives "value"|"text"|"area"|"chance"|nil nothing for an operator

---@class Formulas
---@field functions table<string, formula.Function>
---@field operators table<string, integer> the operations, by their signs; also "copy" and "IF"
---@field errors table<string, integer> the codes, by names such as "#N/A"
---@field error_kind integer
---@field area_kind integer
---@field is_reference integer to add to the place of one cell in a list of ranges
---@field most_arguments integer
local formula = {}

---Each list holds the fields of its C structure, one structure after another. Places, nodes and
---areas count from 0, and rooms for text from 1.
---@class formula.Image
---@field code integer[]
---@field operands integer[]
---@field areas integer[]
---@field nodes integer[]
---@field dependents integer[]
---@field output_places integer[]
---@field output_nodes integer[]
---@field input_count integer
---@field value_count integer
---@field room_count integer
---@field constants table<integer, any> by place; an error or an area is `{ kind = , detail = }`

---A calculator that has computed every formula once. As a kernel, it has the inputs for its knobs
---and the outputs for its metrics.
---@param image formula.Image
---@return Kernel
function formula.calculator(image) end

---@param calculator Kernel
---@param input integer
---@param number number?
---@param place integer? without a number, where a constant of another kind is
function formula.set(calculator, input, number, place) end

---Has every random number drawn again.
---@param calculator Kernel
---@param seed integer
function formula.roll(calculator, seed) end

---A value, brought up to date.
---@param calculator Kernel
---@param place integer
---@return number|string|boolean|nil
---@return boolean is_error then the value is the error's name
function formula.get(calculator, place) end

return formula
