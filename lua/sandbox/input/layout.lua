-- Finds a table in what a spreadsheet saved: which delimiter it uses and which row is its header.

local csv = require "sandbox.native.csv"
local encoding = require "sandbox.native.encoding"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local layout = {}

local SAMPLE_ROWS = 200

-- On a tie the first wins: commas turn up inside cells far more often than tabs do.
local DELIMITERS = { "\t", ";", "," }

-- Text has no zero bytes, so this keeps whole lines: 12,5 in a lone column is one cell.
local NO_DELIMITER = "\0"

---@class input.Layout
---@field delimiter string
---@field header integer its row, counting those that are not blank
---@field width integer the header's cells
---@field score integer how likely the delimiter is

---How headings are compared: without letter case, spaces or a leading #.
---@param heading string
---@return string
function layout.fold(heading)
  local folded = encoding.fold(heading):gsub("%s", "")
  return folded:match "^#+(.+)" or folded
end

---Replaces the words of a column by what they mean, in place. A spreadsheet capitalises words
---unasked, so they are compared as headings are.
---@param values any[]
---@param meanings table<string, any>
function layout.translate(values, meanings)
  local folded, known = {}, lists.merge(meanings)
  for word, meaning in pairs(meanings) do
    folded[layout.fold(word)] = meaning
  end
  for row, value in ipairs(values) do
    if known[value] == nil and type(value) == "string" then
      known[value] = folded[layout.fold(value)]
    end
    if known[value] ~= nil then values[row] = known[value] end
  end
end

---@param cells string[]
---@return integer filled how many cells hold something
---@return integer reach the last that does
function layout.extent(cells)
  local filled, reach = 0, 0
  for column, cell in ipairs(cells) do
    if cell ~= "" then
      filled, reach = filled + 1, column
    end
  end
  return filled, reach
end

---@param cells string[]
---@return integer
function layout.count_numbers(cells)
  return #lists.filter(cells, function(cell) return next { csv.readings(cell) } end)
end

---@param cells string[]
---@return boolean
local function is_marked(cells) return cells[1]:sub(1, 1) == "#" end

---@param cells string[]
---@param wanted string[]
---@return boolean
local function holds(cells, wanted)
  local present = {}
  for _, cell in ipairs(cells) do
    present[layout.fold(cell)] = true
  end
  return not lists.find(wanted, function(heading) return not present[layout.fold(heading)] end)
end

---The first row with the wanted headings, unless it is a title or a comment that happens to use
---those words, with the real header still to come.
---@param rows string[][]
---@param wanted string[]
---@return integer?
local function find_header(rows, wanted)
  local header
  for index, cells in ipairs(rows) do
    if holds(cells, wanted) then
      local earlier = rows[header]
      local outdone = earlier
        and (is_marked(earlier) or layout.extent(earlier) < layout.extent(cells))
      if not earlier or (outdone and not is_marked(cells)) then header = index end
    elseif header and not is_marked(cells) and layout.count_numbers(cells) > 0 then
      break
    end
  end
  return header
end

---@param rows string[][]
---@return integer
local function median_reach(rows)
  local reaches = lists.map(rows, function(cells) return (select(2, layout.extent(cells))) end)
  table.sort(reaches)
  return reaches[#reaches // 2 + 1]
end

---A title, a line such as "Exported,today", or the names of groups of columns.
---@param cells string[]
---@param below string[]?
---@param usual_reach integer
---@return boolean
local function is_title(cells, below, usual_reach)
  local filled, reach = layout.extent(cells)
  if reach <= 2 and reach < usual_reach then return true end
  return below ~= nil and filled * 2 <= layout.extent(below) and layout.count_numbers(below) == 0
end

---With no heading to look for: the first row that is as wide as the table. A row marked with # is
---the header only if the table would otherwise start with data.
---@param rows string[][]
---@return integer
local function guess_header(rows)
  local usual_reach, marked = median_reach(rows), nil
  for index, cells in ipairs(rows) do
    local filled, reach = layout.extent(cells)
    if is_marked(cells) then
      marked = marked or (reach >= usual_reach and index or nil)
    elseif not is_title(cells, rows[index + 1], usual_reach) then
      local count = layout.count_numbers(cells)
      return count > 0 and marked or count == filled and 1 or index
    end
  end
  return marked or 1
end

---@param name string
---@param content string
---@param delimiter string
---@param wanted string[]
---@return input.Layout
local function try(name, content, delimiter, wanted)
  local sheet <close> = csv.split(content, delimiter, SAMPLE_ROWS)
  local rows, divided = {}, 0
  for index = 1, #sheet do
    local line, width = sheet:outline(index)
    if width > csv.widest_row then
      fail.input(
        name .. ":" .. line,
        "more than the limit of %s",
        text.count(csv.widest_row, "column")
      )
    end
    rows[index] = sheet:row(index)
    divided = divided + (#rows[index] > 1 and 1 or 0)
  end
  local found = #wanted > 0 and find_header(rows, wanted)
  local header = found or #rows > 0 and guess_header(rows) or 1
  local width = #(rows[header] or {})
  -- Under the wrong delimiter a title that is the wanted word looks like a lone column's header.
  local score = divided + (found and width > 1 and SAMPLE_ROWS or 0)
  return { delimiter = delimiter, header = header, width = width, score = score }
end

---@param name string for messages
---@param content string
---@param wanted string[] headings that the header must hold; it is guessed if no row has them
---@param delimiter? string if the file states it
---@return input.Layout
function layout.find(name, content, wanted, delimiter)
  local best
  for _, candidate in ipairs(delimiter and { delimiter } or DELIMITERS) do
    local tried = try(name, content, candidate, wanted)
    if not best or tried.score > best.score then best = tried end
  end
  return best.width == 1 and try(name, content, NO_DELIMITER, wanted) or best
end

return layout
