-- A population level by level: who arrives, how they fare and who quits.
local Frame = require "sandbox.frame"
local common = require "sandbox.experiments.plots.common"
local engine = require "sandbox.engine"
local lists = require "sandbox.lists"
local pass = require "sandbox.flow.pass"
local text = require "sandbox.text"

local SERIES = { "arrived", "firstTry", "attempts", "quit", "quitBored" }
local COUNTED = { "arrived", "quit", "quitBored" }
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

---@return string[]
local function column_names()
  local names = { "index", "level" }
  for _, metric in ipairs(SERIES) do
    names = lists.join(names, { metric, metric .. "Low", metric .. "High" })
  end
  return lists.join(names, lists.map(COUNTED, function(metric) return metric .. "Count" end))
end

---@param run Frame the estimates of SERIES, one after another, each for every level
---@param curve FlowModel
---@return table[]
local function by_level(run, curve)
  local difficulties = curve.definition.data.difficulties
  return lists.map(difficulties, function(_, index)
    local row = { index = index, level = curve:label(index) }
    for position, metric in ipairs(SERIES) do
      local found = run[(position - 1) * #difficulties + index]
      row[metric], row[metric .. "Low"], row[metric .. "High"] = found.mean, found.low, found.high
      if lists.index_of(COUNTED, metric) then
        row[metric .. "Count"] = math.floor((found.mean or 0) * found.trials + 0.5)
      end
    end
    return row
  end)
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
  local finished = run[#run]
  local about = engine.about_of(run, {
    note = assumptions(model),
    summary = lists.merge(pass.knobs(model), {
      finished = finished.mean,
      finishedLow = finished.low,
      finishedHigh = finished.high,
    }),
    plot = function(...) return plot(model, curve, ...) end,
  })
  return Frame.from_rows(column_names(), by_level(run, curve), about)
end
