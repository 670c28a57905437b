-- Whiskers from low to high: upright at each x, or level at each y.
local box = require "sandbox.picture.box"

local intervals = {
  options = { x = "data", y = "data", low = "data", high = "data" },
  needs = { { "x", "low", "high" }, { "y", "low", "high" } },
}

---@param layer picture.Layer
---@return table<string, "x"|"y">
function intervals.axes(layer)
  return layer.x and { x = "x", low = "y", high = "y" } or { y = "y", low = "x", high = "x" }
end

---@param layer picture.Layer
---@param pen picture.Pen
function intervals.draw(layer, pen)
  local level = not layer.x
  local along, across = level and pen.y or pen.x, level and pen.x or pen.y
  local positions, whiskers = layer.x or layer.y, {}
  for index = 1, layer.count do
    local position, low, high = positions[index], layer.low[index], layer.high[index]
    if position and low and high then
      whiskers[#whiskers + 1] = { at = along(position), from = across(low), to = across(high) }
    end
  end
  pen:whiskers(whiskers, layer.colour, level)
end

---@param layer picture.Layer
---@param pen picture.Pen
function intervals.swatch(layer, pen)
  local _, y = box.centre(pen.area)
  pen:whiskers(
    { { at = y, from = pen.area.left + 1, to = pen.area.right - 1 } },
    layer.colour,
    true
  )
end

return intervals
