-- Reference lines right across the plot: upright at each x, or level at each y.
local box = require "sandbox.picture.box"
local palette = require "sandbox.picture.palette"
local wording = require "sandbox.picture.wording"

local MOST_LABELS = 40

local rule = {
  options = { x = "data", y = "data", label = "data", dashed = "boolean" },
  needs = { { "x" }, { "y" } },
  annotates = true,
  colour = palette.soft_ink,
}

---@return table<string, "x"|"y">
function rule.axes() return { x = "x", y = "y" } end

---@param layer picture.Layer
function rule.claim(layer) layer.dashed = layer.dashed ~= false end

---Places on either side of a rule, all the way along it.
---@param area picture.Box
---@param at number
---@param level boolean
---@return picture.Spot[]
local function spots_beside(area, at, level)
  local spots = {}
  for _, share in ipairs { 0, 1, 0.08, 0.16, 0.25, 0.75, 0.5, 0.37, 0.62, 0.87 } do
    if level then
      local x = area.right - 4 - share * (area.right - area.left - 8)
      spots[#spots + 1] = box.spot(x, at - 3, 1 - share, 1)
      spots[#spots + 1] = box.spot(x, at + 3, 1 - share, 0)
    else
      local y = area.top + 2 + share * (area.bottom - area.top - 4)
      spots[#spots + 1] = box.spot(at + 5, y, 0, share)
      spots[#spots + 1] = box.spot(at - 5, y, 1, share)
    end
  end
  return spots
end

---@param layer picture.Layer
---@param pen picture.Pen
function rule.draw(layer, pen)
  for _, side in ipairs { "x", "y" } do
    local level, values, places = side == "y", layer[side] or {}, {}
    for index = 1, layer.count do
      local at = values[index] and pen[side](values[index])
      places[#places + 1] = at
      if at and layer.label and layer.label[index] and layer.count <= MOST_LABELS then
        local text = wording.name(layer.label[index])
        pen:label(text, spots_beside(pen.area, at, level), layer.colour, true)
      end
    end
    pen:rules(places, layer, level)
  end
end

---@param layer picture.Layer
---@param pen picture.Pen
function rule.swatch(layer, pen)
  local x, y = box.centre(pen.area)
  pen:rules({ layer.y and y or x }, layer, layer.y ~= nil)
end

return rule
