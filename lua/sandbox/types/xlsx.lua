---@meta sandbox.native.xlsx
-- src/bind/xlsx.c, with xlsx_xml.c, xlsx_sheet.c and xlsx_cells.c

local xlsx = {}

---Rows and columns count from 1, and both ends belong to the range.
---@class book.Range
---@field top integer
---@field left integer
---@field bottom integer
---@field right integer

---A formula as it is stored. Its text is right for the cell at `top` and `left`; in another cell
---that shares it, relative references move along. An array formula fills its whole range.
---@class book.StoredFormula: book.Range
---@field id integer the same for the cells of a sheet that share it
---@field text string? without the =
---@field kind "plain"|"array"|"data_table"

---@alias book.Kind
---| "number"
---| "date" # a number of days that is shown as a date or a time; rarely, ISO 8601 text
---| "boolean"
---| "text"
---| "error" # its value is its name, such as "#DIV/0!"
---| "unsaved" # a formula with no saved value

---The cells of a sheet that hold something. `#cells` counts them.
---@class book.Cells
---@operator len: integer
local Cells = {} -- luacheck: ignore 241

---Gives nothing for an empty cell. A formula's value is the saved one.
---@param row integer
---@param column integer
---@return any value
---@return book.Kind? kind
---@return boolean? is_formula
function Cells:get(row, column) end

---Walks along the rows of a range, or of the whole sheet. Empty cells cost nothing.
---@param top? integer
---@param left? integer
---@param bottom? integer
---@param right? integer
---@return fun(cells: book.Cells): integer, integer, any, book.Kind, boolean step a row, a column,
---and then as for `get`
---@return book.Cells
function Cells:each(top, left, bottom, right) end

---@return integer[] rows those that hold something
function Cells:rows() end

---@param row integer
---@param column integer
---@return book.StoredFormula?
function Cells:formula(row, column) end

---Where the cell's element lies in the sheet's part, as for `string.sub`.
---@param row integer
---@param column integer
---@return integer first
---@return integer last
function Cells:span(row, column) end

---A method that reads XML gives nil and the reason if the part is broken.
---@class book.Archive
local Archive = {} -- luacheck: ignore 241

---@return { name: string, size: number, is_locked: boolean }[] parts with their unpacked sizes
function Archive:parts() end

---@param part string
---@return string? bytes
function Archive:read(part) end

---The elements with the wanted names, in order. Each holds its attributes, its name as `tag`, and
---the `text` at its start. Names lose their prefixes.
---@param part string
---@param wanted table<string, true>
---@return table<string, string>[]?
---@return string? fault
function Archive:elements(part, wanted) end

---@param part string
---@return string[]? shared_strings
---@return string? fault
function Archive:strings(part) end

---@param part string
---@param texts string[] starts with the shared strings; the sheet's own texts are added
---@param date_styles table<integer, true>
---@param shared_count integer
---@return book.Cells?
---@return any merged a list of ranges; or the fault
---@return table<integer, true> hidden_rows
function Archive:cells(part, texts, date_styles, shared_count) end

---@param bytes string
---@return book.Archive? archive nothing if this is no whole zip
function xlsx.open(bytes) end

---An archive with some parts added or replaced. The others are copied without being unpacked.
---@param bytes string an archive, or "" to start a new one
---@param parts { [1]: string, [2]: string }[] each a name and a content
---@return string? bytes
function xlsx.pack(bytes, parts) end

return xlsx
