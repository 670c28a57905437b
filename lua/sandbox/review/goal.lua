-- A goal: a range for one metric of one model, and the verdict on it.
local Model = require "sandbox.model"
local Target = require "sandbox.engine.target"
local cases = require "sandbox.engine.cases"
local checklist = require "sandbox.review.checklist"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local looks = require "sandbox.engine.looks"
local measure = require "sandbox.engine.measure"
local probes = require "sandbox.engine.probes"
local reliability = require "sandbox.engine.reliability"
local text = require "sandbox.base.text"

---@class review.Verdict
---@field status "met"|"missed"|"undecided"
---@field mean number? nil if the metric is not defined
---@field low number?
---@field high number?
---@field method "exact"|"sampled"
---@field trials integer? how many were run
---@field defined integer? in how many of them the metric had a value
---@field is_unreliable boolean? whether the interval cannot be trusted, so that it decides nothing

---@class review.Goal
---@field name string
---@field model Model
---@field metric string
---@field min number?
---@field max number?
---@field target Target the two together
---@field knobs any those that may be changed to meet it, as for any experiment
---@field checks string? the item of the checklist that it is evidence for
---@field trials integer
---@field method string?
---@field seed integer
---@field confidence number
---@field verdict review.Verdict
---@field advice review.Advice? if it is missed
local Goal = {}
Goal.__index = Goal

local FIELDS = { "model", "metric", "min", "max", "knobs", "checks", "trials", "method" }
local MORE_TRIALS = { 1, 4, 16 } -- for as long as the verdict is undecided

---Runs `body`, and names the goal in any error about the script's call.
---@param name string
---@param body function
---@return any
local function in_goal(name, body)
  local failure, result = fail.try(body)
  if not failure then return result end
  if failure.kind ~= "call" then failure:raise() end
  return fail.call("goal %s: %s", text.describe(name), failure.cause)
end

---@param fields table gains `target`
local function check_fields(fields)
  fail.check_options(fields, FIELDS)
  if not Model.is_model(fields.model) then fail.expected("model", "a model", fields.model) end
  if type(fields.metric) ~= "string" then fail.expected("metric", "a name", fields.metric) end
  if not (fields.min or fields.max) then fail.call "give min, max or both" end
  fields.target = Target.range({ min = fields.min, max = fields.max }, "")
  if fields.trials ~= nil then fail.check_whole("trials", fields.trials, 1) end
  if fields.checks ~= nil then fail.check_choice("checks", fields.checks, checklist.MEASURABLE) end
  if fields.knobs ~= nil then probes.searchable(fields.model, fields.knobs) end
end

---@param given any
---@param position integer
---@param shared { trials: integer, seed: integer, confidence: number }
---@return review.Goal
function Goal.read(given, position, shared)
  local name = type(given) == "table" and given[1] or ""
  if type(name) ~= "string" or name == "" or not utf8.len(name) then
    local example = '{ "a steady challenge", model = curve, metric = "flowPermille", min = 700 }'
    fail.call(
      "goals[%d]: expected a name in UTF-8 and then its fields, as in %s",
      position,
      example
    )
  end
  local fields = lists.merge(given)
  fields[1] = nil
  in_goal(name, function() check_fields(fields) end)
  fields.name = name
  return setmetatable(lists.merge(shared, fields), Goal)
end

---@return Options
function Goal:sampling()
  return {
    trials = self.trials,
    seed = self.seed,
    confidence = self.confidence,
    method = self.method,
  }
end

---@param plan Plan
---@return review.Verdict
function Goal:measure(plan)
  local metric, trials, estimate, status = plan.metrics[1], plan.trials, nil, nil
  if metric.name ~= self.metric then
    fail.call("%s is a group: name one metric, such as %s", self.metric, metric.name)
  end
  for look, factor in ipairs(MORE_TRIALS) do
    plan.trials = factor * trials
    estimate = measure.all(plan, cases.base, { checks = true })[1].own[1]
    status = self.target:judge(looks.evidence(estimate, look == #MORE_TRIALS))
    if status ~= "undecided" then break end
  end
  self.target:check_units(metric)
  reliability.report(plan, { estimate })
  return {
    status = status,
    mean = estimate.mean,
    low = estimate.low,
    high = estimate.high,
    method = plan.exact and "exact" or "sampled",
    trials = not plan.exact and plan.trials or nil,
    defined = not plan.exact and estimate.count or nil,
    is_unreliable = estimate.unreliable and true,
  }
end

---A sampled goal is met or missed only when its whole interval is; a wider one, while more trials
---can follow.
---@param model Model the goal's own, or that at another working point
---@return review.Verdict
function Goal:judge(model)
  local options = lists.merge(self:sampling(), { metrics = self.metric })
  local function measure_goal(plan) return self:measure(plan) end
  return in_goal(
    self.name,
    function() return engine.experiment(model, options, { name = "review" }, measure_goal) end
  )
end

return Goal
