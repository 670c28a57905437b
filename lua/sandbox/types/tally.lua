---@meta sandbox.native.tally
-- src/bind/tally.c

---@class Tally
---@field size integer how many cells of a column one tally takes
local tally = {}

---Tallies a batch's rows by case, then metric. With the rows of a `base` case, its tallies come
---first, and each case's are followed by those of its differences from the base.
---@param tallies Column
---@param rows Column
---@param cases integer
---@param trials integer
---@param metrics integer
---@param base? Column
function tally.fold(tallies, rows, cases, trials, metrics, base) end

---@param total Column
---@param part Column
---@param restarts boolean whether to empty `total` first
function tally.merge(total, part, restarts) end

---Rows of values or of tallies, laid out again for other metrics.
---@param cells Column
---@param rows integer
---@param width integer the metrics in a row so far
---@param sources Column see `Grid.sources`
---@param size integer 1 for values, or `tally.size`
---@return Column
function tally.widen(cells, rows, width, sources, size) end

---@param tallies Column
---@param position integer
---@param is_share boolean
---@param confidence? number 0.95 by default, here and below
---@return integer count
---@return number? mean
---@return number? low
---@return number? high
---@return integer changed
---@return number? error the standard error, unless the interval is Wilson's
---@return number? carriers how many values carry the spread, in effect
function tally.read(tallies, position, is_share, confidence) end

---Notes what `Job:longest_odds` gave for a tally's trials. Merging keeps the longest.
---@param tallies Column
---@param position integer
---@param odds number
---@param trial integer
function tally.set_longest_odds(tallies, position, odds, trial) end

---@param tallies Column
---@param position integer
---@return number? odds
---@return integer trial
function tally.longest_odds(tallies, position) end

---How many standard errors an interval reaches to each side.
---@param degrees_of_freedom number math.huge for the normal curve
---@param confidence? number
---@return number
function tally.student(degrees_of_freedom, confidence) end

---The interval of a share; nothing when `count` is 0.
---@param successes number at most `count`
---@param count number
---@param confidence? number
---@return number? low
---@return number? high
function tally.wilson(successes, count, confidence) end

return tally
