local sandbox = require "sandbox"

return {
  samples = { "config/cards.json", "config/deck.csv", "tests/data/fuzz/cards.json" },
  run = function(path, probe)
    local fight = probe.model(probe.load(sandbox.cards.load, path))
    probe.call(fight, "replay")
    probe.call(fight, "restricted_play", { trials = 5 })
  end,
}
