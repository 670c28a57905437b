-- How much of the game stays in flow as players learn faster or slower?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "levels.json", "level table, JSON or CSV" },
  flow = { sandbox.config "flow.json", "ability model" },
}

local curve = sandbox.flow.load(options.levels, options.flow):with(sandbox.overrides)
local grid = curve:sweep { lag = sandbox.range(1, 8), learnBonus = { 0, 1, 2, 3 } }

print(grid:sort("flowPermille", "descending"):head(5))
grid:save("flow_sweep.csv", "flow_sweep.json")
local map = grid:heatmap { x = "lag", y = "learnBonus", value = "flowPermille" }
map:save("flow_sweep.svg", "flow_sweep.png")
