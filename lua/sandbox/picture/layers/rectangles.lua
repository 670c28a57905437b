-- Rectangles in the units of the axes: the bins of a histogram, the walls of an arena.
local box = require "sandbox.picture.box"

local rectangles = {
  options = { left = "data", right = "data", bottom = "data", top = "data", solid = "boolean" },
  needs = { { "left", "right", "bottom", "top" } },
}

---@return table<string, "x"|"y">
function rectangles.axes() return { left = "x", right = "x", bottom = "y", top = "y" } end

---@param layer picture.Layer
---@param panel picture.Panel
function rectangles.claim(layer, panel) panel.y.grounded = panel.y.grounded or layer.solid end

---@param layer picture.Layer
---@param pen picture.Pen
function rectangles.draw(layer, pen)
  local boxes = {}
  for index = 1, layer.count do
    local left, right = layer.left[index], layer.right[index]
    local bottom, top = layer.bottom[index], layer.top[index]
    if left and right and bottom and top then
      boxes[#boxes + 1] = box.new(pen.x(left), pen.y(top), pen.x(right), pen.y(bottom))
    end
  end
  pen:boxes(boxes, layer)
end

---@param layer picture.Layer
---@param pen picture.Pen
function rectangles.swatch(layer, pen) pen:boxes({ pen.area }, layer) end

return rectangles
