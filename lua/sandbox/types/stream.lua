---@meta sandbox.native.stream
-- src/bind/stream.c

local stream = {}

---The state in which `math.randomseed(seed)` would leave `math.random`.
---@param seed integer
---@return string
function stream.seeded(seed) end

---@return string
function stream.state() end

---@param state string
function stream.restore(state) end

return stream
