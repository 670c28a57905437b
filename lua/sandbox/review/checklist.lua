-- The closing checklist. An item is ticked only on evidence that the review computed.
local lists = require "sandbox.base.lists"
local loop = require "sandbox.review.loop"
local text = require "sandbox.base.text"

local checklist = {}

---@class review.Item
---@field stage string
---@field item string
---@field status "passed"|"failed"|"undecided"|"person"
---@field evidence string or, for a person, the question to answer

---The items that a goal can be evidence for.
checklist.MEASURABLE = { "balance", "first-time experience", "difficulty curve", "reward timing" }

local STAGES = {
  {
    name = "pre-production",
    items = {
      { "audience", "Who is this game for?" },
      { "core loop", "What does the player do, see and get, over and over?" },
      { "selling point", "What does it offer that no other game does?" },
      { "reference games", "Which games is it measured against?" },
    },
  },
  {
    name = "production",
    items = {
      { "mechanics serve the goals", "Does each mechanic serve the intended experience?" },
      { "feedback loops", "Does every action get a prompt, clear answer?" },
      { "balance", "Is every option worth choosing at some time?" },
      { "playtests", "Have real players been watched at play?" },
    },
  },
  {
    name = "polish",
    items = {
      { "first-time experience", "Can a newcomer get started without help?" },
      { "difficulty curve", "Does the challenge keep pace with the player?" },
      { "reward timing", "Do rewards come often enough, even with bad luck?" },
      { "intrinsic rewards as well as extrinsic", "Would it be worth playing with no prizes?" },
      { "edge cases", "What happens to the player who does the unexpected?" },
    },
  },
}

---@param goals review.Goal[]
---@return string? status
---@return string? evidence
local function from_goals(goals)
  if #goals == 0 then return nil end
  for status, word in pairs { failed = "missed", undecided = "undecided" } do
    local count = #lists.filter(goals, function(goal) return goal.verdict.status == word end)
    if count > 0 then
      return status, ("%d of %s %s"):format(count, text.count(#goals, "goal"), word)
    end
  end
  return "passed", text.count(#goals, "goal") .. " met"
end

---A goal that is met proves little while its model still has complaints.
---@param name string
---@param report review.Report
---@return string? status
---@return string? evidence
local function from_tagged_goals(name, report)
  local goals = lists.filter(report.goals, function(goal) return goal.checks == name end)
  local status, evidence = from_goals(goals)
  local models = lists.map(goals, function(goal) return report.names[goal.model] end)
  local open = lists.filter(
    report.findings,
    function(one) return lists.index_of(models, one.model) end
  )
  if status ~= "passed" then return status, evidence end
  if #open == 0 then return status, evidence .. ", with no findings" end
  return "undecided", ("%s, but with %s to look at"):format(evidence, text.count(#open, "finding"))
end

---@param name string
---@param report review.Report
---@return string? status
---@return string? evidence
local function evidence_for(name, report)
  local declared = report.loop
  if name == "mechanics serve the goals" then
    return from_goals(report.goals)
  elseif name == "core loop" and declared and #declared.steps == #loop.STEPS then
    return "passed", "all four steps are declared"
  elseif name == "feedback loops" and declared then
    return declared.is_prompt and "passed" or "failed", loop.describe(declared)
  end
  return from_tagged_goals(name, report)
end

---@param report review.Report
---@return review.Item[]
function checklist.fill(report)
  local items = {}
  for _, stage in ipairs(STAGES) do
    for _, item in ipairs(stage.items) do
      local name, question = item[1], item[2]
      local status, evidence = evidence_for(name, report)
      items[#items + 1] = {
        stage = stage.name,
        item = name,
        status = status or "person",
        evidence = evidence or question,
      }
    end
  end
  return items
end

return checklist
