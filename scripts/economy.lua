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
local picture = balances:plot()

print(picture.title)
print "\nSources against sinks, for the mean player"
print(ledger:select("currency", "earned", "spent", "ratio", "final", "surplus", "shortSessions"))
if #purchases > 0 then
  print "\nThe session in which each thing is first bought, among the players who reach it"
  print(purchases:where({ copy = 1 }):select("purchase", "reached", "p5", "p50", "p95"))
end
sandbox.warn(findings)

ledger:save("economy_ledger.csv", "economy_ledger.json")
purchases:save("economy_purchases.csv", "economy_purchases.json")
balances:save("economy_balances.csv", "economy_balances.json")
findings:save "economy_findings.csv"
picture:save("economy_balances.svg", "economy_balances.png")
