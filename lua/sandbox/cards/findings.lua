-- What is wrong with a deck fight: its difficulty, a strategy or card that makes the others
-- pointless, and cards that are never worth playing.
local balance = require "sandbox.cards.balance"
local fail = require "sandbox.fail"
local knobs = require "sandbox.cards.knobs"
local lists = require "sandbox.lists"
local text = require "sandbox.text"

local TRIALS = 1000
local SURE_WIN, RARE_WIN = 0.95, 0.25
local NEGLIGIBLE = 0.02 -- of the win rate
local EFFECTS = { "damage", "block", "draw", "energy", "rally" }

---@type table<string, [string, string]> each finding's complaint and remedy
local KINDS = {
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
---@field sampling Options
---@field payoffs Frame of the strategies against the enemies
---@field matches cards.Match[]
---@field add fun(code: string, where: string, format: string, ...: any)

---@param review cards.Review
---@return string
local function enemies(review) return text.count(#review.matches, "enemy", "enemies") end

---@param review cards.Review
local function check_own_fight(review)
  local model = review.model
  local results = model:sweep(
    { strategy = model.definition.knobs:get("strategy").choices },
    lists.merge(review.sampling, { metrics = { "win", "endlessTurns" } })
  )
  local random = results:where({ strategy = "random" })[1]
  local best, looping =
    results:sort("win", "descending")[1], results:sort("endlessTurns", "descending")[1]
  if random.winLow >= SURE_WIN then
    local message = "playing cards at random wins %s of fights"
    review.add("easy-fight", "the enemy", message, text.percent(random.win))
  elseif best.winHigh <= RARE_WIN then
    local message = "the best strategy, %s, wins only %s of fights"
    review.add("hard-fight", "the enemy", message, best.strategy, text.percent(best.win))
  end
  if looping.endlessTurns > 0 then
    local message = "with %s, %s turns a fight go on until the limit of 100 plays"
    review.add(
      "endless-turn",
      "the deck",
      message,
      looping.strategy,
      text.number(looping.endlessTurns, 2)
    )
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
  review.add("dominant-strategy", leader, message, enemies(review), text.list(beaten))
end

---The cards that no strategy played against the game's own enemy or any other.
---@param review cards.Review
---@return table<string, boolean>
local function find_unplayed(review)
  local options, unplayed = lists.merge(review.sampling, { metrics = "played" }), {}
  local function tally(model)
    local means = model:run(options).summary
    for _, id in ipairs(model:cards()) do
      unplayed[id] = unplayed[id] ~= false and means["played." .. id] == 0
    end
  end
  tally(review.model:with { strategy = "random" })
  for _, match in ipairs(review.matches) do
    tally(match.model)
  end
  return unplayed
end

---Whether the deck does as well with this card alone as with all of them, against every enemy.
---@param review cards.Review
---@param id string
---@return boolean
local function is_enough_alone(review, id)
  local bans, options = {}, lists.merge(review.sampling, { metrics = "win" })
  for _, other in ipairs(review.model:cards()) do
    bans[other .. ".allowed"] = other == id
  end
  for _, match in ipairs(review.matches) do
    if (match.model:compare(bans, options)[1].low or -1) < -NEGLIGIBLE then return false end
  end
  return true
end

---Whether no enemy makes the player miss a card, though some fight was close enough to tell.
---@param bans Frame that card's, against each enemy
---@return boolean
local function is_never_missed(bans)
  local function may_be_missed(ban) return not ban.low or ban.high < 0 or ban.low < -NEGLIGIBLE end
  local function is_contested(ban) return ban.base > 1 - SURE_WIN and ban.base < SURE_WIN end
  return #bans:where(may_be_missed) == 0 and #bans:where(is_contested) > 0
end

---The cards that can turn up and be played, with their fields.
---@param model CardsModel
---@return table<string, any>[]
local function cards_in_play(model)
  local deck = lists.map(model:cards(), function(id)
    local card = { id = id }
    for _, field in ipairs(knobs.FIELDS) do
      card[field.name] = model.knobs[id .. "." .. field.name]
    end
    return card
  end)
  return lists.filter(deck, function(card) return card.count > 0 and card.allowed end)
end

---Whether a card costs no more than another, does no less of anything, and differs.
---@param card table<string, any>
---@param other table<string, any>
---@return boolean
local function outclasses(card, other)
  local differs = card.cost < other.cost
  for _, effect in ipairs(EFFECTS) do
    if card[effect] < other[effect] then return false end
    differs = differs or card[effect] > other[effect]
  end
  return differs and card.cost <= other.cost
end

---@param review cards.Review
local function check_cards(review)
  local deck, add = cards_in_play(review.model), review.add
  local bans, unplayed = balance.ban_each(review.matches, review.sampling), find_unplayed(review)
  local key = bans:sort("delta")[1]
  if #deck > 1 and (key.high or 0) < 0 and is_enough_alone(review, key.card) then
    local message = "playing this card alone wins as often as the whole deck, against all of %s"
    add("dominant-card", key.card, message, enemies(review))
  end
  for _, card in ipairs(deck) do
    local better = lists.filter(deck, function(other) return outclasses(other, card) end)[1]
    if unplayed[card.id] then
      local message = "it was never played in %s: it costs %d, and a turn starts with %d energy"
      local fights = text.count((#review.matches + 1) * review.sampling.trials, "fight")
      add("unplayed-card", card.id, message, fights, card.cost, review.model.knobs.energyMax)
    elseif is_never_missed(bans:where { card = card.id }) then
      local message =
        "the best strategy wins as often or more without playing it, against all of %s"
      add("weak-card", card.id, message, enemies(review))
    elseif better then
      add("outclassed-card", card.id, "%s does at least as much, and costs no more", better.id)
    end
  end
end

---@param model CardsModel
---@param options? { against: any, trials: integer?, seed: integer? }
---@return Finding[]
return function(model, options)
  options = fail.check_options(options, { "against", "trials", "seed" })
  local sampling = { trials = options.trials or TRIALS, seed = options.seed }
  local against = options.against or model:enemies { seed = options.seed }
  local asked = { options = "strategy", against = against, metric = "win" }
  local payoffs, findings = model:dominance(lists.merge(sampling, asked)), {}
  local function add(code, where, format, ...)
    local finding = { code = code, where = where, message = format:format(...) }
    finding.complaint, finding.remedy = table.unpack(KINDS[code])
    findings[#findings + 1] = finding
  end
  local matches = balance.best_matches(model, against, payoffs)
  local review =
    { model = model, sampling = sampling, payoffs = payoffs, matches = matches, add = add }
  check_own_fight(review)
  check_strategies(review)
  check_cards(review)
  return findings
end
