---@meta sandbox.native.simplex
-- src/bind/simplex.c

---A variable whose cost is convex and made of straight pieces.
---@class simplex.Variable
---@field value number
---@field corners number[] rising; at most four
---@field slopes number[] of the cost before each corner, and after the last; infinite for a limit

---How much each output moves when one input moves by 1; 0 where there is no entry.
---@class simplex.Column
---@field rows integer[] those that have one
---@field [integer] number

local simplex = {}

---The values of the inputs at which the cost of all variables is least.
---@param inputs simplex.Variable[] each on one of its corners
---@param outputs simplex.Variable[]
---@param columns simplex.Column[] one for each input
---@return number[]
function simplex.solve(inputs, outputs, columns) end

return simplex
