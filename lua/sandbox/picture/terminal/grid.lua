-- Rows of character cells, counted from 0, that become lines of text.
local palette = require "sandbox.picture.palette"
local text = require "sandbox.base.text"

---@class picture.Cell
---@field glyph string empty in the second half of a wide character
---@field colour? integer
---@field background? integer
---@field dots? integer the bits of a Braille pattern
---@field rank integer a cell gives way only to one of its own rank or higher

---@class picture.Grid
---@field columns integer
---@field rows integer
---@field has_colour boolean
---@field captioned? boolean its heatmap has the values written in
---@field cells table<integer, picture.Cell>
local Grid = { BACKDROP = 1, GUIDE = 2, DATA = 3, MARKER = 4, TEXT = 5, WIDTH = 8, HEIGHT = 16 }
Grid.__index = Grid

local DOT_BITS = { [0] = 0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80 }

---@param columns integer
---@param rows integer
---@param has_colour boolean
---@return picture.Grid
function Grid.new(columns, rows, has_colour)
  return setmetatable({ columns = columns, rows = rows, has_colour = has_colour, cells = {} }, Grid)
end

---The cell under a pixel. An edge belongs to the cell above it or to its right, within the grid.
---@param x number
---@param y number
---@return integer column, integer row
function Grid:locate(x, y)
  local column = math.floor(math.min(x + 0.01, self.columns * Grid.WIDTH - 0.01) / Grid.WIDTH)
  local row = math.floor(math.max(y - 0.01, 0) / Grid.HEIGHT)
  return math.max(column, 0), math.min(row, self.rows - 1)
end

---@param column integer
---@param row integer
---@return integer rank 0 if it is empty, and above all others outside the grid
function Grid:rank(column, row)
  if column < 0 or column >= self.columns or row < 0 or row >= self.rows then return 99 end
  local cell = self.cells[row * self.columns + column]
  return cell and cell.rank or 0
end

---@param column integer
---@param row integer
---@param cell picture.Cell
function Grid:put(column, row, cell)
  if self:rank(column, row) <= cell.rank then self.cells[row * self.columns + column] = cell end
end

---Sets one of the eight dots of a cell. Lines of one colour may share a cell.
---@param x number
---@param y number
---@param colour integer
function Grid:dot(x, y, colour)
  local across, down = math.floor(x / 4), math.floor(math.max(y - 0.01, 0) / 4)
  local column, row = across // 2, down // 4
  local old = self.cells[row * self.columns + column]
  local dots = (old and old.colour == colour and old.dots or 0)
    | DOT_BITS[down % 4 * 2 + across % 2]
  local glyph = utf8.char(0x2800 + dots)
  self:put(column, row, { glyph = glyph, dots = dots, colour = colour, rank = Grid.DATA })
end

---@param column integer
---@param row integer
---@param words string
---@param colour? integer
---@param background? integer
function Grid:write(column, row, words, colour, background)
  for offset = 0, text.width(words) - 1 do
    local cell = { glyph = offset == 0 and words or "", rank = Grid.TEXT }
    cell.colour, cell.background = colour, background
    self:put(column + offset, row, cell)
  end
end

---The nearest of the 256 colours that every terminal has.
---@param colour integer
---@return integer
local function colour_code(colour)
  local red, green, blue = colour >> 16, colour >> 8 & 0xff, colour & 0xff
  if math.max(red, green, blue) - math.min(red, green, blue) < 12 then
    return math.max(232, math.min(255, 232 + (green - 3) // 10))
  end
  local function level(channel) return channel < 48 and 0 or math.max(1, (channel - 35) // 40) end
  return 16 + 36 * level(red) + 6 * level(green) + level(blue)
end

---The terminal may be dark or light, so ink is its own colour and greys are one middle grey.
---@param cell picture.Cell?
---@return string
local function escape(cell)
  local colour = cell and cell.colour
  if cell and cell.background then
    local ink = palette.is_dark(cell.background) and 231 or 16
    return ("\27[38;5;%d;48;5;%dm"):format(ink, colour_code(cell.background))
  end
  if not colour or colour == palette.ink then return "\27[0m" end
  local is_grey = colour == palette.soft_ink or colour == palette.axis
  return ("\27[0;38;5;%dm"):format(is_grey and 244 or colour_code(colour))
end

---@param row integer
---@return string line with nothing after its last cell
function Grid:line(row)
  local first, last = row * self.columns, (row + 1) * self.columns - 1
  while last >= first and not self.cells[last] do
    last = last - 1
  end
  local plain = escape()
  local parts, current = {}, plain
  for index = first, last + 1 do
    local cell = index <= last and self.cells[index] or nil
    local wanted = self.has_colour and escape(cell) or plain
    parts[#parts + 1] = wanted ~= current and wanted or nil
    parts[#parts + 1] = cell and cell.glyph or index <= last and " " or nil
    current = wanted
  end
  return table.concat(parts)
end

return Grid
