-- One panel in the terminal: a grid of characters with its axes beside and below it.
local Grid = require "sandbox.picture.terminal.grid"
local Pen = require "sandbox.picture.terminal.pen"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"
local ticks = require "sandbox.picture.ticks"
local wording = require "sandbox.picture.wording"

---@class picture.TerminalPlot
---@field panel picture.Panel
---@field rows integer
---@field y_ticks picture.Ticks
---@field margin integer the width of the y axis's labels
---@field grid picture.Grid once drawn
local Plot = {}
Plot.__index = Plot

local WIDTH, HEIGHT = Grid.WIDTH, Grid.HEIGHT
local MOST_NAMED_ROWS = 100
local MOST_EQUAL_ROWS = 15
local LONGEST_NAME = 14

---Named rows each get a line, even if the picture must then scroll.
---@param axis picture.Axis
---@param most_rows integer
---@return picture.Ticks, integer rows
local function category_rows(axis, most_rows)
  local bar_count = axis.bar_count or 1
  local wanted = math.max(#axis.categories, 1) * (bar_count > 1 and bar_count + 1 or 1)
  local rows = math.min(wanted, axis.ordered and most_rows or MOST_NAMED_ROWS)
  return ticks.thinned(axis, rows < wanted and rows / 2 or rows), rows
end

---Stretches the range so that ticks fall on rows, evenly.
---@param axis picture.Axis
---@param most_rows integer
---@return picture.Ticks, integer rows
local function number_rows(axis, most_rows)
  local chosen = ticks.round(axis, most_rows / 2, true)
  if not chosen[2] or axis.is_log then return chosen, most_rows end
  local first, step = chosen[1].value, chosen[2].value - chosen[1].value
  local row = step / math.max(1, (most_rows - 1) * (step / (chosen.high - chosen.low)) // 1)
  local below = math.ceil((first - chosen.low) / row - 1e-6)
  local above = math.ceil((chosen.high - first) / row - 1e-6)
  below = below + (axis.caption_width and axis.low < 0 and 1 or 0)
  chosen.low, chosen.high = first - below * row, first + above * row
  return chosen, below + above + 1
end

---@param panel picture.Panel
---@param columns integer of the screen
---@param most_rows integer
---@return picture.TerminalPlot
function Plot.new(panel, columns, most_rows)
  local plot = setmetatable({ panel = panel }, Plot)
  if panel.equal then
    local aspect = (panel.y.high - panel.y.low) / (panel.x.high - panel.x.low)
    most_rows = math.floor(math.max(3, math.min(MOST_EQUAL_ROWS, (columns - 8) * aspect / 2)))
  end
  plot.y_ticks, plot.rows = (panel.y.categories and category_rows or number_rows)(
    panel.y,
    most_rows
  )
  plot.margin = math.min(ticks.widest(plot.y_ticks, text.width), columns // 3) --[[@as integer]]
  return plot
end

---Bars rise from the edge of a row; anything else is centred in its row.
---@return fun(value: number): number
function Plot:y_scale()
  local axis, bottom = self.panel.y, self.rows * HEIGHT
  local from, to = bottom - HEIGHT / 2, HEIGHT / 2
  if axis.categories then
    from, to = bottom, 0
  elseif axis.grounded then
    from, to = bottom, HEIGHT
  end
  return ticks.scale(axis, self.y_ticks, from, to)
end

---@param columns integer
---@return picture.Ticks, fun(value: number): number
function Plot:x_scale(columns)
  local axis = self.panel.x
  local room = axis.caption_width and math.min(axis.caption_width + 2, columns // 3) or 0.5
  local before = axis.categories and 0 or axis:starts_at_ground() and 0 or room
  local from, to = before * WIDTH, (columns - (axis.categories and 0 or room)) * WIDTH
  local longest = math.huge
  if axis.categories then
    local slot = columns // math.max(#axis.categories, 1)
    longest = slot > 8 and slot - 2 or LONGEST_NAME
  end
  local chosen = ticks.across(
    axis,
    to - from,
    function(name) return (math.min(text.width(name), longest) + 2) * WIDTH end
  )
  for _, tick in ipairs(chosen) do
    tick.text = wording.shorten(tick.text, math.min(longest, columns) --[[@as integer]])
  end
  return chosen, ticks.scale(axis, chosen, from, to)
end

---@param pen picture.TerminalPen
---@param margin integer
---@return string[]
function Plot:body(pen, margin)
  local names, lines = {}, {}
  for _, tick in ipairs(self.y_ticks) do
    names[select(2, self.grid:locate(0, pen.y(tick.value)))] =
      wording.shorten(tick.text, self.margin)
  end
  for row = 0, self.rows - 1 do
    local edge = names[row] and " ┤" or " │"
    lines[row + 1] = text.pad(names[row] or "", margin, "right") .. edge .. self.grid:line(row)
  end
  return lines
end

---@param pen picture.TerminalPen
---@param chosen picture.Ticks
---@param margin integer
---@return string[]
function Plot:x_axis(pen, chosen, margin)
  local start, columns = margin + 2, self.grid.columns
  local axis = Grid.new(start + columns, 3, false)
  for column = -1, columns - 1 do
    axis:write(start + column, 0, column < 0 and "└" or "─")
  end
  for _, tick in ipairs(chosen) do
    local column, width = start + self.grid:locate(pen.x(tick.value), 0), text.width(tick.text)
    local left = math.max(1, math.min(column - width // 2, start + columns - width))
    local is_free = true
    for other = left - 1, math.min(left + width, start + columns - 1) do
      is_free = is_free and axis:rank(other, 1) == 0
    end
    axis:write(column, 0, "┬")
    if is_free then axis:write(left, 1, tick.text) end
  end
  local label = text.clip(self.panel.x.label or "", columns)
  axis:write(start + (columns - text.width(label)) // 2, 2, label)
  return { axis:line(0), axis:line(1), label ~= "" and axis:line(2) or nil }
end

---@param screen picture.Screen
---@param margin integer the widest of any panel, so that all line up
---@param remarks string[]
---@return string[] lines
function Plot:draw(screen, margin, remarks)
  local panel, columns = self.panel, screen.columns - margin - 2
  if panel.equal then
    local span = (panel.x.high - panel.x.low) / (self.y_ticks.high - self.y_ticks.low)
    columns = math.floor(math.max(2, math.min(columns, span * (self.rows - 1) * 2 + 1.5)))
  end
  self.grid = Grid.new(columns, self.rows, screen.colour)
  local pen = Pen.new(self.grid, remarks)
  local x_ticks, x = self:x_scale(columns)
  pen.x, pen.y = x, self:y_scale()
  for _, layer in ipairs(panel.layers) do
    layer.kind.draw(layer, pen)
  end
  pen:write_labels()
  return lists.join(self:body(pen, margin), self:x_axis(pen, x_ticks, margin))
end

return Plot
