---@meta
-- src/bind/flow.c

local flow = {}

---@return Kernel
function flow.kernel() end

---@param point Column every knob's value
---@return Column ability
---@return Column gap
---@return Column zone 0 bored, 1 flow, 2 anxious
function flow.trace(point) end

return flow
