-- An alignment file: a working point, the seeds and strategy to play it with, and knobs to step.
local kit = require "sandbox.kit"
local strategies = require "sandbox.kernels.cards.strategies"

local Frame, fail, input, lists, null = kit.Frame, kit.fail, kit.input, kit.lists, kit.null
local schema = kit.schema

---An alignment file: the seeds to play, the knobs to step and the components to watch.
---@class CardsStudy
---@field id string
---@field seeds integer[]
---@field components string[]
---@field knobs { param: string, step: integer, note: string? }[]
---@field package base table<string, any>
---@field package model CardsModel at the base
local CardsStudy = {}
CardsStudy.__index = CardsStudy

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
  knobs = schema.distinct(STEP, { min = 1 }, "param"),
  components = schema.list(schema.one_of(COMPONENTS), { min = 1, default = COMPONENTS }),
}

---Calls a function whose error is the file's fault, and not the script's.
---@param place string
---@param body function
---@return any
local function blame(place, body, ...)
  local refusal, result = fail.refusal(body, ...)
  if refusal then fail.input(place, "%s", refusal.cause) end
  return result
end

---The `knobs` option for an experiment: the file's steps, and `allyAttack` if there is an ally.
---@param fight CardsModel
---@return table
---@usage duel:perturb { knobs = study:steps(duel), metrics = study.components }
function CardsStudy:steps(fight)
  fail.check_self(self, "steps")
  local steps = lists.pluck(self.knobs, "param") -- the list keeps their order
  for _, knob in ipairs(self.knobs) do
    steps[knob.param] = knob.step
  end
  if fight.knobs.allyAttack and not lists.index_of(steps, "allyAttack") then
    table.insert(steps, "allyAttack")
  end
  return steps
end

---A sum and a difference of means can fall a hair short of the whole number that they are.
---@param mean number
---@return integer
local function round_down(mean) return math.floor(mean + 1e-9) end

---The file's base, and whatever else has been changed since.
---@param study CardsStudy
---@param fight CardsModel
---@return table<string, any>
local function working_point(study, fight)
  local point = {}
  for _, name in ipairs(fight.definition.knobs:names()) do
    local value = fight.knobs[name]
    if study.base[name] ~= nil or value ~= study.model.knobs[name] then
      point[name] = value == nil and null or value
    end
  end
  return point
end

---@param study CardsStudy
---@param name string a knob's
---@return string?
local function note_on(study, name)
  local step = lists.find(study.knobs, function(one) return one.param == name end)
  return step and step.note
end

---Owners are judged before rounding, so a move of less than 1 may stand beside a cell of 0.
---@param found Frame
---@param cells table<string, table<string, integer>>
---@return string[] remarks
local function rounded_away(found, cells)
  local remarks = {}
  for _, row in ipairs(found) do
    for component, cell in pairs(cells[row.knob]) do
      if cell == 0 and row[component] ~= 0 then
        local remark = "%s moves %s by %+.2g, which rounding shows as 0"
        remarks[#remarks + 1] = remark:format(row.knob, component, row[component])
      end
    end
  end
  return remarks
end

---An alignment as its report gives it: means rounded down, and their differences.
---@param fight CardsModel
---@param found Frame from `fight:alignment` on the components
---@return table report what cards_alignment.json holds
---@return Frame rounded `found` with the report's deltas and the file's notes
---@usage study:report(duel, duel:alignment {
---  knobs = study:steps(duel), seeds = study.seeds, metrics = study.components,
---  directions = "up", rule = "nonzero",
---})
function CardsStudy:report(fight, found)
  fail.check_self(self, "report")
  if not (Frame.is_frame(found) and found.summary.ownOf) then
    fail.expected("report", "the result of alignment", found)
  end
  local summary, rows = found.summary, lists.join(found --[[@as table[] ]])
  local report = { id = self.id, base = working_point(self, fight), seeds = summary.trials }
  report.ownOf, report.alignmentPermille = summary.ownOf, summary.alignmentPermille
  report.v0, report.cells, report.owner, report.dead = {}, {}, {}, {}
  for component, base in pairs(summary.base) do
    report.v0[component] = base ~= null and round_down(base) or null
  end
  for _, row in ipairs(rows) do
    local cells = {}
    for component, base in pairs(summary.base) do
      row[component] = row[component] and round_down(base + row[component]) - round_down(base)
      cells[component] = row[component] or null
    end
    report.owner[row.knob], report.cells[row.knob] = row.owner, cells
    report.dead[row.knob] = row.reason and { reason = row.reason, wakesAt = row.wakesAt }
    row.note = note_on(self, row.knob)
  end
  local about = found:about()
  about.note = table.concat(lists.join(rounded_away(found, report.cells), { about.note }), "\n")
  return report, Frame.from_rows(lists.join(found:names(), { "note" }), rows, about)
end

---@param source string|table
---@param load fun(strategies: table<string, cards.Pattern>): CardsModel
---@return CardsModel
---@return CardsStudy
return function(source, load)
  local study, name = input.document(source, STUDY)
  local pattern = type(study.strategy) == "table" and study.strategy or nil
  local model = load(pattern and { pattern = pattern } or {})
  model = blame(name, model.with, model, { strategy = pattern and "pattern" or study.strategy })
  study.model = blame(input.place(name, "base"), model.with, model, study.base)

  local catalogue = model.definition.knobs
  for index, knob in ipairs(study.knobs) do
    blame(input.place(name, "knobs", index, "param"), catalogue.get, catalogue, knob.param)
  end
  return study.model, setmetatable(study, CardsStudy)
end
