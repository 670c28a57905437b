-- `sandbox.model`: a designer's Lua function as a model.
local Model = require "sandbox.model"
local fail = require "sandbox.base.fail"
local findings = require "sandbox.model.findings"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.rules"
local results = require "sandbox.model.results"

---@class Rules
---@field name? string
---@field knobs? table<string, any> a default, or `{ default, min = , max = , step = , choices = }`
---@field metrics? table their names, or for each `{ kind = , min = , max = , index = }`
---@field run fun(knobs: table<string, any>, rng: Rng): table<string, any> plays one trial
---@field findings? fun(model: Model): Finding[]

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
local function declare_knob(name, given)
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
  return declared
end

---Makes the `knobs` that `run` sees. A read costs one table look-up more than in a plain table.
---@param names string[]
---@return fun(values: table, reads: table?): table
local function viewer(names)
  local unknown = { __index = function(_, name) fail.unknown("knob", name, names) end }
  local function refuse(_, name)
    fail.call("knobs are read-only; copy the value first, as in: local %s = knobs.%s", name, name)
  end
  return function(values, reads)
    setmetatable(values, unknown)
    local function record(_, name)
      reads[name] = true
      return values[name]
    end
    local function walk(view)
      local position = 0
      return function()
        position = position + 1
        if names[position] then return names[position], view[names[position]] end
      end
    end
    return setmetatable(
      {},
      { __index = reads and record or values, __newindex = refuse, __pairs = walk }
    )
  end
end

---@param rules Rules
---@return Model
return function(rules)
  rules = fail.check_options(rules, { "name", "knobs", "metrics", "run", "findings" })
  local run, find = rules.run, rules.findings
  if type(run) ~= "function" then fail.expected("run", "a function(knobs, rng)", run) end
  if type(find or run) ~= "function" then fail.expected("findings", "a function(model)", find) end
  if type(rules.knobs or {}) ~= "table" then fail.expected("knobs", "a table", rules.knobs) end
  local names = lists.keys(rules.knobs or {})
  local function declare(name) return knob.complete(declare_knob(name, rules.knobs[name])) end
  local knobs = lists.map(names, declare)

  local view = viewer(names)
  local kinds = lists.map(knobs, function(one) return one.choices or one.type == "integer" end)

  ---@param definition Definition
  local function learner(definition)
    local description = { run = run, names = names, kinds = kinds, view = view }
    local function lay_out()
      description.metrics = results.layout(definition.metrics)
      description.slot_count = definition.metrics.size + 1 -- a spare, for one that is not known yet
    end
    function description.inspect(result)
      definition.metrics = results.learn(definition, result, run, rules.metrics ~= nil)
      lay_out()
    end
    lay_out()
    definition.kernel = native.kernel(description)
  end

  return Model.define {
    name = tostring(rules.name or "model"),
    knobs = knobs,
    metrics = results.declare(rules.metrics),
    learner = learner,
    randomness = "unknown",
    findings = find and function(at) return findings.checked(find(at) or {}, at) end,
    calls_lua = true,
  }
end
