local sandbox = require "sandbox"

return {
  samples = { "tests/data/fuzz/dodge.json" },
  run = function(path, probe)
    local level = probe.model(probe.load(sandbox.dodge.load, path), { trials = 2 }, {})
    probe.call(level, "replay", probe.call(level, "route", { dash = math.random(2) == 1 }))
    probe.call(level, "hits", { trials = 2 })
    for _, method in ipairs { "space", "moments", "findings" } do
      if math.random(4) == 1 then probe.call(probe.call(level, method), "plot") end
    end
  end,
}
