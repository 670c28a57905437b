-- frame:lines
local chart = require "sandbox.picture.charts.chart"
local columns = require "sandbox.picture.charts.columns"
local lists = require "sandbox.base.lists"
local markers = require "sandbox.picture.markers"
local palette = require "sandbox.picture.palette"
local series = require "sandbox.picture.charts.series"

local NAMED_IN_RAMP = 6

---Lines in the order of a number go from light to dark, and only some need naming.
---@param all picture.Series[]
---@return table[] styles
local function ramp_styles(all)
  table.sort(all, function(a, b) return a.group < b.group end)
  local stride = math.ceil((#all - 1) / NAMED_IN_RAMP)
  return lists.map(all, function(line, index)
    local colour = palette.sequential(0.25 + 0.75 * (index - 1) / (#all - 1))
    local is_named = (index - 1) % stride == 0 or index == #all
    return { colour = ("#%06x"):format(colour), name = is_named and line.name or nil }
  end)
end

---With more lines than colours that can be told apart, the later ones become a grey background.
---@param all picture.Series[]
---@return table[] styles
local function styles_of(all)
  local colours = #palette.series
  local ordered = lists.filter(
    all,
    function(line) return type(line.group) == "number" and line.measure == all[1].measure end
  )
  if #all > colours and #ordered == #all then return ramp_styles(all) end
  return lists.map(all, function(line, index)
    if #all > colours and index >= colours then
      return { colour = "muted", name = ("%d others"):format(#all - colours + 1), behind = true }
    end
    return { colour = index, name = line.name, marker = markers.names[index] }
  end)
end

---@param all picture.Series[]
---@return table[]
local function layers_of(all)
  local bands, behind, lines = {}, {}, {}
  for index, style in ipairs(styles_of(all)) do
    local line = all[index]
    local common = { x = series.field(line, "x"), colour = style.colour, name = style.name }
    local own = { kind = "line", y = series.field(line, "value"), marker = style.marker }
    table.insert(style.behind and behind or lines, lists.merge(common, own))
    if line.has_interval and #all <= #palette.series then
      local low, high = series.field(line, "low"), series.field(line, "high")
      bands[#bands + 1] = lists.merge(common, { kind = "band", low = low, high = high })
    end
  end
  return lists.join(bands, behind, lines)
end

---@param frame Frame
---@param options? table
---@return Picture
return function(frame, options)
  options = chart.options(frame, options, "lines", series.OPTIONS)
  local all, points, remarks = series.read(frame, options)
  if options.x and columns.is_numeric(frame, options.x) then
    for _, line in ipairs(all) do
      table.sort(line, function(a, b) return a.x < b.x end)
    end
  end
  local x, y = series.axes(options)
  local layers = lists.join(layers_of(all), chart.rules(options.rules))
  local title = series.title(points, options)
  return chart.finish(options, { title = title, x = x, y = y, layers = layers }, remarks)
end
