-- The ability model's file, flow.json.
local input = require "sandbox.input"
local knob = require "sandbox.model.knob"
local knobs = require "sandbox.flow.knobs"
local lists = require "sandbox.lists"
local schema = require "sandbox.input.schema"

local settings = {}

local MOST_PLAYERS = 24 -- as in src/kernel/flow_smooth.h

local OPTIONAL = { optional = true }

local SETTINGS = schema.record(lists.merge(knob.rules(knobs.PLAYER), {
  version = schema.version(1),
  game = schema.text { optional = true },
  note = schema.text { optional = true },
  seed = schema.integer { min = 0, optional = true },
  benchPerturbPct = schema.integer { min = 1, max = 1000, default = 25 },
  players = schema.map(
    schema.record(knob.rules(knobs.PLAYER, OPTIONAL)),
    { max = MOST_PLAYERS, optional = true }
  ),
  population = schema.record(knob.rules(knobs.POPULATION, OPTIONAL), { optional = true }),
}))

---@param source string|table|nil
---@param first_difficulty integer where ability starts, if there is no source
---@return table<string, any>
function settings.read(source, first_difficulty)
  local usual = { abilityStart = first_difficulty, lag = 3, learnBonus = 1, flowBand = 10 }
  return (input.document(source or usual, SETTINGS))
end

return settings
