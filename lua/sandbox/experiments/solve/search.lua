-- The search for many targets, narrow valleys and best values. It tries the quickest method first:
--
--   1. descent by linear programs, which moves few knobs;
--   2. a method that learns curvature, for valleys;
--   3. each knob over its whole range, for plateaus and choices;
--   4. a cloud of settings, for rough ground.
--
-- It is written here, not taken from NLopt, because it needs whole knobs, many settings tried at
-- once, and the same bits on every platform.
local Problem = require "sandbox.engine.problem"
local Target = require "sandbox.engine.target"
local descent = require "sandbox.experiments.solve.descent"
local every_setting = require "sandbox.experiments.solve.every_setting"
local evolve = require "sandbox.experiments.solve.evolve"
local line = require "sandbox.experiments.solve.line"
local lists = require "sandbox.base.lists"
local simplify = require "sandbox.experiments.solve.simplify"
local valley = require "sandbox.experiments.solve.valley"

local FEW_SETTINGS = 64 -- all of them are tried
local FEWEST_TO_SIMPLIFY = 4 -- settings left; with fewer, the trials are better spent on confirming
local MOST_NEIGHBOURS = 1000
local IDLE_ATTEMPTS = 3
local EXACT_PRECISION, ROUNDING_ERROR = 1e-7, 1e-12 -- of a cost: as it is, and as it was at first

---What one round of a search leaves for the next.
---@class search.Lead
---@field setting Setting
---@field slopes Slopes?
---@field is_near boolean? whether little should be left to do

---@param point Point
---@return number
local function noise_of_cost(point)
  local estimate = point.estimates[#point.estimates]
  return estimate.low and (estimate.high - estimate.low) / 2 or 0
end

---The problem with one more target in place of its objective: a cost of at most `level`.
---@param problem Problem
---@param level number
---@param inset number
---@return Problem
local function at_level(problem, level, inset)
  local target = Target.range(problem.sign == 1 and { max = level } or { min = -level }, "")
  function target.band() return target.min, target.max end
  local fields = { plan = problem.plan, probes = problem.probes, caution = problem.caution }
  fields.targets, fields.scales = lists.join(problem.targets, { target }), problem.scales
  fields.parent, fields.budget, fields.inset = problem, math.huge, inset
  return Problem.new(fields)
end

---Asks for a lower and lower cost: by more after a success, and by less after a failure.
---@param problem Problem
local function lower_cost(problem)
  local size = math.abs(assert(problem.best.cost))
  if size == math.huge then return end
  size = size > 0 and size or 1
  local gap, least, memory = size / 4, ROUNDING_ERROR * size, {}
  problem.scales[#problem.targets + 1] = problem.scales[#problem.targets + 1] or size
  repeat
    local before = problem.best
    local lower = at_level(problem, before.cost - gap, math.min(1e-3, gap / size / 30))
    local point = descent.run(lower, lower:try({ before.setting })[1], memory)
    gap = valley(lower, point).loss == 0 and 3 * gap or gap / (problem.plan.exact and 5 or 2)
    size = math.max(math.abs(assert(problem.best.cost)), size / 10)
  until gap < math.max(EXACT_PRECISION * size, noise_of_cost(problem.best) / 4, least)
end

---On a coarse grid, a better setting may need several knobs to step at once.
---@param problem Problem
local function walk_grid(problem)
  local most = math.min(
    problem.plan.exact and MOST_NEIGHBOURS or FEW_SETTINGS,
    (problem.limit - problem.tried) / 4
  )
  repeat
    local before = problem.best
    if not problem.sign and problem:is_within_noise(before, 0.2) then return end
    problem:try(every_setting(problem, most, before.setting) or {})
  until problem.best == before
end

---@param problem Problem
---@param lead search.Lead its slopes are brought up to date
local function search_nearby(problem, lead)
  if descent.run(problem, problem.best, lead).loss > 0 then valley(problem, problem.best) end
  if problem.sign and problem.best.loss == 0 then
    lead.slopes = nil -- they will not hold where this leads
    lower_cost(problem)
  end
  walk_grid(problem)
end

---@param problem Problem
---@param before Point
---@return boolean
local function has_gained(problem, before)
  local best = problem.best
  if before.loss > 0 then return best.loss < 0.98 * before.loss end
  return best.cost < before.cost - math.max(1e-4 * math.abs(best.cost), noise_of_cost(best))
end

---@param problem Problem
---@param lead search.Lead
local function search_widely(problem, lead)
  local function is_done()
    if problem.sign then return false end
    return problem:is_within_noise(problem.best, 0.5)
  end
  local attempt, idle = 0, 0
  while idle < IDLE_ATTEMPTS and not is_done() do
    local before = problem.best
    if attempt % 3 == 0 then
      for index = 1, #problem.probes do
        local probe = problem.probes[index]
        if probe.min < probe.max and not is_done() then line(problem, problem.best, index) end
      end
    else
      evolve(problem, problem.best, attempt - attempt // 3)
    end
    local is_gain = has_gained(problem, before)
    if is_gain then
      lead.slopes = nil
      search_nearby(problem, lead)
    end
    attempt, idle = attempt + 1, is_gain and 0 or idle + 1
  end
end

---@param problem Problem
---@param lead search.Lead
---@param is_rough boolean
---@return Setting
local function simplest(problem, lead, is_rough)
  local best, own = problem.best, problem
  if best.cost and best.cost < math.huge and best.loss == 0 then
    local slack = math.max(10 * EXACT_PRECISION * math.abs(best.cost), noise_of_cost(best) / 4)
    local scale = problem.scales[#problem.targets + 1] or 0
    own = at_level(problem, best.cost + math.max(slack, ROUNDING_ERROR * scale), 0)
  end
  local state = { problem = own, point = own:try({ best.setting })[1] }
  state.is_rough = is_rough and not best.cost
  state.slopes = not best.cost and problem:is_within_noise(best, 0.5) and lead.slopes or nil
  problem:within(math.huge, function() simplify(state) end)
  lead.slopes = state.slopes or lead.slopes
  return state.point.setting
end

---Searches until the targets are met, nothing helps, or the problem's limit is reached.
---@param problem Problem whose limit allows one setting at least
---@param lead search.Lead from an earlier round, or the working point; it is brought up to date
---@param is_first boolean whether no earlier round has looked far and wide
---@param is_last boolean
return function(problem, lead, is_first, is_last)
  local values = lists.merge(lists.pluck(problem.probes, "value"), lead.setting)
  problem:try { problem:moved({}, values) } -- a knob may begin outside the range that it was given
  local kept = problem.plan.exact and math.min(problem.limit // 10, 20 * #problem.probes) or 0
  problem:within(problem.limit - problem.tried - kept, function()
    local all = problem.plan.exact
      and every_setting(problem, math.min(FEW_SETTINGS, problem.limit // 2))
    if all then
      problem:try(all)
      return
    end
    if problem.plan.exact and next(lead.setting) then walk_grid(problem) end
    search_nearby(problem, lead)
    if is_first then search_widely(problem, lead) end
    local has_moved_many = #lists.keys(problem.best.setting) > 2
    if is_first and lead.slopes and has_moved_many and not (problem.plan.exact or problem.sign) then
      lead.slopes = descent.measure_closely(problem, lead.slopes)
      search_nearby(problem, lead)
    end
    all = problem.best.loss > 0
      and is_first
      and problem.plan.exact
      and every_setting(problem, problem.limit - problem.tried)
    if all then problem:try(all) end
  end)
  lead.is_near = problem:is_within_noise(problem.best, 0.5)
  local has_room = problem.plan.exact or problem.limit - problem.tried > FEWEST_TO_SIMPLIFY
  local may_guess = lead.slopes and not is_first and problem.best.loss > 0 and not problem.sign
  lead.setting = has_room and simplest(problem, lead, not is_last)
    or may_guess and descent.guess(problem, lead.slopes)
    or problem.best.setting
end
