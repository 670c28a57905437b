-- Strategies: the built-in ones, patterns and designers' functions, as the kernel wants them.
local kit = require "sandbox.kit"

local Column, fail, lists, schema, text = kit.Column, kit.fail, kit.lists, kit.schema, kit.text

local strategies = { DEFAULT = "mostDamage" }

-- As in src/kernel/cards/cards.h.
local BUILT_IN = { "random", "mostDamage", "mostBlock" }
local PATTERN, ADVISED = 3, 4
local END_TURN = -1
local MOST_REPEATS = 10000

---@class cards.Pattern
---@field pattern string[] "p0" plays the first slot, and "e" ends the turn
---@field turns? integer how often the list is repeated

---@alias cards.Choose fun(fight: cards.Fight, rng: Rng): any

---@param action any
---@return integer?
local function action_code(action)
  if action == "e" then return END_TURN end
  return type(action) == "string" and math.tointeger(action:match "^p(%d%d?%d?%d?)$") or nil
end

local ACTION = schema.custom(
  'an action: "p0", "p1", ... to play that slot, or "e" to end the turn',
  function(action) return action_code(action) and action or nil end
)

strategies.PATTERN = schema.record {
  pattern = schema.list(ACTION, { min = 1, max = 1000 }),
  turns = schema.integer { min = 1, max = MOST_REPEATS, default = MOST_REPEATS },
}
strategies.PATTERN.wanted = 'a pattern, as {"pattern": ["p0", "e"]}'

local FUNCTION = schema.custom(
  "a function",
  function(value) return type(value) == "function" and value or nil end
)

---Strategies by name.
strategies.NAMED = schema.map(schema.either { strategies.PATTERN, FUNCTION }, { default = {} })

---The name of a strategy, or a pattern.
strategies.CHOSEN = schema.either({ schema.text(), strategies.PATTERN }, { optional = true })

---The slot, from 0, that a function's answer stands for, if it is a card of the hand.
---@param answer any
---@param hand cards.Card[]
---@return integer?
local function slot_of(answer, hand)
  local position = type(answer) == "table" and lists.index_of(hand, answer)
    or (action_code(answer) or END_TURN) + 1
  return hand[position] and position - 1
end

---@param name string
---@param choose cards.Choose
---@return fun(fight: cards.Fight, rng: Rng): integer
local function adviser(name, choose)
  local place = fail.place_of(choose)
  return function(fight, rng)
    local shown, energy = fight.hand, fight.energy
    local hand = lists.join(shown) -- as it was, since a strategy may sort what it is shown
    local answer = choose(fight, rng)
    if answer == nil or answer == "e" then return END_TURN end
    local slot = slot_of(type(answer) == "number" and shown[answer] or answer, hand)
    if not slot then
      local wanted =
        'a card of fight.hand (it holds %d), its position from 1, or "e" to end the turn'
      local found = text.describe(answer)
      fail.input(place, "strategy %s returned %s; expected %s", name, found, wanted:format(#hand))
    end
    local card = hand[slot + 1]
    if not card.playable then
      local why = card.cost <= energy and "is not allowed"
        or ("costs %d, with %d energy left"):format(card.cost, energy)
      fail.input(place, "strategy %s chose %s, which %s; check card.playable", name, card.id, why)
    end
    return slot --[[@as integer]]
  end
end

---@param name string
---@param given cards.Pattern|cards.Choose
---@return cards.Strategy
local function compile(name, given)
  if type(given) == "function" then
    return { name = name, method = ADVISED, advise = adviser(name, given) }
  end
  local actions = Column.from(lists.map(given.pattern, action_code))
  return { name = name, method = PATTERN, actions = actions, repeats = given.turns }
end

---The choices of the knob: the built-in strategies, then the designer's in name order. One with a
---built-in's name takes its place.
---@param named table<string, cards.Pattern|cards.Choose>
---@return cards.Strategy[]
function strategies.list(named)
  local all = lists.map(BUILT_IN, function(name, i) return { name = name, method = i - 1 } end)
  for name, given in pairs(named) do
    all[lists.index_of(BUILT_IN, name) or #all + 1] = compile(name, given)
  end
  return all
end

return strategies
