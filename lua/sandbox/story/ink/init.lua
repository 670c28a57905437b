-- ink as the second format behind the story analyses.
local Model = require "sandbox.story.model"
local fail = require "sandbox.fail"
local flatten = require "sandbox.story.ink.flatten"
local input = require "sandbox.input"
local lists = require "sandbox.lists"
local native = require "sandbox.native.ink"
local source = require "sandbox.story.ink.source"
local text = require "sandbox.text"

local STEP_CAP = 1000
local RESULTS = { ["nil"] = true, boolean = true, number = true, string = true }

---@class ink.Parts: story.Parts
---@field program ink.Program
---@field passages ink.Passage[]
---@field with_text fun(): StoryModel the same story with a mark on each passage

---@param given any
---@return table<string, function>
local function check_externals(given)
  if type(given) ~= "table" then fail.expected("externals", "a table of named functions", given) end
  local externals = {}
  for name, external in pairs(given) do
    if type(external) ~= "function" then
      fail.expected("externals." .. tostring(name), "a function", external)
    end
    externals[name] = function(...)
      local result = external(...)
      if RESULTS[type(result)] then return result end
      local wanted = "a number, a string, true, false or nothing"
      fail.call("EXTERNAL %s gave %s; expected %s", name, text.describe(result), wanted)
    end
  end
  return externals
end

---In the order of src/kernel/ink/machine.h.
---@param variables ink.Global[]
---@param gates ink.Gate[]
---@return story.Knob[]
local function knobs(variables, gates)
  local function knob(name, value, is_real)
    local kind = type(value) == "boolean" and "boolean" or is_real and "real" or "integer"
    return { name = name, type = kind, value = value }
  end
  return lists.join(
    lists.map(variables, function(it) return knob("start." .. it.name, it.start, it.is_real) end),
    lists.map(gates, function(it) return knob("gate." .. it.name, it.threshold, it.is_real) end)
  )
end

---@param global ink.Global
---@return story.Variable
local function describe_variable(global)
  local is_flag = type(global.start) == "boolean"
  return { name = global.name, is_flag = is_flag, start = "start." .. global.name }
end

---@param document table
---@param name string
---@param flattening ink.Flattening
---@return ink.Parts
local function make_parts(document, name, flattening)
  local built = flatten(document, name, flattening)
  local variables = lists.filter(built.globals, function(global) return global.variable end)
  local machine = native.machine(built.program)
  if not machine then fail.input(name, "its variables' starting values cannot be worked out") end
  return {
    name = "story",
    machine = machine,
    knobs = knobs(variables, built.gates),
    step_cap = STEP_CAP,
    mark_count = built.program.mark_count,
    outcomes = built.outcomes,
    variables = lists.map(variables, describe_variable),
    places = built.knots,
    place_noun = "knot",
    choices = built.choices,
    gates = built.gates,
    methods = require "sandbox.story.ink.methods",
    findings = function(evidence) require "sandbox.story.ink.findings"(evidence) end,
    calls_lua = #built.program.externals > 0,
    program = built.program,
    passages = built.passages,
  }
end

---@param given string|table a path, or a table that stands for the JSON
---@param decoded table? the JSON; none for a file of ink
---@param options story.Options
---@return StoryModel
return function(given, decoded, options)
  if type(options.start or "") ~= "string" then
    fail.expected("start", "a knot's name in quotes", options.start)
  end
  local flattening = { start = options.start, externals = check_externals(options.externals or {}) }
  local document, name = source.read(given, decoded, input.options { encoding = options.encoding })
  local parts, twin = make_parts(document, name, flattening), nil
  function parts.with_text()
    flattening.follows_text = true
    twin = twin or Model(make_parts(document, name, flattening), options)
    return twin
  end
  return Model(parts, options)
end
