-- `sandbox.game`: a designer's rules that keep their state in a table, so that they can be solved.
local Payoff = require "sandbox.kernels.game.payoff"
local kit = require "sandbox.kit"
local learner = require "sandbox.kernels.game.learner"
local seats = require "sandbox.kernels.game.seats"

local fail, lists = kit.fail, kit.lists

---What a step can do besides drawing.
---@class Play
---@field choose fun(self: Play, options: any[], player: integer?): any the option that is taken
---@field add fun(self: Play, name: string, amount: number|boolean) adds to a metric

---@alias Strategy fun(state: table, options: any[], knobs: table, rng: Rng, player: integer): any

---@class GameRules
---@field name? string
---@field knobs? table<string, any> as for `sandbox.model`
---@field tables? table<string, BookTable> as for `sandbox.model`
---@field metrics? table as for `sandbox.model`
---@field players? integer 1 by default if there is a `payoff`, and else 0
---@field payoff? string|string[] the metric that is played for, or one for each player
---@field better? "higher"|"lower" for the first player
---@field endless? number the payoff of a play that never ends
---@field start fun(knobs: table<string, any>, rng: Rng): table gives the first state
---@field step fun(state: table, knobs: table<string, any>, rng: Rng, play: Play): table? changes
---the state, and returns the metrics to end the game
---@field strategies? table<string, Strategy>
---@field budget? integer MiB for counting, 1,024 by default
---@field step_cap? integer the most steps of a sampled play, 10,000 by default
---@field findings? fun(model: Game): Finding[]

---The rules, checked.
---@class game.Rules
---@field name string
---@field start function
---@field step function
---@field author function the designer's own `step`, for its place in the script
---@field players integer
---@field payoff game.Payoff
---@field strategies table<string, Strategy>
---@field budget integer in bytes
---@field step_cap integer
---@field is_declared boolean whether the metrics' names are fixed
---@field findings function?
---@field is_watched boolean? whether options are counted, and named on the map
---@field observer (fun(session: game.Session): table<string, function>)? hooks for sampled plays

local FIELDS = {
  name = "text",
  knobs = "table",
  tables = "any",
  metrics = "table",
  players = "any",
  payoff = "any",
  better = "any",
  endless = "number",
  start = "any",
  step = "any",
  strategies = "any",
  budget = "any",
  step_cap = "any",
  findings = "any",
}
local BUDGET, MOST_BUDGET = 1024, 4000 -- MiB
local STEP_CAP, MOST_STEPS, MOST_PLAYERS = 10000, 1000000000, 16

---A game of your own, with its state in a table.
---@class Game: Model
local Game = {}

---@param name string
---@param model Game
---@return Frame
local function method(name, model, ...)
  fail.check_self(model, name)
  return require("sandbox.kernels.game." .. name)(model, ...)
end

---What each option is worth at the first choice from a state, and which is best.
---@param state? table the start by default
---@param options? { draws: any[]?, seed: integer? } `draws` says how the draws before the choice
---fell, with what each call of `rng` gave, in order; `seed` is for search
---@return Frame
---@usage race:advise { left = 3 }
function Game:advise(state, options) return method("advise", self, state, options) end

---How often each option is offered and taken in a play, and the payoff lost if it is banned.
---@param options? Options
---@return Frame
---@usage race:choices()
function Game:choices(options) return method("choices", self, options) end

---One game, step by step: each choice, and the state before its step.
---@param options? { seed: integer?, first: integer? } `first` picks the trial of that seed
---@return Frame
---@usage race:play { seed = 3 }
function Game:play(options) return method("play", self, options) end

---@param rules GameRules
---@param metrics Metric[] as declared
---@return game.Rules
local function check_rules(rules, metrics)
  local wanted = { start = "a function(knobs)", step = "a function(state, knobs, rng, play)" }
  for name, shape in pairs(lists.merge(wanted, { findings = rules.findings and "a function" })) do
    if type(rules[name]) ~= "function" then fail.expected(name, shape, rules[name]) end
  end
  local usual = type(rules.payoff) == "table" and #rules.payoff or rules.payoff and 1 or 0
  local players = fail.check_whole("players", rules.players or usual, 0, MOST_PLAYERS)
  local strategy = "a function(state, options, knobs, rng)"
  return {
    name = tostring(rules.name or "game"),
    start = rules.start,
    step = rules.step,
    author = rules.step,
    players = players,
    payoff = Payoff.new(rules, players, metrics),
    strategies = fail.check_functions("strategies", rules.strategies, strategy, seats.KINDS),
    budget = fail.check_whole("budget", rules.budget or BUDGET, 1, MOST_BUDGET) << 20,
    step_cap = fail.check_whole("step_cap", rules.step_cap or STEP_CAP, 1, MOST_STEPS),
    is_declared = rules.metrics ~= nil,
    findings = rules.findings,
  }
end

---Those that were declared, and those that every game has.
---@param game game.Rules
---@param declared Metric[]
---@return Metric[]
local function all_metrics(game, declared)
  local all, payoff = lists.join(declared), game.payoff.names[1]
  local function add(metric)
    if not lists.index_of(lists.pluck(all, "name"), metric.name) then table.insert(all, metric) end
  end
  add { name = "steps", min = 0 }
  add { name = "unfinished", kind = "share" }
  local comes_first = not game.is_declared and payoff and kit.text.is_name(payoff)
  if comes_first then add { name = payoff, rank = 1 } end
  return all
end

---@param rules GameRules
---@return Game
return function(rules)
  rules = fail.check_options(rules, FIELDS)
  local metrics = kit.rules.declare_metrics(rules.metrics)
  local game = check_rules(rules, metrics)
  local seat_knobs = seats.knobs(game)
  for name in pairs(seat_knobs) do
    if (rules.knobs or {})[name] ~= nil then
      fail.call("knobs: every game with players has the knob %s; set it with `with`", name)
    end
  end
  local given = { knobs = lists.merge(rules.knobs, seat_knobs), tables = rules.tables }
  local model = kit.rules.define(given, learner.source, {
    name = game.name,
    metrics = all_metrics(game, metrics),
    randomness = "countable",
    gives_outcomes = true,
    checks_memory = true,
    methods = Game,
    data = game,
    conflict = function(model) return seats.conflict(game, seats.read(game, model.knobs)) end,
    findings = function(...) return require "sandbox.kernels.game.findings"(...) end,
    findings_take = { "even" },
  })
  -- They describe the experiment and not the game, so experiments move them only when told to.
  for name in pairs(seat_knobs) do
    local knob = model.definition.knobs:get(name)
    knob.on_request, knob.is_assumed = true, true
  end
  return model
end
