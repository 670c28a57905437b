-- ink as the second format behind the story analyses.
local Model = require "sandbox.kernels.story.model"
local check_options = require "sandbox.kernels.story.ink.options"
local conditions = require "sandbox.kernels.story.ink.conditions"
local endings = require "sandbox.kernels.story.ink.endings"
local externals = require "sandbox.kernels.story.ink.externals"
local flatten = require "sandbox.kernels.story.ink.flatten"
local kit = require "sandbox.kit"
local native = require "sandbox.native.ink"
local source = require "sandbox.kernels.story.ink.source"

local fail, input, lists, text = kit.fail, kit.input, kit.lists, kit.text

local STEP_CAP = 1000
local TURNS_IN_WORK, LEAST_TURN = 10, 100000 -- how much of the option `work` one turn may take

---@class ink.Parts: story.Parts
---@field built ink.Builder
---@field source ink.Source
---@field index fun(): ink.Index
---@field last_reading ink.Reading?
---@field twin fun(follows: "plot"|"text"): StoryModel the same story with a mark on every block

---What it takes to speak of a story in the writer's words. Counting needs none of it.
---@class ink.Index
---@field built ink.Builder
---@field lines ink.Lines
---@field expressions ink.Expressions

---@param built ink.Builder
---@param from ink.Source
---@return fun(): ink.Index
local function indexer(built, from)
  local index
  return function()
    if index then return index end
    local lines = require("sandbox.kernels.story.ink.lines").new(built.tree, from.files())
    local expressions = require "sandbox.kernels.story.ink.expressions"(built, lines)
    index = { built = built, lines = lines, expressions = expressions }
    return index
  end
end

---@param global ink.Global
---@return story.Variable
local function describe_variable(global)
  local start = not global.inputs and "start." .. global.name or nil
  return { name = global.name, is_flag = global.kind == "boolean", start = start }
end

---The knots, but for those that the options have set aside: it is no fault that no play sees them.
---@param built ink.Builder
---@return ink.Knot[]
local function knots_in_play(built)
  return lists.filter(built.knots, function(knot)
    if knot == built.tree.root.knot then return built.opening == knot end
    return not (built.is_external[knot.name] and built.options.externals[knot.name])
  end)
end

---The metrics that conditions and findings ask for.
---@param built ink.Builder
---@return { name: string, mark: integer }[]
local function own_shares(built)
  local shares, is_gate = {}, {}
  for _, gate in ipairs(built.gates) do
    is_gate[gate.site] = true
  end
  local function add(name, mark) shares[#shares + 1] = { name = name, mark = mark } end
  for _, condition in ipairs(built.conditions) do
    if not condition.taken then add("open." .. condition.site, condition.open) end
    if not is_gate[condition.site] then add("visited." .. condition.site, condition.visited) end
  end
  for _, dead_end in ipairs(built.dead_ends) do
    add(dead_end.metric, dead_end.mark)
  end
  for _, section in ipairs(built.tree.sections) do
    add("error." .. section.name, section.error)
    add("hang." .. section.name, section.hang)
  end
  return shares
end

---@param built ink.Builder
---@param story StoryModel
---@return string?
local function describe_entries(built, story)
  if not built.entries[1] then return nil end
  local names = text.list(lists.pluck(built.entries, "name"), 5, "or")
  local why = type(built.options.entries) == "table" and ""
    or " (--entries auto: nothing diverts there)"
  return ("the game starts %s%s; the outcome is the last of %s"):format(
    names,
    why,
    text.count(story.knobs.visits, "visit")
  )
end

---@param built ink.Builder
---@param from ink.Source
---@param work integer?
---@return ink.Parts
local function make_parts(built, from, work)
  local variables = lists.filter(built.globals, function(global) return global.variable end)
  local machine =
    native.machine(built.program, work and math.max(work // TURNS_IN_WORK, LEAST_TURN))
  if not machine then
    fail.input(built.tree.name, "its variables' starting values cannot be worked out")
  end
  local index = indexer(built, from)
  return {
    name = "story",
    machine = machine,
    knobs = built.program.knobs,
    step_cap = STEP_CAP,
    mark_count = built.program.mark_count,
    outcomes = built.outcomes,
    variables = lists.map(variables, describe_variable),
    places = knots_in_play(built),
    place_noun = "knot",
    choices = built.choices,
    gates = built.gates,
    shares = own_shares(built),
    conditions = function() return conditions.rows(index()) end,
    describe_gate = function(gate)
      return require("sandbox.kernels.story.ink.gates").describe(index(), gate)
    end,
    remarks = function(story, shares)
      return lists.join({ describe_entries(built, story) }, { endings.hint(built, shares) })
    end,
    methods = require "sandbox.kernels.story.ink.methods",
    findings = function(...) return require "sandbox.kernels.story.ink.findings"(...) end,
    findings_add = { "file", "line" },
    calls_lua = #built.program.externals > 0,
    work = work,
    built = built,
    source = from,
    index = index,
  }
end

---@param given string|input.Source the path of ink or of a web export, or the opened JSON
---@param options story.Options
---@return StoryModel
return function(given, options)
  local flattening = check_options(options)
  local from = source.read(given, input.options { encoding = options.encoding })
  if flattening.runtime == "csharp" then source.refuse_lost_floats(from) end
  local built = flatten(from.document, from.name, flattening)
  externals.check(built)
  local parts, twins = make_parts(built, from, options.work), {}
  function parts.twin(follows)
    if not twins[follows] then
      local marked =
        flatten(from.document, from.name, lists.merge(flattening, { follows = follows }))
      twins[follows] = Model(make_parts(marked, from, options.work), options)
    end
    return twins[follows]
  end
  return Model(parts, options)
end
