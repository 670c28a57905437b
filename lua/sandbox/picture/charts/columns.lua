-- Reads a frame's columns for a chart, and chooses those that the caller left out.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local columns = {}

local MOST_KEYS = 3

---@param frame Frame
---@param name string
---@return any label the first value that is not a number, if there is one
local function first_label(frame, name)
  for _, label in ipairs(frame:raw(name):labels() or {}) do
    if type(label) ~= "number" then return label end
  end
end

---@param frame Frame
---@param name string
---@return boolean
function columns.is_numeric(frame, name) return first_label(frame, name) == nil end

---A column with nil for each missing value.
---@param frame Frame
---@param name string
---@return any[]
function columns.values(frame, name)
  local values = frame:column(name)
  for row = 1, #frame do
    if wording.is_missing(values[row]) then values[row] = nil end
  end
  return values
end

---As `values`, for a column to measure. True counts as 1, so that a mean of booleans is a share.
---@param frame Frame
---@param name string
---@return (number?)[]
function columns.numbers(frame, name)
  local values = columns.values(frame, name)
  for row = 1, #frame do
    local value = values[row]
    if type(value) == "boolean" then values[row] = value and 1 or 0 end
    if type(value) == "string" then
      fail.expected(("column %s, row %d"):format(text.describe(name), row), "a number", value)
    end
  end
  return values
end

---The leading columns that together tell the rows apart, as the knobs of a sweep do.
---@param frame Frame
---@return string[]
function columns.keys(frame)
  local names, groups = frame:names(), {}
  for count = 1, math.min(MOST_KEYS, #names - 1) do
    local values, seen, distinct = frame:column(names[count]), {}, 0
    for row = 1, #frame do
      local siblings = seen[groups[row] or 0] or {}
      seen[groups[row] or 0] = siblings
      if not siblings[values[row]] then
        distinct = distinct + 1
        siblings[values[row]] = distinct
      end
      groups[row] = siblings[values[row]]
    end
    if distinct == #frame then return table.move(names, 1, count, 1, {}) end
  end
  return { names[2] and names[1] }
end

---@param frame Frame
---@param name string
---@return boolean
local function varies(frame, name)
  local column = frame:raw(name)
  for row = 2, #frame do
    if column:get(row) ~= column:get(1) then return true end
  end
  return false
end

---The column most worth measuring: one of numbers that varies, and is no key if that can be helped.
---@param frame Frame
---@param option string the option that would have named it
---@param ... string? columns that have another part in the chart
---@return string
function columns.measure(frame, option, ...)
  local keys, first, second = columns.keys(frame), ...
  local best = lists.best(frame:names(), function(name)
    if name == first or name == second or not columns.is_numeric(frame, name) then return nil end
    return (lists.index_of(keys, name) and 0 or 2) + (varies(frame, name) and 1 or 0)
  end)
  if not best then fail.call("%s: the frame has no column of numbers left to draw", option) end
  return best --[[@as string]]
end

---The columns that hold a measure's interval, under the names that experiments give them.
---@param frame Frame
---@param name string
---@return string? low, string? high
function columns.interval(frame, name)
  local low, high = name .. "Low", name .. "High"
  if name == "mean" or name == "delta" then
    low, high = "low", "high"
  end
  local names = frame:names()
  if lists.index_of(names, low) and lists.index_of(names, high) then return low, high end
end

return columns
