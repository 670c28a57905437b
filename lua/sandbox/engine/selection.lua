-- Which metrics an experiment measures. A designer's rules may give a new one in any trial.
local Catalogue = require "sandbox.model.catalogue"
local Model = require "sandbox.model"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local selection = {}

---Whatever is known of a metric at the moment. Until a trial gives it, it has the spare slot.
---@param definition Definition
---@param name string
---@return Metric
local function follow(definition, name)
  local catalogue, found
  local function field(_, key)
    if catalogue ~= definition.metrics then
      catalogue = definition.metrics
      found = catalogue:find(name) or { slot = catalogue.size, is_missing = true }
    end
    return found[key]
  end
  return setmetatable({ name = name }, { __index = field })
end

---@param definition Definition
---@param names any
---@return Metric[]
local function named(definition, names)
  if type(names) == "string" then names = { names } end
  if type(names) ~= "table" or #names == 0 then
    fail.expected("metrics", "a list of names", names)
  end
  local metrics = {}
  for _, name in ipairs(names) do
    local members = definition.metrics:matches(name)
    if #members == 0 and not definition.learner then definition.metrics:refuse(name) end
    lists.append(metrics, #members > 0 and members or { { name = name } })
  end
  local alike = lists.group(metrics, function(metric) return metric.name end)
  return lists.map(alike, function(same) return same[1] end)
end

---The metrics that some names stand for; by default all that need no request.
---@param model Model
---@param names any
---@return Metric[]
function selection.select(model, names)
  local definition = model.definition
  local function is_default(metric) return not metric.length and not metric.on_request end
  local metrics = names == nil and lists.filter(definition.metrics.entries, is_default)
    or named(definition, names)
  if not definition.learner then return metrics end
  return lists.map(metrics, function(metric) return follow(definition, metric.name) end)
end

---Whether a metric has no value in a single trial.
---@param metric Metric
---@return boolean
function selection.needs_all_trials(metric) return (metric.statistic or metric.from) ~= nil end

---@param these Metric[]
---@param those Metric[]
---@return boolean
local function is_same(these, those)
  local function differs(metric, position) return metric.name ~= those[position].name end
  return #these == #those and not lists.find(these, differs)
end

---Whether a share of some text has turned up with nothing to tell in which trials it was 0.
---@param before Metric[]
---@param catalogue Catalogue as it was then
---@return fun(metric: Metric): any
local function lacks_its_past(before, catalogue)
  return function(metric)
    local function is_sibling(other) return other.family == metric.family end
    local function is_measured(other) return is_sibling(other) and catalogue:find(other.name) end
    return metric.family
      and not catalogue:find(metric.name)
      and lists.find(catalogue.entries, is_sibling)
      and not lists.find(before, is_measured)
  end
end

---A text that only one of two models gives has a share of 0 in the other.
---@param from Definition
---@param to Definition
---@return boolean has_taught
local function share_texts(from, to)
  local before = to.metrics
  for _, metric in ipairs(from.metrics.entries) do
    ---@cast metric RulesMetric
    local function is_sibling(other) return other.text and other.family == metric.family end
    if
      metric.text
      and not before.by_name[metric.name]
      and lists.find(before.entries, is_sibling)
    then
      local result = metric.text ---@type any
      for depth = #metric.path, 1, -1 do
        result = { [metric.path[depth]] = result }
      end
      fail.refusal(to.teach, result) -- its declared metrics may rule that out
    end
  end
  return to.metrics ~= before
end

---Gives a plan its `metrics`, and the `learn` that keeps them up to date.
---@param plan Plan
---@param names any
---@param grows boolean? whether new metrics may join the list; if not, the experiment starts again
function selection.attach(plan, names, grows)
  local function choose()
    local chosen = selection.select(plan.model, names)
    if names ~= nil or not plan.other then return chosen end
    return lists.filter(
      chosen,
      function(one) return plan.other.definition.metrics:find(one.name) end
    )
  end
  local function has_shared_texts()
    if not plan.other then return false end
    local own, other = plan.model.definition, plan.other.definition
    local has_taught = share_texts(own, other)
    return share_texts(other, own) or has_taught
  end
  has_shared_texts()
  local metrics = choose()
  local can_grow = plan.model.definition.learner
    and not lists.find(metrics, selection.needs_all_trials)
  plan.metrics, plan.grows = metrics, grows and can_grow
  rawset(metrics, "snapshot", lists.join(metrics))
  plan.first_metrics = lists.pluck(metrics, "name")
  function plan.learn(catalogue)
    if has_shared_texts() then plan.restart() end
    local chosen = choose()
    local function is_new_statistic(one) return one.statistic and not catalogue:find(one.name) end
    if
      lists.find(chosen, lacks_its_past(metrics, catalogue)) or lists.find(chosen, is_new_statistic)
    then
      plan.restart()
    end
    if is_same(metrics, chosen) then return end
    if not plan.grows then plan.restart() end
    table.move(chosen, 1, math.max(#chosen, #metrics), 1, metrics)
    rawset(metrics, "snapshot", chosen)
  end
end

---A plan's metrics as they are now, in a list that stays so. It is the same list until they change.
---@param plan Plan
---@return Metric[]
function selection.snapshot(plan) return rawget(plan.metrics, "snapshot") or plan.metrics end

---The same plan, which passes over any metric that trials give from now on.
---@param plan Plan
---@return Plan
function selection.settled(plan)
  return lists.merge(plan, { grows = false, learn = function() end })
end

---A plan for extra trials with the same metrics. What they learn stays out of the experiment.
---@param plan Plan
---@return Plan
function selection.aside(plan)
  local aside = lists.merge(plan, { model = Model.learner(plan.model), other = false })
  function aside.restart() end -- a metric's past is of no use here
  selection.attach(aside, lists.pluck(plan.metrics, "name"), true)
  return aside
end

---Refuses a metric that was asked for and that no trial gave.
---@param plan Plan
---@param allows_missing? boolean unless it looks like a typo
function selection.check(plan, allows_missing)
  local catalogue = plan.model.definition.metrics
  for _, metric in ipairs(lists.filter(plan.metrics, function(one) return one.is_missing end)) do
    local list = catalogue.by_name[tostring(metric.name):match "^(.*)%["]
    if list and list.length then
      local count = select(2, Catalogue.indices(list))
      fail.call("%s: no trial gave a list of more than %d for %s", metric.name, count, list.name)
    elseif not allows_missing or text.nearest(metric.name, catalogue:names()) then
      local complaint = fail.describe_unknown("metric", metric.name, catalogue:names())
      fail.call("%s: no trial of %s returned it", complaint, plan.model.name)
    end
  end
end

return selection
