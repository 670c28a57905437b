---@meta sandbox.native.canvas
-- A page that ends as the bytes of a file; src/draw/canvas.h has the details. Lengths are pixels
-- from the top left corner, and colours are 0xRRGGBB.

---@class canvas.Font
---@field size number
---@field colour? integer
---@field bold? boolean
---@field align? "left"|"centre"|"right" of several lines with each other
---@field width? number wrap or shorten the text to this width
---@field lines? integer the most lines to wrap into (1)

---@class canvas.Paint
---@field fill? integer
---@field opacity? number of the fill (1)
---@field stroke? integer
---@field width? number of the stroke (1)
---@field dash? number
---@field gap? number

---@class canvas.Canvas
local Canvas = {} -- luacheck: ignore 241

---Adds straight lines to the outline.
---@param points number[] x, y, x, y, ...
---@param closed? boolean
function Canvas:path(points, closed) end

---Adds a circle to the outline.
---@param x number
---@param y number
---@param radius number
function Canvas:circle(x, y, radius) end

---Fills and strokes the outline, and forgets it.
---@param paint canvas.Paint
function Canvas:paint(paint) end

---@param left number
---@param top number
---@param right number
---@param bottom number
function Canvas:clip(left, top, right, bottom) end

function Canvas:unclip() end

---@param text string
---@param font canvas.Font
---@param left number
---@param top number
---@param radians? number clockwise about the top left corner
function Canvas:text(text, font, left, top, radians) end

---Ends the drawing.
---@return string bytes
function Canvas:finish() end

local canvas = {}

---@param format "svg"|"png"|"pdf"
---@param width integer
---@param height integer
---@param title string
---@return canvas.Canvas
function canvas.new(format, width, height, title) end

---Without any, no text may be measured or drawn.
---@return boolean
function canvas.has_font() end

---@param text string
---@param font canvas.Font
---@return number width
---@return number height
---@return boolean shortened
---@return integer missing_glyphs
function canvas.measure(text, font) end

return canvas
