---@meta sandbox.native.memory
-- src/bind/memory.c

local memory = {}

---The cap on Lua's memory in this process.
---@param megabytes? integer a new cap
---@return integer megabytes
function memory.limit(megabytes) end

return memory
