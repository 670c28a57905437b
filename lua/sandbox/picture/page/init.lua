-- Lays a figure out from the top down. The page is as tall as its content needs.
local Pen = require "sandbox.picture.page.pen"
local Plot = require "sandbox.picture.page.plot"
local Scene = require "sandbox.picture.page.scene"
local box = require "sandbox.picture.box"
local canvas = require "sandbox.native.canvas"
local fail = require "sandbox.base.fail"
local fonts = require "sandbox.picture.page.fonts"
local layer = require "sandbox.picture.layer"

local page = {}

local NO_FONT = "cannot draw a picture, since no font was found; on Linux install "
  .. "fonts-wqy-microhei, and on Windows unpack the whole zip"

local MARGIN = 24
local COLUMN_GAP, ROW_GAP = 28, 18
local SWATCH_WIDTH, LEGEND_ROW, LEGEND_GAP, MOST_LEGEND_ROWS = 22, 20, 18, 5
local TALLEST = 16000

---@param scene picture.Scene
---@param text string
---@param font canvas.Font
---@param top number
---@return number bottom
local function paragraph(scene, text, font, top)
  local wrapped = Scene.font(font, { width = scene.width - 2 * MARGIN })
  return scene:text(text, wrapped, box.spot(MARGIN, top, 0, 0)).bottom
end

---@param scene picture.Scene
---@param entries picture.Entry[]
---@param top number
---@return number bottom
local function draw_legend(scene, entries, top)
  local font = Scene.font(fonts.legend, { width = 300 })
  local x, row = MARGIN, 1
  for index, entry in ipairs(entries) do
    local width = SWATCH_WIDTH + 6 + canvas.measure(entry.name, font)
    if x + width > scene.width - MARGIN then
      x, row = MARGIN, row + 1
    end
    local y = top + (row - 0.5) * LEGEND_ROW
    if row > MOST_LEGEND_ROWS then
      scene:text(("and %d more"):format(#entries - index + 1), font, box.spot(x, y, 0, 0.5))
      break
    end
    layer.draw_swatch(entry.layers, Pen.new(scene, box.new(x, y - 6, x + SWATCH_WIDTH, y + 6)))
    scene:text(entry.name, font, box.spot(x + SWATCH_WIDTH + 6, y, 0, 0.5))
    x = x + width + LEGEND_GAP
  end
  return top + row * LEGEND_ROW
end

---Plots are all as wide as each other, and those in a column line up.
---@param plots picture.Plot[]
---@param count integer
---@param width number of the page
---@return { left: number, right: number, plot_left: number }[] columns, number plot_width
local function share_width(plots, count, width)
  local before, after = {}, {}
  for index, plot in ipairs(plots) do
    local column = (index - 1) % count + 1
    before[column] = math.max(before[column] or 0, plot.left_room)
    after[column] = math.max(after[column] or 0, plot.right_room)
  end
  local free = width - 2 * MARGIN - (count - 1) * COLUMN_GAP
  for column = 1, count do
    free = free - before[column] - after[column]
  end
  local columns, left, plot_width = {}, MARGIN, math.max(free / count, 20)
  for column = 1, count do
    local right = left + before[column] + plot_width + after[column]
    columns[column] = { left = left, right = right, plot_left = left + before[column] }
    left = right + COLUMN_GAP
  end
  return columns, plot_width
end

---@param scene picture.Scene
---@param row picture.Plot[]
---@param columns { left: number, right: number, plot_left: number }[]
---@param plot_width number
---@param top number
---@return number bottom
local function draw_row(scene, row, columns, plot_width, top)
  local titles, captions, bottom = 0, 0, top
  for index, plot in ipairs(row) do
    local title, caption = plot:headroom(columns[index].right - columns[index].left)
    titles, captions = math.max(titles, title), math.max(captions, caption)
  end
  for index, plot in ipairs(row) do
    local column = columns[index]
    plot:place(
      column.plot_left,
      top + titles + captions,
      plot_width,
      column.plot_left - column.left
    )
    bottom = math.max(bottom, plot:draw(scene, box.new(column.left, top, column.right, top)))
  end
  return bottom
end

---@param scene picture.Scene
---@param figure picture.Figure
---@param top number
---@return number bottom
local function draw_panels(scene, figure, top)
  local count, plots = figure.columns, {}
  local usual_height = #figure.panels == 1 and 330 or #figure.panels == count and 260 or 170
  local share = (scene.width - 2 * MARGIN - (count - 1) * COLUMN_GAP) / count
  for index, panel in ipairs(figure.panels) do
    local next_panel = figure.panels[index + 1]
    local names_row = next_panel and next_panel.hides_y and panel.y.categories
    plots[index] = Plot.new(panel, names_row and share * count * 0.8 or share, usual_height)
  end
  local columns, plot_width = share_width(plots, count, scene.width)
  for first = 1, #plots, count do
    local row = table.move(plots, first, math.min(first + count - 1, #plots), 1, {})
    top = draw_row(scene, row, columns, plot_width, top) + ROW_GAP
  end
  return top - ROW_GAP
end

---@param figure picture.Figure
---@return picture.Scene
function page.lay_out(figure)
  if not canvas.has_font() then fail.call(NO_FONT) end
  local scene = Scene.new(figure.width)
  local bottom = paragraph(scene, figure.title, fonts.title, MARGIN - 4)
  if figure.subtitle then bottom = paragraph(scene, figure.subtitle, fonts.subtitle, bottom + 6) end
  if figure.legend[1] then bottom = draw_legend(scene, figure.legend, bottom + 12) - 4 end
  bottom = draw_panels(scene, figure, bottom + 16)
  scene.remarks[#scene.remarks + 1] = figure.note
  if scene.remarks[1] then
    bottom = paragraph(scene, table.concat(scene.remarks, " "), fonts.note, bottom + 14)
  end
  scene.height = math.ceil(bottom + MARGIN - 4)
  if scene.height > TALLEST then
    fail.call("the picture would be %d pixels tall; the limit is %d", scene.height, TALLEST)
  end
  return scene
end

return page
