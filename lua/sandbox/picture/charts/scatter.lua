-- frame:scatter
local chart = require "sandbox.picture.charts.chart"
local columns = require "sandbox.picture.charts.columns"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local markers = require "sandbox.picture.markers"
local null = require "sandbox.base.null"
local palette = require "sandbox.picture.palette"
local series = require "sandbox.picture.charts.series"
local text = require "sandbox.base.text"

local OPTIONS = lists.join({ "x", "y", "by", "label", "rules" }, chart.SCALES)
local CLEAR_TREND = 0.5 -- a correlation

---@param frame Frame
---@param options table
---@return { x: any, value: number, group: any, label: any }[]
local function read_points(frame, options)
  local xs, ys = columns.values(frame, options.x), columns.numbers(frame, options.y)
  local groups = options.by and frame:column(options.by) or {}
  local labels, points = options.label and columns.values(frame, options.label) or {}, {}
  for row = 1, #frame do
    if xs[row] ~= nil and ys[row] then
      table.insert(
        points,
        { x = xs[row], value = ys[row], group = groups[row], label = labels[row] }
      )
    end
  end
  return points
end

---Each point's place in the order of a field, from -0.5 to 0.5. Ties share theirs.
---@param points table[]
---@param field string
---@return table<table, number>
local function ranks(points, field)
  local ties, found, below = lists.group(points, function(point) return point[field] end), {}, 0
  table.sort(ties, function(a, b) return a[1][field] < b[1][field] end)
  for _, tied in ipairs(ties) do
    for _, point in ipairs(tied) do
      found[point] = (below + #tied / 2) / #points - 0.5
    end
    below = below + #tied
  end
  return found
end

---Spearman's correlation, which a log scale does not change.
---@param points table[]
---@return number
local function trend(points)
  local xs, ys, xy, xx, yy = ranks(points, "x"), ranks(points, "value"), 0, 0, 0
  for _, point in ipairs(points) do
    local x, y = xs[point], ys[point]
    xy, xx, yy = xy + x * y, xx + x * x, yy + y * y
  end
  return xx * yy > 0 and xy / math.sqrt(xx * yy) or 0
end

---@param frame Frame
---@param points table[]
---@param options table
---@return string
local function title_of(frame, points, options)
  local found = #points > 4 and columns.is_numeric(frame, options.x) and trend(points) or 0
  if math.abs(found) >= math.max(CLEAR_TREND, 2 / math.sqrt(#points)) then
    local form = "%s tends to %s as %s rises (rank correlation %.2f)"
    return form:format(options.y, found > 0 and "rise" or "fall", options.x, found)
  end
  local function where(point) return point.label or chart.mention(options.x, point.x) end
  return chart.highest(options.y, points, where, options)
end

---@param points table[]
---@param options table
---@return table[]
local function layers_of(points, options)
  local groups = lists.group(points, function(point) return point.group or false end)
  if #groups > #palette.series then
    fail.call("scatter: %d values of %s are too many to tell apart by colour", #groups, options.by)
  end
  return lists.map(groups, function(own, index)
    local group = own[1].group
    return {
      kind = "points",
      x = series.field(own, "x"),
      y = series.field(own, "value"),
      label = options.label and series.field(own, "label"),
      name = options.by
        and (group == null and "no " .. options.by or chart.mention(options.by, group)),
      marker = markers.names[index],
    }
  end)
end

---@param frame Frame
---@param options? table
---@return Picture
return function(frame, options)
  options = chart.options(frame, options, "scatter", OPTIONS)
  local function is_free(name) return name ~= options.y and columns.is_numeric(frame, name) end
  options.x = options.x or lists.find(frame:names(), is_free) or frame:names()[1]
  options.y = options.y or columns.measure(frame, "y", options.x, options.by)
  local points = read_points(frame, options)
  if #points == 0 then
    fail.call("there is nothing to draw: no row has both %s and %s", options.x, options.y)
  end
  local left_out = ("Left out: %s with no value."):format(text.count(#frame - #points, "row"))
  local x, y = series.axes(lists.merge(options, { y = { options.y } }))
  return chart.finish(options, {
    title = title_of(frame, points, options),
    x = x,
    y = y,
    layers = lists.join(layers_of(points, options), chart.rules(options.rules)),
  }, { #points < #frame and left_out or nil })
end
