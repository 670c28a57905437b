-- The shape of rewards.json, and the knobs that each kind of schedule has.
local lists = require "sandbox.lists"
local schema = require "sandbox.input.schema"

local rule_of = require("sandbox.model.knob").rule

local file = {}

local BILLION = 1000000000

---@param name string
---@param fields table?
---@return Knob
local function actions(name, fields)
  return lists.merge({ name = name, type = "integer", lowest = 1, highest = BILLION }, fields)
end

---@param name string
---@return Knob
local function seconds(name)
  return { name = name, type = "real", lowest = 0.001, highest = BILLION }
end

---In the order of src/kernel/reward.h, after `actionSeconds`.
---@type table<string, Knob[]>
local KNOBS = {
  fixedRatio = { actions "every" },
  variableRatio = {
    { name = "chance", type = "real", lowest = 0, highest = 1 },
    actions("rampFrom", { optional = true }),
    { name = "rampStep", type = "real", lowest = 0, highest = 1, optional = true },
    actions("pity", { optional = true }),
  },
  fixedInterval = { seconds "seconds" },
  milestone = { actions "at" },
}
local ACTION_SECONDS = seconds "actionSeconds"

local COUNTS = schema.list(rule_of(actions "at"), { min = 1, max = 100000 })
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
    local fields = {
      id = id,
      kind = schema.text(),
      note = schema.text { optional = true },
      actionSeconds = rule_of(ACTION_SECONDS, { optional = true }),
      droughtSeconds = schema.number { above = 0, optional = true },
    }
    for _, knob in ipairs(knobs) do
      fields[knob.name] = knob.name == "at" and MILESTONES or rule_of(knob)
    end
    cases[kind] = schema.record(fields)
  end
  return schema.variant("kind", cases)
end

file.DEFAULTS = { actionSeconds = 20, droughtSeconds = 1800 }

file.SCHEDULE = schedule_rule(schema.label { default = "schedule" })

file.DOCUMENT = schema.record {
  version = schema.version(1),
  note = schema.text { optional = true },
  actionSeconds = rule_of(ACTION_SECONDS, { default = file.DEFAULTS.actionSeconds }),
  droughtSeconds = schema.number { above = 0, default = file.DEFAULTS.droughtSeconds },
  schedules = schema.list(schedule_rule(schema.label()), { min = 1, max = 10000 }),
}

---A schedule's knobs, at the values that its entry gives.
---@param entry table<string, any>
---@return Knob[]
function file.knobs(entry)
  return lists.map(lists.join({ ACTION_SECONDS }, KNOBS[entry.kind]), function(knob)
    local value = entry[knob.name]
    if type(value) == "table" then return lists.merge(knob, { values = value }) end
    -- Chances differ by orders of magnitude, and a search must never try one of 0.
    local is_chance = knob.highest == 1 and value and value > 0
    local range = is_chance and { min = value / 10, max = value * 10, step = value / 10 } or {}
    return lists.merge(lists.merge(knob, range), { value = value })
  end)
end

return file
