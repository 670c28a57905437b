-- Descent by linear programs, within a region where the slopes are trusted. It uses each target's
-- own slopes, so many targets make it quicker, not slower.
local Slopes = require "sandbox.experiments.solve.slopes"
local lists = require "sandbox.base.lists"
local step = require "sandbox.experiments.solve.step"
local vector = require "sandbox.base.vector"

local descent = {}

local FIRST_RADIUS, NEAR_RADIUS = 0.5, 0.2
local LEAST_REACH, EXACT_REACH, SAMPLED_REACH, WIDEST_REACH = 1e-7, 0.05, 0.1, 0.25
local POOR_STEPS, MOST_STEPS, MOST_HALVINGS, MOST_MEASUREMENTS = 3, 12, 4, 30
local GOOD_STEP, GOOD_MEASUREMENT = 0.7, 0.8 -- the share of the miss that may be left after one
local FINE_REACH, MOST_POLISHES = 0.02, 4
local NEAR = 0.2 -- of an interval's width
local LOW_FRICTION, HIGH_FRICTION = 0.3, 3

---@param point Point
---@return number
local function total_miss(point)
  local sum = 0
  for _, miss in ipairs(point.misses) do
    sum = sum + math.abs(miss)
  end
  return sum
end

---The probes that have slopes: those whose values are in some order.
---@param problem Problem
---@return integer[]
function descent.ordered(problem)
  return lists.filter(lists.keys(problem.probes), function(index)
    local probe = problem.probes[index]
    return probe.min < probe.max and probe.knob.type ~= "choice"
  end)
end

---@param problem Problem
---@param point Point
---@param slopes Slopes
---@param free integer[]
---@return step.Request
function descent.request(problem, point, slopes, free)
  local request = { problem = problem, point = point, slopes = slopes, free = free }
  request.radius, request.friction = FIRST_RADIUS, LOW_FRICTION
  return request
end

---A win rate is flat near 0 and 1, so slopes are no guide back from a step that went far past the
---targets. Halving it is.
---@param request step.Request
---@param moves Setting
---@param beyond Point where they led
---@return Point
local function step_back(request, moves, beyond)
  local problem, start = request.problem, request.point
  local function is_past(point) return vector.dot(point.misses, start.misses) < 0 end
  local short, best = start, beyond
  for _ = 1, is_past(beyond) and MOST_HALVINGS or 0 do
    if problem:is_within_noise(best, NEAR) then break end
    local middle = {}
    for index in pairs(moves) do
      middle[index] = (problem:value(short.setting, index) + problem:value(beyond.setting, index))
        / 2
    end
    local found = step.take(lists.merge(request, { point = short }), middle)
    if total_miss(found) <= total_miss(best) then best = found end
    if is_past(found) then
      beyond = found
    else
      short = found
    end
  end
  return best
end

---Takes steps on the slopes that it has, for as long as they lead anywhere.
---@param request step.Request its point and radius are brought up to date
---@param most? integer steps
---@return number length of the last
function descent.follow(request, most)
  local poor, length = 0, 0
  for _ = 1, most or MOST_STEPS do
    if request.point.loss == 0 or poor == POOR_STEPS then break end
    local before, moves = total_miss(request.point), step.plan(request)
    local found
    found, length = step.take(request, moves)
    if not request.problem.plan.exact then found = step_back(request, moves, found) end
    if found == request.point then break end
    if total_miss(found) < before then
      request.point, request.radius = found, math.min(1, math.max(request.radius, 2 * length))
    else
      request.radius = length / 2
    end
    if total_miss(found) > GOOD_STEP * before then
      poor, request.friction = poor + 1, HIGH_FRICTION
    end
  end
  return length
end

---How far to move a knob to see its slope: with dice, far enough to rise above their noise.
---@param problem Problem
---@return number
local function first_reach(problem)
  if problem.plan.exact then return EXACT_REACH end
  local reach = 2 / math.sqrt(problem.plan.trials * #problem.targets)
  return math.max(SAMPLED_REACH, math.min(reach, WIDEST_REACH))
end

---Close to the targets, the knobs that have moved are mostly enough, and small steps of theirs tell
---more than wide ones: rules are full of thresholds.
---@param request step.Request
local function polish(request)
  local problem = request.problem
  for _ = 1, MOST_POLISHES do
    local before = request.point
    local moved = lists.filter(request.free, function(index) return before.setting[index] end)
    if #moved < #request.free / 2 and not problem:is_within_noise(before, NEAR) then
      local slopes = Slopes.measure(problem, before, moved, FINE_REACH)
      local own = lists.merge(request, { slopes = slopes, free = moved, radius = 2 * FINE_REACH })
      descent.follow(own, POOR_STEPS)
      request.point = total_miss(problem.best) < total_miss(own.point) and problem.best or own.point
    end
    if request.point == before then return end
  end
end

---@param problem Problem
---@param point Point
---@param memory { slopes: Slopes?, is_near: boolean? } its slopes are used first, and renewed
---@return Point
function descent.run(problem, point, memory)
  local free, is_exact = descent.ordered(problem), problem.plan.exact
  local request = descent.request(problem, point, memory.slopes --[[@as Slopes]], free)
  local reach, idle = first_reach(problem), 0
  if memory.is_near then
    request.radius, request.friction = NEAR_RADIUS, HIGH_FRICTION
  end
  local widest = request.radius
  if memory.is_near and not is_exact then polish(request) end
  if memory.slopes and not problem:is_within_noise(request.point, NEAR / 4) then
    descent.follow(request)
  end
  for _ = 1, MOST_MEASUREMENTS do
    local before = total_miss(request.point)
    if before == 0 or #free == 0 then break end
    if memory.slopes and problem:is_within_noise(request.point, NEAR) then break end
    memory.slopes = Slopes.measure(problem, request.point, free, reach, memory.slopes)
    request.slopes, request.radius = memory.slopes, math.min(widest, 4 * request.radius)
    local length = descent.follow(request)
    if total_miss(request.point) > GOOD_MEASUREMENT * before then idle = idle + 1 end
    if idle == 2 then break end
    reach = is_exact and math.max(LEAST_REACH, math.min(reach, length) / 8)
      or math.max(SAMPLED_REACH, reach / 2) / (1 + idle)
  end
  return request.point
end

---Fresh slopes at the best point, for small moves around it.
---@param problem Problem
---@param earlier Slopes
---@return Slopes
function descent.measure_closely(problem, earlier)
  return Slopes.measure(problem, problem.best, descent.ordered(problem), SAMPLED_REACH / 2, earlier)
end

---Where the slopes say that the next step would lead, when there are no trials left to check it.
---@param problem Problem
---@param slopes Slopes
---@return Setting
function descent.guess(problem, slopes)
  local request = descent.request(problem, problem.best, slopes, descent.ordered(problem))
  request.friction, request.radius = HIGH_FRICTION, NEAR_RADIUS
  return problem:moved(problem.best.setting, step.rounded(request, (step.plan(request))))
end

return descent
