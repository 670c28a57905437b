-- A box, on few of many sides, that holds the good rows and few others.
--
-- It follows PRIM (Friedman and Fisher, "Bump hunting in high-dimensional data", 1999): peel a thin
-- slice from whichever face helps most, again and again, keep the best box that was met, and then
-- move each face in or out. A good row scores 1 and any other costs a penalty.
local lists = require "sandbox.base.lists"

local PEELED = 0.05 -- of the box's rows, in one slice
local FEWEST_ROWS = 5
local PENALTY = 3 -- so a part is worth having if three rows in four are good
local WORTH_A_SIDE = 0.03 -- of the score

---@class region.Side
---@field values number[] by row
---@field order integer[] the rows, from the lowest value
---@field min number
---@field max number

---@class region.Box
---@field sides region.Side[]
---@field scores number[] by row
---@field outside integer[] by row: on how many sides it lies outside
local Box = {}
Box.__index = Box

---@param side region.Side
---@param row integer
---@return integer 1 or 0
local function outside_of(side, row)
  local value = side.values[row]
  return (value < side.min or value > side.max) and 1 or 0
end

---@param side region.Side
---@param min number
---@param max number
function Box:move(side, min, max)
  local before = { values = side.values, min = side.min, max = side.max }
  side.min, side.max = min, max
  for row, count in ipairs(self.outside) do
    self.outside[row] = count - outside_of(before, row) + outside_of(side, row)
  end
end

---The rows inside, in the order of a side.
---@param side region.Side
---@param is_open? boolean as if that side had no bounds
---@return integer[]
function Box:rows(side, is_open)
  local rows = {}
  for _, row in ipairs(side.order) do
    if self.outside[row] == (is_open and outside_of(side, row) or 0) then rows[#rows + 1] = row end
  end
  return rows
end

---@param rows integer[]
---@return number
function Box:score(rows)
  local total = 0
  for _, row in ipairs(rows) do
    total = total + self.scores[row]
  end
  return total
end

---The slice at one end of some rows. Rows with equal values go together.
---@param side region.Side
---@param rows integer[]
---@param step 1|-1 from the low end, or from the high
---@return { side: region.Side, min: number, max: number, mean: number }?
function Box:slice(side, rows, step)
  local at, count, total = step > 0 and 1 or #rows, 0, 0
  repeat
    total, count, at = total + self.scores[rows[at]], count + 1, at + step
    if #rows - count < FEWEST_ROWS then return nil end
  until count >= PEELED * #rows and side.values[rows[at]] ~= side.values[rows[at - step]]
  local slice = { side = side, min = side.min, max = side.max, mean = total / count }
  slice[step > 0 and "min" or "max"] = side.values[rows[at]]
  return slice
end

---Peels until few rows are left, and goes back to the best box on the way.
function Box:peel()
  local best, bounds = -math.huge, {}
  while true do
    local slices, score = {}, self:score(self:rows(self.sides[1]))
    if score > best then
      best, bounds = score, lists.map(self.sides, function(side) return { side.min, side.max } end)
    end
    for _, side in ipairs(self.sides) do
      local rows = self:rows(side)
      slices[#slices + 1] = self:slice(side, rows, 1)
      slices[#slices + 1] = self:slice(side, rows, -1)
    end
    local worst = lists.best(slices, function(slice) return -slice.mean end)
    if not worst or worst.mean >= 1 then break end
    self:move(worst.side, worst.min, worst.max)
  end
  for index, side in ipairs(self.sides) do
    self:move(side, table.unpack(bounds[index]))
  end
end

---Gives a side its best bounds while the others stand still, or none if they gain too little.
---@param side region.Side
---@return boolean has_moved
function Box:fit(side)
  local rows, values = self:rows(side, true), side.values
  local best, min, max, sum, from = 0, -math.huge, math.huge, 0, 1
  for at, row in ipairs(rows) do
    sum = sum + self.scores[row]
    if values[row] ~= values[rows[at + 1]] then
      if sum > best then
        best, min = sum, from > 1 and values[rows[from]] or -math.huge
        max = at < #rows and values[row] or math.huge
      elseif sum <= 0 then
        sum, from = 0, at + 1
      end
    end
  end
  if best - self:score(rows) <= WORTH_A_SIDE * best then
    min, max = -math.huge, math.huge
  end
  local has_moved = min ~= side.min or max ~= side.max
  self:move(side, min, max)
  return has_moved
end

local MOST_ROUNDS = 20

---Sets each side's `min` and `max`, which are infinite where it needs no bound.
---@param sides region.Side[]
---@param is_good boolean[] by row, with some of each
---@return integer[] rows those inside
return function(sides, is_good)
  local good = #lists.filter(is_good, function(is) return is end)
  local penalty = PENALTY * math.max(1, good / (#is_good - good))
  local box = setmetatable({ sides = sides, scores = {}, outside = {} }, Box)
  for row, is in ipairs(is_good) do
    box.scores[row], box.outside[row] = is and 1 or -penalty, 0
  end
  box:peel()
  for _ = 1, MOST_ROUNDS do
    if #lists.filter(sides, function(side) return box:fit(side) end) == 0 then break end
  end
  return box:rows(sides[1])
end
