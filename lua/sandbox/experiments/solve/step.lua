-- One step of a descent: the smallest change that would meet the targets if the slopes held. Size
-- is the sum of the moves, as shares of their ranges, so most knobs stay where they are.
local Slopes = require "sandbox.experiments.solve.slopes"
local lists = require "sandbox.base.lists"
local rounding = require "sandbox.experiments.solve.rounding"
local simplex = require "sandbox.native.simplex"

local step = {}

local WORTH_OF_TARGETS = 1e4 -- meeting them is worth this many whole ranges of change

---@class step.Request
---@field problem Problem
---@field point Point
---@field slopes Slopes
---@field free integer[] the probes that may move
---@field radius number how far, in their units
---@field friction number the cost of leaving the point, against 1 for leaving the working point

---Where a target's value should land: a little inside its band, since slopes do not quite hold.
---@param problem Problem
---@param point Point
---@param row integer
---@return number[] low and high
local function aim_of(problem, point, row)
  local target, estimate = problem.targets[row], point.estimates[row]
  if not estimate.mean then return { -math.huge, math.huge } end
  local low, high = target:band(estimate, problem.caution)
  local noise = estimate.low and (estimate.high - estimate.low) / 4 or 0
  local function inset(edge)
    if math.abs(edge) == math.huge then return 0 end
    local least = problem.inset * (edge ~= 0 and math.abs(edge) or math.abs(estimate.mean))
    if type(target.given) == "number" then least = (high - low) * 0.4 end
    return math.min((high - low) / 2, math.max(noise, least))
  end
  local from, to = low + inset(low), high - inset(high)
  if point.misses[row] == 0 then
    from, to = math.min(from, estimate.mean), math.max(to, estimate.mean)
  end
  return { problem:scaled(row, from), problem:scaled(row, math.max(from, to)) }
end

---@param request step.Request
---@param index integer
---@return simplex.Variable
local function input_of(request, index)
  local problem, setting = request.problem, request.point.setting
  local probe, value = problem.probes[index], problem:value(setting, index)
  local room = request.radius * problem:unit(setting, index)
  if probe.grid then room = (room / probe.grid + 0.5) // 1 * probe.grid end
  local low = math.min(value, math.max(probe.min, value - room))
  local high = math.max(value, math.min(probe.max, value + room))
  local home, friction = math.max(low, math.min(high, probe.value)), request.friction
  -- It is cheaper to move further a knob that has moved already, which keeps the changes few.
  local range = probe.max - probe.min
  local price = 1 / range / math.sqrt(0.01 + math.abs(value - probe.value) / range)
  local between = home < value and 1 - friction or friction - 1
  local slopes = { -(1 + friction) * price, between * price, (1 + friction) * price }
  return {
    value = value,
    corners = { low, math.min(home, value), math.max(home, value), high },
    slopes = lists.join({ -math.huge }, slopes, { math.huge }),
  }
end

---@param values number[]
---@param aims number[][]
---@param rows integer[]
---@return number
local function shortfall(values, aims, rows)
  local sum = 0
  for _, row in ipairs(rows) do
    local miss = math.max(aims[row][1] - values[row], values[row] - aims[row][2])
    if miss > 0 then sum = sum + miss end
  end
  return sum
end

---The best values for some knobs, if they could take any.
---@param request step.Request
---@param free integer[]
---@param values number[] the targets', with the other knobs as they will be
---@param aims number[][]
---@return Setting
local function relaxed(request, free, values, aims)
  local worth = WORTH_OF_TARGETS / math.max(shortfall(values, aims, lists.keys(aims)), 1e-300)
  local outputs = lists.map(values, function(value, row)
    local own = { value = value == value and value or 0, corners = aims[row] }
    own.slopes = { -worth, 0, worth }
    return own
  end)
  local inputs = lists.map(free, function(index) return input_of(request, index) end)
  local columns = lists.map(free, function(index) return request.slopes.columns[index] end)
  local moves = {}
  for position, value in ipairs(simplex.solve(inputs, outputs, columns)) do
    moves[free[position]] = value
  end
  return moves
end

---Puts one knob on the side of its grid that suits the targets, or else is nearer to no change.
---@param request step.Request
---@param index integer
---@param wanted number
---@param values number[] the targets' with the knob at `wanted`; they follow it
---@param aims number[][]
---@return number
local function snap(request, index, wanted, values, aims)
  local problem, column = request.problem, request.slopes.columns[index]
  local probe = problem.probes[index]
  local sides = lists.map({ 0, 1 }, function(above)
    local near = (wanted // probe.grid + above) * probe.grid
    local side =
      { value = problem:value(problem:moved({}, { [index] = near }), index), values = {} }
    for _, row in ipairs(column.rows) do
      side.values[row] = values[row] + column[row] * (side.value - wanted)
    end
    side.loss, side.change =
      shortfall(side.values, aims, column.rows), math.abs(side.value - probe.value)
    return side
  end)
  local side = problem.is_better(sides[2], sides[1]) and sides[2] or sides[1]
  for _, row in ipairs(column.rows) do
    values[row] = side.values[row]
  end
  return side.value
end

---The knobs that lie between two values of their grid, those with the largest effect first.
---@param request step.Request
---@param free integer[]
---@param moves Setting
---@return integer[]
local function off_grid(request, free, moves)
  local problem, effects = request.problem, {}
  local found = lists.filter(free, function(index)
    local grid, column = problem.probes[index].grid, request.slopes.columns[index]
    local nearest = grid and problem:value(problem:moved({}, { [index] = moves[index] }), index)
    if not grid or math.abs(nearest - moves[index]) < 1e-6 * grid then return false end
    effects[index] = 0
    for _, row in ipairs(column.rows) do
      effects[index] = effects[index] + grid * math.abs(column[row])
    end
    return true
  end)
  table.sort(found, function(a, b) return effects[a] > effects[b] end)
  return found
end

---Coarse knobs are put on their grids first, and the step is planned again, so that the finer ones
---make up for it.
---@param request step.Request
---@param fixed? Setting moves that are settled already
---@return Setting moves
---@return boolean is_promising whether the slopes say that they meet the targets
function step.plan(request, fixed)
  local problem, point, slopes = request.problem, request.point, request.slopes
  local aims = lists.map(point.values, function(_, row) return aim_of(problem, point, row) end)
  local function rows_of(index) return slopes.columns[index].rows end
  fixed = lists.merge(fixed)
  local function is_open(index) return not fixed[index] and rows_of(index)[1] end
  while true do
    local free = lists.filter(request.free, is_open)
    local moves =
      lists.merge(relaxed(request, free, slopes:predict(problem, point, fixed), aims), fixed)
    local values, uneven = slopes:predict(problem, point, moves), off_grid(request, free, moves)
    if #uneven == 0 then
      local function is_missed(value, row) return step.misses(problem, point, row, value) end
      return moves, not lists.find(values, is_missed)
    end
    local at_once =
      lists.join(lists.first(uneven, #uneven // 8), Slopes.independent(uneven, rows_of)[1])
    for _, index in ipairs(lists.distinct(at_once)) do
      fixed[index] = snap(request, index, moves[index], values, aims)
    end
  end
end

---Whether a forecast value lies outside a target's band.
---@param problem Problem
---@param point Point
---@param row integer
---@param value number
---@return boolean
function step.misses(problem, point, row, value)
  if value ~= value then return true end
  local low, high = problem.targets[row]:band(point.estimates[row], problem.caution)
  return value < problem:scaled(row, low) or value > problem:scaled(row, high)
end

---The moves that change anything. With dice, their last digits mean nothing and are dropped.
---@param request step.Request
---@param moves Setting
---@return Setting
function step.rounded(request, moves)
  local problem, made = request.problem, {}
  for index, value in pairs(moves) do
    local probe, run = problem.probes[index], value - problem:value(request.point.setting, index)
    local is_rough = not problem.plan.exact and not probe.grid and value ~= probe.value
    if run ~= 0 then
      made[index] = is_rough and rounding.to_power(value, rounding.magnitude(run / 20)) or value
    end
  end
  return made
end

---Tries some moves, and lets the slopes learn from the result.
---@param request step.Request
---@param moves Setting
---@return Point
---@return number length of the longest move, in its knob's unit
function step.take(request, moves)
  local problem, point, length = request.problem, request.point, 0
  moves = step.rounded(request, moves)
  for index, value in pairs(moves) do
    local run = math.abs(value - problem:value(point.setting, index))
    length = math.max(length, run / problem:unit(point.setting, index))
  end
  local found = problem:try({ problem:moved(point.setting, moves) })[1]
  request.slopes:correct(problem, point, found, moves)
  return found, length
end

return step
