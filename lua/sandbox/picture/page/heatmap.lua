-- The tiles of a heatmap and its colour bar, on a page.
local Scene = require "sandbox.picture.page.scene"
local box = require "sandbox.picture.box"
local canvas = require "sandbox.native.canvas"
local fonts = require "sandbox.picture.page.fonts"
local palette = require "sandbox.picture.palette"
local scale = require "sandbox.picture.scale"
local ticks = require "sandbox.picture.ticks"

local heatmap = {}

local BAR_GAP, BAR_WIDTH, BAR_HEIGHT, TICK_GAP, TICK_HEIGHT = 16, 12, 240, 6, 15
local HATCH_SPACING = 6
local PARTED_FROM = 12

---Whole pixels, since tiles that meet inside one would show a seam.
---@param from number
---@param to number
---@param count integer
---@return table<integer, number> edges from 0 to count
local function edges(from, to, count)
  local list = {}
  for index = 0, count do
    list[index] = math.floor(from + (to - from) * index / count + 0.5)
  end
  return list
end

---@param scene picture.Scene
---@param area picture.Box
local function hatch(scene, area)
  local height, paths = area.bottom - area.top, {}
  for x = area.left - height, area.right, HATCH_SPACING do
    paths[#paths + 1] = { x, area.bottom, x + height, area.top }
  end
  scene:paths(paths, { stroke = palette.axis, width = 0.8 })
end

---Paints one shape for each colour, in which a row of equal tiles is one rectangle.
---@param scene picture.Scene
---@param tiles picture.Tiles
---@param xs number[]
---@param ys number[]
local function fill(scene, tiles, xs, ys)
  local colours, boxes = {}, {}
  for row = 1, tiles.rows do
    local run, run_colour
    for column = 1, tiles.columns do
      local value = tiles.values[(row - 1) * tiles.columns + column]
      local colour = value and tiles.heat:colour(value)
      if colour and colour == run_colour then
        run.right = xs[column]
      elseif colour then
        run = box.new(xs[column - 1], ys[row - 1], xs[column], ys[row])
        if not boxes[colour] then
          colours[#colours + 1], boxes[colour] = colour, {}
        end
        table.insert(boxes[colour], run)
      end
      run_colour = colour
    end
  end
  for _, colour in ipairs(colours) do
    scene:boxes(boxes[colour], { fill = colour })
  end
end

---@param scene picture.Scene
---@param xs number[]
---@param ys number[]
local function part(scene, xs, ys)
  local paths = {}
  for column = 1, xs[1] - xs[0] >= PARTED_FROM and #xs - 1 or 0 do
    paths[#paths + 1] = { xs[column], ys[0], xs[column], ys[#ys] }
  end
  for row = 1, ys[1] - ys[0] >= PARTED_FROM and #ys - 1 or 0 do
    paths[#paths + 1] = { xs[0], ys[row], xs[#xs], ys[row] }
  end
  scene:paths(paths, { stroke = palette.paper, width = 1 })
end

---The largest type in which every caption fits its tile, if there is one.
---@param tiles picture.Tiles
---@param width number
---@param height number
---@return canvas.Font?
local function caption_font(tiles, width, height)
  local size = 12
  for tile = 1, tiles.columns * tiles.rows do
    if tiles.captions[tile] and size >= 9 then
      local wide, high = canvas.measure(tiles.captions[tile], { size = 12 })
      size = math.min(size, 12 * (width - 4) / wide, 12 * (height - 2) / high)
    end
  end
  return size >= 9 and { size = size // 0.5 * 0.5 } or nil
end

---@param scene picture.Scene
---@param tiles picture.Tiles
---@param xs number[]
---@param ys number[]
local function write_captions(scene, tiles, xs, ys)
  local font = caption_font(tiles, (xs[#xs] - xs[0]) / #xs, (ys[#ys] - ys[0]) / #ys)
  for tile = 1, font and tiles.columns * tiles.rows or 0 do
    local caption, value = tiles.captions[tile], tiles.values[tile]
    if font and caption then
      local row, column = (tile - 1) // tiles.columns, (tile - 1) % tiles.columns
      local x, y = (xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2
      local spot = box.spot(x, y, 0.5, 0.5)
      local colour = value == tiles.heat.centre and palette.soft_ink or palette.ink
      if not value then
        scene:boxes({ box.at(spot, canvas.measure(caption, font)) }, { fill = palette.paper })
      elseif palette.is_dark(tiles.heat:colour(value)) then
        colour = palette.paper
      end
      scene:text(caption, Scene.font(font, { colour = colour }), spot)
    end
  end
end

---@param scene picture.Scene
---@param area picture.Box
---@param tiles picture.Tiles
function heatmap.tiles(scene, area, tiles)
  local xs, ys =
    edges(area.left, area.right, tiles.columns), edges(area.top, area.bottom, tiles.rows)
  if tiles.has_gaps then hatch(scene, area) end
  fill(scene, tiles, xs, ys)
  part(scene, xs, ys)
  write_captions(scene, tiles, xs, ys)
end

---@param heat picture.Heat
---@param height number of the plot
---@return picture.Ticks
local function bar_ticks(heat, height) return heat:ticks(math.min(height, BAR_HEIGHT) / 26) end

---How much room the colour bar takes to the right of a plot.
---@param heat picture.Heat
---@param height number
---@return number
function heatmap.bar_room(heat, height)
  local widest = ticks.widest(
    bar_ticks(heat, height),
    function(text) return (canvas.measure(text, fonts.tick)) end
  )
  return BAR_GAP + BAR_WIDTH + TICK_GAP + widest
end

---@param scene picture.Scene
---@param heat picture.Heat
---@param area picture.Box the plot
function heatmap.bar(scene, heat, area)
  local left, top = area.right + BAR_GAP, area.top
  local right, height = left + BAR_WIDTH, math.min(area.bottom - top, BAR_HEIGHT)
  for y = 0, height - 1, 2 do
    -- Each strip runs to the bottom, under the next, so that no viewer shows seams.
    local colour = heat:colour(scale.value(heat, 1 - (y + 1) / height))
    scene:boxes({ box.new(left, top + y, right, top + height) }, { fill = colour })
  end
  local previous = math.huge
  for _, tick in ipairs(bar_ticks(heat, height)) do
    local y = top + height * (1 - scale.share(heat, tick.value))
    scene:paths({ { right, y, right + 3, y } }, { stroke = palette.axis })
    if previous - y >= TICK_HEIGHT then
      previous = y
      scene:text(tick.text, fonts.tick, box.spot(right + TICK_GAP, y, 0, 0.5))
    end
  end
end

return heatmap
