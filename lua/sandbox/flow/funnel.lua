-- A population level by level: who arrives, how they fare and who quits.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local lists = require "sandbox.lists"
local pass = require "sandbox.flow.pass"
local tally = require "sandbox.native.tally"
local text = require "sandbox.text"

local SERIES = { "firstTry", "attempts", "quit", "quitBored" }
local NAMES = {
  "index",
  "level",
  "arrived",
  "firstTry",
  "firstTryLow",
  "firstTryHigh",
  "attempts",
  "attemptsLow",
  "attemptsHigh",
  "quits",
  "quitsBored",
  "quitRate",
  "quitRateLow",
  "quitRateHigh",
}
local LEVELS_NAMED = 3

---@param model FlowPopulation
---@return string
local function assumptions(model)
  local knobs = model.knobs
  local quitting = "Assumes that %s quit after a failure, and %s after a boring level."
  return pass.assumption(model)
    .. "\n"
    .. quitting:format(text.percent(knobs.quitAfterFailure), text.percent(knobs.quitWhenBored))
end

---@param estimate table a row from `run`
---@return integer
local function how_many(estimate)
  local share = estimate.mean or 0
  return math.floor(share * estimate.trials + 0.5)
end

---@param run Frame the estimates of SERIES, one after another, each for every level
---@param curve FlowModel
---@return table[]
local function by_level(run, curve)
  local count, rows = #curve.definition.data.difficulties, {}
  for index = 1, count do
    local first_try, attempts = run[index], run[count + index]
    local quit, bored = run[2 * count + index], run[3 * count + index]
    local row = { index = index, level = curve:label(index), arrived = quit.trials }
    row.quits, row.quitsBored = how_many(quit), how_many(bored)
    for name, estimate in pairs { firstTry = first_try, attempts = attempts, quitRate = quit } do
      row[name], row[name .. "Low"], row[name .. "High"] =
        estimate.mean, estimate.low, estimate.high
    end
    rows[index] = row
  end
  return rows
end

---@param frame Frame
---@return table[] layers
local function survival(frame)
  local x, share, low, high = frame:column "index", {}, {}, {}
  for row, arrived in ipairs(frame:column "arrived") do
    share[row] = arrived / frame.summary.trials
    low[row], high[row] = tally.wilson(arrived, frame.summary.trials)
  end
  return {
    { kind = "band", x = x, low = low, high = high, colour = "main", name = "arrive" },
    { kind = "line", x = x, y = share, colour = "main", name = "arrive" },
  }
end

---Bars of the players lost, with boredom stacked on failure.
---@param frame Frame
---@param worst Frame
---@return table[] layers
local function losses(frame, worst)
  local trials = frame.summary.trials
  local each = lists.map --[[@as fun(rows: Frame, value: fun(row: table): number): number[] ]]
  local function all(row) return row.quits / trials end
  local left = each(frame, function(row) return row.index - 0.4 end)
  local right = each(frame, function(row) return row.index + 0.4 end)
  local failed = each(frame, function(row) return (row.quits - row.quitsBored) / trials end)
  local bar = { kind = "rectangles", left = left, right = right, solid = true }
  return {
    lists.merge(bar, { bottom = 0, top = failed, colour = "bad", name = "quit after a failure" }),
    lists.merge(
      bar,
      { bottom = failed, top = each(frame, all), colour = "cool", name = "quit bored" }
    ),
    {
      kind = "points",
      x = worst:column "index",
      y = each(worst, all),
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
    :where(function(row) return row.quits > 0 end)
    :sort("quits", "descending")
    :head(LEVELS_NAMED)
  local finding = summary.finished > 0 and text.percent(summary.finished) .. " of players finish"
    or ("None of %s finished"):format(text.count(summary.trials, "player"))
  if #worst > 0 then
    finding = ("%s; the biggest losses are at %s"):format(finding, text.list(worst:column "level"))
  end
  return require("sandbox.picture").new {
    title = options.title or finding,
    subtitle = ("%s, dynamic difficulty %s. The ribbon is a 95%% interval."):format(
      text.count(summary.trials, "simulated player"),
      model.knobs.dynamic and "on" or "off"
    ),
    note = assumptions(model),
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
  }
end

---@param model FlowPopulation
---@param curve FlowModel
---@param options Options
---@return Frame
return function(model, curve, options)
  local run = model:run(lists.merge(options, { metrics = lists.join(SERIES, { "finished" }) }))
  local finished = run[#run]
  local about = engine.about_of(run, {
    summary = lists.merge(pass.knobs(model), {
      finished = finished.mean,
      finishedLow = finished.low,
      finishedHigh = finished.high,
    }),
    plot = function(...) return plot(model, curve, ...) end,
  })
  -- The figures of the assumptions take the place of the model's caveat.
  about.note = about.note:match "[^\n]*" .. "\n" .. assumptions(model)
  return Frame.from_rows(NAMES, by_level(run, curve), about)
end
