-- The text that no play reaches. It takes a search of its own, since counting skips mere wording.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local lists = require "sandbox.lists"
local shares = require "sandbox.story.shares"
local survey = require "sandbox.story.survey"
local text = require "sandbox.text"
local wording = require "sandbox.story.ink.wording"

local coverage = {}

local LONGEST_QUOTE = 60

---@param passage ink.Passage
---@return string
function coverage.quote(passage)
  return text.clip(wording.tidy(text.one_line(passage.text)), LONGEST_QUOTE)
end

---@param story StoryModel
---@param options story.Counting?
---@return ink.Passage[] unread
---@return string never how sure that is
---@return table<integer, story.Sighting> sightings by the marks of `with_text`
function coverage.unread(story, options)
  local twin, never = story.definition.data.with_text():with(lists.merge(story.knobs)), ""
  local sightings = engine.experiment(twin, shares.check(options), { name = "text" }, function(plan)
    never = survey.never(plan)
    return (survey.look(plan))
  end)
  local function is_unread(passage) return not sightings[passage.mark] end
  return lists.filter(twin.definition.data.passages, is_unread), never, sightings
end

---@param story StoryModel
---@param options story.Counting?
---@return Frame
function coverage.table(story, options)
  local seen = shares.coverage(story, options)
  local about, rows = seen:about(), table.move(seen, 1, #seen, 1, {})
  if about.summary.fallback then options = lists.merge(options, { method = "sampled" }) end
  local unread, never = coverage.unread(story, options)
  for _, passage in ipairs(unread) do
    rows[#rows + 1] =
      { kind = "text", name = passage.node.path, text = coverage.quote(passage), share = 0.0 }
  end
  about.summary.unreachedText = never
  about.note = ("%s\ntext has a row only where no play reaches it (%s)"):format(about.note, never)
  return Frame.from_rows(seen:names(), rows, about)
end

return coverage
