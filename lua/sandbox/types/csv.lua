---@meta sandbox.native.csv
-- src/bind/csv.c

local csv = {}

---Cuts text into cells. Spaces around an unquoted cell are dropped.
---@param text string with no zero byte
---@param delimiter string one character
---@param max_rows? integer stop after this many
---@return input.Sheet sheet the rows up to any broken one
---@return integer? broken_line where a row with unmatched quotes starts
function csv.split(text, delimiter, max_rows) end

return csv
