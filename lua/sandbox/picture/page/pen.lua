-- The pen that draws layers on a page.
local Labels = require "sandbox.picture.page.labels"
local box = require "sandbox.picture.box"
local canvas = require "sandbox.native.canvas"
local fonts = require "sandbox.picture.page.fonts"
local heatmap = require "sandbox.picture.page.heatmap"
local lists = require "sandbox.base.lists"
local markers = require "sandbox.picture.markers"
local palette = require "sandbox.picture.palette"
local trace = require "sandbox.picture.trace"

---@class picture.PagePen: picture.Pen
---@field scene picture.Scene
---@field labels picture.Labels
---@field limit? picture.Box what the scene is clipped to
local Pen = {}
Pen.__index = Pen

local THICKEST_BAR = 64
local SMALLEST_TILE = 3
-- cairo's time to fill one shape grows faster than the number of its parts that cross.
local PARTS_PER_SHAPE = 200

---@param scene picture.Scene
---@param area picture.Box
---@param x? fun(value: number): number
---@param y? fun(value: number): number
---@return picture.PagePen
function Pen.new(scene, area, x, y)
  return setmetatable({ scene = scene, area = area, x = x, y = y, labels = Labels.new(area) }, Pen)
end

---@param layer picture.Layer
---@return canvas.Paint
local function tint(layer) return { fill = layer.colour, opacity = 0.17 } end

---@param level? boolean
---@param at number
---@param from number
---@param to number
---@return number[]
local function segment(level, at, from, to)
  return level and { from, at, to, at } or { at, from, at, to }
end

---Strokes a long path in pieces that share a segment, so that the joins are unbroken.
---@param scene picture.Scene
---@param path number[]
---@param paint canvas.Paint
local function stroke_in_pieces(scene, path, paint)
  local stride = 2 * PARTS_PER_SHAPE
  for first = 1, math.max(1, #path - 4), stride do
    scene:paths({ table.move(path, first, math.min(first + stride + 3, #path), 1, {}) }, paint)
  end
end

---@param paths number[][]
---@param layer picture.Layer
---@param width number
function Pen:lines(paths, layer, width)
  local paint = { stroke = layer.colour, width = width, dash = layer.dashed and 6 or 0, gap = 3 }
  for _, path in ipairs(paths) do
    stroke_in_pieces(self.scene, path, paint)
  end
  lists.append(self.labels.paths, paths)
end

---@param ribbons picture.Ribbon[]
---@param layer picture.Layer
function Pen:ribbons(ribbons, layer)
  local paths = {}
  for index, ribbon in ipairs(ribbons) do
    local path, last = {}, 4 * #ribbon
    for at, column in ipairs(ribbon) do
      path[2 * at - 1], path[2 * at] = column.x, column.top
      path[last - 2 * at + 1], path[last - 2 * at + 2] = column.x, column.bottom
    end
    paths[index] = table.move(path, 1, last, 1, {})
  end
  self.scene:paths(paths, tint(layer))
end

---@param points picture.Point[]
---@param layer picture.Layer
---@param radius number
function Pen:markers(points, layer, radius)
  local shape, shown, taken = layer.marker or "circle", {}, {}
  local grain = math.max(1, radius * 0.75)
  for _, point in ipairs(points) do
    local pixel = point.y // grain * 65536 + point.x // grain
    if not taken[pixel] and box.holds(self.area, point.x, point.y) then
      taken[pixel], shown[#shown + 1] = true, point
      table.insert(
        self.labels.markers,
        box.at(box.spot(point.x, point.y, 0.5, 0.5), 2 * radius, 2 * radius)
      )
    end
  end
  local paint = { fill = layer.colour, stroke = radius > 3 and palette.paper or nil, width = 0.8 }
  self.scene:clip() -- A marker on the edge of the plot is drawn whole.
  self.scene:add(function(on)
    for index, point in ipairs(shown) do
      if shape == "circle" then
        on:circle(point.x, point.y, radius)
      else
        on:path(markers.path(shape, point.x, point.y, radius), true)
      end
      if paint.stroke or index % PARTS_PER_SHAPE == 0 or index == #shown then on:paint(paint) end
    end
  end)
  self.scene:clip(self.limit)
end

---@param whiskers picture.Whisker[]
---@param colour integer
---@param level? boolean
function Pen:whiskers(whiskers, colour, level)
  local area, paths = self.area, {}
  local length = level and area.bottom - area.top or area.right - area.left
  local roomy = length / #whiskers >= 10
  for _, whisker in ipairs(trace.merged(whiskers, "from", "to")) do
    paths[#paths + 1] = segment(level, whisker.at, whisker.from, whisker.to)
    if roomy then
      paths[#paths + 1] = segment(not level, whisker.from, whisker.at - 3, whisker.at + 3)
      paths[#paths + 1] = segment(not level, whisker.to, whisker.at - 3, whisker.at + 3)
    end
  end
  local stroke = roomy and colour or palette.mix(colour, palette.paper, 0.45)
  self.scene:paths(paths, { stroke = stroke, width = roomy and 1.2 or 1 })
  lists.append(self.labels.paths, paths)
end

---@param slot number
---@param bar_count integer
---@return number
function Pen:bar_thickness(slot, bar_count)
  return math.min(slot * (bar_count > 1 and 0.8 or 0.7) / bar_count, THICKEST_BAR)
end

---@param bars picture.Bar[]
---@param layer picture.Layer
---@param thickness number
---@param level? boolean
function Pen:bars(bars, layer, thickness, level)
  local half, boxes = math.max(0.5, thickness / 2 - (thickness > 6 and 0.5 or 0)), {}
  for index, bar in ipairs(trace.merged(bars, "base", "tip")) do
    local at = thickness < 1 and bar.at // 1 + 0.5 or bar.at
    boxes[index] = level and box.new(bar.from, at - half, bar.to, at + half)
      or box.new(at - half, bar.from, at + half, bar.to)
  end
  -- Lightened, so that a dark whisker shows against it.
  self.scene:boxes(boxes, { fill = palette.mix(layer.colour, palette.paper, 0.15) })
  lists.append(self.labels.solids, boxes)
end

---@param places number[]
---@param layer picture.Layer
---@param level boolean
function Pen:rules(places, layer, level)
  local area, paths, taken = self.area, {}, {}
  local from, to = level and area.left or area.top, level and area.right or area.bottom
  for _, at in ipairs(places) do
    paths[#paths + 1] = not taken[at // 1] and segment(level, at, from, to) or nil
    taken[at // 1] = true
  end
  local dash = layer.dashed and 4 or 0
  self.scene:paths(paths, { stroke = layer.colour, width = 1.2, dash = dash, gap = 3 })
  lists.append(self.labels.paths, paths)
end

---@param boxes picture.Box[]
---@param layer picture.Layer
function Pen:shades(boxes, layer) self.scene:boxes(boxes, tint(layer)) end

---@param layer picture.Layer
---@return canvas.Paint
local function shape_paint(layer)
  if layer.solid then return { fill = palette.mix(layer.colour, palette.paper, 0.15) } end
  return { fill = layer.colour, opacity = 0.3, stroke = layer.colour, width = 1 }
end

---@param boxes picture.Box[]
---@param layer picture.Layer
function Pen:boxes(boxes, layer)
  local paint = shape_paint(layer)
  for _, each in ipairs(boxes) do
    if layer.solid and each.bottom > each.top then
      -- A sliver of paper parts neighbours, and no rare bin is too low to see.
      each = box.grown(each, each.right - each.left > 4 and -0.5 or 0, 0)
      each.top = math.min(each.top, each.bottom - 1.5)
    end
    table.insert(self.labels.solids, each)
    self.scene:boxes({ each }, paint)
  end
end

---@param discs { x: number, y: number, radius: number }[]
---@param layer picture.Layer
function Pen:discs(discs, layer)
  local paint = shape_paint(layer)
  self.scene:add(function(on)
    for _, disc in ipairs(discs) do
      on:circle(disc.x, disc.y, math.max(disc.radius, 1))
      on:paint(paint)
    end
  end)
end

---@return integer columns, integer rows
function Pen:most_tiles()
  local area = self.area
  return math.floor((area.right - area.left) / SMALLEST_TILE),
    math.floor((area.bottom - area.top) / SMALLEST_TILE)
end

---@param tiles picture.Tiles
function Pen:tiles(tiles) heatmap.tiles(self.scene, self.area, tiles) end

---@param text string
---@return number width, number height
function Pen:measure(text)
  local width, height = canvas.measure(text, fonts.label)
  return width, height
end

---@param text string
---@param spots picture.Spot[]
---@param colour integer
---@param insist? boolean
function Pen:label(text, spots, colour, insist)
  table.insert(self.labels.wanted, { text = text, spots = spots, colour = colour, insist = insist })
end

---@param sentence string
function Pen:remark(sentence)
  local remarks = self.scene.remarks
  if not table.concat(remarks):find(sentence, 1, true) then remarks[#remarks + 1] = sentence end
end

return Pen
