-- Which of a table's headings are the wanted ones, and what each column is called in the frame.
local cells = require "sandbox.input.cells"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local neighbours = require "sandbox.input.neighbours"
local options = require "sandbox.input.options"
local text = require "sandbox.base.text"

local columns = {}

local HEADINGS_SHOWN = 30

---@param heading string
---@return string
local function tidy(heading)
  -- In two steps, as one pattern would go back over a blank heading from each of its spaces.
  return heading:match("^.*%S", heading:match "^#*%s*()") or ""
end

---The columns with a heading: those spelt just so, or else those that differ in case or spaces.
---@param headings string[]
---@param wanted string
---@return integer[]
function columns.find(headings, wanted)
  local exact, alike, folded = {}, {}, cells.fold(wanted)
  for column, heading in ipairs(headings) do
    if heading == wanted then exact[#exact + 1] = column end
    if cells.fold(heading) == folded then alike[#alike + 1] = column end
  end
  return #exact > 0 and exact or alike
end

---Whether a column is headed #, for "number". An export tool's column of marks has no cells.
---@param grid input.Grid
---@param column integer
---@return boolean
function columns.is_number_sign(grid, column)
  local sheet = (grid --[[@as input.Spreadsheet]]).sheet
  return grid.headings[column] == "#" and (not sheet or #sheet:select("filled", column, 1) > 0)
end

---@param grid input.Grid
---@param wanted string
---@param is_main boolean
function columns.refuse_missing(grid, wanted, is_main)
  local function shown(heading, column)
    return columns.is_number_sign(grid, column) and heading or tidy(heading)
  end
  local present = lists.filter(
    lists.map(grid.headings, shown),
    function(name) return name ~= "" end
  )
  local place, missing = grid.place(), "no column " .. text.describe(wanted)
  if grid.cells and #present > 0 and cells.count_numbers(present) * 3 >= #present then
    local complaint =
      "%s, and this row looks like data; put a row of column names above it, or use %s"
    fail.input(place, complaint, missing, options.spell("header", false))
  end
  fail.input(
    place,
    "%s%s; the columns are %s%s%s",
    missing,
    text.one_line(text.suggest(wanted, present)),
    text.list(lists.map(present, text.describe), HEADINGS_SHOWN),
    is_main and "; choose one with " .. options.spell("column", "NAME") or "",
    grid.other_sheets and "; " .. grid.other_sheets or ""
  )
end

---@param grid input.Grid
---@param heading string
---@param found integer[]
local function refuse_twice(grid, heading, found)
  local between = table.move(grid.headings, found[1], found[2], 1, {})
  local range = grid.cells
    and lists.index_of(between, "")
    and neighbours.range(grid --[[@as any]], found[1])
  local complaint = "columns %d and %d are both called %s; rename one%s"
  local advice = range and ", or pick one table, as with " .. range or ""
  fail.input(grid.place(), complaint, found[1], found[2], text.describe(heading), advice)
end

---A mistyped heading would otherwise leave its column at the default without a word.
---@param grid input.Grid
---@param shape input.Shape
---@param wanted table<string, string>
---@param matches table<integer, string>
local function warn_about_typos(grid, shape, wanted, matches)
  local absent = lists.filter(
    lists.keys(shape.columns),
    function(name)
      return shape.columns[name].default ~= nil and #columns.find(grid.headings, wanted[name]) == 0
    end
  )
  for column, heading in ipairs(grid.headings) do
    local hint = not matches[column] and text.suggest(tidy(heading), absent) or ""
    if hint ~= "" then
      log.warn("%s: column %s is not used%s", grid.place(), text.describe(heading), hint)
    end
  end
end

---@param grid input.Grid
---@param shape input.Shape
---@param wanted table<string, string> the heading for each of the shape's columns
---@return table<integer, string> matches the shape's name for each column that it wants
function columns.match(grid, shape, wanted)
  local matches = {}
  for name, rule in pairs(shape.columns) do
    local heading = wanted[name]
    local found = columns.find(grid.headings, heading)
    if #found == 0 and (not rule.optional or heading ~= name) then
      columns.refuse_missing(grid, heading, name == shape.main)
    elseif #found > 1 and not (rule.optional and rule.kind == "label") then
      refuse_twice(grid, heading, found)
    end
    local column = found[1]
    local rival = matches[column]
    if rival and not rule.optional and not shape.columns[rival].optional then
      fail.input(grid.place(), "%s cannot be both %s and %s", text.describe(heading), rival, name)
    elseif column and not (rival and rule.optional) then
      matches[column] = name
    end
  end
  warn_about_typos(grid, shape, wanted, matches)
  return matches
end

---A distinct name for every column. The shape's names are reserved for the columns that matched.
---@param headings string[]
---@param shape input.Shape
---@param matches table<integer, string>
---@return string[]
function columns.name(headings, shape, matches)
  local taken, copies = lists.merge(shape.columns), {}
  return lists.map(headings, function(heading, column)
    if matches[column] then return matches[column] end
    local stem = tidy(heading) ~= "" and tidy(heading) or "column" .. column
    local name = stem
    while taken[name] do
      copies[stem] = (copies[stem] or 1) + 1
      name = stem .. "_" .. copies[stem]
    end
    taken[name] = true
    return name
  end)
end

return columns
