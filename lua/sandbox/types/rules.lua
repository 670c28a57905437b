---@meta sandbox.native.rules
-- src/bind/rules.c

local rules = {}

---@class RulesDescription
---@field run function the designer's
---@field names string[] of the first knobs; any others are read through the window
---@field kinds (boolean|any[])[] for each knob its choices, or whether it is whole
---@field view fun(values: table, reads: table?, window: Window): table makes `run`'s first argument
---@field metrics ResultLayout
---@field slot_count integer
---@field inspect fun(result: any) called with a result that does not fit `metrics`, to change them

---@param description RulesDescription
---@return Kernel
function rules.kernel(description) end

return rules
