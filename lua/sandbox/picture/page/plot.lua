-- One panel on a page. Its height settles its y ticks, they its margin, and that its width.
local Pen = require "sandbox.picture.page.pen"
local Scene = require "sandbox.picture.page.scene"
local axes = require "sandbox.picture.page.axes"
local box = require "sandbox.picture.box"
local canvas = require "sandbox.native.canvas"
local fonts = require "sandbox.picture.page.fonts"
local heatmap = require "sandbox.picture.page.heatmap"
local ticks = require "sandbox.picture.ticks"

---@class picture.Plot
---@field panel picture.Panel
---@field height number
---@field left_room number for the y axis
---@field right_room number for a colour bar
---@field area picture.Box
---@field x fun(value: number): number
---@field y fun(value: number): number
---@field x_ticks picture.Ticks
---@field y_ticks picture.Ticks
---@field x_style picture.TickStyle
---@field y_font canvas.Font
local Plot = {}
Plot.__index = Plot

local TALLEST_EQUAL = 560
local CAPTION_HEIGHT = 27

---Rows are roomy while they are few. Names may then make the plot tall; numbers thin out instead.
---@param axis picture.Axis
---@return number
local function height_of_rows(axis)
  local count, bar_count = #axis.categories, axis.bar_count or 1
  local roomy = axis.flush and 40 or math.max(32, 18 * bar_count + 12)
  local tight = axis.ordered and 0 or bar_count > 1 and 11 * bar_count + 4 or 18
  return math.max(
    axis.flush and 96 or 48,
    math.min(count * roomy, 400),
    math.min(count * tight, 1200)
  )
end

---@param panel picture.Panel
---@return number
local function aspect(panel) return (panel.y.high - panel.y.low) / (panel.x.high - panel.x.low) end

---@param panel picture.Panel
---@param width number roughly what the panel will get
---@param usual_height number
---@return picture.Plot
function Plot.new(panel, width, usual_height)
  local height = panel.height or panel.y.categories and height_of_rows(panel.y) or usual_height
  if panel.equal then
    height = math.max(40, math.min((width - 30) * aspect(panel), panel.height or TALLEST_EQUAL))
  end
  local plot = setmetatable({ panel = panel, height = math.floor(height) }, Plot)
  local label_width
  plot.y_ticks, plot.y_font, label_width = axes.upright_ticks(panel, plot.height, width * 0.3)
  plot.left_room = panel.hides_y and 0 or label_width + axes.LABEL_GAP
  plot.right_room = panel.heat and heatmap.bar_room(panel.heat, plot.height) or 0
  return plot
end

---The margins inside the two ends of an axis, where labels and the values of bars need room.
---@param axis picture.Axis
---@param length number
---@param upright? boolean
---@return number from, number to
local function insets(axis, length, upright)
  if axis.categories then return 0, 0 end
  local captions, room = axis.caption_width, 10
  if captions then room = upright and 18 or 7 * captions + 10 end
  room = math.min(room, length / 3)
  local low = (axis:starts_at_ground() or upright and not captions) and 0 or room
  if axis.reverse then return room, low end
  return low, room
end

---@param left number
---@param top number
---@param width number
---@param margin number between the panel's edge and `left`
function Plot:place(left, top, width, margin)
  local panel, height = self.panel, self.height
  local x_from, x_to = insets(panel.x, width)
  local y_from, y_to = insets(panel.y, height, true)
  if panel.equal then
    x_from, x_to, y_from, y_to = 0, 0, 0, 0
    width = math.max(1, math.min(width, height / aspect(panel)))
    height = math.max(1, math.min(height, width * aspect(panel)))
  end
  self.area = box.new(left // 1, top // 1, (left + width) // 1, (top + height) // 1)
  local area = self.area
  self.x_ticks, self.x_style = axes.level_ticks(panel.x, area.right - area.left - x_from - x_to)
  if self.x_style.slanted and not (panel.x.flush or panel.x.reverse or panel.equal) then
    x_from = axes.indent(self.x_ticks, width, margin)
  end
  self.x = ticks.scale(panel.x, self.x_ticks, area.left + x_from, area.right - x_to)
  self.y = ticks.scale(panel.y, self.y_ticks, area.bottom - y_from, area.top + y_to)
end

---@param width number
---@return number title, number captions their heights, which add up to the room above the plot
function Plot:headroom(width)
  local panel = self.panel
  local font = Scene.font(fonts.panel, { width = width })
  local title = panel.title and select(2, canvas.measure(panel.title, font)) + 6 or 0
  local captioned = panel.y.label and not panel.hides_y or panel.heat and panel.heat.label
  return title, captioned and CAPTION_HEIGHT or 6
end

---The y axis and the colour bar are named above themselves, where any script reads easily.
---@param scene picture.Scene
---@param cell picture.Box
function Plot:write_headings(scene, cell)
  local panel, width = self.panel, cell.right - cell.left
  if panel.title then
    local font = Scene.font(fonts.panel, { width = width })
    scene:text(panel.title, font, box.spot(cell.left, cell.top, 0, 0))
  end
  local y_label, heat_label = not panel.hides_y and panel.y.label, panel.heat and panel.heat.label
  local font = Scene.font(fonts.axis, { width = y_label and heat_label and width / 2 - 8 or width })
  local top = self.area.top - CAPTION_HEIGHT
  if y_label then scene:text(y_label, font, box.spot(cell.left, top, 0, 0)) end
  if heat_label then scene:text(heat_label, font, box.spot(cell.right, top, 1, 0)) end
end

---@param scene picture.Scene
function Plot:draw_layers(scene)
  local pen = Pen.new(scene, self.area, self.x, self.y)
  -- A line along the very edge keeps its full width, unless a frame is drawn there.
  pen.limit = (self.panel.equal or self.panel.heat) and self.area or box.grown(self.area, 1, 1)
  scene:clip(pen.limit)
  for _, layer in ipairs(self.panel.layers) do
    layer.kind.draw(layer, pen)
  end
  scene:clip()
  pen.labels:draw(scene)
end

---Call after `place`.
---@param scene picture.Scene
---@param cell picture.Box the panel's share of the page, whose bottom is not yet known
---@return number bottom
function Plot:draw(scene, cell)
  local panel, area = self.panel, self.area
  self:write_headings(scene, cell)
  axes.grid(scene, self)
  self:draw_layers(scene)
  if panel.heat then heatmap.bar(scene, panel.heat, area) end
  if not panel.hides_y then axes.label_upright(scene, self) end
  if panel.hides_x then return area.bottom end
  local bottom = axes.label_level(scene, self, cell)
  if panel.x.label then
    local font = Scene.font(fonts.axis, { width = math.max(area.right - area.left, 40) })
    bottom = scene:text(panel.x.label, font, box.spot(box.centre(area), bottom + 7, 0.5, 0)).bottom
  end
  return bottom
end

return Plot
