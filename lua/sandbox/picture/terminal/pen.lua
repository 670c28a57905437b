-- The pen that draws layers in a grid of characters.
local Grid = require "sandbox.picture.terminal.grid"
local blocks = require "sandbox.picture.terminal.blocks"
local box = require "sandbox.picture.box"
local heatmap = require "sandbox.picture.terminal.heatmap"
local lists = require "sandbox.base.lists"
local markers = require "sandbox.picture.markers"
local text = require "sandbox.base.text"
local trace = require "sandbox.picture.trace"
local wording = require "sandbox.picture.wording"

---@class picture.TerminalPen: picture.Pen
---@field grid picture.Grid
---@field remarks string[]
---@field wanted { text: string, spots: picture.Spot[], colour: integer, insist: boolean? }[]
local Pen = {}
Pen.__index = Pen

local WIDTH, HEIGHT = Grid.WIDTH, Grid.HEIGHT
local LONGEST_LABEL = 24
-- Without colour, each line after the first needs a glyph of its own.
local DOTS = "dots"
local SOLID = { DOTS, "+", "x", "o", "*", "#", "%", "=" }
local DASHED = { "╌", "~", ":", "'" }

---@param grid picture.Grid
---@param remarks string[] gains what layers have to add to the footnote
---@return picture.TerminalPen
function Pen.new(grid, remarks)
  local area = box.new(0, 0, grid.columns * WIDTH, grid.rows * HEIGHT)
  return setmetatable({ grid = grid, area = area, remarks = remarks, wanted = {} }, Pen)
end

---Puts one glyph in every cell that a box touches.
---@param part picture.Box
---@param glyph string
---@param colour integer
---@param rank integer
function Pen:fill(part, glyph, colour, rank)
  if not box.overlap(box.grown(part, 0.01, 0.01), self.area) then return end
  local left, top = self.grid:locate(part.left, part.top)
  local right, bottom = self.grid:locate(part.right, part.bottom)
  local cell = { glyph = glyph, colour = colour, rank = rank }
  for row = top, bottom do
    for column = left, right do
      self.grid:put(column, row, cell)
    end
  end
end

---@param paths number[][]
---@param layer picture.Layer
function Pen:lines(paths, layer)
  local grid, styles = self.grid, layer.dashed and DASHED or SOLID
  local glyph = styles[grid.has_colour and 1 or (layer.ordinal - 1) % #styles + 1]
  local cell = { glyph = glyph, colour = layer.colour, rank = Grid.DATA }
  local function visit(x, y)
    if not box.holds(self.area, x, y) then return end
    if glyph == DOTS then return grid:dot(x, y, layer.colour) end
    local column, row = grid:locate(x, y)
    grid:put(column, row, cell)
  end
  for _, path in ipairs(paths) do
    trace.walk(path, 4, visit)
  end
end

---Shades the cells whose middles lie between two columns of a ribbon.
---@param from { x: number, top: number, bottom: number }
---@param to { x: number, top: number, bottom: number }
---@param colour integer
function Pen:shade_between(from, to, colour)
  local steps = math.abs(to.x - from.x) // WIDTH + 1
  for step = 0, steps do
    local function at(field) return from[field] + (to[field] - from[field]) * step / steps end
    local strip = box.new(at "x", at "top", at "x", at "bottom")
    local trim = math.min(HEIGHT, strip.bottom - strip.top) / 2
    self:fill(box.grown(strip, 0, -trim), "░", colour, Grid.BACKDROP)
  end
end

---@param ribbons picture.Ribbon[]
---@param layer picture.Layer
function Pen:ribbons(ribbons, layer)
  for _, ribbon in ipairs(ribbons) do
    for index = 2, #ribbon do
      self:shade_between(ribbon[index - 1], ribbon[index], layer.colour)
    end
  end
end

---@param points picture.Point[]
---@param layer picture.Layer
function Pen:markers(points, layer)
  local cell = { glyph = markers.glyphs[layer.marker or "circle"], colour = layer.colour }
  cell.rank = Grid.MARKER
  for _, point in ipairs(points) do
    local column, row = self.grid:locate(point.x, point.y)
    if box.holds(self.area, point.x, point.y) then self.grid:put(column, row, cell) end
  end
end

---@param whiskers picture.Whisker[]
---@param colour integer
---@param level? boolean
function Pen:whiskers(whiskers, colour, level)
  for _, each in ipairs(trace.merged(whiskers, "from", "to")) do
    local part = level and box.new(each.from, each.at, each.to, each.at)
      or box.new(each.at, each.from, each.at, each.to)
    -- One that is shorter than a cell would look longer than it is.
    if math.abs(each.to - each.from) >= (level and WIDTH or HEIGHT) then
      self:fill(part, level and "─" or "│", colour, Grid.GUIDE)
    end
  end
end

---@param slot number
---@param bar_count integer
---@param level? boolean
---@return number
function Pen:bar_thickness(slot, bar_count, level)
  if level then return math.min(HEIGHT, slot / bar_count) end
  local cells = math.min((slot - WIDTH) / bar_count // WIDTH, 8)
  return cells >= 1 and cells * WIDTH or slot / bar_count
end

---@param bars picture.Bar[]
---@param layer picture.Layer
---@param thickness number
---@param level? boolean
function Pen:bars(bars, layer, thickness, level)
  blocks.bars(self.grid, bars, layer, thickness, level)
end

---@param places number[]
---@param layer picture.Layer
---@param level boolean
function Pen:rules(places, layer, level)
  local area = self.area
  for _, at in ipairs(places) do
    local part = level and box.new(0, at, area.right, at) or box.new(at, 0, at, area.bottom)
    self:fill(part, level and "┄" or "┆", layer.colour, Grid.GUIDE)
  end
end

---@param boxes picture.Box[]
---@param layer picture.Layer
function Pen:shades(boxes, layer)
  for _, part in ipairs(boxes) do
    self:fill(part, "░", layer.colour, Grid.BACKDROP)
  end
end

---@param boxes picture.Box[]
---@param layer picture.Layer
function Pen:boxes(boxes, layer)
  local bars = {}
  for index, part in ipairs(boxes) do
    if layer.solid then
      local thickness = part.right - part.left
      bars[index] =
        { at = box.centre(part), base = part.bottom, tip = part.top, thickness = thickness }
    else
      self:fill(part, "▒", layer.colour, Grid.GUIDE)
    end
  end
  self:bars(bars, layer, WIDTH)
end

---@param discs { x: number, y: number, radius: number }[]
---@param layer picture.Layer
function Pen:discs(discs, layer)
  for _, disc in ipairs(discs) do
    for y = disc.y - disc.radius // HEIGHT * HEIGHT, disc.y + disc.radius, HEIGHT do
      local half = math.max(0, disc.radius ^ 2 - (y - disc.y) ^ 2) ^ 0.5
      local chord = box.new(disc.x - half, y, disc.x + half, y)
      self:fill(chord, layer.solid and "█" or "▒", layer.colour, Grid.GUIDE)
    end
  end
end

---@return integer columns, integer rows
function Pen:most_tiles() return self.grid.columns, self.grid.rows end

---@param tiles picture.Tiles
function Pen:tiles(tiles) heatmap.tiles(self.grid, tiles) end

---@param words string
---@return number width, number height
function Pen:measure(words) return text.width(words) * WIDTH, HEIGHT end

---@param words string
---@param spots picture.Spot[]
---@param colour integer
---@param insist? boolean
function Pen:label(words, spots, colour, insist)
  local clipped = wording.shorten(words, LONGEST_LABEL)
  table.insert(self.wanted, { text = clipped, spots = spots, colour = colour, insist = insist })
end

---@param sentence string
function Pen:remark(sentence)
  if not lists.index_of(self.remarks, sentence) then table.insert(self.remarks, sentence) end
end

---@param column integer
---@param row integer
---@param width integer
---@return { column: integer, row: integer, rank: integer } place and the most that it would cover
function Pen:try(column, row, width)
  local rank = 0
  for offset = -1, width do
    local found = self.grid:rank(column + offset, row)
    local is_margin = offset < 0 or offset == width
    rank = math.max(rank, (not is_margin or found == Grid.TEXT) and found or 0)
  end
  return { column = column, row = row, rank = rank }
end

---Each spot rounded to the nearest cell, then to the next one away from what it labels.
---@param spots picture.Spot[]
---@param width integer
---@return { column: integer, row: integer, rank: integer }[]
function Pen:places(spots, width)
  local places = {}
  for _, spot in ipairs(spots) do
    local part = box.at(spot, width * WIDTH, HEIGHT)
    for _, push in ipairs { 0, 1 } do
      local column = math.floor(part.left / WIDTH + 0.49 + push * (0.5 - spot.across))
      local row = math.floor(part.top / HEIGHT + 0.49 + push * (0.5 - spot.down))
      places[#places + 1] = self:try(column, row, width)
    end
  end
  return places
end

---Call last. Sets each label where it covers least, and over data only if it insists.
function Pen:write_labels()
  for _, wanted in ipairs(self.wanted) do
    local places = self:places(wanted.spots, text.width(wanted.text))
    local best = lists.best(places, function(place) return -place.rank end)
    if best and best.rank <= (wanted.insist and Grid.DATA or Grid.GUIDE) then
      self.grid:write(best.column, best.row, wanted.text, wanted.colour)
    end
  end
end

return Pen
