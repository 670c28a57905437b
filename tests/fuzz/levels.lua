local sandbox = require "sandbox"

return {
  samples = { "config/levels.json", "config/levels.csv", "config/boss_levels.csv" },
  run = function(path, probe)
    local settings = math.random(2) == 1 and "config/boss_flow.json" or nil
    local options = { scale = math.random(5) == 1 and 2.5 or nil }
    require "tests.support.fuzz.flow"(probe.load(sandbox.flow.load, path, settings, options), probe)
  end,
}
