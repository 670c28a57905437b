-- Lays out conditions and effects as src/kernel/story/graph.h wants them, and makes a knob of every
-- number in them.
local format = require "sandbox.kernels.story.graph.format"
local kit = require "sandbox.kit"

local knob, lists = kit.knob, kit.lists

local NONE, HOLDS, FAILS = -1, -1, -2
local OPTION_FIELDS, TEST_FIELDS, EFFECT_FIELDS = 9, 5, 3

-- A large story has several hundred thousand knobs, so those of a kind inherit what they share.
local SCALE = { min = 0, max = format.CEILING, step = 5 }
local START = { __index = knob.integer("start", 0, format.CEILING, SCALE) }
local THRESHOLD = { __index = lists.merge(START.__index, { step = 10 }) }
local EFFECT = {
  __index = knob.integer(
    "effect",
    -format.LARGEST_EFFECT,
    format.LARGEST_EFFECT,
    { min = -20, max = 20, step = 5 }
  ),
}
local WEIGHT = { __index = knob.real("weight", 0, format.LARGEST_WEIGHT) }
local UNSTATED_WEIGHT = { __index = lists.merge(WEIGHT.__index, { on_request = true }) }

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
---@field private uses table<string, integer> how often the current site has wanted each name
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
    self:add_knob(START, "start." .. name, value)
  end
  for _, name in ipairs(state.flags) do
    self.cells.flag[name] = #self.variables
    table.insert(self.variables, { name = name, is_flag = true })
  end
  return self
end

---@param list number[]
---@param ... number at most five
local function append(list, ...)
  local last = #list
  list[last + 1], list[last + 2], list[last + 3], list[last + 4], list[last + 5] = ...
end

---@param kind table
---@param name string
---@param value number
---@param is_unread boolean?
---@return integer slot
function Compiler:add_knob(kind, name, value, is_unread)
  local knobs = self.knobs
  knobs[#knobs + 1] = setmetatable({ name = name, value = value, is_unread = is_unread }, kind)
  return #knobs - 1
end

---A name that the site has used already gets `.2`, `.3`, ...
---@param name string
---@return string
function Compiler:numbered(name)
  local uses = (self.uses[name] or 0) + 1
  self.uses[name] = uses
  return uses > 1 and name .. "." .. uses or name
end

---@param site story.Site
---@param test any[]
---@param if_true integer
---@param if_false integer
---@param is_negated boolean?
function Compiler:add_comparison(site, test, if_true, if_false, is_negated)
  local cell, operator = self.cells.aff[test[2]], test[3]
  local group = operator == ">=" and "gate." or "limit."
  local name = self:numbered(group .. site.name)
  local slot = self:add_knob(THRESHOLD, name, test[4], site.is_unread)
  local comparison, is_turned = table.unpack(COMPARISONS[operator])
  if is_turned then
    if_true, if_false = if_false, if_true
  end
  append(self.tests, cell, comparison, slot, if_true, if_false)
  if operator ~= ">=" then return end
  self.gates[#self.gates + 1] = {
    site = site.name,
    name = name:sub(#group + 1),
    knob = slot,
    variable = cell + 1,
    op = operator,
    visited = site.visited,
    open = site.open,
    taken = site.taken,
  }
  self.gates[#self.gates].is_negated = is_negated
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
---@param is_negated boolean? whether it stands under a `not`
function Compiler:add_condition(site, condition, if_true, if_false, is_negated)
  local kind = condition[1]
  if kind == "aff" then
    return self:add_comparison(site, condition, if_true, if_false, is_negated)
  end
  if kind == "not" then
    return self:add_condition(site, condition[2], if_false, if_true, not is_negated)
  end
  if kind == "flag" then
    return append(self.tests, self.cells.flag[condition[2]], 0, NONE, if_true, if_false)
  end
  for index = 2, #condition do
    local part = condition[index]
    local following = index < #condition and #self.tests // TEST_FIELDS + count_tests(part)
    local on_true = kind == "and" and following or if_true
    self:add_condition(site, part, on_true, kind == "or" and following or if_false, is_negated)
  end
end

---@param site story.Site
---@param effect any[]
function Compiler:add_effect(site, effect)
  local kind, name, amount = table.unpack(effect)
  if kind ~= "aff" then
    return append(self.effects, self.cells.flag[name], kind == "set" and 1 or -1, NONE)
  end
  local knob_name = self:numbered("effect." .. site.name .. "." .. name)
  local slot = self:add_knob(EFFECT, knob_name, amount, site.is_unread)
  append(self.effects, self.cells.aff[name], amount, slot)
end

---@return integer
function Compiler:option_count() return #self.options // OPTION_FIELDS end

---@param site story.Site
---@param option story.FileOption
---@param target integer? the node that a choice leads to, from 0
function Compiler:add_option(site, option, target)
  local first_test, first_effect = #self.tests // TEST_FIELDS, #self.effects // EFFECT_FIELDS
  self.uses = {}
  if option.when then self:add_condition(site, option.when, HOLDS, FAILS) end
  local effects = option.effects or {}
  for _, effect in ipairs(effects) do
    self:add_effect(site, effect)
  end
  local kind = option.weight and WEIGHT or UNSTATED_WEIGHT
  local weight = target
    and self:add_knob(kind, "weight." .. site.name, option.weight or 1, site.is_unread)
  local entry, test_count =
    option.when and first_test or HOLDS, #self.tests // TEST_FIELDS - first_test
  append(self.options, entry, first_test, test_count, site.open, site.taken)
  append(self.options, first_effect, #effects, target or NONE, weight or NONE)
end

return Compiler
