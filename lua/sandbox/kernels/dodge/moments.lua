-- The moments of the route on foot that are worth a look.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"
local words = require "sandbox.kernels.dodge.words"

local Frame, fail, lists = kit.Frame, kit.fail, kit.lists

local NAMES = { "tick", "time", "reason", "x", "y", "safe", "width" }
local TIGHTEST = 4
local APART_TICKS = 180

---@class dodge.Moment
---@field tick integer
---@field reason "hit"|"gap"|"space"|nil why it is one of the tightest
---@field x number?
---@field y number?
---@field safe number? the share of the arena
---@field width number? of a gap

---The route's hits, the gaps from the narrowest, then the ticks with the least safe space.
---@param survey dodge.Search
---@param route Frame
---@return dodge.Moment[]
local function candidates(survey, route)
  local gaps, all = lists.join(survey.gaps), {}
  table.sort(gaps, function(a, b) return a.width < b.width end)
  for _, hit in ipairs(route:where { hit = true }) do
    all[#all + 1] = lists.merge(hit, { reason = "hit" })
  end
  for _, gap in ipairs(gaps) do
    all[#all + 1] = lists.merge(gap, { reason = "gap" })
  end
  for _, row in ipairs(survey.safe:order():list()) do
    if survey.safe:get(row) == 1 and #all > 0 then break end
    all[#all + 1] = { tick = row - 1, reason = "space" }
  end
  return all
end

---@param survey dodge.Search
---@param route Frame
---@return dodge.Moment[]
local function tightest(survey, route)
  local chosen = {}
  for _, moment in ipairs(candidates(survey, route)) do
    local function is_near(other) return math.abs(other.tick - moment.tick) < APART_TICKS end
    if not lists.find(chosen, is_near) then chosen[#chosen + 1] = moment end
    if #chosen == TIGHTEST then break end
  end
  table.sort(chosen, function(a, b) return a.tick < b.tick end)
  return chosen
end

---@param times any
---@param duration number
---@return dodge.Moment[]
local function at_times(times, duration)
  if type(times) ~= "table" or #times == 0 then
    fail.expected("moments", "a list of times", times)
  end
  return lists.map(times, function(time)
    if type(time) ~= "number" or not (time >= 0 and time <= duration) then
      fail.expected("moments", "a time from 0 to " .. words.time(duration), time)
    end
    return { tick = math.min(words.ticks(time), words.ticks(duration) - 1) }
  end)
end

---@param model DodgeModel
---@param times number[]?
---@return Frame
return function(model, times)
  local study, chosen = Study.of(model), times ~= nil and at_times(times, model.knobs.duration)
  local survey, route = study:survey(), model:route()
  local rows = lists.map(chosen or tightest(survey, route), function(moment)
    local step = route[moment.tick * (#route // #survey.safe) + 1]
    return lists.merge(lists.merge(step, { safe = survey.safe:get(moment.tick + 1) }), moment)
  end)
  local function plot(moments, options)
    return require("sandbox.kernels.dodge.pictures.maps").moments(model, moments, options)
  end
  local note = "one route of many on " .. study:grid_words()
  return Frame.from_rows(NAMES, rows, { summary = route.summary, note = note, plot = plot })
end
