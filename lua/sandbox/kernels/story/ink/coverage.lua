-- The text that no play reaches.
local kit = require "sandbox.kit"
local read = require "sandbox.kernels.story.ink.reading"
local shares = require "sandbox.kernels.story.shares"
local wording = require "sandbox.kernels.story.ink.wording"

local Frame, lists, text = kit.Frame, kit.lists, kit.text

local coverage = {}

local LONGEST_QUOTE = 60

---@param passage ink.Passage
---@return string
function coverage.quote(passage)
  return text.clip(wording.tidy(text.one_line(passage.text)), LONGEST_QUOTE)
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function coverage.table(story, options)
  local seen = shares.coverage(story, options)
  local about, rows = seen:about(), lists.join(seen --[[@as table[] ]])
  if about.summary.fallback then options = lists.merge(options, { method = "sampled" }) end
  local reading = read(story, options)
  local function is_unread(passage) return not reading.sightings[passage.mark] end
  for _, passage in ipairs(lists.filter(reading.twin.definition.data.built.passages, is_unread)) do
    rows[#rows + 1] =
      { kind = "text", name = passage.node.path, text = coverage.quote(passage), share = 0.0 }
  end
  local basis = reading.is_exact and "findings say what that rests on" or reading.never
  local remark = ("text has a row only where no play reaches it (%s)"):format(basis)
  about.note = about.note .. "\n" .. remark
  return Frame.from_rows(seen:names(), rows, about)
end

return coverage
