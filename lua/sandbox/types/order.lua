---@meta sandbox.native.order
-- src/bind/order.c. Loading it replaces `pairs` and `table.sort`.

local order = {}

---The order of `pairs`: numbers, then strings, then false and true.
---@param a any
---@param b any
---@return boolean
function order.before(a, b) end

return order
