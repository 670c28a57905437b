-- Which levels leave the player bored, in flow or anxious?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "levels.json", "level table, JSON or CSV" },
  flow = { sandbox.config "flow.json", "ability model" },
}

local curve = sandbox.flow.load(options.levels, options.flow):with(sandbox.overrides)
local trace = curve:trace()

print(trace)
print(("%d of %d levels in flow"):format(trace.summary.flowCount, trace.summary.levelCount))
local findings = curve:findings()
for _, finding in ipairs(findings:head(10)) do
  sandbox.warn("%s: %s: %s", finding.where, finding.code, finding.message)
end
if #findings > 10 then sandbox.warn("and %d more stretches outside the band", #findings - 10) end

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
trace:plot():save("flow_curve.svg", "flow_curve.png")
