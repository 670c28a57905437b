-- Which levels leave the player bored, in flow or anxious?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "levels.json", "level table: a workbook, CSV or JSON" },
  flow = { sandbox.config "flow.json", "ability model" },
}

local curve = sandbox.flow.load(options.levels, options.flow):with(sandbox.overrides)
local trace, findings = curve:trace(), curve:findings()
local band = trace:plot()

print(band.title .. " (a proxy for comparing designs, not a measure of fun)")
curve:print_settings()
sandbox.warn(findings, 6)

sandbox.save("flow_curve.json", {
  version = 1,
  game = curve.settings.game,
  seed = curve.settings.seed,
  abilityStart = curve.knobs.abilityStart,
  lag = curve.knobs.lag,
  learnBonus = curve.knobs.learnBonus,
  flowBand = curve.knobs.flowBand,
  summary = trace.summary,
  rows = trace,
})
trace:save "flow_curve.csv"
findings:save "flow_curve_findings.csv"
band:save("flow_curve.svg", "flow_curve.png")
