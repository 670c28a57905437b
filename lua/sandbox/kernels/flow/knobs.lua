-- The knobs of a level curve and of its population, whose limits the kernels' headers explain.
local kit = require "sandbox.kit"
local native = require "sandbox.native.flow"

local knob, lists = kit.knob, kit.lists

local knobs = {}

local BILLION, MILLION = 1000000000, 1000000

knobs.LARGEST_DIFFICULTY = BILLION

---@param list Knob[] of those that describe the player, and not the game
---@return Knob[]
local function assumed(list)
  return lists.map(list, function(one) return lists.merge(one, { is_assumed = true }) end)
end

---The pass curve has no say in the zones.
knobs.PLAYER = kit.slots(
  native.knobs,
  assumed {
    knob.integer("abilityStart", -BILLION, BILLION),
    knob.integer("lag", 1, MILLION, { min = 1, max = 10 }),
    knob.integer("learnBonus", -MILLION, MILLION, { min = 0 }),
    knob.integer("flowBand", 0, BILLION),
    knob.integer("abilityCap", -BILLION, BILLION, { optional = true, inert = BILLION }),
    knob.integer("passOffset", -BILLION, BILLION, { value = 10, on_request = true }),
    knob.real("passScale", 0.01, 100 * MILLION, { value = 5, on_request = true }),
  }
)

---@type Knob[]
knobs.POPULATION = kit.slots(
  native.population_knobs,
  lists.join(
    assumed {
      knob.integer("abilitySpread", 0, 100 * MILLION, { value = 5 }),
      knob.integer("failureBonus", 0, MILLION, { value = 1 }),
      knob.real("quitAfterFailure", 0, 1, { value = 0.05, step = 0.01 }),
      knob.real("quitWhenBored", 0, 1, { value = 0.05, step = 0.01 }),
      knob.integer("maxAttempts", 1, 100000, { value = 100 }),
    },
    {
      { name = "dynamic", type = "boolean", value = false },
      knob.integer("dynamicEase", 0, BILLION, { value = 2 }),
      knob.integer("dynamicTighten", 0, BILLION, { value = 1 }),
      knob.integer("dynamicBound", 0, BILLION, { value = 6 }),
    }
  )
)

---A kernel's whole list of knobs: those given, at their values, and then the difficulties.
---@param list Knob[]
---@param values table<string, any>
---@param difficulties integer[]
---@param curve Levels
---@return Knob[]
function knobs.declare(list, values, difficulties, curve)
  local levels =
    { values = difficulties, index = "level", labels = curve.labels, ticks = curve.numbers }
  levels.origin, levels.field = curve.origin, "difficulty"
  levels.in_file = curve.table:raw "difficulty"
  local by_level = knob.integer("difficulty", -BILLION, BILLION, levels)
  return lists.join(knob.at_values(list, values), { by_level })
end

---The difficulties in a level curve's point.
---@param point Column
---@return Column
function knobs.difficulties(point) return point:slice(#knobs.PLAYER + 1) end

return knobs
