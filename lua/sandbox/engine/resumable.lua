-- `measure.each` and `blocks.rows` for long experiments: they serve `--cache` and `--shard`.
local Column = require "sandbox.native.column"
local Grid = require "sandbox.engine.grid"
local blocks = require "sandbox.engine.blocks"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local parts = require "sandbox.engine.parts"
local statistics = require "sandbox.engine.statistics"
local tally = require "sandbox.native.tally"

local resumable = { join = parts.join }

local FIELDS = { "count", "mean", "low", "high", "changed" }
local MOST_PAIRED = 8 -- cases in a part, which repeats the base, while that leaves 16 parts

---As `blocks.rows`, with a sampled statistic's value in every trial.
---@param plan Plan
---@param list Cases
---@param collect fun(rows: Column, block: Block)
function resumable.rows(plan, list, collect)
  local function rows_of(some, take) statistics.rows(blocks.rows, plan, some, take) end
  local work = { facts = { "rows" } }
  function work.compute(some, keep)
    rows_of(some, function(rows, block)
      local length = block.cases * block.trials * #plan.metrics
      keep(rows:slice(1, length), block)
    end)
  end
  function work.receive(rows, notes, metrics, skipped)
    local block = {}
    for name, value in pairs(notes) do
      block[name] = math.type(value) and math.tointeger(value) or value
    end
    block.first_case = block.first_case + skipped
    local sources = Grid.sources(metrics, plan.metrics)
    collect(tally.widen(rows, block.cases * block.trials, #metrics, sources, 1), block)
  end
  parts.serve(plan, list, work, function() rows_of(list, collect) end)
end

---The estimate of a metric that was not yet known: undefined, or 0 where its sibling was defined.
---@param plan Plan
---@param sibling Estimate?
---@param is_difference boolean
---@return Estimate
local function estimate_unseen(plan, sibling, is_difference)
  if not sibling or sibling.count == 0 then
    return { count = 0, changed = sibling and sibling.changed or 0 }
  end
  local is_certain = plan.exact or is_difference
  local high = is_certain and 0 or select(2, tally.wilson(0, sibling.count, plan.confidence))
  return { count = sibling.count, mean = 0, low = 0, high = high, changed = 0 }
end

---@param all Measured[]
---@param sides string[]
---@return Column cells by case, side, metric and field
---@return table notes
local function pack(all, sides)
  local cells, at, doubts = Column.new(#all * #sides * #all[1].own * #FIELDS), 0, {}
  for _, measured in ipairs(all) do
    for _, side in ipairs(sides) do
      for _, estimate in ipairs(measured[side]) do
        doubts[tostring(at)] = estimate.unreliable
        for index, field in ipairs(FIELDS) do
          cells:set(at + index, estimate[field])
        end
        at = at + #FIELDS
      end
    end
  end
  return cells, { cases = #all, doubts = doubts }
end

---@param cells Column
---@param notes table
---@param at integer how many cells come before it
---@return Estimate
local function unpack(cells, notes, at)
  local estimate = { unreliable = next(notes.doubts) and notes.doubts[tostring(at)] }
  for index, field in ipairs(FIELDS) do
    estimate[field] = cells:get(at + index)
  end
  return estimate
end

---As `measure.each`. From the cache, an estimate has only its figures and its `unreliable`.
---@param plan Plan
---@param list Cases
---@param visit fun(measured: Measured, case: integer)
---@param options { base: Plan?, checks: boolean? }
---@return boolean is_received see `parts.serve`
function resumable.each(plan, list, visit, options)
  local base = options.base
  local sides = base and { "own", "base", "delta" } or { "own" }
  local work = {
    facts = { base and base.model.point:bytes() or "alone" },
    fewest = base and math.min(list.count // 16, MOST_PAIRED),
    compute = function(some, keep) keep(pack(measure.all(plan, some, options), sides)) end,
  }
  function work.receive(cells, notes, metrics, skipped)
    local sources, done = Grid.sources(metrics, plan.metrics):list(), 0
    for case = 1, math.tointeger(notes.cases) do
      local measured = {}
      for _, side in ipairs(sides) do
        measured[side] = lists.map(sources, function(source)
          local at = (done + math.abs(source) - 1) * #FIELDS
          local found = source ~= 0 and unpack(cells, notes, at) or nil
          return source > 0 and found or estimate_unseen(plan, found, side == "delta")
        end)
        done = done + #metrics
      end
      visit(measured, skipped + case)
    end
  end
  return parts.serve(plan, list, work, function() measure.each(plan, list, visit, options) end)
end

return resumable
