-- What is wrong with an ink story in particular: faults, endless loops, and text that nobody reads.
local coverage = require "sandbox.story.ink.coverage"
local text = require "sandbox.text"

---Replays the shortest way to each fault, to learn what it is.
---@param story StoryModel
---@param options story.Counting?
---@param findings Finding[]
local function find_faults(story, options, findings)
  for _, witness in ipairs(story:witnesses(options):where { kind = "outcome" }) do
    local is_fault = witness.name == "(error)" or witness.name == "(step cap)"
    local play = is_fault and witness.path and story:play(witness.path).summary
    if play and play.problem then
      findings[#findings + 1] = {
        code = witness.name == "(error)" and "story-error" or "endless-loop",
        complaint = "frustrating",
        where = play.where,
        message = play.problem,
        remedy = ("read the way there with story:play %q"):format(witness.path),
      }
    end
  end
end

---@param story StoryModel
---@param options story.Counting?
---@return Finding[]
return function(story, options)
  local findings = {}
  find_faults(story, options, findings)
  local unread, never = coverage.unread(story, options)
  for _, passage in ipairs(unread) do
    findings[#findings + 1] = not passage.is_in_unseen_knot
        and {
          code = "unreachable-text",
          complaint = "no variety",
          where = passage.site,
          message = ('unreachable text (%s): "%s"'):format(never, text.clip(passage.text, 50)),
          remedy = "loosen the condition before it, or cut it",
        }
      or nil
  end
  return findings
end
