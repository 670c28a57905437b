-- The search for rough ground, where slopes mislead: a cloud of settings that learns its own shape
-- from which of them do best. It is Beyer and Sendhoff's matrix adaptation (2017), a CMA-ES that
-- needs no eigenvectors. Its weights and its bell curve avoid log and exp, which vary by platform.
local Problem = require "sandbox.engine.problem"
local lists = require "sandbox.base.lists"
local vector = require "sandbox.base.vector"

local MOST_KNOBS = 100 -- at a time, since the shape takes their square
local LEAST_GAIN = 1e-4

---@class evolve.Cloud
---@field centre number[] in shares of the knobs' ranges
---@field size number
---@field shape number[][]
---@field path number[] where its recent moves have led
---@field weights number[] for the better half, by rank

---A fixed stream of its own, so that the search uses up none of the script's luck.
---@param state integer
---@return fun(): number uniform from 0 to 1
local function stream(state)
  return function()
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 11) / (1 << 53)
  end
end

---@param count integer
---@return number[]
local function rank_weights(count)
  local weights, sum = {}, 0
  for rank = 1, count do
    weights[rank] = 1 / math.sqrt(rank) - 1 / math.sqrt(count + 1)
    sum = sum + weights[rank]
  end
  return vector.scaled(weights, 1 / sum)
end

---@param cloud evolve.Cloud
---@param ranked { draw: number[], offset: number[] }[] the best first
local function adapt(cloud, ranked)
  local count, mass = #cloud.centre, 1 / vector.dot(cloud.weights, cloud.weights)
  local path_rate = (mass + 2) / (mass + count + 5)
  local line_rate = 2 / ((count + 1.3) ^ 2 + mass)
  local spread_rate = math.min(1 - line_rate, 2 * (mass - 2 + 1 / mass) / ((count + 2) ^ 2 + mass))
  cloud.path = vector.scaled(cloud.path, 1 - path_rate)
  for rank, weight in ipairs(cloud.weights) do
    vector.add(cloud.centre, cloud.size * weight, ranked[rank].offset)
    vector.add(
      cloud.path,
      math.sqrt(mass * path_rate * (2 - path_rate)) * weight,
      ranked[rank].draw
    )
  end
  for axis, old in ipairs(cloud.shape) do
    local row = vector.scaled(old, 1 - (line_rate + spread_rate) / 2)
    vector.add(row, line_rate / 2 * vector.dot(old, cloud.path), cloud.path)
    for rank, weight in ipairs(cloud.weights) do
      vector.add(row, spread_rate / 2 * weight * ranked[rank].offset[axis], ranked[rank].draw)
    end
    cloud.shape[axis], cloud.centre[axis] = row, math.max(0, math.min(1, cloud.centre[axis]))
  end
  local excess = vector.dot(cloud.path, cloud.path) / count - 1
  cloud.size = math.min(1, cloud.size * (1 + path_rate / 2 * math.min(excess, 2)))
end

---One generation, the best first.
---@param problem Problem
---@param start Point
---@param free integer[]
---@param cloud evolve.Cloud
---@param uniform fun(): number
---@return { draw: number[], offset: number[], point: Point }[]
local function generation(problem, start, free, cloud, uniform)
  local function bell() return 2 * (uniform() + uniform() + uniform()) - 3 end
  local members, settings = {}, {}
  for number = 1, 2 * #cloud.weights do
    local draw, moves = lists.map(free, bell), {}
    local offset = vector.transform(cloud.shape, draw)
    for axis, index in ipairs(free) do
      local probe, share = problem.probes[index], cloud.centre[axis] + cloud.size * offset[axis]
      moves[index] = probe.min + share * (probe.max - probe.min)
      -- Without a jump now and then, a knob on a grid would stick once the cloud is small.
      if probe.grid and uniform() * #free < 0.3 then
        moves[index] = moves[index] + probe.grid * bell()
      end
    end
    members[number], settings[number] =
      { draw = draw, offset = offset }, problem:moved(start.setting, moves)
  end
  for number, point in ipairs(problem:try(settings)) do
    members[number].point = point
  end
  table.sort(members, function(a, b) return Problem.is_better(a.point, b.point) end)
  return members
end

---@param point Point
---@param before Point
---@return boolean
local function gains_on(point, before)
  if point.loss > 0 or before.loss > 0 then return point.loss < (1 - LEAST_GAIN) * before.loss end
  return point.cost < before.cost - LEAST_GAIN * math.abs(point.cost)
end

---Each attempt has a larger cloud than the last. It ends when it has long gained nothing.
---@param problem Problem
---@param start Point
---@param attempt integer from 1
return function(problem, start, attempt)
  local uniform = stream(attempt)
  local free = lists.filter(
    lists.keys(problem.probes),
    function(index) return problem.probes[index].min < problem.probes[index].max end
  )
  free = lists.foremost(free, MOST_KNOBS, uniform)
  local cloud = {
    centre = lists.map(free, function(index)
      local probe = problem.probes[index]
      return (problem:value(start.setting, index) - probe.min) / (probe.max - probe.min)
    end),
    size = attempt % 2 == 1 and 0.3 or 0.1,
    shape = vector.identity(#free, 1),
    path = vector.filled(#free, 0),
    weights = rank_weights((3 + math.floor(math.sqrt(#free))) * ((attempt + 1) // 2)),
  }
  local best, idle = nil, 0
  while #free > 0 and idle < 12 + 3 * #free and (problem.best.loss > 0 or problem.sign) do
    local ranked = generation(problem, start, free, cloud, uniform)
    if best and not gains_on(ranked[1].point, best) then
      idle = idle + 1
    else
      best, idle = ranked[1].point, 0
    end
    adapt(cloud, ranked)
  end
end
