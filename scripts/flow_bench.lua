-- How much does the flow of the whole game depend on any one level?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "levels.json", "level table, JSON or CSV" },
  flow = { sandbox.config "flow.json", "ability model" },
  tolerance = { 60, "warn when one level moves flow by more than this many permille" },
}
local curve = sandbox.flow.load(options.levels, options.flow):with(sandbox.overrides)
local trace, percent = curve:trace(), curve.settings.benchPerturbPct

-- The experiment: move each level alone, up then down, and replay the whole curve.
local function move_each_level(by, metric)
  local moves = curve:perturb { knobs = { "difficulty" }, percent = by, metrics = { metric } }
  return moves:derive("index", function(row) return tonumber(row.knob:match "%d+") end)
end
local flips = move_each_level(percent, "flips") -- a net drift hides levels that flip opposite ways
local cases = move_each_level(percent, "flowPermille")
  :select("index", { dir = "direction" }, { difficulty = "value" }, { flowPermille = "result" })
  :derive("driftPermille", function(case) return case.flowPermille - trace.summary.flowPermille end)
  :derive("flips", function(_, row) return flips[row].result end)

local worst = cases:derive("size", function(case) return math.abs(case.driftPermille) end)
worst = worst:sort("flips", "descending"):sort("size", "descending")
local drift, band = worst[1].size, trace:plot()
local finding = ("%s alone moves flow by %d‰"):format(curve:label(worst[1].index), drift)
print(band.title .. " (a proxy for comparing designs, not a measure of fun)")
print(("%d cases at ±%d%%; the largest drift is %d‰"):format(#cases, percent, drift))
for _, case in ipairs(worst:where(function(case) return case.flips > 0 end):head(5)) do
  local level, from, to = curve:label(case.index), trace[case.index].difficulty, case.difficulty
  local flipped = curve:flips { ["difficulty[" .. case.index .. "]"] = to }
  print(("  %s %d -> %d: %s"):format(level, from, to, flipped))
end
if drift > options.tolerance then
  sandbox.warn("%s; --tolerance is %d", finding, options.tolerance)
end

sandbox.save("flow_bench.json", {
  version = 1,
  baseFlowPermille = trace.summary.flowPermille,
  perturbPct = percent,
  caseCount = #cases,
  maxAbsDriftPermille = drift,
  warnThreshold = options.tolerance,
  withinTolerance = drift <= options.tolerance,
  cases = cases,
})
cases:save "flow_bench.csv"
band:save("flow_band.svg", "flow_band.png")

local map = move_each_level({ percent / 5, 3 * percent / 5, percent, 2 * percent }, "flowPermille")
map = map:derive(
  "move",
  function(row) return row.percent / (row.direction == "up" and 100 or -100) end
)
local cells = { kind = "cells", signed = true, value_label = "drift of the share in flow (‰)" }
cells.x, cells.y, cells.value = map:column "index", map:column "move", map:column "delta"
local picture = sandbox.picture.new {
  title = ("At ±%d%%, %s"):format(percent, drift > 0 and finding or "no one level moves flow"),
  subtitle = "Each cell changes one level's difficulty and replays the curve. Now: " .. band.title,
  note = "Flow is a proxy for comparing designs, not a measure of fun.",
  x = { label = "level changed", names = curve:labels() },
  y = { label = "change in its difficulty", format = "signed percent" },
  layers = { cells },
}
picture:save("flow_bench.svg", "flow_bench.png")
