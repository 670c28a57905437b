-- The frame around every experiment: it checks the common options, settles the method and the
-- metrics into a plan, and starts again if a batch shows that the plan was wrong.
local Column = require "sandbox.native.column"
local Failure = require "sandbox.base.failure"
local Job = require "sandbox.native.job"
local Model = require "sandbox.model"
local Progress = require "sandbox.engine.progress"
local Run = require "sandbox.run"
local cache = require "sandbox.engine.cache"
local cases = require "sandbox.engine.cases"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local reliability = require "sandbox.engine.reliability"
local repeats = require "sandbox.engine.repeats"
local selection = require "sandbox.engine.selection"
local text = require "sandbox.base.text"

local engine = { select_metrics = selection.select }

engine.MAX_TRIALS = 1000000000000
local METHODS = { "auto", "exact", "sampled" }
engine.SAMPLING = { "method", "trials", "seed", "seeds", "confidence" }
engine.OPTIONS = lists.join({ "metrics" }, engine.SAMPLING)

---How an experiment's cases are to be run. Derive a variant with `lists.merge`.
---@class Plan
---@field model Model the experiment's own copy, if it learns its metrics
---@field other Model? likewise, the second model
---@field metrics Metric[] single ones, in the order of results
---@field first_metrics string[] their names before any case was run
---@field part_count PartCount? see `parts.join`
---@field grows boolean? whether that list may gain metrics, in any place, while cases are run
---@field learn fun(before: Catalogue) brings the list up to date after a trial gave a new metric
---@field exact boolean
---@field counts_draws boolean? whether a designer's rules are run for each way their draws can fall
---@field unexplored { most: number }? the largest chance that a counted case has left out
---@field outcomes table<integer, Distribution>? for an exact batch to fill, by position
---@field trials integer 1 when exact
---@field first_trial integer
---@field seed integer
---@field seeds Column?
---@field confidence number of its intervals
---@field doubts table<string, Doubt> by metric, those that its result is to list as unreliable
---@field fallback string? why the model could not be counted exactly
---@field progress Progress
---@field restart fun(why_sample: string?) abandons this attempt; never returns

---What sets an experiment apart, for `engine.experiment`.
---@class Traits
---@field name string
---@field options? string[] its own
---@field trials? integer its default
---@field needs_trials? boolean whether it wants single trials, where the model has any
---@field shows_trials? boolean whether counted draws would not do in their place
---@field skips_working_point? boolean so its knobs may conflict there: each case completes them
---@field other? Model a second model that must be run by the same method
---@field grows? boolean whether it reads `plan.metrics` only once its cases have been run
---@field allows_missing? boolean whether a metric that the rules never give is no error

---The option `seed`, or else `--seed`, or else 1.
---@param options { seed: integer? }
---@return integer
function engine.seed(options)
  return fail.check_whole("seed", options.seed or Run.current().settings.seed or 1, 0, 1 << 53)
end

---The option `confidence`, or else 0.95.
---@param options { confidence: number? }
---@return number
function engine.confidence(options)
  local confidence = options.confidence
  if confidence == nil then return 0.95 end
  if type(confidence) ~= "number" or not (confidence >= 0.5 and confidence <= 0.999999) then
    fail.expected("confidence", "a share from 0.5 to 0.999999, such as 0.99", confidence)
  end
  return confidence
end

---"95%"
---@param confidence number
---@return string
function engine.spell_confidence(confidence) return ("%.6g%%"):format(100 * confidence) end

---@param options Options
---@param default_trials integer?
---@return table
local function trial_options(options, default_trials)
  local seeds = options.seeds
  if seeds ~= nil then
    if type(seeds) ~= "table" or #seeds == 0 then
      fail.expected("seeds", "a list of seeds", seeds)
    end
    if options.seed or options.trials then
      fail.call "seeds gives one trial for each seed, so leave out seed and trials"
    end
    seeds = lists.map(seeds, function(seed) return fail.check_whole("seeds", seed, 0, 1 << 53) end)
  end
  local trials = seeds and #seeds or options.trials or default_trials or 1000
  return {
    trials = fail.check_whole("trials", trials, 1, engine.MAX_TRIALS),
    first_trial = fail.check_whole("first", options.first or 1, 1, 1 << 52),
    seed = engine.seed(options),
    confidence = engine.confidence(options),
    seeds = seeds and Column.from(seeds),
  }
end

---Checks the options of a kernel's own method that samples.
---@param options any
---@param own? string[] those that it takes besides `engine.SAMPLING`
---@param default_trials? integer
---@return table options a copy, with that default
function engine.sampling(options, own, default_trials)
  options = fail.check_options(options, lists.join(own or {}, engine.SAMPLING))
  fail.check_choice("method", options.method, METHODS)
  trial_options(options)
  return lists.merge({ trials = not options.seeds and default_trials or nil }, options)
end

---@param model Model
---@param names any the metrics that were asked for
---@return Randomness
local function randomness_of(model, names)
  local randomness = model.definition.randomness
  if randomness ~= "sampled" or names == nil then return randomness end
  local function varies(metric) return not metric.is_constant end
  return lists.find(engine.select_metrics(model, names), varies) and randomness or "none"
end

---Whether the first attempt is exact.
---@param models Model[]
---@param options Options
---@param traits Traits
---@return boolean
local function starts_exact(models, options, traits)
  local method = options.method
  local can_count, has_trials = true, false
  for _, model in ipairs(models) do
    local randomness = randomness_of(model, options.metrics)
    if randomness == "sampled" and method == "exact" then
      fail.call("%s cannot be counted exactly; leave out method", model.name)
    end
    can_count = can_count and randomness ~= "sampled"
    has_trials = has_trials or randomness ~= "none"
    if traits.needs_trials and randomness == "countable" then
      if method == "exact" then
        fail.call("%s needs single trials; leave out method", traits.name)
      end
      can_count = false
    end
  end
  return can_count and not (method == "sampled" and has_trials)
end

---@param plan Plan
---@param options Options
---@param traits Traits
---@param body fun(plan: Plan, options: Options): any
local function attempt(plan, options, traits, body)
  local is_replay = traits.needs_trials and plan.trials == 1 -- whose prints should not repeat
  local function may_keep_state(model)
    return model.definition.calls_lua and not model.definition.checks_memory and not is_replay
  end
  local models = lists.filter({ plan.model, plan.other }, may_keep_state)
  local checks = lists.map(models, function(model) return repeats(plan, model, options) end)
  local has_two_rules = plan.other and plan.other.definition ~= plan.model.definition
  selection.attach(plan, options.metrics, traits.grows and not has_two_rules)
  local is_counted = plan.counts_draws or plan.exact and plan.model.definition.gives_outcomes
  plan.doubts, plan.unexplored = {}, is_counted and { most = 0 } or nil
  local result = body(plan, options)
  selection.check(plan, traits.allows_missing)
  lists.find(checks, function(has_warned) return has_warned() end)
  reliability.warn(plan)
  return result
end

---Refuses a model whose knobs are wrong together. That waits until it is asked something, since
---one `with` may be completed by the next.
---@param model Model
function engine.check_knobs(model)
  if not model.definition.conflict then return end
  local problem, part = model.definition.conflict(model)
  if problem then fail.call("%s: %s", part or model.name, problem) end
end

---Runs `body` with a plan. It may be abandoned and called again, so it should only compute.
---@generic T
---@param model Model
---@param options Options?
---@param traits Traits
---@param body fun(plan: Plan, options: Options): T
---@return T
function engine.experiment(model, options, traits, body)
  options = fail.check_options(options, lists.join(traits.options or {}, engine.OPTIONS))
  Run.current():will_work()
  -- Two experiments that look alike may still differ, through the script's variables.
  if cache.is_on() then cache.depend_on(traits.name) end
  local method = fail.check_choice("method", options.method, METHODS)
  for _, one in ipairs(traits.skips_working_point and {} or { model, traits.other }) do
    engine.check_knobs(one)
  end
  local plan = trial_options(options, traits.trials)
  local trials, exact = plan.trials, starts_exact({ model, traits.other }, options, traits)
  local progress <close> = Progress.new(traits.name)
  plan.progress, plan.model, plan.other = progress, Model.learner(model, traits.other)
  local function draws(one) return one.definition.randomness == "unknown" end
  plan.counts_draws = method == "exact"
    and not traits.shows_trials
    and lists.find({ model, traits.other }, draws) ~= nil
  -- Inside a trial, a fixed seed would give every outer trial the same luck, and call that exact.
  local inherits_seed = Job.is_in_trial() and not options.seed and not options.seeds

  local restart = Failure.new("restart", nil, "")
  function plan.restart(why_sample)
    if why_sample and method == "exact" then
      fail.call("%s cannot be counted exactly: %s", model.name, why_sample)
    elseif why_sample then
      exact, plan.fallback = false, model.definition.randomness == "countable" and why_sample or nil
    end
    restart:raise()
  end

  while true do
    plan.exact, plan.trials = exact, exact and 1 or trials
    if not exact and inherits_seed then
      plan.seed, inherits_seed = math.random(0, 1 << 53), false
    end
    local failure, result = fail.try(attempt, plan, options, traits, body)
    if not failure then return result end
    if failure ~= restart then failure:raise() end
  end
end

---Catches an option that was put in an experiment's first table.
---@param given table
---@param options string[]
---@param catalogue Catalogue what that table's keys should name
---@param name string the experiment's
function engine.refuse_options_among(given, options, catalogue, name)
  for _, option in ipairs(options) do
    if given[option] ~= nil and not catalogue:find(option) then
      fail.call(
        "%s is an option, so it goes in a second table: %s({...}, { %s = ... })",
        option,
        name,
        option
      )
    end
  end
end

---A model's metrics. Those of a designer's rules are the ones that some trials give.
---@param model Model
---@param trials? integer 1 by default
---@return Catalogue
function engine.learn_metrics(model, trials)
  if not model.definition.learner then return model.definition.metrics end
  local function learn(plan)
    require("sandbox.engine.measure").all(plan, cases.base)
    return plan.model.definition.metrics
  end
  local options = { trials = trials or 1, seed = engine.seed {} }
  return engine.experiment(model, options, { name = "metrics", grows = true }, learn)
end

---What the plan's figures are proxies for, or rest on.
---@param plan Plan
---@return string?
function engine.caveat(plan)
  for _, metric in ipairs(plan.metrics) do
    if metric.caveat then return metric.caveat end
  end
  return plan.model.definition.caveat
end

---@param basis About how the figures were reached
---@param about About? what is particular to this result
---@return About
local function on_basis(basis, about)
  about = about or {}
  return lists.merge(about, {
    summary = lists.merge(basis.summary, about.summary),
    note = (about.note and about.note .. "\n" or "") .. basis.note,
    metrics = basis.metrics,
    basis = basis,
  })
end

---How a result was reached, for a frame: its summary and the note under it.
---@param plan Plan
---@param about? About
---@param wording? string the note when sampled, with %s for "1,000 trials of seed 1", then "95%"
---@return About
function engine.about(plan, about, wording)
  local summary = { method = plan.exact and "exact" or "sampled", fallback = plan.fallback }
  local note = "exact"
  summary.unexplored = plan.unexplored and plan.unexplored.most
  if (summary.unexplored or 0) > 0 then
    note = ("exact, but for a chance of %.2g that was too small to count"):format(
      summary.unexplored
    )
  end
  if not plan.exact then
    summary.trials, summary.seed = plan.trials, not plan.seeds and plan.seed or nil
    local source = plan.seeds and "the seeds given" or "seed " .. plan.seed
    local trials = ("%s of %s"):format(text.count(plan.trials, "trial"), source)
    note = (wording or "sampled: %s; intervals are %s"):format(
      trials,
      engine.spell_confidence(plan.confidence)
    )
    summary.confidence = plan.confidence ~= engine.confidence {} and plan.confidence or nil
    summary.unreliable = next(plan.doubts) and lists.keys(plan.doubts)
    if summary.unreliable then
      note = ("%s\nunreliable with so few trials: %s"):format(note, text.list(summary.unreliable))
    end
  end
  if plan.fallback then note = ("%s\nnot counted exactly: %s"):format(note, plan.fallback) end
  note = table.concat({ note, engine.caveat(plan) }, "\n")
  return on_basis({ summary = summary, note = note, metrics = plan.metrics }, about)
end

---Likewise, for a frame that rearranges an experiment's result.
---@param result Frame
---@param about? About
---@return About
function engine.about_of(result, about) return on_basis(assert(result:about().basis), about) end

return engine
