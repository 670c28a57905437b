-- Is there a clean route through this action level, and where should a playtest be watched?
local sandbox = require "sandbox"

local options = sandbox.options {
  level = { sandbox.config "dodge.json", "level, JSON" },
  trials = { 100, "first-time runs, on foot and with the dash" },
}

local level = sandbox.dodge.load(options.level):with(sandbox.overrides)
local findings = level:findings { trials = options.trials }
local summary = findings.summary

local fewest = "Fewest hits found on a grid of %g units: %d on foot, %d with the dash"
print(fewest:format(summary.grid, summary.walkHits, summary.dashHits))
sandbox.warn(findings)
if #findings == 0 then print "No findings, which does not say that the level is fair or fun." end

local runs = { metrics = { "hits", "clears" }, trials = options.trials }
local player, moments = level:sweep({ usesDash = { false, true } }, runs), level:moments()
print(player)

findings:save("dodge_check.csv", "dodge_check.json")
findings:plot():save("dodge_check.svg", "dodge_check.png")
moments:save("dodge_moments.csv", "dodge_moments.json")
moments:plot():save("dodge_moments.svg", "dodge_moments.png")
player:save("dodge_player.csv", "dodge_player.json")
