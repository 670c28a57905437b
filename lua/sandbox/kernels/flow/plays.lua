-- A play log: rows of attempts and wins, summed by level.
local kit = require "sandbox.kit"
local levels = require "sandbox.kernels.flow.levels"

local Frame, fail, input, lists, log = kit.Frame, kit.fail, kit.input, kit.lists, kit.log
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
local function warn_of_odd_rows(rows, origin)
  local attempts, wins = rows:raw "attempts", rows:raw "wins"
  local idle, overfull, first = 0, 0, nil
  for row = 1, #rows do
    local is_idle, is_overfull = attempts:get(row) == 0, wins:get(row) > attempts:get(row)
    idle, overfull = idle + (is_idle and 1 or 0), overfull + (is_overfull and 1 or 0)
    first = first or (is_idle or is_overfull) and row
  end
  if not first then return end
  local kinds = {}
  kinds[#kinds + 1] = idle > 0 and text.count(idle, "row") .. " with no attempts" or nil
  kinds[#kinds + 1] = overfull > 0
      and text.count(overfull, "row") .. " with more wins than attempts"
    or nil
  log.warn("%s: the totals include %s, starting here", origin.place(first), text.list(kinds))
end

---Each level's totals, in order of first appearance. The sums are floats, which cannot wrap round.
---@param rows Frame
---@return string[] names
---@return number[] attempts
---@return number[] wins
local function sum_by_level(rows)
  local level, tried, won = rows:raw "level", rows:raw "attempts", rows:raw "wins"
  local positions, names, attempts, wins = {}, {}, {}, {}
  for row = 1, #rows do
    local name = level:get(row)
    local at = positions[name] or #names + 1
    positions[name], names[at] = at, name
    attempts[at], wins[at] =
      (attempts[at] or 0.0) + tried:get(row), (wins[at] or 0.0) + won:get(row)
  end
  return names, attempts, wins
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
  warn_of_odd_rows(rows, origin)
  local names, attempts, wins = sum_by_level(rows)
  if lists.best(wins, math.abs) == 0 and lists.best(attempts, math.abs) > 0 then
    log.warn("%s: no row has a win; is %s the right column?", origin.name, origin.headings.wins)
  end
  if #names > levels.SHAPE.max then
    fail.input(
      origin.name,
      "expected at most %s, got %s",
      text.count(levels.SHAPE.max, "level"),
      text.count(#names)
    )
  end
  local numbers = as_numbers(names)
  local totals = Frame.from_lists(
    { "level", "attempts", "wins" },
    { numbers or names, attempts, wins }
  )
  if not numbers then return in_playing_order(totals, names) end
  return totals
    :group("level", { attempts = "sum", wins = "sum" })
    :select("level", "attempts", "wins")
    :sort "level"
end
