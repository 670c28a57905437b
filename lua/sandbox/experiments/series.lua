-- `model:series`: one metric along its index.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local blocks = require "sandbox.engine.blocks"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"
local measure = require "sandbox.engine.measure"
local plots = require "sandbox.experiments.plots"
local tally = require "sandbox.native.tally"
local text = require "sandbox.text"

local NAMES = { "index", "mean", "low", "high", "p5", "p50", "p95" }
local POSITIONS_AT_ONCE = 2048 -- each has a histogram of 24 KB; more take another pass

---Adds a row for each of the plan's metrics.
---@param plan Plan
---@param rows table[]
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
    local row = measure.read(plan, metric, total, position) --[[@as table]]
    row.index = (metric.position or 1) + (metric.first_index or 1) - 1
    row.p5, row.p50, row.p95 = row.mean, row.mean, row.mean
    if quantiles then
      row.p5, row.p50, row.p95 = quantiles:percentiles(position)
    end
    rows[#rows + 1] = row
  end
end

---@param plan Plan
---@param name string
---@return Frame
local function series(plan, name)
  local metrics, catalogue = plan.metrics, plan.model.definition.metrics
  local entry = catalogue.by_name[name] --[[@as Metric?]]
  if #catalogue:matches(name) > 0 and not (entry and entry.length) then
    local indexed = lists.filter(catalogue.entries, function(metric) return metric.length end)
    local hint = #indexed > 0 and "try " .. text.list(lists.pluck(indexed, "name"), 8, "or")
    fail.call("%s has no index; %s", name, hint or "have run return a list for it")
  end

  local rows, at_once = {}, plan.exact and #metrics or POSITIONS_AT_ONCE
  for first = 1, #metrics, at_once do
    local last = math.min(first + at_once - 1, #metrics)
    plan.progress:stage((first - 1) / #metrics, last / #metrics)
    add_rows(lists.merge(plan, { metrics = table.move(metrics, first, last, 1, {}) }), rows)
  end
  while #rows > 0 and rows[#rows].count == 0 do
    rows[#rows] = nil
  end
  local is_ragged = false
  for _, row in ipairs(rows) do
    row.trials, is_ragged = row.count, is_ragged or (not plan.exact and row.count < plan.trials)
  end
  local summary = { metric = name, index = entry and entry.index or "index" }
  return Frame.from_rows(
    lists.join(NAMES, { is_ragged and "trials" or nil }),
    rows,
    engine.about(plan, { summary = summary, plot = plots.series })
  )
end

---@param model Model
---@param name string
---@param options Options?
---@return Frame
return function(model, name, options)
  if type(name) ~= "string" then fail.expected("series", "a metric's name", name) end
  options = lists.merge(fail.check_options(options, engine.OPTIONS), { metrics = { name } })
  local traits = { name = "series", needs_trials = true }
  return engine.experiment(model, options, traits, function(plan) return series(plan, name) end)
end
