-- The knobs of a level curve and of its population, in the order of the kernels' headers, which
-- also explain the limits.
local lists = require "sandbox.lists"

local knobs = {}

local BILLION, MILLION = 1000000000, 1000000

knobs.LARGEST_DIFFICULTY = BILLION

---@param name string
---@param lowest integer
---@param highest integer
---@param details? table
---@return Knob
local function whole(name, lowest, highest, details)
  return lists.merge({ name = name, type = "integer", lowest = lowest, highest = highest }, details)
end

---@param name string
---@param value number
---@return Knob
local function chance(name, value)
  return { name = name, type = "real", value = value, lowest = 0, highest = 1, step = 0.01 }
end

---As in src/kernel/flow.h, up to the difficulties.
---@type Knob[]
knobs.PLAYER = {
  whole("abilityStart", -BILLION, BILLION),
  whole("lag", 1, MILLION, { min = 1, max = 10 }),
  whole("learnBonus", -MILLION, MILLION, { min = 0 }),
  whole("flowBand", 0, BILLION),
  whole("abilityCap", -BILLION, BILLION, { optional = true }),
  whole("passOffset", -BILLION, BILLION, { optional = true }),
  { name = "passScale", type = "real", lowest = 0.01, highest = 100 * MILLION, optional = true },
}

---What src/kernel/flow_population.h adds.
---@type Knob[]
knobs.POPULATION = {
  whole("abilitySpread", 0, 100 * MILLION, { value = 5 }),
  whole("failureBonus", 0, MILLION, { value = 1 }),
  chance("quitAfterFailure", 0.05),
  chance("quitWhenBored", 0.05),
  whole("maxAttempts", 1, 100000, { value = 100 }),
  { name = "dynamic", type = "boolean", value = false },
  whole("dynamicEase", 0, BILLION, { value = 2 }),
  whole("dynamicTighten", 0, BILLION, { value = 1 }),
  whole("dynamicBound", 0, BILLION, { value = 6 }),
}

---A kernel's whole list of knobs: those given, at their values, and then the difficulties.
---@param list Knob[]
---@param values table<string, any>
---@param difficulties integer[]
---@return Knob[]
function knobs.declare(list, values, difficulties)
  local function at_value(knob) return lists.merge(knob, { value = values[knob.name] }) end
  local by_level = whole("difficulty", -BILLION, BILLION, { values = difficulties })
  return lists.join(lists.map(list, at_value), { by_level })
end

---The difficulties in a level curve's point.
---@param point Column
---@return Column
function knobs.difficulties(point) return point:slice(#knobs.PLAYER + 1) end

return knobs
