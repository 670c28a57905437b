---@meta
-- src/bind/csv.c

local csv = {}

---The rows of a delimited text that are not blank. `#sheet` counts them. Its memory is outside
---Lua's, so hold a large one in a `<close>` variable.
---@class Sheet
---@operator len: integer
local Sheet = {} -- luacheck: ignore 241

---Cuts text into cells. Spaces around an unquoted cell are dropped.
---@param text string
---@param delimiter string one character
---@param max_rows? integer stop after this many
---@return Sheet sheet the rows up to any broken one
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

---One cell from each of the given rows; "" where a row is too short.
---@param rows integer[]
---@param column integer
---@param numbers? boolean give cells that are the same number in every country as numbers
---@return (string|number)[]
function Sheet:column(rows, column, numbers) end

return csv
