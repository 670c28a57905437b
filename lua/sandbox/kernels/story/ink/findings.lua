-- What is wrong with an ink story in particular: faults, endless loops, and text that nobody reads.
local coverage = require "sandbox.kernels.story.ink.coverage"
local kit = require "sandbox.kit"
local path = require "sandbox.kernels.story.path"

local lists = kit.lists

local FAULTS = { ["(error)"] = "story-error", ["(step cap)"] = "endless-loop" }

local finding = kit.findings.maker {
  ["story-error"] = { "frustrating", "mend it, or put a condition before it" },
  ["endless-loop"] = { "frustrating", "give the loop a choice or a way out" },
  ["unreachable-text"] = { "no variety", "loosen the condition before it, or cut it" },
}

---The shortest way to each outcome that is a fault, and then to a fault in each knot.
---@param evidence story.Evidence
---@param reading ink.Reading
---@return { story: StoryModel, path: string, route: string }[]
local function ways_to_faults(evidence, reading)
  local ways, parts = {}, reading.twin.definition.data
  for _, witness in ipairs(evidence.witnesses) do
    if witness.kind == "outcome" and FAULTS[witness.name] and witness.path then
      ways[#ways + 1] = lists.merge(witness, { story = evidence.story })
    end
  end
  for _, knot in ipairs(parts.places) do
    if reading.sightings[knot.fault] then
      local spelt, route = path.spell(parts, reading.sightings[knot.fault].moves)
      ways[#ways + 1] = { story = reading.twin, path = spelt, route = route }
    end
  end
  return ways
end

---Replays the way to each fault, to learn what it is.
---@param evidence story.Evidence
---@param reading ink.Reading
---@return Finding[]
local function faults(evidence, reading)
  local found, is_reported = {}, {}
  for _, way in ipairs(ways_to_faults(evidence, reading)) do
    local play = way.story:play(way.path).summary
    if play.problem and not is_reported[play.where .. play.problem] then
      local message = ("%s, soonest %s"):format(play.problem, path.way_there(way))
      found[#found + 1] = finding(FAULTS[play.outcome], play.where, message)
      is_reported[play.where .. play.problem] = true
    end
  end
  return found
end

---What lies in an unreachable knot, or under text that is already reported, needs no word more.
---@param reading ink.Reading
---@return Finding[]
local function unread_text(reading)
  local found, is_reported = {}, {}
  for _, passage in ipairs(reading.unread) do
    local around = passage.node ---@type ink.Node?
    while around and not is_reported[around] do
      around = around.parent
    end
    if not around and reading.sightings[passage.node.knot.mark] then
      local message = ("no play reads this (%s): %s"):format(reading.never, coverage.quote(passage))
      found[#found + 1] = finding("unreachable-text", passage.node.path, message)
      is_reported[passage.node] = passage.is_first
    end
  end
  return found
end

---@param evidence story.Evidence
---@return Finding[]
return function(evidence)
  local reading = coverage.read(evidence.story, evidence.options)
  return lists.join(faults(evidence, reading), unread_text(reading))
end
