-- The knobs and options of a run, as the page's controls need them: src/platform/web/types.d.ts.
local Catalogue = require "sandbox.model.catalogue"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local options = require "sandbox.app.cli.options"
local ticks = require "sandbox.picture.ticks"

local controls = {}

local MOST_KNOBS = 5000
local NOTCHES = 200 -- the most, on a slider for a real number
local TYPES = { string = "text", number = "real", positive = "real" }
local FOR_TABLES = { "sheet", "range", "column", "skip", "scale", "values", "encoding" }

---@param found Knob
---@param value number
---@return table
local function slider(found, value)
  local min, max = knob.range(found, value)
  if found.type ~= "real" or min == max then return { min = min, max = max, step = 1 } end
  local step = ticks.round_step((max - min) / NOTCHES)
  local function notch(round, at) return knob.tidy(round(at / step) * step) end
  return { min = notch(math.ceil, min), max = notch(math.floor, max), step = knob.tidy(step) }
end

---@param offer Offer
---@param found Knob
---@param set table<string, any> the values that `--set` gave when the page was made
---@return table
local function knob_control(offer, found, set)
  local name, number = offer.prefix .. found.name, offer.model.point:get(found.slot + 1)
  local control = { name = name, type = found.type, value = knob.decode(found, number) }
  if set[name] ~= nil then control.value = set[name] end
  control.help, control.choices = found.labels and found.labels[found.position], found.choices
  if found.choices or type(control.value) ~= "number" then return control end
  return lists.merge(control, slider(found, control.value))
end

---The knobs of a model that a name stands for.
---@param offer Offer
---@param name string
---@return Knob[]
local function named(offer, name)
  if name:sub(1, #offer.prefix) ~= offer.prefix then return {} end
  return offer.model.definition.knobs:matches(name:sub(#offer.prefix + 1))
end

---Those that experiments move come first.
---@param offer Offer
---@return Knob[]
local function every_knob(offer)
  local usual, rare = {}, {}
  for _, entry in
    ipairs(offer.model.definition.knobs.entries --[[@as Knob[] ]])
  do
    local few = entry.length and lists.merge(entry, { length = math.min(entry.length, MOST_KNOBS) })
    local is_rare = entry.on_request or not offer.model.point:get(entry.slot + 1)
    table.insert(is_rare and rare or usual, few or entry)
  end
  return Catalogue.members(lists.join(usual, rare))
end

---A control for each knob that `--set` could take, or for those that `--sliders` names.
---@param offers Offer[]
---@param sliders string[]?
---@param set table<string, any>
---@return table[]
function controls.knobs(offers, sliders, set)
  local all, is_listed = {}, {}
  for _, name in ipairs(sliders or { "" }) do
    for _, offer in ipairs(offers) do
      for _, found in ipairs(sliders and named(offer, name) or every_knob(offer)) do
        if #all < MOST_KNOBS and not is_listed[offer.prefix .. found.name] then
          is_listed[offer.prefix .. found.name] = true
          table.insert(all, knob_control(offer, found, set))
        end
      end
    end
  end
  return all
end

---@param offers Offer[]
---@param sliders string[]
function controls.check_sliders(offers, sliders)
  for _, name in ipairs(sliders) do
    if #controls.knobs(offers, { name }, {}) == 0 then
      local names = lists.pluck(controls.knobs(offers, nil, {}), "name")
      fail.usage("--sliders: %s", fail.describe_unknown("knob", name, names))
    end
  end
end

---@param option Option
---@param given table<string, any>
---@return table
local function option_control(option, given)
  local value = given[option.key]
  if value == nil then value = option.default end
  return {
    name = option.key,
    flag = option.flag,
    help = option.help,
    type = option.value_name == "FILE" and "file" or TYPES[option.type] or option.type,
    value = value,
    isHosts = not option.is_scripts,
  }
end

---The script's own options, the seed, and those that say how to read a file if it takes one.
---@param declared Option[]
---@param given Arguments as when the page was made
---@return table[]
function controls.options(declared, given)
  local own = lists.map(declared, function(option) return option_control(option, given.own) end)
  local takes_file = lists.index_of(lists.pluck(own, "type"), "file")
  local hosts = lists.filter(options.HOST, function(option)
    if lists.index_of(lists.pluck(declared, "flag"), option.flag) then return false end
    return option.key == "seed" or takes_file and lists.index_of(FOR_TABLES, option.key)
  end)
  return lists.join(own, lists.map(hosts, function(one) return option_control(one, given.host) end))
end

return controls
