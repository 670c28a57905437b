-- Which levels lose players, and would dynamic difficulty keep more of them?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "boss_levels.csv", "level table: a workbook, CSV or JSON" },
  flow = { sandbox.config "boss_flow.json", "ability model, with its population" },
  trials = { 20000, "how many players to simulate" },
}

local curve = sandbox.flow.load(options.levels, options.flow)
local crowd, sample = curve:population(sandbox.overrides), { trials = options.trials }
local funnel, findings = crowd:funnel(sample), crowd:findings(sample)
-- The same players meet both versions, so even a small difference is no accident of the sample.
local effect = crowd:compare_dynamic(sample)
local losses, both = funnel:plot(), effect:plot()

local finished = effect:where({ metric = "finished" })[1]
local worst = funnel
  :where(function(level) return level.quitCount > 0 end)
  :sort("quitCount", "descending")
  :head(5)
  :derive("level", function(level) return curve:level_name(level.index) end)
print(losses.title)
print(
  ("%s (a change of %+.1f to %+.1f points)\n"):format(
    both.title,
    100 * finished.low,
    100 * finished.high
  )
)
print(worst:select("level", "arrivedCount", "firstTry", "attempts", "quitCount", "quitBoredCount"))
crowd:print_settings()
sandbox.warn(findings, 1)

findings:save "flow_churn_findings.csv"
funnel:save("flow_churn.json", "flow_churn.csv")
losses:save("flow_churn.svg", "flow_churn.png")
effect:save("flow_dynamic.json", "flow_dynamic.csv")
both:save("flow_dynamic.svg", "flow_dynamic.png")
