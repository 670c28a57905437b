-- What can happen at all: witnesses and ranges. An exact survey proves that the rest cannot.
local kit = require "sandbox.kit"
local metrics = require "sandbox.kernels.story.model.metrics"
local native = require "sandbox.native.story"
local path = require "sandbox.kernels.story.path"

local Frame, engine, lists, text = kit.Frame, kit.engine, kit.lists, kit.text

local survey = {}

---Looks through the story by a plan's method, or starts the plan again as a sampled one.
---@param plan Plan
---@param variable integer|"all"|nil its position, to learn its values
---@param routes table<integer, true>? the marks whose routes are wanted
---@return table<integer, story.Sighting> sightings
---@return table[] ranges by variable: only of that one, unless it is "all" and the plan samples
function survey.look(plan, variable, routes)
  local how = { variable = math.tointeger(variable) or 0, follows_all = variable == "all" }
  how.trials, how.seed, how.seeds = plan.exact and 0 or plan.trials, plan.seed, plan.seeds
  local story = plan.model
  local sightings, range = native.survey(story.definition.kernel, story.point, how, routes or {})
  if type(sightings) == "string" then plan.restart(sightings) end
  ---@cast sightings table
  return sightings, range
end

---How sure a survey is that what it did not see cannot happen.
---@param plan Plan
---@return string
function survey.never(plan)
  return plan.exact and "proved" or "not seen in " .. text.count(plan.trials, "play")
end

---A survey's figures have no intervals.
---@param plan Plan
---@param note string?
---@return About
function survey.about(plan, note) return engine.about(plan, { note = note }, "sampled: %s") end

---@class story.Target
---@field kind "outcome"|"gate"|"dead end"
---@field name string
---@field mark integer
---@field is_expected boolean whether it is worth a row if it never happens

---@param parts story.Parts
---@return story.Target[]
local function targets(parts)
  local all, is_listed = {}, {}
  local function add(kind, name, mark, is_expected)
    if not mark or is_listed[mark] then return end
    all[#all + 1] = { kind = kind, name = name, mark = mark, is_expected = is_expected }
    is_listed[mark] = true
  end
  for position, outcome in ipairs(parts.all_outcomes) do
    add("outcome", outcome.name, position - 1, metrics.is_ending(outcome))
  end
  for _, gate in ipairs(parts.gates) do
    add("gate", gate.site, gate.open, true)
  end
  for _, place in ipairs(parts.places) do
    add("dead end", place.name, place.dead_end, false)
  end
  return all
end

---@param plan Plan
---@param skipped? string a kind that is not wanted
---@return table[] rows of `witnesses`
---@return table<integer, story.Sighting> sightings
function survey.witness_rows(plan, skipped)
  local parts, routes, rows = plan.model.definition.data, {}, {}
  local wanted = lists.filter(targets(parts), function(target) return target.kind ~= skipped end)
  for _, target in ipairs(wanted) do
    routes[target.mark] = true
  end
  local sightings = survey.look(plan, nil, routes)
  for _, target in ipairs(wanted) do
    local sighting, row = sightings[target.mark], { kind = target.kind, name = target.name }
    if sighting then
      row.steps, row.path, row.route = sighting.steps, path.spell(parts, sighting.moves)
    end
    rows[#rows + 1] = (sighting or target.is_expected) and row or nil
  end
  return rows, sightings
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function survey.witnesses(story, options)
  return engine.experiment(story, engine.sampling(options), { name = "witnesses" }, function(plan)
    local note = plan.exact and "each path is a shortest one; what has none cannot happen"
      or "each path is the shortest seen; what has none may yet happen"
    local names = { "kind", "name", "steps", "path", "route" }
    return Frame.from_rows(names, survey.witness_rows(plan), survey.about(plan, note))
  end)
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function survey.ranges(story, options)
  return engine.experiment(story, engine.sampling(options), { name = "ranges" }, function(plan)
    local rows, sampled = {}, not plan.exact and select(2, survey.look(plan, "all"))
    for position, variable in ipairs(story.definition.data.variables) do
      local range = not variable.is_flag
        and (sampled or select(2, survey.look(plan, position)))[position]
      rows[#rows + 1] = range and range.min and lists.merge(range, { var = variable.name }) or nil
    end
    local note = not plan.exact and "these are the values seen; rarer plays may go further" or nil
    local names = { "var", "min", "max", "minAtChoice", "maxAtChoice" }
    return Frame.from_rows(names, rows, survey.about(plan, note))
  end)
end

return survey
