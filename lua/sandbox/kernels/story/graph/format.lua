-- The shape of a story file. Its names are read first, so that each use of one is checked in place.
local kit = require "sandbox.kit"

local fail, input, lists, schema, text = kit.fail, kit.input, kit.lists, kit.schema, kit.text

local format = { CEILING = 100, LARGEST_EFFECT = 10000, LARGEST_WEIGHT = 1e9 }

---@class story.FileOption a choice, or an entry of `endings`
---@field id string
---@field text string?
---@field when any[]?
---@field effects any[][]?
---@field goto string?
---@field weight number?

---@class story.FileNode
---@field id string
---@field ending (boolean|string)?
---@field choices story.FileOption[]

---@class story.File
---@field state { start: string?, vars: table<string, integer>, flags: string[] }
---@field dialogue story.FileNode[]
---@field endings story.FileOption[]
---@field stepCap integer?

local MOST_STEPS = require("sandbox.kernels.story.model.knobs").MOST_STEPS
local LABEL, TEXT = schema.label(), schema.text { optional = true }
local VALUE = schema.integer { min = 0, max = format.CEILING }
local VARS = schema.map(VALUE, { default = {} })

local FLAGS = schema.distinct(LABEL, { default = {} })
local NAMES = schema.record({
  version = schema.version(1),
  state = schema.record({ vars = VARS, flags = FLAGS }, { open = true, default = {} }),
  dialogue = schema.distinct(schema.record({ id = LABEL }, { open = true }), { min = 1 }),
}, { open = true })

---One of the names that the file declares.
---@param kind string
---@param names string[]
---@param home string where such names are declared
---@param options? input.RuleOptions
---@return input.Rule
local function known(kind, names, home, options)
  local is_known = {}
  for _, name in ipairs(names) do
    is_known[name] = true
  end
  return schema.custom("the name of a " .. kind, function(value, at)
    local name = LABEL.accept(value, at)
    if name and not is_known[name] then
      local hint = text.suggest(name, names)
      hint = hint ~= "" and hint or "; it is not in " .. home
      at:fail("unknown %s %s%s", kind, text.describe(name), hint)
    end
    return name
  end, options)
end

---@param variable input.Rule
---@param flag input.Rule
---@return input.Rule
local function condition_rule(variable, flag)
  local cases
  local function accept(value, at) return cases.accept(value, at) end
  local wanted = 'a condition, such as ["aff", NAME, ">=", 50]'
  local inner, operator = schema.custom(wanted, accept), { ">=", ">", "<=", "<", "==", "!=" }
  local several = schema.tuple({ LABEL, inner }, { rest = inner })
  cases = schema.variant(1, {
    aff = schema.tuple { LABEL, variable, schema.one_of(operator), VALUE },
    flag = schema.tuple { LABEL, flag },
    ["not"] = schema.tuple { LABEL, inner },
    ["and"] = several,
    ["or"] = several,
  })
  return schema.custom(wanted, accept, { optional = true })
end

---@param variable input.Rule
---@param flag input.Rule
---@return input.Rule
local function effect_rule(variable, flag)
  local amount = schema.integer { min = -format.LARGEST_EFFECT, max = format.LARGEST_EFFECT }
  return schema.variant(1, {
    aff = schema.tuple { LABEL, variable, amount },
    set = schema.tuple { LABEL, flag },
    clear = schema.tuple { LABEL, flag },
  })
end

---@param names story.File as far as NAMES has checked it
---@return input.Rule
local function file_rule(names)
  local variable = known("variable", lists.keys(names.state.vars), "state.vars")
  local flag = known("flag", names.state.flags, "state.flags")
  local nodes, condition = lists.pluck(names.dialogue, "id"), condition_rule(variable, flag)
  local choice = schema.record {
    id = LABEL,
    text = TEXT,
    when = condition,
    effects = schema.list(effect_rule(variable, flag), { optional = true }),
    weight = schema.number { min = 0, max = format.LARGEST_WEIGHT, optional = true },
    ["goto"] = known("node", nodes, "dialogue"),
  }
  local node = schema.record {
    id = LABEL,
    text = TEXT,
    ending = schema.either({ schema.boolean(), LABEL }, { optional = true }),
    choices = schema.distinct(choice, { default = {} }),
  }
  local start = known("node", nodes, "dialogue", { optional = true })
  return schema.record {
    version = schema.version(1),
    title = TEXT,
    note = TEXT,
    stepCap = schema.integer { min = 1, max = MOST_STEPS, optional = true },
    state = schema.record({ start = start, vars = VARS, flags = FLAGS }, { default = {} }),
    dialogue = schema.list(node),
    endings = schema.distinct(
      schema.record { id = LABEL, text = TEXT, when = condition },
      { default = {} }
    ),
  }
end

---@param source input.Source
---@param start any the option that overrides the file's own start
---@return story.File
function format.read(source, start)
  local file = input.document(source, file_rule((input.document(source, NAMES))))
  local nodes = lists.pluck(file.dialogue, "id")
  if start ~= nil and not lists.index_of(nodes, start) then
    fail.unknown("start node", start, nodes)
  end
  file.state.start = start or file.state.start or nodes[1]
  return file
end

return format
