-- Is there a clean route through this action level, and where should a playtest be watched?
local sandbox = require "sandbox"

local options = sandbox.options { level = { sandbox.config "dodge.json", "level, JSON" } }

local level = sandbox.dodge.load(options.level):with(sandbox.overrides)
local findings = level:check()
local summary = findings.summary

local fewest = "Fewest hits found on a grid of %g units: %d on foot, %d with the dash"
print(fewest:format(summary.grid, summary.walkHits, summary.dashHits))
sandbox.warn(findings)
if #findings == 0 then print "No findings, which does not say that the level is fair or fun." end

print(level:sweep({ usesDash = { false, true } }, { metrics = { "hits", "clears" }, trials = 100 }))

findings:save "dodge_check.json"
level:timeline():save("dodge_timeline.svg", "dodge_timeline.png")
level:moments():save("dodge_route.svg", "dodge_route.png")
