-- How a spreadsheet names its cells: C7, B3:F40, 'My sheet'!A:A.
local address = { ROWS = 1 << 20, COLUMNS = 1 << 14 }

address.letters = require("sandbox.frame.xlsx").letters

---@param letters string
---@return integer? column nothing if it lies outside a sheet
function address.column(letters)
  local column = 0
  for position = 1, math.min(#letters, 4) do
    column = column * 26 + (letters:byte(position) & 31)
  end
  return column >= 1 and column <= address.COLUMNS and column or nil
end

---@param digits string
---@return integer? row nothing if it lies outside a sheet
function address.row(digits)
  local row = math.tointeger(tonumber(digits))
  return row and row >= 1 and row <= address.ROWS and row or nil
end

---@param row integer
---@param column integer
---@param sheet? string
---@return string address such as "C7" or "units!C7"
function address.cell(row, column, sheet)
  return (sheet and sheet .. "!" or "") .. address.letters(column) .. row
end

---@param corner string
---@return integer|false|nil row false if it is left open, and nil if it is wrong
---@return integer|false|nil column
local function read_corner(corner)
  local letters, digits = corner:match "^%s*%$?(%a*)%$?(%d*)%s*$"
  if not letters or letters .. digits == "" then return nil end
  return digits ~= "" and address.row(digits), letters ~= "" and address.column(letters)
end

---Reads C7, B3:F40, B:F, 3:40, or B3:F, which runs to the last row.
---@param written string
---@return book.Range?
function address.range(written)
  local first, last = written:match "^(.-):(.*)$"
  local top, left = read_corner(first or written)
  local bottom, right = read_corner(last or written)
  if top == nil or left == nil or bottom == nil or right == nil then return nil end
  if not (first or top and left) then return nil end
  top, left, bottom, right = top or 1, left or 1, bottom or address.ROWS, right or address.COLUMNS
  return {
    top = math.min(top, bottom),
    left = math.min(left, right),
    bottom = math.max(top, bottom),
    right = math.max(left, right),
  }
end

---Parts "Params!B2" or "'My sheet'!B2" into the sheet's name, if there is one, and the rest.
---@param written string
---@return string? sheet
---@return string rest
function address.split(written)
  local sheet, rest = written:match "^(.*)!([^!]*)$"
  if not sheet then return nil, written end
  local quoted = sheet:match "^'(.*)'$"
  return quoted and (quoted:gsub("''", "'")) or sheet, rest
end

return address
