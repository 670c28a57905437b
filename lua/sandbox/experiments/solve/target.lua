-- What `solve` is asked to reach, and how far an estimate is from it.
local fail = require "sandbox.base.fail"
local text = require "sandbox.base.text"

---@class Target
---@field min number
---@field max number
---@field given any as the designer wrote it
---@field is_loose boolean a number with no tolerance: met when a sampled interval holds it
local Target = {}
Target.__index = Target

local EXACT_TOLERANCE = 1e-6 -- of the target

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
      { min = given - slack, max = given + slack, given = given, is_loose = not tolerance }
    return setmetatable(target, Target)
  end
  if type(given) ~= "table" or next(given) == nil or given[1] ~= nil then
    fail.expected(name, "a number, or { min = , max = }", given)
  end
  for bound, value in pairs(fail.check_options(given, { "min", "max" })) do
    if not is_finite(value) then fail.expected(name .. ": " .. bound, "a number", value) end
  end
  local min, max = given.min or -math.huge, given.max or math.huge
  if min > max then fail.call("%s: min is above max", name) end
  return setmetatable({ min = min, max = max, given = given, is_loose = false }, Target)
end

---Refuses a range that was written in another unit than the metric's.
---@param metric Metric
---@param min number?
---@param max number?
function Target.check_units(metric, min, max)
  for _, bound in pairs { min = min, max = max } do
    if metric.kind == "share" and bound > 1 then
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

---@param estimate Estimate
---@return boolean is_met
---@return boolean is_sure whether more trials would hardly change that
function Target:judge(estimate)
  local mean = estimate.mean
  if not mean then return false, true end
  local low, high = estimate.low or mean, estimate.high or mean
  if self.is_loose and low <= self.max and high >= self.min then
    return true, self.given == 0 or high - low <= math.abs(self.given) / 2
  end
  if mean >= self.min and mean <= self.max then
    return true, low >= self.min and high <= self.max
  end
  local never_varied = estimate.count > 1 and low == high -- a rare event may yet come
  return false, not never_varied and math.max(self.min - mean, mean - self.max) > high - low
end

return Target
