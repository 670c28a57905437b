-- How each target's metric answers to each knob, near one point.
--
-- Knobs that share no metric are measured in one run (Curtis, Powell and Reid, 1974). Which knob
-- reaches which metric is found by moving groups of knobs, so a curve with a knob for each level
-- costs a few dozen runs however long it is.
local lists = require "sandbox.base.lists"
local vector = require "sandbox.base.vector"

---@class Slopes
---@field columns table<integer, simplex.Column> by probe: the change of each target's value
---@field reached table<integer, integer[]>? by probe, the targets that it may move, if not all
local Slopes = {}
Slopes.__index = Slopes

local FEWEST_TO_GROUP = 24 -- knobs, and targets
local BASE = 4
local EXACT_CORRECTION, SAMPLED_CORRECTION = 100, 1.6 -- the most that one step may scale a slope

---A step for each knob, back over ground that has been crossed, or else upwards if there is room.
---@param problem Problem
---@param point Point
---@param free integer[]
---@param reach number in the knobs' units
---@return Setting
local function steps_from(problem, point, free, reach)
  local moves = {}
  for _, index in ipairs(free) do
    local probe, value = problem.probes[index], problem:value(point.setting, index)
    local step = math.max(reach * problem:unit(point.setting, index), probe.grid or 0)
    local goes_down = value + step > probe.max or value > probe.value and value - step >= probe.min
    moves[index] = goes_down and value - step or value + step
  end
  return moves
end

---@param problem Problem
---@param point Point
---@param groups integer[][]
---@param moves Setting
---@return Point[] for each group, with its knobs moved
local function try_groups(problem, point, groups, moves)
  return problem:try(lists.map(groups, function(group)
    local own = {}
    for _, index in ipairs(group) do
      own[index] = moves[index]
    end
    return problem:moved(point.setting, own)
  end))
end

---One digit of a position in Gray's code, in which neighbours differ in just one digit.
---@param position integer from 1
---@param weight integer a power of the base
---@return integer
local function digit_of(position, weight)
  local count = (position - 1) // weight
  return count // BASE % 2 == 0 and count % BASE or BASE - 1 - count % BASE
end

---A group holds the knobs that have one digit in one place. A knob can reach a target only if all
---of its groups move it. Neighbours share most of their groups, so they blame few others.
---@param problem Problem
---@param point Point
---@param free integer[]
---@param moves Setting
---@return table<integer, integer[]>
local function find_reached(problem, point, free, moves)
  local suspects, codes =
    lists.map(point.values, function() return { 0 } end), vector.filled(#free, 0)
  local weight = 1
  while weight < #free do
    local groups = lists.map(vector.filled(BASE, 0), function() return {} end)
    for position, index in ipairs(free) do
      local digit = digit_of(position, weight)
      codes[position] = codes[position] + digit * weight
      table.insert(groups[digit + 1], index)
    end
    local results = try_groups(problem, point, groups, moves)
    for row, shorter in ipairs(suspects) do
      local longer = {}
      for digit, result in ipairs(results) do
        for at = 1, result.values[row] ~= point.values[row] and #shorter or 0 do
          longer[#longer + 1] = shorter[at] + (digit - 1) * weight
        end
      end
      suspects[row] = longer
    end
    weight = weight * BASE
  end
  local reached, by_code = {}, {}
  for position, index in ipairs(free) do
    reached[index] = {}
    by_code[codes[position]] = reached[index]
  end
  for row, own in ipairs(suspects) do
    for _, code in ipairs(own) do
      if by_code[code] then table.insert(by_code[code], row) end
    end
  end
  return reached
end

---Puts knobs into groups, within which no two reach the same target.
---@param free integer[]
---@param rows_of fun(index: integer): integer[]
---@return integer[][]
function Slopes.independent(free, rows_of)
  local groups, taken = {}, {}
  for _, index in ipairs(free) do
    local rows, place = rows_of(index), 1
    local function is_taken(row) return taken[place][row] end
    while groups[place] and lists.find(rows, is_taken) do
      place = place + 1
    end
    groups[place], taken[place] = groups[place] or {}, taken[place] or {}
    table.insert(groups[place], index)
    for _, row in ipairs(rows) do
      taken[place][row] = true
    end
  end
  return groups
end

---@param problem Problem
---@param point Point
---@param free integer[] the probes to measure
---@param reach number how far to move them, in their units
---@param earlier Slopes? of the same probes
---@return Slopes
function Slopes.measure(problem, point, free, reach, earlier)
  local moves, all = steps_from(problem, point, free, reach), lists.keys(point.values)
  local reached = earlier and earlier.reached
  if not reached and math.min(#free, #all) >= FEWEST_TO_GROUP then
    reached = find_reached(problem, point, free, moves)
  end
  local function rows_of(index) return reached and reached[index] or all end
  local groups, columns = Slopes.independent(free, rows_of), {}
  for place, near in ipairs(try_groups(problem, point, groups, moves)) do
    for _, index in ipairs(groups[place]) do
      local run = problem:value(near.setting, index) - problem:value(point.setting, index)
      local column = { rows = {} }
      for _, row in ipairs(rows_of(index)) do
        local slope = (near.values[row] - point.values[row]) / run
        if slope ~= 0 and math.abs(slope) < math.huge then
          column[row], column.rows[#column.rows + 1] = slope, row
        end
      end
      columns[index] = column
    end
  end
  return setmetatable({ columns = columns, reached = reached }, Slopes)
end

---The targets' values at a setting, if the slopes held from a point.
---@param problem Problem
---@param point Point
---@param moves Setting
---@return number[]
function Slopes:predict(problem, point, moves)
  local values = lists.join(point.values)
  for index, value in pairs(moves) do
    local column, run = self.columns[index], value - problem:value(point.setting, index)
    for _, row in ipairs(column.rows) do
      values[row] = values[row] + column[row] * run
    end
  end
  return values
end

---Corrects the slopes so that they would have foretold a step, each in proportion to its part in
---the forecast: Broyden's update, kept sparse. A step that is lost in the noise teaches little.
---@param problem Problem
---@param from Point
---@param to Point
---@param moves Setting what led from one to the other
function Slopes:correct(problem, from, to, moves)
  local forecast, parts = self:predict(problem, from, moves), {}
  for row = 1, #forecast do
    local estimate = to.estimates[row]
    local width = estimate.low ~= estimate.high
      and problem:scaled(row, estimate.high) - problem:scaled(row, estimate.low)
    parts[row] = width and width * width / 4 or 0
  end
  local function each_entry(visit)
    for index, value in pairs(moves) do
      local column, run = self.columns[index], value - problem:value(from.setting, index)
      for _, row in ipairs(column.rows) do
        visit(column, row, column[row] * run)
      end
    end
  end
  local most = problem.plan.exact and EXACT_CORRECTION or SAMPLED_CORRECTION
  each_entry(function(_, row, part) parts[row] = parts[row] + part * part end)
  each_entry(function(column, row, part)
    local factor = 1 + (to.values[row] - forecast[row]) * part / parts[row]
    if factor ~= factor then return end
    column[row] = column[row] * math.max(1 / most, math.min(most, factor))
  end)
end

---@param newer? Slopes to take instead, for the knobs that it has
---@return Slopes copy which may be corrected without harm to these
function Slopes:copy(newer)
  local columns = {}
  for index, column in next, self.columns do
    columns[index] = lists.merge(newer and newer.columns[index] or column)
  end
  return setmetatable({ columns = columns, reached = self.reached }, Slopes)
end

return Slopes
