-- What is wrong with a deck fight: its difficulty, a strategy or card that makes the others
-- pointless, and cards that are never worth playing.
local balance = require "sandbox.kernels.cards.balance"
local check_cards = require "sandbox.kernels.cards.findings.cards"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.cards.knobs"

local engine, lists, text = kit.engine, kit.lists, kit.text

local SURE_WIN, RARE_WIN = 0.95, 0.25

local finding = kit.findings.maker {
  ["easy-fight"] = { "boring", "raise enemyAttack or enemyHp until the choice of cards matters" },
  ["hard-fight"] = { "frustrating", "lower enemyAttack or enemyHp, or raise turnLimit" },
  ["endless-turn"] = { "boring", "give a cost to the cards that draw or give energy" },
  ["dominant-strategy"] = {
    "no variety",
    "strengthen the cards that the other strategies favour, or add an enemy that punishes this one",
  },
  ["dominant-card"] = { "no variety", "raise its cost, or strengthen the other cards" },
  ["unplayed-card"] = { "no variety", "lower its cost, or add a way to gain energy" },
  ["outclassed-card"] = {
    "no variety",
    "lower its cost, or give it something that the other lacks",
  },
  ["weak-card"] = { "no variety", "lower its cost or strengthen it, or cut it from the deck" },
}

---@class cards.Review
---@field model CardsModel
---@field ids string[] of its cards
---@field sampling Options
---@field payoffs Frame of the strategies against the enemies
---@field matches cards.Match[]
---@field enemies string how many, in words
---@field add fun(code: string, where: string, format: string, ...: any)

---The strategy with the highest mean of a metric, as a row of a sweep; then all of them.
---@param model CardsModel
---@param metric string
---@param sampling Options
---@return table
---@return Frame
local function foremost(model, metric, sampling)
  local axes = { strategy = model.definition.knobs:get("strategy").choices }
  local all = model:sweep(axes, lists.merge(sampling, { metrics = metric }))
  return all:sort(metric, "descending")[1], all
end

---@param review cards.Review
local function check_difficulty(review)
  local best, all = foremost(review.model, "win", review.sampling)
  local random = all:where({ strategy = "random" })[1]
  if random.winLow >= SURE_WIN then
    local message = "playing cards at random wins %s of fights"
    review.add("easy-fight", "the enemy", message, text.percent(random.win))
  elseif best.winHigh <= RARE_WIN then
    local message = "no strategy wins more than %s of fights"
    review.add("hard-fight", "the enemy", message, text.percent(best.win))
  end
end

---A chain that deals damage would kill the enemy before it showed, so this enemy cannot die.
---@param review cards.Review
local function check_chains(review)
  local endless = review.model:with { enemyHp = knobs.LARGEST }
  local sampling = { trials = review.payoffs.summary.trials // 10 + 1, seed = review.sampling.seed }
  local worst = foremost(endless, "endlessTurns", sampling)
  if worst.endlessTurns > 0 then
    local message = "cards can be chained without end: %s reaches the limit of 100 plays in a turn"
    review.add("endless-turn", "the deck", message, worst.strategy)
  end
end

---Two strategies may play alike, so the leader need not beat every other: it is enough that no
---enemy calls for anything else.
---@param review cards.Review
local function check_strategies(review)
  local summary, count = review.payoffs.summary, #review.matches
  local leader = summary.ranking[1]
  local beaten = summary.dominates[leader]
  if #beaten == 0 or #review.payoffs:where { option = leader, reply = "best" } < count then
    return
  end
  local message = "no other strategy does better against any of %s, and it dominates %s"
  review.add("dominant-strategy", leader, message, review.enemies, text.list(beaten))
end

---@param model CardsModel
---@param options Options also `against`
---@return Finding[]
---@return About
return function(model, options)
  local sampling = lists.merge(options)
  sampling.against = nil
  local against = options.against or model:enemies { seed = options.seed }
  local asked = { options = "strategy", against = against, metric = "win" }
  local payoffs, findings = model:dominance(lists.merge(sampling, asked)), {}
  local function add(code, where, format, ...)
    findings[#findings + 1] = finding(code, where, format:format(...))
  end
  local matches = balance.best_matches(model, against, payoffs)
  local review = {
    model = model,
    ids = model.definition.data.description.ids,
    sampling = sampling,
    payoffs = payoffs,
    matches = matches,
    add = add,
    enemies = text.count(#matches, "enemy", "enemies"),
  }
  check_difficulty(review)
  check_chains(review)
  check_strategies(review)
  check_cards(review)
  return findings, engine.about_of(payoffs)
end
