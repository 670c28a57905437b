-- Where a route exists, but only for a player who already knows what is coming.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.dodge.knobs"
local words = require "sandbox.kernels.dodge.words"

local lists = kit.lists

local RUNS = 40 -- every other one is free of mistakes
local CLUSTER_TICKS = 120

---Whether a hit comes from a hazard that is about when even the best route is hit.
---@param hit dodge.Event
---@param forced dodge.Event[]
---@param grace integer
---@return boolean
local function is_excused(hit, forced, grace)
  for _, other in ipairs(forced) do
    local from = math.min(other.first_tick or other.tick, other.tick - grace)
    if hit.end_tick > from and hit.first_tick < other.tick + grace then return true end
  end
  return false
end

---There are always as many runs, so a list of seeds is gone through again, with its next trials.
---@param plan Plan
---@param run integer
---@param player Model
---@return Plan
local function plan_of(plan, run, player)
  local one = lists.merge(plan, { model = player, first_trial = run, trials = 1 })
  if plan.seeds then
    one.seed, one.seeds = plan.seeds:get((run - 1) % #plan.seeds + 1), nil
    one.first_trial = (run - 1) // #plan.seeds + 1
  end
  return one
end

---The needless hits of every run, or nothing as soon as one run has none.
---@param model DodgeModel
---@param plan Plan
---@param uses_dash boolean
---@return dodge.Event[][]?
local function failed_runs(model, plan, uses_dash)
  local study, runs = Study.of(model), {}
  local forced = (uses_dash and study:dash() or study:walk()).forced
  local one_pass = model:with { lives = knobs.MOST_LIVES, maxAttempts = 1 }
  -- To have wandered out of the way by luck is not to have found a route.
  local usual = one_pass:with { usesDash = uses_dash, roam = 0 }
  local careful = usual:with { aimError = 0, lapseChance = 0 }
  for trial = 1, RUNS do
    local player = trial % 2 == 1 and careful or usual
    runs[trial] = lists.filter(
      Study.hits(plan_of(plan, trial, player)),
      function(hit) return not is_excused(hit, forced, study.rules.grace_ticks) end
    )
    if #runs[trial] == 0 then return nil end
  end
  return runs
end

---For each hit, in order of time, how many runs are hit within two seconds from it.
---@param runs dodge.Event[][]
---@return { hit: dodge.Event, runs: integer }[]
local function clusters(runs)
  local all = {}
  for trial, hits in ipairs(runs) do
    for _, hit in ipairs(hits) do
      all[#all + 1] = { hit = hit, trial = trial }
    end
  end
  table.sort(all, function(a, b) return a.hit.tick < b.hit.tick end)
  local inside, count, ahead = {}, 0, 1
  for _, cluster in ipairs(all) do
    while all[ahead] and all[ahead].hit.tick < cluster.hit.tick + CLUSTER_TICKS do
      local trial = all[ahead].trial
      inside[trial] = (inside[trial] or 0) + 1
      count, ahead = count + (inside[trial] == 1 and 1 or 0), ahead + 1
    end
    cluster.runs = count
    inside[cluster.trial] = inside[cluster.trial] - 1
    count = count - (inside[cluster.trial] == 0 and 1 or 0)
  end
  return all
end

---Each place where every run is hit, or failing that the one where most are.
---@param runs dodge.Event[][]
---@return { hit: dodge.Event, runs: integer }[]
local function stumbles(runs)
  local all, places, quiet_from = clusters(runs), {}, 0
  for _, cluster in ipairs(all) do
    if cluster.runs == #runs then
      if cluster.hit.tick >= quiet_from then places[#places + 1] = cluster end
      quiet_from = cluster.hit.tick + CLUSTER_TICKS
    end
  end
  return #places > 0 and places or { lists.best(all, function(cluster) return cluster.runs end) }
end

---@param model DodgeModel
---@param plan Plan
---@return dodge.Finding[]
return function(model, plan)
  if model.definition.data.memorise then return {} end
  local study = Study.of(model)
  local runs, how = failed_runs(model, plan, false), "on foot"
  if runs and study.rules.has_dash then
    how = failed_runs(model, plan, true) and "on foot or with the dash" or "without the dash"
  elseif study:dash().hits < study:walk().hits then
    runs, how = failed_runs(model, plan, true), "with the dash"
  end
  return lists.map(runs and stumbles(runs) or {}, function(place)
    local format = "a route exists, but none of %d first-time runs found one %s; %d were hit here"
    return words.locate({
      code = "memorisation",
      message = format:format(RUNS, how, place.runs),
      remedy = 'show it sooner or leave more ways out; if it is to be learned, set "memorise"',
    }, place.hit, study.hazards[place.hit.entry])
  end)
end
