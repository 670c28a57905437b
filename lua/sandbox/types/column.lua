---@meta sandbox.native.column
-- src/bind/column.c

---An array of doubles held in C. With labels, a cell is a position in that list, from 0.
---@class Column
---@operator len: integer
local Column = {}

---A column of missing values.
---@param length integer
---@return Column
function Column.new(length) end

---A column of any values; nil, null and NaN are missing.
---@param list any[]
---@param length? integer
---@return Column
function Column.from(list, length) end

---The cell's label or number, or nil. A whole number comes back as an integer.
---@param row integer
---@return any
function Column:get(row) end

---@param row integer
---@param number number?
function Column:set(row, number) end

---Every cell, with null for the missing.
---@return any[]
function Column:list() end

---@return any[]?
function Column:labels() end

---@param labels any[]?
---@return Column self
function Column:set_labels(labels) end

---Has whole numbers of 1e10 or more come back as floats, if any of them was given as one.
---@param list any[] what the column was made from
---@return Column self
function Column:keep_floats(list) end

---A copy, by default of all rows.
---@param first? integer
---@param last? integer
---@return Column
function Column:slice(first, last) end

---The cells at the given rows; a row that does not exist gives a missing value.
---@param rows Column
---@param base? integer the number of the first row, 1 by default
---@return Column
function Column:take(rows, base) end

---This column's values, each `run` times over, repeated up to `length`.
---@param length integer
---@param run? integer
---@return Column
function Column:cycle(length, run) end

---The row numbers in sorted order: stable, with the missing last.
---@param descending? boolean
---@return Column
function Column:order(descending) end

---Deals `count` rows, which this column holds one after another, into `columns` from row `first`.
---@param columns Column[]
---@param first integer
---@param count integer
function Column:scatter(columns, first, count) end

---Overwrites the rows from `first` on.
---@param first integer
---@param part Column
function Column:paste(first, part) end

---The doubles as they lie in memory.
---@return string
function Column:bytes() end

---@param bytes string as `bytes` gave for a column of this length
function Column:set_bytes(bytes) end

return Column
