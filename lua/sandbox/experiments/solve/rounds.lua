-- How the two searches spend their trials. Each searches on some, and confirms on others.
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local probes = require "sandbox.engine.probes"
local scan = require "sandbox.experiments.solve.scan"
local search = require "sandbox.experiments.solve.search"

local rounds = {}

-- A round of the scan has four times the trials that confirm it, so its intervals are half as wide.
-- It keeps four of them from a target's edge. After an unsure round comes one four times as large.
local GROWTH, CAUTION, ROUNDS = 4, 4, 3
local MOST_KNOBS_WIDENED, MANY_KNOBS = 3, 100
local FEWEST_TRIALS = 16 -- for a setting, unless the budget is smaller still

---@param target Target
---@param estimate Estimate
---@return boolean is_inside
---@return boolean is_sure whether another round would hardly change that
local function assess(target, estimate)
  local mean, width = estimate.mean, estimate.low and estimate.high - estimate.low or 0
  if not mean then return false, true end
  local bounded = lists.merge({ low = mean, high = mean }, estimate)
  if target:judge(bounded) == "met" then
    return true, not target.is_point or target.given == 0 or width <= math.abs(target.given) / 2
  end
  local never_varied = estimate.count > 1 and width == 0 -- a rare event may yet come
  return target:miss(mean) == 0, not never_varied and math.abs(target:miss(mean)) > width
end

---@param answer solve.Answer
---@return boolean is_inside whether every mean is
---@return boolean is_sure
local function assess_all(answer)
  local all_inside, all_sure, has_sure_miss = true, true, false
  for index, target in ipairs(answer.problem.targets) do
    local is_inside, is_sure = assess(target, answer.estimates[index])
    all_inside, all_sure = all_inside and is_inside, all_sure and is_sure
    has_sure_miss = has_sure_miss or (is_sure and not is_inside)
  end
  return all_inside, has_sure_miss or all_sure
end

---@param work solve.Work
---@param selected Probe[]
---@return solve.Answer
local function scan_in_rounds(work, selected)
  local plan, answer = work.plan, nil
  local trials, first = plan.trials, 1
  for round = 1, ROUNDS do
    local searched = work:fresh(trials * GROWTH, first)
    local problem = work:problem {
      plan = round == 1 and plan.seeds and plan or searched,
      probes = selected,
      caution = CAUTION,
      budget = plan.exact and 8000 + 200 * #selected or (answer and 20 or 150) + 60 * #selected,
    }
    local point = scan(problem, answer and answer.setting)
    answer =
      work:confirm(problem, point.setting, work:fresh(trials, first + trials * GROWTH), point)
    if select(2, assess_all(answer)) or (round > 1 and point.loss > 0) then break end
    trials, first = trials * GROWTH, first + trials * (GROWTH + 1)
  end
  return answer --[[@as solve.Answer]]
end

---The trials for a setting in each round of the search, and those kept back to confirm it. Rough
---rounds are cheap, and leave the last one little to do.
---@param work solve.Work
---@param knob_count integer
---@return integer[] counts
---@return integer kept
local function share_trials(work, knob_count)
  local plan, left = work.plan, work:left()
  if plan.exact then return { 1 }, 0 end
  local kept = math.min(plan.trials, math.max(1, left * 2 // 5))
  local counts = { math.max(1, math.min(plan.trials, (left - kept) // (3 + knob_count // 2))) }
  while #counts < ROUNDS and counts[1] >= 2 * FEWEST_TRIALS and not plan.seeds do
    table.insert(counts, 1, math.max(FEWEST_TRIALS, counts[1] // GROWTH))
  end
  if counts[3] and counts[2] < GROWTH * FEWEST_TRIALS then
    counts = { (counts[1] + counts[2]) // 2, counts[3] }
  end
  return counts, kept
end

---@class rounds.Climb
---@field work solve.Work
---@field probes Probe[]
---@field movable integer how many of them have room to move
---@field lead search.Lead
---@field scales number[] shared by the rounds, as the slopes are in these units
---@field kept integer trials for confirming
---@field last Problem? the latest round's

---Runs a round, if there are trials for it.
---@param climb rounds.Climb
---@param trials integer
---@param final integer the trials of the last round
---@return boolean has_run
local function search_round(climb, trials, final)
  local work, count = climb.work, climb.movable
  local room = (work:left() - climb.kept) // trials
  local usual = work.plan.exact and 4000 + 1200 * count
    or (climb.last and 100 + 8 * count or 200 + 60 * count)
  if work.sign and not work.plan.exact then usual = 3 * usual end
  if room < 1 and climb.last then return false end
  if work.runs < math.huge and not climb.last then
    usual = trials < final and room * 2 // 5 or room
  end
  local is_as_given = work.plan.seeds and trials == work.plan.trials
  local problem = work:problem {
    plan = is_as_given and work.plan or work:fresh(trials),
    probes = climb.probes,
    scales = climb.scales,
    is_aside = work.snaps and not climb.probes[1].is_snapped,
    -- Room for the luck of the last round and of the confirming trials, in this round's intervals.
    caution = math.sqrt(trials / final) + math.sqrt(trials / math.max(1, climb.kept)),
    budget = math.max(1, math.min(usual, room)),
    limit = math.max(1, math.min(usual, room)),
  }
  search(problem, climb.lead, not climb.last, trials == final)
  climb.last = problem
  work.is_cut_short = room <= usual and problem.is_cut_short
  return true
end

---@param climb rounds.Climb
---@return solve.Answer
local function confirm(climb)
  local work, problem = climb.work, climb.last --[[@as Problem]]
  local setting = climb.lead.setting
  local spare = work:left() < GROWTH * climb.kept and math.min(work:left(), work.plan.trials) or 0
  return work:confirm(
    problem,
    setting,
    work:fresh(math.max(1, climb.kept, spare)),
    problem:recall(setting)
  )
end

---Whether a round with more trials might turn an answer that is not met into one that is.
---@param answer solve.Answer
---@return boolean
local function is_near(answer)
  return answer.status ~= "met"
    and (answer.problem.best.loss == 0 or not select(2, assess_all(answer)))
end

---@param work solve.Work
---@param selected Probe[]
---@param start Setting?
---@return solve.Answer
local function search_in_rounds(work, selected, start)
  local movable = #lists.filter(selected, function(probe) return probe.min < probe.max end)
  local counts, kept = share_trials(work, movable)
  local climb = { work = work, probes = selected, scales = {}, kept = kept, movable = movable }
  climb.lead = { setting = start or {} }
  for _, trials in ipairs(counts) do
    search_round(climb, trials, counts[#counts])
  end
  local answer, trials = confirm(climb), counts[#counts]
  for _ = 2, work.plan.exact and 0 or ROUNDS do
    if answer.status == "undecided" and assess_all(answer) then
      answer = work:look_again(answer) or answer
    end
    trials = GROWTH * trials
    climb.kept = math.max(climb.kept, answer.plan.trials)
    if not (is_near(answer) and work:left() >= climb.kept + 3 * trials) then break end
    search_round(climb, trials, trials)
    answer = confirm(climb)
  end
  return answer
end

---A few knobs with far wider ranges, where nobody has stated theirs.
---@param selected Probe[]
---@return Probe[]?
local function widened(selected)
  local wide = lists.map(selected, function(probe) return probes.widened(probe) or probe end)
  local is_wider = lists.find(wide, function(probe, index) return probe ~= selected[index] end)
  return is_wider and #selected <= MOST_KNOBS_WIDENED and wide or nil
end

---@param work solve.Work
---@param answer solve.Answer
---@param other solve.Answer
---@return solve.Answer other if it is clearly nearer the targets
local function better_of(work, answer, other)
  local is_nearer = work:distance(other.estimates).loss
    < 0.98 * work:distance(answer.estimates).loss
  local function is_apart(_, index)
    local one, another = answer.estimates[index], other.estimates[index]
    return not (one.low and another.low) or one.high < another.low or another.high < one.low
  end
  local is_clear = work.plan.exact
    or other.status ~= "closest"
    or lists.find(work.targets, is_apart)
  return (other.status == "met" or is_nearer and is_clear) and other or answer
end

---The scan, and then the search if that leaves a target missed.
---@param work solve.Work
---@param selected Probe[]
---@return solve.Answer
function rounds.plain(work, selected)
  local answer, wide = scan_in_rounds(work, selected), widened(selected)
  if wide and not assess_all(answer) then
    selected, answer = wide, scan_in_rounds(work, wide)
  end
  if not assess_all(answer) and #selected > 1 then -- one knob has been scanned from end to end
    answer = better_of(work, answer, search_in_rounds(work, selected, answer.setting))
  end
  return work:settle(answer)
end

---@param probe Probe
---@return Probe
local function unsnapped(probe)
  return lists.merge(probe, { grid = probe.is_whole and 1 or false, is_snapped = false })
end

---Most cells of a large table belong to rows that the rules never look at. Those keep their values.
---@param work solve.Work
---@param selected Probe[]
---@return Probe[]
local function pin_unread(work, selected)
  if #selected <= MANY_KNOBS or not work.plan.model.definition.tables then return selected end
  local plan = work:fresh(math.max(1, math.min(work.plan.trials // GROWTH, work:left() // 20)))
  local is_read = measure.usage(plan)
  work.spent = work.spent + plan.trials
  return lists.map(selected, function(probe)
    local is_pinned = probe.knob.origin and not probe.is_bounded and not is_read(probe.knob)
    return is_pinned and lists.merge(probe, { min = probe.value, max = probe.value }) or probe
  end)
end

---The search alone.
---@param work solve.Work
---@param selected Probe[]
---@return solve.Answer
function rounds.direct(work, selected)
  selected = pin_unread(work, selected)
  local answer, wide = search_in_rounds(work, selected), widened(selected)
  if answer.status == "closest" and work.plan.exact and work.snaps and work:left() > 2 then
    -- A grid may step right over a narrow valley, so follow that without the grid first.
    local smooth = search_in_rounds(work, lists.map(selected, unsnapped))
    local start = answer.problem:moved({}, smooth.setting)
    if work:left() > 0 then
      answer = better_of(work, answer, search_in_rounds(work, selected, start))
    end
  end
  local has_trials = work:left() >= math.min(work.runs / 4, 10 * work.plan.trials)
  if wide and answer.status == "closest" and has_trials then
    local further = search_in_rounds(work, wide, answer.setting)
    answer = lists.merge(better_of(work, answer, further), { problem = further.problem })
  end
  return work:settle(answer)
end

return rounds
