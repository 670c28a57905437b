-- How long does an unlucky player wait for each reward?
local sandbox = require "sandbox"

local options = sandbox.options {
  rewards = { sandbox.config "rewards.json", "reward schedules" },
}

local schedules = sandbox.rewards.load(options.rewards):with(sandbox.overrides)
local waits = schedules:waits()

print(waits)
for _, schedule in ipairs(schedules) do
  sandbox.warn(schedule:findings())
end

waits:save("reward_schedules.json", "reward_schedules.csv")
waits:plot():save("reward_schedules.svg", "reward_schedules.png")
