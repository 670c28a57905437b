-- The colour scale of a heatmap.
local palette = require "sandbox.picture.palette"
local scale = require "sandbox.picture.scale"
local ticks = require "sandbox.picture.ticks"

---@class picture.Heat: picture.Format, picture.Range
---@field label? string
---@field whole boolean
---@field centre? number makes the scale diverge
---@field usual number extremes are the values furthest from this
local Heat = {}
Heat.__index = Heat

-- Below 1, so that a small effect still shows beside one many times its size.
local CONTRAST = 0.7
-- Few enough that a large heatmap is a few long paths; too many to see the steps.
local SHADES = 48

---@param cells picture.Layer
---@return number low, number high, number mean, boolean whole
local function survey(cells)
  local low, high, mean, count, whole = math.huge, -math.huge, 0.0, 0, true
  for index = 1, cells.count do
    local value = cells.value[index]
    if value then
      low, high, count = math.min(low, value), math.max(high, value), count + 1
      mean, whole = mean + (value - mean) / count, whole and value % 1 == 0
    end
  end
  if count == 0 then return 0.0, 0.0, 0.0, true end
  return low + 0.0, high + 0.0, mean, whole
end

---@param cells picture.Layer
---@return picture.Heat
function Heat.new(cells)
  local low, high, mean, whole = survey(cells)
  local heat = { label = cells.value_label, format = cells.format, unit = cells.unit }
  if cells.scale then
    local values = {}
    for index = 1, cells.count do
      values[#values + 1] = cells.value[index]
    end
    heat.is_log = scale.is_log(cells.scale, values, heat.label or cells.place) and low < high
  end
  if heat.is_log then
    heat.low, heat.high, heat.usual = low, high, low
    heat.label = heat.label and heat.label .. " (log scale)"
    return setmetatable(heat, Heat)
  end
  heat.centre = cells.centre or (cells.signed or cells.signed == nil and low < 0) and 0 or nil
  low, high = cells.min or low, cells.max or high
  if heat.centre then
    local reach = math.max(math.abs(high - heat.centre), math.abs(low - heat.centre))
    reach = reach > math.max(1e-290, math.abs(heat.centre) * 1e-12) and reach or 1
    low, high = heat.centre - reach, heat.centre + reach
  elseif high - low <= math.max(1e-290, math.abs(high) * 1e-12) then
    low, high = math.min(high, 0), math.abs(high) < 1e-280 and 1 or math.max(high, 0)
  end
  if heat.centre == 0 and not (heat.format or ""):find "signed" then
    heat.format = heat.format and "signed percent" or "signed"
  end
  heat.low, heat.high, heat.usual = low, high, heat.centre or mean
  heat.whole = whole and not (heat.format or ""):find "percent"
  return setmetatable(heat, Heat)
end

---@param value number
---@return number level from 0 to 1, or from -1 if the scale diverges
function Heat:level(value)
  local share = math.max(0, math.min(1, scale.share(self, value)))
  if not self.centre then
    return share
  elseif value == self.centre then
    return 0
  end
  local size = math.max(math.abs(2 * share - 1) ^ CONTRAST, 4 / SHADES)
  return value < self.centre and -size or size
end

---@param value number
---@return integer
function Heat:colour(value)
  local level = math.floor(self:level(value) * SHADES + 0.5) / SHADES
  return self.centre and palette.diverging(level) or palette.sequential(level)
end

---@param count number
---@return picture.Ticks
function Heat:ticks(count) return ticks.round(self, count) end

return Heat
