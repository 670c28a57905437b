-- How much does the flow of the whole game depend on any one level?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "levels.json", "level table: a workbook, CSV or JSON" },
  flow = { sandbox.config "flow.json", "ability model" },
  tolerance = { 60, "warn when one level moves flow by more than this many permille" },
}
local curve = sandbox.flow.load(options.levels, options.flow):with(sandbox.overrides)
local band = curve:trace():plot()

-- The experiment: move each level alone, up then down, and replay the whole curve.
local cases = curve:drift()
local found = cases.summary
local is_steady = found.maxAbsDriftPermille <= options.tolerance

print(band.title .. " (a proxy for comparing designs, not a measure of fun)")
print(cases)
curve:print_settings()
if not is_steady then sandbox.warn("%s; --tolerance is %d", found.finding, options.tolerance) end

sandbox.save("flow_bench.json", {
  version = 1,
  baseFlowPermille = found.baseFlowPermille,
  perturbPct = found.perturbPct,
  caseCount = #cases,
  maxAbsDriftPermille = found.maxAbsDriftPermille,
  warnThreshold = options.tolerance,
  withinTolerance = is_steady,
  cases = cases,
})
cases:save "flow_bench.csv"
band:save("flow_band.svg", "flow_band.png")
cases:plot():save("flow_bench.svg", "flow_bench.png")
