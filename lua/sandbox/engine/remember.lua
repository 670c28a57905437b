-- An exact case always gives the same row, so one that has been run is not run again.
local Column = require "sandbox.native.column"
local Grid = require "sandbox.engine.grid"

local MOST_CELLS = 1 << 20 -- of rows and settings: then it forgets them, and starts afresh

---@param plan Plan
---@param list Cases
---@param make_runner fun(plan: Plan, list: Cases): Runner, Job
---@return Runner
return function(plan, list, make_runner)
  local seen, known, count = {}, Grid.new(plan, 0), 0
  local places, fresh = Column.new(0), 0 -- of the batch in hand
  local function fill(job, first, some)
    list.fill(job, first, some)
    places, fresh = job:drop_seen(seen, count)
  end
  local run, job = make_runner(plan, { count = list.count, width = list.width, fill = fill })

  return function(first_case, cases, first_trial, _, column)
    if count * (#plan.metrics + 2 * list.width) > MOST_CELLS then
      seen, count = {}, 0
    end
    local rows, has_learnt = run(first_case, cases, first_trial, 1, column)
    local width = #plan.metrics
    if count + fresh > known.rows then known = known:copy(2 * (count + fresh)) end
    if fresh * width > 0 then
      known:cells():paste(count * width + 1, rows:slice(1, fresh * width))
    end
    count = count + fresh
    job.take_rows(rows, known:cells(), places, width)
    return rows, has_learnt
  end
end
