-- The sheet in a CSV or TSV file: its delimiter, and where its cells lie in the text.
local cells = require "sandbox.input.cells"
local csv = require "sandbox.native.csv"
local fail = require "sandbox.base.fail"
local header = require "sandbox.input.header"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.sheet"
local text = require "sandbox.base.text"

local delimited = {}

-- On a tie the first wins: commas turn up inside cells far more often than tabs do.
local DELIMITERS = { "\t", ";", "," }

-- Text has no zero bytes, so this keeps whole lines: 12,5 in a lone column is one cell.
local NO_DELIMITER = "\0"

---How well a delimiter suits the text.
---@param name string
---@param content string
---@param delimiter string
---@param wanted string[]
---@return { delimiter: string, score: integer, width: integer } width the header's
local function try(name, content, delimiter, wanted)
  local sheet <close> = csv.split(content, delimiter, header.SAMPLE_ROWS)
  local too_wide = sheet:select("wide", native.widest_row + 1)[1]
  if too_wide then
    local limit = text.count(native.widest_row, "column")
    fail.input(name .. ":" .. sheet:outline(too_wide).line, "more than the limit of %s", limit)
  end
  local rows = header.sample(sheet)
  local found = header.holding(rows, wanted)
  local width = #(rows[found or header.guess(rows)] or {})
  -- Under the wrong delimiter a title that is the wanted word looks like a lone column's header.
  local score = #sheet:select("wide", 2) + (found and width > 1 and header.SAMPLE_ROWS or 0)
  return { delimiter = delimiter, width = width, score = score }
end

---@param source input.Source
---@param wanted string[] headings by which to know the header
---@param range book.Range?
---@param most integer? how many rows are enough
---@return input.Area
function delimited.find(source, wanted, range, most)
  local name, content = source.name, source.text --[[@as string]]
  -- Excel's way to state the delimiter. The line stays, blank, to keep the places of the others.
  local stated, rest = content:match '^"?sep=(.)"?()[\r\n]'
  if stated then content = (" "):rep(rest - 1) .. content:sub(rest) end

  local function tried(delimiter) return try(name, content, delimiter, wanted) end
  local candidates = lists.map(stated and { stated } or DELIMITERS, tried)
  local best = assert(lists.best(candidates, function(one) return one.score end))
  local is_lone = best.width == 1
    and not (range and range.right > 1 and range.right < math.maxinteger)
  local delimiter = is_lone and NO_DELIMITER or best.delimiter
  local limit = not range and most or nil
  local sheet, broken_line = csv.split(content, delimiter, limit)
  if broken_line then
    local complaint = 'a quoted cell has no closing quote; inside one, write a quote as ""'
    fail.input(name .. ":" .. broken_line, "%s", complaint)
  end
  if range then sheet:crop(range.top, range.left, range.bottom, range.right) end
  return {
    sheet = sheet,
    top_rows = header.sample(sheet),
    left = range and range.left or 1,
    delimiter = delimiter,
    is_cut_short = #sheet == limit,
  }
end

---Refuses a row that runs past the header, for its cells may have shifted. Empty cells at its end
---are harmless, unless it alone has them and holds something like 1,300.
---@param grid input.Spreadsheet
---@param advise fun(row: integer): string?
function delimited.refuse_wide_rows(grid, advise)
  local sheet, named = grid.sheet, #grid.headings
  for _, row in ipairs(sheet:select("wide", named + 1)) do
    local width, own = sheet:outline(row).width, sheet:row(row)
    local is_odd = grid.delimiter == "," and width > sheet:outline(row % #sheet + 1).width
    local has_split_number = is_odd and table.concat(own, ","):find "%d,%d%d%d%f[%D]"
    if select(2, cells.extent(own)) > named or has_split_number then
      fail.input(
        grid.place(row),
        "%s, but the header has %d; name every column, and put quotes around a cell with %s%s",
        width > native.widest_row and "far more cells" or text.count(width, "cell"),
        named,
        grid.delimiter == "," and 'a comma, as in "1,000"' or "the separator in it",
        advise(row) or ""
      )
    end
  end
end

---The bytes of a field, with its quotes and without the spaces around it.
---@param content string
---@param delimiter string
---@param start integer where its row starts
---@param column integer
---@return integer? first nothing if the row is shorter
---@return integer? last
function delimited.span(content, delimiter, start, column)
  local escaped = delimiter:gsub("%p", "%%%0")
  local spaces, ends = "[" .. (" \t"):gsub(escaped, "") .. "]*", "[\r\n" .. escaped .. "]"
  for field = 1, column do
    local first = content:match("^" .. spaces .. "()", start)
    local after = first
    while content:find('^"', after) do
      after = content:match('^"[^"]*"()', after)
    end
    local stop = content:find(ends, after) or #content + 1
    local last = first + #(content:sub(first, stop - 1):match "^.*[^ \t]" or "") - 1
    if field == column then return first, last end
    if content:sub(stop, stop) ~= delimiter then return nil end
    start = stop + 1
  end
end

return delimited
