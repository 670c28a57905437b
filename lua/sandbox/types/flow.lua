---@meta sandbox.native.flow
-- src/bind/kernels/flow.c. A point is a column of every knob's value,
-- in the order of src/kernel/flow/flow.h.

---@alias flow.Intents table<integer, "peak"|"rest"> by level, for those that have one

---@class native.flow
---@field [string] string[] the names of its slots
local flow = {}

---@param level_count integer
---@param intents flow.Intents
---@return Kernel
function flow.kernel(level_count, intents) end

---@param level_count integer
---@param intents flow.Intents
---@return Kernel
function flow.population(level_count, intents) end

---@param point Column
---@return Column ability
---@return Column gap
---@return Column zone 0 bored, 1 flow, 2 anxious
function flow.trace(point) end

---The pass curve at one gap.
---@param offset integer
---@param scale number
---@param gap integer
---@return integer
function flow.permille(offset, scale, gap) end

---@param point Column
---@param targets Column in permille, one for each level; a missing one gets a gap of 0
---@param jitter integer
---@param seed integer
---@return Column point with the difficulties that come nearest to the targets
function flow.calibrate(point, targets, jitter, seed) end

---@param point Column
---@param players Column[] a point for each
---@param intents flow.Intents
---@param locked table<integer, true>
---@return Column difficulties
function flow.smooth(point, players, intents, locked) end

return flow
