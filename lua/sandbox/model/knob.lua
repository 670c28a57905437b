-- One knob: which values it takes, and how they travel as numbers.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

---@class Knob: Entry
---@field type "integer"|"real"|"boolean"|"choice"
---@field value any? its default; without one the knob is unset
---@field values any[]? defaults for `name[1]`, `name[2]`, ...
---@field index string? what those indices count, such as "level"
---@field labels string[]? a name for each of them
---@field ticks string[]? or else what to write for each along an axis
---@field choices any[]?
---@field lowest number? the legal limits
---@field highest number?
---@field min number? the range to search; by default, half to twice the value
---@field max number?
---@field step number? how far to probe; by default 1, or for a real a tenth of its range or value
---@field optional boolean? whether null may unset it
---@field inert number? on an optional knob, the limit at which it is most like being unset
---@field on_request boolean? left out unless it is named, as is any knob that is unset
---@field is_assumed boolean? whether it describes the player, whom a designer cannot change
---@field origin input.Origin? the table in which it is a cell, or a column of them
---@field record integer? its row there
---@field field any? its column there
---@field in_file Column? for a column of cells, what they held when they were read

local knob = {}

local WHOLE_LIMIT = 1 << 53

---@param kind "integer"|"real"
---@return fun(name: string, lowest: number, highest: number, more?: table): Knob
local function constructor(kind)
  return function(name, lowest, highest, more)
    return lists.merge({ name = name, type = kind, lowest = lowest, highest = highest }, more)
  end
end

knob.integer, knob.real = constructor "integer", constructor "real"

---Copies of some knobs at the values that a file gives; those that it leaves out keep their own.
---@param knobs Knob[]
---@param values table<string, any>
---@param group? string names each copy `group.name`
---@return Knob[]
function knob.at_values(knobs, values, group)
  return lists.map(
    knobs,
    function(one)
      return lists.merge(
        one,
        { name = group and group .. "." .. one.name, value = values[one.name] }
      )
    end
  )
end

---Fills in what a declaration leaves out.
---@param declared Knob
---@return Knob
function knob.complete(declared)
  if declared.type == "boolean" then declared.choices = { false, true } end
  if declared.choices then
    declared.lowest, declared.highest = 0, #declared.choices - 1
    declared.min, declared.max = 0, #declared.choices - 1
  end
  declared.length = declared.values and #declared.values
  return declared
end

---What a file may give for this knob. Its `value` is the default.
---@param self Knob
---@param options? input.RuleOptions
---@return input.Rule
function knob.rule(self, options)
  local make = require("sandbox.input.schema")[self.type == "real" and "number" or self.type]
  local own =
    { min = self.lowest, max = self.highest, default = self.value, optional = self.optional }
  return make(lists.merge(own, options))
end

---@param knobs Knob[]
---@param options? input.RuleOptions for all of them
---@return table<string, input.Rule>
function knob.rules(knobs, options)
  local rules = {}
  for _, one in ipairs(knobs) do
    rules[one.name] = knob.rule(one, options)
  end
  return rules
end

---@param self Knob
---@return string
local function wanted(self)
  if self.choices then return text.list(lists.map(self.choices, text.describe), 12, "or") end
  local kind = self.type == "real" and "a number" or "a whole number"
  if self.lowest and self.highest then
    return ("%s from %s to %s"):format(kind, text.limit(self.lowest), text.limit(self.highest))
  end
  if self.lowest then return ("%s of %s or more"):format(kind, text.limit(self.lowest)) end
  return self.highest and ("%s of at most %s"):format(kind, text.limit(self.highest)) or kind
end

---The nearest legal number.
---@param self Knob
---@param number number
---@return number
function knob.clamp(self, number)
  local limit = self.type == "real" and 1e300 or WHOLE_LIMIT
  return math.max(self.lowest or -limit, math.min(self.highest or limit, number))
end

---A designer's value as the number that a kernel gets; nil unsets an optional knob.
---@param self Knob
---@param value any
---@return number?
function knob.encode(self, value)
  if value == null and self.optional then return nil end
  if self.choices then
    local position = lists.index_of(self.choices, value)
      or type(value) == "number" and lists.index_of(self.choices, tostring(value))
    if position then return position - 1 end
    local hint = type(value) == "string" and text.suggest(value, self.choices) or ""
    fail.call("%s: expected %s, got %s%s", self.name, wanted(self), text.describe(value), hint)
  end
  local is_number = type(value) == "number" and (self.type == "real" or value % 1 == 0)
  if not is_number or knob.clamp(self, value) ~= value then
    fail.expected(self.name, wanted(self), value)
  end
  return value
end

---A knob's value for a sentence or a table.
---@param value any
---@return string
function knob.spell(value)
  if value == nil then return "unset" end
  return type(value) == "number" and text.number(value, 7) or tostring(value)
end

---@param self Knob
---@param number number?
---@return any
function knob.decode(self, number)
  if number and self.choices then return self.choices[number + 1] end
  return number and (self.type == "real" and number + 0.0 or math.tointeger(number))
end

---The range to search. It holds the current value.
---@param self Knob
---@param value number
---@return number min
---@return number max
function knob.range(self, value)
  local is_whole, size = self.type ~= "real", math.abs(value)
  local near, far = size / 2, 2 * size
  if is_whole then
    near, far = math.ceil(near), math.max(far, size + 2)
  end
  if size == 0 then far = is_whole and 10 or 1 end
  local min, max = near, far
  if value < 0 then
    min, max = -far, -near
  end
  min, max = math.min(self.min or min, value), math.max(self.max or max, value)
  return knob.clamp(self, min), knob.clamp(self, max)
end

---@param self Knob
---@param value number
---@return number
function knob.step(self, value)
  if self.step or self.type ~= "real" then return self.step or 1 end
  local span = self.min and self.max and self.max - self.min or math.abs(value)
  return knob.tidy(span > 0 and span / 10 or 0.1)
end

---Drops the rounding error of decimals, so that 0.1 + 0.2 is reported, and run, as 0.3.
---@param number number
---@return number
function knob.tidy(number)
  return math.type(number) == "float" and tonumber(("%.14g"):format(number)) or number
end

return knob
