-- `sandbox.book`: a file of tables that keeps its bytes, so that its cells can be knobs.
local Table = require "sandbox.model.book.table"
local fail = require "sandbox.base.fail"
local input = require "sandbox.input"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

---A workbook, or a CSV or TSV file, which is a book of one sheet.
---@class Book
---@field package source input.Source
local Book = {}

local meta = { __name = "book", __index = Book, __methods = Book }

function meta.__tostring(self)
  local sheets = self.source.workbook and ": " .. text.list(self:sheets(), 24)
  return text.one_line("book " .. self.source.name .. (sheets or ""))
end

---@param path any
---@param options { encoding: string? }?
---@return Book
---@internal
function Book.open(path, options)
  if type(path) ~= "string" then fail.expected("book", "a file's path", path) end
  local source = input.open(path, fail.check_options(options, { "encoding" }))
  if not source.is_spreadsheet then
    fail.input(path, "expected a workbook or a CSV file, got JSON")
  end
  return setmetatable({ source = source }, meta)
end

---The names of a workbook's sheets, in their order.
---@return string[]
---@usage book:sheets()
function Book:sheets()
  fail.check_self(self, "sheets")
  return lists.pluck(self.source.workbook and self.source.workbook.tabs or {}, "name")
end

---One of its tables, for the option `tables` of `sandbox.model`.
---@param options? table `key`, the column that names the rows; `cells`, outside cells that its
---formulas read, by name; and `sheet`, `range`, `header`, `comments` and `skip`, as for any loader
---@return BookTable
---@usage local units = book:table { sheet = "Units", key = "id" }
function Book:table(options)
  fail.check_self(self, "table")
  return Table.read(self.source, options)
end

---The workbook's own formulas as a model.
---@param options BookModel
---@return SheetModel
---@usage book:model { knobs = { growth = "Params!B3" }, metrics = { hours = "Params!B10" } }
function Book:model(options)
  fail.check_self(self, "model")
  return require "sandbox.model.book.formulas"(self.source, options)
end

return Book
