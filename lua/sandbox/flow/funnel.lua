-- A population level by level: who arrives, how they fare and who quits.
local Frame = require "sandbox.frame"
local common = require "sandbox.experiments.plots.common"
local engine = require "sandbox.engine"
local lists = require "sandbox.lists"
local pass = require "sandbox.flow.pass"
local tabulate = require "sandbox.engine.tabulate"
local text = require "sandbox.text"

local SERIES = { "arrived", "firstTry", "attempts", "quit", "quitBored" }
local COUNTS = { "arrivedCount", "quitCount", "quitBoredCount" }
local LEVELS_NAMED = 3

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
local function count_heads(row, players)
  local function heads(share, among) return math.floor((share or 0) * among + 0.5) end
  local arrived = heads(row.arrived, players)
  row.arrivedCount, row.quitCount, row.quitBoredCount =
    arrived, heads(row.quit, arrived), heads(row.quitBored, arrived)
end

---@param frame Frame
---@return table[] layers
local function survival(frame)
  local x, low, high = frame:column "index", frame:column "arrivedLow", frame:column "arrivedHigh"
  return {
    { kind = "band", x = x, low = low, high = high, colour = "main", name = "arrive" },
    { kind = "line", x = x, y = frame:column "arrived", colour = "main", name = "arrive" },
  }
end

---Bars of the players lost, with boredom stacked on failure.
---@param frame Frame
---@param worst Frame
---@return table[] layers
local function losses(frame, worst)
  local function shares(rows, count)
    return lists.map(rows, function(row) return count(row) / frame.summary.trials end)
  end
  local function all(row) return row.quitCount end
  local x, lost = frame:column "index", shares(frame, all)
  local failed = shares(frame, function(row) return row.quitCount - row.quitBoredCount end)
  return {
    common.pillars(x, { bottom = 0, top = failed, colour = "bad", name = "quit after a failure" }),
    common.pillars(x, { bottom = failed, top = lost, colour = "cool", name = "quit bored" }),
    {
      kind = "points",
      x = worst:column "index",
      y = shares(worst, all),
      label = worst:column "level",
      colour = "ink",
    },
  }
end

---@param model FlowPopulation
---@param curve FlowModel
---@param frame Frame
---@param options { title: string? }
---@return Picture
local function plot(model, curve, frame, options)
  frame = frame:sort "index"
  local summary = frame.summary
  local worst = frame
    :where(function(row) return row.quitCount > 0 end)
    :sort("quitCount", "descending")
    :head(LEVELS_NAMED)
  local finding = summary.finished > 0 and text.percent(summary.finished) .. " of players finish"
    or ("None of %s finished"):format(text.count(summary.trials, "player"))
  if #worst > 0 then
    finding = ("%s; the biggest losses are at %s"):format(finding, text.list(worst:column "level"))
  end
  return common.draw(frame, options, {
    title = finding,
    subtitle = "Simulated players, with dynamic difficulty "
      .. (model.knobs.dynamic and "on." or "off."),
    x = { label = "level", names = curve:labels() },
    panels = {
      {
        y = { label = "players who arrive", format = "percent", min = 0, max = 1 },
        layers = survival(frame),
      },
      {
        y = { label = "players lost", format = "percent", zero = true },
        layers = losses(frame, worst),
      },
    },
  })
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
    count_heads(row, run.summary.trials)
  end
  local about = engine.about_of(run, {
    note = assumptions(model),
    summary = lists.merge(pass.knobs(model), {
      finished = finished.mean,
      finishedLow = finished.low,
      finishedHigh = finished.high,
    }),
    plot = function(...) return plot(model, curve, ...) end,
  })
  return Frame.from_rows(lists.join({ "index", "level" }, SERIES, COUNTS, intervals), rows, about)
end
