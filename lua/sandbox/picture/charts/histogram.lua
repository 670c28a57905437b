-- frame:histogram
local Frame = require "sandbox.frame"
local bars = require "sandbox.picture.charts.bars"
local chart = require "sandbox.picture.charts.chart"
local columns = require "sandbox.picture.charts.columns"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local scale = require "sandbox.picture.scale"
local text = require "sandbox.base.text"
local ticks = require "sandbox.picture.ticks"
local wording = require "sandbox.picture.wording"

local MOST_BINS, MOST_WHOLE_BINS = 500, 60

---@class picture.Tally
---@field values any[] each value that occurs
---@field weights table<any, number> how much it does
---@field total number
---@field missing integer rows

---@param frame Frame
---@param options table
---@return picture.Tally
local function count(frame, options)
  local values = columns.values(frame, options.x)
  local weights = options.weight and columns.numbers(frame, options.weight)
  local tally = { values = {}, weights = {}, total = 0.0, missing = 0 }
  for row = 1, #frame do
    local value, weight = values[row], not weights and 1 or weights[row]
    if value == nil or not weight then
      tally.missing = tally.missing + 1
    elseif weight < 0 then
      fail.expected(("weight, row %d"):format(row), "a number of 0 or more", weight)
    elseif weight > 0 then
      if not tally.weights[value] then tally.values[#tally.values + 1] = value end
      tally.weights[value], tally.total =
        (tally.weights[value] or 0.0) + weight, tally.total + weight
    end
  end
  if tally.total == 0 then fail.call("there is nothing to draw: %s has no values", options.x) end
  return tally
end

---@param tally picture.Tally whose values are sorted
---@param share number
---@return number value the least that has this share of the weight at or below it
local function quantile(tally, share)
  local sum = 0
  for _, value in ipairs(tally.values) do
    sum = sum + tally.weights[value]
    if sum >= share * tally.total then return value end
  end
  return tally.values[#tally.values]
end

---@param values number[]
---@return boolean
local function all_whole(values)
  return not lists.find(values, function(value) return value % 1 ~= 0 end)
end

---Bins of whole data all hold equally many whole numbers, or the bars would show a false comb.
---@param values number[] sorted
---@param wanted integer?
---@param rows integer
---@return number start, number width, integer count
local function choose_bins(values, wanted, rows)
  local low, high = values[1] + 0.0, values[#values] + 0.0
  local is_whole = all_whole(values)
  if high - low <= math.max(math.abs(high) * 1e-12, 1e-280) and not (is_whole and high < 1e12) then
    local width = math.max(math.abs(high) / 10, 1e-280)
    return low - width / 2, width, 1
  elseif is_whole and (wanted or high - low < MOST_WHOLE_BINS) then
    local width = math.ceil((high - low + 1) / (wanted or MOST_WHOLE_BINS))
    return low - 0.5, width, math.floor((high - low) / width) + 1
  elseif wanted then
    return low, (high - low) / wanted, wanted
  end
  local width = ticks.round_step((high - low) / math.max(10, math.min(2 * rows ^ 0.5, 60)))
  local start = math.floor(low / width + 1e-9) * width
  return start, width, math.floor((high - start) / width + 1e-9) + 1
end

---@param tally picture.Tally
---@param start number
---@param width number
---@param bins integer
---@return table layer
local function fill_bins(tally, start, width, bins)
  local layer = { kind = "rectangles", solid = true, left = {}, right = {}, bottom = 0, top = {} }
  for bin = 1, bins do
    layer.left[bin], layer.right[bin] = start + (bin - 1) * width, start + bin * width
    layer.top[bin] = 0
  end
  for _, value in ipairs(tally.values) do
    local bin = math.max(1, math.min(math.floor((value - start) / width + 1e-9) + 1, bins))
    layer.top[bin] = layer.top[bin] + tally.weights[value]
  end
  return layer
end

---Bins that are equally wide on the axis, be it linear or logarithmic.
---@param tally picture.Tally
---@param options table
---@param rows integer
---@return table layer
local function bins_of(tally, options, rows)
  local wanted = options.bins and fail.check_whole("bins", options.bins, 1, MOST_BINS)
  if options.x_scale ~= "log" then
    return fill_bins(tally, choose_bins(tally.values, wanted, rows))
  end
  local powers = { values = {}, weights = {} }
  for _, value in ipairs(tally.values) do
    local power = math.log(value, 10)
    if not powers.weights[power] then table.insert(powers.values, power) end
    powers.weights[power] = (powers.weights[power] or 0) + tally.weights[value]
  end
  local layer = fill_bins(powers, choose_bins(powers.values, wanted, rows))
  local function raise(power) return 10.0 ^ power end
  layer.left, layer.right = lists.map(layer.left, raise), lists.map(layer.right, raise)
  return layer
end

---@param tally picture.Tally
---@param options table
---@return string
local function title_of(tally, options)
  local function at(share) return wording.number(quantile(tally, share), options, true) end
  if #tally.values == 1 then return ("%s is always %s"):format(options.x, at(0.5)) end
  if at(0.05) == at(0.95) then return ("%s is nearly always %s"):format(options.x, at(0.5)) end
  local form = "%s has a median of %s; the middle 90%% runs from %s to %s"
  return form:format(options.x, at(0.5), at(0.05), at(0.95))
end

---Text and booleans have no bins: each value gets a bar.
---@param tally picture.Tally
---@param options table
---@param remarks string[]
---@return Picture
local function count_names(tally, options, remarks)
  if #tally.values == 2 and tally.weights[true] and tally.weights[false] then
    tally.values = { false, true }
  end
  local weights = lists.map(tally.values, function(value) return tally.weights[value] end)
  local commonest = lists.best(tally.values, function(value) return tally.weights[value] end)
  local share = text.percent(tally.weights[commonest] / tally.total)
  return bars(Frame.from_lists({ "value", "weight" }, { tally.values, weights }), {
    title = options.title or ("%s is most often %s (%s)"):format(options.x, commonest, share),
    subtitle = options.subtitle,
    note = table.concat(lists.join(remarks, { options.note }), " "),
    x_label = options.x_label or options.x,
    y_label = options.y_label or options.weight or "count",
  })
end

---@param frame Frame
---@param options? table
---@return Picture
return function(frame, options)
  options =
    chart.options(frame, options, "histogram", lists.join({ "x", "bins", "weight" }, chart.SCALES))
  options.x = options.x or columns.measure(frame, "x", options.weight)
  local tally = count(frame, options)
  local left_out = ("Left out: %s with no value."):format(text.count(tally.missing, "row"))
  local remarks = { tally.missing > 0 and left_out or nil }
  if not columns.is_numeric(frame, options.x) then return count_names(tally, options, remarks) end
  table.sort(tally.values)
  options.x_scale = scale.is_log(options.x_scale, tally.values, options.x) and "log" or nil
  local bins = bins_of(tally, options, #frame)
  if options.y_scale == "log" then
    bins.top = lists.map(bins.top, function(top) return top > 0 and top or null end)
  end
  return chart.finish(options, {
    title = title_of(tally, options),
    x = {
      label = options.x_label or options.x,
      format = options.format,
      scale = options.x_scale,
      whole = all_whole(tally.values),
    },
    y = { label = options.y_label or options.weight or "count", scale = options.y_scale },
    layers = {
      bins,
      { kind = "rule", x = quantile(tally, 0.5), label = "median", colour = "ink" },
    },
  }, remarks)
end
