-- One call of `solve`: what is asked, the trials used so far, and the confirming of an answer.
local Problem = require "sandbox.engine.problem"
local cases = require "sandbox.engine.cases"
local lists = require "sandbox.base.lists"
local looks = require "sandbox.engine.looks"
local measure = require "sandbox.engine.measure"

---@class solve.Answer
---@field problem Problem that of the search which found it
---@field setting Setting
---@field plan Plan of the trials behind its estimates
---@field estimates Estimate[]
---@field seen Point? that setting on the search's own trials, at the first look
---@field verdicts ("met"|"missed"|"undecided")[] for each target
---@field status "met"|"closest"|"undecided"

---@class solve.Work
---@field plan Plan its metrics are those of the targets, and then any to minimise or maximise
---@field targets Target[]
---@field sign? 1|-1 to minimise or to maximise
---@field snaps boolean? whether knobs keep to their steps
---@field runs number the budget of trials
---@field reserve integer of those, how many to leave alone
---@field spent integer outside the searches
---@field next_trial integer the first that nothing has seen
---@field problems Problem[] of every round so far
---@field is_cut_short boolean? whether the budget has ended something
local Work = {}
Work.__index = Work

local MORE_TRIALS, MOST_TRIALS = 4, 64 -- times as many: for each further look, and in the end

---@param fields table `plan`, `targets`, `sign`, `snaps`, `runs` and `reserve`
---@return solve.Work
function Work.new(fields)
  return setmetatable(lists.merge(fields, { spent = 0, next_trial = 1, problems = {} }), Work)
end

---@return integer trials
function Work:used()
  local sum = self.spent
  for _, problem in ipairs(self.problems) do
    sum = sum + problem.tried * problem.plan.trials
  end
  return sum
end

---@return number trials
function Work:left() return self.runs - self.reserve - self:used() end

---A plan for trials that have not been seen.
---@param count integer
---@param first? integer where to take them, if not after all others
---@return Plan
function Work:fresh(count, first)
  if self.plan.exact then return self.plan end
  local plan = lists.merge(self.plan, { first_trial = first or self.next_trial, trials = count })
  plan.seeds, self.next_trial = nil, math.max(self.next_trial, plan.first_trial + count)
  return plan
end

---@param fields table for `Problem.new`
---@return Problem
function Work:problem(fields)
  local problem = Problem.new(lists.merge(fields, { targets = self.targets, sign = self.sign }))
  table.insert(self.problems, problem)
  return problem
end

---Gives an answer its verdicts. Each look is a chance to be lucky, so one that is not the last must
---be very clear, unless the search has seen the same in other trials.
---@param answer solve.Answer
---@param is_last boolean
---@return solve.Answer
function Work:judge(answer, is_last)
  answer.verdicts = lists.map(self.targets, function(target, index)
    local estimate = answer.estimates[index]
    local usual = target:judge(looks.evidence(estimate, true))
    local is_seconded = answer.seen and target:judge(answer.seen.estimates[index]) == usual
    if is_last or is_seconded or target.is_point then return usual end
    return target:judge(looks.evidence(estimate, false))
  end)
  answer.status = lists.index_of(answer.verdicts, "missed") and "closest"
    or lists.index_of(answer.verdicts, "undecided") and "undecided"
    or "met"
  return answer
end

---Measures a setting on other trials than the search's. An exact one is not run again.
---@param problem Problem
---@param setting Setting
---@param plan Plan
---@param seen Point?
---@return solve.Answer
function Work:confirm(problem, setting, plan, seen)
  local answer = { problem = problem, setting = setting, plan = plan, seen = seen }
  if plan.exact then
    answer.estimates = problem:try({ setting })[1].estimates
  else
    local list = cases.from_list(plan.model, { problem:case(setting) })
    answer.estimates = measure.all(plan, list, { checks = true })[1].own
    self.spent = self.spent + plan.trials
  end
  return self:judge(answer, false)
end

---Looks again with more trials, if there are any to spare.
---@param answer solve.Answer
---@return solve.Answer?
function Work:look_again(answer)
  local wanted = math.min(MORE_TRIALS * answer.plan.trials, MOST_TRIALS * self.plan.trials)
  local count = math.min(wanted, self:left())
  if self.plan.exact or count <= answer.plan.trials then
    self.is_cut_short = self.is_cut_short or wanted > answer.plan.trials and not self.plan.exact
    return nil
  end
  return self:confirm(answer.problem, answer.setting, self:fresh(count))
end

---Adds trials for as long as an answer is undecided.
---@param answer solve.Answer
---@return solve.Answer
function Work:settle(answer)
  while answer.status == "undecided" do
    local again = self:look_again(answer)
    if not again then return self:judge(answer, true) end
    answer = again
  end
  return answer
end

---How far some estimates are from the targets, to compare the results of different searches.
---@param estimates Estimate[]
---@return { loss: number, cost: number?, change: number }
function Work:distance(estimates)
  local loss, last = 0, estimates[#estimates].mean
  for index, target in ipairs(self.targets) do
    local mean, scale = estimates[index].mean, self.problems[1].scales[index] or 1
    loss = loss + (mean and (target:miss(mean) / scale) ^ 2 or math.huge)
  end
  return { loss = loss, cost = self.sign and (last and self.sign * last or math.huge), change = 0 }
end

---The best that any round has seen, on that round's own trials. It is not confirmed.
---@return solve.Answer?
function Work:best_so_far()
  local answer
  for _, problem in ipairs(self.problems) do
    local best = not problem.is_aside and problem.best
    if
      best
      and not (
        answer and Problem.is_better(self:distance(answer.estimates), self:distance(best.estimates))
      )
    then
      answer = { problem = problem, setting = best.setting, plan = problem.plan }
      answer.estimates = best.estimates
    end
  end
  return answer and self:judge(answer, false)
end

return Work
