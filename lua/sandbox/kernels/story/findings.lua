-- What is wrong with a story: gates that do nothing, parts that nobody sees, plays that go nowhere.
local kit = require "sandbox.kit"
local metrics = require "sandbox.kernels.story.model.metrics"
local path = require "sandbox.kernels.story.path"
local shares = require "sandbox.kernels.story.shares"
local survey = require "sandbox.kernels.story.survey"

local engine, lists, text = kit.engine, kit.lists, kit.text

local DOMINANT_SHARE = 0.9
local WAY_IN = "open a way to it, or cut it"
local CAPPED_SHARE = 0.001 -- any loop lets a few plays go round until the cap

local finding = kit.findings.maker {
  ["never-open"] = { "frustrating" },
  ["dead-end"] = { "frustrating", "add a choice that is always open" },
  unfinished = { "frustrating" },
  ["step-cap"] = {
    "frustrating",
    "give the loop a way out, or raise stepCap if the story is that long",
  },
  ["satisfied-at-start"] = {
    "boring",
    "raise the threshold, unless the gate is there to punish a loss",
  },
  ["dominant-ending"] = {
    "no variety",
    "ease the gates before the other endings; story:effects() shows which matter",
  },
  ["unreachable-ending"] = { "no variety", WAY_IN },
  ["unreachable-node"] = { "no variety", WAY_IN },
  ["unreachable-knot"] = { "no variety", WAY_IN },
}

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

local OPPOSITES = { [">="] = "<", [">"] = "<=", ["<="] = ">", ["<"] = ">=" }

---The comparison that the condition wants to hold.
---@param gate story.Gate
---@return string
local function wanted_op(gate) return gate.is_negated and OPPOSITES[gate.op] or gate.op end

---@param value number
---@param op string
---@param threshold number
---@return boolean
local function passes(value, op, threshold)
  if value == threshold then return op:find "=" ~= nil end
  return (value > threshold) == (op:find ">" ~= nil)
end

---Gives a variable's values at each mark, and whether they are certain.
---@param evidence story.Evidence
---@return fun(variable: integer): table<integer, story.Sighting>, boolean
local function value_finder(evidence)
  local known = {}
  return function(variable)
    known[variable] = known[variable]
      or engine.experiment(
        evidence.story,
        evidence.options,
        { name = "findings" },
        function(plan) return { survey.look(plan, variable), plan.exact } end
      )
    return known[variable][1], known[variable][2]
  end
end

---@param evidence story.Evidence
---@param gate story.Gate
---@param arrival story.Sighting
---@param is_certain boolean
---@return string cause
---@return string remedy
local function explain_shut_gate(evidence, gate, arrival, is_certain)
  local name = evidence.parts.variables[gate.variable].name
  local needed = evidence.story.knobs["gate." .. gate.name]
  local op = wanted_op(gate)
  local best = op:find ">" and arrival.max or arrival.min --[[@as number]]
  local cause = ("the best %s %son arrival is %s, against the %s%s needed"):format(
    name,
    is_certain and "" or "seen ",
    text.number(best),
    op == ">=" and "" or op .. " ",
    text.number(needed)
  )
  if passes(best, op, needed) then
    return cause .. ", but the whole condition fails", "loosen the rest of its condition"
  end
  local remedy = "bring the threshold within reach of %s, or let %s change sooner"
  return cause, remedy:format(text.number(best), name)
end

---@param evidence story.Evidence
---@return story.Gate[]
local function gates_in_reach(evidence)
  return lists.filter(
    evidence.parts.gates,
    function(gate) return not gate.place or evidence.sightings[gate.place.mark] end
  )
end

---@param evidence story.Evidence
local function find_shut_gates(evidence)
  local values_of = value_finder(evidence)
  local function is_shut(gate)
    -- Before text, `open` marks the bare inequality; under a `not`, its failing is what opens.
    return not evidence.sightings[gate.open] and (gate.taken or not gate.is_negated)
  end
  for _, gate in ipairs(lists.filter(gates_in_reach(evidence), is_shut)) do
    local cause, remedy = "none gets this far", "open a way to it first"
    if evidence.sightings[gate.visited] then
      local sightings, is_certain = values_of(gate.variable)
      local arrival = sightings[gate.visited]
      if arrival and arrival.max then
        cause, remedy = explain_shut_gate(evidence, gate, arrival, is_certain)
      end
    end
    local guarded = gate.text and (' to "%s"'):format(gate.text) or ""
    local message = ("no play gets through%s (%s): %s"):format(guarded, evidence.never, cause)
    evidence.add("never-open", gate.name, message, remedy)
  end
end

---@param evidence story.Evidence
local function find_free_gates(evidence)
  local knobs = evidence.story.knobs
  for _, gate in ipairs(gates_in_reach(evidence)) do
    local variable, needed = evidence.parts.variables[gate.variable], knobs["gate." .. gate.name]
    local op = wanted_op(gate)
    local start = variable.start and op:find ">" and knobs[variable.start]
    if start and passes(start, op, needed) then
      local message = ("%s starts at %s, and the test is %s %s"):format(
        variable.name,
        text.number(start),
        op,
        text.number(needed)
      )
      evidence.add("satisfied-at-start", gate.name, message)
    end
  end
end

---@param evidence story.Evidence
---@param name string
---@return string
local function plays_with(evidence, name)
  local share = evidence.outcomes[name] or 0
  return share > 0 and text.percent(share) .. " of plays" or "some plays"
end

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
    if evidence.outcomes[ending.name] >= DOMINANT_SHARE then
      local message = plays_with(evidence, ending.name) .. " end this way"
      evidence.add("dominant-ending", ending.name, message)
    end
  end
end

---@param evidence story.Evidence
local function find_unreachable_endings(evidence)
  local message = ("no play ends this way (%s)"):format(evidence.never)
  for position, outcome in ipairs(evidence.parts.all_outcomes) do
    local is_in_reach = not outcome.place or evidence.sightings[outcome.place.mark]
    if metrics.is_ending(outcome) and is_in_reach and not evidence.sightings[position - 1] then
      evidence.add("unreachable-ending", outcome.name, message, outcome.remedy)
    end
  end
end

---@param evidence story.Evidence
local function find_unreachable_places(evidence)
  local code = "unreachable-" .. (evidence.parts.place_noun or "node")
  local unseen = ("no play gets here (%s)"):format(evidence.never)
  for _, place in ipairs(evidence.parts.places) do
    if not evidence.sightings[place.mark] then
      local message = place.is_cut_off and "nothing leads here from the start" or unseen
      evidence.add(code, place.name, message)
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
  function evidence.add(...) findings[#findings + 1] = finding(...) end
  for _, check in ipairs(CHECKS) do
    check(evidence)
  end
  if parts.findings then lists.append(findings, parts.findings(evidence)) end
  return findings, about
end
