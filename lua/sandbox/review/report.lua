-- Carries a review out: judges the goals, seeks advice for the missed ones, and gathers findings.
local Goal = require "sandbox.review.goal"
local Model = require "sandbox.model"
local advise = require "sandbox.review.advice"
local checklist = require "sandbox.review.checklist"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local findings = require "sandbox.model.findings"
local lists = require "sandbox.base.lists"
local loop = require "sandbox.review.loop"
local picture = require "sandbox.picture"
local text = require "sandbox.base.text"

---@class review.Report
---@field title string
---@field goals review.Goal[]
---@field names table<Model, string> what each model is called here
---@field findings table[] each with its `model`'s name
---@field loop review.Loop?
---@field pictures Picture[]
---@field checklist review.Item[]
---@field caveats string[]
---@field summary table<string, any>

local OPTIONS = { "title", "goals", "models", "loop", "pictures", "trials", "seed", "confidence" }
local INTERVALS =
  "a range in brackets is a %s interval; a goal is undecided while that lies across its edge"
local LIMITS = "models show where to look; only people at play can say that a game is fun"

---@param name string
---@param value any
---@return any[]
local function checked_list(name, value)
  if type(value or {}) ~= "table" or #lists.keys(value or {}) ~= #(value or {}) then
    fail.expected(name, "a list in braces", value)
  end
  return value or {}
end

---@param given any
---@return Picture[]
local function checked_pictures(given)
  return lists.map(checked_list("pictures", given), function(one, index)
    if picture.is_picture(one) then return one end
    return fail.expected(("pictures[%d]"):format(index), "a picture, as from frame:plot()", one)
  end)
end

---@param given any
---@param shared { trials: integer, seed: integer, confidence: number }
---@return review.Goal[]
local function read_goals(given, shared)
  local is_taken = {}
  return lists.map(checked_list("goals", given), function(fields, position)
    local goal = Goal.read(fields, position, shared)
    if is_taken[goal.name] then fail.call("two goals are named %s", text.describe(goal.name)) end
    is_taken[goal.name] = true
    return goal
  end)
end

---Each model once, under the name given to it or else its own; a second of one name is "flow (2)".
---@param given any models or lists of them, with or without names
---@param goals review.Goal[]
---@return Model[]
---@return table<Model, string>
local function name_models(given, goals)
  if type(given or {}) ~= "table" or Model.is_model(given) then
    fail.expected("models", "a list in braces", given)
  end
  local models, names, uses = {}, {}, {}
  local function add(model, name)
    if not Model.is_model(model) then fail.expected("models", "a model", model) end
    if names[model] then return end
    name = name or model.name
    uses[name] = (uses[name] or 0) + 1
    names[model] = uses[name] > 1 and ("%s (%d)"):format(name, uses[name]) or name
    models[#models + 1] = model
  end
  for key, model in pairs(given or {}) do
    local name = type(key) == "string" and key or nil
    if type(model) == "table" and rawget(model, 1) then
      for _, one in ipairs(model) do
        add(one, name and Model.is_model(one) and name .. "." .. one.name)
      end
    else
      add(model, name)
    end
  end
  for _, goal in ipairs(goals) do
    add(goal.model)
  end
  return models, names
end

---@param report review.Report
---@param models Model[]
---@param seed integer
local function gather(report, models, seed)
  local function add(name, found)
    for _, one in ipairs(found) do
      local row = { model = name }
      for _, column in ipairs(findings.COLUMNS) do
        row[column] = one[column]
      end
      table.insert(report.findings, row)
    end
  end
  for _, model in ipairs(models) do
    add(report.names[model], model:findings { seed = seed })
  end
  add("core loop", loop.findings(report.loop))
end

---What the goals' metrics and the models are proxies for, or rest on.
---@param goals review.Goal[]
---@param models Model[]
---@param confidence number
---@return string[]
local function caveats_of(goals, models, confidence)
  local caveats = { INTERVALS:format(engine.spell_confidence(confidence)), LIMITS }
  local function add(model, caveat)
    if caveat then table.insert(caveats, model.name .. ": " .. caveat) end
  end
  for _, goal in ipairs(goals) do
    add(goal.model, (goal.model.definition.metrics:find(goal.metric) or {}).caveat)
  end
  for _, model in ipairs(models) do
    add(model, model.definition.caveat)
  end
  return lists.distinct(caveats)
end

---@param report review.Report
---@return table<string, any>
local function summarise(report)
  local summary =
    { met = 0, missed = 0, undecided = 0, findings = #report.findings, status = "none" }
  for _, goal in ipairs(report.goals) do
    summary[goal.verdict.status] = summary[goal.verdict.status] + 1
  end
  for _, status in ipairs { "met", "undecided", "missed" } do
    if summary[status] > 0 then summary.status = status end
  end
  return summary
end

---@param options review.Options
---@return review.Report
return function(options)
  options = fail.check_options(options, OPTIONS)
  local title = options.title or "Design review"
  if type(title) ~= "string" or not utf8.len(title) then
    fail.expected("title", "UTF-8 text", title)
  end
  local trials, seed = fail.check_whole("trials", options.trials or 1000, 1), engine.seed(options)
  local confidence = engine.confidence(options)
  local goals = read_goals(options.goals, { trials = trials, seed = seed, confidence = confidence })
  local models, names = name_models(options.models, goals)
  local report = { title = title, goals = goals, names = names, findings = {} }
  report.loop, report.pictures = loop.read(options.loop), checked_pictures(options.pictures)
  if #models == 0 and not report.loop then fail.call "review: give it goals, models or a loop" end

  for _, goal in ipairs(goals) do
    goal.verdict = goal:judge(goal.model)
  end
  for _, goal in ipairs(goals) do
    goal.advice = goal.verdict.status == "missed" and advise(goal, goals) or nil
  end
  gather(report, models, seed)
  report.caveats = caveats_of(goals, models, confidence)
  report.summary, report.checklist = summarise(report), checklist.fill(report)
  return report
end
