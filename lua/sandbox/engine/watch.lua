-- Plays a plan's trials for a kernel that reports what happens in them.
local Column = require "sandbox.native.column"
local Model = require "sandbox.model"
local batches = require "sandbox.engine.batches"
local cases = require "sandbox.engine.cases"
local lists = require "sandbox.base.lists"

---They are played in order and in this process, where the kernel's listener is.
---@param plan Plan
---@param kernel Kernel in place of the model's own
return function(plan, kernel)
  local model = Model.redefine(plan.model, { kernel = kernel })
  local run = batches.runner(lists.merge(plan, { model = model, metrics = {} }), cases.base)
  run(1, 1, plan.first_trial, plan.trials, Column.new(0))
end
