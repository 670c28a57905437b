-- What is wrong with an ink story, in the writer's words: the knot and stitch, the text, the line.
local Doubts = require "sandbox.kernels.story.ink.findings.doubts"
local checks = require "sandbox.kernels.story.checks"
local faults = require "sandbox.kernels.story.ink.findings.faults"
local find_gaps = require "sandbox.kernels.story.ink.findings.causes"
local kit = require "sandbox.kit"
local read = require "sandbox.kernels.story.ink.reading"
local shares = require "sandbox.kernels.story.shares"
local unseen = require "sandbox.kernels.story.ink.findings.unseen"

local engine, lists, text = kit.engine, kit.lists, kit.text

---A finding before it is placed and worded in full.
---@class ink.Draft
---@field code string
---@field message string
---@field remedy string?
---@field doubt ink.Doubt? what it rests on
---@field node ink.Node?
---@field position integer?
---@field where string? if it has no node
---@field line ink.SourceLine? likewise

---How sure it is that no play gets to a block: in words, and as a kind.
---@alias ink.Certainty fun(block: ink.Block): string, "proved"|"assumed"|"sampled"

---What the checks share. Its marks and nodes are those of the reading's twin.
---@class ink.Evidence
---@field story StoryModel
---@field options table how to count
---@field outcomes table<string, number> their shares
---@field reading ink.Reading
---@field index ink.Index
---@field doubts ink.Doubts
---@field gaps ink.Gap[]
---@field never ink.Certainty
---@field explain_gate fun(gate: ink.Gate): string?, string?
---@field is_silenced fun(code: string, spot: { node: ink.Node?, position: integer? }): boolean
---@field add fun(draft: ink.Draft)

---`// sandbox: ignore` silences every finding, and `// sandbox: ignore dead-end` those of one code.
---@param index ink.Index
---@param code string
---@param spot { node: ink.Node?, position: integer? }
---@return boolean
local function is_silenced(index, code, spot)
  if not spot.node then return false end
  local comments =
    index.lines:comments_on(spot.node.section, index.lines:find(spot.node, spot.position))
  for rest in comments:gmatch "sandbox:%s*ignore([^\n]*)" do
    if not rest:find "^%s*%l+%-%l" or rest:find(code, 1, true) then return true end
  end
  return false
end

---@param index ink.Index
---@param draft ink.Draft
---@return Finding
local function finish(index, draft)
  local line, doubt =
    draft.node and index.lines:find(draft.node, draft.position) or draft.line, draft.doubt
  local message = (line and ("%s:%d: "):format(line.file, line.number) or "") .. draft.message
  local caveat, remedy
  if doubt then
    caveat, remedy = Doubts.spell(doubt)
  end
  message, remedy = table.concat({ message, caveat }, "; "), Doubts.near(doubt) and remedy
  local where = draft.where or draft.node.section.name
  local finding = checks.finding(draft.code, where, message, remedy or draft.remedy)
  return lists.merge(finding, line and { file = line.file, line = line.number })
end

---@param evidence ink.Evidence
---@param runtimes_differ boolean
---@return ink.Certainty
local function certainty(evidence, runtimes_differ)
  local reading, is_exact = evidence.reading, {}
  for _, block in ipairs(reading.plot and reading.plot.blocks or {}) do
    is_exact[block.mark] = not block.is_aside
  end
  return function(block)
    if not (reading.is_exact or is_exact[block.mark]) then return reading.never, "sampled" end
    if runtimes_differ then return "with inkjs's arithmetic", "assumed" end
    if not evidence.index.built.entries[1] then return "proved", "proved" end
    return "in any " .. text.count(evidence.story.knobs.visits, "visit"), "assumed"
  end
end

---The last of several visits is no ending, unless the writer has named the endings.
---@param evidence ink.Evidence
local function find_dominant_ending(evidence)
  local built = evidence.index.built
  local reached = lists.filter(
    built.outcomes,
    function(outcome)
      return not outcome.is_unfinished
        and evidence.reading.sightings[built.outcome_named[outcome.name]]
    end
  )
  if #reached < 2 or built.entries[1] and type(built.options.endings) ~= "table" then return end
  local function is_turning(it)
    return it.kind == "divert" and evidence.reading.sightings[it.visited]
  end
  for _, ending in ipairs(reached) do
    local share = evidence.outcomes[ending.name] or 0
    if share >= checks.DOMINANT_SHARE then
      local section = lists.find(
        built.tree.sections,
        function(it) return it.name == ending.name end
      )
      local doubt = Doubts.near(evidence.doubts:about(lists.filter(built.conditions, is_turning)))
      local message = checks.plays(share) .. " end this way"
      evidence.add {
        code = "dominant-ending",
        where = ending.name,
        node = section and section.node,
        message = message,
        doubt = doubt,
      }
    end
  end
end

---Gates that let every play through from the start. One with a gap behind it is reported as that.
---@param evidence ink.Evidence
local function find_free_gates(evidence)
  local seen, is_covered = evidence.reading.sightings, unseen.gates(evidence)
  if evidence.reading.is_unsettled and not evidence.reading.plot then return end
  for _, gate in ipairs(evidence.index.built.gates) do
    local is_free = seen[gate.visited] and not seen[gate.is_negated and gate.held or gate.failed]
    local message = is_free
      and not is_covered[gate]
      and not gate.node.knot.is_function
      and checks.free_gate(evidence.story, gate)
    if message then
      local position = gate.position + 2
      local guarded = gate.text and (' before "%s"'):format(gate.text) or ""
      evidence.add {
        code = "satisfied-at-start",
        node = gate.node,
        position = position,
        message = ("%s%s, which no play fails"):format(message, guarded),
        doubt = evidence.doubts:at(gate.node, position),
      }
    end
  end
end

---@param story StoryModel
---@param options table
---@param outcomes Frame
---@return ink.Evidence
local function gather(story, options, outcomes)
  if outcomes.summary.fallback then options = lists.merge(options, { method = "sampled" }) end
  local reading = read(story, options)
  local evidence = { story = story, options = options, reading = reading, outcomes = {} }
  for _, row in ipairs(outcomes) do
    evidence.outcomes[row.outcome] = row.share
  end
  evidence.index, evidence.doubts = reading.twin.definition.data.index(), Doubts.find(reading.twin)
  evidence.gaps = find_gaps(reading, evidence.doubts)
  local explain, gates = checks.gate_explainer(story, options), story.definition.data.gates
  function evidence.explain_gate(gate)
    return explain(gates[lists.index_of(evidence.index.built.gates, gate)])
  end
  function evidence.is_silenced(code, spot) return is_silenced(evidence.index, code, spot) end
  return evidence
end

---@param story StoryModel
---@param options table
---@return Finding[]
---@return About
return function(story, options)
  local outcomes, found, is_said = shares.outcomes(story, options), {}, {}
  local evidence = gather(story, options, outcomes)
  function evidence.add(draft)
    local is_repeat = draft.code == "satisfied-at-start" and draft.doubt and is_said[draft.doubt[1]]
    if is_repeat or evidence.is_silenced(draft.code, draft) then return end
    found[#found + 1], is_said[draft.doubt and draft.doubt[1] or draft] =
      finish(evidence.index, draft), true
  end
  faults.find_errors(evidence)
  local hung = faults.find_hangs(evidence)
  faults.find_dead_ends(evidence)
  faults.find_capped_plays(evidence, hung)
  evidence.never = certainty(evidence, faults.find_differences(evidence))
  find_dominant_ending(evidence)
  unseen.find(evidence)
  find_free_gates(evidence)
  return found, engine.about_of(outcomes)
end
