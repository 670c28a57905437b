-- Reward schedules: a file of them, each a model of the wait for its next reward.
local as_schedules = require "sandbox.kernels.rewards.schedules"
local file = require "sandbox.kernels.rewards.file"
local kit = require "sandbox.kit"
local schedule = require "sandbox.kernels.rewards.schedule"

local input, lists, text = kit.input, kit.lists, kit.text

---Reward schedules: how long a player waits, on average and with bad luck.
---@class Rewards
local rewards = {}

---Reads a file of reward schedules.
---@param source string|table a JSON file, or a table of the same shape
---@param options? { encoding: string? }
---@return Schedules
---@usage local schedules = sandbox.rewards.load "config/rewards.json"
function rewards.load(source, options)
  local document, name = input.document(input.open(source, options), file.DOCUMENT)
  local shared =
    { actionSeconds = document.actionSeconds, droughtSeconds = document.droughtSeconds }
  local models = lists.map(document.schedules, function(entry, index)
    local place = ("%s (in %s)"):format(
      input.place(name, "schedules", index),
      text.describe(entry.id)
    )
    return schedule.define(lists.merge(shared, entry), place)
  end)
  return as_schedules(models)
end

---One schedule, from the fields that it would have in a file.
---@param fields table<string, any>
---@return ScheduleModel
---@usage local chest = sandbox.rewards.schedule { kind = "variableRatio", chance = 0.1, pity = 30 }
function rewards.schedule(fields)
  local entry, name = input.document(fields, file.SCHEDULE)
  return schedule.define(lists.merge(file.DEFAULTS, entry), name)
end

return rewards
