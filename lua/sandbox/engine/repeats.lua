-- Plays a model's first trials before an experiment and again after it, to see that they agree.
-- State such as a pity counter is soon reset by chance, but it shows when the order is reversed.
local Grid = require "sandbox.engine.grid"
local batches = require "sandbox.engine.batches"
local cases = require "sandbox.engine.cases"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local selection = require "sandbox.engine.selection"

local MOST_TRIALS, MOST_CELLS = 256, 1 << 16

---Plays the first trials at the working point: a sixteenth of them, within limits. That also
---teaches the experiment the usual metrics of a designer's rules.
---@param plan Plan
---@param model Model
---@param names any the metrics that were asked for
---@return fun(): boolean agrees plays them again
return function(plan, model, names)
  plan = lists.merge(plan, { model = model, other = false })
  selection.attach(plan, names, true)
  local run = batches.runner(plan, cases.base)
  ---A failed trial is for the experiment to report, if the working point is one of its cases.
  local function play(trial)
    local _, row = fail.refusal(run, 1, 1, plan.first_trial + trial - 1, 1)
    return row and Grid.new(plan, 1, 1, row) or false
  end

  local played, count = {}, math.min(plan.trials // 16, MOST_TRIALS)
  repeat
    played[#played + 1] = play(#played + 1)
  until #played >= math.min(count, MOST_CELLS // (#plan.metrics + 1))

  local function bytes(row) return row and row:cells():bytes() end
  return function()
    local agrees = true
    for trial = #played, 1, -1 do
      agrees = bytes(play(trial)) == bytes(played[trial]) and agrees
    end
    return agrees
  end
end
