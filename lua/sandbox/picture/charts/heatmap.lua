-- frame:heatmap
local chart = require "sandbox.picture.charts.chart"
local columns = require "sandbox.picture.charts.columns"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local series = require "sandbox.picture.charts.series"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

---@param frame Frame
---@param options table
local function choose_columns(frame, options)
  for _, side in ipairs { "x", "y" } do
    options[side] = options[side]
      or lists.filter(
        frame:names(),
        function(name) return name ~= options.x and name ~= options.y and name ~= options.value end
      )[1]
      or fail.call "heatmap: needs three columns, for x, y and value"
  end
  options.value = options.value or columns.measure(frame, "value", options.x, options.y)
end

---One cell for each pair of x and y, with the mean of its rows.
---@param frame Frame
---@param options table
---@return { x: any, y: any, value: number?, rows: integer }[] cells, integer most_rows
local function gather(frame, options)
  local xs, ys = columns.values(frame, options.x), columns.values(frame, options.y)
  local values, cells, grid, most_rows = columns.numbers(frame, options.value), {}, {}, 0
  for row = 1, #frame do
    local x, y, value = xs[row], ys[row], values[row]
    if x ~= nil and y ~= nil then
      grid[y] = grid[y] or {}
      local cell = grid[y][x] or { x = x, y = y, rows = 0 }
      if not grid[y][x] then
        grid[y][x], cells[#cells + 1] = cell, cell
      end
      if value then
        cell.rows = cell.rows + 1
        cell.value = cell.rows == 1 and value or cell.value + (value - cell.value) / cell.rows
        most_rows = math.max(most_rows, cell.rows)
      end
    end
  end
  return cells, most_rows
end

---@param cells table[]
---@param options table
---@return string
local function title_of(cells, options)
  local function where(cell)
    return chart.mention(options.x, cell.x) .. ", " .. chart.mention(options.y, cell.y)
  end
  local what = options.value_label or options.value
  local largest = lists.best(cells, function(cell) return cell.value and math.abs(cell.value) end)
  if largest and largest.value < 0 and options.signed ~= false then
    local value = wording.number(largest.value, options, true)
    return ("Lowest %s: %s (%s)"):format(what, value, where(largest))
  end
  return chart.highest(what, cells, where, options)
end

---@param frame Frame
---@param options? table
---@return Picture
return function(frame, options)
  options = chart.options(
    frame,
    options,
    "heatmap",
    { "x", "y", "value", "signed", "value_label", "scale" }
  )
  choose_columns(frame, options)
  local cells, most_rows = gather(frame, options)
  local remark = ("Each cell is the mean of its rows, up to %s."):format(text.count(most_rows))
  local layer = {
    kind = "cells",
    x = series.field(cells, "x"),
    y = series.field(cells, "y"),
    value = series.field(cells, "value"),
    value_label = options.value_label or options.value,
    signed = options.signed,
    scale = options.scale,
    format = options.format,
  }
  return chart.finish(options, {
    title = title_of(cells, options),
    x = { label = options.x_label or options.x },
    y = { label = options.y_label or options.y },
    layers = { layer },
  }, { most_rows > 1 and remark or nil })
end
