-- A model as text: its knobs with their values and ranges, and its metrics.
local Catalogue = require "sandbox.model.catalogue"
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local print_frame = require "sandbox.frame.print"
local text = require "sandbox.base.text"

local spell = knob.spell

local MOST_KNOBS = 120
local TRIALS_TO_LEARN = 16

---@param entry Entry
---@return string
local function label(entry)
  if not entry.length then return entry.name end
  return ("%s[%d..%d]"):format(entry.name, Catalogue.indices(entry))
end

---@param model Model
---@param entry Knob
---@return table<string, string>
local function knob_row(model, entry)
  local number = model.point:get(entry.slot + 1)
  local row = { knob = label(entry), type = entry.type, value = "unset" }
  if entry.length then
    local first = Catalogue.members { lists.merge(entry, { length = math.min(entry.length, 4) }) }
    local values = lists.map(first, function(member) return spell(model.knobs[member.name]) end)
    row.value = table.concat(values, " ") .. (entry.length > #first and " …" or "")
  elseif number then
    local min, max = knob.range(entry, number)
    row.value = spell(knob.decode(entry, number))
    row.range = entry.choices and text.list(entry.choices, 6, "or")
      or spell(min) .. " to " .. spell(max)
    row.step = not entry.choices and spell(knob.step(entry, number)) or nil
  end
  return row
end

---@param model Model
---@return string
return function(model)
  local definition = model.definition
  local rows = lists.map(definition.knobs.entries, function(entry)
    return knob_row(model, entry --[[@as Knob]])
  end)
  local knobs = Frame.from_rows({ "knob", "value", "type", "range", "step" }, rows)
  -- Metrics may be known only from trials; rules that fail there should still print.
  local _, learnt = fail.refusal(engine.learn_metrics, model, TRIALS_TO_LEARN)
  local metrics = lists.map((learnt or definition.metrics).entries, label)
  return ("%s\n%s\nmetrics: %s"):format(
    model.name == "model" and "model" or "model " .. model.name,
    #rows > 0 and print_frame(knobs, MOST_KNOBS) or "no knobs",
    text.list(metrics, 24)
  )
end
