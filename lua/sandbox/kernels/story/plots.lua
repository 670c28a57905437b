-- The pictures of a story's frames.
local kit = require "sandbox.kit"
local spots = require "sandbox.kernels.story.spots"

local common, lists, measure, text = kit.plots, kit.lists, kit.measure, kit.text

local plots = {}

local MOST_ROWS, MOST_COLUMNS, MOST_PANELS = 30, 12, 12

---A frame's rows, gathered by one column in order of first appearance.
---@param frame Frame
---@param name string
---@return table[][]
local function gather(frame, name)
  return lists.group(frame --[[@as table[] ]], function(row) return row[name] end)
end

---@type Plot
function plots.outcomes(frame, options)
  local sorted = frame:sort("share", "descending")
  local rows, remark = common.choose_drawn(
    sorted --[[@as table]],
    MOST_ROWS,
    "outcomes",
    function(row) return row.share end,
    "the commonest"
  )
  local bars = { kind = "bars", horizontal = true }
  bars.y, bars.x = lists.pluck(rows, "outcome"), lists.pluck(rows, "share")
  if rows[1].low then
    bars.low, bars.high = lists.pluck(rows, "low"), lists.pluck(rows, "high")
  end
  return common.draw(frame, options, {
    title = ("%s of plays end in %s"):format(text.percent(rows[1].share), rows[1].outcome),
    x = { label = "share of plays", format = "percent" },
    y = "outcome",
    height = 30 + 30 * #rows,
    layers = { bars },
  }, remark)
end

---@param row table
---@return number? size how far a move clearly shifts an outcome
local function shift(row)
  return measure.is_significant(row) and row.metric:find "^outcome%." and math.abs(row.delta) or nil
end

---@param moves table[] one gate's, or one outcome's
---@return number
local function largest_shift(moves)
  local top = lists.best(moves, shift)
  if top then return shift(top) or 0 end
  -- Below them all, those that at least move their own open rate.
  return lists.best(moves, function(row) return measure.is_significant(row) and 1 or nil end) and -1
    or -2
end

---In points; in brackets where sampling cannot tell it from 0.
---@param row table
---@return string
local function points(row)
  local size = math.abs(100 * row.delta)
  if size < 0.05 then return size == 0 and "0" or "≈0" end
  local label = ("%s%.1f"):format(row.delta > 0 and "+" or "−", size)
  return measure.is_significant(row) and label or "(" .. label .. ")"
end

---The moves, for only as many outcomes as there is room for.
---@param frame Frame
---@return Frame
---@return string? remark
local function foremost_outcomes(frame)
  local outcomes = lists.filter(
    gather(frame, "metric"),
    function(moves) return moves[1].metric:find "^outcome%." end
  )
  local shown, remark =
    common.choose_drawn(outcomes, MOST_COLUMNS, "outcomes", largest_shift, "those that move most")
  local is_shown = {}
  for _, moves in ipairs(shown) do
    is_shown[moves[1].metric] = true
  end
  return frame:where(function(row) return is_shown[row.metric] or row.metric:find "^open%." end),
    remark
end

---@param gates table[][]
---@param direction string
---@param limit number of the colour scale
---@param step number? of every move
---@return table panel
local function effects_panel(gates, direction, limit, step)
  local cells =
    { kind = "cells", x = {}, y = {}, value = {}, signed = true, min = -limit, max = limit }
  cells.value_label, cells.format, cells.label =
    "change in the share of plays", "signed percent", {}
  for position, moves in ipairs(gates) do
    local own = lists.filter(moves, function(move) return move.direction == direction end)
    for _, row in ipairs(own) do
      table.insert(cells.x, row.metric:match "^outcome%.(.*)" or "gate open")
      table.insert(cells.y, position)
      table.insert(cells.value, row.delta)
      table.insert(cells.label, points(row))
    end
  end
  local title = direction == "up" and "Threshold raised" or "Threshold lowered"
  if step then title = ("%s by %s"):format(title, text.number(step)) end
  return { title = title, height = 20 + 22 * #gates, layers = { cells } }
end

---@param frame Frame
---@param options table
---@param spot_of fun(name: string): story.Spot
---@return Picture
function plots.effects(frame, options, spot_of)
  local function gate_of(move) return spot_of((move.knob:gsub("^gate%.", ""))) end
  local moves, of_outcomes = foremost_outcomes(frame)
  local gates, of_gates = common.choose_drawn(
    gather(moves, "knob"),
    MOST_ROWS,
    "gates",
    largest_shift,
    "those that matter most"
  )
  local remark = of_gates and of_outcomes and of_gates .. "\n" .. of_outcomes
    or of_gates
    or of_outcomes
  table.sort(gates, function(a, b) return largest_shift(a) > largest_shift(b) end)
  local top, title = lists.best(gates[1], shift), "No threshold clearly moves an outcome"
  if top then
    title = ("The gate at %s matters most: at %s, the outcome %s goes from %s to %s"):format(
      spots.spell(gate_of(top)),
      text.number(top.value),
      top.metric:gsub("^outcome%.", ""),
      text.percent(top.base),
      text.percent(top.result)
    )
  end
  local widest =
    frame:derive("size", function(row) return math.abs(row.delta) end):sort("size", "descending")[1]
  local limit, step = math.max(0.01, widest.size), frame.summary.step
  local axis, width =
    spots.axis("gate moved", lists.map(gates, function(gate) return gate_of(gate[1]) end))
  return common.draw(frame, options, {
    title = title,
    subtitle = "Each row moves one threshold alone. Changes are in percentage points"
      .. (frame.summary.method == "sampled" and "; those in brackets may be chance." or "."),
    x = "the gate's own open rate, then each outcome",
    y = axis,
    width = width,
    panels = { effects_panel(gates, "down", limit, step), effects_panel(gates, "up", limit, step) },
  }, remark)
end

---@param curve table[] one variable's steps
---@return number
local function spread(curve) return curve[#curve].p95 - curve[#curve].p5 end

---@type Plot
function plots.curves(frame, options)
  local curves, remark = common.choose_drawn(
    gather(frame, "var"),
    MOST_PANELS,
    "variables",
    spread,
    "those that vary most"
  )
  local function panel(curve)
    local layers = common.percentiles(frame:where { var = curve[1].var }, "step", "plays")
    return { title = curve[1].var, height = 170, layers = layers }
  end
  local widest = assert(lists.best(curves, spread))
  local last, title = widest[#widest], "9 plays in 10 agree on every variable"
  if spread(widest) > 0 then
    local range = ("between %s and %s"):format(text.number(last.p5), text.number(last.p95))
    title = ("Plays differ most in %s: 9 in 10 have it %s"):format(last.var, range)
  end
  return common.draw(frame, options, {
    title = ("%s after %s"):format(title, text.count(last.step, "choice")),
    subtitle = "A play that has ended keeps its last value.",
    x = "choices made",
    y = "value",
    columns = math.min(2, #curves),
    panels = lists.map(curves, panel),
  }, remark)
end

local COURSES = {
  rising = "only rises",
  falling = "only falls",
  peak = "rises and then falls",
  valley = "falls and then rises",
  oscillating = "goes up and down",
}

---@type Plot
function plots.shapes(frame, options)
  local function liveliness(shapes) return shapes[1].shape == "flat" and -shapes[1].share or 0 end
  local variables, remark = common.choose_drawn(
    gather(frame, "var"),
    MOST_ROWS,
    "variables",
    liveliness,
    "those that change most"
  )
  local rows = lists.join(table.unpack(variables))
  local top = lists.best(rows, function(row) return COURSES[row.shape] and row.share end)
  local title = "No variable changes"
  if top and top.share > 0 then
    title = ("In %s of plays, %s %s"):format(text.percent(top.share), top.var, COURSES[top.shape])
  end
  local cells = { kind = "cells", min = 0, max = 1, format = "percent" }
  cells.x, cells.y = lists.pluck(rows, "shape"), lists.pluck(rows, "var")
  cells.value, cells.value_label = lists.pluck(rows, "share"), "share of plays"
  return common.draw(frame, options, {
    title = title,
    subtitle = "A peak rises, then falls; a valley falls, then rises; oscillating turns more.",
    x = "shape of the curve",
    y = "variable",
    height = 20 + 34 * #variables,
    layers = { cells },
  }, remark)
end

return plots
