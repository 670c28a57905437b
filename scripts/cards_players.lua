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
print(matrix)

local strongest, title = 0, nil
for _, name in ipairs(types) do
  local best = matrix:sort(name, "descending")[1]
  local gain = best[name] or 0
  if gain > 0 then
    local finding = ("The %s gains most from %s %+d"):format(name, best.knob, best.step)
    print(("%s: %+.1f"):format(finding, gain))
    if gain > strongest then
      strongest, title = gain, finding
    end
  end
end

matrix:save("cards_players.csv", "cards_players.json")
matrix:plot({ title = title }):save("cards_players.svg", "cards_players.png")
