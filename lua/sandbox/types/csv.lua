---@meta sandbox.native.csv
-- src/bind/csv.c

---@class Csv
---@field widest_row integer a row of more cells is cut short, at one more
local csv = {}

---The rows of a delimited text that are not blank. `#sheet` counts them. Its memory is outside
---Lua's, so hold a large one in a `<close>` variable.
---@class input.Sheet
---@operator len: integer
local Sheet = {} -- luacheck: ignore 241

---Cuts text into cells. Spaces around an unquoted cell are dropped.
---@param text string
---@param delimiter string one character
---@param max_rows? integer stop after this many
---@return input.Sheet sheet the rows up to any broken one
---@return integer? broken_line where a row with unmatched quotes starts
function csv.split(text, delimiter, max_rows) end

---What can be known of a row without making strings of its cells.
---@param row integer
---@return integer line where the row starts in the text
---@return integer width its number of cells
---@return boolean marked whether its first cell starts with #
---@return boolean quoted whether its first cell is in quotes
function Sheet:outline(row) end

---@param row integer
---@return string[] cells
function Sheet:row(row) end

---The rows that start with # or have more than `width` cells.
---@param width integer
---@return integer[]
function Sheet:unusual(width) end

---Takes rows out; later ones move up.
---@param rows table<integer, true>
function Sheet:remove(rows) end

---@return Column lines where each row starts
function Sheet:lines() end

---A column's cells, with null for the empty. "numbers" converts every cell that is one. "plain"
---converts only -12, 0.25 and the like, and nothing in a column with a code such as 007. "fitting"
---is "numbers" for a column that holds nothing else, and otherwise "plain".
---@param column integer
---@param mode "text"|"numbers"|"plain"|"fitting"
---@return any[]? cells
---@return integer? row instead, the first whose number is in doubt
function Sheet:column(column, mode) end

---A cell's value with a point as the decimal mark, and with a comma.
---@param cell string
---@return number? with_point
---@return number? with_comma
function csv.readings(cell) end

return csv
