-- Metrics along their index, at the working point: estimates, and percentiles over the trials.
local Distribution = require "sandbox.native.distribution"
local Grid = require "sandbox.engine.grid"
local blocks = require "sandbox.engine.blocks"
local cases = require "sandbox.engine.cases"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local statistics = require "sandbox.engine.statistics"
local tally = require "sandbox.native.tally"

---@class Percentiles: Estimate
---@field metric string the name of the metric, without its index
---@field index integer
---@field defined number? when counted, the chance that it has a value
---@field p5 number?
---@field p50 number?
---@field p95 number?

local METRICS_AT_ONCE = 8192 -- each has a histogram of up to 16 KB; more take another pass
local SAMPLED_BINS = 512

---@param plan Plan
---@param rows Percentiles[] gains one for each of the plan's metrics
local function add_rows(plan, rows)
  local total, part = Grid.new(plan, 1, tally.size), Grid.new(plan, 1, tally.size)
  local bins, kept = plan.exact and statistics.EXACT_BINS or SAMPLED_BINS, {}
  local function keep_each()
    for position = #kept + 1, #plan.metrics do
      kept[position] = Distribution.new { statistic = 0.5, bins = bins, is_exact = plan.exact }
    end
  end
  if plan.counts_draws or not plan.exact then keep_each() end
  local outcomes = plan.counts_draws and kept or nil
  blocks.rows(lists.merge(plan, { outcomes = outcomes }), cases.base, function(values, block)
    local width = #plan.metrics -- a trial may have given a longer list
    if plan.grows and width > METRICS_AT_ONCE then plan.restart() end
    tally.fold(part:cells(), values, 1, block.trials, width)
    tally.merge(total:cells(), part:cells(), block.is_first)
    if plan.exact then return end
    keep_each()
    for position = 1, width do
      kept[position]:add(values, position, width, block.trials)
    end
  end)
  for position, metric in ipairs(plan.metrics) do
    local row = measure.read(plan, metric, total:cells(), position) --[[@as Percentiles]]
    row.metric = metric.name:match "^(.*)%["
    row.index = (metric.position or 1) + (metric.first_index or 1) - 1
    row.p5, row.p50, row.p95 = row.mean, row.mean, row.mean
    if kept[position] then
      row.p5, row.p50, row.p95 = kept[position]:statistics(0.05, 0.5, 0.95)
      row.defined = outcomes and kept[position]:weight()
      kept[position]:clear()
    end
    rows[#rows + 1] = row
  end
end

---Measures all the metrics on the same trials: a series for each would play them again.
---@param plan Plan
---@param metrics Metric[] members of metrics that have an index; the plan's own, if it grows
---@return Percentiles[]
return function(plan, metrics)
  local rows = {}
  plan.grows = plan.grows and not plan.exact and #metrics <= METRICS_AT_ONCE
  if plan.grows then
    add_rows(plan, rows)
    return rows
  end
  local at_once = plan.exact and math.max(#metrics, 1) or METRICS_AT_ONCE
  for first = 1, #metrics, at_once do
    local last = math.min(first + at_once - 1, #metrics)
    plan.progress:stage((first - 1) / #metrics, last / #metrics)
    add_rows(lists.merge(plan, { metrics = table.move(metrics, first, last, 1, {}) }), rows)
  end
  return rows
end
