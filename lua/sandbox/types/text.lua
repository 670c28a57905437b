---@meta sandbox.native.text
-- src/bind/text.c

local text = {}

---How many terminal cells a string takes.
---@param value string
---@return integer
function text.width(value) end

---A short text that reads back as exactly this number.
---@param number number
---@return string
function text.exact(number) end

---@class RowLayout
---@field [integer] { column: Column, before: string, labels: string[]? }
---@field missing string stands for a missing value
---@field after string ends each row
---@field between string stands before each row but row 1

---Rows of columns as text.
---@param layout RowLayout
---@param first integer
---@param last integer
---@return string
function text.rows(layout, first, last) end

return text
