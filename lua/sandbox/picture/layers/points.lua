-- Markers, each with a label if there is room for one.
local box = require "sandbox.picture.box"
local markers = require "sandbox.picture.markers"
local trace = require "sandbox.picture.trace"
local wording = require "sandbox.picture.wording"

local MOST_LABELS = 30

local points = {
  options = { x = "data", y = "data", label = "data", marker = markers.names },
  needs = { { "y" } },
  claim = trace.number_off,
}

---@return table<string, "x"|"y">
function points.axes() return { x = "x", y = "y" } end

---Markers are the smaller the more there are, and a crowd has no labels.
---@param layer picture.Layer
---@param panel picture.Panel
function points.prepare(layer, panel)
  local crowd, labels = 0, 0
  for _, other in ipairs(panel.layers) do
    for _ in next, other.kind == points and other.label or {} do
      labels = labels + 1
    end
    crowd = crowd + (other.kind == points and other.count or 0)
  end
  layer.labelled = labels <= MOST_LABELS
  layer.radius = crowd <= 30 and 4.8 or crowd <= 150 and 3.6 or crowd <= 1500 and 2.5 or 1.7
end

---Places round a point, best first.
---@param point { x: number, y: number }
---@param layer picture.Layer
---@return picture.Spot[]
local function spots_round(point, layer)
  local x, y, gap = point.x, point.y, layer.radius + 4
  local near, far = box.spot(x, y - gap, 0.5, 1), box.spot(x, y + gap, 0.5, 0)
  if layer.marker == "triangle down" then
    near, far = far, near
  end
  return {
    near,
    box.spot(x + gap + 2, y, 0, 0.5),
    box.spot(x - gap - 2, y, 1, 0.5),
    box.spot(x + gap, near.y, 1, near.down),
    box.spot(x - gap, near.y, 0, near.down),
    far,
  }
end

---@param layer picture.Layer
---@param pen picture.Pen
function points.draw(layer, pen)
  local shown, labelled = {}, {}
  for index = 1, layer.count do
    if layer.x[index] and layer.y[index] then
      local point = { x = pen.x(layer.x[index]), y = pen.y(layer.y[index]) }
      point.label = layer.label and layer.label[index]
      shown[#shown + 1] = point
      labelled[#labelled + 1] = point.label and point or nil
    end
  end
  pen:markers(shown, layer, layer.radius)
  if layer.labelled then
    for _, point in ipairs(labelled) do
      pen:label(wording.name(point.label), spots_round(point, layer), layer.colour)
    end
  end
end

---@param layer picture.Layer
---@param pen picture.Pen
function points.swatch(layer, pen)
  local x, y = box.centre(pen.area)
  pen:markers({ { x = x, y = y } }, layer, 4.8)
end

return points
