-- A page as a list of marks, made once and then played onto a canvas of each format.
local box = require "sandbox.picture.box"
local canvas = require "sandbox.native.canvas"

---@class picture.Scene
---@field width integer
---@field height integer
---@field marks fun(on: canvas.Canvas)[]
---@field texts { text: string, corners: number[], shortened: boolean }[] where all the text lies
---@field remarks string[] what layers have to add to the footnote
---@field undrawable? string the first text with a character that no font has
local Scene = {}
Scene.__index = Scene

---@param width integer
---@return picture.Scene
function Scene.new(width)
  return setmetatable({ width = width, height = 0, marks = {}, texts = {}, remarks = {} }, Scene)
end

---@param font canvas.Font
---@param changes table
---@return canvas.Font
function Scene.font(font, changes) return setmetatable(changes, { __index = font }) end

---@param mark fun(on: canvas.Canvas)
function Scene:add(mark) self.marks[#self.marks + 1] = mark end

---Paints paths as one shape, which is closed if it has a fill.
---@param paths number[][]
---@param paint canvas.Paint
function Scene:paths(paths, paint)
  if paths[1] then
    self:add(function(on)
      for _, path in ipairs(paths) do
        on:path(path, paint.fill ~= nil)
      end
      on:paint(paint)
    end)
  end
end

---@param boxes picture.Box[]
---@param paint canvas.Paint
function Scene:boxes(boxes, paint)
  local paths = {}
  for index, each in ipairs(boxes) do
    paths[index] = box.path(each)
  end
  self:paths(paths, paint)
end

---@param area? picture.Box nil lifts the limit
function Scene:clip(area)
  self:add(function(on)
    if area then
      on:clip(area.left, area.top, area.right, area.bottom)
    else
      on:unclip()
    end
  end)
end

---@param text string
---@param font canvas.Font
---@param spot picture.Spot
---@param radians? number clockwise about the spot
---@return picture.Box area before it is turned
function Scene:text(text, font, spot, radians)
  local width, height, shortened, missing = canvas.measure(text, font)
  local area = box.at(spot, width, height)
  local corners, cos, sin = box.path(area), math.cos(radians or 0), math.sin(radians or 0)
  for index = 1, #corners, 2 do
    local x, y = corners[index] - spot.x, corners[index + 1] - spot.y
    corners[index], corners[index + 1] = spot.x + x * cos - y * sin, spot.y + x * sin + y * cos
  end
  self.undrawable = self.undrawable or missing > 0 and text or nil
  self.texts[#self.texts + 1] = { text = text, corners = corners, shortened = shortened }
  self:add(function(on) on:text(text, font, corners[1], corners[2], radians) end)
  return area
end

---@param format "svg"|"png"|"pdf"
---@param title string
---@return string bytes
function Scene:render(format, title)
  local on = canvas.new(format, self.width, self.height, title)
  for _, mark in ipairs(self.marks) do
    mark(on)
  end
  return on:finish()
end

return Scene
