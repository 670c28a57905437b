-- Which difficulties give the first-try pass rates that I want?
local sandbox = require "sandbox"

local options = sandbox.options {
  first = { 880, "the first level's pass rate, in permille" },
  last = { 520, "the last level's" },
  count = { 20, "how many levels" },
  targets = { "", "in place of those three, a file with the column target" },
  jitter = { 0, "move each difficulty at random by up to this much" },
  flow = { sandbox.config "flow.json", "ability model" },
}

local ramp = { first = options.first, last = options.last, count = options.count }
local targets = options.targets ~= "" and options.targets or ramp
local check = sandbox.flow.calibrate(
  targets,
  options.flow,
  { jitter = options.jitter, set = sandbox.overrides }
)
local picture = check:plot()

print(check)
print(picture.title)

check.model:save("calibrated_levels.json", "calibrated_levels.csv")
check:save("flow_calibrate.json", "flow_calibrate.csv")
picture:save("flow_calibrate.svg", "flow_calibrate.png")
