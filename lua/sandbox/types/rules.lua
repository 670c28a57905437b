---@meta sandbox.native.rules
-- src/bind/rules.c

local rules = {}

---All the results of a case, each with its chance; or nil and why the case must be sampled. A
---metric is weighed over the results that hold it. `spread` has the slots that need all values.
---@alias RulesCounter fun(knobs: table, spread: table<integer, true>): RulesOutcomes?, string?

---@class RulesOutcomes
---@field results table[]
---@field chances number[]
---@field unexplored number the chance left out

---@class RulesDescription
---@field run function the designer's
---@field count RulesCounter? for exact batches, in place of `run`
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
