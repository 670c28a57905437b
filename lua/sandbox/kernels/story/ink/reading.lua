-- What any play of an ink story can get to, wording included. It takes a survey of its own, on a
-- twin of the story with a mark on every block, since counting skips mere wording.
local kit = require "sandbox.kit"
local native = require "sandbox.native.story"
local survey = require "sandbox.kernels.story.survey"

local engine, json, lists = kit.engine, kit.json, kit.lists

local SEARCH_WORK, ROUNDS_OF_SEARCH = 50000000, 3

---@class story.Sighting
---@field story StoryModel? the twin on which its moves were made; none if only the search saw it

---@class ink.Reading
---@field twin StoryModel
---@field sightings table<integer, story.Sighting> by the twin's marks
---@field is_exact boolean
---@field is_unsettled boolean? whether a search was still finding more when its work ran out
---@field plot ink.Builder? the twin that skips wording, if at least that was surveyed exactly
---@field never string how sure it is that what was not seen cannot happen

---The marks of whatever a finding may have to show the way to.
---@param built ink.Builder
---@return table<integer, true>
local function marks_of_faults(built)
  local marks = {}
  for _, section in ipairs(built.tree.sections) do
    marks[section.error], marks[section.hang] = true, true
  end
  for _, dead_end in ipairs(built.dead_ends) do
    marks[dead_end.mark] = true
  end
  for _, instruction in ipairs(built.arithmetic) do
    marks[instruction.b] = true
  end
  return marks
end

---@param twin StoryModel
---@param options table
---@return ink.Reading
local function look(twin, options)
  local reading = engine.experiment(twin, options, { name = "text" }, function(plan)
    local sightings = survey.look(plan, nil, marks_of_faults(twin.definition.data.built))
    return { twin = twin, sightings = sightings, is_exact = plan.exact, never = survey.never(plan) }
  end)
  for _, sighting in next, reading.sightings do
    sighting.story = twin
  end
  return reading
end

---Random plays miss much that a player can get to, and to report that would be a false alarm.
---@param reading ink.Reading
---@param seed integer
local function search(reading, seed)
  local twin = reading.twin
  if twin.knobs.player ~= "uniform" and twin.knobs.player ~= "explorer" then return end
  local work = ROUNDS_OF_SEARCH * (twin.definition.data.work or SEARCH_WORK)
  local found, is_settled = native.search(twin.definition.kernel, twin.point, seed, work)
  reading.is_unsettled = not is_settled
  for mark in next, found do
    reading.sightings[mark] = reading.sightings[mark] or {}
  end
  reading.never = reading.never .. " or in a search"
end

---Wording makes plays longer, so the budget of work may allow fewer of them.
---@param twin StoryModel
---@param options table
---@return table
local function within_work(twin, options)
  if not (twin.definition.data.work and options.trials) then return options end
  local plays =
    native.afford(twin.definition.kernel, twin.point, engine.seed(options), options.trials)
  return lists.merge(options, { trials = plays })
end

---If the wording is too much to count, the plot alone may not be. Sampled, the plot has the very
---plays that the shares come from, so each fault that has a share is seen.
---@param story StoryModel
---@param options table
---@return ink.Reading
local function read(story, options)
  local function twin(follows)
    return story.definition.data.twin(follows):with(lists.merge(story.knobs))
  end
  local with_text = twin "text"
  local reading = look(with_text, within_work(with_text, options))
  if reading.is_exact then return reading end
  local plot = look(twin "plot", options)
  for mark, sighting in next, plot.sightings do
    reading.sightings[mark] = sighting
  end
  if plot.is_exact then
    reading.plot = plot.twin.definition.data.built
  else
    reading.never = plot.never
  end
  search(reading, engine.seed(options))
  return reading
end

---The last reading is kept, since coverage and findings both want it.
---@param story StoryModel
---@param options story.CountingOptions?
---@return ink.Reading
return function(story, options)
  options = engine.sampling(options)
  local parts = story.definition.data
  local key = json.encode(options) .. engine.seed(options) .. story.point:bytes()
  if not (parts.last_reading and parts.last_reading.key == key) then
    parts.last_reading = lists.merge(read(story, options), { key = key })
  end
  return parts.last_reading
end
