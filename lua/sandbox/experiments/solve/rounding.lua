-- Round numbers for an answer. Powers of ten go through text, which is exact on every platform.
local Problem = require "sandbox.engine.problem"

local rounding = {}

local REACH = 0.002 -- of its range: how far a value may move to lose digits
local SHARE = 0.05 -- and of itself, since a range without 0 may span many magnitudes
local AS_GOOD = 1 + 1e-6

---The power of ten of a number's first digit.
---@param number number
---@return integer
function rounding.magnitude(number)
  return math.tointeger(("%.14e"):format(number):match "e(.*)") or 0
end

---A multiple of a power of ten.
---@param number number
---@param power integer
---@param round? fun(number: number): number to the nearest by default
---@return number
function rounding.to_power(number, power, round)
  local count = number / tonumber("1e" .. power)
  return tonumber(("%.0fe%d"):format(round and round(count) or count, power)) or number
end

---@param problem Problem
---@param point Point
---@param index integer
---@return Point
local function shorten(problem, point, index)
  local probe, value = problem.probes[index], point.setting[index]
  local reach = REACH * (probe.max - probe.min)
  if probe.min * probe.max > 0 then reach = math.min(reach, SHARE * math.abs(value)) end
  local coarsest = rounding.magnitude(math.max(math.abs(value), reach)) + 1
  for power = coarsest, coarsest - 12, -1 do
    local settings = {}
    for _, round in ipairs { math.floor, math.ceil } do
      local near = rounding.to_power(value, power, round)
      if math.abs(near - value) <= reach then
        settings[#settings + 1] = problem:moved(point.setting, { [index] = near })
      end
    end
    local found = Problem.best_of(problem:try(settings))
    if found and found.loss <= point.loss * AS_GOOD then return found end
  end
  return point
end

---Gives each real knob the fewest digits that do as well.
---@param problem Problem
---@param point Point
---@return Point
function rounding.each(problem, point)
  for index in pairs(point.setting) do
    if not problem.probes[index].grid then point = shorten(problem, point, index) end
  end
  return point
end

---Likewise, but the same number of digits for all, so that many knobs take no more tries than one.
---@param problem Problem
---@param point Point
---@param fewest integer digits
---@param most integer
---@return Point
function rounding.all(problem, point, fewest, most)
  for digits = fewest, most do
    local moves = {}
    for index, value in pairs(point.setting) do
      local power = rounding.magnitude(value) + 1 - digits
      if not problem.probes[index].grid then moves[index] = rounding.to_power(value, power) end
    end
    local found = problem:try({ problem:moved(point.setting, moves) })[1]
    if found.loss <= point.loss * AS_GOOD then return found end
  end
  return point
end

return rounding
