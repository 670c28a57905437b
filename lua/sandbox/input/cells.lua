-- What can be said of a row of cells, or of one cell, by its text alone.
local encoding = require "sandbox.native.encoding"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.sheet"

local cells = {}

---What stands in the cell of a formula that has no saved value.
cells.UNSAVED = "#UNSAVED!"

-- Failed formulas that end in neither ! nor ?. Most are #N/A in another language.
local BARE_ERRORS = {
  "#NV",
  "#BRAK",
  "#YOK",
  "#HIÁNYZIK",
  "#NENÍ_K_DISPOZICI",
  "#NEDOSTUPNÝ",
  "#GETTING_DATA",
  "#Н/Д",
  "#Δ/Υ",
}

---How headings are compared: without letter case, spaces or a leading #.
---@param heading string
---@return string
function cells.fold(heading)
  local folded = encoding.fold(heading):gsub("%s", "")
  return folded:match "^#+(.+)" or folded
end

---Replaces the words of a column by what they mean, in place. A spreadsheet capitalises words
---unasked, so they are compared as headings are.
---@param values any[]
---@param meanings table<string, any>
function cells.translate(values, meanings)
  local folded, known = {}, lists.merge(meanings)
  for word, meaning in pairs(meanings) do
    folded[cells.fold(word)] = meaning
  end
  for row, value in ipairs(values) do
    local is_new = known[value] == nil and type(value) == "string" and not value:find "^#"
    if is_new then known[value] = folded[cells.fold(value)] end
    if known[value] ~= nil then values[row] = known[value] end
  end
end

---@param cell string?
---@return boolean
function cells.is_number(cell) return next { native.readings(cell or "") } ~= nil end

---Whether a cell is what a failed formula leaves, in any language: #DIV/0!, #¿NOMBRE?, #N/D.
---@param cell any
---@return boolean
function cells.is_error(cell)
  if type(cell) ~= "string" then return false end
  return cell:find "^#[%u\128-\255][%u%d/_.\128-\255]*[!?]$" ~= nil
    or cell:find "^#%u/%u$" ~= nil
    or lists.index_of(BARE_ERRORS, cell) ~= nil
end

---@param row string[]
---@return integer filled how many cells hold something
---@return integer reach the last that does
function cells.extent(row)
  local filled, reach = 0, 0
  for column, cell in ipairs(row) do
    if cell ~= "" then
      filled, reach = filled + 1, column
    end
  end
  return filled, reach
end

---@param row string[]
---@return integer
function cells.count_numbers(row) return #lists.filter(row, cells.is_number) end

---@param row string[]
---@return boolean
function cells.has_number(row) return lists.find(row, cells.is_number) ~= nil end

---Whether a row starts with #, as a comment does.
---@param row string[]
---@return boolean
function cells.is_marked(row) return row[1]:find "^#" ~= nil and not cells.is_error(row[1]) end

---Whether a row starts as export tools mark theirs: with #, ## or a word such as ##type.
---@param row string[]
---@return boolean
function cells.has_tool_mark(row) return row[1] == "#" or row[1]:find "^##%a*$" ~= nil end

return cells
