-- An alignment file: a working point, the seeds and strategy to play it with, and knobs to step.
local fail = require "sandbox.fail"
local input = require "sandbox.input"
local lists = require "sandbox.lists"
local schema = require "sandbox.input.schema"
local strategies = require "sandbox.cards.strategies"

---@class cards.Study
---@field id string
---@field seeds integer[]
---@field base table<string, any>
---@field steps table<string|integer, any> the `knobs` option of an experiment, in the file's order
---@field notes table<string, string> by knob
---@field components string[]

local COMPONENTS = { "autonomy", "competence", "relatedness" }

local STEP = schema.record {
  param = schema.text(),
  step = schema.integer { min = 1, default = 1 },
  note = schema.text { optional = true },
}

local STUDY = schema.record {
  version = schema.version(1),
  id = schema.label { default = "alignment" },
  note = schema.text { optional = true },
  seeds = schema.list(schema.integer { min = 0 }, { min = 1 }),
  strategy = strategies.CHOSEN,
  base = schema.map(schema.any(), { default = {} }),
  knobs = schema.list(STEP, { min = 1 }),
  components = schema.list(schema.one_of(COMPONENTS), { min = 1, default = COMPONENTS }),
}

---Calls a function whose error is the file's fault, and not the script's.
---@param place string
---@param body function
---@return any
local function blame(place, body, ...)
  local is_done, result = pcall(body, ...)
  if not is_done then fail.input(place, "%s", (tostring(result):gsub("^.-:%d+: ", "", 1))) end
  return result
end

---@param source string|table
---@param load fun(strategies: table<string, cards.Pattern>): CardsModel
---@return CardsModel
---@return cards.Study
return function(source, load)
  local study, name = input.document(source, STUDY)
  local pattern = type(study.strategy) == "table" and study.strategy or nil
  local model = load { pattern = pattern }
  model = blame(name, model.with, model, { strategy = pattern and "pattern" or study.strategy })
  model = blame(input.place(name, "base"), model.with, model, study.base)

  local catalogue = model.definition.knobs
  study.steps, study.notes = lists.pluck(study.knobs, "param"), {}
  for index, knob in ipairs(study.knobs) do
    local place = input.place(name, "knobs", index, "param")
    blame(place, catalogue.get, catalogue, knob.param)
    if study.steps[knob.param] then fail.input(place, '"%s" is listed twice', knob.param) end
    study.steps[knob.param], study.notes[knob.param] = knob.step, knob.note
  end
  return model, study
end
