-- A value or a range that a metric should have, and the one rule for whether it is met.
local fail = require "sandbox.base.fail"
local text = require "sandbox.base.text"

---@class Target
---@field min number
---@field max number
---@field given any as the designer wrote it
---@field is_point boolean a number with no tolerance: met when a sampled interval holds it
---@field name string? with the next three, set by `targets.read`
---@field metric any
---@field key string? the name, group or pattern under which it was given
---@field is_on_curve boolean?
local Target = {}
Target.__index = Target

local EXACT_TOLERANCE = 1e-6 -- of the target
local ROUNDING_ERROR = 1e-12

---@param value any
---@return boolean
local function is_finite(value) return type(value) == "number" and math.abs(value) < math.huge end

---@param name string
---@param given any a number, or `{ min = , max = }`
---@param tolerance number|false
---@return Target
function Target.new(name, given, tolerance)
  if is_finite(given) then
    local slack = tolerance or (given == 0 and 1e-9 or EXACT_TOLERANCE * math.abs(given))
    local target =
      { min = given - slack, max = given + slack, given = given, is_point = not tolerance }
    return setmetatable(target, Target)
  end
  if type(given) ~= "table" or next(given) == nil or given[1] ~= nil then
    fail.expected(name, "a number, or { min = , max = }", given)
  end
  return Target.range(fail.check_options(given, { "min", "max" }), name .. ": ")
end

---@param given { min: any, max: any }
---@param place string begins an error message
---@return Target
function Target.range(given, place)
  for bound, value in pairs(given) do
    if not is_finite(value) then fail.expected(place .. bound, "a number", value) end
  end
  local min, max = given.min or -math.huge, given.max or math.huge
  if min > max then fail.call("%smin is above max", place) end
  return setmetatable({ min = min, max = max, given = given, is_point = false }, Target)
end

---Refuses a target that was written in another unit than the metric's.
---@param metric Metric
function Target:check_units(metric)
  for _, bound in pairs(type(self.given) == "number" and { self.given } or self.given) do
    if (metric.kind == "share" or metric.is_rate) and bound > 1 then
      fail.call("%s is a share from 0 to 1, so write 75%% as 0.75", metric.name)
    elseif metric.name:find "Permille$" and bound > 0 and bound < 1 then
      fail.call("%s runs from 0 to 1000, so write 75%% as 750", metric.name)
    end
  end
end

---@return string
function Target:describe()
  local given = self.given
  if type(given) == "number" then return text.number(given, 7) end
  if given.min and given.max then
    return text.number(given.min, 7) .. " to " .. text.number(given.max, 7)
  end
  return given.min and "at least " .. text.number(given.min, 7)
    or "at most " .. text.number(given.max, 7)
end

---Where the search must land. It keeps `caution` times the interval's reach away from the edges,
---so that fresh trials will agree; where that leaves no room, it aims at the middle.
---@param estimate Estimate
---@param caution number
---@return number low
---@return number high
function Target:band(estimate, caution)
  local below = estimate.mean - (estimate.low or estimate.mean)
  local above = (estimate.high or estimate.mean) - estimate.mean
  local low, high = self.min + caution * below, self.max - caution * above
  local narrowest = (below + above) / 4
  if high - low >= narrowest then return low, high end
  local middle = (self.min + self.max) / 2
  return middle - narrowest / 2, middle + narrowest / 2
end

---How far a value lies above (+) or below (-) the target; 0 if it is inside.
---@param value number
---@return number
function Target:miss(value)
  local miss = value - math.max(self.min, math.min(self.max, value))
  return math.abs(miss) > ROUNDING_ERROR * math.abs(value) and miss or 0
end

---A range is met, or missed, only when the whole interval is.
---@param estimate Estimate
---@return "met"|"missed"|"undecided"
function Target:judge(estimate)
  if not estimate.mean then return "missed" end
  if not estimate.low then return "undecided" end
  local low, high = self:miss(estimate.low), self:miss(estimate.high)
  if low > 0 or high < 0 then return "missed" end
  return (self.is_point or low == 0 and high == 0) and "met" or "undecided"
end

return Target
