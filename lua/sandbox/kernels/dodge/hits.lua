-- Each hit that the first-time player takes, in the trials that experiments play.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"

local Frame, engine, limits, lists = kit.Frame, kit.engine, kit.limits, kit.lists

local NAMES = { "trial", "time", "x", "y", "hazard", "pattern", "death" }

---@param plan Plan
---@return Frame
local function list_hits(plan)
  local hazards = plan.model.definition.data.hazards
  limits.check("hits", plan.trials, #NAMES)
  local rows = lists.map(Study.hits(plan), function(hit)
    local named = { hazard = hit.entry, pattern = hazards[hit.entry].pattern, death = hit.is_death }
    named.time = Study.seconds(hit.tick)
    return lists.merge(hit, named)
  end)
  return Frame.from_rows(NAMES, rows, engine.about(plan, nil, "sampled: %s"))
end

---@param model DodgeModel
---@param options Options?
---@return Frame
return function(model, options)
  local sampling = engine.sampling(options, {}, Study.TRIALS)
  return engine.experiment(model, sampling, { name = "hits" }, list_hits)
end
