-- The text that no play reaches. It takes a search of its own, since counting skips mere wording.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local lists = require "sandbox.lists"
local shares = require "sandbox.story.shares"
local survey = require "sandbox.story.survey"
local text = require "sandbox.text"
local wording = require "sandbox.story.ink.wording"

local coverage = {}

local LONGEST_QUOTE = 80

---@class ink.Unread
---@field site string
---@field text string
---@field is_in_unseen_knot boolean

---@param story StoryModel
---@param options story.Counting?
---@return ink.Unread[] passages
---@return string never how sure that is
function coverage.unread(story, options)
  local twin = story.definition.data.with_text():with(lists.merge(story.knobs))
  local sightings, never
  engine.experiment(twin, shares.check(options), { name = "coverage" }, function(plan)
    sightings = survey.look(plan)
    never = plan.exact and "proved" or "not seen in " .. text.count(plan.trials, "play")
  end)
  local unread = lists.filter(
    twin.definition.data.passages,
    function(it) return not sightings[it.mark] end
  )
  return lists.map(
    unread,
    function(passage)
      return {
        site = passage.node.path,
        text = text.clip(wording.tidy(text.one_line(passage.text)), LONGEST_QUOTE),
        is_in_unseen_knot = not sightings[passage.node.knot.mark],
      }
    end
  ),
    never
end

---@param story StoryModel
---@param options story.Counting?
---@return Frame
function coverage.table(story, options)
  local seen = shares.coverage(story, options)
  local about, rows = seen:about(), table.move(seen, 1, #seen, 1, {})
  local unread, never = coverage.unread(
    story,
    about.summary.fallback and lists.merge(options, { method = "sampled" }) or options
  )
  for _, passage in ipairs(unread) do
    rows[#rows + 1] = { kind = "text", name = passage.site, text = passage.text, share = 0.0 }
  end
  about.summary.unreachedText = never
  about.note = ("%s\ntext has a row only where no play reaches it (%s)"):format(about.note, never)
  return Frame.from_rows(seen:names(), rows, about)
end

return coverage
