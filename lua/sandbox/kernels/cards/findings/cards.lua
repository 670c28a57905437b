-- Findings about single cards: one that is enough alone, and those not worth playing.
local balance = require "sandbox.kernels.cards.balance"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.cards.knobs"

local lists, text = kit.lists, kit.text

local NEGLIGIBLE = 0.02 -- of the win rate
local CONTESTED = 0.45 -- how far from a half a win rate may be, and still show what a card does

---The cards that no strategy played against the game's own enemy or any other.
---@param review cards.Review
---@return table<string, boolean>
local function find_unplayed(review)
  local options, unplayed = lists.merge(review.sampling, { metrics = "played" }), {}
  local function tally(model)
    local means = model:run(options).summary
    for _, id in ipairs(review.ids) do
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
  for _, other in ipairs(review.ids) do
    bans[other .. ".allowed"] = other == id
  end
  for _, match in ipairs(review.matches) do
    if (match.model:compare(bans, options)[1].low or -1) < -NEGLIGIBLE then return false end
  end
  return true
end

---Whether no enemy makes the player miss a card.
---@param bans Frame that card's, against each enemy
---@param share number of the deck; a card that is seldom drawn can matter only a little
---@return boolean
local function is_never_missed(bans, share)
  local negligible = math.min(NEGLIGIBLE, share / 5)
  local function may_be_missed(ban) return not ban.low or ban.high < 0 or ban.low < -negligible end
  -- By the rule of three, a smaller effect than this could leave every trial as it was.
  return negligible >= 3 / bans.summary.trials and #bans:where(may_be_missed) == 0
end

---The cards that can turn up and be played, with their fields.
---@param review cards.Review
---@return table<string, any>[]
local function cards_in_play(review)
  local deck = lists.map(review.ids, function(id)
    local card = { id = id }
    for _, field in ipairs(knobs.FIELDS) do
      card[field.name] = review.model.knobs[id .. "." .. field.name]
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
  for _, effect in ipairs(knobs.EFFECTS) do
    if card[effect] < other[effect] then return false end
    differs = differs or card[effect] > other[effect]
  end
  return differs and card.cost <= other.cost
end

---A large deck has many such cards, often on purpose, so they make one finding.
---@param review cards.Review
---@param suspects table<string, any>[]
---@param deck table<string, any>[]
local function check_outclassed(review, suspects, deck)
  local ids, examples = {}, {}
  for _, card in ipairs(suspects) do
    local better = lists.find(deck, function(other) return outclasses(other, card) end)
    if better then
      ids[#ids + 1], examples[#ids + 1] = card.id, better.id .. " over " .. card.id
    end
  end
  if #ids == 0 then return end
  local message = "another card costs no more and does at least as much: %s"
  review.add("outclassed-card", text.list(ids, 3), message, text.list(examples, 5))
end

---@param review cards.Review
return function(review)
  local deck, add, size, rest = cards_in_play(review), review.add, 0, {}
  for _, card in ipairs(deck) do
    size = size + card.count
  end
  local bans, unplayed = balance.ban_each(review.matches, review.sampling), find_unplayed(review)
  local function is_contested(ban) return math.abs(ban.base - 0.5) < CONTESTED end
  local key, can_tell = bans:sort("delta")[1], #bans:where(is_contested) > 0
  if can_tell and #deck > 1 and (key.high or 0) < 0 and is_enough_alone(review, key.card) then
    local message = "playing this card alone wins as often as the whole deck, against all of %s"
    add("dominant-card", key.card, message, review.enemies)
  end
  for _, card in ipairs(deck) do
    if unplayed[card.id] then
      local message = "it was never played in %s: it costs %d, and a turn starts with %d energy"
      local fights = text.count((#review.matches + 1) * review.payoffs.summary.trials, "fight")
      add("unplayed-card", card.id, message, fights, card.cost, review.model.knobs.energyMax)
    elseif can_tell and is_never_missed(bans:where { card = card.id }, card.count / size) then
      local message =
        "the best strategy wins as often or more without playing it, against all of %s"
      add("weak-card", card.id, message, review.enemies)
    else
      table.insert(rest, card)
    end
  end
  check_outclassed(review, rest, deck)
end
