-- `model:league`: a duel as a model in which every option meets every other.
local Catalogue = require "sandbox.model.catalogue"
local Column = require "sandbox.native.column"
local Failure = require "sandbox.base.failure"
local Model = require "sandbox.model"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.league"
local payoff = require "sandbox.experiments.dominance.payoff"
local sides = require "sandbox.experiments.dominance.sides"
local text = require "sandbox.base.text"

local OPTIONS = { "options", "against", "metric", "better", "even" }

---@class league.Rules
---@field duel Model
---@field seats Knob[] the first and the second
---@field labels any[] of the options
---@field metric string the payoff
---@field is_share boolean
---@field even number
---@field sign 1|-1 whether more is better

---@param duel Model
---@param given table
---@return Knob[] seats
---@return any[] labels
local function read_seats(duel, given)
  local options = sides.options(duel, given.options)
  if type(given.against) ~= "string" then
    fail.expected("against", "the name of the knob that says who the opponent is", given.against)
  end
  local first, second = assert(options.knob), duel.definition.knobs:get(given.against)
  if first.slot == second.slot then
    fail.call("against: %s holds the options, so name the other player's knob", first.name)
  elseif first.position or second.position then
    fail.call "league: each seat needs a knob of its own, not one of a list"
  end
  local stray = second.choices
    and lists.find(
      options.labels,
      function(label) return not lists.index_of(second.choices, label) end
    )
  if stray then
    local problem = "against: %s cannot be %s; in a league, both seats take the same options"
    fail.call(problem, second.name, text.describe(stray))
  end
  return { first, second }, options.labels
end

---@param rules league.Rules
---@return Metric[] in the kernel's order
local function declare_metrics(rules)
  local names, standings, picks, matchups, pairs_once =
    lists.map(rules.labels, tostring), {}, {}, {}, {}
  local like = rules.is_share and { min = rules.even - 0.5, max = rules.even + 0.5, is_rate = true }
    or {}
  local last_means, last_mix
  local function mix_of(means)
    if means ~= last_means then
      local leads = lists.map(means, function(mean) return rules.sign * (mean - rules.even) end)
      last_means, last_mix = means, native.mix(leads, #names)
    end
    return last_mix
  end
  for own, name in ipairs(names) do
    standings[own] = lists.merge(like, { name = rules.metric .. "." .. name })
    picks[own] = { name = "pick." .. name, min = 0, max = 1, is_rate = true, from = pairs_once }
    picks[own].of_means = function(means) return mix_of(means):get(own) end
    for other, rival in ipairs(names) do
      local matchup =
        lists.merge(like, { name = ("matchup.%s.%s"):format(name, rival), on_request = true })
      if other ~= own then matchups[#matchups + 1] = matchup end
      if other > own then pairs_once[#pairs_once + 1] = matchup.name end
    end
  end
  return lists.join(standings, picks, matchups)
end

---A kernel for one experiment. It remembers that experiment's matches.
---@param rules league.Rules
---@return Kernel
local function new_kernel(rules)
  local duel = Model.learner(rules.duel).definition
  local description = { even = rules.even, sign = rules.sign } ---@type table<string, any>
  for position, seat in ipairs { "first", "second" } do
    local found = rules.seats[position]
    description[seat .. "_seat"] = found.slot
    description[seat .. "_values"] =
      Column.from(lists.map(rules.labels, function(label) return knob.encode(found, label) end))
  end
  local known, failure
  local function find_payoff()
    known, description.duel = duel.metrics, duel.kernel
    description.payoff_slot = (known:find(rules.metric) or { slot = known.size }).slot
  end
  function description.handler(problem)
    failure = Failure.of(problem, 1)
    return failure.cause
  end
  function description.recover(message, first, second)
    if known ~= duel.metrics then return find_payoff() end
    local own = failure or Failure.new("call", fail.caller(), message)
    local match = ("%s (%s against %s)"):format(
      own.cause,
      rules.labels[first],
      rules.labels[second]
    )
    failure = nil
    Failure.new(own.kind, own.place, match):raise()
  end
  find_payoff()
  return native.kernel(description)
end

---@param duel Model
---@param given table
---@return league.Rules
local function read_rules(duel, given)
  local seats, labels = read_seats(duel, given)
  local match = duel:with { [seats[1].name] = labels[1], [seats[2].name] = labels[2] }
  local catalogue = engine.learn_metrics(match, payoff.TRIALS_TO_LEARN)
  local metric = catalogue:get(given.metric or payoff.default(catalogue))
  if metric.statistic or metric.from then
    fail.call("metric: %s has no value in a single trial, so it cannot be a payoff", metric.name)
  end
  local rules = { duel = duel, seats = seats, labels = labels, metric = metric.name }
  rules.is_share, rules.sign = metric.kind == "share", given.better == "lower" and -1 or 1
  rules.even = given.even or rules.is_share and 0.5 or 0
  return rules
end

---@param duel Model
---@param given table?
---@return Model
return function(duel, given)
  local rules = read_rules(duel, payoff.check(fail.check_options(given, OPTIONS)))
  local source = duel.definition
  local definition = {
    name = "league",
    knobs = source.knobs:without(rules.seats),
    metrics = Catalogue.new("metric", declare_metrics(rules)),
    fewest_trials_at_once = 125, -- each match is a batch of its own, which takes time to set up
    findings = false,
    gives_outcomes = false,
    original = false,
    conflict = source.conflict
      and function(at) return source.conflict(Model.redefine(at, source)) end,
    learner = function(copy) copy.kernel = new_kernel(rules) end,
    methods = { plot = function(self, options) return self:run():plot(options) end },
    run_plot = function(frame, options)
      return require "sandbox.experiments.league.plot"(frame, options, rules)
    end,
  }
  return Model.redefine(duel, definition)
end
