-- A knob as a designer declares it: a default, or `{ default, min = , max = , choices = , ... }`.
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"

local TYPES = { "integer", "real", "boolean", "choice" }

---A float anywhere in the declaration makes a real knob.
---@param name string
---@param given table
---@return string
local function knob_type(name, given)
  if given.type then return fail.check_choice("type", given.type, TYPES) end
  if given.choices then return "choice" end
  if type(given[1]) == "boolean" then return "boolean" end
  if type(given[1]) ~= "number" then
    fail.expected(name, "a number, a boolean or { default, choices = { ... } }", given[1])
  end
  for _, field in ipairs { "min", "max", "step" } do
    if type(given[field]) == "number" and given[field] % 1 ~= 0 then return "real" end
  end
  return math.type(given[1]) == "float" and "real" or "integer"
end

---@param name string
---@param choices any
---@return any[]
local function checked_choices(name, choices)
  if type(choices) ~= "table" or #choices == 0 then
    fail.expected(name .. ": choices", "a list of at least one", choices)
  end
  return lists.map(choices, function(choice, position)
    if type(choice) == "table" or type(choice) == "function" then
      fail.expected(name .. ": choices", "names or numbers", choice)
    elseif lists.index_of(choices, choice) < position then
      fail.call("%s: the choice %s is listed twice", name, choice)
    end
    return choice
  end)
end

---@param name any
---@param given any
---@return Knob
return function(name, given)
  if type(name) ~= "string" then fail.call "knobs: each needs a name, as in knobs = { hp = 40 }" end
  if type(given) ~= "table" then given = { given } end
  if given[2] ~= nil then
    fail.call("%s: a knob has one default; list choices as choices = {...}", name)
  end
  local fields = lists.merge(given)
  fields[1] = nil
  fail.check_options(fields, { "min", "max", "step", "type", "choices" })

  local declared = { name = name, type = knob_type(name, given), value = given[1] }
  if declared.type == "choice" then
    declared.choices = checked_choices(name, given.choices)
    if declared.value == nil then declared.value = declared.choices[1] end
  elseif declared.type ~= "boolean" then
    for _, field in ipairs { "min", "max", "step" } do
      local part = { name = name .. ": " .. field, type = declared.type }
      declared[field] = given[field] ~= nil and knob.encode(part, given[field]) or nil
    end
    if declared.step then fail.check_positive(name .. ": step", declared.step) end
    if (declared.min or -math.huge) > (declared.max or math.huge) then
      fail.call("%s: min is above max", name)
    end
    declared.lowest, declared.highest = declared.min, declared.max
  end
  if declared.value == nil then
    fail.call("%s: the knob needs a default, as its first item", name)
  end
  return knob.complete(declared)
end
