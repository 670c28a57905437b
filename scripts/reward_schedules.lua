-- How long does an unlucky player wait for each reward?
local sandbox = require "sandbox"

local options = sandbox.options {
  rewards = { sandbox.config "rewards.json", "reward schedules" },
}

local schedules = sandbox.rewards.load(options.rewards):with(sandbox.overrides)
local waits, findings = schedules:waits(), schedules:findings()
local picture = waits:plot()

print(picture.title)
print "\nThe wait for each reward, in actions; worst is blank where there is no bound"
print(waits)
sandbox.warn(findings)

waits:save("reward_schedules.json", "reward_schedules.csv")
findings:save "reward_schedules_findings.csv"
picture:save("reward_schedules.svg", "reward_schedules.png")
