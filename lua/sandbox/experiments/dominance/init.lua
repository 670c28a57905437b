-- `model:dominance`: whether one option makes the others pointless.
local Evidence = require "sandbox.experiments.dominance.evidence"
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local measure_payoffs = require "sandbox.experiments.dominance.payoffs"
local payoff = require "sandbox.experiments.dominance.payoff"
local roster = require "sandbox.experiments.dominance.roster"
local sides = require "sandbox.experiments.dominance.sides"
local verdicts = require "sandbox.experiments.dominance.verdicts"
local words = require "sandbox.experiments.dominance.words"

local OPTIONS = { "options", "against", "metric", "better", "tolerance", "even" }
local NAMES = { "option", "against", "mean", "low", "high", "reply" }

---@class dominance.Matrix
---@field options dominance.Side
---@field against dominance.Side
---@field situation_of integer[]? in a mirror match, where the opponent plays each option
---@field evidence dominance.Evidence
---@field assessments dominance.Assessment[]

---@param side dominance.Side
---@param positions integer[]
---@return any[]
local function labels(side, positions)
  return lists.map(positions, function(position) return side.labels[position] end)
end

---@param matrix dominance.Matrix
---@return integer[] options the best on average first
local function rank(matrix)
  local function score(option)
    local mean = matrix.assessments[option].mean
    return mean and matrix.evidence.sign * mean or -math.huge
  end
  local order = lists.keys(matrix.assessments)
  table.sort(order, function(a, b) return score(a) > score(b) end)
  return order
end

---@param matrix dominance.Matrix
---@param ranked integer[]
---@return table
local function summarise(matrix, ranked)
  local options, evidence, is_dominated = matrix.options, matrix.evidence, {}
  local summary = { dominates = {}, mayDominate = {}, counters = {}, neverBest = {} }
  for _, option in ipairs(ranked) do
    local assessment, label = matrix.assessments[option], options.labels[option]
    local name = tostring(label)
    for _, rival in ipairs(assessment.dominates) do
      is_dominated[rival] = true
    end
    if #assessment.dominates == #ranked - 1 then summary.dominant = label end
    if assessment.is_never_best then table.insert(summary.neverBest, label) end
    summary.dominates[name] = labels(options, assessment.dominates)
    summary.mayDominate[name] = assessment.may_dominate[1]
      and labels(options, assessment.may_dominate)
    local counters = matrix.situation_of
        and verdicts.beaten_by(evidence, option, matrix.situation_of)
      or verdicts.weak_spots(evidence, option, assessment)
    summary.counters[name] = labels(matrix.against, counters)
  end
  summary.ranking = labels(options, ranked)
  summary.dominated = labels(options, lists.filter(ranked, function(i) return is_dominated[i] end))
  return summary
end

---@param matrix dominance.Matrix
---@param order integer[] of the options
---@return table[]
local function list_rows(matrix, order)
  local rows = {}
  for _, option in ipairs(order) do
    for situation, label in ipairs(matrix.against.labels) do
      rows[#rows + 1] = lists.merge(matrix.evidence.payoffs.cell(option, situation), {
        option = matrix.options.labels[option],
        against = label,
        reply = matrix.assessments[option].replies[situation],
      })
    end
  end
  return rows
end

---@param plan Plan
---@param given Options
---@param options dominance.Side
---@param against dominance.Side
---@return dominance.Matrix
local function measure_matrix(plan, given, options, against)
  local evidence = Evidence.new(plan, {
    payoffs = measure_payoffs(plan, options, against),
    options = #options.labels,
    situations = #against.labels,
    sign = given.better == "lower" and -1 or 1,
    tolerance = given.tolerance,
  })
  local function seat(label) return lists.index_of(against.labels, label) end
  return {
    options = options,
    against = against,
    situation_of = sides.is_mirror(options, against) and lists.map(options.labels, seat) or nil,
    evidence = evidence,
    assessments = verdicts.assessments(evidence),
  }
end

---@param plan Plan
---@param given Options
---@param matrix dominance.Matrix
---@return Frame
local function report(plan, given, matrix)
  local metric, ranked, mirror = plan.metrics[1], rank(matrix), matrix.situation_of
  local summary = lists.merge(summarise(matrix, ranked), {
    options = matrix.options.knob.name,
    against = matrix.against.knob and matrix.against.knob.name,
    metric = metric.name,
    better = given.better,
    tolerance = matrix.evidence.tolerance,
    isMirror = mirror ~= nil,
    firstSeat = mirror and verdicts.first_seat(matrix.evidence, mirror, given.even),
  })
  local entrants = mirror and roster.of_matrix(matrix, metric, given.even)
  if entrants then summary = lists.merge(summary, roster.summary(entrants)) end
  local function plot(frame, options)
    local draw = require "sandbox.experiments.dominance.plot"
    return draw(frame, options, metric.kind == "share", engine.about(plan).note, entrants)
  end
  local about = { summary = summary, note = words.note(summary, entrants), plot = plot }
  about = engine.about(plan, about)
  -- A mirror match keeps its order, so that like meets like on the diagonal.
  return Frame.from_rows(NAMES, list_rows(matrix, mirror and lists.keys(ranked) or ranked), about)
end

---@param model Model
---@param given Options?
---@return Options
local function check(model, given)
  given = payoff.check(fail.check_options(given, lists.join(OPTIONS, engine.SAMPLING)))
  given.metrics = given.metric
    or payoff.default(engine.learn_metrics(model, payoff.TRIALS_TO_LEARN))
  if given.tolerance ~= nil and given.tolerance ~= 0 then
    fail.check_positive("tolerance", given.tolerance)
  end
  return given
end

---@param model Model
---@param given Options?
---@return Frame
return function(model, given)
  given = check(model, given)
  local options, against = sides.options(model, given.options), sides.against(model, given.against)
  return engine.experiment(model, given, { name = "dominance", options = OPTIONS }, function(plan)
    local metric = plan.metrics[1]
    if #plan.metrics > 1 then fail.call("metric: name just one, such as %s", metric.name) end
    local matrix = measure_matrix(plan, given, options, against)
    -- The engine has better words for a metric that the rules never give.
    if not matrix.evidence:range() and not metric.is_missing then
      fail.call("%s is not defined in any trial, so nothing can be compared", metric.name)
    end
    return report(plan, given, matrix)
  end)
end
