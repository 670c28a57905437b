-- An axis gathers the values of its layers, then settles on a range of numbers or on categories.
-- Categories stand at 1, 2, 3, ..., so whatever draws afterwards deals only in numbers.
local fail = require "sandbox.base.fail"
local scale = require "sandbox.picture.scale"
local wording = require "sandbox.picture.wording"

---@class picture.AxisDescription: picture.Format
---@field label? string
---@field min? number
---@field max? number
---@field zero? boolean take in 0
---@field whole? boolean ticks only at whole numbers; by default, if no value has a fraction
---@field scale? "linear"|"log"|"auto"
---@field reverse? boolean
---@field names? any[] what to call the positions 1, 2, 3, ...

---@class picture.Axis: picture.AxisDescription
---@field place string
---@field columns picture.Column[]
---@field low number
---@field high number
---@field is_log? boolean
---@field has_zero? boolean on a logarithmic scale: 0 stands at the low end
---@field categories? any[]
---@field ordered? boolean the categories are numbers, in order
---@field discrete? boolean a layer wants categories, even if its values are numbers
---@field flush? boolean a layer fills the plot, so grid lines would be hidden
---@field grounded? boolean bars stand on 0, which may be the very edge
---@field caption_width? integer characters in the longest value that is written beyond a bar
---@field bar_count? integer bars side by side in a category
local Axis = {}
Axis.__index = Axis

---@class picture.Column
---@field values any[] nil where missing; settling turns them into positions
---@field count integer
---@field place string
---@field is_floor? boolean the lower end of something, which a log scale may cut off
---@field annotates? boolean marks places among the categories, and adds no number to them

Axis.FORMATS = { "percent", "signed", "signed percent" }

local ROOM_FOR_ZERO = 0.15 -- below the least of the other values, as a share of their span

local SCHEMA = {
  label = "text",
  unit = "text",
  format = Axis.FORMATS,
  min = "number",
  max = "number",
  scale = scale.NAMES,
  zero = "boolean",
  whole = "boolean",
  reverse = "boolean",
  names = "table",
}

---@param description picture.AxisDescription|string|nil text is the label
---@param place string
---@return picture.Axis
function Axis.new(description, place)
  local given = type(description) == "string" and { label = description } or description or {}
  local axis = wording.read(given, SCHEMA, place)
  if axis.min and axis.max and axis.min >= axis.max then
    fail.call("%s: min (%s) must be below max (%s)", place, axis.min, axis.max)
  end
  axis.place, axis.columns = place, {}
  return setmetatable(axis, Axis)
end

---@param axis picture.Axis
---@return fun(): any, picture.Column, integer
local function each_value(axis)
  local at, index = 1, 0
  return function()
    local column = axis.columns[at]
    while column do
      index = index + 1
      if index > column.count then
        at, index = at + 1, 0
        column = axis.columns[at]
      elseif column.values[index] ~= nil then
        return column.values[index], column, index
      end
    end
    return nil ---@diagnostic disable-line: missing-return-value
  end
end

---@param axis picture.Axis
---@return boolean
local function all_numbers(axis)
  for value in each_value(axis) do
    if type(value) ~= "number" then return false end
  end
  return true
end

---@param list any[]
---@return table<any, integer>
local function positions_of(list)
  local positions = {}
  for position = #list, 1, -1 do
    positions[list[position]] = position
  end
  return positions
end

---@param axis picture.Axis
local function place_by_names(axis)
  local categories = {}
  for position, name in ipairs(axis.names) do
    categories[position] = wording.is_missing(name) and position or name
  end
  local positions = positions_of(categories)
  for value, column, index in each_value(axis) do
    local position = type(value) == "number" and value or positions[value]
    if not position or position < 0.5 or position > #categories + 0.5 then
      local wanted = ("one of the axis's names or a position from 1 to %d"):format(#categories)
      fail.expected(("%s[%d]"):format(column.place, index), wanted, value)
    end
    column.values[index] = position
  end
  axis.categories = categories
end

---Where a number falls among sorted categories that do not include it.
---@param categories number[]
---@param value number
---@return number
local function between(categories, value)
  for position, above in ipairs(categories) do
    local below = categories[position - 1]
    if value < above then return below and position - (above - value) / (above - below) or 0.5 end
  end
  return #categories + 0.5
end

---@param axis picture.Axis
local function place_by_values(axis)
  local categories, seen = {}, {}
  for value, column in each_value(axis) do
    if not seen[value] and not (column.annotates and axis.ordered) then
      seen[value], categories[#categories + 1] = true, value
    end
  end
  if axis.ordered then table.sort(categories) end
  local positions = positions_of(categories)
  for value, column, index in each_value(axis) do
    column.values[index] = positions[value] or between(categories, value)
  end
  axis.categories = categories
end

---Gives constant data, and data too close together for floats to divide, some room.
---@param axis picture.Axis
---@param low number
---@param high number
---@return number, number
local function spread(axis, low, high)
  local size = math.max(math.abs(low), math.abs(high))
  if high - low > math.max(size * 1e-12, 1e-290) then return low, high end
  local room = size < 1e-280 and 1 or math.max(size / 10, axis.whole and 1 or 0)
  if axis.min or (low == 0 and not axis.max) then return low, low + room end
  return high - room, axis.max and high or high + room
end

---@param axis picture.Axis
local function choose_scale(axis)
  axis.is_log = false
  if (axis.scale or "linear") == "linear" then return end
  local values = { axis.min or axis.max }
  for value, column in each_value(axis) do
    if value > 0 or not column.is_floor then values[#values + 1] = value end
  end
  axis.has_zero = axis.scale == "auto" and not axis.min and scale.is_log_from_zero(values)
  axis.is_log = axis.has_zero or scale.is_log(axis.scale, values, axis.label or axis.place)
end

---Bars have no 0 to stand on, so the shortest is given a length.
---@param axis picture.Axis
local function find_log_range(axis)
  local low, high = math.huge, 0
  for value in each_value(axis) do
    if value > 0 then
      low, high = math.min(low, value), math.max(high, value)
    end
  end
  if low > high then
    low, high = 1, 1
  end
  if axis.has_zero then
    low = low / (high / low) ^ ROOM_FOR_ZERO
  elseif axis.grounded then
    low = 10 ^ math.floor(math.log(low / 2, 10))
  end
  low, high = axis.min or low, axis.max or high
  if high < 2 * low then
    low, high = axis.min or high / 3, axis.max or low * 3
  end
  axis.low, axis.high, axis.whole = math.max(low, 1e-300), high + 0.0, false
end

---@param axis picture.Axis
local function find_range(axis)
  choose_scale(axis)
  if axis.is_log then return find_log_range(axis) end
  local low, high, whole = math.huge, -math.huge, true
  for value in each_value(axis) do
    low, high = value < low and value or low, value > high and value or high
    whole = whole and value % 1 == 0
  end
  if axis.zero or low > high then
    low, high = math.min(low, 0), math.max(high, 0)
  end
  low, high = (axis.min or low) + 0.0, (axis.max or high) + 0.0
  if axis.whole ~= nil then whole = axis.whole end
  axis.whole = whole and not (axis.format or ""):find "percent"
  axis.low, axis.high = spread(axis, low, high)
end

---Call once, when every layer has added its columns.
function Axis:settle()
  local numbers = all_numbers(self)
  if self.names then
    place_by_names(self)
  elseif self.discrete or not numbers then
    self.ordered = numbers
    place_by_values(self)
  else
    find_range(self)
    if self.is_log and self.label then
      self.label = self.label .. (self.has_zero and " (log scale above 0)" or " (log scale)")
    end
    return
  end
  if self.min or self.max then
    fail.call("%s: an axis of categories takes no min or max", self.place)
  elseif self.scale == "log" then
    fail.call("%s: an axis of categories has no log scale", self.label or self.place)
  end
  self.low, self.high = 0.5, math.max(#self.categories, 1) + 0.5
end

---Whether bars rise from the very edge.
---@return boolean?
function Axis:starts_at_ground() return self.grounded and (self.low == 0 or self.is_log) end

---@param position integer
---@return string
function Axis:name(position) return wording.name(self.categories[position], self) end

return Axis
