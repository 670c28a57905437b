-- Makes an answer smaller and rounder, without making it worse: no knob moves that need not.
local descent = require "sandbox.experiments.solve.descent"
local lists = require "sandbox.base.lists"
local rounding = require "sandbox.experiments.solve.rounding"
local step = require "sandbox.experiments.solve.step"

local FEW_KNOBS = 24 -- up to so many that have moved, each gets tries of its own
local AS_GOOD = 1 + 1e-4

---@class simplify.State
---@field problem Problem
---@field point Point the answer so far
---@field most_loss number
---@field slopes Slopes? if they hold there

---@param state simplify.State
---@param moves Setting
---@return boolean is_kept
local function try(state, moves)
  local problem = state.problem
  local found = problem:try({ problem:moved(state.point.setting, moves) })[1]
  local is_kept = found.loss <= state.most_loss
  if is_kept then state.point = found end
  return is_kept
end

---@param state simplify.State
---@param index integer
---@return boolean is_needed whether the slopes say that a target is missed without this move
local function seems_needed(state, index)
  local problem, point = state.problem, state.point
  local column = state.slopes and state.slopes.columns[index]
  local run = problem.probes[index].value - point.setting[index]
  local function is_missed(row)
    return step.misses(problem, point, row, point.values[row] + column[row] * run)
  end
  return column ~= nil and lists.find(column.rows, is_missed) ~= nil
end

---Puts a knob back, and lets the others that have moved make up for it.
---@param state simplify.State
---@param index integer
local function do_without(state, index)
  local problem, slopes = state.problem, state.slopes
  if not (slopes and slopes.columns[index]) then return end
  local function is_other(one) return one ~= index and slopes.columns[one] end
  local others = lists.filter(lists.keys(state.point.setting), is_other)
  local request = descent.request(problem, state.point, slopes, others)
  local moves, is_promising = step.plan(request, { [index] = problem.probes[index].value })
  if not is_promising then return end
  request.point = step.take(request, moves)
  descent.follow(request)
  local is_smaller = request.point.change < state.point.change * (1 + 1 / (#others + 1))
  if request.point.loss == 0 and is_smaller then state.point = request.point end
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
      local is_needed = trusts_slopes and seems_needed(state, index)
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
