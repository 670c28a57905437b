-- Metrics that have no value in a single trial: percentiles, `sd`, and functions of other metrics'
-- means. An exact batch gives them itself. When sampled, they come from all of a case's trials, and
-- their intervals from resampling those.
local Column = require "sandbox.native.column"
local Distribution = require "sandbox.native.distribution"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local selection = require "sandbox.engine.selection"
local text = require "sandbox.base.text"

local statistics = {}

statistics.EXACT_BINS = 1 << 21
statistics.MOST_CASES = 16 -- at a time, as each may hold 2 MB for a percentile
local SAMPLED_BINS = 4096
local RESAMPLES, RESAMPLES_OF_MEANS = 1000, 200 -- the latter each call a Lua function
local FEW_GROUPS = 0.8 -- of each tail is left out: with 64 groups, Student's t is that much wider
local FEWEST_BEYOND = 10 -- trials, for a percentile's interval to hold
-- Resampling makes too little of how an `sd` varies when few trials carry the spread. With so many
-- of them its interval is doubled, which restores its coverage on skewed dice and waits.
local SD_CARRIERS = 16
local FEWEST_FOR_SD, HEAVY_SKEW = 100, 6 -- carriers; the square of a skewness that asks for them
local GROWTH = 1.05 -- of the trials, between looks at whether there are enough

---@param plan Plan
---@return Metric?
function statistics.first(plan) return lists.find(plan.metrics, selection.needs_all_trials) end

---@param plan Plan
---@return boolean
function statistics.are_sampled(plan) return not plan.exact and statistics.first(plan) ~= nil end

---For an experiment that shows single trials.
---@param plan Plan
---@param name string the experiment's
function statistics.refuse(plan, name)
  local metric = statistics.first(plan)
  if not metric then return end
  fail.call("%s: %s has no value in a single trial; use run or sweep for it", name, metric.name)
end

---What an exact batch must fill for the plan's percentiles and `sd`s, by position.
---@param plan Plan
---@return table<integer, Distribution>?
function statistics.outcomes(plan)
  local outcomes = {}
  for position, metric in ipairs(plan.metrics) do
    local statistic = metric.statistic
    local bins = statistic == "sd" and 0 or statistics.EXACT_BINS
    outcomes[position] = statistic
      and Distribution.new { statistic = statistic, bins = bins, is_exact = true }
  end
  return next(outcomes) and outcomes
end

---Keeps the trials of some cases, for a plan's statistics.
---@class Keeper
---@field plan Plan with the metrics that those need after its own
---@field private metrics Metric[] its own
---@field private sources table<string[], integer> for each `from`, the position before its first
---@field private kept table<any, table<integer, Distribution>> by case, then position
---@field private groups Column
local Keeper = {}
Keeper.__index = Keeper

---@param plan Plan
---@return Keeper
function statistics.keeper(plan)
  local metrics, sources = lists.join(plan.metrics), {}
  for _, metric in ipairs(plan.metrics) do
    if metric.statistic == 0 or metric.statistic == 1 then
      fail.call(
        '%s: trials cannot show the very end; use method = "exact", or p0.1 or p99.9',
        metric.name
      )
    elseif metric.from and not sources[metric.from] then
      sources[metric.from] = #metrics
      lists.append(metrics, selection.select(plan.model, metric.from))
    end
  end
  return setmetatable({
    plan = lists.merge(plan, { metrics = metrics, grows = false }),
    metrics = plan.metrics,
    sources = sources,
    kept = {},
    groups = Distribution.draw_groups(plan.seed, RESAMPLES),
  }, Keeper)
end

---Takes in a block of rows. A case is known by its number.
---@param rows Column
---@param block { first_case: integer, cases: integer, first_trial: integer, trials: integer }
function Keeper:add(rows, block)
  local metrics = self.plan.metrics
  for offset = 0, block.cases - 1 do
    local kept = self.kept[block.first_case + offset] or {}
    self.kept[block.first_case + offset] = kept
    for position, metric in ipairs(metrics) do
      if metric.statistic or position > #self.metrics then
        local bins = type(metric.statistic) == "number" and SAMPLED_BINS or 0
        kept[position] = kept[position]
          or Distribution.new { statistic = metric.statistic, bins = bins, resamples = true }
        local first = offset * block.trials * #metrics + position
        kept[position]:add(rows, first, #metrics, block.trials, block.first_trial)
      end
    end
  end
end

---A block's rows without the metrics that only statistics need.
---@param rows Column
---@param block Block
---@return Column
function Keeper:own_rows(rows, block)
  local width, own_width = #self.plan.metrics, #self.metrics
  if width == own_width then return rows end
  local own = Column.new(block.cases * block.trials * own_width)
  for row = 0, block.cases * block.trials - 1 do
    own:paste(row * own_width + 1, rows:slice(row * width + 1, row * width + own_width))
  end
  return own
end

---@param case integer
function Keeper:drop(case)
  for _, distribution in next, self.kept[case] do
    distribution:clear()
  end
  self.kept[case] = nil
end

---A statistic in each resample, of which the first is the trials as they fell.
---@class Resampled
---@field values Column
---@field count integer of the trials that it rests on

---Gives each `of_means` of a `from` the same table, so that they can share their work.
---@param case integer
---@param from string[]
---@param count integer
---@param resampled table<integer, Resampled> gains those metrics
---@private
function Keeper:resample_means(case, from, count, resampled)
  local kept, before, own = self.kept[case], self.sources[from], {}
  local means = lists.map(
    from,
    function(_, i) return kept[before + i]:resample(self.groups, count) end
  )
  for position, metric in ipairs(self.metrics) do
    if metric.from == from then
      resampled[position] = { values = Column.new(count), count = kept[before + 1]:weight() }
      own[#own + 1] = position
    end
  end
  for row = 1, count do
    local values = lists.map(means, function(column) return column:get(row) or (0 / 0) end)
    for _, position in ipairs(own) do
      resampled[position].values:set(row, self.metrics[position].of_means(values))
    end
  end
end

---@param case integer
---@param most? integer resamples
---@return table<integer, Resampled> by position
function Keeper:resample(case, most)
  local resampled = {}
  for position, metric in ipairs(self.metrics) do
    local kept = self.kept[case][position]
    if kept then
      resampled[position] =
        { values = kept:resample(self.groups, most or RESAMPLES), count = kept:weight() }
    elseif metric.from and not resampled[position] then
      self:resample_means(case, metric.from, most or RESAMPLES_OF_MEANS, resampled)
    end
  end
  return resampled
end

---A percentile rests on the trials that lie beyond it. Heavy tails do it no harm.
---@param share number
---@param count integer of the trials that define the metric
---@param trials integer
---@return Doubt?
local function doubt_of_percentile(share, count, trials)
  local beyond = count * math.min(share, 1 - share)
  if beyond >= FEWEST_BEYOND - 1e-9 then return nil end
  local cause = ("only about %s of %s lie beyond it"):format(
    text.number(beyond, 2),
    text.count(count, "trial")
  )
  return { cause = cause, needed = trials * 2 * FEWEST_BEYOND / beyond }
end

---An `sd` squares a heavy tail, and so needs more trials in it than a mean does.
---@param estimate Estimate of the mean
---@param trials integer
---@return Doubt?
local function doubt_of_sd(estimate, trials)
  local carriers = estimate.error and estimate.carriers or math.huge
  if carriers >= math.min(FEWEST_FOR_SD, estimate.count / HEAVY_SKEW) then
    return estimate.unreliable
  end
  local cause = ("most of the spread comes from about %s"):format(
    text.count(math.ceil(carriers), "trial")
  )
  return { cause = cause, needed = trials * 2 * FEWEST_FOR_SD / carriers }
end

---Puts a statistic, or its difference from a base, in place of the mean of its trials.
---@param metric Metric
---@param estimate Estimate of that mean
---@param trials integer
---@param own Resampled
---@param base? Resampled
---@return Estimate
function statistics.estimate(metric, estimate, trials, own, base)
  local stretch = metric.statistic == "sd"
      and 1 + SD_CARRIERS / math.max(estimate.carriers or math.huge, SD_CARRIERS)
    or 1
  local function read(confidence)
    local tail = FEW_GROUPS * (1 - confidence) / 2
    local value, low, high = Distribution.interval(own.values, base and base.values, tail)
    if not value or stretch == 1 then return value, low, high end
    low, high = value - stretch * (value - low), value + stretch * (high - value)
    return value, base and low or math.max(0, low), high
  end
  local value, low, high = read(estimate.confidence or 0.95)
  local fewest = math.min(own.count, (base or own).count)
  -- Each side's statistic uses all of its own trials, so no trial is lost by pairing.
  local count = value and math.max(own.count, (base or own).count) or 0
  local result = { count = count, mean = value, changed = estimate.changed }
  if base and value then
    local _, least, most = read(1)
    result.changed = least == 0 and most == 0 and 0 or count
  end
  if not value or fewest < 2 then return result end
  result.low, result.high, result.confidence = low, high, estimate.confidence or 0.95
  function result.interval_at(confidence) return select(2, read(confidence)) end
  result.unreliable = metric.statistic == "sd" and doubt_of_sd(estimate, trials) or nil
  if type(metric.statistic) == "number" then
    result.unreliable = doubt_of_percentile(metric.statistic --[[@as number]], fewest, trials)
  end
  return result
end

---`measure.each` for a plan with statistics.
---@param each function the same for plain means
---@param plan Plan
---@param list Cases
---@param visit fun(measured: Measured, case: integer)
---@param options MeasureOptions
function statistics.each(each, plan, list, visit, options)
  local keeper, base = statistics.keeper(plan), options.base and statistics.keeper(options.base)
  local done, base_done, base_resampled, next_look = 0, 0, nil, 0

  local function amend(measured, case)
    base_resampled = base_resampled or base and base:resample(1)
    local function own_only(all) return all and lists.first(all, #plan.metrics) end
    local own, bases, delta =
      own_only(measured.own), own_only(measured.base), own_only(measured.delta)
    for position, resampled in pairs(keeper:resample(case)) do
      local metric, paired = plan.metrics[position], base_resampled and base_resampled[position]
      own[position] = statistics.estimate(metric, own[position], done, resampled)
      if paired then
        bases[position] = statistics.estimate(metric, bases[position], done, paired)
        delta[position] = statistics.estimate(metric, delta[position], done, resampled, paired)
      end
    end
    return lists.merge(measured, { own = own, base = bases, delta = delta })
  end

  local settings = lists.merge(options, { base = base and base.plan })
  function settings.keep(block, rows, base_rows)
    done = block.first_trial + block.trials - plan.first_trial
    keeper:add(rows, block)
    if base and block.first_trial - plan.first_trial == base_done then -- just once
      base:add(base_rows, lists.merge(block, { first_case = 1, cases = 1 }))
      base_done, base_resampled = base_done + block.trials, nil
    end
  end
  if options.is_enough then
    function settings.is_enough(measured)
      if done < math.min(next_look, plan.trials) then return false end
      next_look = done * GROWTH
      return options.is_enough(amend(measured, 1), done)
    end
  end
  local function deliver(measured, case)
    visit(amend(measured, case), case)
    keeper:drop(case)
  end
  each(keeper.plan, lists.merge(list, { most = statistics.MOST_CASES }), deliver, settings)
end

---`blocks.rows` for cases that have all their trials in one block, where only each case's mean will
---be used: a statistic's value stands in every trial.
---@param rows_of function the same for plain means
---@param plan Plan
---@param list Cases
---@param collect fun(rows: Column, block: Block)
function statistics.rows(rows_of, plan, list, collect)
  if not statistics.are_sampled(plan) then return rows_of(plan, list, collect) end
  local keeper = statistics.keeper(plan)
  rows_of(keeper.plan, list, function(rows, block)
    keeper:add(rows, block)
    rows = keeper:own_rows(rows, block)
    for offset = 0, block.cases - 1 do
      for position, resampled in pairs(keeper:resample(block.first_case + offset, 1)) do
        local value = resampled.values:get(1)
        for row = offset * block.trials, (offset + 1) * block.trials - 1 do
          rows:set(row * #plan.metrics + position, value)
        end
      end
      keeper:drop(block.first_case + offset)
    end
    collect(rows, block)
  end)
end

return statistics
