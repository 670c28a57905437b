-- The knobs of a fight, in the order of src/kernel/cards.h, which also explains the limits.
local lists = require "sandbox.lists"

local knobs = { MOST_KINDS = 1000, MOST_COPIES = 10000 }

local BILLION = 1000000000

---@type Knob[]
knobs.PARAMS = {
  { name = "playerHp", type = "integer", lowest = 1, highest = BILLION, min = 1 },
  { name = "enemyHp", type = "integer", lowest = 1, highest = BILLION },
  { name = "enemyAttack", type = "integer", lowest = 0, highest = BILLION, min = 0 },
  { name = "energyMax", type = "integer", lowest = 0, highest = BILLION },
  { name = "handSize", type = "integer", lowest = 1, highest = knobs.MOST_COPIES },
  { name = "turnLimit", type = "integer", lowest = 1, highest = 10000, min = 1 },
  { name = "allyAttack", type = "integer", lowest = 0, highest = BILLION, optional = true },
}

---A card's fields. `value` is the default, where there is one.
---@type Knob[]
knobs.FIELDS = {
  { name = "count", type = "integer", lowest = 0, highest = knobs.MOST_COPIES, min = 0, value = 1 },
  { name = "cost", type = "integer", lowest = 0, highest = BILLION, min = 0 },
  { name = "damage", type = "integer", lowest = 0, highest = BILLION, value = 0 },
  { name = "block", type = "integer", lowest = 0, highest = BILLION, value = 0 },
  { name = "draw", type = "integer", lowest = 0, highest = knobs.MOST_COPIES, max = 3, value = 0 },
  { name = "energy", type = "integer", lowest = 0, highest = BILLION, max = 3, value = 0 },
  { name = "rally", type = "integer", lowest = 0, highest = BILLION, value = 0 },
  { name = "allowed", type = "boolean", value = true },
}

---@param game cards.Game
---@param choices string[] the strategies
---@return Knob[]
function knobs.declare(game, choices)
  local params = game.params
  local declared = lists.map(knobs.PARAMS, function(knob)
    -- An attack matters only once it can kill, however far that is from the present one.
    local max = knob.name == "enemyAttack"
      and math.max(2 * params.enemyAttack, params.playerHp // 2)
    return lists.merge(knob, { value = params[knob.name], max = max or nil })
  end)
  table.insert(
    declared,
    { name = "strategy", type = "choice", choices = choices, value = game.strategy }
  )
  for _, card in ipairs(game.deck) do
    for _, field in ipairs(knobs.FIELDS) do
      local own = { name = card.id .. "." .. field.name, value = card[field.name] }
      table.insert(declared, lists.merge(field, own))
    end
  end
  return declared
end

return knobs
