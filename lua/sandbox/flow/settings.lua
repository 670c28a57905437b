-- The ability model's file, flow.json.
local input = require "sandbox.input"
local schema = require "sandbox.input.schema"

local settings = {}

---@param source string|table|nil
---@param knobs Knob[] each is a required key, within its limits
---@return table<string, any>
function settings.read(source, knobs)
  local fields = {
    version = schema.version(1),
    game = schema.text { optional = true },
    note = schema.text { optional = true },
    seed = schema.integer { min = 0, optional = true },
    benchPerturbPct = schema.integer { min = 1, max = 1000, default = 25 },
  }
  for _, knob in ipairs(knobs) do
    fields[knob.name] = schema.integer { min = knob.lowest, max = knob.highest }
  end
  return (input.document(source or require("sandbox").config "flow.json", schema.record(fields)))
end

return settings
