-- The way back from a frame to its source, for messages and for writing cells back.
local delimited = require "sandbox.input.delimited"

---Where a frame's rows came from.
---@class input.Origin
---@field name string the source's
---@field headings table<string, string> the heading that each column had; none for an added one
---@field scale number? what the main column was multiplied by
---@field values table<string, number>? what its words stood for
---@field place fun(row?: integer, column?: string): string as in "levels.csv:7: difficulty"
---@field source input.Source
---@field sheet string? a workbook's
---@field delimiter string? that of delimited text
---@field cell fun(row: integer, column: string): integer?, integer? its row and column in a
---spreadsheet; nothing for a list of records, or for an added column
---@field span fun(row: integer, column: string): integer?, integer? its bytes in `source.text`;
---nothing if its row ends before it

---@param grid input.Grid
---@param source input.Source
---@param positions table<string, integer>
---@param main InputOptions what was done to the main column
---@return input.Origin
return function(grid, source, positions, main)
  local sheet = (grid.cells and grid) --[[@as input.Spreadsheet?]]
  local headings = {}
  for name, column in next, positions do
    headings[name] = grid.headings[column]
  end
  return {
    name = source.name,
    source = source,
    sheet = sheet and sheet.tab and sheet.tab.name,
    delimiter = sheet and sheet.delimiter,
    headings = headings,
    scale = main.scale,
    values = main.values,
    place = function(row, name) return grid.place(row, positions[name]) end,
    cell = function(row, name)
      if sheet and positions[name] then return sheet:locate(row, positions[name]) end
    end,
    span = function(row, name)
      if not (sheet and sheet.delimiter and positions[name]) then return nil end
      local start, column = sheet.sheet:outline(row).start, sheet.left + positions[name] - 1
      return delimited.span(source.text --[[@as string]], sheet.delimiter, start, column)
    end,
  }
end
