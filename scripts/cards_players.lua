-- Which knob pleases which type of player?
local sandbox = require "sandbox"

local options = sandbox.options {
  cards = { sandbox.config "cards.json", "the game, or a deck as CSV" },
  alignment = { sandbox.config "alignment.json", "working point, strategy and knobs" },
  player_types = { sandbox.config "player_types.json", "each type's weights for the metrics" },
  trials = { 4000, "fights for each knob" },
}
local fight, study = sandbox.cards.load_study(
  options.cards,
  options.alignment,
  { player_types = options.player_types }
)
fight = fight:with(sandbox.overrides)

-- Each type is a metric of the model, so any experiment can measure it.
local types, steps = fight:player_types(), study:steps(fight)
local matrix =
  fight:alignment { knobs = steps, metrics = types, directions = "up", trials = options.trials }

-- Each type has a scale of its own, so knobs are compared within a type and never across types.
local favourites = {}
for _, name in ipairs(types) do
  local best = matrix:sort(name, "descending")[1]
  if (best[name] or 0) > 0 then
    table.insert(favourites, ("%s: %s %+d"):format(name, best.knob, best.step))
  end
end
local title = #favourites == 0 and "No step pleases any type of player"
  or "The best step for " .. table.concat(favourites, "; ")
print(title)
print(matrix)

matrix:save("cards_players.csv", "cards_players.json")
matrix:plot({ title = title }):save("cards_players.svg", "cards_players.png")
