-- Chooses the ticks of an axis, and maps its range to a stretch of the page.
local wording = require "sandbox.picture.wording"

local ticks = {}

---@class picture.Ticks
---@field low number the range to draw, which may be wider than the data
---@field high number
---@field [integer] { value: number, text: string }

---The first of ..., 1, 2, 5, 10, 20, ... that is no less than `least`.
---@param least number
---@return number
function ticks.round_step(least)
  local power = 10 ^ math.floor(math.log(least, 10))
  for _, multiple in ipairs { 1, 2, 5 } do
    if multiple * power >= least * (1 - 1e-9) then return multiple * power end
  end
  return 10 * power
end

---The next tick up from `value`, unless that would leave most of a step empty.
---@param value number
---@param step number
---@return number
local function widened(value, step)
  local next_tick = math.ceil(value / step - 1e-9) * step
  return next_tick - value > 0.6 * step and value + 0.15 * step or next_tick
end

---Round ticks for an axis of numbers, at most `count` steps to its range. One tick alone gives no
---scale, so then there may be more.
---@param axis { low: number, high: number, whole: boolean?, min: number?, max: number? }
---@param count number
---@param outward? boolean widen the range towards ticks, unless its ends were given
---@return picture.Ticks
function ticks.round(axis, count, outward)
  local low, high = axis.low, axis.high
  local step = ticks.round_step(math.max((high - low) / math.max(count, 1), axis.whole and 1 or 0))
  if outward then
    low, high = axis.min or -widened(-low, step), axis.max or widened(high, step)
  end
  local chosen = { low = low + 0.0, high = high + 0.0 }
  local first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
  if last <= first and count < 8 then
    return ticks.round(axis, math.max(count, 1) * 1.5, outward)
  end
  local largest = math.max(math.abs(first), math.abs(last), 1) * step
  for multiple = first, last do
    local text = wording.tick(multiple * step, step, largest, axis --[[@as any]])
    chosen[#chosen + 1] = { value = multiple * step, text = text }
  end
  return chosen
end

---Where to begin, so that thinned numbers are round ones: 10, 20, 30 and not 9, 19, 29.
---@param axis picture.Axis
---@param stride integer
---@return integer
local function first_position(axis, stride)
  local values = axis.categories or {}
  if axis.ordered and stride > 1 and #values > 1 then
    for position = 1, math.min(stride, #values) do
      local steps = values[position] / (values[2] - values[1]) / stride
      if math.abs(steps - math.floor(steps + 0.5)) < 1e-6 then return position end
    end
  end
  return stride * 2 > #values and 1 or stride
end

---Evenly spaced categories, at most `count` of them.
---@param axis picture.Axis
---@param count number
---@return picture.Ticks
function ticks.thinned(axis, count)
  local total = #axis.categories
  local stride = math.floor(ticks.round_step(math.max(1, total / math.max(count, 1))) + 0.5)
  local chosen = { low = axis.low, high = axis.high }
  for position = first_position(axis, stride), total, stride do
    chosen[#chosen + 1] = { value = position, text = axis:name(position) }
  end
  return chosen
end

---@param chosen picture.Ticks
---@param width_of fun(text: string): number
---@return number
function ticks.widest(chosen, width_of)
  local widest = 0
  for _, tick in ipairs(chosen) do
    widest = math.max(widest, (width_of(tick.text)))
  end
  return widest
end

---As many ticks as can be written side by side along `length`.
---@param axis picture.Axis
---@param length number
---@param width_of fun(text: string): number a label's width, with the space that it needs
---@return picture.Ticks
function ticks.across(axis, length, width_of)
  local choose = axis.categories and ticks.thinned or ticks.round
  local count = length / (axis.categories and 16 or 56)
  while true do
    local chosen = choose(axis, count)
    local step = chosen[2] and chosen[2].value - chosen[1].value or math.huge
    if ticks.widest(chosen, width_of) <= length * (step / (chosen.high - chosen.low)) then
      return chosen
    end
    count = count * 0.8
    if count < 1 then return chosen end
  end
end

---The function from a value to its pixel. `from` is the left or the bottom.
---@param axis picture.Axis
---@param chosen picture.Ticks
---@param from number
---@param to number
---@return fun(value: number): number
function ticks.scale(axis, chosen, from, to)
  local reads_down = to < from and axis.categories ~= nil and not axis.ordered
  if reads_down ~= (axis.reverse or false) then
    from, to = to, from
  end
  local low, span, length = chosen.low, chosen.high - chosen.low, to - from
  return function(value)
    -- Data far outside a given range must still give a pixel that arithmetic can hold.
    local share = (value - low) / span
    return from + length * (share > 100 and 100 or share < -100 and -100 or share)
  end
end

return ticks
