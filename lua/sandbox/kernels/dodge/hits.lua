-- Each hit that the first-time player takes, in the trials that experiments play.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"
local native = require "sandbox.native.dodge"

local Frame, engine, limits = kit.Frame, kit.engine, kit.limits

local NAMES = { "trial", "time", "x", "y", "hazard", "pattern", "death" }

---@param plan Plan
---@param study dodge.Study
---@param trial integer
---@return dodge.Event[]
local function play(plan, study, trial)
  if plan.seeds then return native.play(study.kernel, study.point, plan.seeds:get(trial), 1) end
  return native.play(study.kernel, study.point, plan.seed, trial)
end

---@param plan Plan
---@return Frame
local function list_hits(plan)
  local study, rows = Study.of(plan.model --[[@as DodgeModel]]), {}
  limits.check("hits", plan.trials, #NAMES)
  for trial = 1, plan.trials do
    for _, hit in ipairs(play(plan, study, trial)) do
      rows[#rows + 1] = {
        trial = trial,
        time = Study.seconds(hit.tick),
        x = hit.x,
        y = hit.y,
        hazard = hit.entry,
        pattern = study.hazards[hit.entry].pattern,
        death = hit.is_death,
      }
    end
  end
  return Frame.from_rows(NAMES, rows, engine.about(plan, nil, "sampled: %s"))
end

---@param model DodgeModel
---@param options Options?
---@return Frame
return function(model, options)
  local sampling = engine.sampling(options, {}, Study.TRIALS)
  return engine.experiment(model, sampling, { name = "hits" }, list_hits)
end
