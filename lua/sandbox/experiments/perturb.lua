-- `model:perturb`: each knob alone, up and then down.
local Catalogue = require "sandbox.model.catalogue"
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local cases = require "sandbox.engine.cases"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local limits = require "sandbox.experiments.limits"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"
local plots = require "sandbox.experiments.plots"
local probes = require "sandbox.engine.probes"
local reliability = require "sandbox.engine.reliability"
local resumable = require "sandbox.engine.resumable"
local text = require "sandbox.base.text"

local RESULTS = { "base", "result", "delta", "low", "high" }

---@param options Options
---@return (number|false)[] percents or one false, to move by steps
local function read_percents(options)
  local percent = options.percent
  if percent == nil then return { false } end
  if options.step then fail.call "give step or percent, not both" end
  if type(percent) ~= "table" then percent = { percent } end
  if #percent == 0 then fail.expected("percent", "a number or a list of them", percent) end
  return lists.map(percent, function(one) return fail.check_positive("percent", one) end)
end

---The indexed knob that `each` names, if it is given.
---@param model Model
---@param options Options
---@return Knob?
local function read_each(model, options)
  if options.each == nil then return nil end
  if options.knobs then fail.call "give knobs or each, not both" end
  local knobs = model.definition.knobs
  local indexed = lists.filter(knobs.entries, function(entry) return entry.length end)
  if #indexed == 0 then fail.call("each: %s has no indexed knob", model.name) end
  local name = fail.check_choice("each", options.each, lists.pluck(indexed, "name"))
  return knobs.by_name[name] --[[@as Knob]]
end

---@param probe Probe
---@param sign integer
---@param percent number|false
---@return number
local function moved(probe, sign, percent)
  if not percent or probe.knob.choices then
    return probes.clamp(probe, probe.value + sign * probe.step)
  end
  local scaled = probe.value * (100.0 + sign * percent)
  return probes.clamp(probe, probe.is_whole and scaled // 100 or scaled / 100)
end

---The moves, as a list for each column that describes them.
---@param selected Probe[]
---@param percents (number|false)[]
---@param signs integer[]
---@return table<string, any[]>
local function list_moves(selected, percents, signs)
  local moves =
    { knob = {}, direction = {}, percent = {}, value = {}, moved = {}, slot = {}, number = {} }
  local count = 0
  for _, probe in ipairs(selected) do
    for _, percent in ipairs(percents) do
      for _, sign in ipairs(signs) do
        local number = moved(probe, sign, percent)
        count = count + 1
        moves.knob[count], moves.slot[count] = probe.name, probe.slot
        moves.direction[count], moves.percent[count] = sign > 0 and "up" or "down", percent
        moves.value[count], moves.number[count] = knob.decode(probe.knob, number), number
        moves.moved[count] = number ~= probe.value
      end
    end
  end
  return moves
end

---Says which member of an indexed knob each move changes.
---@param moves table<string, any[]> gains `index` and `label`
---@param indexed Knob
local function add_members(moves, indexed)
  local first, labels = Catalogue.indices(indexed), indexed.labels or {}
  moves.index, moves.label = {}, {}
  for move, slot in ipairs(moves.slot) do
    local offset = slot - indexed.slot
    moves.index[move], moves.label[move] = first + offset, labels[offset + 1] or moves.knob[move]
  end
end

---@param plan Plan
---@param moves table<string, any[]>
---@return table<string, Column>
---@return string? note
local function measure_moves(plan, moves)
  local count, columns, partly = #moves.slot, {}, {}
  local change = { knobs = Column.from(moves.slot), values = Column.from(moves.number) }
  resumable.each(plan, cases.from_columns({ change }, count), function(measured, move)
    reliability.report(plan, measured.delta)
    local width = #plan.metrics
    for _, name in ipairs(RESULTS) do
      columns[name] = columns[name] or Column.new(count * width)
    end
    for position, delta in ipairs(measured.delta) do
      local row = (move - 1) * width + position
      columns.base:set(row, measured.base[position].mean)
      columns.result:set(row, measured.own[position].mean)
      columns.delta:set(row, delta.mean)
      columns.low:set(row, delta.low)
      columns.high:set(row, delta.high)
      if measure.is_partly_paired(measured, position) then
        partly[plan.metrics[position].name] = true
      end
    end
  end, { base = plan, checks = true })
  return columns, measure.pairing_note(partly)
end

---@param plan Plan
---@param options Options
---@return Frame
local function perturb(plan, options)
  local percents, signs = read_percents(options), probes.signs(options.directions)
  local indexed = read_each(plan.model, options)
  local selected = probes.select(plan.model, options.each or options.knobs, options.step)
  limits.check("perturb", #selected * #percents * #signs * #plan.metrics, indexed and 13 or 11)

  local moves = list_moves(selected, percents, signs)
  local columns, pairing = measure_moves(plan, moves)
  local width, length = #plan.metrics, #columns.delta
  columns.metric = Column.from(lists.pluck(plan.metrics, "name")):cycle(length)
  local names = lists.join({ "knob", "direction", "value", "metric" }, RESULTS, { "moved" })
  if type(options.percent) == "table" then table.insert(names, 3, "percent") end
  if indexed then
    add_members(moves, indexed)
    names = lists.join({ "index", "label" }, names)
  end

  local still = #lists.filter(moves.moved, function(has_moved) return not has_moved end)
  local notes = { pairing }
  local unmoved = "%s left the knob as it was, by rounding or at a limit"
  if still > 0 then table.insert(notes, unmoved:format(text.count(still, "probe"))) end
  return Frame.from_columns(
    names,
    lists.map(
      names,
      function(name) return columns[name] or Column.from(moves[name]):cycle(length, width) end
    ),
    engine.about(plan, {
      note = notes[1] and table.concat(notes, "\n"),
      plot = plots.perturb(indexed),
    })
  )
end

---@param model Model
---@param options Options?
---@return Frame
return function(model, options)
  local traits = {
    name = "perturb",
    options = { "knobs", "each", "step", "percent", "directions" },
    grows = true,
  }
  return engine.experiment(model, options, traits, perturb)
end
