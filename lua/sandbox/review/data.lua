-- A review as plain data: for review.json, and for the frames that a script can look into.
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"

---@param verdict review.Verdict
---@return table
local function estimate(verdict)
  return { mean = verdict.mean or null, low = verdict.low or null, high = verdict.high or null }
end

---@param offer review.Offer
---@return table
local function offer_data(offer)
  local set = {}
  for _, change in ipairs(offer.changes) do
    set[change.knob] = change.to
  end
  return lists.merge(
    estimate(offer.verdict),
    { set = set, breaks = offer.breaks, changesPlayer = offer.is_assumed }
  )
end

---@param lever review.Lever
---@return table
local function lever_data(lever)
  return { knob = lever.knob, from = lever.from, to = lever.to, result = lever.result }
end

---@param report review.Report
---@param goal review.Goal
---@return table
local function goal_data(report, goal)
  local advice = goal.advice or { levers = {}, offers = {}, notes = {} }
  return lists.merge(estimate(goal.verdict), {
    name = goal.name,
    model = report.names[goal.model],
    metric = goal.metric,
    min = goal.min or null,
    max = goal.max or null,
    status = goal.verdict.status,
    method = goal.verdict.method,
    trials = goal.verdict.defined or null,
    levers = lists.map(advice.levers, lever_data),
    offers = lists.map(advice.offers, offer_data),
    closest = advice.closest and offer_data(advice.closest) or null,
    notes = advice.notes,
    unreliable = goal.verdict.is_unreliable,
  })
end

---@param report review.Report
---@return table
return function(report)
  return {
    version = 1,
    title = report.title,
    summary = report.summary,
    goals = lists.map(report.goals, function(goal) return goal_data(report, goal) end),
    findings = report.findings,
    loop = report.loop and report.loop.steps or {},
    checklist = report.checklist,
    caveats = report.caveats,
  }
end
