---@meta sandbox.native.story_graph
-- src/bind/kernels/story_graph.c

local story_graph = {}

---Each Column is a list of structures from src/kernel/story/graph.h, in the binding's order.
---@class story.GraphLayout
---@field nodes Column
---@field options Column
---@field tests Column
---@field effects Column
---@field variable_count integer
---@field cell_count integer
---@field start integer
---@field finale_mark integer

---@param layout story.GraphLayout
---@return userdata machine
function story_graph.machine(layout) end

---@param kernel Kernel
---@param point Column
---@param seed integer
---@param paths integer
---@return integer[] hits the paths that hit each gate
---@return integer[] histogram the paths that hit 0, 1, ... gates
function story_graph.classic(kernel, point, seed, paths) end

return story_graph
