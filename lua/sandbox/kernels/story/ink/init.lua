-- ink as the second format behind the story analyses.
local Model = require "sandbox.kernels.story.model"
local flatten = require "sandbox.kernels.story.ink.flatten"
local kit = require "sandbox.kit"
local native = require "sandbox.native.ink"
local source = require "sandbox.kernels.story.ink.source"

local fail, input, lists, log, text = kit.fail, kit.input, kit.lists, kit.log, kit.text

local STEP_CAP = 1000
local RESULTS = { ["nil"] = true, boolean = true, number = true, string = true }

---@class ink.Parts: story.Parts
---@field program ink.Program
---@field passages ink.Passage[]
---@field with_text fun(): StoryModel the same story with a mark on each passage

---@param given any
---@return table<string, function>
local function check_externals(given)
  local externals = {}
  for name, external in pairs(fail.check_functions("externals", given, "a function")) do
    externals[name] = function(...)
      local result = external(...)
      if RESULTS[type(result)] then return result end
      local wanted = "a number, a string, true, false or nothing"
      fail.call("EXTERNAL %s gave %s; expected %s", name, text.describe(result), wanted)
    end
  end
  return externals
end

---In the order of src/kernel/story/ink/machine.h.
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

---A misspelt name would otherwise leave the story on its fallback without a word.
---@param built ink.Builder
local function warn_of_unused_externals(built)
  for name in pairs(built.options.externals) do
    if not built.is_external[name] then
      local hint = text.suggest(name, lists.keys(built.is_external))
      log.warn("externals.%s: the story never calls it%s", name, hint)
    end
  end
end

---The knots, but for those that the options have set aside: it is no fault that no play sees them.
---@param built ink.Builder
---@return ink.Knot[]
local function knots_in_play(built)
  return lists.filter(built.knots, function(knot)
    if knot == built.tree.root.knot then return not built.options.start end
    return not (built.is_external[knot.name] and built.options.externals[knot.name])
  end)
end

---@param built ink.Builder
---@return ink.Parts
local function make_parts(built)
  local variables = lists.filter(built.globals, function(global) return global.variable end)
  local machine = native.machine(built.program)
  if not machine then
    fail.input(built.tree.name, "its variables' starting values cannot be worked out")
  end
  return {
    name = "story",
    machine = machine,
    knobs = knobs(variables, built.gates),
    step_cap = STEP_CAP,
    mark_count = built.program.mark_count,
    outcomes = built.outcomes,
    variables = lists.map(variables, describe_variable),
    places = knots_in_play(built),
    place_noun = "knot",
    choices = built.choices,
    gates = built.gates,
    methods = require "sandbox.kernels.story.ink.methods",
    findings = function(evidence) return require "sandbox.kernels.story.ink.findings"(evidence) end,
    calls_lua = #built.program.externals > 0,
    program = built.program,
    passages = built.passages,
  }
end

---@param given string|input.Source the path of a file of ink, or the opened JSON
---@param options story.Options
---@return StoryModel
return function(given, options)
  if type(options.start or "") ~= "string" then
    fail.expected("start", "a knot's name in quotes", options.start)
  end
  local flattening = { start = options.start, externals = check_externals(options.externals) }
  local document, name = source.read(given, input.options { encoding = options.encoding })
  local built = flatten(document, name, flattening)
  warn_of_unused_externals(built)
  local parts, twin = make_parts(built), nil
  function parts.with_text()
    flattening.follows_text = true
    twin = twin or Model(make_parts(flatten(document, name, flattening)), options)
    return twin
  end
  return Model(parts, options)
end
