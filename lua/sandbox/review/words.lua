-- The sentences that the page, the terminal and the warnings share.
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local words = {}

---A knob's value in full, so that typing it in gives the result promised.
---@param value any
---@return string
function words.value(value)
  if value == nil then return "unset" end
  return type(value) == "number" and text.exact(value) or tostring(value)
end

---A result, with as many digits as it takes to show on which side of the goal it lies.
---@param goal review.Goal
---@param value number
---@return string
function words.figure(goal, value)
  local digits = 4
  local function is_inside(number) return goal.target:miss(number) == 0 end
  while digits < 15 and is_inside(tonumber(text.number(value, digits))) ~= is_inside(value) do
    digits = digits + 1
  end
  return text.number(value, digits)
end

---@param goal review.Goal
---@return string
function words.target(goal)
  local min, max = goal.min and words.value(goal.min), goal.max and words.value(goal.max)
  if min and max then return min == max and "exactly " .. min or ("%s to %s"):format(min, max) end
  return min and "at least " .. min or "at most " .. max
end

---@param goal review.Goal
---@param verdict review.Verdict
---@return string
function words.result(goal, verdict)
  if not verdict.mean then return "not defined" end
  local result = words.figure(goal, verdict.mean)
  if verdict.low ~= verdict.high then
    local low, high = words.figure(goal, verdict.low), words.figure(goal, verdict.high)
    result = ("%s (%s to %s)"):format(result, low, high)
  end
  if verdict.is_unreliable then result = result .. ", which is unreliable" end
  if verdict.defined == verdict.trials then return result end
  local partial = "%s in the %s of %s that define it"
  return partial:format(result, text.count(verdict.defined), text.count(verdict.trials, "trial"))
end

---@param verdict review.Verdict
---@return string
function words.method(verdict)
  return verdict.trials and text.count(verdict.trials, "trial") or "exact"
end

---@param goal review.Goal
---@return string
function words.standing(goal)
  local result = words.result(goal, goal.verdict)
  return ("%s is %s; the goal is %s"):format(goal.metric, result, words.target(goal))
end

---@param offer review.Offer
---@return string
function words.changes(offer)
  local settings = lists.map(
    offer.changes,
    function(change) return ("%s=%s"):format(change.knob, words.value(change.to)) end
  )
  return text.list(settings, #settings)
end

---What speaks against an offer.
---@param offer review.Offer
---@return string?
function words.cost(offer)
  local names = lists.map(offer.breaks, function(name) return '"' .. name .. '"' end)
  local costs = { offer.is_assumed and "that changes the assumed player, not the game" or nil }
  if #names > 0 then
    local verb = #names == 1 and "is" or "are"
    costs[#costs + 1] = ("then %s %s no longer met"):format(text.list(names), verb)
  end
  return costs[1] and "but " .. table.concat(costs, ", and ")
end

---What to do about a missed goal, on one line.
---@param goal review.Goal
---@return string
function words.advice(goal)
  local advice, clauses = assert(goal.advice), {}
  local offer, closest = advice.offers[1], advice.closest
  if #advice.levers > 0 then
    clauses[1] = "moved most by " .. text.list(lists.pluck(advice.levers, "knob"))
  end
  local cost = (offer or closest) and words.cost(offer or closest)
  cost = cost and ", " .. cost or ""
  if offer then
    clauses[#clauses + 1] = words.changes(offer) .. " would meet it" .. cost
  elseif closest then
    local nearest = "no value found meets it; %s comes closest, with %s%s"
    clauses[#clauses + 1] =
      nearest:format(words.changes(closest), words.result(goal, closest.verdict), cost)
  else
    clauses[#clauses + 1] = "no knob that was tried brings it closer"
  end
  return table.concat(lists.join(clauses, advice.notes), "; ")
end

---@param summary table<string, any>
---@return string
function words.verdict(summary)
  local total = summary.met + summary.missed + summary.undecided
  if total == 0 then return "No goals are set" end
  if total == 1 then return "The goal is " .. summary.status end
  if summary.met == total then return ("All %d goals are met"):format(total) end
  local count = summary[summary.status]
  return ("%d of %d goals %s %s"):format(count, total, count == 1 and "is" or "are", summary.status)
end

return words
