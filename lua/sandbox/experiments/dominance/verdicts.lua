-- The verdicts on a payoff matrix. Options and situations go by their positions.
local lists = require "sandbox.base.lists"

local verdicts = {}

---@param count integer
---@return integer[]
local function positions(count)
  local all = {}
  for position = 1, count do
    all[position] = position
  end
  return all
end

---@class dominance.Assessment
---@field mean number? its payoff, averaged over the situations
---@field replies ("best"|"beaten"|"undecided")[] by situation
---@field is_never_best boolean
---@field dominates integer[]
---@field may_dominate integer[] it is better somewhere and never clearly worse

---@param evidence dominance.Evidence
---@param option integer
---@return number?
local function average(evidence, option)
  local sum = 0
  for situation = 1, evidence.situations do
    local mean = evidence.payoffs.cell(option, situation).mean
    if not mean then return nil end
    sum = sum + mean
  end
  return sum / evidence.situations
end

---@param evidence dominance.Evidence
---@param option integer
---@return dominance.Assessment
local function assess(evidence, option)
  local assessment = { mean = average(evidence, option), dominates = {}, may_dominate = {} }
  local replies = lists.map(positions(evidence.situations), function() return "best" end)
  for rival = 1, evidence.options do
    local seen = {}
    for situation = 1, rival ~= option and evidence.situations or 0 do
      local relation = evidence:compare(option, rival, situation)
      seen[relation] = true
      if relation == "worse" then replies[situation] = "beaten" end
      if relation == "unknown" and replies[situation] == "best" then
        replies[situation] = "undecided"
      end
    end
    if seen.better and not seen.worse then
      table.insert(seen.unknown and assessment.may_dominate or assessment.dominates, rival)
    end
  end
  assessment.replies = replies
  assessment.is_never_best = not (
    lists.index_of(replies, "best") or lists.index_of(replies, "undecided")
  )
  return assessment
end

---@param evidence dominance.Evidence
---@return dominance.Assessment[]
function verdicts.assessments(evidence)
  return lists.map(
    positions(evidence.options),
    function(option) return assess(evidence, option) end
  )
end

---The situations where an option falls furthest behind the best reply, as far as intervals tell.
---Its lowest payoff would not do: that is where every option does worst.
---@param evidence dominance.Evidence
---@param option integer
---@param assessment dominance.Assessment
---@return integer[]
function verdicts.weak_spots(evidence, option, assessment)
  local function gap(lead) return lead.mean and evidence.sign * lead.mean end
  local function is_beaten(situation) return assessment.replies[situation] == "beaten" end
  local beaten = lists.filter(positions(evidence.situations), is_beaten)
  local regrets = lists.map(beaten, function(situation)
    local function lead(rival) return evidence.payoffs.lead(rival, option, situation) end
    return lists.best(lists.map(positions(evidence.options), lead), gap)
  end)
  local worst = lists.best(regrets, gap) --[[@as Estimate]]
  return lists.filter(beaten, function(_, i) return not evidence:exceeds(worst, regrets[i]) end)
end

---In a mirror match, the opponents that do better against an option than it does against them,
---each from the first seat. Neither draws nor the seat can then pass for a counter.
---@param evidence dominance.Evidence
---@param option integer
---@param situation_of integer[] where the opponent plays each option
---@return integer[] situations
function verdicts.beaten_by(evidence, option, situation_of)
  local cell = evidence.payoffs.cell
  return lists.filter(
    situation_of,
    function(situation, rival)
      return evidence:exceeds(cell(rival, situation_of[option]), cell(option, situation))
    end
  )
end

---Only `mean` is given when there is no knowing what is even.
---@class dominance.Seat
---@field mean number the first seat's payoff when both choose alike
---@field even number? what that would be in a fair game
---@field advantage number?
---@field low number?
---@field high number?
---@field verdict "first"|"second"|"none"|"undecided"|nil

---@param evidence dominance.Evidence
---@param situation_of integer[]
---@return Estimate? mean whose interval holds however the matches are correlated
local function pool_mirror_matches(evidence, situation_of)
  local pooled = { mean = 0, low = 0, high = 0 }
  for option, situation in ipairs(situation_of) do
    local cell = evidence.payoffs.cell(option, situation)
    if not cell.low then return nil end
    pooled = {
      mean = pooled.mean + cell.mean,
      low = pooled.low + cell.low,
      high = pooled.high + cell.high,
    }
  end
  local count = #situation_of
  return { mean = pooled.mean / count, low = pooled.low / count, high = pooled.high / count }
end

---@param evidence dominance.Evidence
---@param pooled Estimate
---@param even number
---@return dominance.Seat
local function judge_seats(evidence, pooled, even)
  local function edge(payoff) return evidence.sign * (payoff - even) end
  local ends = { edge(pooled.low), edge(pooled.high) }
  table.sort(ends)
  local advantage, low, high = edge(pooled.mean), ends[1], ends[2]
  local is_fair = math.abs(advantage) <= math.max(evidence.tolerance, 1e-10)
    or (low <= 0 and high >= 0)
  local verdict = evidence:is_clear(advantage, advantage - low) and "first"
    or evidence:is_clear(-advantage, high - advantage) and "second"
    or is_fair and "none"
    or "undecided"
  local seat = { advantage = advantage, low = low, high = high, verdict = verdict }
  return lists.merge(seat, { mean = pooled.mean, even = even })
end

---@param evidence dominance.Evidence
---@param situation_of integer[]
---@param even number? the payoff of a fair match; by default 0 or a half, as the payoffs suggest
---@return dominance.Seat?
function verdicts.first_seat(evidence, situation_of, even)
  local pooled = pool_mirror_matches(evidence, situation_of)
  if not pooled then return nil end
  if even then return judge_seats(evidence, pooled, even) end
  local lowest, highest = evidence:range()
  if lowest < 0 then return judge_seats(evidence, pooled, 0) end
  -- A share under a half may come from draws as well as from the seat.
  local seat = highest <= 1 and judge_seats(evidence, pooled, 0.5)
  return seat and (pooled.mean >= 0.5 or seat.verdict == "none") and seat or { mean = pooled.mean }
end

return verdicts
