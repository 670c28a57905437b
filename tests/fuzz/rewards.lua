local sandbox = require "sandbox"

return {
  samples = { "config/rewards.json" },
  run = function(path, probe)
    local schedules = probe.load(sandbox.rewards.load, path)
    probe.call(schedules, "waits")
    probe.call(schedules, "findings")
    for index = 1, math.min(#schedules, 5) do
      local options = { trials = 5, method = math.random(2) == 1 and "sampled" or nil }
      probe.call(probe.model(schedules[index], options), "distribution")
    end
  end,
}
