local sandbox = require "sandbox"

return {
  samples = { "config/economy.json" },
  run = function(path, probe)
    local economy = probe.model(probe.load(sandbox.economy.load, path))
    for _, method in ipairs { "balances", "ledger", "purchases" } do
      probe.call(economy, method, { trials = 5 })
    end
  end,
}
