-- What is wrong with a story: gates that do nothing, parts that nobody sees, plays that go nowhere.
local checks = require "sandbox.kernels.story.checks"
local kit = require "sandbox.kit"
local metrics = require "sandbox.kernels.story.model.metrics"
local path = require "sandbox.kernels.story.path"
local shares = require "sandbox.kernels.story.shares"
local survey = require "sandbox.kernels.story.survey"

local engine, lists, text = kit.engine, kit.lists, kit.text

local CAPPED_SHARE = 0.001 -- any loop lets a few plays go round until the cap

---What the checks share.
---@class story.Evidence
---@field story StoryModel
---@field parts story.Parts
---@field options table how to count
---@field sightings table<integer, story.Sighting>
---@field witnesses table[] of outcomes and dead ends
---@field never string how sure it is that something does not happen
---@field outcomes table<string, number> their shares
---@field add fun(code: string, where: string, message: string, remedy?: string)

---@param evidence story.Evidence
local function find_shut_gates(evidence)
  local explain = checks.gate_explainer(evidence.story, evidence.options)
  for _, gate in ipairs(evidence.parts.gates) do
    if not evidence.sightings[gate.open] then
      local cause, remedy
      if evidence.sightings[gate.visited] then
        cause, remedy = explain(gate)
      end
      local message = ("no play gets through (%s): %s"):format(
        evidence.never,
        cause or "none gets this far"
      )
      evidence.add("never-open", gate.name, message, remedy or "open a way to it first")
    end
  end
end

---@param evidence story.Evidence
local function find_free_gates(evidence)
  for _, gate in ipairs(evidence.parts.gates) do
    local message = checks.free_gate(evidence.story, gate)
    if message then evidence.add("satisfied-at-start", gate.name, message) end
  end
end

---@param evidence story.Evidence
---@param name string
---@return string
local function plays_with(evidence, name) return checks.plays(evidence.outcomes[name]) end

---@param evidence story.Evidence
---@return table[] witnesses
local function dead_ends(evidence)
  return lists.filter(evidence.witnesses, function(row) return row.kind == "dead end" end)
end

---@param evidence story.Evidence
local function find_dead_ends(evidence)
  local witnesses = dead_ends(evidence)
  for _, witness in ipairs(witnesses) do
    local message = ("%s are left with no choice %s, soonest %s"):format(
      plays_with(evidence, "(dead end)"),
      #witnesses > 1 and "here or elsewhere" or "here",
      path.way_there(witness)
    )
    evidence.add("dead-end", witness.name, message)
  end
end

---The faults that no other check reports.
---@param evidence story.Evidence
local function find_unfinished_plays(evidence)
  local remedies = {}
  for _, outcome in ipairs(evidence.parts.all_outcomes) do
    remedies[outcome.name] = outcome.is_unfinished
      and (outcome.remedy or "give those plays an ending")
  end
  remedies["(step cap)"] = nil
  if #dead_ends(evidence) > 0 then remedies["(dead end)"] = nil end
  for _, witness in ipairs(evidence.witnesses) do
    if witness.kind == "outcome" and remedies[witness.name] then
      local plays = plays_with(evidence, witness.name)
      local message = ("%s stop this way, soonest %s"):format(plays, path.way_there(witness))
      evidence.add("unfinished", witness.name, message, remedies[witness.name])
    end
  end
end

---@param evidence story.Evidence
local function find_capped_plays(evidence)
  if (evidence.outcomes["(step cap)"] or 0) < CAPPED_SHARE then return end
  local message = ("%s are cut off while still going (stepCap is %s)"):format(
    plays_with(evidence, "(step cap)"),
    text.count(evidence.story.knobs.stepCap)
  )
  evidence.add("step-cap", "(step cap)", message)
end

---@param evidence story.Evidence
local function find_dominant_ending(evidence)
  local endings = lists.filter(
    evidence.parts.all_outcomes,
    function(outcome) return not outcome.is_unfinished and evidence.outcomes[outcome.name] end
  )
  for _, ending in ipairs(#endings > 1 and endings or {}) do
    if evidence.outcomes[ending.name] >= checks.DOMINANT_SHARE then
      local message = plays_with(evidence, ending.name) .. " end this way"
      evidence.add("dominant-ending", ending.name, message)
    end
  end
end

---@param evidence story.Evidence
local function find_unreachable_endings(evidence)
  local message = ("no play ends this way (%s)"):format(evidence.never)
  for position, outcome in ipairs(evidence.parts.all_outcomes) do
    if metrics.is_ending(outcome) and not evidence.sightings[position - 1] then
      evidence.add("unreachable-ending", outcome.name, message, outcome.remedy)
    end
  end
end

---@param evidence story.Evidence
local function find_unreachable_places(evidence)
  local unseen = ("no play gets here (%s)"):format(evidence.never)
  for _, place in ipairs(evidence.parts.places) do
    if not evidence.sightings[place.mark] then
      local message = place.is_cut_off and "nothing leads here from the start" or unseen
      evidence.add("unreachable-node", place.name, message)
    end
  end
end

local CHECKS = {
  find_shut_gates,
  find_dead_ends,
  find_unfinished_plays,
  find_capped_plays,
  find_dominant_ending,
  find_free_gates,
  find_unreachable_endings,
  find_unreachable_places,
}

---@param story StoryModel
---@param options table
---@return Finding[]
---@return About
return function(story, options)
  local findings, parts = {}, story.definition.data
  local evidence = { story = story, parts = parts, options = options, outcomes = {} }
  local outcomes = shares.outcomes(story, options)
  for _, row in ipairs(outcomes) do
    evidence.outcomes[row.outcome] = row.share
  end
  if outcomes.summary.fallback then -- a survey would not fit either
    evidence.options = lists.merge(options, { method = "sampled" })
  end
  local about = engine.experiment(story, evidence.options, { name = "findings" }, function(plan)
    evidence.witnesses, evidence.sightings = survey.witness_rows(plan, "gate")
    evidence.never, plan.fallback = survey.never(plan), plan.fallback or outcomes.summary.fallback
    return survey.about(plan)
  end)
  function evidence.add(...) findings[#findings + 1] = checks.finding(...) end
  for _, check in ipairs(CHECKS) do
    check(evidence)
  end
  return findings, about
end
