-- `model:alignment`: whether each metric has a knob that moves it alone.
local Frame = require "sandbox.frame"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local looks = require "sandbox.engine.looks"
local measure = require "sandbox.engine.measure"
local null = require "sandbox.base.null"
local plots = require "sandbox.experiments.plots"
local probes = require "sandbox.engine.probes"
local reliability = require "sandbox.engine.reliability"
local text = require "sandbox.base.text"
local wake = require "sandbox.experiments.wake"

local NAMES = { "knob", "step", "owner", "reason", "wakesAt" }

---@type table<string, fun(delta: Estimate): boolean>
local RULES = {
  significant = measure.is_significant,
  nonzero = function(delta) return delta.mean ~= 0 end,
}

---What one move of a knob did.
---@class Effect
---@field step number signed
---@field deltas table<string, number>
---@field moved string[] the metrics, by the rule
---@field has_changed boolean whether any trial differed at all
---@field partly table<string, true> the metrics that only some trials define on both sides

---@param plan Plan
---@param rule fun(delta: Estimate): boolean
---@param measured Measured
---@param comparisons integer how many share the usual risk of a false finding
---@return Effect
local function effect_of(plan, rule, measured, comparisons)
  local function widen(estimate) return looks.stricter(estimate, 1 / comparisons) end
  measured = {
    base = lists.map(measured.base, widen),
    own = lists.map(measured.own, widen),
    delta = lists.map(measured.delta, widen),
  }
  local effect = { step = 0, deltas = {}, moved = {}, has_changed = false, partly = {} }
  for position, metric in ipairs(plan.metrics) do
    local delta = measured.delta[position]
    effect.deltas[metric.name] = delta.mean
    effect.has_changed = effect.has_changed or delta.changed > 0
    -- Switching a metric on or off moves it too.
    local is_switched = not delta.mean and delta.changed > 0
    local is_partly = not is_switched and measure.is_partly_paired(measured, position)
    local is_shifted = is_partly and measure.are_apart(measured, position)
    effect.partly[metric.name] = is_partly or nil
    if is_switched or is_shifted or (delta.mean and rule(delta)) then
      table.insert(effect.moved, metric.name)
    end
  end
  return effect
end

---How many differences could look real by luck: one in which no trial differed cannot.
---@param all Measured[]
---@return integer
local function count_comparisons(all)
  local count = 0
  for _, measured in ipairs(all) do
    count = count + #lists.filter(measured.delta, function(delta) return delta.changed > 0 end)
  end
  return math.max(1, count)
end

---@param probe Probe
---@param effects Effect[]
---@param names string[]
---@return table row
---@return string[] moved
local function judge(probe, effects, names)
  local moved = lists.filter(names, function(name)
    return lists.find(effects, function(one) return lists.index_of(one.moved, name) end)
  end)
  -- The row shows the move that says most: up, unless down moved more or up had no room.
  local shown = lists.best(
    effects,
    function(effect)
      return 4 * #effect.moved + (effect.has_changed and 2 or 0) + (effect.step ~= 0 and 1 or 0)
    end
  ) --[[@as Effect]]
  local owner = #moved == 1 and "own:" .. moved[1]
    or #moved > 1 and "shared"
    or shown.has_changed and "undecided"
    or "dead"
  return lists.merge(shown.deltas, { knob = probe.name, step = shown.step, owner = owner }), moved
end

---What the working point says of each metric.
---@param plan Plan
---@param names string[] all that were asked for
---@param base table<string, number> the means
---@return table summary
local function describe_metrics(plan, names, base)
  local summary = { base = {}, ownOf = {}, conflicts = {}, atBound = {} }
  for _, metric in ipairs(plan.metrics) do
    local mean, is_share = base[metric.name], metric.kind == "share"
    summary.base[metric.name] = mean
    if mean and mean == (metric.min or is_share and 0) then
      summary.atBound[metric.name] = "floor"
    end
    if mean and mean == (metric.max or is_share and 1) then
      summary.atBound[metric.name] = "ceiling"
    end
  end
  summary.noInterface = lists.filter(names, function(name) return not summary.base[name] end)
  for _, name in ipairs(names) do
    summary.base[name], summary.ownOf[name] = summary.base[name] or null, {}
  end
  return summary
end

---@param summary table
---@param owned integer
---@param asked integer
---@return string
local function reading(summary, owned, asked)
  local headline = "alignment %d‰: %d of %s can be moved alone"
  local lines = { headline:format(summary.alignmentPermille, owned, text.count(asked, "metric")) }
  local conflicts = lists.keys(summary.conflicts)
  for index = 1, math.min(#conflicts, 8) do
    local name = conflicts[index]
    lines[#lines + 1] = ("%s moves %s together"):format(name, text.list(summary.conflicts[name]))
  end
  if #summary.noInterface > 0 then
    lines[#lines + 1] = "no interface, so blank and not 0: " .. text.list(summary.noInterface)
  end
  return table.concat(lines, "\n")
end

---@param summary table
---@param effects Effect[]
---@return string?
local function note_on_hidden_effects(summary, effects)
  local partly = {}
  for _, effect in ipairs(effects) do
    for name in next, effect.partly do
      partly[name] = true
    end
  end
  local lines = { measure.pairing_note(partly) }
  for name, bound in pairs(summary.atBound) do
    lines[#lines + 1] = ("%s is at its %s, which can hide effects"):format(name, bound)
  end
  return lines[1] and table.concat(lines, "\n")
end

---Whether the metrics have one declared range, so that their changes can be compared.
---@param metrics Metric[]
---@return boolean
local function share_a_range(metrics)
  local function range(metric)
    if metric.kind == "share" then return "share" end
    return metric.max and ("%s %s"):format(metric.min, metric.max) or metric
  end
  return #lists.distinct(lists.map(metrics, range)) <= 1
end

---@param plan Plan
---@param options Options
---@param asked string[]? the metrics, if they were named
---@return Frame
local function align(plan, options, asked)
  local rule = RULES[fail.check_choice("rule", options.rule, { "significant", "nonzero" })]
  local signs, selected = probes.signs(options.directions), probes.select(plan.model, options.knobs)

  local moves, steps = {}, {}
  for _, probe in ipairs(selected) do
    for _, sign in ipairs(signs) do
      local value = probes.clamp(probe, probe.value + sign * probe.step)
      moves[#moves + 1], steps[#moves + 1] =
        { [probe.slot] = value }, knob.tidy(value - probe.value)
    end
  end
  local base, comparisons = {}, nil
  local function try(list, checks)
    local all =
      measure.all(plan, cases.from_list(plan.model, list), { base = plan, checks = checks })
    comparisons = comparisons or count_comparisons(all)
    for position, metric in ipairs(plan.metrics) do
      base[metric.name] = all[1].base[position].mean
    end
    return lists.map(all, function(measured)
      reliability.report(plan, measured.delta)
      return effect_of(plan, rule, measured, comparisons)
    end)
  end
  plan.progress:stage(0, 0.5)
  local effects = try(moves, true)
  for index, effect in ipairs(effects) do
    effect.step = steps[index]
  end

  local moved_by, was_read = {}, nil
  local rows = lists.map(selected, function(probe, index)
    local own = table.move(effects, (index - 1) * #signs + 1, index * #signs, 1, {})
    local row, moved = judge(probe, own, lists.pluck(plan.metrics, "name"))
    moved_by[index] = moved
    if row.owner ~= "dead" then return row end

    plan.progress:stage(0.5 + index / #selected / 2, 0.5 + index / #selected / 2)
    was_read = was_read or measure.usage(plan)
    row.reason = was_read(probe.knob) and "inactive" or "unread"
    if row.reason == "inactive" then
      row.wakesAt = knob.decode(
        probe.knob,
        wake(probe, function(values)
          local found = try(lists.map(values, function(value) return { [probe.slot] = value } end))
          return lists.map(found, function(effect) return #effect.moved > 0 end)
        end)
      )
    end
    return row
  end)

  local names = lists.join(lists.pluck(plan.metrics, "name"), asked or {})
  local summary = describe_metrics(plan, names, base)
  for index, moved in ipairs(moved_by) do
    if #moved == 1 then table.insert(summary.ownOf[moved[1]], selected[index].name) end
    if #moved > 1 then summary.conflicts[selected[index].name] = moved end
  end
  local owned = #lists.filter(names, function(name) return #summary.ownOf[name] > 0 end)
  summary.alignmentPermille = 1000 * owned // math.max(1, #names)
  local about = {
    summary = summary,
    reading = reading(summary, owned, #names),
    note = note_on_hidden_effects(summary, effects),
    plot = plots.alignment(share_a_range(plan.metrics)),
  }
  return Frame.from_rows(lists.join(NAMES, names), rows, engine.about(plan, about))
end

---A metric that a kernel lacks has no interface. One that is nearly a known name is a typo.
---@param model Model
---@param options Options
---@return string[]? known
---@return string[]? absent
local function split_metrics(model, options)
  local catalogue, names = model.definition.metrics, options.metrics
  if type(names) ~= "table" or model.definition.learner then
    return names --[[@as string[] ]]
  end
  local function is_known(name)
    return #catalogue:matches(name) > 0 or text.nearest(name, catalogue:names())
  end
  local known = lists.filter(names, is_known)
  if #known == 0 then return names end
  return known, lists.filter(names, function(name) return not is_known(name) end)
end

---@param model Model
---@param options Options?
---@return Frame
return function(model, options)
  local own = { "knobs", "directions", "rule" }
  options = fail.check_options(options, lists.join(own, engine.OPTIONS))
  local known, absent = split_metrics(model, options)
  local traits = { name = "alignment", options = own, allows_missing = true, grows = true }
  return engine.experiment(
    model,
    lists.merge(options, { metrics = known }),
    traits,
    function(plan) return align(plan, options, absent) end
  )
end
