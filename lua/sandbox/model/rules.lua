-- `sandbox.model`: a designer's Lua function as a model.
local Model = require "sandbox.model"
local declare_knob = require "sandbox.model.declare"
local fail = require "sandbox.base.fail"
local findings = require "sandbox.model.findings"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.rules"
local results = require "sandbox.model.results"

---@class Rules
---@field name? string
---@field knobs? table<string, any> a default, or `{ default, min = , max = , step = , choices = }`
---@field tables? table<string, BookTable> each typed number in them is a knob too
---@field metrics? table their names, or for each `{ kind = , min = , max = , index = }`
---@field run fun(knobs: table<string, any>, rng: Rng): table<string, any> plays one trial
---@field findings? fun(model: Model): Finding[]

local rules = { declare_metrics = results.declare }

---Makes the `knobs` that `run` sees. A read costs one table look-up more than in a plain table.
---@param names string[]
---@param tables Tables?
---@return fun(values: table, reads: table?, window: Window): table
local function viewer(names, tables)
  names = lists.join(names, lists.pluck(tables and tables.layouts or {}, "name"))
  local unknown = { __index = function(_, name) fail.unknown("knob", name, names) end }
  local function refuse(_, name)
    fail.call("knobs are read-only; copy the value first, as in: local %s = knobs.%s", name, name)
  end
  return function(values, reads, window)
    for name, rows in next, tables and require "sandbox.model.book.view"(tables, window) or {} do
      values[name] = rows
    end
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

---Where the results of one experiment come from.
---@class Source
---@field run fun(knobs: table<string, any>, rng: Rng): table plays one trial
---@field count RulesCounter? gives an exact batch all the results at once
---@field author function the designer's function that returns results, for its place in the script
---@field label string its name
---@field is_declared boolean whether the metrics' names are fixed
---@field adjust fun(metrics: Catalogue)? completes metrics that have just been learnt

---Gives an experiment's copy of a definition its kernel.
---@param definition Definition
---@param source Source
---@param description table what the kernel must know of the knobs
local function attach(definition, source, description)
  description = lists.merge(description, { run = source.run, count = source.count })
  local function lay_out()
    description.metrics = results.layout(definition.metrics)
    description.slot_count = definition.metrics.size + 1 -- a spare, for one that is not known yet
  end
  function description.inspect(result)
    definition.metrics = results.learn(definition, result, source)
    if source.adjust then source.adjust(definition.metrics) end
    lay_out()
  end
  lay_out()
  definition.kernel, definition.teach = native.kernel(description), description.inspect
end

---A model whose results come from Lua.
---@param given { knobs: table?, tables: table? } as a designer declared them
---@param source_of fun(definition: any): Source called with each experiment's copy
---@param declaration table the other fields of a Declaration
---@return any
function rules.define(given, source_of, declaration)
  if type(given.knobs or {}) ~= "table" then fail.expected("knobs", "a table", given.knobs) end
  local function declare(name) return declare_knob(name, given.knobs[name]) end
  local knobs = lists.map(lists.keys(given.knobs or {}), declare)
  local tables = given.tables and require "sandbox.model.book.tables"(given.tables, knobs)
  if tables then lists.append(knobs, tables.extra) end

  local names = lists.pluck(knobs, "name")
  local kinds = lists.map(knobs, function(one) return one.choices or one.type == "integer" end)
  local description = { names = names, kinds = kinds, view = viewer(names, tables) }
  return Model.define(lists.merge(declaration, {
    knobs = lists.join(knobs, tables and tables.knobs or {}),
    tables = tables,
    learner = function(definition) attach(definition, source_of(definition), description) end,
    calls_lua = true,
  }))
end

---@param given Rules
---@return Model
function rules.model(given)
  given = fail.check_options(given, { "name", "knobs", "tables", "metrics", "run", "findings" })
  local run, find = given.run, given.findings
  if type(run) ~= "function" then fail.expected("run", "a function(knobs, rng)", run) end
  if type(find or run) ~= "function" then fail.expected("findings", "a function(model)", find) end
  local source = { run = run, author = run, label = "run", is_declared = given.metrics ~= nil }
  return rules.define(given, function() return source end, {
    name = tostring(given.name or "model"),
    metrics = results.declare(given.metrics),
    randomness = "unknown",
    findings = find and function(at) return findings.checked(find(at) or {}, at) end,
  })
end

return rules
