-- Finds where a dead knob wakes: the nearest value in its range at which it moves something.
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local probes = require "sandbox.engine.probes"

local MOST_A_SIDE = 128 -- a whole knob with no more values than this is tried at every one
local REAL_A_SIDE = 32
local AT_ONCE = 8
local REAL_PRECISION = 1e-4 -- of the range

---Values from the working point out to one end of the range, each with the one before it.
---@param probe Probe
---@param limit number
---@param sign integer
---@return { value: number, before: number }[]
local function walk(probe, limit, sign)
  local distance, stops, before = sign * (limit - probe.value), {}, probe.value
  local count = probe.is_whole and math.min(distance, MOST_A_SIDE) or REAL_A_SIDE
  for index = 1, distance > 0 and count or 0 do
    local offset = distance * (index / count)
    local value = probe.value + sign * (probe.is_whole and math.floor(offset + 0.5) or offset)
    value = index == count and limit or knob.tidy(value)
    stops[index], before = { value = value, before = before }, value
  end
  return stops
end

---@param probe Probe
---@param asleep number
---@param awake number
---@param moves fun(values: number[]): boolean[]
---@return number
local function narrow(probe, asleep, awake, moves)
  local unit = probe.is_whole and 1
    or 10 ^ math.floor(math.log((probe.max - probe.min) * REAL_PRECISION, 10))
  while math.abs(awake - asleep) > 1.5 * unit do
    local middle = knob.tidy(math.floor((asleep + awake) / 2 / unit + 0.5) * unit)
    if moves({ middle })[1] then
      awake = middle
    else
      asleep = middle
    end
  end
  return awake
end

---@param probe Probe
---@param moves fun(values: number[]): boolean[] whether each value moves a metric
---@return number?
local function search(probe, moves)
  local function distance(value) return math.abs(value - probe.value) end
  local stops = lists.join(walk(probe, probe.max, 1), walk(probe, probe.min, -1))
  table.sort(stops, function(a, b) return distance(a.before) < distance(b.before) end)

  local nearest
  for first = 1, #stops, AT_ONCE do
    local some = table.move(stops, first, math.min(first + AT_ONCE - 1, #stops), 1, {})
    if nearest and distance(some[1].before) >= distance(nearest) then break end
    for index, is_awake in ipairs(moves(lists.pluck(some, "value"))) do
      local stop = some[index]
      if is_awake and not (nearest and distance(stop.before) >= distance(nearest)) then
        local value = narrow(probe, stop.before, stop.value, moves)
        if not nearest or distance(value) < distance(nearest) then nearest = value end
      end
    end
  end
  return nearest
end

---@param probe Probe
---@param moves fun(values: number[]): boolean[]
---@return number?
return function(probe, moves)
  local nearest, wide = search(probe, moves), probes.widened(probe)
  return nearest or wide and search(wide, moves)
end
