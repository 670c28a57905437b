-- Plays a model's first trials before an experiment and again after it, to see that they agree.
-- State such as a pity counter is soon reset by chance, but it shows when the order is reversed.
local Grid = require "sandbox.engine.grid"
local Job = require "sandbox.native.job"
local batches = require "sandbox.engine.batches"
local cases = require "sandbox.engine.cases"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local selection = require "sandbox.engine.selection"

local MOST_TRIALS, MOST_CELLS = 256, 1 << 16
local TRIALS_FOR_COUNTED = 128
local WARNING = "%s keeps state between trials, or has luck of its own: its first trials, run "
  .. "again, gave other results. Create inside run what a trial changes, and draw only from rng."

---A sixteenth of the trials. Rules that seem exact are played once, unless `trials` was given.
---@param plan Plan
---@param options Options
---@return integer
local function count_of(plan, options)
  if not plan.exact then return plan.trials // 16 end
  local is_curious = options.method ~= "exact" and plan.model.definition.randomness == "unknown"
  return is_curious and not Job.is_in_trial() and math.tointeger(options.trials) or 1
end

---Plays the first trials at the working point. That also teaches the experiment the usual metrics
---of a designer's rules. A model that seemed exact is sampled if it disagrees with itself.
---@param plan Plan
---@param model Model
---@param options Options
---@return fun(): boolean has_warned plays them again, and warns if they differ
return function(plan, model, options)
  plan = lists.merge(plan, { model = model, other = false })
  if plan.counts_draws and model.definition.randomness == "unknown" then
    plan.exact, plan.trials = false, TRIALS_FOR_COUNTED -- a few paths, in place of two more counts
  end
  selection.attach(plan, options.metrics, true)
  local run, played = batches.runner(plan, cases.base), {}
  ---A failed trial is for the experiment to report, if the working point is one of its cases.
  local function play(trial)
    local _, row = fail.refusal(run, 1, 1, plan.first_trial + trial - 1, 1)
    return row and Grid.new(plan, 1, 1, row) or false
  end
  local function agree(one, other)
    local is_same = (one and one:cells():bytes()) == (other and other:cells():bytes())
    if plan.exact and not is_same then plan.restart "it gave two results for one case" end
    return is_same
  end

  local count = math.min(count_of(plan, options), MOST_TRIALS)
  played[1] = play(1)
  while #played < math.min(count, MOST_CELLS // (#plan.metrics + 1)) do
    played[#played + 1] = play(plan.exact and 1 or #played + 1)
    if plan.exact then agree(played[#played], played[1]) end
  end

  return function()
    local agrees = true
    for trial = plan.exact and 1 or #played, 1, -1 do
      agrees = agree(play(trial), played[trial]) and agrees
    end
    if not agrees then log.warn(WARNING, model.name) end
    return not agrees
  end
end
