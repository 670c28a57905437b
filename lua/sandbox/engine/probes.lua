-- The `knobs` option: which knobs an experiment moves, how far, and within what range.
local Catalogue = require "sandbox.model.catalogue"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"

local probes = {}

local WIDER = 16.0

---A knob at a working point. All values are numbers, as the kernel gets them.
---@class Probe
---@field knob Knob
---@field name string
---@field slot integer
---@field value number
---@field is_unset boolean then `value` lies just beyond the limit where the knob does least
---@field min number
---@field max number
---@field step number
---@field has_step boolean whether the step was stated, by the model or for the experiment
---@field is_whole boolean
---@field grid? number|false a search keeps to its multiples: 1 if whole, or the step to snap
---@field is_snapped boolean?
---@field is_bounded boolean whether the experiment was given this range, and must keep to it

---@param found Knob
local function refuse_unset(found)
  fail.call("%s is not set; give it a value first, through with", found.name)
end

---Where a search places "unset" among a knob's values. An ally who deals 0 is still an ally.
---@param found Knob
---@return number
local function place_of_unset(found)
  if not found.inert then refuse_unset(found) end
  local margin = found.type == "real" and 1e-9 * (found.highest - found.lowest) or 0.5
  return found.inert == found.lowest and found.inert - margin or found.inert + margin
end

---@param found Knob
---@param step any
---@return number
local function checked_step(found, step)
  local name = found.name .. ": step"
  return found.type == "real" and fail.check_positive(name, step) or fail.check_whole(name, step, 1)
end

---@param model Model
---@param found Knob
---@param given table
---@return Probe
local function probe(model, found, given)
  local held = model.point:get(found.slot + 1)
  local value = held or place_of_unset(found)
  local min, max = knob.range(found, value)
  if not held then
    min, max = found.lowest or min, found.highest or max
  end
  if given.min ~= nil then min = knob.encode(found, given.min) or min end
  if given.max ~= nil then max = knob.encode(found, given.max) or max end
  if min > max and given.min ~= nil and given.max ~= nil then
    fail.call("%s: min is above max", found.name)
  elseif min > max then
    fail.call("%s: give both min and max, as its usual range lies elsewhere", found.name)
  end
  return {
    knob = found,
    name = found.name,
    slot = found.slot,
    value = value,
    is_unset = not held,
    min = min,
    max = max,
    step = given.step ~= nil and checked_step(found, given.step) or knob.step(found, value),
    has_step = given.step ~= nil or found.step ~= nil,
    is_whole = found.type ~= "real",
    grid = found.type ~= "real" and 1 or nil,
    is_bounded = given.min ~= nil or given.max ~= nil,
  }
end

---The knobs that a search may move. One that is named may be unset.
---@param model Model
---@param option any names, or a table from name to a step or `{ min, max, step }`; nil for all
---@param step? number for knobs that are not given their own
---@return Probe[]
function probes.searchable(model, option, step)
  local catalogue, selected, positions = model.definition.knobs, {}, {}
  local suits_whole = option ~= nil or type(step) ~= "number" or step % 1 == 0
  local function add(members, given, is_named)
    for _, found in ipairs(members) do
      if is_named or (model.point:get(found.slot + 1) and not found.on_request) then
        local own = lists.merge(
          { step = (found.type == "real" or suits_whole and not found.choices) and step or nil },
          given
        )
        positions[found.slot] = positions[found.slot] or #selected + 1
        selected[positions[found.slot]] = probe(model, found, own)
      end
    end
  end

  if type(option) == "string" then option = { option } end
  if option == nil then
    add(Catalogue.members(catalogue.entries))
  elseif type(option) ~= "table" then
    fail.expected("knobs", "a list of names", option)
  end
  for key, given in pairs(option or {}) do
    if type(key) == "number" then
      key, given = given, {}
    elseif type(given) ~= "table" then
      given = { step = given }
    end
    add(
      catalogue:expand(key),
      fail.check_options(given, { "min", "max", "step" }),
      catalogue:find(key)
    )
  end
  if #selected == 0 then fail.call("there is no knob of %s to move", model.name) end
  return selected
end

---The knobs to move from where they stand, so each must have a value.
---@param model Model
---@param option any as for `searchable`
---@param step? number
---@return Probe[]
function probes.select(model, option, step)
  local selected = probes.searchable(model, option, step)
  for _, one in ipairs(selected) do
    if one.is_unset then refuse_unset(one.knob) end
  end
  return selected
end

---The nearest value that a probe may take.
---@param self Probe
---@param value number
---@return number
function probes.clamp(self, value)
  if self.is_bounded then
    value =
      math.max(math.min(self.min, self.value), math.min(value, math.max(self.max, self.value)))
  end
  return knob.clamp(self.knob, knob.tidy(value))
end

---The probe with a far wider range on each side that nobody has stated, or nil if both are.
---@param self Probe
---@param is_bold? boolean whether to pass the model's own range too, up to its limits
---@return Probe?
function probes.widened(self, is_bold)
  local function reach(value, outwards)
    local far = knob.clamp(self.knob, value * (value * outwards > 0 and WIDER or 1 / WIDER))
    return self.is_whole and (outwards > 0 and math.floor or math.ceil)(far) or far
  end
  local min = (self.is_bounded or self.knob.min and not is_bold) and self.min or reach(self.min, -1)
  local max = (self.is_bounded or self.knob.max and not is_bold) and self.max or reach(self.max, 1)
  if min < self.min or max > self.max then return lists.merge(self, { min = min, max = max }) end
end

---The signs of the moves that the `directions` option asks for.
---@param option any
---@return integer[]
function probes.signs(option)
  local signs = { both = { 1, -1 }, up = { 1 }, down = { -1 } }
  return signs[fail.check_choice("directions", option, { "both", "up", "down" })]
end

return probes
