-- The cards model: a deck fight, and what motivates its player.
local kit = require "sandbox.kit"
local native = require "sandbox.native.cards"

local Model, fail, input, lists = kit.Model, kit.fail, kit.input, kit.lists

---Card fights: which knob moves the player's motivation, and which strategies and cards matter.
---@class Cards
local cards = {}

---A deck fight. Its knobs are the params, `strategy`, and each card's fields, as `strike.damage`.
---@class CardsModel: Model
local CardsModel = {}

---@class cards.Options: InputOptions
---@field strategies? table<string, cards.Pattern|cards.Choose> more choices for `strategy`
---@field player_types? string|table player types, each of which becomes a metric
---@field params? string|table for a deck alone; by default those of cards.json under `--config`

---Reads a game: its params and its deck.
---@param source string|table a JSON file or a table like it; or a deck alone, as CSV or a frame
---@param options? cards.Options
---@return CardsModel
---@usage local duel = sandbox.cards.load "config/cards.json"
function cards.load(source, options)
  local metrics = require "sandbox.kernels.cards.metrics"
  local game = require("sandbox.kernels.cards.game").read(source, options or {})
  local types = metrics.read_player_types(options and options.player_types)
  local strategies = require("sandbox.kernels.cards.strategies").list(game.strategies)
  local ids, choices = lists.pluck(game.deck, "id"), lists.pluck(strategies, "name")
  if not lists.index_of(choices, game.strategy) then
    local problem = fail.describe_unknown("strategy", game.strategy, choices)
    fail.input(input.place(game.name, "strategy"), "%s", problem)
  end
  local description = { ids = ids, strategies = strategies, weights = metrics.weights(types) }
  return Model.define {
    name = "cards",
    kernel = native.kernel(lists.merge(description)),
    knobs = require("sandbox.kernels.cards.knobs").declare(game, choices),
    metrics = metrics.declare(types, ids),
    randomness = "sampled",
    methods = CardsModel,
    data = { description = description, player_types = lists.keys(types) },
    findings = function(...) return require "sandbox.kernels.cards.findings"(...) end,
    findings_take = { "against" },
    calls_lua = lists.find(strategies, function(strategy) return strategy.advise end) ~= nil,
  }
end

---Reads a game with an alignment file, and gives the fight at that file's base and strategy.
---@param source string|table as for `load`
---@param alignment string|table
---@param options? cards.Options
---@return CardsModel
---@return CardsStudy
---@usage local _, study = sandbox.cards.load_study("config/cards.json", "config/alignment.json")
function cards.load_study(source, alignment, options)
  return require "sandbox.kernels.cards.study"(alignment, function(strategies)
    local all = lists.merge(strategies, options and options.strategies)
    return cards.load(source, lists.merge(options, { strategies = all }))
  end)
end

---The names of the player types that were loaded, each of which is a metric.
---@return string[]
---@usage duel:player_types()
function CardsModel:player_types()
  fail.check_self(self, "player_types")
  return lists.join(self.definition.data.player_types)
end

---One fight, turn by turn. It is the fight that experiments play as that trial of that seed.
---@param options? { seed: integer?, trial: integer? }
---@return Frame
---@usage duel:replay { seed = 601 }
function CardsModel:replay(options)
  fail.check_self(self, "replay")
  return require "sandbox.kernels.cards.replay"(self, options)
end

---Enemies to test against: the game's own, and three kinds tuned to make an even fight of it.
---@param options? Options each step of the tuning plays 100 `trials` by default
---@return Frame enemies `name enemyHp enemyAttack`
---@usage duel:enemies()
function CardsModel:enemies(options)
  fail.check_self(self, "enemies")
  return require("sandbox.kernels.cards.balance").enemies(self, options)
end

---What each card is worth: the change in win rate when the player may not use it.
---@param options? Options also `against`, as for `dominance`; the best strategy meets each enemy
---@return Frame
---@usage duel:restricted_play { against = { enemyAttack = { 12, 14 } } }
function CardsModel:restricted_play(options)
  fail.check_self(self, "restricted_play")
  return require("sandbox.kernels.cards.balance").restricted_play(self, options)
end

return cards
