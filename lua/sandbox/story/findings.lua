-- What is wrong with a story: gates that do nothing, parts that nobody sees, plays that go nowhere.
local engine = require "sandbox.engine"
local lists = require "sandbox.lists"
local metrics = require "sandbox.story.model.metrics"
local path = require "sandbox.story.path"
local shares = require "sandbox.story.shares"
local survey = require "sandbox.story.survey"
local text = require "sandbox.text"

local DOMINANT_SHARE = 0.9
local CAPPED_SHARE = 0.001 -- any loop lets a few plays go round until the cap

---What the checks share.
---@class story.Evidence
---@field story StoryModel
---@field parts story.Parts
---@field options table how to count
---@field sightings table<integer, story.Sighting>
---@field witnesses table[]
---@field never string how sure it is that something does not happen
---@field outcomes table<string, number> their shares
---@field add fun(code: string, complaint: string, where: string, message: string, remedy: string)

---@param gate story.Gate
---@param value number
---@param threshold number
---@return boolean
local function passes(gate, value, threshold)
  if value == threshold then return gate.op:find "=" ~= nil end
  return (value > threshold) == (gate.op:find ">" ~= nil)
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
---@param arrival story.Sighting?
---@param is_certain boolean?
---@return string message
---@return string remedy
local function explain_shut_gate(evidence, gate, arrival, is_certain)
  if not (arrival and arrival.max) then return "no play gets this far", "open a way to it first" end
  local name, needed =
    evidence.parts.variables[gate.variable].name, evidence.story.knobs["gate." .. gate.name]
  local best = gate.op:find ">" and arrival.max or arrival.min --[[@as number]]
  local values = ("the best %s %son arrival is %s, against the %s%s needed"):format(
    name,
    is_certain and "" or "seen ",
    text.number(best),
    gate.op == ">=" and "" or gate.op .. " ",
    text.number(needed)
  )
  if passes(gate, best, needed) then
    return values .. ", but the whole condition fails", "loosen the rest of its condition"
  end
  return values,
    ("bring the threshold within reach of %s, or let %s change sooner"):format(
      text.number(best),
      name
    )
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
  for _, gate in ipairs(gates_in_reach(evidence)) do
    if not evidence.sightings[gate.open] then
      local sightings, is_certain = {}, nil
      if evidence.sightings[gate.visited] then
        sightings, is_certain = values_of(gate.variable)
      end
      local why, remedy = explain_shut_gate(evidence, gate, sightings[gate.visited], is_certain)
      local guarded = gate.text and (' before "%s"'):format(gate.text) or ""
      local message = ("never open%s (%s): %s"):format(guarded, evidence.never, why)
      evidence.add("never-open", "frustrating", gate.name, message, remedy)
    end
  end
end

---@param evidence story.Evidence
local function find_free_gates(evidence)
  local knobs = evidence.story.knobs
  for _, gate in ipairs(gates_in_reach(evidence)) do
    local variable, needed = evidence.parts.variables[gate.variable], knobs["gate." .. gate.name]
    local start = variable.start and gate.op:find ">" and knobs[variable.start]
    if start and passes(gate, start, needed) then
      local message = ("%s starts at %s, which already satisfies %s %s"):format(
        variable.name,
        text.number(start),
        gate.op,
        text.number(needed)
      )
      local remedy = "raise the threshold, unless the gate is there to punish a loss"
      evidence.add("satisfied-at-start", "boring", gate.name, message, remedy)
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
local function find_unfinished_plays(evidence)
  local stranded = lists.filter(evidence.witnesses, function(row) return row.kind == "dead end" end)
  for _, witness in ipairs(stranded) do
    local message = ("a dead end, reached %s; %s meet a dead end"):format(
      path.way_there(witness),
      plays_with(evidence, "(dead end)")
    )
    evidence.add(
      "dead-end",
      "frustrating",
      witness.name,
      message,
      "add a choice that is always open"
    )
  end
  local is_fault = {}
  for _, outcome in ipairs(evidence.parts.all_outcomes) do
    is_fault[outcome.name] = outcome.is_unfinished
  end
  is_fault["(step cap)"], is_fault["(dead end)"] = false, #stranded == 0
  for _, witness in ipairs(evidence.witnesses) do
    if witness.kind == "outcome" and is_fault[witness.name] then
      local message = ("%s stop unfinished, soonest %s"):format(
        plays_with(evidence, witness.name),
        path.way_there(witness)
      )
      evidence.add("unfinished", "frustrating", witness.name, message, "give those plays an ending")
    end
  end
  if (evidence.outcomes["(step cap)"] or 0) >= CAPPED_SHARE then
    local message = plays_with(evidence, "(step cap)") .. " are still going at the step cap"
    local remedy = "give the loop a way out, or raise stepCap if the story is that long"
    evidence.add("step-cap", "frustrating", "(step cap)", message, remedy)
  end
end

---@param evidence story.Evidence
local function find_dominant_ending(evidence)
  local endings = lists.filter(
    evidence.parts.all_outcomes,
    function(outcome) return not outcome.is_unfinished and evidence.outcomes[outcome.name] end
  )
  for _, ending in ipairs(#endings > 1 and endings or {}) do
    if evidence.outcomes[ending.name] >= DOMINANT_SHARE then
      local message = "one ending takes nearly all: " .. plays_with(evidence, ending.name)
      local remedy = "ease the gates before the other endings; story:effects() shows which matter"
      evidence.add("dominant-ending", "no variety", ending.name, message, remedy)
    end
  end
end

local WAYS_IN = {
  any = "open a way to it, or cut it",
  ending = "open a way to it, and see that no ending listed before it takes its plays; or cut it",
}

---@param evidence story.Evidence
local function find_unreachable_parts(evidence)
  local function report(kind, name, mark, is_cut_off)
    if evidence.sightings[mark] then return end
    local message = ("unreachable %s (%s)"):format(
      kind,
      is_cut_off and "nothing leads to it" or evidence.never
    )
    evidence.add("unreachable-" .. kind, "no variety", name, message, WAYS_IN[kind] or WAYS_IN.any)
  end
  for position, outcome in ipairs(evidence.parts.all_outcomes) do
    if metrics.is_ending(outcome) then report("ending", outcome.name, position - 1) end
  end
  for _, place in ipairs(evidence.parts.places) do
    report(evidence.parts.place_noun or "node", place.name, place.mark, place.is_cut_off)
  end
end

local CHECKS = {
  find_shut_gates,
  find_unfinished_plays,
  find_dominant_ending,
  find_free_gates,
  find_unreachable_parts,
}

---@param story StoryModel
---@param options story.Counting?
---@return Finding[]
return function(story, options)
  local findings, parts = {}, story.definition.data
  local evidence = { story = story, parts = parts, options = shares.check(options), outcomes = {} }
  local outcomes = shares.outcomes(story, options)
  for _, row in ipairs(outcomes) do
    evidence.outcomes[row.outcome] = row.share
  end
  if outcomes.summary.fallback then -- a survey would not fit either
    evidence.options = lists.merge(options, { method = "sampled" })
  end
  evidence.never = engine.experiment(story, evidence.options, { name = "findings" }, function(plan)
    evidence.witnesses, evidence.sightings = survey.witness_rows(plan)
    return survey.never(plan)
  end)
  function evidence.add(code, complaint, where, message, remedy)
    findings[#findings + 1] =
      { code = code, complaint = complaint, where = where, message = message, remedy = remedy }
  end
  for _, check in ipairs(CHECKS) do
    check(evidence)
  end
  if parts.findings then parts.findings(evidence) end
  return findings
end
