-- Means and intervals of cases, alone or paired with a base. Memory does not grow with the trials.
local Column = require "sandbox.native.column"
local Grid = require "sandbox.engine.grid"
local Job = require "sandbox.native.job"
local batches = require "sandbox.engine.batches"
local blocks = require "sandbox.engine.blocks"
local cases = require "sandbox.engine.cases"
local lists = require "sandbox.base.lists"
local parcel = require "sandbox.engine.parcel"
local reliability = require "sandbox.engine.reliability"
local statistics = require "sandbox.engine.statistics"
local tally = require "sandbox.native.tally"
local text = require "sandbox.base.text"

local measure = {}

local EXACT_NOISE = 1e-10
local PAIRED_CASES = 8 -- each block repeats the base, so it should serve a few cases

---One metric of one case, or its difference from the base.
---@class Estimate
---@field count integer trials in which it was defined
---@field mean number? nil if there were none
---@field low number? the interval; equal to the mean when exact, nil after one trial
---@field high number?
---@field changed integer for a difference, the trials that differed at all
---@field confidence number? of the interval
---@field error number? the standard error, unless the interval is Wilson's
---@field carriers number? how many trials carry the spread, in effect
---@field interval_at (fun(confidence: number): number?, number?)? if it comes from resampling
---@field metric_limits Metric? which the interval keeps within
---@field unreliable Doubt? why the interval may not hold, if that was checked

---@param plan Plan
---@param metric Metric
---@param tallies Column
---@param position integer
---@param is_difference? boolean
---@return Estimate
function measure.read(plan, metric, tallies, position, is_difference)
  local is_share = metric.kind == "share" and not is_difference
  local count, mean, low, high, changed, error, carriers =
    tally.read(tallies, position, is_share, plan.confidence)
  if plan.exact or (plan.model.definition.randomness == "none" and not is_difference) then
    if is_difference and mean and math.abs(mean) < EXACT_NOISE then
      mean, changed = 0, 0
    end
    return { count = count, mean = mean, low = mean, high = mean, changed = changed }
  elseif low and high and not is_difference then
    low, high = math.max(low, metric.min or low), math.min(high, metric.max or high)
  end
  return {
    count = count,
    mean = mean,
    low = low,
    high = high,
    changed = changed,
    confidence = plan.confidence,
    error = error,
    carriers = carriers,
    metric_limits = not is_difference and metric or nil,
  }
end

---One case's results, by the position of the metric in the plan.
---@class Measured
---@field own Estimate[]
---@field base Estimate[] when paired
---@field delta Estimate[] when paired: over the trials defined in both
---@field asked Asked?
---@field base_asked Asked?

---The longest odds that a case's trials asked for, and the first trial to do so.
---@alias Asked { odds: number, trial: integer }

---@class MeasureOptions
---@field base? Plan pairs each case with this plan's working point, trial by trial
---@field is_enough? fun(measured: Measured, trials: integer): boolean for one case: ends it early
---@field trials_at_once? integer
---@field keep? fun(block: Block, rows: Column, base: Column) sees the trials of a fixed plan
---@field checks? boolean whether to find the estimates that are unreliable

---@param tallies Grid of some cases, as `tally.fold` lays them out
---@param count integer of those cases
---@param base Plan?
---@return Measured[]
local function read_cases(tallies, count, base)
  local plan, cells = tallies.plan, tallies:cells()
  local function read(owner, row, is_difference)
    return lists.map(
      owner.metrics,
      function(metric, position)
        return measure.read(owner, metric, cells, row * #plan.metrics + position, is_difference)
      end
    )
  end
  local function asked(row)
    for position = 1, #plan.metrics do
      local odds, trial = tally.longest_odds(cells, row * #plan.metrics + position)
      if odds then return { odds = odds, trial = trial } end
    end
  end
  local shared, measured = base and { base = read(base, 0), base_asked = asked(0) }, {}
  for case = 1, count do
    local row = base and 2 * case - 1 or case - 1
    measured[case] = { own = read(plan, row), asked = asked(row) }
    if shared then
      measured[case].delta = read(plan, row + 1, true)
      measured[case].base, measured[case].base_asked = shared.base, shared.base_asked
    end
  end
  return measured
end

---A function that tallies one block's trials.
---@param plan Plan
---@param list Cases
---@param base Plan?
---@param tallies Grid
---@param copies Column[] of the block's rows and the base's, where those are wanted
---@return fun(block: Block): boolean has_learnt
local function tallier(plan, list, base, tallies, copies)
  local run, job = batches.runner(plan, list)
  local run_base, base_job = batches.runner(base or plan, cases.base)
  local function note_odds(row, odds, trial)
    for position = 1, odds and #plan.metrics or 0 do
      tally.set_longest_odds(tallies:cells(), row * #plan.metrics + position, odds, trial)
    end
  end
  local rows, base_rows, base_trial
  return function(block)
    local base_has_learnt, has_learnt, cells
    if base and base_trial ~= block.first_trial then
      cells, base_has_learnt =
        run_base(1, 1, block.first_trial, block.trials, base_rows and base_rows:cells())
      base_rows, base_trial = Grid.new(plan, block.trials, 1, cells), block.first_trial
    end
    rows, has_learnt = run(block.first_case, block.cases, block.first_trial, block.trials, rows)
    cells = base_rows and base_rows:cells()
    tally.fold(tallies:cells(), rows, block.cases, block.trials, #plan.metrics, cells)
    if copies[1] then copies[1]:paste(1, rows) end
    if copies[2] then copies[2]:paste(1, cells) end
    if base then note_odds(0, base_job:longest_odds(1)) end
    for case = 1, plan.model.definition.calls_lua and block.cases or 0 do
      note_odds(base and 2 * case - 1 or case - 1, job:longest_odds(case))
    end
    return has_learnt or base_has_learnt
  end
end

---@param plan Plan
---@param list Cases
---@param visit fun(measured: Measured, case: integer)
---@param options MeasureOptions
local function each_mean(plan, list, visit, options)
  local base, trials = options.base, options.trials_at_once or blocks.trials_at_once(plan)
  local layout = blocks.layout(plan, list, trials, base and PAIRED_CASES)
  local part = Grid.new(plan, base and 2 * layout.cases + 1 or layout.cases, tally.size)
  local total, waiting, copies = part:copy(), {}, {}
  if options.keep then
    local cells = trials * #plan.metrics
    copies = { Column.new(layout.cases * cells), base and Column.new(cells) }
  end

  local checks = options.checks and not plan.exact and not Job.is_in_trial()
  local check = checks and reliability.checker(plan, list, base)
  local function trials_by(block) return block.first_trial + block.trials - plan.first_trial end
  local function deliver(tallies, block, receive)
    for case, measured in ipairs(read_cases(tallies, block.cases, base)) do
      if check then check(measured, block.first_case + case - 1, trials_by(block)) end
      (receive or visit)(measured, block.first_case + case - 1)
    end
  end
  local function collect(block)
    tally.merge(total:cells(), part:cells(), block.is_first)
    if options.keep then options.keep(block, copies[1], copies[2]) end
    local is_enough
    if options.is_enough then
      deliver(total, block, function(one) is_enough = options.is_enough(one, trials_by(block)) end)
    end
    if not (block.is_last or is_enough) then return false end
    if plan.grows then
      table.insert(waiting, { total:copy(), block })
    else
      deliver(total, block)
    end
    return is_enough
  end
  local task = {
    layout = layout,
    buffer = function() return part:cells() end,
    work = tallier(plan, list, base, part, copies),
    collect = collect,
    progress = function(share)
      if not options.is_enough then plan.progress:update(share) end
    end,
  }
  blocks.run(parcel.with(task, plan, copies))
  for _, finished in ipairs(waiting) do
    deliver(table.unpack(finished))
  end
end

---Calls `visit` for each case, in order. If the plan grows, that waits until all have been run.
---@param plan Plan
---@param list Cases
---@param visit fun(measured: Measured, case: integer)
---@param options? MeasureOptions
function measure.each(plan, list, visit, options)
  if not statistics.are_sampled(plan) then return each_mean(plan, list, visit, options or {}) end
  statistics.each(each_mean, plan, list, visit, options or {})
end

---@param plan Plan
---@param list Cases
---@param options? MeasureOptions
---@return Measured[]
function measure.all(plan, list, options)
  local all = {}
  measure.each(plan, list, function(measured, case) all[case] = measured end, options)
  return all
end

---A test of whether the working point's trials look at a knob.
---@param plan Plan
---@return fun(knob: Knob): boolean
function measure.usage(plan)
  local run, job = batches.runner(plan, cases.base, true)
  local layout = blocks.layout(plan, cases.base, blocks.trials_at_once(plan))
  local rows
  for number = 1, layout.count do
    local block = layout.block(number)
    rows = run(1, 1, block.first_trial, block.trials, rows)
  end
  return function(knob) return job:has_used(knob.slot) end
end

---Whether some trials define a metric in only one of two paired cases. The difference then says
---nothing of those trials.
---@param measured Measured
---@param position integer
---@return boolean
function measure.is_partly_paired(measured, position)
  local pairs_count = measured.delta[position].count
  return pairs_count < math.max(measured.base[position].count, measured.own[position].count)
end

---Whether two cases' own intervals lie apart: all that can be said where pairing sees nothing.
---@param measured Measured
---@param position integer
---@return boolean
function measure.are_apart(measured, position)
  local base, own = measured.base[position], measured.own[position]
  return base.low ~= nil and own.low ~= nil and (base.high < own.low or own.high < base.low)
end

---The note for metrics that were only partly paired, if there are any.
---@param names table<string, true>
---@return string?
function measure.pairing_note(names)
  local note = "%s: defined in different trials on each side; delta uses only those in both"
  return next(names) and note:format(text.list(lists.keys(names)))
end

---Whether a difference's interval leaves out 0.
---@param delta Estimate
---@return boolean
function measure.is_significant(delta)
  if not delta.low then return false end
  return delta.low > 0 or delta.high < 0
end

return measure
