local sandbox = require "sandbox"

return {
  samples = { "config/play_log.csv" },
  run = function(path, probe)
    local fit = probe.load(sandbox.flow.fit, path, "config/flow.json")
    probe.call(fit.model, "trace")
  end,
}
