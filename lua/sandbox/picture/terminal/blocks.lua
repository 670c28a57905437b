-- Bars in block characters, to an eighth of a cell.
local Grid = require "sandbox.picture.terminal.grid"

local blocks = {}

local TIPS = {
  up = { "▁", "▂", "▃", "▄", "▅", "▆", "▇" },
  down = { "▔", "▔", "▀", "▀", "▀", "▀", "█" },
  right = { "▏", "▎", "▍", "▌", "▋", "▊", "▉" },
  left = { "▕", "▕", "▐", "▐", "▐", "▐", "█" },
}
-- What tells series apart when colour cannot.
local TEXTURES = { "█", "▒", "▓", "░", "#", "=", "%", ":" }

---The glyphs of a bar from its base outward. However short, it shows.
---@param length number in cells
---@param tips string[]
---@param body string
---@return string[]
local function glyphs_of(length, tips, body)
  local eighths, glyphs = math.max(1, math.floor(math.min(length, 1000) * 8 + 0.5)), {}
  for index = 1, eighths // 8 do
    glyphs[index] = body
  end
  if body == TEXTURES[1] then
    glyphs[#glyphs + 1] = tips[eighths % 8]
  elseif eighths % 8 >= 4 or #glyphs == 0 then
    glyphs[#glyphs + 1] = body
  end
  return glyphs
end

---Of bars that fall on one line of cells, the longest each way.
---@param bars picture.Bar[]
---@param thickness number
---@param size number of a cell, across the bars
---@return table<integer, picture.Bar> by twice the line's number, plus 1 for a backward bar
local function longest(bars, thickness, size)
  local kept = {}
  for _, bar in ipairs(bars) do
    local half, length = (bar.thickness or thickness) / 2, bar.tip - bar.base
    local first = math.ceil((bar.at - half) / size - 0.51)
    local last = math.ceil((bar.at + half) / size - 0.51) - 1
    if last < first then
      first, last = math.floor(bar.at / size), math.floor(bar.at / size)
    end
    for line = math.max(first, 0), length ~= 0 and math.min(last, 1000) or -1 do
      local key = 2 * line + (length < 0 and 1 or 0)
      local old = kept[key]
      if not old or math.abs(length) > math.abs(old.tip - old.base) then kept[key] = bar end
    end
  end
  return kept
end

---@param grid picture.Grid
---@param bars picture.Bar[]
---@param layer picture.Layer
---@param thickness number
---@param level? boolean
function blocks.bars(grid, bars, layer, thickness, level)
  local along, across = level and Grid.WIDTH or Grid.HEIGHT, level and Grid.HEIGHT or Grid.WIDTH
  local body = TEXTURES[grid.has_colour and 1 or (layer.ordinal - 1) % #TEXTURES + 1]
  for key, bar in pairs(longest(bars, thickness, across)) do
    local line, backward, edge = key // 2, key % 2 == 1, math.floor(bar.base / along + 0.5)
    local tips = TIPS[level and (backward and "left" or "right") or (backward and "up" or "down")]
    for index, glyph in ipairs(glyphs_of(math.abs(bar.tip - bar.base) / along, tips, body)) do
      local at = backward and edge - index or edge + index - 1
      local cell = { glyph = glyph, colour = layer.colour, rank = Grid.DATA }
      grid:put(level and at or line, level and line or at, cell)
    end
  end
end

return blocks
