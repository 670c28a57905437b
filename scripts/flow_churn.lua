-- Which levels lose players, and would dynamic difficulty keep more of them?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "boss_levels.csv", "level table, JSON or CSV" },
  flow = { sandbox.config "boss_flow.json", "ability model, with its population" },
  trials = { 20000, "how many players to simulate" },
}

local curve = sandbox.flow.load(options.levels, options.flow)
local crowd, sample = curve:population(sandbox.overrides), { trials = options.trials }

local funnel, findings = crowd:funnel(sample), crowd:findings(sample)
local worst = funnel:where(function(level) return level.quitCount > 0 end)
worst = worst:sort("quitCount", "descending"):head(5)
local picture = funnel:plot()
print(picture.title)
print(worst:select("level", "arrivedCount", "firstTry", "attempts", "quitCount", "quitBoredCount"))
sandbox.warn(findings)
findings:save "flow_churn_findings.csv"
funnel:save("flow_churn.json", "flow_churn.csv")
picture:save("flow_churn.svg", "flow_churn.png")

-- The same players meet both versions, so even a small difference is no accident of the sample.
local off, on = crowd:with { dynamic = false }, crowd:with { dynamic = true }
local effect = off:compare(on, sample)
print "\nDynamic difficulty off (base) against on (result):"
print(effect)
effect:save("flow_dynamic.json", "flow_dynamic.csv")

local layers = {}
for name, model in pairs { off = off, on = on } do
  local arrived, legend = model:series("arrived", sample), "dynamic difficulty " .. name
  local low, high = arrived:column "low", arrived:column "high"
  table.insert(layers, { kind = "band", low = low, high = high, name = legend })
  table.insert(
    layers,
    { kind = "line", y = arrived:column "mean", dashed = name == "off", name = legend }
  )
end
local finished = effect:where({ metric = "finished" })[1]
local title = "%.1f%% of players finish with dynamic difficulty, and %.1f%% without"
local rules =
  "It eases by %d after a failure and tightens by %d after a first-try win, within ±%d."
local both = sandbox.picture.new {
  title = title:format(100 * finished.result, 100 * finished.base),
  subtitle = rules:format(on.knobs.dynamicEase, on.knobs.dynamicTighten, on.knobs.dynamicBound),
  note = "Ribbons are 95% intervals. The pass curve and the chances to quit are assumptions.",
  x = { label = "level", names = curve:labels() },
  y = { label = "players who arrive", format = "percent", min = 0, max = 1 },
  layers = layers,
}
both:save("flow_dynamic.svg", "flow_dynamic.png")
