-- The shape of rewards.json, and the knobs that each kind of schedule has.
local kit = require "sandbox.kit"
local native = require "sandbox.native.rewards"

local knob, lists, schema = kit.knob, kit.lists, kit.schema

local file = {}

local BILLION = 1000000000
local ACTION_SECONDS = knob.real("actionSeconds", 0.001, BILLION, { is_assumed = true })

---What follows `actionSeconds`.
---@type table<string, Knob[]>
local KNOBS = {
  fixedRatio = { knob.integer("every", 1, BILLION) },
  variableRatio = kit.slots(native.chance_knobs, {
    knob.real("chance", 0, 1),
    knob.integer("rampFrom", 1, BILLION, { optional = true }),
    knob.real("rampStep", 0, 1, { optional = true }),
    knob.integer("pity", 1, BILLION, { optional = true, inert = BILLION }),
  }),
  fixedInterval = { knob.real("seconds", 0.001, BILLION) },
  milestone = { knob.integer("at", 1, BILLION) },
}

local COUNTS = schema.list(knob.rule(KNOBS.milestone[1]), { min = 1, max = 100000 })
local MILESTONES = schema.custom(COUNTS.wanted, function(value, at)
  local counts = COUNTS:check(value, at)
  for index = 2, #counts do
    if counts[index] <= counts[index - 1] then
      at:fail("expected rising action counts, got %d after %d", counts[index], counts[index - 1])
    end
  end
  return counts
end)

---@param id input.Rule
---@return input.Rule
local function schedule_rule(id)
  local cases = {}
  for kind, knobs in pairs(KNOBS) do
    local fields = kind == "milestone" and { at = MILESTONES } or knob.rules(knobs)
    cases[kind] = schema.record(lists.merge(fields, {
      id = id,
      kind = schema.text(),
      note = schema.text { optional = true },
      actionSeconds = knob.rule(ACTION_SECONDS, { optional = true }),
      droughtSeconds = schema.number { above = 0, optional = true },
    }))
  end
  return schema.variant("kind", cases)
end

file.DEFAULTS = { actionSeconds = 20, droughtSeconds = 1800 }

file.SCHEDULE = schedule_rule(schema.label { default = "schedule" })

file.DOCUMENT = schema.record {
  version = schema.version(1),
  note = schema.text { optional = true },
  actionSeconds = knob.rule(ACTION_SECONDS, { default = file.DEFAULTS.actionSeconds }),
  droughtSeconds = schema.number { above = 0, default = file.DEFAULTS.droughtSeconds },
  schedules = schema.distinct(schedule_rule(schema.label()), { min = 1, max = 10000 }),
}

---A schedule's knobs, at the values that its entry gives.
---@param entry table<string, any>
---@return Knob[]
function file.knobs(entry)
  local knobs = knob.at_values(lists.join({ ACTION_SECONDS }, KNOBS[entry.kind]), entry)
  for _, one in ipairs(knobs) do
    local value = one.value
    if one.name == "at" then
      one.value, one.values = nil, value
    elseif one.highest == 1 and value and value > 0 then
      -- Chances differ by orders of magnitude, and a search must never try one of 0.
      one.min, one.max, one.step = value / 10, value * 10, value / 10
    end
  end
  return knobs
end

return file
