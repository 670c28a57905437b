-- Gathers many values into a few bins with round edges.
local lists = require "sandbox.base.lists"
local ticks = require "sandbox.picture.ticks"

local bins = {}

local WANTED = 60
local LOG_SPAN = 1000 -- the least ratio of the ends for which bins may grow by a factor
-- Equal steps of a power of ten. Rounder ones, such as 1, 2 and 5, would draw a false comb.
local TENTHS = { 1, 1.26, 1.58, 2, 2.51, 3.16, 3.98, 5.01, 6.31, 7.94 }

---Some weight, spread evenly from `value` to `upTo`, or all at `value`.
---@class Lump
---@field value number
---@field upTo number?
---@field weight number

---@param lumps Lump[]
---@return boolean
function bins.are_whole(lumps)
  local function is_whole(value) return value % 1 == 0 and math.abs(value) <= 2 ^ 53 end
  return not lists.find(lumps, function(one) return not is_whole(one.value) end)
end

---@param lumps Lump[] from the lowest
---@return number
local function median(lumps)
  local total, sum = 0, 0
  for _, lump in ipairs(lumps) do
    total = total + lump.weight
  end
  return lists.find(lumps, function(lump)
    sum = sum + lump.weight
    return sum >= total / 2
  end).value
end

---The lowest value above 0, if the values suit a log scale: on an even one most would lie together.
---@param lumps Lump[] from the lowest
---@return number?
function bins.log_start(lumps)
  local first = lists.find(lumps, function(lump) return lump.value > 0 end)
  local high = lumps[#lumps].value
  if lumps[1].value < 0 or not first or high < first.value * LOG_SPAN then return nil end
  return median(lumps) < high / 20 and first.value or nil
end

---@param low number above 0
---@param high number
---@return number[]
local function log_edges(low, high)
  local first, last = math.floor(math.log(low, 10)), math.floor(math.log(high, 10))
  local decades = last - first + 1
  local stride = lists.find({ 1, 2, 5 }, function(one) return decades * 10 / one <= WANTED end)
    or 10
  local edges = {}
  for power = first - 1, last + decades // WANTED + 2, decades // (2 * WANTED) + 1 do
    for tenth = 1, 10, stride do
      edges[#edges + 1] = tonumber(("%se%d"):format(TENTHS[tenth], power))
    end
  end
  return edges
end

---@param low number
---@param high number
---@param is_whole boolean
---@return number[]
local function even_edges(low, high, is_whole)
  local size = math.max(math.abs(low), math.abs(high))
  local width = ticks.round_step(math.max((high - low) / WANTED, size * 1e-13, is_whole and 1 or 0))
  if is_whole then width = math.ceil(width) end
  local edges = {}
  for step = low // width - 1, high // width + 2 do
    edges[#edges + 1] = tonumber(("%.15g"):format(step * width))
  end
  return edges
end

---Each bin runs from its `value` up to, but not including, its `upTo`.
---@param lumps Lump[] from the lowest
---@return Lump[]
function bins.gather(lumps)
  local low, high = lumps[1].value + 0.0, (lumps[#lumps].upTo or lumps[#lumps].value) + 0.0
  local log_start = bins.log_start(lumps)
  local edges = log_start and lists.join({ 0 }, log_edges(log_start, high))
    or even_edges(low, high, bins.are_whole(lumps))
  local gathered, at = {}, 1
  for index = 2, #edges do
    gathered[index - 1] = { value = edges[index - 1], upTo = edges[index], weight = 0 }
  end
  for _, lump in ipairs(lumps) do
    while gathered[at].upTo <= lump.value do
      at = at + 1
    end
    local from, to, left = lump.value, lump.upTo or lump.value, lump.weight
    while gathered[at].upTo < to do
      local part = left * (gathered[at].upTo - from) / (to - from)
      gathered[at].weight, left = gathered[at].weight + part, left - part
      from, at = gathered[at].upTo, at + 1
    end
    gathered[at].weight = gathered[at].weight + left
  end
  while gathered[1].weight == 0 do
    table.remove(gathered, 1)
    at = at - 1
  end
  return lists.first(gathered, at)
end

return bins
