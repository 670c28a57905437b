-- Names for cells that a script has not named: a defined name, else the label beside or above the
-- cell, else its address.
local address = require "sandbox.input.book.address"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local labels = {}

local LONGEST_LABEL, FARTHEST_HEADING = 40, 1000

---@param cell book.Cell
---@return string
local function address_of(cell) return address.cell(cell.row, cell.column, cell.sheet.name) end

---@param workbook book.Workbook
---@return table<string, string> names by address
local function defined_names(workbook)
  local names = {}
  for _, one in ipairs(workbook.names) do
    local tab, rest = address.split(one.formula)
    local found = tab
      and rest:find "^%$%a+%$%d+$"
      and not one.name:find "^_xl"
      and workbook:find(tab)
    local place = found and found.name .. "!" .. rest:gsub("%$", "")
    if place then names[place] = names[place] or one.name end
  end
  return names
end

---@param cell book.Cell
---@param down integer
---@param across integer
---@return string?
local function label_at(cell, down, across)
  local value, kind = cell.sheet.cells:get(cell.row + down, cell.column + across)
  -- A * would make the name a pattern, and an = would end it in --set.
  local label = kind == "text"
    and text.one_line(value):gsub("：", ":"):gsub("[*=]", " "):match "^%s*(.-)[%s:]*$"
  return label and label ~= "" and text.width(label) <= LONGEST_LABEL and label or nil
end

---@param workbook book.Workbook
---@param wanted book.Cell[]
---@param taken string[] names that are not free
---@return string[] names all different
function labels.name(workbook, wanted, taken)
  local defined, counts = defined_names(workbook), {}
  local function claim(name) counts[name] = (counts[name] or 0) + 1 end
  for _, name in ipairs(taken) do
    claim(name)
  end
  local names = lists.map(wanted, function(cell)
    local name = defined[address_of(cell)]
      or label_at(cell, 0, -1)
      or label_at(cell, -1, 0)
      or address_of(cell)
    claim(name)
    return name
  end)
  return lists.map(wanted, function(cell, index)
    local name = names[index]
    if counts[name] == 1 then return name end
    return ("%s (%s)"):format(name, address_of(cell))
  end)
end

---The nearest label above a cell, which in a table is its column's.
---@param cell book.Cell
---@return string?
function labels.heading(cell)
  for up = 1, math.min(cell.row - 1, FARTHEST_HEADING) do
    local label = label_at(cell, -up, 0)
    if label then return label end
  end
end

return labels
