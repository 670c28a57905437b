local sandbox = require "sandbox"

return {
  samples = { "config/player_types.json" },
  run = function(path, probe)
    local fight = probe.load(sandbox.cards.load, "config/cards.json", { player_types = path })
    probe.call(probe.model(fight), "run", { metrics = fight:player_types(), trials = 5 })
  end,
}
