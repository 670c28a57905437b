-- The best value of one knob. It scans the whole range, so that a plateau cannot hold it, then
-- halves the gaps in which something better could lie.
local Problem = require "sandbox.engine.problem"
local lists = require "sandbox.base.lists"

local SCAN_GAPS = 12
local GAPS_AT_ONCE = 2
local COARSE, FINE = 1e-4, 1e-13 -- of the range: for an edge or a peak, and for a crossing

---@class Gap
---@field middle number
---@field loss number the least that it could hold, if each metric runs straight across it
---@field cost number?
---@field change number

---@param a Point
---@param b Point
---@return number
local function least_loss(a, b)
  local loss = 0
  for index, miss in ipairs(a.misses) do
    local other = b.misses[index]
    if miss * other > 0 then loss = loss + math.min(math.abs(miss), math.abs(other)) ^ 2 end
  end
  return loss
end

---@param problem Problem
---@param index integer
---@param points Point[] in the knob's order
---@return number[] values to try next
local function promising_values(problem, index, points)
  local probe, best, gaps = problem.probes[index], Problem.best_of(points), {}
  for right = 2, #points do
    local a, b = points[right - 1], points[right]
    local from, to = problem:value(a.setting, index), problem:value(b.setting, index)
    local gap =
      { middle = (from + to) / 2, loss = least_loss(a, b), change = math.min(a.change, b.change) }
    gap.cost = a.cost and math.min(a.cost, b.cost)
    local share = gap.loss < best.loss and problem.plan.exact and #a.misses == 1 and FINE or COARSE
    local is_wide = to - from
      > (probe.grid and 1.001 * probe.grid or share * (probe.max - probe.min))
    local has_slope = best.loss > 0 and a.loss ~= b.loss or a.cost ~= b.cost
    local may_hold_peak = has_slope and (a == best or b == best)
    local can_split = is_wide and gap.middle > from and gap.middle < to
    if can_split and (Problem.is_better(gap, best) or may_hold_peak) then gaps[#gaps + 1] = gap end
  end
  table.sort(gaps, Problem.is_better)
  return lists.pluck(lists.first(gaps, GAPS_AT_ONCE), "middle")
end

---@param problem Problem
---@param start Point
---@param index integer which probe
---@return Point
return function(problem, start, index)
  local probe, points, is_listed = problem.probes[index], {}, {}
  local values = { probe.value, problem:value(start.setting, index) }
  for gap = 0, SCAN_GAPS do
    values[#values + 1] = probe.min + (probe.max - probe.min) * (gap / SCAN_GAPS)
  end
  local function value_of(point) return problem:value(point.setting, index) end
  local function setting_at(value) return problem:moved(start.setting, { [index] = value }) end
  repeat
    local count = #points
    for _, point in ipairs(problem:try(lists.map(values, setting_at))) do
      if not is_listed[point] then points[#points + 1] = point end
      is_listed[point] = true
    end
    table.sort(points, function(a, b) return value_of(a) < value_of(b) end)
    values = promising_values(problem, index, points)
  until #values == 0 or #points == count or problem:is_used_up()
  return Problem.best_of(lists.join({ start }, points))
end
