-- Does one strategy or one card make the others pointless?
local sandbox = require "sandbox"

local options = sandbox.options {
  cards = { sandbox.config "cards.json", "the game, or a deck as CSV" },
  enemies = { nil, "a table like config/enemies.csv; by default they are made up", type = "file" },
  trials = { 2000, "fights for each cell" },
}
local fight = sandbox.cards.load(options.cards):with(sandbox.overrides)
local enemies = options.enemies and sandbox.load(options.enemies) or fight:enemies()
local trials = options.trials

local payoffs =
  fight:dominance { options = "strategy", against = enemies, metric = "win", trials = trials }
local bans = fight:restricted_play { against = enemies, trials = trials }
local findings = fight:findings { against = enemies, trials = trials }
local by_strategy, by_card = payoffs:plot(), bans:plot()

print(by_strategy.title)
print(by_card.title)
print "\nHow often does each strategy win?"
print(payoffs:pivot { rows = "option", columns = "against", value = "mean" })
print "\nThe enemies"
print(enemies)
sandbox.warn(findings)

findings:save "cards_balance_findings.csv"
enemies:save("cards_enemies.csv", "cards_enemies.json")
payoffs:save("cards_balance.csv", "cards_balance.json")
by_strategy:save("cards_balance.svg", "cards_balance.png")
bans:save("cards_restricted.csv", "cards_restricted.json")
by_card:save("cards_restricted.svg", "cards_restricted.png")
