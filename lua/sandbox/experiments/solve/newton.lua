-- Moves several knobs together, for targets that pull against each other: Gauss-Newton steps of
-- the least size, with each knob measured in shares of its range.
local Problem = require "sandbox.engine.problem"
local lists = require "sandbox.base.lists"

local MOST_STEPS = 30
local STEP_LENGTHS = { 1, 0.5, 0.25, 0.06, 2 }
local FIRST_REACH = 0.05 -- wide enough to see over noise and small plateaus

---Solves a positive definite system in place; each row ends with its right-hand side.
---@param rows number[][]
---@return number[]
local function eliminate(rows)
  for pivot, source in ipairs(rows) do
    for other, row in ipairs(rows) do
      local factor = other ~= pivot and row[pivot] / source[pivot] or 0
      for column = pivot, #row do
        row[column] = row[column] - factor * source[column]
      end
    end
  end
  return lists.map(rows, function(row, index) return row[#row] / row[index] end)
end

---@param problem Problem
---@param point Point
---@param free integer[]
---@param reach number
---@return table<integer, number[]> slopes for each knob, of each metric
local function measure_slopes(problem, point, free, reach)
  local settings = lists.map(free, function(index)
    local probe, value = problem.probes[index], problem:value(point.setting, index)
    local step = math.max(reach * (probe.max - probe.min), probe.is_whole and 1 or 0)
    return problem:moved(
      point.setting,
      { [index] = value + step > probe.max and value - step or value + step }
    )
  end)
  local slopes = {}
  for position, near in ipairs(problem:try(settings)) do
    local index = free[position]
    local probe = problem.probes[index]
    local run = problem:value(near.setting, index) - problem:value(point.setting, index)
    slopes[index] = lists.map(near.values, function(value, metric)
      local slope = (value - point.values[metric]) / run * (probe.max - probe.min)
      return math.abs(slope) < math.huge and slope or 0
    end)
  end
  return slopes
end

---The shortest move that would reach the aims if the slopes held.
---@param point Point
---@param slopes table<integer, number[]>
---@return table<integer, number>
local function shortest_move(point, slopes)
  local count = #point.values
  local weights = eliminate(lists.map(point.values, function(value, i)
    local row = { [count + 1] = value == value and point.aims[i] - value or 0 }
    for j = 1, count do
      row[j] = 0
      for _, slope in pairs(slopes) do
        row[j] = row[j] + slope[i] * slope[j]
      end
    end
    row[i] = row[i] * (1 + 1e-9) + 1e-18 -- in case no knob moves this metric, or two go together
    return row
  end))
  local move = {}
  for index, slope in pairs(slopes) do
    move[index] = 0
    for i, weight in ipairs(weights) do
      move[index] = move[index] + weight * slope[i]
    end
  end
  return move
end

---As `shortest_move`, without the knobs that it would push further against an end of their range.
---@param problem Problem
---@param point Point
---@param slopes table<integer, number[]>
---@return table<integer, number>
local function possible_move(problem, point, slopes)
  local move, open = shortest_move(point, slopes), {}
  for index, share in pairs(move) do
    local probe, value = problem.probes[index], problem:value(point.setting, index)
    if value ~= (share > 0 and probe.max or probe.min) then open[index] = slopes[index] end
  end
  return shortest_move(point, open)
end

---@param problem Problem
---@param point Point
---@param free integer[] the probes that may move
---@return Point
return function(problem, point, free)
  local reach = FIRST_REACH
  for _ = 1, MOST_STEPS do
    if point.loss == 0 or problem:is_used_up() then break end
    local move = possible_move(problem, point, measure_slopes(problem, point, free, reach))
    local found = Problem.best_of(problem:try(lists.map(STEP_LENGTHS, function(length)
      local moves = {}
      for index, share in pairs(move) do
        local probe = problem.probes[index]
        moves[index] = problem:value(point.setting, index)
          + length * share * (probe.max - probe.min)
      end
      return problem:moved(point.setting, moves)
    end)))
    local can_look_closer = problem.plan.exact and reach > 1e-6
    if found.loss >= point.loss and not can_look_closer then break end
    if found.loss > point.loss / 4 and can_look_closer then reach = reach / 30 end
    if found.loss < point.loss then point = found end
  end
  return point
end
