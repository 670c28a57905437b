-- Sets labels inside a plot, each at whichever of its spots hides least of the drawing.
local Scene = require "sandbox.picture.page.scene"
local box = require "sandbox.picture.box"
local canvas = require "sandbox.native.canvas"
local fonts = require "sandbox.picture.page.fonts"
local palette = require "sandbox.picture.palette"
local trace = require "sandbox.picture.trace"

---@class picture.Labels
---@field area picture.Box
---@field wanted { text: string, spots: picture.Spot[], colour: integer, insist: boolean? }[]
---@field paths number[][] lines that are better left uncovered
---@field solids picture.Box[] as are these
---@field markers picture.Box[] only an insistent label may cover one
---@field costs table<integer, number> of covering each square of the plot
local Labels = {}
Labels.__index = Labels

local SQUARE = 2
local ROW = 1 << 16
local MARKER_COST = 10000
local TOLERABLE_COST = 16 -- About one line, crossing once.

---@param area picture.Box
---@return picture.Labels
function Labels.new(area)
  local labels = { area = area, wanted = {}, paths = {}, solids = {}, markers = {}, costs = {} }
  return setmetatable(labels, Labels)
end

---Calls `visit` with each square of the plot that `part` touches.
---@param part picture.Box
---@param visit fun(square: number)
function Labels:squares(part, visit)
  local area, min, max = self.area, math.min, math.max
  for row = max(part.top, area.top) // SQUARE, min(part.bottom, area.bottom) // SQUARE do
    for column = max(part.left, area.left) // SQUARE, min(part.right, area.right) // SQUARE do
      visit(row * ROW + column)
    end
  end
end

function Labels:survey()
  for _, path in ipairs(self.paths) do
    trace.walk(path, SQUARE, function(x, y) self.costs[y // SQUARE * ROW + x // SQUARE] = 1 end)
  end
  for _, group in ipairs { { self.solids, 1 }, { self.markers, MARKER_COST } } do
    local function charge(square) self.costs[square] = group[2] end
    for _, part in ipairs(group[1]) do
      self:squares(part, charge)
    end
  end
end

---@param part picture.Box
---@param placed picture.Box[]
---@param spacing number to keep from other labels in a row
---@return number
function Labels:cost(part, placed, spacing)
  local area = box.grown(self.area, 0, 1)
  if not (box.holds(area, part.left, part.top) and box.holds(area, part.right, part.bottom)) then
    return math.huge
  end
  for _, other in ipairs(placed) do
    if box.overlap(box.grown(part, spacing, -0.01), other) then return math.huge end
  end
  local total = 0
  self:squares(
    box.grown(part, 0, -1),
    function(square) total = total + (self.costs[square] or 0) end
  )
  return total
end

---@param wanted table
---@param placed picture.Box[]
---@return picture.Box? best, number cost
function Labels:best_place(wanted, placed)
  local width, height = canvas.measure(wanted.text, fonts.label)
  local best, least = nil, wanted.insist and math.huge or TOLERABLE_COST
  for _, spot in ipairs(wanted.spots) do
    local part = box.at(spot, width, height)
    local cost = self:cost(part, placed, wanted.insist and 2 or 8)
    if cost < least then
      best, least = part, cost
    end
  end
  return best, least
end

---Draws the labels that have room, those that insist first.
---@param scene picture.Scene
function Labels:draw(scene)
  if self.wanted[1] then self:survey() end
  local placed = {}
  for _, insist in ipairs { true, false } do
    for _, wanted in ipairs(self.wanted) do
      local part, cost
      if (wanted.insist or false) == insist then
        part, cost = self:best_place(wanted, placed)
      end
      if part then
        placed[#placed + 1] = part
        if cost > 0 then
          scene:boxes({ box.grown(part, 2, 0) }, { fill = palette.paper, opacity = 0.85 })
        end
        -- A colour that suits a marker is too light for small type.
        local font =
          Scene.font(fonts.label, { colour = palette.mix(wanted.colour, palette.ink, 0.3) })
        scene:text(wanted.text, font, box.spot(part.left, part.top, 0, 0))
      end
    end
  end
end

return Labels
