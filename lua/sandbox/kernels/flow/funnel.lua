-- A population level by level: who arrives, how they fare and who quits.
local kit = require "sandbox.kit"
local pass = require "sandbox.kernels.flow.pass"

local Frame, engine, lists, tabulate = kit.Frame, kit.engine, kit.lists, kit.tabulate
local text = kit.text

local SERIES = { "arrived", "firstTry", "attempts", "quit", "quitBored" }
local COUNTS = { "arrivedCount", "quitCount", "quitBoredCount" }

---@param model FlowPopulation
---@return string
local function assumptions(model)
  local knobs = model.knobs
  local quitting = ("%s quit after a failure, and %s after a boring level"):format(
    text.percent(knobs.quitAfterFailure),
    text.percent(knobs.quitWhenBored)
  )
  return pass.figures(model) .. "\n" .. quitting
end

---@param row table gains its COUNTS
---@param players integer
local function add_counts(row, players)
  local function count(share, among) return math.floor((share or 0) * among + 0.5) end
  local arrived = count(row.arrived, players)
  row.arrivedCount, row.quitCount, row.quitBoredCount =
    arrived, count(row.quit, arrived), count(row.quitBored, arrived)
end

---@param model FlowPopulation
---@param curve FlowModel
---@param options Options
---@return Frame
return function(model, curve, options)
  local run = model:run(lists.merge(options, { metrics = lists.join(SERIES, { "finished" }) }))
  local rows = lists.map(
    curve.definition.data.difficulties,
    function(_, index) return { index = index, level = curve:label(index) } end
  )
  local function metric_of(row, column) return ("%s[%d]"):format(column, row.index) end
  local intervals, finished = tabulate(run, rows, SERIES, metric_of), run[#run]
  for _, row in ipairs(rows) do
    add_counts(row, run.summary.trials)
  end
  local about = engine.about_of(run, {
    note = assumptions(model),
    summary = lists.merge(pass.knobs(model), {
      finished = finished.mean,
      finishedLow = finished.low,
      finishedHigh = finished.high,
    }),
    plot = function(...)
      local draw = require "sandbox.kernels.flow.pictures.funnel"
      return draw(model, curve, ...)
    end,
  })
  return Frame.from_rows(lists.join({ "index", "level" }, SERIES, COUNTS, intervals), rows, about)
end
