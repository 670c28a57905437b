-- A play log: rows of attempts and wins, summed by level.
local kit = require "sandbox.kit"
local levels = require "sandbox.kernels.flow.levels"

local fail, input, lists, log = kit.fail, kit.input, kit.lists, kit.log
local schema, text = kit.schema, kit.text

---The column must be there, but an empty cell in it is 0.
local COUNT = schema.integer { min = 0, max = 1000000000000 }
COUNT.default = 0

---@type input.Shape
local SHAPE = {
  key = "plays",
  main = "level",
  drops_others = true,
  columns = { level = schema.label(), attempts = COUNT, wins = COUNT },
}

---@param rows Frame
---@param origin input.Origin
local function warn_about_odd_rows(rows, origin)
  local attempts, wins, odd = rows:raw "attempts", rows:raw "wins", {}
  for row = 1, #rows do
    if attempts:get(row) < math.max(1, wins:get(row)) then odd[#odd + 1] = row end
  end
  if #odd == 0 then return end
  local message = "%s: the totals include %s with no attempts or more wins than attempts, from here"
  log.warn(message, origin.place(odd[1]), text.count(#odd, "row"))
end

---@param rows Frame
---@return Frame totals in order of first appearance
local function sum_by_level(rows)
  return rows:group("level", { attempts = "sum", wins = "sum" }):select("level", "attempts", "wins")
end

---The names as whole numbers, if they all are written as such.
---@param names string[]
---@return integer[]?
local function as_numbers(names)
  local numbers = {}
  for at, name in ipairs(names) do
    local digits = name:gsub("[.,]00?$", "") -- as a data frame with a gap in it is exported
    numbers[at] = math.tointeger(tonumber(digits))
    if tostring(numbers[at]) ~= digits or #name > 15 then return nil end
  end
  return numbers
end

---Names that differ only in their digits, such as L9 and L10, go in the order of those numbers.
---@param totals Frame
---@param names string[]
---@return Frame
local function in_playing_order(totals, names)
  local pattern = names[1]:gsub("%d+", "0")
  for _, name in ipairs(names) do
    if name:gsub("%d+", "0") ~= pattern then return totals end
  end
  local function pad(digits) return ("0"):rep(20 - #digits) .. digits end
  local keyed = totals:derive("key", function(row) return (row.level:gsub("%d+", pad)) end)
  return keyed:sort("key"):select("level", "attempts", "wins")
end

---@param source string|table
---@param options InputOptions
---@return Frame totals `level attempts wins`, a row for each level
return function(source, options)
  local rows, origin = input.rows(source, SHAPE, options)
  warn_about_odd_rows(rows, origin)
  local totals = sum_by_level(rows)
  local names = totals:column "level"
  local function has_any(column) return lists.best(totals:column(column), math.abs) > 0 end
  if has_any "attempts" and not has_any "wins" then
    log.warn("%s: no row has a win; is %s the right column?", origin.name, origin.headings.wins)
  end
  if #names > levels.SHAPE.max then
    local most = text.count(levels.SHAPE.max, "level")
    fail.input(origin.name, "expected at most %s, got %s", most, text.count(#names))
  end
  local numbers = as_numbers(names)
  if not numbers then return in_playing_order(totals, names) end
  return sum_by_level(totals:derive("level", function(_, at) return numbers[at] end)):sort "level"
end
