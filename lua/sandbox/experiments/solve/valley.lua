-- Follows a narrow valley of an exact model, by learning its curvature from the slopes along the
-- way (the BFGS method). The search along each line asks for little, which lets it pass kinks too.
local lists = require "sandbox.base.lists"
local vector = require "sandbox.base.vector"

local REACH = 1e-8 -- of a knob's unit, to measure a slope
local FIRST_LENGTH = 0.1
local MOST_HALVINGS, MOST_DOUBLINGS = 24, 8
local LEAST_GAIN, PATIENCE = 1e-5, 6 -- it stops after so many steps in a row that gain less

---The problem as a function of a vector, in the knobs' units.
---@class valley.Space
---@field problem Problem
---@field free integer[]
---@field units number[]

---@param point Point
---@return number
local function height(point) return math.sqrt(point.loss) end

---@param space valley.Space
---@param point Point
---@return number[]
local function position_of(space, point)
  local function along(index, axis)
    return space.problem:value(point.setting, index) / space.units[axis]
  end
  return lists.map(space.free, along)
end

---@param space valley.Space
---@param point Point
---@return number[] gradient
---@return boolean[] is_held whether each knob is pressed against an end of its range
local function gradient_at(space, point)
  local problem, runs, is_held = space.problem, {}, {}
  local near = problem:try(lists.map(space.free, function(index, axis)
    local value, run = problem:value(point.setting, index), REACH * space.units[axis]
    runs[axis] = value + run > problem.probes[index].max and -REACH or REACH
    return problem:moved(point.setting, { [index] = value + runs[axis] * space.units[axis] })
  end))
  local gradient = lists.map(space.free, function(index, axis)
    local slope, probe = (height(near[axis]) - height(point)) / runs[axis], problem.probes[index]
    is_held[axis] = problem:value(point.setting, index) == (slope > 0 and probe.min or probe.max)
    return is_held[axis] and 0 or slope
  end)
  return gradient, is_held
end

---A lower point along a direction: the first of ever shorter steps, or the best of longer ones.
---@param space valley.Space
---@param point Point
---@param direction number[]
---@param fall number what the slope promises for one whole step
---@return Point
local function search_line(space, point, direction, fall)
  local problem = space.problem
  local function at(length)
    local moves = {}
    for axis, index in ipairs(space.free) do
      moves[index] = problem:value(point.setting, index)
        + length * direction[axis] * space.units[axis]
    end
    return problem:try({ problem:moved(point.setting, moves) })[1]
  end
  local length, found = 1, at(1)
  for _ = 1, MOST_HALVINGS do
    if found.loss == 0 or height(point) - height(found) > 1e-4 * length * fall then break end
    length = length / 2
    found = at(length)
  end
  for _ = 1, length == 1 and MOST_DOUBLINGS or 0 do
    local further = found.loss > 0
      and height(point) - height(found) > 0.6 * length * fall
      and at(2 * length)
    if not further or further.loss >= found.loss then break end
    length, found = 2 * length, further
  end
  return found.loss < point.loss and found or point
end

---@param inverse number[][]? of the curvature, as learnt so far
---@param move number[]
---@param turn number[] the change of the gradient over that move
---@return number[][]?
local function learn(inverse, move, turn)
  local bend = vector.dot(move, turn)
  if bend <= 1e-12 * vector.length(move) * vector.length(turn) then return inverse end
  inverse = inverse or vector.identity(#move, bend / vector.dot(turn, turn))
  local image = vector.transform(inverse, turn)
  local weight = (1 + vector.dot(turn, image) / bend) / bend
  for axis, row in ipairs(inverse) do
    vector.add(row, weight * move[axis] - image[axis] / bend, move)
    vector.add(row, -move[axis] / bend, image)
  end
  return inverse
end

---@param space valley.Space
---@param point Point
---@return Point
local function follow(space, point)
  local gradient, is_held = gradient_at(space, point)
  local inverse, idle = nil, 0
  while idle < PATIENCE and vector.length(gradient) > 0 do
    local uphill = inverse and vector.transform(inverse, gradient)
      or vector.scaled(gradient, FIRST_LENGTH / vector.length(gradient))
    local direction = lists.map(
      uphill,
      function(part, axis) return is_held[axis] and 0 or -part end
    )
    local found = search_line(space, point, direction, -vector.dot(gradient, direction))
    if found.loss == 0 or (found == point and not inverse) then return found end
    idle = height(found) > (1 - LEAST_GAIN) * height(point) and idle + 1 or 0
    local move = vector.add(position_of(space, found), -1, position_of(space, point))
    local before = gradient
    gradient, is_held = gradient_at(space, found)
    inverse = found ~= point
        and learn(inverse, move, vector.add(vector.scaled(before, -1), 1, gradient))
      or nil
    point = found
  end
  return point
end

---@param problem Problem
---@param point Point
---@return Point
return function(problem, point)
  local free = lists.filter(lists.keys(problem.probes), function(index)
    local probe = problem.probes[index]
    return not probe.grid and probe.min < probe.max
  end)
  if point.loss == 0 or not problem.plan.exact then return point end
  local units = lists.map(free, function(index) return problem:unit(point.setting, index) end)
  return follow({ problem = problem, free = free, units = units }, point)
end
