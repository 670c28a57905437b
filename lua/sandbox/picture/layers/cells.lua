-- A heatmap. When there are more cells than the medium can show, neighbours share a tile and the
-- most extreme of them colours it, since an average would hide the very cell that matters.
local Axis = require "sandbox.picture.axis"
local Heat = require "sandbox.picture.heat"
local fail = require "sandbox.base.fail"
local palette = require "sandbox.picture.palette"
local scale = require "sandbox.picture.scale"
local wording = require "sandbox.picture.wording"

local MOST_CAPTIONS = 2000

local cells = {
  options = {
    x = "data",
    y = "data",
    value = "data",
    label = "data",
    value_label = "text",
    missing_label = "text",
    signed = "boolean",
    scale = scale.NAMES,
    centre = "number",
    min = "number",
    max = "number",
    format = Axis.FORMATS,
    unit = "text",
  },
  needs = { { "x", "y", "value" } },
  colour = palette.ink,
}

---@class picture.Tiles
---@field columns integer
---@field rows integer
---@field heat picture.Heat
---@field values (number?)[] row by row from the top left
---@field captions (string?)[]
---@field has_gaps boolean

---@return table<string, "x"|"y">
function cells.axes() return { x = "x", y = "y" } end

---@return string[]
function cells.numeric() return { "value" } end

---@param layer picture.Layer
---@param panel picture.Panel
function cells.claim(layer, panel)
  if panel.heat then
    fail.call("%s: a panel holds one layer of cells", layer.place)
  elseif layer.min and layer.max and layer.min >= layer.max then
    fail.call("%s: min (%s) must be below max (%s)", layer.place, layer.min, layer.max)
  end
  panel.x.discrete, panel.x.flush, panel.y.discrete, panel.y.flush = true, true, true, true
  panel.heat = Heat.new(layer)
  layer.panel = panel
end

---@param layer picture.Layer
---@param pen picture.Pen
---@param tiles picture.Tiles
---@return table<integer, integer> chosen the cell that stands for each tile
local function choose(layer, pen, tiles)
  local area, usual, values, chosen = pen.area, tiles.heat.usual, layer.value, {}
  local per_x = tiles.columns / (area.right - area.left)
  local per_y = tiles.rows / (area.bottom - area.top)
  local function unusualness(index)
    return index and values[index] and math.abs(values[index] - usual) or -1
  end
  for index = 1, layer.count do
    if layer.x[index] and layer.y[index] then
      local column = math.floor((pen.x(layer.x[index]) - area.left) * per_x)
      local row = math.floor((pen.y(layer.y[index]) - area.top) * per_y)
      local tile = row * tiles.columns + column + 1
      if not chosen[tile] or unusualness(index) > unusualness(chosen[tile]) then
        chosen[tile] = index
      end
    end
  end
  return chosen
end

---@param layer picture.Layer
---@param index integer
---@param word fun(value: number): string
---@return string?
local function caption(layer, index, word)
  local label, value = layer.label and layer.label[index], layer.value[index]
  return label and wording.name(label) or value and word(value)
end

---@param layer picture.Layer
---@param pen picture.Pen
function cells.draw(layer, pen)
  local columns, rows = #layer.panel.x.categories, #layer.panel.y.categories
  local most_columns, most_rows = pen:most_tiles()
  local tiles = { heat = layer.panel.heat, values = {}, captions = {}, has_gaps = false }
  tiles.columns = math.max(1, math.min(columns, most_columns))
  tiles.rows = math.max(1, math.min(rows, most_rows))
  local shared = tiles.columns < columns or tiles.rows < rows
  local word = not shared
    and columns * rows <= MOST_CAPTIONS
    and wording.alike(layer.value, tiles.heat)
  local chosen = choose(layer, pen, tiles)
  for tile = 1, tiles.columns * tiles.rows do
    local index = chosen[tile]
    tiles.values[tile] = index and layer.value[index]
    tiles.captions[tile] = index and word and caption(layer, index, word) or nil
    tiles.has_gaps = tiles.has_gaps or not tiles.values[tile]
  end
  pen:tiles(tiles)
  if shared then
    pen:remark "Where cells are too small to draw apart, the most extreme is shown."
  end
  if tiles.has_gaps then pen:remark(("Hatched: %s."):format(layer.missing_label or "no value")) end
end

return cells
