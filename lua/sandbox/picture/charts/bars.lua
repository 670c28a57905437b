-- frame:bars
local chart = require "sandbox.picture.charts.chart"
local columns = require "sandbox.picture.charts.columns"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local palette = require "sandbox.picture.palette"
local series = require "sandbox.picture.charts.series"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local MOST_NAMED_BARS = 48
local UPRIGHT_CHARACTERS = 90

---@param points picture.Datum[]
---@return any[] categories in order of appearance
---@return table<any, number> sizes of their longest bars
local function categories_of(points)
  local categories, sizes = {}, {}
  for _, point in ipairs(points) do
    if not sizes[point.x] then categories[#categories + 1] = point.x end
    sizes[point.x] = math.max(sizes[point.x] or -1, point.value and math.abs(point.value) or -1)
  end
  return categories, sizes
end

---A bar without its name says nothing, so of too many names only the largest are drawn.
---@param points picture.Datum[]
---@param most integer
---@param remarks string[]
---@return any[] categories
local function keep_largest(points, most, remarks)
  local categories, sizes = categories_of(points)
  if #categories <= most then return categories end
  table.sort(categories, function(a, b) return sizes[a] > sizes[b] end)
  remarks[#remarks + 1] = ("The %d largest of %s are shown."):format(most, text.count(#categories))
  return table.move(categories, 1, most, 1, {})
end

---@param names any[]
---@return boolean
local function fit_side_by_side(names)
  local function width(name) return text.width(wording.name(name)) + 2 end
  return #names == 0 or width(lists.best(names, width)) * #names <= UPRIGHT_CHARACTERS
end

---@param line picture.Series
---@param names any[]? the categories to draw, in order; all of them if they are numbers
---@param horizontal boolean
---@return table
local function layer_of(line, names, horizontal)
  local shown = line --[[@as picture.Datum[] ]]
  if names then
    local by_name = {}
    for _, point in ipairs(line) do
      by_name[point.x] = point
    end
    shown = lists.map(names, function(name) return by_name[name] or { x = name } end)
  end
  ---@type table<string, any>
  local layer = { kind = "bars", name = line.name, horizontal = horizontal }
  layer[horizontal and "y" or "x"] = series.field(shown, "x")
  layer[horizontal and "x" or "y"] = series.field(shown, "value")
  if line.has_interval then
    layer.low, layer.high = series.field(shown, "low"), series.field(shown, "high")
  end
  return layer
end

---@param frame Frame
---@param options? table
---@return Picture
return function(frame, options)
  options = chart.options(frame, options, "bars", series.OPTIONS)
  local all, points, remarks = series.read(frame, options)
  if #all > #palette.series then
    local advice = "try :lines or :heatmap"
    fail.call("bars: %d series are too many to tell apart by colour; %s", #all, advice)
  end
  local is_named = options.x and not columns.is_numeric(frame, options.x)
  local most = math.max(MOST_NAMED_BARS // #all, 12)
  local names = is_named and keep_largest(points, most, remarks) or nil
  local horizontal = names ~= nil and not fit_side_by_side(names)
  local layers = lists.map(all, function(line) return layer_of(line, names, horizontal) end)
  local x, y = series.axes(options)
  return chart.finish(options, {
    title = series.title(points, options),
    x = horizontal and y or x,
    y = horizontal and x or y,
    layers = lists.join(layers, chart.rules(options.rules, horizontal)),
  }, remarks)
end
