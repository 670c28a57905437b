---@meta sandbox.native.sobol
-- src/bind/sobol.c

---@class Design
---@field most_knobs integer
local Design = {}

---@param probes Probe[] each may have the number of its `group`; by default, its own
---@param metrics integer
---@param seed integer
---@return Design
function Design.new(probes, metrics, seed) end

---Gives the job the cases of `count` samples: for each, two more than there are groups.
---@param job Job
---@param first integer
---@param count integer
function Design:fill(job, first, count) end

---One knob's values in an even spread of plain cases.
---@param knob integer
---@param samples integer
---@return Column
function Design:values(knob, samples) end

---@param rows Column what the job made of those cases
---@param first integer
---@param count integer
---@param trials integer
function Design:add(rows, first, count, trials) end

---Makes room for new metrics.
---@param sources Column see `Grid.sources`
function Design:widen(sources) end

---`count`, then `first` and `total` with their intervals unless the metric never varied.
---@param group integer
---@param metric integer
---@param confidence number
---@return table<string, any>
function Design:indices(group, metric, confidence) end

return Design
