-- The picture of `explain`: a metric's way from its old value to its new, one change at a time.
local common = require "sandbox.experiments.plots.common"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local plots = {}

local MOST_STEPS = 12
local HALF_THICKNESS = 0.3

---@param row table
---@return string
local function name_of(row)
  if row.from == nil and row.to == nil then return row.knob end
  return ("%s %s → %s"):format(row.knob, knob.spell(row.from), knob.spell(row.to))
end

---The largest changes, then the small ones as one step, and those that did nothing as another.
---@param rows Frame
---@return { name: string, delta: number, low: number?, high: number? }[]
local function steps_of(rows)
  local steps, small, idle = {}, { delta = 0, count = 0 }, 0
  for _, row in ipairs(rows) do
    if (row.delta or 0) == 0 and #rows > MOST_STEPS then
      idle = idle + 1
    elseif #steps < MOST_STEPS then
      table.insert(steps, lists.merge(row, { name = name_of(row), delta = row.delta or 0 }))
    else
      small.delta, small.count = small.delta + row.delta, small.count + 1
    end
  end
  small.name = text.count(small.count, "smaller change")
  local nothing = { name = text.count(idle, "change") .. " with no effect", delta = 0 }
  return lists.join(steps, { small.count > 0 and small or nil }, { idle > 0 and nothing or nil })
end

---@param steps table[]
---@param base number
---@return table[]
local function layers_of(steps, base)
  local layers, at = {}, base
  local whiskers = { kind = "intervals", y = {}, low = {}, high = {}, colour = "ink" }
  for place, step in ipairs(steps) do
    local bar = { kind = "rectangles", solid = true, left = at, right = at + step.delta }
    bar.bottom, bar.top = place - HALF_THICKNESS, place + HALF_THICKNESS
    bar.name, bar.colour = step.delta > 0 and "raises it" or "lowers it", step.delta > 0 and 1 or 2
    layers[#layers + 1] = step.delta ~= 0 and bar or nil
    if step.low ~= step.high then
      table.insert(whiskers.y, place)
      table.insert(whiskers.low, at + step.low)
      table.insert(whiskers.high, at + step.high)
    end
    at = at + step.delta
  end
  local labels = { "before " .. wording.number(base), "after " .. wording.number(at) }
  local ends = { kind = "rule", x = { base, at }, label = labels }
  return lists.join({ ends }, layers, { whiskers.y[1] and whiskers })
end

---Of metrics in other units, the one that changed most for its size.
---@param frame Frame
---@param asked string?
---@return string
local function choose_metric(frame, asked)
  return lists.best(common.choose(common.distinct(frame, "metric"), asked), function(name)
    local total = frame.summary.metrics[name]
    if not total.delta or total.delta == 0 then return 0 end
    return math.abs(total.delta) / math.max(math.abs(total.base), math.abs(total.result))
  end) --[[@as string]]
end

---@type Plot
function plots.draw(frame, options)
  local metric = choose_metric(frame, options.metric)
  local rows, total = frame:where { metric = metric }, frame.summary.metrics[metric]
  local steps, top = steps_of(rows), rows[1]
  local finding = ("No change clearly moves %s"):format(metric)
  if total.delta and top.delta and top.low and (top.low > 0 or top.high < 0) then
    local form = "%s moves %s most: %s, of %s in all"
    finding =
      form:format(name_of(top), metric, common.signed(top.delta), common.signed(total.delta))
  end
  local function label(step) return ("%s  (%s)"):format(step.name, common.signed(step.delta)) end
  return common.draw(frame, options, {
    title = finding,
    width = 900,
    x = metric,
    y = { names = lists.map(steps, label) },
    height = 24 + 34 * #steps,
    layers = layers_of(steps, total.base or 0),
  })
end

return plots
