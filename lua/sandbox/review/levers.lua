-- Which knobs move a missed goal's metric furthest the right way.
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"

---One knob's better move.
---@class review.Lever
---@field knob string
---@field from any
---@field to any
---@field result number the metric after it
---@field gain number how far that is towards the goal

---A quarter of the value, so that knobs in different units can be compared.
---@param probe Probe
---@return number
local function small_step(probe)
  local step = (probe.max - probe.min) / 6
  if probe.value ~= 0 then step = math.min(step, math.abs(probe.value) / 4) end
  if probe.is_whole then return math.max(1, math.floor(step)) end
  return assert(tonumber(("%.2g"):format(step)))
end

---@param probe Probe
---@return number
local function whole_range(probe) return probe.max - probe.min end

---@param goal review.Goal
---@param row table of `perturb`
---@return number?
local function gain_of(goal, row)
  if not goal.verdict.mean then
    return row.result and 1 / (1 + math.abs(goal.target:miss(row.result)))
  end
  if not measure.is_significant(row) then return nil end
  local gain = goal.target:miss(goal.verdict.mean) > 0 and -row.delta or row.delta
  return gain > 0 and gain or nil
end

---@param goal review.Goal
---@param selected Probe[]
---@param step_of fun(probe: Probe): number
---@return review.Lever[]
local function rank(goal, selected, step_of)
  local knobs = {}
  for _, probe in ipairs(selected) do
    local min, max = knob.decode(probe.knob, probe.min), knob.decode(probe.knob, probe.max)
    knobs[probe.name] = { min = min, max = max, step = step_of(probe) }
  end
  local options = lists.merge(goal:sampling(), { knobs = knobs, metrics = { goal.metric } })
  local moves = {}
  for _, row in ipairs(goal.model:perturb(options)) do
    local gain, from = gain_of(goal, row), goal.model.knobs[row.knob]
    moves[#moves + 1] = gain
      and { knob = row.knob, from = from, to = row.value, result = row.result, gain = gain }
  end
  local function slot(move) return goal.model.definition.knobs:get(move.knob).slot end
  table.sort(
    moves,
    function(a, b) return a.gain > b.gain or (a.gain == b.gain and slot(a) < slot(b)) end
  )
  local by_knob = lists.group(moves, function(move) return move.knob end)
  return lists.map(by_knob, function(own) return own[1] end)
end

---The strongest first. If small steps do nothing, each knob goes to the ends of its range.
---@param goal review.Goal
---@param selected Probe[] each with room to move
---@return review.Lever[]
return function(goal, selected)
  local levers = rank(goal, selected, small_step)
  return #levers > 0 and levers or rank(goal, selected, whole_range)
end
