-- The levels of a play log: in playing order, and with their rows summed.
local kit = require "sandbox.kit"
local levels = require "sandbox.kernels.flow.levels"

local fail, lists, text = kit.fail, kit.lists, kit.text

local totals = {}

---The names as whole numbers, if they all are written as such.
---@param names string[]
---@return integer[]?
local function as_numbers(names)
  local numbers = {}
  for at, name in ipairs(names) do
    local digits = kit.input.fold(name):gsub("[.,]00?$", "") -- as pandas saves a column with a gap
    if digits:find "^[%d.]+e%+%d+$" then digits = tostring(math.tointeger(tonumber(digits))) end
    numbers[at] = math.tointeger(tonumber(digits))
    if not numbers[at] or tostring(numbers[at]) ~= digits or #name > 15 or name:find "^#" then
      return nil
    end
  end
  return numbers
end

---Names that differ only in their digits, such as L9 and L10, go in the order of those numbers.
---@param rows Frame with `level`, as text
---@param origin input.Origin
---@return Frame rows whose levels are numbers, if they all can be
function totals.in_playing_order(rows, origin)
  local names = rows:column "level"
  if #names > levels.SHAPE.max then
    local most = text.count(levels.SHAPE.max, "level")
    fail.input(origin.name, "expected at most %s, got %s", most, text.count(#names))
  end
  local numbers, pattern = as_numbers(names), names[1]:gsub("%d+", "0")
  if numbers then
    return rows:derive("level", function(_, at) return numbers[at] end):sort "level"
  end
  if lists.find(names, function(name) return name:gsub("%d+", "0") ~= pattern end) then
    return rows
  end
  local function pad(digits) return ("0"):rep(20 - #digits) .. digits end
  local keyed = rows:derive("key", function(row) return (row.level:gsub("%d+", pad)) end)
  return keyed:sort("key"):select(table.unpack(rows:names()))
end

---In one pass, since a log may have millions of rows. The sums are floats, which cannot wrap round.
---@param rows Frame
---@return Frame
local function sum(rows)
  local level, tried, won = rows:raw "level", rows:raw "attempts", rows:raw "wins"
  local positions, names, attempts, wins = {}, {}, {}, {}
  for row = 1, #rows do
    local name = level:get(row)
    local at = positions[name] or #names + 1
    positions[name], names[at] = at, name
    attempts[at] = (attempts[at] or 0.0) + tried:get(row)
    wins[at] = (wins[at] or 0.0) + won:get(row)
  end
  return kit.Frame.from_lists({ "level", "attempts", "wins" }, { names, attempts, wins })
end

---@param rows Frame `level attempts wins`
---@param origin input.Origin
---@return Frame
function totals.by_level(rows, origin)
  -- Twice, since 2 and 2.0 turn out to be one level.
  return sum(totals.in_playing_order(sum(rows), origin))
end

return totals
