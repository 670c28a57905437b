-- `model:series`: one metric along its index.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local percentiles = require "sandbox.engine.percentiles"
local plots = require "sandbox.experiments.plots"
local statistics = require "sandbox.engine.statistics"
local text = require "sandbox.base.text"

local NAMES = { "index", "mean", "low", "high", "p5", "p50", "p95" }

---Refuses a metric that has no index.
---@param model Model
---@param name string
---@return Metric? entry nil if no trial has given it yet
local function indexed_entry(model, name)
  local catalogue = model.definition.metrics
  local entry = catalogue.by_name[name] --[[@as Metric?]]
  if #catalogue:matches(name) > 0 and not (entry and entry.length) then
    local indexed = lists.filter(catalogue.entries, function(metric) return metric.length end)
    local hint = #indexed > 0 and "try " .. text.list(lists.pluck(indexed, "name"), 8, "or")
    local advice = model.definition.learner and "have run return a list for it"
    fail.call("%s has no index; %s", name, hint or advice or "use run or sample")
  end
  return entry
end

---@param plan Plan
---@param name string
---@return Frame
local function series(plan, name)
  statistics.refuse(plan, "series")
  indexed_entry(plan.model, name)
  local rows = percentiles(plan, plan.metrics) --[[@as table[] ]]
  local entry = indexed_entry(plan.model, name) -- the trials may have shown what it is
  while #rows > 0 and rows[#rows].count == 0 do
    rows[#rows] = nil
  end
  local is_ragged = false
  for _, row in ipairs(rows) do
    row.trials, is_ragged = row.count, is_ragged or (row.defined or row.count) < plan.trials - 1e-9
  end
  local summary = { metric = name, index = entry and entry.index or "index" }
  return Frame.from_rows(
    lists.join(NAMES, { is_ragged and (plan.exact and "defined" or "trials") or nil }),
    rows,
    engine.about(plan, { summary = summary, plot = plots.series(entry and entry.kind) })
  )
end

---@param model Model
---@param name string
---@param options Options?
---@return Frame
return function(model, name, options)
  if type(name) ~= "string" then fail.expected("series", "a metric's name", name) end
  options = lists.merge(fail.check_options(options, engine.OPTIONS), { metrics = { name } })
  local traits = { name = "series", needs_trials = true, grows = true }
  return engine.experiment(model, options, traits, function(plan) return series(plan, name) end)
end
