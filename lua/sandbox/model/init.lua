-- Models: what a kernel's Lua side declares, and the methods that every model then has.
local Catalogue = require "sandbox.model.catalogue"
local Column = require "sandbox.native.column"
local Run = require "sandbox.run"
local fail = require "sandbox.base.fail"
local json = require "sandbox.base.json"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"

---@class Metric: Entry
---@field kind "share"|"number"? a share (0 to 1) gets Wilson's interval; a number by default
---@field min number? its floor, if it has one
---@field max number? its ceiling
---@field index string? with `length`: what its positions count, such as "level"
---@field first_index integer? the index of the first position, 1 by default
---@field is_spare boolean? whether results should leave out the positions that no trial gave
---@field is_missing boolean? whether it was asked for by name, and no trial has given it yet
---@field statistic Statistic? for `turns.p95` or `turns.sd`, which the catalogue makes on request
---@field from string[]? with `of_means`: the metrics whose means it is a function of
---@field of_means (fun(means: number[]): number?)? for trials; an exact batch gives it itself
---@field one_of string? the text of which it is one value's share: it is 0 where another is 1
---@field family string? once learnt, it was 0 wherever another of its family was defined
---@field is_rate boolean? a mean of shares: it is shown as one, but its interval is a number's
---@field on_request boolean? left out unless it is named, as is any metric with a length
---@field is_constant boolean? whether it is the same in every trial, so that it can be exact
---@field caveat string? printed under results that hold it, in place of the model's

---@alias Randomness
---| "none" # the kernel is only asked for exact batches
---| "sampled" # only for trials
---| "countable" # for exact batches, until it answers that it needs sampling
---| "unknown" # likewise, but sampling is no fallback to speak of

---@class Declaration
---@field name string
---@field kernel Kernel? unless it has a `learner`
---@field knobs Knob[] in the kernel's order
---@field metrics Metric[] likewise
---@field randomness Randomness
---@field methods table? the kernel's own, such as `trace`
---@field tables Tables? those whose cells are among its knobs
---@field data any? for those methods
---@field findings (fun(model: any, options: Options): Finding[], About?)?
---@field findings_add string[]? columns of its own, after those of every finding
---@field findings_take string[]? its options, besides those of sampling
---@field conflict (fun(model: any): string?, string?)? what is wrong with its knobs together, and
---in which part, if not the model as a whole
---@field caveat string? printed under results: what is a proxy, or rests on an assumption
---@field gives_outcomes boolean? whether an exact batch can give percentiles: see batch_outcomes
---@field calls_lua boolean? whether trials run a designer's code, which might keep state
---@field checks_memory boolean? whether its kernel looks for such state by itself
---@field fewest_trials_at_once integer? in a batch, if one takes long to set up
---@field run_plot Plot? the picture of its `run`, in place of the usual one
---@field learner fun(definition: Definition)? if a trial may add to the metrics: gives one
---experiment's copy of the definition a kernel, which on meeting a new metric replaces that copy's
---`metrics` and stops its batch

---@class Definition: Declaration
---@field knobs Catalogue
---@field metrics Catalogue
---@field teach fun(result: table)? on an experiment's copy: learns as if a trial had given this
---@field original Definition? the one that this is an experiment's copy of

---Rules with their knobs at one working point. A model never changes: `with` makes another.
---@class Model
---@field name string
---@field knobs table<string, any> the current values
---@field definition Definition shared by every working point
---@field point Column each knob's value as the kernel gets it
local Model = {}

local meta = { __name = "model", __methods = Model }

---@param model Model
---@return table<string, table> tables by name, as its rules would see them
local function tables_at(model)
  if not model.definition.tables then return {} end
  local window = { plays = function() return 0 end, watch = function() end }
  function window.read(_, slot) return model.point:get(slot + 1) end
  return require "sandbox.model.book.view"(model.definition.tables, window)
end

---@param model Model
---@return table<string, any>
local function knob_view(model)
  local catalogue = model.definition.knobs
  local function decode(found) return knob.decode(found, model.point:get(found.slot + 1)) end
  local function value(_, name)
    local entry = catalogue.by_name[name]
    if entry and entry.length then return lists.map(Catalogue.members { entry }, decode) end
    return not entry and tables_at(model)[name] or decode(catalogue:get(name))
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

---Models for one experiment, which learn their metrics from its trials alone. Working points of the
---same rules learn together.
---@param ... Model
---@return Model ...
---@internal
function Model.learner(...)
  local copies = {}
  return table.unpack(lists.map({ ... }, function(model)
    local original = model.definition.original or model.definition
    if not original.learner then return model end
    if not copies[original] then
      copies[original] = lists.merge(original, { original = original })
      original.learner(copies[original])
    end
    return at_point(copies[original], model.point)
  end))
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
  local overrides = Run.current().overrides
  overrides:note_offer(changes, model)
  for name, value in pairs(changes) do
    local members = catalogue:matches(name)
    if #members > 0 then
      overrides:note_set(name, value)
    elseif not overrides:may_decline(changes, catalogue:names()) then
      catalogue:refuse(name)
    end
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

---Gives every model more methods, and its printed form, from rooms that this one may not use.
---@param methods table<string, function>
---@param describe fun(model: Model): string
---@internal
function Model.attach(methods, describe)
  for name, method in next, methods do
    Model[name] = method
  end
  meta.__tostring = describe
end

---@param model Model
---@param depth integer
function meta.__json(model, depth) return json.encode(model.knobs, depth) end

return Model
