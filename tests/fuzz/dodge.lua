local sandbox = require "sandbox"

return {
  samples = { "tests/data/fuzz/dodge.json" },
  run = function(path, probe)
    local level = probe.model(probe.load(sandbox.dodge.load, path), { trials = 2 }, {})
    probe.call(level, "replay", probe.call(level, "route", { dash = math.random(2) == 1 }))
    probe.call(level, "hits", { trials = 2 })
    probe.call(level, "space")
    if math.random(8) == 1 then probe.call(level, "timeline") end
    if math.random(8) == 1 then probe.call(level, "moments", { 1 }) end
  end,
}
