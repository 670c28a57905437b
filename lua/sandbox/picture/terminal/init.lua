-- Lays a figure out as lines of text. Panels are always stacked.
local Grid = require "sandbox.picture.terminal.grid"
local Pen = require "sandbox.picture.terminal.pen"
local Plot = require "sandbox.picture.terminal.plot"
local box = require "sandbox.picture.box"
local heatmap = require "sandbox.picture.terminal.heatmap"
local layer = require "sandbox.picture.layer"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local terminal = {}

---@alias picture.Screen { columns: integer, rows: integer, colour: boolean }
---@alias picture.Key { swatch: picture.Grid?, name: string }

local NARROWEST, WIDEST = 24, 140
local FEWEST_ROWS, MOST_ROWS = 7, 21
-- The axis, its labels, the y label, the footnote and the next prompt.
local OTHER_ROWS = 6

---Breaks at a space where there is one, and otherwise anywhere, as Chinese does.
---@param paragraph string?
---@param width integer
---@return string[]
local function wrap(paragraph, width)
  local lines, rest = {}, paragraph or ""
  while text.width(rest) > width do
    local head = text.clip(rest, width + 1):gsub("…$", "")
    head = text.width(head) > width and text.clip(rest, width):gsub("…$", "") or head
    head = rest:sub(1, #head + 1):match "^(.*%S) " or head
    lines[#lines + 1], rest = head, rest:sub(#head + 1):gsub("^ +", "")
  end
  lines[#lines + 1] = rest ~= "" and rest or nil
  return lines
end

---@param keys picture.Key[]
---@param width integer
---@return string[]
local function key_lines(keys, width)
  local lines, used = {}, width
  for _, key in ipairs(keys) do
    local swatch = key.swatch and key.swatch:line(0):gsub("^ ", "") .. " " or ""
    local name = text.clip(key.name, width - 4)
    local needed = (key.swatch and key.swatch.columns + 1 or 0) + text.width(name)
    if used + 2 + needed > width then
      lines[#lines + 1], used = swatch .. name, needed
    else
      lines[#lines], used = lines[#lines] .. "  " .. swatch .. name, used + 2 + needed
    end
  end
  return lines
end

---@param entry picture.Entry
---@param has_colour boolean
---@return picture.Key
local function key_of(entry, has_colour)
  local pen = Pen.new(Grid.new(3, 1, has_colour), {})
  pen.area = box.grown(pen.area, -0.1, -0.1)
  layer.draw_swatch(entry.layers, pen)
  return { swatch = pen.grid, name = entry.name }
end

---@param figure picture.Figure
---@param screen picture.Screen
---@return string[]
local function heading(figure, screen)
  local title = lists.map(
    wrap(figure.title, screen.columns),
    function(line) return screen.colour and "\27[1m" .. line .. "\27[0m" or line end
  )
  local keys = lists.map(figure.legend, function(entry) return key_of(entry, screen.colour) end)
  return lists.join(title, wrap(figure.subtitle, screen.columns), key_lines(keys, screen.columns))
end

---@param figure picture.Figure
---@param screen picture.Screen
---@return string
function terminal.render(figure, screen)
  local width = math.max(NARROWEST, math.min(screen.columns, WIDEST))
  screen = lists.merge(screen, { columns = width })
  local lines, remarks = heading(figure, screen), {}
  local rows = (screen.rows - #lines) // #figure.panels - OTHER_ROWS
  rows = math.max(FEWEST_ROWS, math.min(rows, MOST_ROWS))
  local plots = lists.map(figure.panels, function(panel) return Plot.new(panel, width, rows) end)
  local margin = math.max(table.unpack(lists.pluck(plots, "margin")))
  for index, plot in ipairs(plots) do
    local panel, body = plot.panel, plot:draw(screen, margin, remarks)
    local above = lists.join(wrap(panel.title, width), wrap(panel.y.label, width))
    local below = panel.heat and key_lines(heatmap.key(panel.heat, plot.grid), width) or {}
    lines = lists.join(lines, { index > 1 and "" or nil }, above, body, below)
  end
  remarks[#remarks + 1] = figure.note
  return table.concat(lists.join(lines, wrap(table.concat(remarks, " "), width)), "\n")
end

return terminal
