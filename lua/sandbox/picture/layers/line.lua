-- A line through points in the order given, broken where a value is missing.
local box = require "sandbox.picture.box"
local markers = require "sandbox.picture.markers"
local trace = require "sandbox.picture.trace"

local MARKER_SPACING = 12

local line = {
  options = {
    x = "data",
    y = "data",
    steps = "boolean",
    dashed = "boolean",
    marker = markers.names,
  },
  needs = { { "y" } },
  claim = trace.number_off,
}

---@return table<string, "x"|"y">
function line.axes() return { x = "x", y = "y" } end

---@param layer picture.Layer
---@param pen picture.Pen
---@return { x: number, y: number }[]
local function every_point(layer, pen)
  local points = {}
  for index = 1, layer.count do
    if layer.x[index] and layer.y[index] then
      points[#points + 1] = { x = pen.x(layer.x[index]), y = pen.y(layer.y[index]) }
    end
  end
  return points
end

---A line that zigzags a great deal is drawn thinner, or it would be a blot.
---@param paths number[][]
---@return number pixels
local function rise_and_fall(paths)
  local total = 0
  for _, path in ipairs(paths) do
    for index = 4, #path, 2 do
      total = total + math.abs(path[index] - path[index - 2])
    end
  end
  return total
end

---@param layer picture.Layer
---@param pen picture.Pen
function line.draw(layer, pen)
  local paths, alone = {}, {}
  for _, run in ipairs(trace.runs(layer, pen, layer.y, layer.y)) do
    if #run.x == 1 then
      alone[#alone + 1] = { x = run.x[1], y = run.upper[1] }
    else
      paths[#paths + 1] = trace.path(run.x, run.upper)
    end
  end
  local width = pen.area.right - pen.area.left
  local spacing, wiggle = width / layer.count, rise_and_fall(paths) / width
  pen:lines(paths, layer, wiggle > 8 and 0.7 or wiggle > 2.5 and spacing < 8 and 1.3 or 2)
  local marked = layer.marker and spacing >= MARKER_SPACING
  pen:markers(marked and every_point(layer, pen) or alone, layer, spacing < 6 and 1.5 or 3.2)
end

---@param layer picture.Layer
---@param pen picture.Pen
function line.swatch(layer, pen)
  local x, y = box.centre(pen.area)
  pen:lines({ { pen.area.left, y, pen.area.right, y } }, layer, 2)
  pen:markers({ layer.marker and { x = x, y = y } }, layer, 3.2)
end

return line
