-- Cuts an experiment into blocks and gets them done, here or in workers. The cuts do not depend on
-- `--jobs` and results are taken in order, so every count of jobs gives the same bytes.
local Column = require "sandbox.native.column"
local Grid = require "sandbox.engine.grid"
local Job = require "sandbox.native.job"
local Run = require "sandbox.run"
local Workers = require "sandbox.native.workers"
local batches = require "sandbox.engine.batches"
local cache = require "sandbox.engine.cache"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local parcel = require "sandbox.engine.parcel"
local process = require "sandbox.native.process"
local remember = require "sandbox.engine.remember"
local selection = require "sandbox.engine.selection"
local tally = require "sandbox.native.tally"

local blocks = {}

local WANTED_BLOCKS = 64 -- enough to share out evenly
local CELLS = 1 << 15 -- of a block's rows or settings, to stay in the cache
local MOST_CELLS = 1 << 22 -- when one case alone has more
local WORTH_SHARING_SECONDS = 10 * Workers.start_seconds

---@class Block
---@field first_case integer
---@field cases integer
---@field first_trial integer
---@field trials integer
---@field is_first boolean of the blocks with these cases
---@field is_last boolean

---@class Layout
---@field cases integer the most in a block
---@field trials integer
---@field count integer how many blocks there are
---@field block fun(number: integer): Block

---@param value integer
---@param low integer
---@param high integer
local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

---Sums are rounded block by block, so this cut decides their last digits: it must never change.
---@param plan Plan
---@return integer
function blocks.trials_at_once(plan)
  local most = clamp(MOST_CELLS // math.max(1, #plan.metrics), 1, 4096)
  local fewest = plan.model.definition.fewest_trials_at_once or 16
  return math.min(plan.trials, most, math.max(fewest, plan.trials // WANTED_BLOCKS))
end

---@param plan Plan
---@param cases Cases
---@param trials integer in a block
---@param fewest_cases? integer in a block
---@return Layout
function blocks.layout(plan, cases, trials, fewest_cases)
  local runs, round = (plan.trials - 1) // trials + 1, cases.together or 1
  local room = CELLS // math.max(1, trials * #plan.metrics, cases.width)
  local share =
    math.max(cases.count * math.min(runs, WANTED_BLOCKS) // WANTED_BLOCKS, fewest_cases or 1)
  local at_once = math.max(1, math.min(share, room, cases.most or room, cases.count) // round)
    * round
  local function block(number)
    local skipped, done = (number - 1) // runs * at_once, (number - 1) % runs * trials
    local used_up = cases.per_round and (skipped + (cases.skipped or 0)) // round * plan.trials or 0
    return {
      first_case = skipped + 1,
      cases = math.min(at_once, cases.count - skipped),
      first_trial = plan.first_trial + used_up + done,
      trials = math.min(trials, plan.trials - done),
      is_first = done == 0,
      is_last = done + trials >= plan.trials,
    }
  end
  local count = ((cases.count - 1) // at_once + 1) * runs
  return { cases = at_once, trials = trials, count = count, block = block }
end

---@class Task
---@field layout { count: integer, block: fun(number: integer): any }
---@field buffer fun(): Column all that `work` hands to `collect`
---@field work fun(block: Block): boolean? may run in another process; true if it learnt a metric
---@field collect fun(block: Block): boolean? true ends the task early
---@field progress fun(share: number)
---@field keeps_reads boolean? whether `work` itself records the files that its trials read

---@param first integer
---@param last integer
---@param work fun(number: integer)
---@param task Task
---@return Workers?
local function start_workers(first, last, work, task)
  local run = Run.current()
  local jobs = math.min(run.settings.jobs, last - first + 1, 256) --[[@as integer]]
  if jobs < 2 or Job.is_in_trial() or Workers.is_worker() then return nil end
  local workers, why_not = Workers.start(jobs, first, last, work, task.buffer())
  if why_not and not run.has_lacked_workers then
    run.has_lacked_workers = true
    log.note("running on one core: %s", why_not)
  end
  return workers
end

---Starts alone, and calls in workers once the rest looks long enough to repay them.
---@param task Task
function blocks.run(task)
  local layout, started = task.layout, process.now()
  ---@return boolean? has_learnt of a metric, or of a file that the cache's keys must cover
  local function work(number)
    local reads = cache.read_count()
    return task.work(layout.block(number)) or (cache.read_count() > reads and not task.keeps_reads)
  end
  local function work_apart(number)
    if work(number) then fail.exit() end -- any error hands the block back, for the parent to learn
  end
  local function collect(number)
    task.progress(number / layout.count)
    return task.collect(layout.block(number)) or number == layout.count
  end

  local done = 0
  while done < layout.count do
    done = done + 1
    work(done)
    if collect(done) then return end
    local elapsed = process.now() - started
    local rest = elapsed / done * (layout.count - done)
    if math.min(rest, 10 * elapsed) > WORTH_SHARING_SECONDS then break end
  end

  ---Workers know only what was known when they began, so anything learnt needs new workers.
  local function share_out(first)
    local workers <close> = start_workers(first, layout.count, work_apart, task)
    for number = first, layout.count do
      local has_learnt = not (workers and workers:receive()) and work(number)
      if collect(number) then return nil end
      if has_learnt then return number + 1 end
    end
  end
  local first = done + 1 ---@type integer?
  while first do
    first = share_out(first)
  end
end

---Hands the rows of every block to `collect`, in order. Each has the plan's metrics of that moment.
---@param plan Plan
---@param cases Cases
---@param collect fun(rows: Column, block: Block)
function blocks.rows(plan, cases, collect)
  local trials = cases.together and plan.trials or blocks.trials_at_once(plan)
  local layout = blocks.layout(plan, cases, trials)
  local run = plan.exact and cases.may_repeat and remember(plan, cases, batches.runner)
    or batches.runner(plan, cases)
  local rows = Grid.new(plan, layout.cases * layout.trials)
  local task = {
    layout = layout,
    buffer = function() return rows:cells() end,
    work = function(block)
      local filled, has_learnt =
        run(block.first_case, block.cases, block.first_trial, block.trials, rows:cells())
      if has_learnt and #filled > 0 then rows:cells():paste(1, filled) end
      return has_learnt
    end,
    collect = function(block) collect(rows:cells(), block) end,
    progress = function(share) plan.progress:update(share) end,
  }
  blocks.run(parcel.with(task, plan))
end

---Every trial of every case, as a column for each metric.
---@param plan Plan
---@param cases Cases of which there is one, unless the plan is exact
---@param rows_of? function in place of `blocks.rows`
---@return Column[]
function blocks.columns(plan, cases, rows_of)
  local length, metrics, columns = cases.count * plan.trials, {}, {}
  rows_of = rows_of or blocks.rows
  rows_of(plan, cases, function(rows, block)
    if metrics ~= selection.snapshot(plan) then
      columns = lists.map(Grid.sources(metrics, plan.metrics):list(), function(source)
        if source >= 0 then return columns[source] or Column.new(length) end
        return tally.widen(columns[-source], length, 1, Column.from { -1 }, 1)
      end)
      metrics = selection.snapshot(plan)
    end
    local first = block.first_case + block.first_trial - plan.first_trial
    rows:scatter(columns, first, block.cases * block.trials)
  end)
  return columns
end

return blocks
