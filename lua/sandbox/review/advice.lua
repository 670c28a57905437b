-- What to change for a missed goal. A value is offered only after the goal has been judged again,
-- in the same way, with that value in place.
local fail = require "sandbox.fail"
local find_levers = require "sandbox.review.levers"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.lists"
local probes = require "sandbox.engine.probes"
local text = require "sandbox.text"

---@class review.Offer
---@field changes { knob: string, from: any, to: any }[]
---@field verdict review.Verdict with them applied
---@field breaks string[] the goals that would no longer be met
---@field probe Probe? the knob and the range searched, if it was the only one

---@class review.Advice
---@field levers review.Lever[]
---@field offers review.Offer[] each meets the goal
---@field closest review.Offer? if there are none
---@field notes string[] what limited the search

local MOST_KNOBS, MOST_LEVERS, LEVERS_SOLVED = 2000, 5, 3
local MOST_TOGETHER = { exact = 32, sampled = 4 }

---@param goal review.Goal
---@param selected Probe[]
---@param others review.Goal[] those of the same model that are met
---@param model? Model where to start, if not from the goal's own
---@return review.Offer
local function solve(goal, selected, others, model)
  local ranges = {}
  for _, probe in ipairs(selected) do
    ranges[probe.name] =
      { min = knob.decode(probe.knob, probe.min), max = knob.decode(probe.knob, probe.max) }
  end
  local answer = (model or goal.model):solve(
    { [goal.metric] = { min = goal.min, max = goal.max } },
    { knobs = ranges, trials = goal.trials, seed = goal.seed }
  )
  local tuned = answer.model --[[@as Model]]
  local verdict = goal:judge(tuned)
  local function is_change(row) return row.from ~= row.to end
  local function is_broken(other) return other:judge(tuned).status ~= "met" end
  local changes, knobs = lists.filter(answer --[[@as table[] ]], is_change), tuned.definition.knobs
  table.sort(changes, function(a, b) return knobs:get(a.knob).slot < knobs:get(b.knob).slot end)
  return {
    changes = changes,
    verdict = verdict,
    breaks = verdict.status == "met" and lists.pluck(lists.filter(others, is_broken), "name") or {},
    probe = #selected == 1 and selected[1] or nil,
  }
end

---A model may refuse the values that a search tries. That ends the search, but not the review.
---@generic T
---@param notes string[] where to say so
---@param search fun(...): T
---@return T?
local function attempt(notes, search, ...)
  local is_done, result = xpcall(search, fail.locate, ...)
  if is_done then return result end
  if type(result) ~= "string" then error(result, 0) end
  local note = "a search stopped early: " .. result:match("[^\n]*"):gsub("^.-:%d+: ", "")
  if not lists.index_of(notes, note) then table.insert(notes, note) end
end

---Searches the usual ranges, and then wider ones.
---@param advice review.Advice
---@param goal review.Goal
---@param selected Probe[]
---@param others review.Goal[]
local function seek(advice, goal, selected, others)
  local function distance(offer)
    return offer.verdict.mean and math.abs(goal:miss(offer.verdict.mean)) or math.huge
  end
  local wide = lists.map(selected, function(probe) return probes.widened(probe, true) or probe end)
  local function is_wider(probe, index)
    return probe.min ~= selected[index].min or probe.max ~= selected[index].max
  end
  for _, ranges in ipairs { selected, #lists.filter(wide, is_wider) > 0 and wide or nil } do
    local offer = attempt(advice.notes, solve, goal, ranges, others)
    if offer and offer.verdict.status == "met" then return table.insert(advice.offers, offer) end
    if offer and #offer.changes > 0 and distance(offer) < distance(advice.closest or goal) then
      advice.closest = offer
    end
  end
end

---@param goal review.Goal
---@param notes string[]
---@return Probe[]
local function movable_knobs(goal, notes)
  if goal.model.definition.knobs.size == 0 then return {} end
  local all = probes.select(goal.model, goal.knobs)
  if #all > MOST_KNOBS then
    local note = "only the first %s of %s were tried; choose others with the goal's knobs"
    notes[#notes + 1] = note:format(text.count(MOST_KNOBS), text.count(#all, "knob"))
  end
  return lists.filter(
    lists.first(all, MOST_KNOBS),
    function(probe) return probe.min < probe.max end
  )
end

---What is missing may be a knob with no value. The search starts from the end of its range where
---it is as good as unset, and the goal is still missed: the highest for a pity, 0 for an ally.
---@param goal review.Goal
---@param others review.Goal[]
---@return review.Offer[]
local function offers_of_unset(goal, others)
  local point, entries = goal.model.point, goal.model.definition.knobs.entries
  local function is_unset(entry) return entry.highest and not point:get(entry.slot + 1) end
  local function offer_of(entry)
    local start = entry.highest
    if goal:judge(goal.model:with { [entry.name] = start }).status == "met" then
      start = entry.lowest
    end
    local model = goal.model:with { [entry.name] = start }
    local range = { [entry.name] = { min = entry.lowest, max = entry.highest } }
    local offer = solve(goal, probes.select(model, range), others, model)
    local to = offer.changes[1] and offer.changes[1].to or start
    offer.changes, offer.probe = { { knob = entry.name, to = to } }, nil
    return offer
  end
  local offers = {}
  for _, entry in ipairs(lists.first(lists.filter(entries, is_unset), MOST_LEVERS)) do
    local offer = attempt({}, offer_of, entry) -- no note: some are refused without a partner
    offers[#offers + 1] = offer and offer.verdict.status == "met" and offer or nil
  end
  return offers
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

---@param goal review.Goal one that is missed
---@param goals review.Goal[] all of the review's
---@return review.Advice
return function(goal, goals)
  local advice = { levers = {}, offers = {}, notes = {} }
  local selected = movable_knobs(goal, advice.notes)
  if #selected == 0 then return advice end
  local others = lists.filter(
    goals,
    function(other) return other.model == goal.model and other.verdict.status == "met" end
  )
  local levers = attempt(advice.notes, find_levers, goal, selected) or {}
  selected, advice.levers = strongest_first(selected, levers), lists.first(levers, MOST_LEVERS)

  for _, probe in ipairs(lists.first(selected, math.min(#levers, LEVERS_SOLVED))) do
    seek(advice, goal, { probe }, others)
  end
  if #advice.offers == 0 and (#selected > 1 or #levers == 0) then
    seek(advice, goal, lists.first(selected, MOST_TOGETHER[goal.verdict.method]), others)
  end
  if not goal.knobs and (#advice.offers == 0 or not goal.verdict.mean) then
    advice.offers = lists.join(offers_of_unset(goal, others), advice.offers)
  end
  table.sort(advice.offers, function(a, b) return #a.breaks < #b.breaks end)
  if #advice.offers > 0 then advice.closest = nil end
  return advice
end
