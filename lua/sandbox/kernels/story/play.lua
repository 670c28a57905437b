-- One play along a given path, choice by choice.
local kit = require "sandbox.kit"
local native = require "sandbox.native.story"
local path = require "sandbox.kernels.story.path"

local Column, Frame, fail, lists, text = kit.Column, kit.Frame, kit.fail, kit.lists, kit.text

local COLUMNS = { "step", "site", "text" }

---Each variable's column; none for a flag.
---@param parts story.Parts
---@return (string|false)[]
local function variable_columns(parts)
  return lists.map(parts.variables, function(variable)
    local prefix = lists.index_of(COLUMNS, variable.name) and "value." or ""
    return not variable.is_flag and prefix .. variable.name
  end)
end

---@param parts story.Parts
---@param events table[]
---@return table[] rows the start, then each choice with the values after it
---@return table<integer, true> marks those that happened
local function read_events(parts, events)
  local rows, marks, columns = { { step = 0 } }, {}, variable_columns(parts)
  for _, event in ipairs(events) do
    if event.kind == "chose" then
      local choice = parts.choice_at[event.id]
      local row = lists.merge(rows[#rows], { step = #rows, site = choice.site })
      rows[#rows + 1], row.text = row, choice.text
    elseif event.kind == "changed" and columns[event.id + 1] then
      rows[#rows][columns[event.id + 1]] = event.value
    elseif event.kind == "marked" then
      marks[event.id] = true
    end
  end
  return rows, marks
end

---@param story StoryModel
---@param given any
---@return Frame
return function(story, given)
  local parts, choices = story.definition.data, path.read(given)
  local events, stop = native.replay(
    story.definition.kernel,
    story.point,
    Column.from(choices),
    Column.from(choices.draws)
  )
  local outcome = stop.outcome and parts.all_outcomes[stop.outcome + 1].name
  local open = lists.map(stop.open or {}, function(mark) return parts.choice_at[mark].site end)
  if stop.steps < #choices then
    local why = outcome and "the story has ended, in " .. outcome
      or #open > 0 and ("expected 1 to %d (%s), got %d"):format(
        #open,
        text.list(open, 8, "or"),
        choices[stop.steps + 1]
      )
      or "chance must draw first"
    fail.call("path[%d]: %s", stop.steps + 1, why)
  end

  local rows, marks = read_events(parts, events)
  local opened = lists.filter(parts.gates, function(gate) return marks[gate.open] end)
  local places = lists.filter(parts.places, function(place) return marks[place.dead_end] end)
  local names =
    lists.join(COLUMNS, lists.filter(variable_columns(parts), function(name) return name end))
  return Frame.from_rows(names, rows, {
    summary = {
      outcome = outcome,
      steps = stop.steps,
      open = open,
      gatesOpened = lists.pluck(opened, "name"),
      deadEnd = places[1] and places[1].name,
    },
    note = outcome and "outcome: " .. outcome or "open now: " .. text.list(open, 12),
  })
end
