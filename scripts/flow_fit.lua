-- How hard is each level really, going by a log of plays or a funnel?
local sandbox = require "sandbox"

local options = sandbox.options {
  log = { sandbox.config "play_log.csv", "the plays; --column gives the level's heading" },
  attempts = { nil, "the heading of the attempts (attempts)" },
  wins = { nil, "the heading of the wins (wins)" },
  win_words = { nil, "if each row is one event: the word for a win, or several with commas" },
  loss_words = { nil, "the word for a loss" },
  outcome = { nil, "the heading of those words (outcome, result, action or event)" },
  players = { nil, "in a funnel: the heading of the players who reach each level (players)" },
  attempts_per_success = { nil, "and that of the attempts per success (attempts per success)" },
  flow = { sandbox.config "flow.json", "ability model" },
}

local fit = sandbox.flow.fit(options.log, options.flow, {
  columns = {
    attempts = options.attempts,
    wins = options.wins,
    outcome = options.outcome,
    players = options.players,
    attemptsPerSuccess = options.attempts_per_success,
  },
  win_words = options.win_words,
  loss_words = options.loss_words,
  with = sandbox.overrides,
})
local picture = fit:plot()

print(picture.title)
if #fit > 15 then print(("The 10 hardest of %d levels:"):format(#fit)) end
print(#fit > 15 and fit:sort("passRate"):head(10) or fit)
fit.model:print_settings()

fit:save("flow_fit.json", "flow_fit.csv")
fit.model:save("fitted_levels.csv", "fitted_levels.json")
picture:save("flow_fit.svg", "flow_fit.png")
