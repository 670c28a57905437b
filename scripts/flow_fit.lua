-- How hard is each level really, going by a log of plays?
local sandbox = require "sandbox"

local options = sandbox.options {
  log = { sandbox.config "play_log.csv", "the plays; --column gives the level's heading" },
  attempts = { "attempts", "the heading of the attempts" },
  wins = { "wins", "the heading of the wins" },
  flow = { sandbox.config "flow.json", "ability model" },
}

local columns = { attempts = options.attempts, wins = options.wins }
local fit =
  sandbox.flow.fit(options.log, options.flow, { columns = columns, with = sandbox.overrides })
local picture = fit:plot()

print(fit)
print(picture.title)

fit:save("flow_fit.json", "flow_fit.csv")
fit.model:save("fitted_levels.csv", "fitted_levels.json")
picture:save("flow_fit.svg", "flow_fit.png")
