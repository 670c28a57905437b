-- Chooses the ticks of an axis, and maps its range to a stretch of the page.
local scale = require "sandbox.picture.scale"
local wording = require "sandbox.picture.wording"

local ticks = {}

---@class picture.Ticks: picture.Range the range to draw, which may be wider than the data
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

local MULTIPLES = { { 1 }, { 1, 3 }, { 1, 2, 5 } }
local CLEAR_OF_ZERO = 0.1 -- the share of an axis that has no other tick

---Ticks at powers of ten: every few of them, or with steps between if there is room.
---@param axis table
---@param count number
---@return picture.Ticks
local function powers(axis, count)
  local low, high = math.log(axis.low, 10), math.log(axis.high, 10)
  local for_each = math.max(count, 2) / (high - low)
  local stride = math.max(1, math.floor(ticks.round_step(1 / for_each) + 0.5))
  local is_long = high > 15 or low < -5
  local chosen = { low = axis.low, high = axis.high, is_log = true, has_zero = axis.has_zero }
  chosen[1] = axis.has_zero and { value = 0, text = wording.number(0, axis) } or nil
  local least = axis.has_zero and CLEAR_OF_ZERO or -1e-9
  for power = math.floor(low) // stride * stride, high + 1e-9, stride do
    for _, multiple in ipairs(MULTIPLES[math.max(1, math.min(for_each // 1, #MULTIPLES))]) do
      local written = ("%de%d"):format(multiple, power)
      local value = tonumber(written) --[[@as number]]
      local text = is_long and power ~= 0 and written or wording.number(value, axis)
      local share = scale.share(chosen, value)
      if share > least and share < 1 + 1e-9 then
        table.insert(chosen, { value = value, text = text })
      end
    end
  end
  return chosen
end

---Round ticks for an axis of numbers, at most `count` steps to its range. One tick alone gives no
---scale, so then there may be more.
---@param axis table `low`, `high`, and any `whole`, `min`, `max`, `is_log` and `has_zero`
---@param count number
---@param outward? boolean widen the range towards ticks, unless its ends were given
---@return picture.Ticks
function ticks.round(axis, count, outward)
  if axis.is_log and axis.high >= 10 * axis.low then
    local chosen = powers(axis, count)
    return (chosen[2] or count > 16) and chosen or ticks.round(axis, math.max(count, 2) * 1.5)
  end
  local low, high = axis.low, axis.high
  local step = ticks.round_step(math.max((high - low) / math.max(count, 1), axis.whole and 1 or 0))
  if outward and not axis.is_log then
    low, high = axis.min or -widened(-low, step), axis.max or widened(high, step)
  end
  local chosen = { low = low + 0.0, high = high + 0.0, is_log = axis.is_log }
  local first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
  if last <= first and count < 8 then
    return ticks.round(axis, math.max(count, 1) * 1.5, outward)
  end
  local largest = math.max(math.abs(first), math.abs(last), 1) * step
  for multiple = first, last do
    local text = wording.tick(multiple * step, step, largest, axis)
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
    local step = math.huge
    for index = 2, #chosen do
      local from, to = chosen[index - 1].value, chosen[index].value
      step = math.min(step, scale.share(chosen, to) - scale.share(chosen, from))
    end
    if ticks.widest(chosen, width_of) <= length * step then return chosen end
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
  local length = to - from
  return function(value)
    -- Data far outside a given range must still give a pixel that arithmetic can hold.
    local share = scale.share(chosen, value)
    return from + length * (share > 100 and 100 or share < -100 and -100 or share)
  end
end

return ticks
