-- Does the currency inflate, and when can a player afford each thing?
local sandbox = require "sandbox"

local options = sandbox.options {
  economy = { sandbox.config "economy.json", "currencies, sources, sinks and prices" },
  trials = { 2000, "how many players to simulate" },
}

local economy = sandbox.economy.load(options.economy):with(sandbox.overrides)
local players = { trials = options.trials }
local ledger, purchases = economy:ledger(players), economy:purchases(players)
local balances, findings = economy:balances(players), economy:findings(players)

print "Sources against sinks, for the mean player"
print(ledger)
if #purchases > 0 then
  print "\nThe session in which each thing is first bought, among the players who reach it"
  print(purchases:where({ copy = 1 }):select("purchase", "reached", "p5", "p50", "p95"))
end
sandbox.warn(findings)

sandbox.save("economy.json", {
  version = 1,
  summary = balances.summary,
  currencies = ledger,
  purchases = purchases,
  findings = findings,
})
balances:save "economy_balances.csv"
purchases:save "economy_purchases.csv"
balances:plot():save("economy.svg", "economy.png")
