-- The text that no play reaches. It takes a search of its own, since counting skips mere wording.
local kit = require "sandbox.kit"
local shares = require "sandbox.kernels.story.shares"
local survey = require "sandbox.kernels.story.survey"
local wording = require "sandbox.kernels.story.ink.wording"

local Frame, engine, lists, text = kit.Frame, kit.engine, kit.lists, kit.text

local coverage = {}

local LONGEST_QUOTE = 60

---@param passage ink.Passage
---@return string
function coverage.quote(passage)
  return text.clip(wording.tidy(text.one_line(passage.text)), LONGEST_QUOTE)
end

---What a search with all the wording finds.
---@class ink.Reading
---@field twin StoryModel the story `with_text`, whose marks and paths these are
---@field sightings table<integer, story.Sighting> with the moves to each knot's fault
---@field unread ink.Passage[]
---@field never string how sure that is

---@param story StoryModel
---@param options story.CountingOptions?
---@return ink.Reading
function coverage.read(story, options)
  local twin = story.definition.data.with_text():with(lists.merge(story.knobs))
  local parts, routes = twin.definition.data, {}
  for _, knot in ipairs(parts.places) do
    routes[knot.fault] = true
  end
  return engine.experiment(twin, engine.sampling(options), { name = "text" }, function(plan)
    local sightings = survey.look(plan, nil, routes)
    local unread = lists.filter(parts.passages, function(it) return not sightings[it.mark] end)
    return { twin = twin, sightings = sightings, unread = unread, never = survey.never(plan) }
  end)
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function coverage.table(story, options)
  local seen = shares.coverage(story, options)
  local about, rows = seen:about(), lists.join(seen --[[@as table[] ]])
  if about.summary.fallback then options = lists.merge(options, { method = "sampled" }) end
  local reading = coverage.read(story, options)
  for _, passage in ipairs(reading.unread) do
    rows[#rows + 1] =
      { kind = "text", name = passage.node.path, text = coverage.quote(passage), share = 0.0 }
  end
  local remark = ("text has a row only where no play reaches it (%s)"):format(reading.never)
  about.note = about.note .. "\n" .. remark
  return Frame.from_rows(seen:names(), rows, about)
end

return coverage
