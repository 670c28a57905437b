-- Upright rectangles, in pixels.
local box = {}

---@class picture.Box
---@field left number
---@field top number
---@field right number
---@field bottom number

---A place for a label: the point (x, y) lies `across` of the way along the label, `down` of the way
---down it.
---@class picture.Spot
---@field x number
---@field y number
---@field across number
---@field down number

---The box with these opposite corners, in either order.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return picture.Box
function box.new(x1, y1, x2, y2)
  local min, max = math.min, math.max
  return { left = min(x1, x2), top = min(y1, y2), right = max(x1, x2), bottom = max(y1, y2) }
end

---@param x number
---@param y number
---@param across number
---@param down number
---@return picture.Spot
function box.spot(x, y, across, down) return { x = x, y = y, across = across, down = down } end

---@param spot picture.Spot
---@param width number
---@param height number
---@return picture.Box
function box.at(spot, width, height)
  local left, top = spot.x - spot.across * width, spot.y - spot.down * height
  return { left = left, top = top, right = left + width, bottom = top + height }
end

---@param area picture.Box
---@return number x, number y
function box.centre(area) return (area.left + area.right) / 2, (area.top + area.bottom) / 2 end

---@param area picture.Box
---@param x number
---@param y number
---@return picture.Box
function box.grown(area, x, y)
  return box.new(area.left - x, area.top - y, area.right + x, area.bottom + y)
end

---@param area picture.Box
---@param x number
---@param y number
---@return boolean
function box.holds(area, x, y)
  return x >= area.left - 0.01
    and x <= area.right + 0.01
    and y >= area.top - 0.01
    and y <= area.bottom + 0.01
end

---@param a picture.Box
---@param b picture.Box
---@return boolean
function box.overlap(a, b)
  return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
end

---@param area picture.Box
---@return number[] path x, y, x, y, ...
function box.path(area)
  local left, top, right, bottom = area.left, area.top, area.right, area.bottom
  return { left, top, right, top, right, bottom, left, bottom }
end

return box
