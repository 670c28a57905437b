-- The knobs of a fight, whose limits src/kernel/cards/cards.h explains.
local kit = require "sandbox.kit"
local native = require "sandbox.native.cards"

local knob, lists = kit.knob, kit.lists

local integer = knob.integer

local knobs = { MOST_KINDS = 1000, MOST_COPIES = 10000, LARGEST = 1000000000 }

local LARGEST, MOST_COPIES = knobs.LARGEST, knobs.MOST_COPIES

---@type Knob[]
knobs.PARAMS = kit.slots(native.knobs, {
  integer("playerHp", 1, LARGEST, { min = 1 }),
  integer("enemyHp", 1, LARGEST),
  integer("enemyAttack", 0, LARGEST, { min = 0 }),
  integer("energyMax", 0, LARGEST),
  integer("handSize", 1, MOST_COPIES),
  integer("turnLimit", 1, 10000, { min = 1 }),
  integer("allyAttack", 0, LARGEST, { optional = true, inert = 0 }),
})

---A card's fields. `value` is the default, where there is one.
---@type Knob[]
knobs.FIELDS = kit.slots(native.card_knobs, {
  integer("count", 0, MOST_COPIES, { min = 0, value = 1 }),
  integer("cost", 0, LARGEST, { min = 0 }),
  integer("damage", 0, LARGEST, { value = 0 }),
  integer("block", 0, LARGEST, { value = 0 }),
  integer("draw", 0, MOST_COPIES, { max = 3, value = 0 }),
  integer("energy", 0, LARGEST, { max = 3, value = 0 }),
  integer("rally", 0, LARGEST, { value = 0 }),
  { name = "allowed", type = "boolean", value = true },
})

knobs.EFFECTS = { "damage", "block", "draw", "energy", "rally" }

---@param game cards.Game
---@param choices string[] the strategies
---@return Knob[]
function knobs.declare(game, choices)
  local declared = knob.at_values(knobs.PARAMS, game.params)
  -- An attack matters only once it can kill, however far that is from the present one.
  local attack = assert(lists.find(declared, function(one) return one.name == "enemyAttack" end))
  attack.max = math.max(2 * attack.value, game.params.playerHp // 2)
  local strategy = { name = "strategy", type = "choice", choices = choices, is_assumed = true }
  local cards = lists.map(game.deck, function(card, record)
    local fields = lists.map(
      knobs.FIELDS,
      function(one)
        return lists.merge(one, { origin = game.origin, record = record, field = one.name })
      end
    )
    return knob.at_values(fields, card, card.id)
  end)
  strategy.value = game.strategy
  return lists.join(declared, { strategy }, table.unpack(cards))
end

return knobs
