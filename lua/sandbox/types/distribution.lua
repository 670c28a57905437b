---@meta sandbox.native.distribution
-- src/bind/distribution.c; src/numeric/distribution.h has the method.

---@alias Statistic "mean"|"sd"|number a number is a percentile, as a share from 0 to 1

---All the values of one metric in one case.
---@class Distribution
local Distribution = {}

---@class DistributionSettings
---@field bins integer how many distinct values are kept apart; 0 if no percentile is wanted
---@field statistic? Statistic the one that it is kept for, "mean" by default
---@field is_exact? boolean whether a batch fills it with weighted outcomes, in place of trials
---@field resamples? boolean whether it keeps its trials in groups

---@param settings DistributionSettings
---@return Distribution
function Distribution.new(settings) end

---Empties it, and frees its memory.
function Distribution:clear() end

---Adds trials that lie `stride` apart in a column.
---@param rows Column
---@param first integer
---@param stride integer
---@param count integer
---@param trial? integer the number of the first, which decides their groups
function Distribution:add(rows, first, stride, count, trial) end

---How many trials had a value, or the chance of having one.
---@return number
function Distribution:weight() end

---@param ... Statistic up to 8
---@return number? ...
function Distribution:statistics(...) end

---Its bins from the lowest. A bin of one value has that as both `min` and `max`.
---@return Column min
---@return Column max
---@return Column weight
function Distribution:bins() end

---Which groups each of `count` resamples draws. The first is the trials as they fell.
---@param seed integer
---@param count integer
---@return Column
function Distribution.draw_groups(seed, count) end

---Its statistic in each of the first `count` resamples.
---@param groups Column from `draw_groups`
---@param count integer
---@return Column
function Distribution:resample(groups, count) end

---The first resample, less its base if there is one, and the range that leaves out the tails.
---@param own Column
---@param base Column?
---@param tail number the share of the resamples to leave out at each end
---@return number? value
---@return number? low
---@return number? high
function Distribution.interval(own, base, tail) end

return Distribution
