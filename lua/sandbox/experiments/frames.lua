-- Questions to ask of a frame of cases, as the methods that every frame gains.
local fail = require "sandbox.base.fail"

---@class Frame
local Frame = {}

---The trade-offs: the rows that no other row beats on all of some columns.
---@param wishes table<string, "higher"|"lower"> for two or more columns, which way is better
---@return Frame
---@usage curve:explore({ samples = 64 }):front { flowCount = "higher", maxGap = "lower" }
function Frame:front(wishes)
  fail.check_self(self, "front")
  return require "sandbox.experiments.front"(self, wishes)
end

---Ranges of a few knobs within which the targets hold: `knob min max`.
---@param targets table<string, number|{ min: number?, max: number? }> by column
---@param options? { knobs: string[]? } the columns to try; by default, an experiment's knobs
---@return Frame box its `summary` holds `density` and `coverage`
---@usage curve:explore({ samples = 256 }):region { flowCount = { min = 18 } }
function Frame:region(targets, options)
  fail.check_self(self, "region")
  return require "sandbox.experiments.region"(self, targets, options)
end

return Frame
