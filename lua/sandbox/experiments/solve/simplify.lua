-- Makes an answer smaller and rounder, without making it worse: no knob moves that need not.
local Slopes = require "sandbox.experiments.solve.slopes"
local descent = require "sandbox.experiments.solve.descent"
local lists = require "sandbox.base.lists"
local rounding = require "sandbox.experiments.solve.rounding"
local step = require "sandbox.experiments.solve.step"

local FEW_KNOBS = 32 -- up to so many that have moved, each gets tries of its own
local SAMPLED_RADIUS = 0.15
local AS_GOOD = 1 + 1e-4
local ROUGH = 0.1 -- of an interval's width
local MOST_SLIDES, WORTH_A_SLIDE = 10, 0.95

---@class simplify.State
---@field problem Problem
---@field point Point the answer so far
---@field most_loss number
---@field slopes Slopes? if they hold there
---@field is_rough boolean? whether a round with more trials will follow, and mend small misses

---@param state simplify.State
---@param point Point
---@return boolean?
local function is_as_good(state, point)
  return point.loss <= state.most_loss
    or state.is_rough and state.problem:is_within_noise(point, ROUGH)
end

---@param state simplify.State
---@param moves Setting
---@return boolean? is_kept
local function try(state, moves)
  local problem = state.problem
  local found = problem:try({ problem:moved(state.point.setting, moves) })[1]
  local is_kept = is_as_good(state, found)
  if is_kept then state.point = found end
  return is_kept
end

---@param state simplify.State
---@param index integer
---@param value number
---@return boolean is_missed whether the slopes say that a target is, with the knob at this value
local function seems_to_miss(state, index, value)
  local problem, point = state.problem, state.point
  local column = state.slopes and state.slopes.columns[index] or { rows = {} }
  local run = value - problem:value(point.setting, index)
  local function is_missed(row)
    return step.misses(problem, point, row, point.values[row] + column[row] * run)
  end
  return lists.find(column.rows, is_missed) ~= nil
end

---Moves that undo each other cannot be dropped one at a time. So this slides all of them towards no
---change, in short steps along which the targets hold.
---@param state simplify.State
local function slide_back(state)
  local problem, radius = state.problem, SAMPLED_RADIUS
  local function has_moved(index) return state.point.setting[index] end
  for _ = 1, MOST_SLIDES do
    local moved = lists.filter(descent.ordered(problem), has_moved)
    if #moved < 2 or #moved > FEW_KNOBS or radius < SAMPLED_RADIUS / 4 then return end
    local slopes =
      Slopes.measure(problem, state.point, moved, problem.plan.exact and 1e-3 or radius / 2)
    local request = descent.request(problem, state.point, slopes, moved)
    request.radius, request.friction = radius, 0
    local moves = step.plan(request)
    local promised = problem:change(problem:moved(state.point.setting, moves))
    if promised > WORTH_A_SLIDE * state.point.change then return end
    request = descent.request(problem, step.take(request, moves), slopes, moved)
    request.radius, request.friction = radius / 2, 1
    descent.follow(request, 3)
    if is_as_good(state, request.point) and request.point.change < state.point.change then
      state.point = request.point
      state.slopes = state.slopes and state.slopes:copy(slopes)
    else
      radius = radius / 2
    end
  end
end

---Puts a knob back, and lets the others that have moved make up for it.
---@param state simplify.State
---@param index integer
local function do_without(state, index)
  local problem, slopes = state.problem, state.slopes
  if not (slopes and slopes.columns[index]) then return end
  local function is_other(one) return one ~= index and slopes.columns[one] end
  local others = lists.filter(lists.keys(state.point.setting), is_other)
  local request = descent.request(problem, state.point, slopes:copy(), others)
  if not problem.plan.exact then request.radius = SAMPLED_RADIUS end
  local moves, is_promising = step.plan(request, { [index] = problem.probes[index].value })
  if not is_promising then return end
  request.point = step.take(request, moves)
  descent.follow(request, problem.plan.exact and 6 or 2)
  local is_smaller = request.point.change < state.point.change * (1 + 1 / (#others + 1))
  if is_as_good(state, request.point) and is_smaller then state.point = request.point end
end

---@param state simplify.State
local function drop_moves(state)
  local problem, setting = state.problem, state.point.setting
  local moved, sizes = lists.keys(setting), {}
  for index, value in pairs(setting) do
    sizes[index] = problem:change { [index] = value }
  end
  table.sort(moved, function(a, b) return sizes[a] < sizes[b] end)
  local trusts_slopes = #moved > FEW_KNOBS or not problem.plan.exact
  for _, index in ipairs(moved) do
    if state.point.setting[index] then
      local is_needed = trusts_slopes and seems_to_miss(state, index, problem.probes[index].value)
        or not try(state, { [index] = problem.probes[index].value })
      if is_needed and #moved <= FEW_KNOBS then do_without(state, index) end
    end
  end
end

---Moves a knob back as far as the targets allow. Most stand at an edge already, as one try shows.
---@param state simplify.State
---@param index integer
local function shorten_move(state, index)
  local probe, far = state.problem.probes[index], state.point.setting[index]
  local near, share = probe.value, state.problem.plan.exact and 1e-4 or 0.1
  local finest = math.max(probe.grid or 0, share * math.abs(far - near))
  local function reaches(value)
    value = probe.grid and value or rounding.to_power(value, rounding.magnitude(finest / 2))
    if not state.problem.plan.exact and seems_to_miss(state, index, value) then return false end
    return try(state, { [index] = value })
  end
  if not reaches(far + (near > far and finest or -finest)) then return end
  while math.abs(far - near) > 1.001 * finest do
    local middle = (near + far) / 2
    if reaches(middle) then
      far = middle
    else
      near = middle
    end
  end
end

---@param state simplify.State its point is kept up to date, as the budget may end this at any try
return function(state)
  local problem = state.problem
  state.most_loss = state.point.loss * AS_GOOD
  if state.is_rough or problem.plan.exact and state.most_loss == 0 then slide_back(state) end
  drop_moves(state)
  local moved = lists.keys(state.point.setting)
  if #moved > FEW_KNOBS then
    state.point = rounding.all(problem, state.point, 2, 12)
    return
  end
  for _, index in ipairs(moved) do
    if problem.probes[index].knob.type ~= "choice" then shorten_move(state, index) end
  end
  if not problem.plan.exact then return end -- its steps were rounded as they were taken
  state.point = rounding.all(problem, state.point, 3, 4)
  state.point = rounding.each(problem, state.point)
end
