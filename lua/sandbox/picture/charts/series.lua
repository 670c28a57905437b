-- Splits a frame into the series of a line or bar chart.
local chart = require "sandbox.picture.charts.chart"
local columns = require "sandbox.picture.charts.columns"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local series = { OPTIONS = lists.join({ "x", "y", "by", "low", "high", "rules" }, chart.SCALES) }

---@class picture.Datum
---@field x any
---@field value? number the mean of its rows
---@field low? number
---@field high? number
---@field rows integer how many had a value
---@field series picture.Series

---@class picture.Series
---@field measure string
---@field group any its value of `by`
---@field name? string
---@field has_interval boolean
---@field [integer] picture.Datum

---@param value any
---@return any[]
local function as_list(value) return type(value) == "table" and value or { value } end

---Fills in `x`, `y` and `by`, and makes lists of `y`, `low` and `high`.
---@param frame Frame
---@param options table
local function choose_columns(frame, options)
  local free = lists.filter(
    columns.keys(frame),
    function(name) return name ~= options.by and not lists.index_of(as_list(options.y), name) end
  )
  if not options.x and not options.by and #free == 2 then options.by = free[2] end
  options.x = options.x or free[1]
  options.y = as_list(options.y or columns.measure(frame, "y", options.x, options.by))
  options.low, options.high = as_list(options.low), as_list(options.high)
  if #options.y == 0 then fail.expected("y", "a column's name or a list of names", options.y) end
  if #options.low ~= #options.high or #options.low > #options.y then
    fail.call "low and high go together: give one of each for a column of y"
  end
end

---Adds a row to the point at its x. An interval belongs to one row, so a mean has none.
---@param line picture.Series
---@param points table<any, picture.Datum> the series' points by x
---@param x any
---@param value number?
---@return picture.Datum?  point if this is its only row so far
local function add_row(line, points, x, value)
  if not points[x] then
    points[x] = { x = x, rows = 0, series = line }
    line[#line + 1] = points[x]
  end
  local point = points[x]
  if not value then return nil end
  point.rows, point.low, point.high = point.rows + 1, nil, nil
  point.value = point.rows == 1 and value or point.value + (value - point.value) / point.rows
  return point.rows == 1 and point or nil
end

---@param frame Frame
---@param options table
---@param index integer which of the columns in `y`
---@return picture.Series[] one for each value of `by`
local function split(frame, options, index)
  local measure, low, high = options.y[index], options.low[index], options.high[index]
  local values = columns.numbers(frame, measure)
  if #options.low == 0 then
    low, high = columns.interval(frame, measure)
  end
  local lows, highs = low and columns.numbers(frame, low), high and columns.numbers(frame, high)
  local xs = options.x and columns.values(frame, options.x)
  local groups = options.by and frame:column(options.by) or {}
  local found, by_group, points = {}, {}, {}
  for row = 1, #frame do
    local group, x = groups[row], row
    if group == nil then group = null end
    if xs then x = xs[row] end
    if not by_group[group] then
      by_group[group] = { measure = measure, group = group, has_interval = low ~= nil }
      found[#found + 1], points[group] = by_group[group], {}
    end
    local point = x ~= nil and add_row(by_group[group], points[group], x, values[row])
    if point and lows and highs then
      point.low, point.high = lows[row], highs[row]
    end
  end
  return found
end

---@param line picture.Series
---@param options table
---@return string?
local function name_of(line, options)
  if not options.by then return options.y[2] and line.measure end
  local group = line.group == null and "no " .. options.by or chart.mention(options.by, line.group)
  return options.y[2] and line.measure .. ", " .. group or group
end

---Completes the options, and gives a series for each column of `y` and each value of `by`.
---@param frame Frame
---@param options table
---@return picture.Series[] all, picture.Datum[] points, string[] remarks
function series.read(frame, options)
  choose_columns(frame, options)
  local all, points, averaged = {}, {}, false
  for index in ipairs(options.y) do
    for _, line in ipairs(split(frame, options, index)) do
      all[#all + 1], line.name = line, name_of(line, options)
      for _, point in ipairs(line) do
        points[#points + 1], averaged = point, averaged or point.rows > 1
      end
    end
  end
  local remark = averaged and ("Rows with the same %s are averaged."):format(options.x)
  return all, points, { remark or nil }
end

---One field of every point, with null where it is missing.
---@param line picture.Datum[]
---@param field string
---@return any[]
function series.field(line, field)
  return lists.map(line, function(point)
    if point[field] == nil then return null end
    return point[field]
  end)
end

---@param points picture.Datum[]
---@param options table
---@return string
function series.title(points, options)
  local first = options.y[1]
  local function where(point)
    local at = chart.mention(options.x or "row", point.x)
    local group = point.series.group
    if wording.is_missing(group) then return at end
    return ("%s, %s"):format(at, chart.mention(options.by, group))
  end
  local own = lists.filter(points, function(point) return point.series.measure == first end)
  return chart.highest(first, own, where, options)
end

---@param options table
---@return picture.AxisDescription x, picture.AxisDescription y
function series.axes(options)
  local y = { label = options.y_label or text.list(options.y, 4), format = options.format }
  y.scale = options.y_scale
  return { label = options.x_label or options.x or "row", scale = options.x_scale }, y
end

return series
