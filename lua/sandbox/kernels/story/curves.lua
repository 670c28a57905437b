-- Every variable's band by step, from the same plays, as far as any of the bands still moves.
local kit = require "sandbox.kit"
local plots = require "sandbox.kernels.story.plots"

local Frame, engine, lists, percentiles = kit.Frame, kit.engine, kit.lists, kit.percentiles

local NAMES = { "var", "step", "mean", "low", "high", "p5", "p50", "p95" }

---@param rows table[]
---@return integer step the last at which a band changes
local function last_change(rows)
  local last = 1
  for index = 2, #rows do
    local row, before = rows[index], rows[index - 1]
    if row.p5 ~= before.p5 or row.p50 ~= before.p50 or row.p95 ~= before.p95 then
      last = math.max(last, row.step)
    end
  end
  return last
end

---@param plan Plan
---@return Frame
local function curves(plan)
  local metrics = plan.model.definition.metrics:matches "value"
  local rows = percentiles(plan, metrics) --[[@as table[] ]]
  for _, row in ipairs(rows) do
    row.var, row.step = row.metric:sub(#"value." + 1), row.index
  end
  rows = lists.filter(rows, function(row) return row.count > 0 end)
  local last = last_change(rows)
  rows = lists.filter(rows, function(row) return row.step <= last end)
  return Frame.from_rows(NAMES, rows, engine.about(plan, { plot = plots.curves }))
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
return function(story, options)
  local traits = { name = "curves", needs_trials = true }
  return engine.experiment(story, engine.sampling(options), traits, curves)
end
