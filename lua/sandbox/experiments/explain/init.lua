-- `model:explain`: how much of the difference between two models each change made.
local Frame = require "sandbox.frame"
local Model = require "sandbox.model"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local find_changes = require "sandbox.experiments.explain.changes"
local limits = require "sandbox.experiments.limits"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local plots = require "sandbox.experiments.plots"
local reliability = require "sandbox.engine.reliability"
local selection = require "sandbox.engine.selection"
local shapley = require "sandbox.experiments.explain.shapley"
local share_out = require "sandbox.experiments.explain.values"
local text = require "sandbox.base.text"

local NAMES = { "knob", "metric", "from", "to", "delta", "low", "high" }
local TOTALS = { "metric", "base", "result", "delta", "low", "high", "cause" }
local ORDERS = 64
local MOST_CHANGES = 2000

---@param a { delta: number? }
---@param b { delta: number? }
---@return boolean
local function is_larger(a, b) return math.abs(a.delta or 0) > math.abs(b.delta or 0) end

---Whether two definitions give other results even at the same knobs, as when a cell's text changed.
---@param old Plan
---@param new Plan
---@param changes explain.Changes
---@return boolean
local function differ_otherwise(old, new, changes)
  if old.model.definition == new.model.definition then return false end
  local undone = {}
  for _, change in ipairs(changes) do
    undone[change.undone.slot] = change.undone.number
  end
  local measured = measure.all(new, cases.from_list(new.model, { undone }), { base = old })[1]
  return lists.find(measured.delta, function(delta) return delta.changed > 0 end) ~= nil
end

---@param plan Plan
---@param changes explain.Change[]
---@param estimates Estimate[][]
---@return table[] by metric, each with its largest change first
local function rows_of(plan, changes, estimates)
  local all = {}
  for position, metric in ipairs(plan.metrics) do
    local rows = lists.map(changes, function(change, index)
      local row = { knob = change.name, metric = metric.name, from = change.from, to = change.to }
      local estimate = estimates[position][index]
      row.delta, row.low, row.high = estimate.mean, estimate.low, estimate.high
      return row
    end)
    table.sort(rows, is_larger)
    lists.append(all, rows)
  end
  return all
end

---@param plan Plan
---@param whole Measured
---@param is_in_both fun(name: string): any
---@return table<string, table> by metric: `base result delta low high`
---@return string? note
local function totals_of(plan, whole, is_in_both)
  local totals, partly = {}, {}
  for position, metric in ipairs(plan.metrics) do
    local delta = whole.delta[position]
    local total = { base = whole.base[position].mean, result = whole.own[position].mean }
    total.delta, total.low, total.high = delta.mean, delta.low, delta.high
    totals[metric.name], partly[metric.name] =
      total, is_in_both(metric.name) and measure.is_partly_paired(whole, position) or nil
  end
  return totals, measure.pairing_note(partly)
end

---A row for each metric, the most changed first, with the change that pushed it furthest that way.
---@param plan Plan
---@param totals table<string, table>
---@param rows table[] each metric's with its largest change first
---@return table[]
local function total_rows(plan, totals, rows)
  local causes = {}
  for _, row in ipairs(rows) do
    local is_same_way = (row.delta or 0) * (totals[row.metric].delta or 0) > 0
    causes[row.metric] = causes[row.metric] or is_same_way and row.knob or nil
  end
  local all = lists.map(
    plan.metrics,
    function(metric)
      return lists.merge(totals[metric.name], { metric = metric.name, cause = causes[metric.name] })
    end
  )
  table.sort(all, is_larger)
  return all
end

---@param study explain.Study
---@param changes explain.Changes
---@return string[]
local function notes_of(study, changes)
  local notes = {}
  for _, what in ipairs { "added", "removed" } do
    if #changes[what] > 0 then table.insert(notes, what .. ": " .. text.list(changes[what])) end
  end
  if #changes == 0 then return lists.join(notes, { "the two models do not differ" }) end
  local over = study.orders and study.orders .. " sampled orders" or "every order"
  local method = "each delta is the change's mean effect over %s of making the %s"
  return lists.join(
    notes,
    { #changes > 1 and method:format(over, text.count(#changes, "change")) or nil }
  )
end

---@param old Plan
---@param options Options
---@return Frame
local function explain(old, options)
  local new = lists.merge(old, { model = old.other })
  if #old.metrics > 0 then
    new.metrics = selection.select(new.model, lists.pluck(old.metrics, "name"))
  end
  local changes = find_changes(old.model, new.model)
  if #changes > MOST_CHANGES then
    fail.call(
      "explain: %s is past the limit of %s",
      text.count(#changes, "change"),
      text.count(MOST_CHANGES)
    )
  end
  local whole = measure.all(new, cases.base, { base = old, checks = true })[1]
  reliability.report(old, whole.delta)
  if #old.metrics == 0 then
    fail.call("%s and %s share no metric", old.model.name, new.model.name)
  end
  if #changes.added + #changes.removed > 0 then
    table.insert(changes, { name = "(added or removed)" })
  elseif differ_otherwise(old, new, changes) then
    table.insert(changes, { name = "(text or rules)" })
  end
  limits.check("explain", #changes * #old.metrics, #NAMES)

  local orders = fail.check_whole("samples", options.samples or ORDERS, 2, 1000000)
  local study = { old = old, new = new, changes = changes }
  study.orders = #changes > shapley.MOST_FOR_EVERY_SET and (orders + ORDERS - 1) // ORDERS * ORDERS
    or nil
  local rows = #changes > 0 and rows_of(old, changes, share_out(study)) or {}
  -- A metric may have gone with its row, as a unit's win rate does.
  local function is_in_both(name) return new.model.definition.metrics:find(name) end
  local totals, pairing = totals_of(old, whole, is_in_both)
  local summary = { metrics = totals, added = changes.added, removed = changes.removed }
  summary.samples = study.orders
  local notes = lists.join(notes_of(study, changes), { pairing })
  local about =
    { summary = summary, note = notes[1] and table.concat(notes, "\n"), plot = plots.explain }
  local function is_kept(row) return is_in_both(row.metric) end
  local result = Frame.from_rows(NAMES, lists.filter(rows, is_kept), engine.about(old, about))
  rows = lists.filter(total_rows(old, totals, rows), is_kept)
  result.totals = Frame.from_rows(TOTALS, rows, engine.about(old, { note = about.note }))
  return result
end

---Two versions of a table can be set side by side only if they have the same columns.
---@param old Model
---@param new Model
local function check_columns(old, new)
  local function layouts(model)
    return model.definition.tables and model.definition.tables.layouts or {}
  end
  local function check(layout, other, version)
    local extra = lists.filter(
      layout.fields,
      function(field) return not lists.index_of(other.fields, field) end
    )
    if #extra == 0 then return end
    local message = "explain: only the %s table %s has %s; give both versions the same columns"
    fail.call(message, version, layout.name, text.list(lists.map(extra, text.describe)))
  end
  for _, before in ipairs(layouts(old)) do
    local after = lists.find(layouts(new), function(layout) return layout.name == before.name end)
    if after then
      check(before, after, "old")
      check(after, before, "new")
    end
  end
end

---@param model Model
---@param other Model|table<string, any>
---@param options Options?
---@return Frame
return function(model, other, options)
  if type(other) ~= "table" then fail.expected("explain", "a model, or knobs to change", other) end
  local second = Model.is_model(other) and other or model:with(other) --[[@as Model]]
  check_columns(model, second)
  local traits = { name = "explain", options = { "samples" }, other = second }
  return engine.experiment(model, options, traits, explain)
end
