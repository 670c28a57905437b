---@meta sandbox.native.sheet
-- src/bind/sheet.c

---@class SheetModule
---@field widest_row integer a row of more cells is cut short, at one more
local sheet = {}

---The rows of a table that are not blank. `#sheet` counts them. Its memory is outside Lua's, so
---hold a large one in a `<close>` variable. Closing drops the cells, and keeps the rows' places.
---@class input.Sheet
---@operator len: integer
local Sheet = {} -- luacheck: ignore 241

---An empty sheet, for the cells of a workbook.
---@return input.Sheet
function sheet.new() end

---@param number integer the row's, as the workbook counts
---@param values table<integer, number|string>
---@param width integer
---@return boolean fits false once the sheet holds 1 GiB
function Sheet:add(number, values, width) end

---Keeps only the cells in a range, whose left column becomes the first.
---@param top integer
---@param left integer
---@param bottom integer
---@param right integer
function Sheet:crop(top, left, bottom, right) end

---Takes rows out; later ones move up.
---@param rows table<integer, true>
function Sheet:remove(rows) end

---What can be known of a row without making strings of its cells.
---@class input.Outline
---@field number integer as a spreadsheet counts rows
---@field line integer where it starts in delimited text
---@field start integer its first byte there
---@field width integer its number of cells
---@field starts_quoted boolean

---@param row integer
---@return input.Outline
function Sheet:outline(row) end

---@param row integer
---@return string[] cells
function Sheet:row(row) end

---The rows whose cell in a column is "filled", or "marked" with a # at its start; those so "wide"
---that they reach the column; or those that come "after gap" in the rows' numbers.
---@param test "filled"|"marked"|"wide"|"after gap"
---@param column integer
---@param most? integer
---@return integer[]
function Sheet:select(test, column, most) end

---A column's cells, with null for the empty. "numbers" converts every cell that is one. "plain"
---converts only -12, 0.25 and the like, and nothing in a column with a code such as 007. "fitting"
---is "numbers" for a column of delimited text that holds nothing else, and otherwise "plain".
---@param column integer
---@param mode "text"|"numbers"|"plain"|"fitting"
---@return any[]? cells
---@return integer? row instead, the first whose number is in doubt
function Sheet:column(column, mode) end

---A cell's value with a point as the decimal mark, and with a comma.
---@param cell string
---@return number? with_point
---@return number? with_comma
function sheet.readings(cell) end

return sheet
