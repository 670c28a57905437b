-- A frame as an aligned table, shortened when long and fitted to the terminal.
local Run = require "sandbox.run"
local lists = require "sandbox.base.lists"
local terminal = require "sandbox.run.terminal"
local text = require "sandbox.base.text"

local MOST_ROWS, END_ROWS = 40, 10
local GAP = "  "
local NARROWEST_TEXT = 16

---@class PrintedColumn
---@field cells string[] the name, then the rows
---@field width integer
---@field align "left"|"right"

---@param length integer
---@param is_long boolean
---@return integer[] rows with 0 for the ones left out
local function shown_rows(length, is_long)
  local rows = {}
  for row = 1, is_long and END_ROWS or length do
    rows[row] = row
  end
  if is_long then
    rows[#rows + 1] = 0
    for row = length - END_ROWS + 1, length do
      rows[#rows + 1] = row
    end
  end
  return rows
end

---@param name string
---@param column Column
---@param rows integer[]
---@param digits integer?
---@return PrintedColumn
local function print_column(name, column, rows, digits)
  local cells = lists.map(
    rows,
    function(row) return row == 0 and "…" or text.cell(column:get(row), digits) end
  )
  table.insert(cells, 1, text.one_line(name))
  local width = math.max(table.unpack(lists.map(cells, text.width)))
  return { cells = cells, width = width, align = column:labels() and "left" or "right" }
end

---Narrows the widest text, then drops columns from the right, until the table fits.
---@param columns PrintedColumn[]
---@param room integer
local function fit(columns, room)
  local function excess()
    local total = -#GAP
    for _, column in ipairs(columns) do
      total = total + #GAP + column.width
    end
    return total - room
  end
  while excess() > 0 and #columns > 0 do
    local widest = lists.best(
      columns,
      function(column)
        return column.align == "left" and column.width > NARROWEST_TEXT and column.width or nil
      end
    )
    if widest then
      widest.width = math.max(NARROWEST_TEXT, widest.width - excess())
    else
      table.remove(columns)
    end
  end
end

---@param frame Frame
---@param most_rows? integer more are shortened
---@param digits? integer significant ones, 4 by default
---@return string
return function(frame, most_rows, digits)
  local take = Run.current().hooks.table
  if take and #frame > 0 then return take(frame, digits) end
  local is_long = #frame > (most_rows or MOST_ROWS)
  local names, rows = frame:names(), shown_rows(#frame, is_long)
  local room = terminal.is_attached() and terminal.size()
  local columns = lists.map(
    lists.first(names, room or #names),
    function(name) return print_column(name, frame:raw(name), rows, digits) end
  )
  if room then fit(columns, room) end

  local lines = {}
  for line = 1, #columns > 0 and #rows + 1 or 0 do
    local cells = lists.map(
      columns,
      function(column)
        return text.pad(text.clip(column.cells[line], column.width), column.width, column.align)
      end
    )
    lines[line] = table.concat(cells, GAP):gsub(" +$", "")
  end
  if #frame == 0 or is_long then lines[#lines + 1] = "(" .. text.count(#frame, "row") .. ")" end
  if #columns < #names then
    local hidden = table.move(names, #columns + 1, #names, 1, {})
    lines[#lines + 1] = "(no room for " .. text.list(hidden) .. "; see :select)"
  end
  lines[#lines + 1] = frame:about().reading
  lines[#lines + 1] = frame:about().note
  return table.concat(lines, "\n")
end
