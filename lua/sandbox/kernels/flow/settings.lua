-- The ability model's file, flow.json.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"

local input, knob, lists, schema = kit.input, kit.knob, kit.lists, kit.schema

local settings = {}

local MOST_PLAYERS = 24 -- as in src/kernel/flow/smooth.h

---What a named player leaves out is as at the working point, so nothing here has a default.
local PLAYER = knob.rules(knobs.PLAYER, { optional = true })
for _, rule in pairs(PLAYER) do
  rule.default = nil
end

local SETTINGS = schema.record(lists.merge(knob.rules(knobs.PLAYER), {
  version = schema.version(1),
  game = schema.text { optional = true },
  note = schema.text { optional = true },
  seed = schema.integer { min = 0, optional = true },
  benchPerturbPct = schema.integer { min = 1, max = 1000, default = 25 },
  players = schema.map(schema.record(PLAYER), { max = MOST_PLAYERS, optional = true }),
  population = schema.record(knob.rules(knobs.POPULATION), { optional = true }),
}))

---What stands in for a file.
---@param ability_start integer
---@return table<string, integer>
function settings.usual(ability_start)
  return { abilityStart = ability_start, lag = 3, learnBonus = 1, flowBand = 10 }
end

---@param source string|table
---@return table<string, any>
function settings.read(source) return (input.document(source, SETTINGS)) end

return settings
