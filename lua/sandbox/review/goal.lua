-- A goal: a range for one metric of one model, and the verdict on it.
local Model = require "sandbox.model"
local Target = require "sandbox.engine.target"
local checklist = require "sandbox.review.checklist"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local probes = require "sandbox.engine.probes"
local text = require "sandbox.base.text"

---@class review.Verdict
---@field status "met"|"missed"|"undecided"
---@field mean number? nil if the metric is not defined
---@field low number?
---@field high number?
---@field method "exact"|"sampled"
---@field trials integer? how many were run
---@field defined integer? in how many of them the metric had a value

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
---@field seed integer
---@field verdict review.Verdict
---@field advice review.Advice? if it is missed
local Goal = {}
Goal.__index = Goal

local FIELDS = { "model", "metric", "min", "max", "knobs", "checks", "trials" }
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
---@param shared { trials: integer, seed: integer }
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

---@param model Model the goal's own, or that at another working point
---@param trials integer
---@return review.Verdict
function Goal:measure(model, trials)
  local result = model:run { metrics = { self.metric }, trials = trials, seed = self.seed }
  local row, method = result[1] or {}, result.summary.method
  local metric = result:about().metrics[1]
  if metric.name ~= self.metric then
    fail.call("%s is a group: name one metric, such as %s", self.metric, metric.name)
  end
  self.target:check_units(metric)
  return {
    status = self.target:judge(row),
    mean = row.mean,
    low = row.low,
    high = row.high,
    method = method,
    trials = method == "sampled" and trials or nil,
    defined = row.trials,
  }
end

---A sampled goal is met or missed only when its whole 95% interval is.
---@param model Model
---@return review.Verdict
function Goal:judge(model)
  local verdict
  for _, factor in ipairs(MORE_TRIALS) do
    verdict = in_goal(self.name, function() return self:measure(model, factor * self.trials) end)
    if verdict.status ~= "undecided" then break end
  end
  return verdict
end

return Goal
