local sandbox = require "sandbox"

return {
  samples = { "config/alignment.json" },
  run = function(path, probe)
    local fight, study = probe.load(sandbox.cards.load_study, "config/cards.json", path)
    local options = { knobs = study:steps(fight), metrics = study.components, seeds = study.seeds }
    local found = probe.call(fight, "alignment", options)
    probe.call(found and study, "report", fight, found)
  end,
}
