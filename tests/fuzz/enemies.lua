local sandbox = require "sandbox"

return {
  samples = { "config/enemies.csv" },
  run = function(path, probe)
    local options = { against = probe.load(sandbox.load, path), trials = 5 }
    local fight = sandbox.cards.load "config/cards.json"
    probe.call(fight, "restricted_play", options)
    probe.call(fight, "findings", options)
  end,
}
