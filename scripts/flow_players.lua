-- Does one level curve suit weak, average and strong players alike?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = {
    sandbox.config "boss_levels.csv",
    "level table; its column intent marks peaks and rests",
  },
  flow = { sandbox.config "boss_flow.json", "ability model, with its players" },
}

local curve = sandbox.flow.load(options.levels, options.flow):with(sandbox.overrides)
local players, findings = curve:players(), curve:findings()
local picture = players:plot()

print(picture.title)
print(players)
curve:print_settings()
sandbox.warn(findings, 5)

players:save("flow_players.json", "flow_players.csv")
findings:save "flow_players_findings.csv"
picture:save("flow_players.svg", "flow_players.png")
