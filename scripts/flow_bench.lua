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
  return curve:perturb { each = "difficulty", percent = by, metrics = { metric } }
end
local flips = move_each_level(percent, "flips") -- a net drift hides levels that flip opposite ways
local moves = move_each_level(percent, "flowPermille")
  :derive("flips", function(_, row) return flips[row].result end)
  :derive("size", function(move) return math.abs(move.delta) end)

local worst = moves:sort("flips", "descending"):sort("size", "descending")
local drift, band = worst[1].size, trace:plot()
local finding = ("%s alone moves flow by %d‰"):format(curve:label(worst[1].index), drift)
print(band.title .. " (a proxy for comparing designs, not a measure of fun)")
print(("%d cases at ±%d%%; the largest drift is %d‰"):format(#moves, percent, drift))
for _, move in ipairs(worst:where(function(move) return move.flips > 0 end):head(5)) do
  local from, flipped = curve.knobs[move.knob], curve:flips { [move.knob] = move.value }
  print(("  %s %d -> %d: %s"):format(curve:label(move.index), from, move.value, flipped))
end
if drift > options.tolerance then
  sandbox.warn("%s; --tolerance is %d", finding, options.tolerance)
end

local cases = moves:select(
  "index",
  { dir = "direction" },
  { difficulty = "value" },
  { flowPermille = "result" },
  { driftPermille = "delta" },
  "flips"
)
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
local title = ("At ±%d%%, %s"):format(percent, drift > 0 and finding or "no one level moves flow")
map:plot({ title = title }):save("flow_bench.svg", "flow_bench.png")
