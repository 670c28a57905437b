-- Models: what a kernel's Lua side declares, and the methods that every model then has.
local Catalogue = require "sandbox.model.catalogue"
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local fail = require "sandbox.fail"
local findings = require "sandbox.model.findings"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.lists"
local overrides = require "sandbox.overrides"

---@class Metric: Entry
---@field kind "share"|"number"? a share (0 to 1) gets Wilson's interval; a number by default
---@field min number? its floor, if it has one
---@field max number? its ceiling
---@field index string? with `length`: what its positions count, such as "level"
---@field first_index integer? the index of the first position, 1 by default
---@field is_spare boolean? whether its length has room to spare, which results should not show
---@field on_request boolean? left out unless it is named, as is any metric with a length
---@field caveat string? printed under results that hold it, in place of the model's

---@alias Randomness
---| "none" # the kernel is only asked for exact batches
---| "sampled" # only for trials
---| "countable" # for exact batches, until it answers that it needs sampling
---| "unknown" # likewise, but sampling is no fallback to speak of

---@class Declaration
---@field name string
---@field kernel Kernel
---@field knobs Knob[] in the kernel's order
---@field metrics Metric[] likewise
---@field randomness Randomness
---@field methods table? the kernel's own, such as `trace`
---@field data any? for those methods
---@field findings (fun(model: any, options: Options): Finding[], About?)?
---@field findings_add string[]? columns of its own, after those of every finding
---@field findings_take string[]? its options, besides those of sampling
---@field conflict (fun(model: any): string?, string?)? what is wrong with its knobs together, and
---in which part, if not the model as a whole
---@field caveat string? printed under results: what is a proxy, or rests on an assumption
---@field calls_lua boolean? whether trials run a designer's code, which might keep state
---@field infers_metrics boolean? whether a trial may add to the metrics

---@class Definition: Declaration
---@field knobs Catalogue
---@field metrics Catalogue

---Rules with their knobs at one working point. A model never changes: `with` makes another.
---@class Model
---@field name string
---@field knobs table<string, any> the current values
---@field definition Definition shared by every working point
---@field point Column each knob's value as the kernel gets it
local Model = {}

local meta = { __name = "model", __methods = Model }

---@param model Model
---@return table<string, any>
local function knob_view(model)
  local catalogue = model.definition.knobs
  local function decode(found) return knob.decode(found, model.point:get(found.slot + 1)) end
  local function value(_, name)
    local entry = catalogue.by_name[name]
    if entry and entry.length then return lists.map(Catalogue.members { entry }, decode) end
    return decode(catalogue:get(name))
  end
  local function copy()
    local values = {}
    for name in pairs(catalogue.by_name) do
      values[name] = value(nil, name)
    end
    return values
  end
  return setmetatable({}, {
    __index = value,
    __newindex = function(_, name)
      fail.call("knobs are read-only; model:with { %s = ... } gives a changed model", name)
    end,
    __pairs = function() return pairs(copy()) end,
    __names = function() return catalogue:names() end,
  })
end

---@param definition Definition
---@param point Column
---@return any
local function at_point(definition, point)
  local model = { name = definition.name, definition = definition, point = point }
  model.knobs = knob_view(model)
  return setmetatable(model, meta)
end

---A model at its defaults, which the loader has checked against their limits.
---@param declaration Declaration
---@return any
---@internal
function Model.define(declaration)
  local definition = lists.merge(declaration, {
    knobs = Catalogue.new("knob", lists.map(declaration.knobs, knob.complete)),
    metrics = Catalogue.new("metric", declaration.metrics),
  })
  local point = Column.new(definition.knobs.size)
  for _, entry in ipairs(definition.knobs.entries) do
    if definition.metrics.by_name[entry.name] then
      fail.call('"%s" is the name of both a knob and a metric', entry.name)
    end
    for position, value in ipairs(entry.values or { entry.value }) do
      point:set(entry.slot + position, knob.encode(entry, value))
    end
  end
  return at_point(definition, point)
end

---@param value any
---@return boolean
---@internal
function Model.is_model(value) return getmetatable(value) == meta end

---@param changes any what `with` was given
---@internal
function Model.check_changes(changes)
  if Model.is_model(changes) then
    fail.call "expected a table of knobs and values, got a model; compare takes a second model"
  end
  if type(changes) ~= "table" then fail.expected("with", "a table of knobs and values", changes) end
end

---The same working point under a definition with some fields changed.
---@param model Model
---@param changes table
---@return Model
---@internal
function Model.redefine(model, changes)
  return at_point(lists.merge(model.definition, changes), model.point)
end

---@param name string a group's
---@param list table what it was given
---@param count integer of its members
local function check_list(name, list, count)
  local field = lists.find(lists.keys(list), function(key) return type(key) == "string" end)
  if field then
    fail.call('%s: name each knob in full, as in ["%s.%s"] = ...', name, name, field)
  end
  if #list ~= count then
    fail.call("%s: expected a list of %d values, got %d", name, count, #list)
  end
end

---The same model at another working point. A group's name sets all its members, or takes a list.
---@generic M: Model
---@param self M
---@param changes table<string, any> for each knob, its new value
---@return M
---@usage curve:with { lag = 4, ["difficulty[6]"] = 30 }
function Model.with(self, changes)
  fail.check_self(self, "with")
  Model.check_changes(changes)
  local model = self --[[@as Model]]
  local catalogue, point = model.definition.knobs, model.point:slice()
  local is_offer = changes == overrides.values
  for name, value in pairs(changes) do
    local members = is_offer and catalogue:matches(name) or catalogue:expand(name)
    if is_offer then overrides.answer(name, #members > 0, catalogue:names()) end
    local is_list = type(value) == "table" and not catalogue:find(name)
    if is_list then check_list(name, value, #members) end
    for position, member in ipairs(members) do
      local own = value
      if is_list then own = value[position] end
      point:set(member.slot + 1, knob.encode(member, own))
    end
  end
  return at_point(model.definition, point)
end

---@param name string
---@param model Model
---@return Frame
local function experiment(name, model, ...)
  fail.check_self(model, name)
  return require("sandbox.experiments." .. name)(model, ...)
end

---What every experiment accepts.
---@class Options
---@field metrics? string|string[] only these are computed
---@field method? "auto"|"exact"|"sampled"
---@field trials? integer 1000 by default
---@field seed? integer `--seed` by default, or else 1
---@field seeds? integer[] one trial for each, in place of `seed` and `trials`
---@field [string] any the experiment's own

---Each metric's mean, with its 95% interval. With `tolerance`, runs until it is that precise.
---@param options? Options also `tolerance`, `max_trials`
---@return Frame
---@usage fight:run { tolerance = 0.01, metrics = { "win" } }
function Model:run(options) return experiment("run", self, options) end

---Single trials, one to a row: for a histogram, or to replay the trial `first`.
---@param options? Options also `first`
---@return Frame
---@usage fight:sample { trials = 5 }
function Model:sample(options) return experiment("sample", self, options) end

---A metric along its index (level, turn, session), with its interval and percentiles.
---@param metric string one that has an index
---@param options? Options
---@return Frame
---@usage curve:series "ability"
function Model:series(metric, options) return experiment("series", self, metric, options) end

---Every combination of the values given for some knobs.
---@param axes table<string, any[]> for each knob, a list of values
---@param options? Options
---@return Frame
---@usage curve:sweep { lag = sandbox.range(1, 8), learnBonus = { 0, 1, 2 } }
function Model:sweep(axes, options) return experiment("sweep", self, axes, options) end

---What happens when each knob alone moves up, then down.
---@param options? Options also `knobs`, `step` or `percent`, `directions`
---@return Frame
---@usage curve:perturb { knobs = { "difficulty" }, percent = 25, metrics = { "flowCount" } }
function Model:perturb(options) return experiment("perturb", self, options) end

---Whether another model's metrics differ from this one's, on the same trials.
---@param other Model|table<string, any> a model, or knobs to change in this one
---@param options? Options also `tolerance`, `max_trials`
---@return Frame
---@usage fight:compare(fight:with { hp = 45 })
function Model:compare(other, options) return experiment("compare", self, other, options) end

---Whether each metric has a knob that moves it alone, and why other knobs move nothing.
---@param options? Options also `knobs`, `directions`, `rule`
---@return Frame
---@usage fight:alignment()
function Model:alignment(options) return experiment("alignment", self, options) end

---Which knobs matter most over their whole ranges: each one's share of a metric's variance.
---@param options? Options also `knobs`, `samples`, `tolerance`
---@return Frame
---@usage fight:sensitivity { metrics = { "win" } }
function Model:sensitivity(options) return experiment("sensitivity", self, options) end

---The smallest change of the knobs that meets the targets. The result's `model` has it applied.
---@param targets table<string, number|{ min: number?, max: number? }> a value or a range
---@param options? Options also `knobs`, `tolerance`
---@return Frame
---@usage fight:solve({ win = { min = 0.55, max = 0.7 } }, { knobs = { "hp" } })
function Model:solve(targets, options) return experiment("solve", self, targets, options) end

---Whether one option of a choice knob makes the others pointless, across situations or opponents.
---@param options Options also `options`, `against`, `metric`, `better`, `tolerance`, `even`
---@return Frame
---@usage fight:dominance { options = "weapon", against = { hp = { 30, 50 } }, metric = "win" }
function Model:dominance(options) return experiment("dominance", self, options) end

---What the model sees wrong with the design, each with the player's complaint and a remedy.
---@param options? table `method`, `trials`, `seed`, `seeds`, and any of the model's own
---@return Frame
---@usage curve:findings()
function Model:findings(options)
  fail.check_self(self, "findings")
  local definition = self.definition
  options = require("sandbox.engine").sampling(options, definition.findings_take)
  local find, names = definition.findings, lists.join(findings.COLUMNS, definition.findings_add)
  if not find then return Frame.from_rows(names, {}) end
  return Frame.from_rows(names, find(self, options))
end

---@param model Model
---@param key any
function meta.__index(model, key)
  local own = model.definition.methods
  return own and own[key] or Model[key]
end

---@param model Model
---@param key any
function meta.__newindex(model, key)
  fail.call("a model never changes; %s:with { %s = ... } gives a changed one", model.name, key)
end

---@param model Model
function meta.__tostring(model) return require "sandbox.model.print"(model) end

---@param model Model
---@param depth integer
function meta.__json(model, depth) return require("sandbox.json").encode(model.knobs, depth) end

return Model
