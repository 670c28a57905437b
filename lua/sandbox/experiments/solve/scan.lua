-- The first search of a plain `solve`: one knob alone if that will do, then several, then from
-- other starts; and last, it makes the change as small as it can. Scripts rely on the answers that
-- it gives, so its steps must never change.
local Problem = require "sandbox.engine.problem"
local every_setting = require "sandbox.experiments.solve.every_setting"
local line = require "sandbox.experiments.solve.line"
local lists = require "sandbox.base.lists"
local newton = require "sandbox.experiments.solve.newton"
local rounding = require "sandbox.experiments.solve.rounding"

local RESTARTS = 3
local MANY_KNOBS, NEAR = 24, 0.02

---Newton steps, then each knob in turn, for as long as that gains much.
---@param problem Problem
---@param point Point
local function descend(problem, point)
  local all = lists.keys(problem.probes)
  repeat
    local loss = point.loss
    point = newton(problem, point, all)
    for index = 1, #all do
      if point.loss == 0 or problem:is_used_up() then return end
      point = line(problem, point, index)
    end
  until point.loss >= 0.9 * loss
end

---Points spread evenly over a unit cube, by Roberts's additive recurrence.
---@param dimensions integer
---@return fun(number: integer, axis: integer): number coordinate
local function even_spread(dimensions)
  local ratio = 2
  for _ = 1, 40 do
    ratio = (1 + ratio) ^ (1 / (dimensions + 1))
  end
  return function(number, axis) return (0.5 + number / ratio ^ axis) % 1 end
end

---Settings from all over the ranges.
---@param problem Problem
---@param count integer
---@return Setting[]
local function scattered_settings(problem, count)
  local spread, settings = even_spread(#problem.probes), {}
  for number = 1, count do
    local function place(probe, axis)
      return probe.min + (probe.max - probe.min) * spread(number, axis)
    end
    settings[number] = problem:moved({}, lists.map(problem.probes, place))
  end
  return settings
end

---Settings that move two or three knobs, by at most `reach` of their ranges in all.
---@param problem Problem
---@param count integer
---@param reach number
---@return Setting[]
local function nearby_settings(problem, count, reach)
  local spread, settings = even_spread(6), {}
  for number = problem.tried + 1, problem.tried + count do
    local moves, left = {}, reach
    for axis = 1, 2 + number % 2 do
      local index = 1 + math.floor(spread(number, axis) * #problem.probes)
      local probe, share = problem.probes[index], left * (2 * spread(number, axis + 3) - 1)
      moves[index], left = probe.value + share * (probe.max - probe.min), left - math.abs(share)
    end
    settings[#settings + 1] = problem:moved({}, moves)
  end
  return settings
end

---@param problem Problem
local function search_everywhere(problem)
  local count = math.min((problem.budget - problem.tried) // 3, 20000 // #problem.probes)
  local points = problem:try(scattered_settings(problem, count))
  table.sort(points, Problem.is_better)
  for rank = 1, math.min(RESTARTS, #points) do
    if problem.best.loss > 0 then descend(problem, points[rank]) end
  end
end

---Tries to do without each moved knob, and then to move it less.
---@param problem Problem
local function reduce_change(problem)
  for _, index in ipairs(lists.keys(problem.best.setting)) do
    local without = problem:moved(problem.best.setting, { [index] = problem.probes[index].value })
    local point = problem:try({ without })[1]
    if problem.best.loss == 0 and next(without) then newton(problem, point, lists.keys(without)) end
  end
  for _, index in ipairs(lists.keys(problem.best.setting)) do
    line(problem, problem.best, index)
  end
end

---Tries another knob in the place of each that moved, the furthest first.
---@param problem Problem
local function exchange(problem)
  local setting = problem.best.setting
  local moved = lists.keys(setting)
  local function distance(index) return problem:change { [index] = setting[index] } end
  table.sort(moved, function(a, b) return distance(a) > distance(b) end)
  for _, index in ipairs(#moved > 1 and moved or {}) do
    local without = problem:moved(problem.best.setting, { [index] = problem.probes[index].value })
    for other = 1, #problem.probes do
      if problem:is_used_up() then return end
      line(problem, problem:try({ without })[1], other)
    end
  end
end

---On a plateau, no knob helps alone and there is no slope. Small joint moves may do better.
---@param problem Problem
local function search_nearby(problem)
  local count = problem.budget // 8
  while #lists.keys(problem.best.setting) > 1 and not problem:is_used_up() do
    local before = problem.best
    problem:try(nearby_settings(problem, count, math.min(before.change, 1)))
    if problem.best == before then return end
    reduce_change(problem)
  end
end

---Whole knobs seldom hit a number to six digits. Among many knobs, one that nearly does is a better
---answer than dozens that each add very little.
---@param problem Problem
---@return boolean
local function is_near_enough(problem)
  local target, best = problem.targets[1], problem.best
  local has_many = #problem.probes > MANY_KNOBS and #problem.targets == 1 and target.is_point
  return has_many and best.loss > 0 and math.abs(best.misses[1]) <= NEAR * math.abs(best.aims[1])
end

---@param problem Problem
---@param hint Setting? an earlier answer, to be improved in place of a wide search
---@return Point
return function(problem, hint)
  local start = problem:try({ problem:moved({}, lists.pluck(problem.probes, "value")) })[1]
  if start.loss == 0 then return start end
  local all = #problem.probes > 1 and not hint and every_setting(problem, problem.budget // 2)
  if all then return Problem.best_of(problem:try(all)) end

  if hint then
    descend(problem, problem:try({ hint })[1])
  else
    for index = 1, #problem.probes do
      if not problem:is_used_up() then line(problem, start, index) end
    end
    if is_near_enough(problem) then return rounding.each(problem, problem.best) end
    if problem.best.loss > 0 and #problem.probes > 1 then
      descend(problem, problem.best)
      descend(problem, start)
    end
    if problem.best.loss > 0 then
      all = every_setting(problem, problem.budget)
      if all then return Problem.best_of(problem:try(all)) end
      search_everywhere(problem)
    end
  end
  local spare = problem.budget // 2
  problem.budget = problem.tried + spare
  reduce_change(problem)
  if not hint then
    search_nearby(problem)
    problem.budget = math.max(problem.budget, problem.tried + spare)
    exchange(problem)
  end
  return rounding.each(problem, problem.best)
end
