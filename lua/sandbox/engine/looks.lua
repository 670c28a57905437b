-- Verdicts that allow for looking many times: each look is another chance of a false one.
local lists = require "sandbox.base.lists"
local tally = require "sandbox.native.tally"

local looks = {}

-- Haybittle and Peto's rule: an early look must be so clear that together they add almost no risk.
local EARLY_RISK = 1 / 50

---The estimate with an interval that misses less often.
---@param estimate Estimate
---@param risk number as a part of the usual chance to miss
---@return Estimate
function looks.stricter(estimate, risk)
  if estimate.low == estimate.high and not estimate.interval_at then return estimate end
  local mean, count, metric = estimate.mean, estimate.count, estimate.metric_limits or {}
  local confidence = 1 - (1 - estimate.confidence) * risk
  local low, high
  if estimate.interval_at then
    low, high = estimate.interval_at(confidence)
  elseif estimate.error then
    local margin = estimate.error * tally.student(count - 1, confidence)
    low, high = mean - margin, mean + margin
  else
    low, high = tally.wilson(mean * count, count, confidence)
  end
  ---@cast low number
  ---@cast high number
  low, high = math.max(low, metric.min or low), math.min(high, metric.max or high)
  return lists.merge(estimate, { low = low, high = high })
end

---The estimate to judge by, when more trials follow unless the verdict is clear.
---@param estimate Estimate
---@param is_last boolean? whether this look ends the matter, whatever it shows
---@return Estimate
function looks.at(estimate, is_last)
  return is_last and estimate or looks.stricter(estimate, EARLY_RISK)
end

---The same, but an unreliable estimate has no interval, and so decides nothing.
---@param estimate Estimate
---@param is_last boolean?
---@return Estimate
function looks.evidence(estimate, is_last)
  if not estimate.unreliable then return looks.at(estimate, is_last) end
  return { count = estimate.count, mean = estimate.mean, changed = estimate.changed }
end

return looks
