-- A ribbon between two series.
local trace = require "sandbox.picture.trace"

local LONE_HALF_WIDTH = 16

local band = {
  options = { x = "data", low = "data", high = "data", steps = "boolean" },
  needs = { { "low", "high" } },
  claim = trace.number_off,
}

---@return table<string, "x"|"y">
function band.axes() return { x = "x", low = "y", high = "y" } end

---@param left number
---@param right number
---@param reach { top: number, bottom: number }
---@return { x: number, top: number, bottom: number }[]
local function level_ribbon(left, right, reach)
  return {
    { x = left, top = reach.top, bottom = reach.bottom },
    { x = right, top = reach.top, bottom = reach.bottom },
  }
end

---@param layer picture.Layer
---@param pen picture.Pen
function band.draw(layer, pen)
  local half = math.min(LONE_HALF_WIDTH, (pen.area.right - pen.area.left) / layer.count / 3 + 0.5)
  local ribbons = {}
  for index, run in ipairs(trace.runs(layer, pen, layer.high, layer.low)) do
    local ribbon = trace.ribbon(run)
    local only = #ribbon == 1 and ribbon[1]
    ribbons[index] = only and level_ribbon(only.x - half, only.x + half, only) or ribbon
  end
  pen:ribbons(ribbons, layer)
end

---@param layer picture.Layer
---@param pen picture.Pen
function band.swatch(layer, pen)
  pen:ribbons({ level_ribbon(pen.area.left, pen.area.right, pen.area) }, layer)
end

return band
