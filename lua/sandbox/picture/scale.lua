-- Whether an axis or a colour bar is linear or logarithmic, and where a value then lies on it.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local scale = { NAMES = { "linear", "log", "auto" } }

local WIDE = 1000 -- the least ratio of the ends at which "auto" may choose a logarithm
local FLAT = 30 -- and then the middle value must be this many times below the highest
local FEW = 0.2 -- the greatest share of zeros that an axis may set apart

---@class picture.Range
---@field low number
---@field high number
---@field is_log? boolean
---@field has_zero? boolean on a logarithmic scale: 0 stands at the low end

---@param values number[]
---@return boolean
local function would_lie_flat(values)
  local low, high, flat = math.huge, 0, 0
  for _, value in ipairs(values) do
    low, high = math.min(low, value), math.max(high, value)
  end
  for _, value in ipairs(values) do
    flat = flat + (value < high / FLAT and 1 or 0)
  end
  return low > 0 and high >= WIDE * low and flat >= #values / 2
end

---Whether some values are drawn on a logarithmic scale.
---@param wanted string? one of `NAMES`
---@param values number[]
---@param place string
---@return boolean
function scale.is_log(wanted, values, place)
  if wanted ~= "log" then return wanted == "auto" and would_lie_flat(values) end
  for _, value in ipairs(values) do
    if value <= 0 then
      local message = "%s: a log scale shows only numbers above 0, and one is %s; "
        .. "leave such rows out with :where, or use a linear scale"
      fail.call(message, place, text.number(value))
    end
  end
  return true
end

---Whether values would be logarithmic but for a few zeros, as a curve that starts from nothing is.
---@param values number[]
---@return boolean
function scale.is_log_from_zero(values)
  local others = lists.filter(values, function(value) return value ~= 0 end)
  local zeros = #values - #others
  return zeros > 0 and zeros <= FEW * #values and would_lie_flat(others)
end

---How far along a range a value lies: 0 at its low end and 1 at its high end.
---@param range picture.Range
---@param value number
---@return number
function scale.share(range, value)
  if not range.is_log then return (value - range.low) / (range.high - range.low) end
  if range.has_zero and value == 0 then return 0 end
  local low = math.log(range.low)
  return value > 0 and (math.log(value) - low) / (math.log(range.high) - low) or -math.huge
end

---The value that lies so far along a range.
---@param range picture.Range
---@param share number
---@return number
function scale.value(range, share)
  if not range.is_log then return range.low + (range.high - range.low) * share end
  return math.exp(math.log(range.low) * (1 - share) + math.log(range.high) * share)
end

return scale
