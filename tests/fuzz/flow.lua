local sandbox = require "sandbox"

return {
  samples = { "config/flow.json", "config/boss_flow.json" },
  run = function(path, probe)
    require "tests.support.fuzz.flow"(
      probe.load(sandbox.flow.load, "config/levels.csv", path),
      probe
    )
    probe.load(sandbox.flow.fit, "config/play_log.csv", path)
    probe.load(sandbox.flow.calibrate, { 900, 500, 100 }, path)
  end,
}
