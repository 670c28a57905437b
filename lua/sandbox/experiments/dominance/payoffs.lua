-- Measures a payoff matrix. Each cell is run once; within a situation every option plays the same
-- trials, so each pair of them also gets a paired difference.
local Column = require "sandbox.native.column"
local blocks = require "sandbox.engine.blocks"
local cases = require "sandbox.engine.cases"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local statistics = require "sandbox.engine.statistics"
local tally = require "sandbox.native.tally"
local text = require "sandbox.base.text"

local UNSET = 0 / 0 -- as a kernel reads it
local MOST_PAIRS = 1000000
local CELLS = 1 << 17 -- of one situation's rows at a time; sums are rounded by this cut

---@class dominance.Payoffs
---@field cell fun(option: integer, situation: integer): Estimate
---@field lead fun(option: integer, rival: integer, situation: integer): Estimate option less rival

---@param model Model
---@param options dominance.Side
---@param against dominance.Side
---@return Cases cases by situation, then option
local function list_cases(model, options, against)
  local list, chosen = {}, options.knob --[[@as Knob]]
  for _, situation in ipairs(against.changes) do
    if situation[chosen.name] ~= nil then
      fail.call("against: %s holds the options, so a situation cannot set it", chosen.name)
    end
    for _, option in ipairs(options.changes) do
      local settings = {}
      for name, value in pairs(lists.merge(situation, option)) do
        local found = model.definition.knobs:get(name)
        settings[found.slot] = knob.encode(found, value) or UNSET
      end
      list[#list + 1] = settings
    end
  end
  return lists.merge(cases.from_list(model, list), { together = #options.changes })
end

---@param plan Plan
---@param options dominance.Side
---@param against dominance.Side
---@return dominance.Payoffs
return function(plan, options, against)
  local count = #options.labels
  if count * count * #against.labels > MOST_PAIRS then
    local size = ("%d options in %s"):format(count, text.count(#against.labels, "situation"))
    fail.call("dominance: %s make more than the limit of 1,000,000 comparisons", size)
  end
  local list = list_cases(plan.model, options, against)
  local part = Column.new((2 * count + 1) * tally.size)
  ---For each case as the base: its tally, then each option's, alone and less the base.
  local totals = {}
  local keeper = statistics.are_sampled(plan) and statistics.keeper(plan)

  local function fold(rows, block)
    local trials = block.trials
    if keeper then
      keeper:add(rows, block)
      rows = keeper:own_rows(rows, block)
    end
    for first = 0, block.cases - 1, count do
      local situation = rows:slice(first * trials + 1, (first + count) * trials)
      for base = 1, count do
        local own = situation:slice((base - 1) * trials + 1, base * trials)
        local case = block.first_case + first + base - 1
        tally.fold(part, situation, count, trials, 1, own)
        if totals[case] then tally.merge(totals[case], part, false) end
        totals[case] = totals[case] or part:slice()
      end
    end
  end
  for done = 0, plan.trials - 1, CELLS // count do
    local trials = math.min(CELLS // count, plan.trials - done)
    local some = lists.merge(
      keeper and keeper.plan or plan,
      { first_trial = plan.first_trial + done, trials = trials }
    )
    plan.progress:stage(done / plan.trials, (done + trials) / plan.trials)
    blocks.rows(some, list, fold)
  end

  local metric, resampled = plan.metrics[1], {}
  if keeper then
    for case = 1, list.count do
      resampled[case] = keeper:resample(case)[1]
      keeper:drop(case)
    end
  end
  ---@param option integer? the one that leads the base
  local function read(base, situation, option)
    local before = (situation - 1) * count
    local estimate = measure.read(
      plan,
      metric,
      totals[before + base],
      option and 2 * option + 1 or 1,
      option ~= nil
    )
    if not keeper then return estimate end
    local own, rival = resampled[before + (option or base)], option and resampled[before + base]
    return statistics.estimate(metric, estimate, plan.trials, own, rival)
  end
  local payoffs = {}
  function payoffs.cell(option, situation) return read(option, situation) end
  function payoffs.lead(option, rival, situation) return read(rival, situation, option) end
  return payoffs
end
