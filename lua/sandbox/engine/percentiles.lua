-- Each of a plan's metrics at the working point: its estimate, and its percentiles over the trials.
local Column = require "sandbox.native.column"
local blocks = require "sandbox.engine.blocks"
local cases = require "sandbox.engine.cases"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local tally = require "sandbox.native.tally"

---@class Percentiles: Estimate
---@field p5 number?
---@field p50 number?
---@field p95 number?

local METRICS_AT_ONCE = 2048 -- each has a histogram of 24 KB; more take another pass

---@param plan Plan
---@param rows Percentiles[] gains one for each of the plan's metrics
local function add_rows(plan, rows)
  local width = #plan.metrics
  local total, part = Column.new(width * tally.size), Column.new(width * tally.size)
  local quantiles = not plan.exact and tally.quantiles(width)
  blocks.rows(plan, cases.base, function(values, block)
    tally.fold(part, values, 1, block.trials, width)
    tally.merge(total, part, block.is_first)
    if quantiles then quantiles:add(values, block.trials) end
  end)
  for position, metric in ipairs(plan.metrics) do
    local row = measure.read(plan, metric, total, position) --[[@as Percentiles]]
    row.p5, row.p50, row.p95 = row.mean, row.mean, row.mean
    if quantiles then
      row.p5, row.p50, row.p95 = quantiles:percentiles(position)
    end
    rows[#rows + 1] = row
  end
end

---@param plan Plan
---@return Percentiles[]
return function(plan)
  local metrics, rows = plan.metrics, {}
  local at_once = plan.exact and math.max(#metrics, 1) or METRICS_AT_ONCE
  for first = 1, #metrics, at_once do
    local last = math.min(first + at_once - 1, #metrics)
    plan.progress:stage((first - 1) / #metrics, last / #metrics)
    add_rows(lists.merge(plan, { metrics = table.move(metrics, first, last, 1, {}) }), rows)
  end
  return rows
end
