-- What to change for a missed goal. A value is offered only after the goal has been judged again,
-- in the same way, with that value in place.
local fail = require "sandbox.base.fail"
local find_levers = require "sandbox.review.levers"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local probes = require "sandbox.engine.probes"
local text = require "sandbox.base.text"

---@class review.Offer
---@field changes { knob: string, from: any, to: any }[]
---@field verdict review.Verdict with them applied
---@field breaks string[] the goals that would no longer be met
---@field is_assumed boolean whether it changes the assumed player
---@field probe Probe? the knob and the range searched, if it was the only one and had a value

---@class review.Advice
---@field levers review.Lever[]
---@field offers review.Offer[] each meets the goal
---@field closest review.Offer? if there are none
---@field notes string[] what limited the search

local MOST_KNOBS, MOST_LEVERS, SOLVED_ALONE = 2000, 5, 3
local MOST_TOGETHER = { exact = 32, sampled = 4 }

---@param goal review.Goal
---@param selected Probe[]
---@param others review.Goal[] those of the same model that are met
---@return review.Offer
local function solve(goal, selected, others)
  local ranges = {}
  for _, probe in ipairs(selected) do
    ranges[probe.name] =
      { min = knob.decode(probe.knob, probe.min), max = knob.decode(probe.knob, probe.max) }
  end
  local answer = goal.model:solve(
    { [goal.metric] = goal.target.given },
    lists.merge(goal:sampling(), { knobs = ranges })
  )
  local tuned = answer.model --[[@as Model]]
  local verdict = goal:judge(tuned)
  local function is_change(row) return row.from ~= row.to end
  local function is_broken(other) return other:judge(tuned).status ~= "met" end
  local changes, knobs = lists.filter(answer --[[@as table[] ]], is_change), tuned.definition.knobs
  table.sort(changes, function(a, b) return knobs:get(a.knob).slot < knobs:get(b.knob).slot end)
  local function is_assumed(change) return knobs:get(change.knob).is_assumed end
  return {
    changes = changes,
    verdict = verdict,
    breaks = verdict.status == "met" and lists.pluck(lists.filter(others, is_broken), "name") or {},
    is_assumed = lists.find(changes, is_assumed) ~= nil,
    probe = #selected == 1 and not selected[1].is_unset and selected[1] or nil,
  }
end

---A model may refuse the values that a search tries. That ends the search, but not the review.
---@generic T
---@param notes string[] where to say so
---@param search fun(...): T
---@return T?
local function attempt(notes, search, ...)
  local refusal, result = fail.refusal(search, ...)
  if refusal then
    table.insert(notes, "a search stopped early: " .. refusal.cause:match "[^\n]*")
  end
  return result
end

---Searches the usual ranges, and then wider ones.
---@param advice review.Advice
---@param goal review.Goal
---@param selected Probe[]
---@param others review.Goal[]
local function find_offer(advice, goal, selected, others)
  local function distance(offer)
    return offer.verdict.mean and math.abs(goal.target:miss(offer.verdict.mean)) or math.huge
  end
  local wide = lists.map(selected, function(probe) return probes.widened(probe, true) or probe end)
  local function is_wider(probe, index)
    return probe.min ~= selected[index].min or probe.max ~= selected[index].max
  end
  for _, ranges in ipairs { selected, lists.find(wide, is_wider) and wide } do
    local offer = attempt(advice.notes, solve, goal, ranges, others)
    if offer and offer.verdict.status == "met" then return table.insert(advice.offers, offer) end
    if offer and #offer.changes > 0 and distance(offer) < distance(advice.closest or goal) then
      advice.closest = offer
    end
  end
end

---Those that the goal names; or else all that have a value, and those that may be what is missing.
---@param goal review.Goal
---@return Probe[]
local function movable_knobs(goal)
  local model, names = goal.model, {}
  for _, entry in
    ipairs(model.definition.knobs.entries --[[@as Knob[] ]])
  do
    local has_value = model.point:get(entry.slot + 1) ~= nil
    names[#names + 1] = (has_value or entry.inert) and not entry.on_request and entry.name or nil
  end
  local all = (goal.knobs or names[1]) and probes.searchable(model, goal.knobs or names) or {}
  return lists.filter(all, function(probe) return probe.min < probe.max end)
end

---@param selected Probe[]
---@param levers review.Lever[]
---@return Probe[]
local function strongest_first(selected, levers)
  local ranks, sorted = {}, lists.join(selected)
  for rank, lever in ipairs(levers) do
    ranks[lever.knob] = rank
  end
  table.sort(
    sorted,
    function(a, b) return (ranks[a.name] or math.huge) < (ranks[b.name] or math.huge) end
  )
  return sorted
end

---Tries the strongest knobs alone, then together, and then those that are unset.
---@param goal review.Goal
---@param movable Probe[]
---@param others review.Goal[]
---@return review.Advice
local function search(goal, movable, others)
  local advice = { offers = {}, notes = {} }
  local unset = lists.filter(movable, function(probe) return probe.is_unset end)
  local set = lists.filter(movable, function(probe) return not probe.is_unset end)
  if #set > MOST_KNOBS then
    local note = "only the first %s of %s were tried; choose others with the goal's knobs"
    advice.notes[1] = note:format(text.count(MOST_KNOBS), text.count(#set, "knob"))
    set = lists.first(set, MOST_KNOBS)
  end
  local function solve_each(selected)
    for _, probe in ipairs(lists.first(selected, SOLVED_ALONE)) do
      find_offer(advice, goal, { probe }, others)
    end
  end
  local levers = #set > 0 and attempt(advice.notes, find_levers, goal, set) or {}
  set, advice.levers = strongest_first(set, levers), lists.first(levers, MOST_LEVERS)

  -- Where a metric has no value at all, an unset knob is the likeliest cause.
  local is_unset_first = goal.knobs or not goal.verdict.mean
  if is_unset_first then solve_each(unset) end
  solve_each(lists.first(set, #levers))
  if #advice.offers == 0 and #set > math.min(#levers, 1) then
    find_offer(advice, goal, lists.first(set, MOST_TOGETHER[goal.verdict.method]), others)
  end
  if #advice.offers == 0 and not is_unset_first then solve_each(unset) end
  return advice
end

---@param goal review.Goal one that is missed
---@param goals review.Goal[] all of the review's
---@return review.Advice
return function(goal, goals)
  local function could_break(other)
    return other.model == goal.model and other.verdict.status == "met"
  end
  local others, of_game, of_player = lists.filter(goals, could_break), {}, {}
  for _, probe in ipairs(movable_knobs(goal)) do
    table.insert(probe.knob.is_assumed and not goal.knobs and of_player or of_game, probe)
  end
  local advice = search(goal, of_game, others)
  if #advice.offers == 0 then
    local fallback = search(goal, of_player, others)
    advice.offers, advice.closest = fallback.offers, advice.closest or fallback.closest
    lists.append(advice.notes, fallback.notes)
  end
  advice.notes = lists.distinct(advice.notes)
  table.sort(advice.offers, function(a, b) return #a.breaks < #b.breaks end)
  if #advice.offers > 0 then advice.closest = nil end
  return advice
end
