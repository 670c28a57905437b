-- The ability model's file, flow.json.
local input = require "sandbox.input"
local knobs = require "sandbox.flow.knobs"
local lists = require "sandbox.lists"
local schema = require "sandbox.input.schema"

local settings = {}

local MOST_PLAYERS = 24 -- as in src/kernel/flow_smooth.h

---A rule for each knob, within its limits.
---@param list Knob[]
---@param are_optional boolean whether even those that must have a value may be left out
---@return table<string, input.Rule>
local function knob_rules(list, are_optional)
  local makers, rules =
    { integer = schema.integer, real = schema.number, boolean = schema.boolean }, {}
  for _, knob in ipairs(list) do
    local optional = are_optional or knob.optional
    rules[knob.name] =
      makers[knob.type] { min = knob.lowest, max = knob.highest, optional = optional }
  end
  return rules
end

local SETTINGS = schema.record(lists.merge(knob_rules(knobs.PLAYER, false), {
  version = schema.version(1),
  game = schema.text { optional = true },
  note = schema.text { optional = true },
  seed = schema.integer { min = 0, optional = true },
  benchPerturbPct = schema.integer { min = 1, max = 1000, default = 25 },
  players = schema.map(
    schema.record(knob_rules(knobs.PLAYER, true)),
    { max = MOST_PLAYERS, optional = true }
  ),
  population = schema.record(knob_rules(knobs.POPULATION, true), { optional = true }),
}))

---@param source string|table|nil
---@param first_difficulty integer where ability starts, if there is no source
---@return table<string, any>
function settings.read(source, first_difficulty)
  local usual = { abilityStart = first_difficulty, lag = 3, learnBonus = 1, flowBand = 10 }
  return (input.document(source or usual, SETTINGS))
end

return settings
