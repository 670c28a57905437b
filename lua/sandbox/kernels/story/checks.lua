-- What the findings of every story format share: their codes, and what they say of gates.
local kit = require "sandbox.kit"
local survey = require "sandbox.kernels.story.survey"

local engine, text = kit.engine, kit.text

local checks = { DOMINANT_SHARE = 0.9, WAY_IN = "open a way to it, or cut it" }

local OPPOSITES = { [">="] = "<", [">"] = "<=", ["<="] = ">", ["<"] = ">=" }

checks.finding = kit.findings.maker {
  ["never-open"] = { "frustrating" },
  ["dead-end"] = { "frustrating", "add a choice that is always open" },
  unfinished = { "frustrating" },
  ["step-cap"] = {
    "frustrating",
    "give the loop a way out, or raise stepCap if the story is that long",
  },
  ["story-error"] = { "frustrating", "mend it, or put a condition before it" },
  ["endless-loop"] = { "frustrating", "give the loop a choice or a way out" },
  ["runtime-differs"] = { "frustrating" },
  ["satisfied-at-start"] = {
    "boring",
    "raise the threshold, unless the gate is there to punish a loss",
  },
  ["dominant-ending"] = {
    "no variety",
    "ease the gates before the other endings; story:effects() shows which matter",
  },
  ["unreachable-ending"] = { "no variety", checks.WAY_IN },
  ["unreachable-node"] = { "no variety", checks.WAY_IN },
  ["unreachable-knot"] = { "no variety", checks.WAY_IN },
  ["not-explored"] = { "no variety" },
  ["unreachable-text"] = { "no variety" },
}

---@param share number?
---@return string
function checks.plays(share)
  return (share or 0) > 0 and text.percent(share --[[@as number]]) .. " of plays" or "some plays"
end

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

---What to say of a gate that wants its variable high, if the variable starts high enough.
---@param story StoryModel
---@param gate story.Gate
---@return string?
function checks.free_gate(story, gate)
  local variable, op = story.definition.data.variables[gate.variable], wanted_op(gate)
  local start, needed =
    variable.start and op:find ">" and story.knobs[variable.start],
    story.knobs["gate." .. gate.name]
  if not (start and passes(start, op, needed)) then return nil end
  return ("%s starts at %s, and the test is %s %s"):format(
    variable.name,
    text.number(start),
    op,
    text.number(needed)
  )
end

---Gives a function that says how near plays come to a gate's threshold, and what would help.
---@param story StoryModel
---@param options table how to count
---@return fun(gate: story.Gate): string?, string?
function checks.gate_explainer(story, options)
  local known = {}
  return function(gate)
    local function look(plan) return { survey.look(plan, gate.variable), plan.exact } end
    known[gate.variable] = known[gate.variable]
      or engine.experiment(story, options, { name = "findings" }, look)
    local sightings, is_certain = table.unpack(known[gate.variable])
    local arrival, op = sightings[gate.visited], wanted_op(gate)
    if not (arrival and arrival.max) then return nil end
    local name, needed =
      story.definition.data.variables[gate.variable].name, story.knobs["gate." .. gate.name]
    local best = op:find ">" and arrival.max or arrival.min
    local cause = ("the best %s %son arrival is %s, against the %s%s needed"):format(
      name,
      is_certain and "" or "seen ",
      text.number(best) == text.number(needed) and text.exact(best) or text.number(best),
      op == ">=" and "" or op .. " ",
      text.number(needed)
    )
    if passes(best, op, needed) then
      return cause .. ", but the whole condition fails", "loosen the rest of its condition"
    end
    return cause,
      ("bring the threshold within reach of %s, or let %s change sooner"):format(
        text.number(best),
        name
      )
  end
end

return checks
