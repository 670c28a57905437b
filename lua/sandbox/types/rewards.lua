---@meta sandbox.native.rewards
-- src/bind/kernels/rewards.c

---@class native.rewards
---@field [string] string[] the names of its slots
local rewards = {}

---@param kind "fixedRatio"|"variableRatio"|"fixedInterval"|"milestone"
---@return Kernel
function rewards.kernel(kind) end

---What is wrong with these knobs together, if anything.
---@param kernel Kernel
---@param point Column every knob's value
---@return string?
function rewards.problem(kernel, point) end

---The chance of no reward yet after `stride`, 2 * `stride`, ... actions.
---@param kernel Kernel
---@param point Column
---@param stride integer
---@param count integer
---@return Column
function rewards.waiting(kernel, point, stride, count) end

return rewards
