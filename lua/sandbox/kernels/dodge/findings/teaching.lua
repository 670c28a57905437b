-- Whether each pattern is taught safely, by itself, and then changed one thing at a time.
local forms = require "sandbox.kernels.dodge.findings.forms"
local kit = require "sandbox.kit"
local words = require "sandbox.kernels.dodge.words"

local lists, text = kit.lists, kit.text

local CROWDED_SECONDS = 5
local MOST_FORMS_RECALLED = 16

---@param form dodge.Form
---@param finding table
---@return dodge.Finding
local function at_start_of(form, finding)
  local first = form.hazards[1]
  local event = { tick = words.ticks(first.at), x = first.fromX, y = first.fromY }
  return words.locate(finding, event, first)
end

---@param form dodge.Form the pattern's first
---@return dodge.Finding?
local function never_taught(form)
  if form.stage ~= "test" and form.stage ~= "twist" then return nil end
  return at_start_of(form, {
    code = "untaught",
    message = ('"%s" first appears as a %s'):format(form.pattern, form.stage),
    remedy = 'show it earlier, alone and easy to avoid, with the stage "teach"',
  })
end

---@param form dodge.Form
---@param danger dodge.Finding?
---@return dodge.Finding?
local function taught_unsafely(form, danger)
  if form.stage ~= "teach" or not danger then return nil end
  return at_start_of(form, {
    code = "untaught",
    message = ('the teach form of "%s" is not safe: see %s at %s'):format(
      form.pattern,
      danger.code,
      words.time(danger.time)
    ),
    remedy = "mend that, so that a player can learn the pattern without losing a life",
  })
end

---@param form dodge.Form the pattern's first
---@param before dodge.Form? the first of the pattern before it
---@return dodge.Finding?
local function crowded(form, before)
  if not before then return nil end
  local gap = words.ticks(form.hazards[1].at) - words.ticks(before.hazards[1].at)
  if gap > words.ticks(CROWDED_SECONDS) then return nil end
  return at_start_of(form, {
    code = "crowded",
    message = ('"%s" first appears %s after "%s" does'):format(
      form.pattern,
      words.duration(gap),
      before.pattern
    ),
    remedy = ("bring it in later than %s"):format(
      words.time(before.hazards[1].at + CROWDED_SECONDS)
    ),
  })
end

---A twist is judged against the earlier form that is most like it.
---@param form dodge.Form
---@param earlier dodge.Form[]
---@return dodge.Finding?
local function double_twist(form, earlier)
  if form.stage ~= "twist" then return nil end
  local nearest, fewest = nil, nil
  for index = #earlier, math.max(1, #earlier - MOST_FORMS_RECALLED + 1), -1 do
    local changes = forms.changes(earlier[index], form)
    if not fewest or #changes < #fewest then
      nearest, fewest = earlier[index], changes
    end
  end
  if not nearest or not fewest or #fewest < 2 then return nil end
  return at_start_of(form, {
    code = "double-twist",
    message = ("this twist changes %s at once, against the form at %s"):format(
      text.list(fewest),
      words.time(nearest.hazards[1].at)
    ),
    remedy = "change one of them here, and keep the rest for a later twist",
  })
end

---@param all dodge.Form[]
---@param dangers dodge.Finding[] what the search and the first-time player found
---@return dodge.Finding[]
return function(all, dangers)
  local form_of, danger_in = forms.by_hazard(all), {}
  for _, danger in ipairs(dangers) do
    local form = form_of[danger.hazard]
    if form then danger_in[form] = danger_in[form] or danger end
  end
  local found, history, newest = {}, {}, nil
  for _, form in ipairs(lists.filter(all, function(form) return form.pattern end)) do
    if not history[form.pattern] then
      found[#found + 1] = never_taught(form)
      found[#found + 1] = crowded(form, newest)
      history[form.pattern], newest = {}, form
    end
    found[#found + 1] = taught_unsafely(form, danger_in[form])
    found[#found + 1] = double_twist(form, history[form.pattern])
    table.insert(history[form.pattern], form)
  end
  return found
end
