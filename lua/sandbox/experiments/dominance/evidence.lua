-- What a payoff matrix shows. Among many comparisons some intervals are bound to miss, so "better"
-- is judged on wider ones: all such verdicts of a matrix together have the stated confidence.
-- "No worse" needs no widening, as a verdict uses it only where it holds in every comparison.
local tally = require "sandbox.native.tally"

---@class dominance.Evidence
---@field payoffs dominance.Payoffs
---@field options integer how many
---@field situations integer
---@field sign 1|-1 whether more is better
---@field tolerance number a gap that is too small to matter
---@field widening number how much wider than the usual interval
---@field fewest_changed number trials that must differ, or even a unanimous lead could be luck
local Evidence = {}
Evidence.__index = Evidence

local NEGLIGIBLE = 0.01 -- of a share, or of the range of other payoffs

---The z-score that is passed, either way, with at most this chance: by Mills's ratio.
---@param chance number
---@return number
local function z_score(chance)
  local z = 2
  for _ = 1, 8 do
    z = math.sqrt(2 * math.log(math.sqrt(2 / math.pi) / (chance * z)))
  end
  return z
end

---The lowest and the highest payoff; nothing if none is defined.
---@return number?, number?
function Evidence:range()
  local lowest, highest
  for situation = 1, self.situations do
    for option = 1, self.options do
      local mean = self.payoffs.cell(option, situation).mean
      if mean then
        lowest, highest = math.min(mean, lowest or mean), math.max(mean, highest or mean)
      end
    end
  end
  return lowest, highest
end

---@param plan Plan
---@param given { payoffs: dominance.Payoffs, options: integer, situations: integer, sign: integer,
---tolerance: number? }
---@return dominance.Evidence
function Evidence.new(plan, given)
  local self = setmetatable(given, Evidence) --[[@as dominance.Evidence]]
  local chance = (1 - plan.confidence) / (self.options * (self.options - 1) / 2 * self.situations)
  self.widening = z_score(chance) / tally.student(math.huge, plan.confidence)
  self.fewest_changed = plan.exact and 0 or math.log(2 / chance, 2)
  local lowest, highest = self:range()
  local span = plan.metrics[1].kind == "share" and 1 or (highest or 0) - (lowest or 0)
  self.tolerance = self.tolerance or plan.exact and 0 or NEGLIGIBLE * span
  return self
end

---How far the truth may lie from an estimate, towards the worse side (-1) or the better (1).
---@param estimate Estimate
---@param side 1|-1
---@return number
function Evidence:margin(estimate, side)
  if not estimate.low then return math.huge end
  return side == self.sign and estimate.high - estimate.mean or estimate.mean - estimate.low
end

---Whether a gap is too wide to be luck or to be ignored.
---@param gap number
---@param margin number of its usual interval
---@return boolean
function Evidence:is_clear(gap, margin)
  return gap > math.max(self.tolerance, self.widening * margin, 1e-10)
end

---How an option stands to a rival in one situation.
---@param option integer
---@param rival integer
---@param situation integer
---@return "better"|"no worse"|"unknown"|"worse"
function Evidence:compare(option, rival, situation)
  local lead = self.payoffs.lead(option, rival, situation)
  if not lead.mean then return "unknown" end
  local gap, margin = self.sign * lead.mean, self:margin(lead, -1)
  if lead.changed >= self.fewest_changed and self:is_clear(math.abs(gap), margin) then
    return gap > 0 and "better" or "worse"
  end
  return gap - margin >= -self.tolerance and "no worse" or "unknown"
end

---Whether one payoff is better than another that it is not paired with.
---@param payoff Estimate
---@param other Estimate
---@return boolean
function Evidence:exceeds(payoff, other)
  if not (payoff.mean and other.mean) then return false end
  local margin = self:margin(payoff, -1) + self:margin(other, 1)
  return self:is_clear(self.sign * (payoff.mean - other.mean), margin)
end

return Evidence
