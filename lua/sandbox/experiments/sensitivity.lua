-- `model:sensitivity`: Sobol indices over the knobs' ranges. src/numeric/variance.h has the method.
local Design = require "sandbox.native.sobol"
local Frame = require "sandbox.frame"
local Grid = require "sandbox.engine.grid"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local group_knobs = require "sandbox.experiments.groups"
local limits = require "sandbox.experiments.limits"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local measure = require "sandbox.engine.measure"
local plots = require "sandbox.experiments.plots"
local reliability = require "sandbox.engine.reliability"
local resumable = require "sandbox.engine.resumable"
local selection = require "sandbox.engine.selection"
local statistics = require "sandbox.engine.statistics"
local text = require "sandbox.base.text"

local SUMS_PER_ROW = 200 -- about: see Variance in src/numeric/variance.h
local TRIALS_FOR_STATISTICS = 100 -- one trial has no percentiles

local FEW_VALUES = 16 -- of a knob: then cases often repeat

local NAMES = {
  "knob",
  "metric",
  "first",
  "total",
  "firstLow",
  "firstHigh",
  "totalLow",
  "totalHigh",
  "status",
}

---@param plan Plan
---@param selected Probe[]
---@param groups integer
---@param samples integer
---@return Design
local function run_design(plan, selected, groups, samples)
  local design, round = Design.new(selected, #plan.metrics, plan.seed), groups + 2
  local function sample_of(case) return (case - 1) // round + 1 end
  -- A sample's cases share their trials, or noise alone would look like the effect of every knob.
  local list = {
    count = samples * round,
    width = #selected,
    per_round = not plan.seeds and round or nil,
    together = round,
    may_repeat = lists.find(
      selected,
      function(probe) return probe.max - probe.min < FEW_VALUES and probe.is_whole end
    ) ~= nil,
    facts = function()
      local function spell(probe)
        return ("%d %d %a %a"):format(probe.slot, probe.group, probe.min, probe.max)
      end
      return lists.join(lists.map(selected, spell), { tostring(samples) })
    end,
    fill = function(job, first, count) design:fill(job, sample_of(first), count // round) end,
  }
  local metrics = selection.snapshot(plan)
  resumable.rows(plan, list, function(rows, block)
    if metrics ~= selection.snapshot(plan) then
      design:widen(Grid.sources(metrics, plan.metrics))
      metrics = selection.snapshot(plan)
    end
    design:add(rows, sample_of(block.first_case), block.cases // round, block.trials)
  end)
  return design
end

---Indices cannot know of a jackpot that never came up, so as many trials look for one at the
---working point.
---@param plan Plan
---@param samples integer
local function find_long_shots(plan, samples)
  if plan.exact or plan.seeds or not plan.model.definition.calls_lua or #plan.metrics == 0 then
    return
  end
  local own = selection.aside(plan)
  own.trials = samples * plan.trials
  local _, all = fail.refusal(measure.all, own, cases.base, { checks = true })
  if all then reliability.report(own, all[1].own) end
end

---@param row table
---@param tolerance number
---@param samples integer
---@return string
local function status(row, tolerance, samples)
  if row.count < samples then return row.count == 0 and "undefined" or "partly defined" end
  if not row.total then return "constant" end
  local margin = math.max(
    row.firstHigh - row.first,
    row.first - row.firstLow,
    row.totalHigh - row.total,
    row.total - row.totalLow
  )
  return margin <= tolerance and "converged" or "not converged"
end

---@param rows table[]
---@param wanted string
---@return string[] metrics
local function metrics_with(rows, wanted)
  local names = {}
  for _, row in ipairs(rows) do
    names[row.metric] = names[row.metric] or row.status == wanted or nil
  end
  return lists.keys(names)
end

---@param plan Plan
---@param options Options
---@return Frame
local function sensitivity(plan, options)
  if statistics.are_sampled(plan) and not (options.trials or options.seeds) then
    plan.trials = TRIALS_FOR_STATISTICS
  end
  local selected, names, members = group_knobs(plan.model, options)
  local samples = fail.check_whole("samples", options.samples or 8192, 16, 1 << 30)
  local tolerance = fail.check_positive("tolerance", options.tolerance or 0.05)
  if #selected > Design.most_knobs then
    fail.call(
      "sensitivity: %d knobs is past the limit of %d; name some in knobs",
      #selected,
      Design.most_knobs
    )
  end
  limits.check("sensitivity", #names * #plan.metrics, SUMS_PER_ROW)
  -- All the trials of one sample's cases are held at once.
  local cells = (#names + 2) * math.max(1, #plan.metrics)
  fail.check_whole("trials", plan.trials, 1, limits.MAX_CELLS // cells)

  local design, rows, ranges = run_design(plan, selected, #names, samples), {}, {}
  find_long_shots(plan, samples)
  for _, probe in ipairs(selected) do
    ranges[probe.name] = probe.knob.choices
        and table.move(probe.knob.choices, probe.min + 1, probe.max + 1, 1, {})
      or { min = probe.min, max = probe.max }
  end
  for index, name in ipairs(names) do
    for position, metric in ipairs(plan.metrics) do
      local row = design:indices(index, position, plan.confidence)
      row.knob, row.metric, row.status = name, metric.name, status(row, tolerance, samples)
      if plan.doubts[metric.name] and row.total then row.status = "not converged" end
      rows[#rows + 1] = row
    end
  end

  local loose, constant = metrics_with(rows, "not converged"), metrics_with(rows, "constant")
  if lists.find(loose, function(name) return not plan.doubts[name] end) then
    local message = "the indices of %s have not converged to within %g at %s; raise samples"
    log.warn(message, text.list(loose), tolerance, text.count(samples, "sample"))
  end
  local about = engine.about(plan, {
    summary = {
      samples = samples,
      seed = plan.seed,
      converged = #loose == 0 and not next(plan.doubts),
      groups = members,
      constant = constant,
      ranges = ranges,
    },
    plot = plots.sensitivity,
  })
  local lines = {
    ("%s of seed %d over the knobs' ranges; intervals are %s"):format(
      text.count(samples, "sample"),
      plan.seed,
      engine.spell_confidence(plan.confidence)
    ),
    "first: the share of variance from the knob alone; total: also with other knobs"
      .. (plan.exact and "" or " and luck"),
  }
  if #constant > 0 then
    lines[#lines + 1] = "constant, so without indices: " .. text.list(constant)
  end
  local partial = metrics_with(rows, "partly defined")
  if #partial > 0 then
    local line = "%s: not always defined, and the indices miss what decides that; raise trials"
    lines[#lines + 1] = line:format(text.list(partial))
  end
  about.note = table.concat(lists.join(lines, { engine.caveat(plan) }), "\n")
  return Frame.from_rows(NAMES, rows, about)
end

---@param model Model
---@param options Options?
---@return Frame
return function(model, options)
  local traits = {
    name = "sensitivity",
    options = { "knobs", "groups", "samples", "tolerance" },
    trials = 1,
    grows = true,
  }
  return engine.experiment(model, options, traits, sensitivity)
end
