-- Shaded stretches right across the plot: from left to right, or from bottom to top.
local box = require "sandbox.picture.box"
local palette = require "sandbox.picture.palette"
local wording = require "sandbox.picture.wording"

local MOST_LABELS = 40
local LEAST_BREADTH = 2

local span = {
  options = { left = "data", right = "data", bottom = "data", top = "data", label = "data" },
  needs = { { "left", "right" }, { "bottom", "top" } },
  annotates = true,
  colour = palette.axis,
}

---@return table<string, "x"|"y">
function span.axes() return { left = "x", right = "x", bottom = "y", top = "y" } end

---@param layer picture.Layer
---@param pen picture.Pen
---@param index integer
---@return picture.Box?
local function stretch(layer, pen, index)
  local area, upright = pen.area, layer.left and layer.right
  local from = (upright and layer.left or layer.bottom)[index]
  local to = (upright and layer.right or layer.top)[index]
  if not (from and to) then
    return nil
  elseif upright then
    local shade = box.new(pen.x(from), area.top, pen.x(to), area.bottom)
    return box.grown(shade, math.max(0, LEAST_BREADTH - (shade.right - shade.left)) / 2, 0)
  end
  local shade = box.new(area.left, pen.y(from), area.right, pen.y(to))
  return box.grown(shade, 0, math.max(0, LEAST_BREADTH - (shade.bottom - shade.top)) / 2)
end

---@param shade picture.Box
---@param upright boolean
---@return picture.Spot[]
local function spots_in(shade, upright)
  local x, y = box.centre(shade)
  if not upright then
    return { box.spot(shade.left + 5, y, 0, 0.5), box.spot(shade.right - 5, y, 1, 0.5) }
  end
  local spots = {}
  for row = 0, 3 do
    local top = shade.top + 3 + row * 16
    spots[#spots + 1] = box.spot(x, top, 0.5, 0)
    spots[#spots + 1] = box.spot(shade.left + 3, top, 0, 0)
    spots[#spots + 1] = box.spot(shade.right - 3, top, 1, 0)
  end
  return spots
end

---@param layer picture.Layer
---@param pen picture.Pen
function span.draw(layer, pen)
  local shades = {}
  for index = 1, layer.count do
    local shade = stretch(layer, pen, index)
    shades[#shades + 1] = shade
    if shade and layer.label and layer.label[index] and layer.count <= MOST_LABELS then
      local spots = spots_in(shade, layer.left ~= nil)
      pen:label(wording.name(layer.label[index]), spots, layer.colour, true)
    end
  end
  pen:shades(shades, layer)
end

---@param layer picture.Layer
---@param pen picture.Pen
function span.swatch(layer, pen) pen:shades({ pen.area }, layer) end

return span
