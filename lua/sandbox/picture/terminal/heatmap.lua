-- A heatmap in the terminal: by background colour, or else by glyphs that show sign and size.
local Grid = require "sandbox.picture.terminal.grid"
local lists = require "sandbox.base.lists"
local palette = require "sandbox.picture.palette"
local text = require "sandbox.base.text"
local scale = require "sandbox.picture.scale"
local wording = require "sandbox.picture.wording"

local heatmap = {}

local RISING = { "·", "░", "▒", "▓", "█" }
local SIGNED = { [-3] = "▼", [-2] = "▽", [-1] = "-", [0] = "·", "+", "△", "▲" }
local MISSING = { glyph = "╱", colour = palette.axis, rank = Grid.DATA }

---@param heat picture.Heat
---@param value number
---@return string
local function glyph_of(heat, value)
  local share = math.max(0, math.min(1, scale.share(heat, value)))
  if not heat.centre then return RISING[math.max(1, math.ceil(share * #RISING - 1e-9))] end
  if value == heat.centre then return SIGNED[0] end
  local size = math.max(1, math.ceil(math.abs(2 * share - 1) * 3 - 1e-9))
  return SIGNED[value < heat.centre and -size or size]
end

---@param grid picture.Grid
---@param heat picture.Heat
---@param value number?
---@return picture.Cell
local function cell_of(grid, heat, value)
  if not value then return MISSING end
  if grid.has_colour then
    return { glyph = " ", background = heat:colour(value), rank = Grid.DATA }
  end
  return { glyph = glyph_of(heat, value), rank = Grid.DATA }
end

---@param tiles picture.Tiles
---@param width integer of the narrowest tile
---@return boolean
local function captions_fit(tiles, width)
  for _, caption in pairs(tiles.captions) do
    if text.width(caption) >= width then return false end
  end
  return true
end

---@param grid picture.Grid
---@param tiles picture.Tiles
function heatmap.tiles(grid, tiles)
  local captioned = next(tiles.captions) and captions_fit(tiles, grid.columns // tiles.columns)
  grid.captioned = captioned
  for row = 0, grid.rows - 1 do
    for column = 0, tiles.columns - 1 do
      local tile = row * tiles.rows // grid.rows * tiles.columns + column + 1
      local left = column * grid.columns // tiles.columns
      local width = (column + 1) * grid.columns // tiles.columns - left
      local cell, caption = cell_of(grid, tiles.heat, tiles.values[tile]), tiles.captions[tile]
      caption = captioned and caption or nil
      -- Without colour a number is plainer than any pattern, and a gap parts neighbours.
      local filled = grid.has_colour and width or caption and 0 or width - (width > 2 and 1 or 0)
      for offset = 0, filled - 1 do
        grid:put(left + offset, row, cell)
      end
      if caption then
        grid:write(left + (width - text.width(caption)) // 2, row, caption, nil, cell.background)
      end
    end
  end
end

---The value at which each glyph ends.
---@param heat picture.Heat
---@return { value: number, text: string }[]
local function limits(heat)
  local steps, found = heat.centre and 6 or #RISING, {}
  for step = heat.centre and 0 or 1, steps do
    local is_centre = heat.centre and step == 3
    local value = is_centre and heat.centre or scale.value(heat, step / steps)
    found[#found + 1] =
      { value = value, text = (is_centre and "" or "to ") .. wording.number(value, heat) }
  end
  return found
end

---What stands in for the colour bar.
---@param heat picture.Heat
---@param grid picture.Grid the plot, once drawn
---@return picture.Key[]
function heatmap.key(heat, grid)
  local by_number = not grid.has_colour and grid.captioned
  local stops = by_number and {} or grid.has_colour and heat:ticks(6) or limits(heat)
  local keys = lists.map(stops, function(stop)
    local swatch, cell = Grid.new(2, 1, grid.has_colour), cell_of(grid, heat, stop.value)
    swatch:put(0, 0, cell)
    swatch:put(1, 0, cell)
    return { swatch = swatch, name = stop.text }
  end)
  if heat.label then
    table.insert(keys, 1, { name = (by_number and "values: %s" or "%s:"):format(heat.label) })
  end
  return keys
end

return heatmap
