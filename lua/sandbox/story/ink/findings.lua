-- What is wrong with an ink story in particular: faults, endless loops, and text that nobody reads.
local coverage = require "sandbox.story.ink.coverage"
local path = require "sandbox.story.path"

local FAULT_CODES = { ["(error)"] = "story-error", ["(step cap)"] = "endless-loop" }

---Replays the shortest way to each fault, to learn what it is.
---@param evidence story.Evidence
local function find_faults(evidence)
  for _, witness in ipairs(evidence.witnesses) do
    local code = witness.kind == "outcome" and FAULT_CODES[witness.name]
    local play = code and witness.path and evidence.story:play(witness.path).summary
    if code and play and play.problem then
      local remedy = ("read the way there with story:play %q"):format(witness.path)
      local message = ("%s, soonest %s"):format(play.problem, path.way_there(witness))
      evidence.add(code, "frustrating", play.where, message, remedy)
    end
  end
end

---What lies in an unreachable knot, or under text that is already reported, needs no word more.
---@param evidence story.Evidence
local function find_unread_text(evidence)
  local unread, never, sightings = coverage.unread(evidence.story, evidence.options)
  local is_reported = {}
  for _, passage in ipairs(unread) do
    local around = passage.node ---@type ink.Node?
    while around and not is_reported[around] do
      around = around.parent
    end
    if not around and sightings[passage.node.knot.mark] then
      local message = ("unreachable text (%s): %s"):format(never, coverage.quote(passage))
      local remedy = "loosen the condition before it, or cut it"
      evidence.add("unreachable-text", "no variety", passage.node.path, message, remedy)
      is_reported[passage.node] = passage.is_first
    end
  end
end

---@param evidence story.Evidence
return function(evidence)
  find_faults(evidence)
  find_unread_text(evidence)
end
