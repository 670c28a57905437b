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

---@param rules Rules
---@return Model
return function(rules)
  rules = fail.check_options(rules, { "name", "knobs", "tables", "metrics", "run", "findings" })
  local run, find = rules.run, rules.findings
  if type(run) ~= "function" then fail.expected("run", "a function(knobs, rng)", run) end
  if type(find or run) ~= "function" then fail.expected("findings", "a function(model)", find) end
  if type(rules.knobs or {}) ~= "table" then fail.expected("knobs", "a table", rules.knobs) end
  local function declare(name) return declare_knob(name, rules.knobs[name]) end
  local knobs = lists.map(lists.keys(rules.knobs or {}), declare)
  local tables = rules.tables and require "sandbox.model.book.tables"(rules.tables, knobs)
  if tables then lists.append(knobs, tables.extra) end

  local names = lists.pluck(knobs, "name")
  local view = viewer(names, tables)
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
    knobs = lists.join(knobs, tables and tables.knobs or {}),
    tables = tables,
    metrics = results.declare(rules.metrics),
    learner = learner,
    randomness = "unknown",
    findings = find and function(at) return findings.checked(find(at) or {}, at) end,
    calls_lua = true,
  }
end
