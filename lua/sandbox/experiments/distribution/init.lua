-- `model:distribution`: how often a metric takes each value.
local Distribution = require "sandbox.native.distribution"
local Frame = require "sandbox.frame"
local bins = require "sandbox.experiments.distribution.bins"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local null = require "sandbox.base.null"
local reliability = require "sandbox.engine.reliability"
local statistics = require "sandbox.engine.statistics"
local tally = require "sandbox.native.tally"
local text = require "sandbox.base.text"

local TRIALS = 10000 -- a shape needs more than a mean does
local SAMPLED_BINS = 1 << 16
local MOST_WHOLE_ROWS, MOST_REAL_ROWS = 10000, 500
local ROUNDING_ERROR = 1e-13 -- 0.1 + 0.2 and 0.3 are one value
local FIGURES = { "mean", "sd", "p5", "p50", "p95", "p99" }
local PARTLY_DEFINED = "%s has a value %s of the time, and the shares are of those times"

---@type Plot
local function plot(frame, options)
  return require "sandbox.experiments.distribution.plot"(frame, options)
end

---@param plan Plan
---@return Distribution
---@return Estimate mean
local function gather(plan)
  local values = Distribution.new {
    bins = plan.exact and statistics.EXACT_BINS or SAMPLED_BINS,
    is_exact = plan.exact,
  }
  local function keep(block, rows) values:add(rows, 1, 1, block.trials) end
  local own = plan.exact and lists.merge(plan, { outcomes = { values } }) or plan
  local measured =
    measure.all(own, cases.base, { checks = true, keep = not plan.exact and keep or nil })
  reliability.report(plan, measured[1].own)
  return values, measured[1].own[1]
end

---@param values Distribution
---@return Lump[] lumps from the lowest
local function list_lumps(values)
  local mins, maxes, weights = values:bins()
  local lumps, is_coarse = {}, false
  for row = 1, #mins do
    local min, max, last = mins:get(row), maxes:get(row), lumps[#lumps]
    local gap = last and min - (last.upTo or last.value) or math.huge
    if gap < 1 and gap <= ROUNDING_ERROR * math.abs(min) and min == max then
      last.weight = last.weight + weights:get(row)
      if #text.exact(min) < #text.exact(last.value) and not last.upTo then last.value = min end
    else
      lumps[#lumps + 1] =
        { value = min, upTo = max > min and max or nil, weight = weights:get(row) }
    end
    is_coarse = is_coarse or max > min
  end
  local most = bins.are_whole(lumps) and MOST_WHOLE_ROWS or MOST_REAL_ROWS
  return (is_coarse or #lumps > most) and bins.gather(lumps) or lumps
end

---Each tail is summed from its own end, so that a tiny chance keeps its digits.
---@param plan Plan
---@param rows table[] lumps, which gain their shares
---@param total number
local function add_shares(plan, rows, total)
  local below, above = 0, 0
  for index, row in ipairs(rows) do
    local opposite = rows[#rows + 1 - index]
    below, above = below + row.weight, above + opposite.weight
    row.share = row.weight / total
    row.atMost = index == #rows and 1 or math.min(1, below / total)
    opposite.atLeast = index == #rows and 1 or math.min(1, above / total)
    if not plan.exact then
      row.low, row.high = tally.wilson(row.weight, total, plan.confidence)
    end
  end
end

---@param summary table
---@param is_binned boolean
---@return string
local function reading_of(summary, is_binned)
  local function figure(name)
    return summary[name] ~= null and name .. " " .. text.number(summary[name]) or "no " .. name
  end
  local figures = table.concat(lists.map(FIGURES, figure), ", ")
  return figures .. (is_binned and "\neach row runs from its value to just below its upTo" or "")
end

---@param plan Plan
---@return Frame
local function of_numbers(plan)
  local metric, values, mean = plan.metrics[1], gather(plan)
  local rows, total = list_lumps(values), values:weight()
  add_shares(plan, rows, total)
  ---@type table<string, any>
  local summary = { metric = metric.name, defined = math.min(1, total / plan.trials) }
  if summary.defined > 1 - 1e-9 then summary.defined = 1 end
  local figures = { mean.mean, values:statistics("sd", 0.05, 0.5, 0.95, 0.99) }
  for index, name in ipairs(FIGURES) do
    summary[name] = figures[index] or null
  end
  values:clear()

  local is_binned = rows[1] ~= nil and rows[1].upTo ~= nil
  local about = engine.about(plan, {
    summary = summary,
    reading = rows[1] and reading_of(summary, is_binned),
    note = summary.defined < 1
        and PARTLY_DEFINED:format(metric.name, text.percent(summary.defined))
      or nil,
    plot = plot,
  })
  local names = lists.join(
    { "value", is_binned and "upTo" or nil },
    { "share", "atLeast", "atMost" },
    plan.exact and {} or { "low", "high" }
  )
  return Frame.from_rows(names, rows, about)
end

---Text has no order, so the likeliest comes first.
---@param plan Plan
---@param name string
---@return Frame
local function of_text(plan, name)
  local rows = lists.map(measure.all(plan, cases.base)[1].own, function(estimate, position)
    local value = plan.metrics[position].name:sub(#name + 2)
    return lists.merge(estimate, { value = value, share = estimate.mean or 0 })
  end)
  table.sort(rows, function(a, b) return a.share > b.share end)
  local names = lists.join({ "value", "share" }, plan.exact and {} or { "low", "high" })
  local about = engine.about(plan, { summary = { metric = name }, plot = plot })
  return Frame.from_rows(names, rows, about)
end

---@param model Model
---@param name string
---@param options Options?
---@return Frame
return function(model, name, options)
  if type(name) ~= "string" then fail.expected("distribution", "a metric's name", name) end
  options = lists.merge(fail.check_options(options, engine.SAMPLING), { metrics = { name } })
  return engine.experiment(
    model,
    options,
    { name = "distribution", trials = TRIALS },
    function(plan)
      statistics.refuse(plan, "distribution")
      if plan.metrics[1].one_of == name then return of_text(plan, name) end
      if plan.metrics[1].name ~= name then plan.model.definition.metrics:refuse(name) end
      return of_numbers(plan)
    end
  )
end
