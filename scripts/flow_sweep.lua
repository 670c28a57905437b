-- How much of the game stays in flow as players learn faster or slower?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "levels.json", "level table: a workbook, CSV or JSON" },
  flow = { sandbox.config "flow.json", "ability model" },
}

local curve = sandbox.flow.load(options.levels, options.flow):with(sandbox.overrides)
local grid = curve:sweep { lag = sandbox.range(1, 8), learnBonus = { 0, 1, 2, 3 } }
local ranked = grid:sort("flowPermille", "descending")
local best, worst = ranked[1], ranked[#ranked]

local answer = "From %d to %d of %d levels are in flow; the most at lag %d and learnBonus %d"
print(answer:format(worst.flowCount, best.flowCount, best.levelCount, best.lag, best.learnBonus))
print(ranked:head(5))
curve:print_settings()

grid:save("flow_sweep.csv", "flow_sweep.json")
local map = grid:heatmap { x = "lag", y = "learnBonus", value = "flowPermille" }
map:save("flow_sweep.svg", "flow_sweep.png")
