-- Circles whose radius is in the units of the x axis. They are true to scale in an `equal` panel.
local rectangles = require "sandbox.picture.layers.rectangles"

local circles = {
  options = { x = "data", y = "data", radius = "data", solid = "boolean" },
  needs = { { "x", "y", "radius" } },
}

---@return table<string, "x"|"y">
function circles.axes() return { left = "x", right = "x", bottom = "y", top = "y" } end

---@return string[]
function circles.numeric() return { "x", "y", "radius" } end

---The axes must take in each whole circle, not only its centre.
---@param layer picture.Layer
function circles.claim(layer)
  layer.left, layer.right, layer.bottom, layer.top = {}, {}, {}, {}
  for index = 1, layer.count do
    local x, y, radius = layer.x[index], layer.y[index], layer.radius[index]
    if x and y and radius then
      layer.left[index], layer.right[index] = x - radius, x + radius
      layer.bottom[index], layer.top[index] = y - radius, y + radius
    end
  end
end

---@param layer picture.Layer
---@param pen picture.Pen
function circles.draw(layer, pen)
  local discs = {}
  for index = 1, layer.count do
    if layer.left[index] then
      local left, right = pen.x(layer.left[index]), pen.x(layer.right[index])
      local y = (pen.y(layer.bottom[index]) + pen.y(layer.top[index])) / 2
      discs[#discs + 1] = { x = (left + right) / 2, y = y, radius = math.abs(right - left) / 2 }
    end
  end
  pen:discs(discs, layer)
end

-- Hazards of both shapes often share a name, and then one swatch.
circles.swatch = rectangles.swatch

return circles
