-- Which difficulties give the first-try pass rates that I want?
local sandbox = require "sandbox"

local options = sandbox.options {
  first = { 880, "the first level's pass rate, in permille" },
  last = { 520, "the last level's" },
  count = { 20, "how many levels" },
  targets = { nil, "in place of those three, a table with the column passRate", type = "file" },
  jitter = { 0, "move each difficulty at random by up to this much" },
  flow = { sandbox.config "flow.json", "ability model" },
}

local ramp = { first = options.first, last = options.last, count = options.count }
local check = sandbox.flow.calibrate(
  options.targets or ramp,
  options.flow,
  { jitter = options.jitter, with = sandbox.overrides }
)
local picture = check:plot()

print(picture.title)
if #check > 12 then print(("The first 12 of %d levels:"):format(#check)) end
print(
  check:head(12):derive("level", function(level) return check.model:level_name(level.index) end)
)
check.model:print_settings()

check.model:save("calibrated_levels.json", "calibrated_levels.csv")
check:save("flow_calibrate.json", "flow_calibrate.csv")
picture:save("flow_calibrate.svg", "flow_calibrate.png")
