-- Lays out conditions and effects as src/kernel/story/graph.h wants them, and makes a knob of every
-- number in them.
local format = require "sandbox.story.graph.format"

local NONE, HOLDS, FAILS = -1, -1, -2
local OPTION_FIELDS, TEST_FIELDS, EFFECT_FIELDS = 9, 5, 3
local USUAL_EFFECT = 20 -- how far experiments search, either way

---The kernel's three comparisons, and whether the answer is to be turned round.
local COMPARISONS = {
  [">="] = { 0, false },
  ["<"] = { 0, true },
  [">"] = { 1, false },
  ["<="] = { 1, true },
  ["=="] = { 2, false },
  ["!="] = { 2, true },
}

---A choice or an ending, while it is compiled.
---@class story.Site
---@field name string
---@field visited integer a mark
---@field open integer
---@field taken integer
---@field is_unread boolean?

---@class story.Compiler
---@field knobs story.Knob[]
---@field gates story.Gate[]
---@field variables story.Variable[] the flags come last
---@field options number[]
---@field tests number[]
---@field effects number[]
---@field private cells { aff: table<string, integer>, flag: table<string, integer> }
---@field private uses table<string, integer> how often each knob's name has been wanted
local Compiler = {}
Compiler.__index = Compiler

---@param state { vars: table<string, integer>, flags: string[] }
---@return story.Compiler
function Compiler.new(state)
  local self = { knobs = {}, gates = {}, variables = {}, options = {}, tests = {}, effects = {} }
  self.cells, self.uses = { aff = {}, flag = {} }, {}
  setmetatable(self, Compiler)
  for name, value in pairs(state.vars) do
    self.cells.aff[name] = #self.variables
    table.insert(
      self.variables,
      { name = name, min = 0, max = format.CEILING, start = "start." .. name }
    )
    self:add_value("start." .. name, value, 5)
  end
  for _, name in ipairs(state.flags) do
    self.cells.flag[name] = #self.variables
    table.insert(self.variables, { name = name, is_flag = true })
  end
  return self
end

---@param list number[]
---@param ... number
local function append(list, ...)
  local last = #list
  for index = 1, select("#", ...) do
    list[last + index] = select(index, ...)
  end
end

---A name that is taken gets `.2`, `.3`, ...
---@param knob story.Knob
---@return integer slot
function Compiler:add_knob(knob)
  local uses = (self.uses[knob.name] or 0) + 1
  self.uses[knob.name] = uses
  if uses > 1 then knob.name = knob.name .. "." .. uses end
  self.knobs[#self.knobs + 1] = knob
  return #self.knobs - 1
end

---A knob on the scale of the variables.
---@param name string
---@param value integer
---@param step integer
---@param is_unread boolean?
---@return integer slot
function Compiler:add_value(name, value, step, is_unread)
  local knob = { name = name, type = "integer", value = value, step = step, is_unread = is_unread }
  knob.lowest, knob.min, knob.highest, knob.max = 0, 0, format.CEILING, format.CEILING
  return self:add_knob(knob)
end

---@param site story.Site
---@param test any[]
---@param if_true integer
---@param if_false integer
function Compiler:add_comparison(site, test, if_true, if_false)
  local cell, operator = self.cells.aff[test[2]], test[3]
  local group = operator == ">=" and "gate." or "limit."
  local slot = self:add_value(group .. site.name, test[4], 10, site.is_unread)
  local comparison, is_turned = table.unpack(COMPARISONS[operator])
  if is_turned then
    if_true, if_false = if_false, if_true
  end
  append(self.tests, cell, comparison, slot, if_true, if_false)
  if operator ~= ">=" then return end
  self.gates[#self.gates + 1] = {
    site = site.name,
    name = self.knobs[slot + 1].name:sub(#group + 1),
    variable = cell + 1,
    op = operator,
    visited = site.visited,
    open = site.open,
    taken = site.taken,
  }
end

---@param condition any[]
---@return integer
local function count_tests(condition)
  if condition[1] == "aff" or condition[1] == "flag" then return 1 end
  local count = 0
  for index = 2, #condition do
    count = count + count_tests(condition[index])
  end
  return count
end

---Tests are laid out in file order, so each part of an `and` or `or` starts where the last ended.
---@param site story.Site
---@param condition any[]
---@param if_true integer the test to go on to, or HOLDS or FAILS
---@param if_false integer
function Compiler:add_condition(site, condition, if_true, if_false)
  local kind = condition[1]
  if kind == "aff" then return self:add_comparison(site, condition, if_true, if_false) end
  if kind == "not" then return self:add_condition(site, condition[2], if_false, if_true) end
  if kind == "flag" then
    return append(self.tests, self.cells.flag[condition[2]], 0, NONE, if_true, if_false)
  end
  for index = 2, #condition do
    local part = condition[index]
    local following = index < #condition and #self.tests // TEST_FIELDS + count_tests(part)
    local on_true = kind == "and" and following or if_true
    self:add_condition(site, part, on_true, kind == "or" and following or if_false)
  end
end

---@param site story.Site
---@param effect any[]
function Compiler:add_effect(site, effect)
  local kind, name, amount = table.unpack(effect)
  if kind ~= "aff" then
    return append(self.effects, self.cells.flag[name], kind == "set" and 1 or -1, NONE)
  end
  local slot = self:add_knob {
    name = ("effect.%s.%s"):format(site.name, name),
    type = "integer",
    value = amount,
    lowest = -format.LARGEST_EFFECT,
    highest = format.LARGEST_EFFECT,
    min = -USUAL_EFFECT,
    max = USUAL_EFFECT,
    step = 5,
    is_unread = site.is_unread,
  }
  append(self.effects, self.cells.aff[name], amount, slot)
end

---@return integer
function Compiler:option_count() return #self.options // OPTION_FIELDS end

---@param site story.Site
---@param option story.FileOption
---@param target integer? the node that a choice leads to, from 0
function Compiler:add_option(site, option, target)
  local first_test, first_effect = #self.tests // TEST_FIELDS, #self.effects // EFFECT_FIELDS
  if option.when then self:add_condition(site, option.when, HOLDS, FAILS) end
  local effects = option.effects or {}
  for _, effect in ipairs(effects) do
    self:add_effect(site, effect)
  end
  local weight = target
    and self:add_knob {
      name = "weight." .. site.name,
      type = "real",
      value = option.weight,
      lowest = 0,
      highest = format.LARGEST_WEIGHT,
      optional = true,
      is_unread = site.is_unread,
    }
  local entry, test_count =
    option.when and first_test or HOLDS, #self.tests // TEST_FIELDS - first_test
  append(self.options, entry, first_test, test_count, site.open, site.taken)
  append(self.options, first_effect, #effects, target or NONE, weight or NONE)
end

return Compiler
