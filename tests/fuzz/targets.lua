local sandbox = require "sandbox"

return {
  samples = { "tests/data/fuzz/targets.csv" },
  run = function(path, probe)
    local options = { jitter = math.random(0, 2) }
    local check = probe.load(sandbox.flow.calibrate, path, "config/flow.json", options)
    probe.call(check.model, "save", "levels.csv", "levels.json")
  end,
}
