-- The pictures of a story's frames.
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.lists"
local measure = require "sandbox.engine.measure"
local null = require "sandbox.null"
local text = require "sandbox.text"

local plots = {}

local MOST_ROWS, MOST_PANELS = 30, 12

---@param frame Frame
---@param options { title: string? }
---@param description table
---@param left_out? string says what had no room
---@return Picture
local function draw(frame, options, description, left_out)
  description.title = options.title or description.title
  description.note = table.concat(lists.join({ left_out }, { common.note(frame) }), " ")
  return require("sandbox.picture").new(description)
end

---The rows with the highest scores, in their own order.
---@generic T
---@param rows T[]
---@param most integer
---@param score fun(row: T): number
---@param format string takes how many are kept and how many there are
---@return T[]
---@return string? left_out
local function foremost(rows, most, score, format)
  if #rows <= most then return rows end
  local ranked, is_kept = lists.join(rows), {}
  table.sort(ranked, function(a, b) return score(a) > score(b) end)
  for rank = 1, most do
    is_kept[ranked[rank]] = true
  end
  return lists.filter(rows, function(row) return is_kept[row] end), format:format(most, #rows)
end

---@param rows table[]
---@param name string
---@return any[]
local function column(rows, name)
  return lists.map(rows, function(row) return row[name] or null end)
end

---A frame's rows, gathered by one column in order of first appearance.
---@param frame Frame
---@param name string
---@return table[][]
local function gather(frame, name)
  local groups, by_value = {}, {}
  for _, row in ipairs(frame) do
    if not by_value[row[name]] then
      groups[#groups + 1] = {}
      by_value[row[name]] = groups[#groups]
    end
    table.insert(by_value[row[name]], row)
  end
  return groups
end

---A page on which these names fit beside the rows: ink's sites are long.
---@param names string[]
---@return integer
local function width_for(names)
  local longest = lists.best(names, text.width) or ""
  return math.max(800, math.min(1500, 20 * text.width(longest)))
end

---@param row table
---@return number
local function share(row) return row.share end

---@type Plot
function plots.outcomes(frame, options)
  local sorted = lists.join(frame:sort("share", "descending") --[[@as table]])
  local rows, left_out = foremost(sorted, MOST_ROWS, share, "The %d commonest of %d outcomes.")
  local bars =
    { kind = "bars", horizontal = true, y = column(rows, "outcome"), x = column(rows, "share") }
  bars.low, bars.high = rows[1].low and column(rows, "low"), rows[1].high and column(rows, "high")
  return draw(frame, options, {
    title = ("%s of plays end in %s"):format(text.percent(rows[1].share), rows[1].outcome),
    x = { label = "share of plays", format = "percent" },
    y = "outcome",
    height = 30 + 30 * #rows,
    layers = { bars },
  }, left_out)
end

---How many of those who come to a gate find it shut.
---@param row table
---@return number
local function narrowness(row) return row.visited > 0 and 1 - row.open / row.visited or -1 end

---@param row table
---@return string
local function funnel_title(row)
  if row.visited == 0 then return "No play comes to any gate" end
  if row.open >= row.visited then return "Every gate is open to all who come to it" end
  local who = row.open > 0 and text.percent(row.open / row.visited) or "none"
  return ("The narrowest gate is %s: open to %s of those who come to it"):format(row.site, who)
end

---@type Plot
function plots.funnel(frame, options)
  local all = lists.join(frame --[[@as table]])
  local rows, left_out = foremost(all, MOST_ROWS, narrowness, "The %d narrowest of %d gates.")
  local cells = { kind = "cells", x = {}, y = {}, value = {}, min = 0, max = 1, format = "percent" }
  cells.value_label, cells.missing_label, cells.label = "share of plays", "the gate guards text", {}
  local names = lists.map(rows, function(row, position)
    for _, rate in ipairs { "hit", "visited", "open", "taken" } do
      table.insert(cells.x, rate)
      table.insert(cells.y, position)
      table.insert(cells.value, row[rate] or null)
      table.insert(cells.label, row[rate] and text.percent(row[rate]) or "")
    end
    return ("%s  %s %s %s"):format(row.site, row.var, row.op or ">=", text.number(row.n))
  end)
  return draw(frame, options, {
    title = funnel_title(lists.best(rows, narrowness)),
    subtitle = "Hit: the value passes the threshold at some time. "
      .. "Visited: the play comes to the gate. Open: it may go through. Taken: it does.",
    x = "rate",
    y = { label = "gate", names = names },
    width = width_for(names),
    height = 20 + 26 * #rows,
    layers = { cells },
  }, left_out)
end

---@param row table
---@return number? size how far a move clearly shifts an outcome
local function shift(row)
  return measure.is_significant(row) and row.metric:find "^outcome%." and math.abs(row.delta) or nil
end

---@param moves table[] one gate's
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
  if row.delta == 0 then return "0" end
  local size = math.abs(100 * row.delta)
  local label = (row.delta > 0 and "+" or "−") .. ("%.1f"):format(size)
  return measure.is_significant(row) and label or "(" .. label .. ")"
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
  for _, moves in ipairs(gates) do
    local own = lists.filter(moves, function(move) return move.direction == direction end)
    for _, row in ipairs(own) do
      table.insert(cells.x, row.metric:match "^outcome%.(.*)" or "gate open")
      table.insert(cells.y, (row.knob:gsub("^gate%.", "")))
      table.insert(cells.value, row.delta)
      table.insert(cells.label, points(row))
    end
  end
  local title = direction == "up" and "Threshold raised" or "Threshold lowered"
  if step then title = ("%s by %s"):format(title, text.number(step)) end
  return { title = title, height = 20 + 22 * #gates, layers = { cells } }
end

---@type Plot
function plots.effects(frame, options)
  local gates, left_out = foremost(
    gather(frame, "knob"),
    MOST_ROWS,
    largest_shift,
    "The %d of %d gates that matter most."
  )
  table.sort(gates, function(a, b) return largest_shift(a) > largest_shift(b) end)
  local top, title = lists.best(gates[1], shift), "No threshold clearly moves an outcome"
  if top then
    title = ("The gate at %s matters most: at %s, the outcome %s goes from %s to %s"):format(
      top.knob:gsub("^gate%.", ""),
      text.number(top.value),
      top.metric:gsub("^outcome%.", ""),
      text.percent(top.base),
      text.percent(top.result)
    )
  end
  local widest =
    frame:derive("size", function(row) return math.abs(row.delta) end):sort("size", "descending")[1]
  local limit, step = math.max(0.01, widest.size), frame.summary.step
  return draw(frame, options, {
    title = title,
    subtitle = "Each row moves one threshold alone. Changes are in percentage points"
      .. (frame.summary.method == "sampled" and "; those in brackets may be chance." or "."),
    x = "the gate's own open rate, then each outcome",
    y = "gate moved",
    width = width_for(lists.map(gates, function(moves) return moves[1].knob end)),
    panels = { effects_panel(gates, "down", limit, step), effects_panel(gates, "up", limit, step) },
  }, left_out)
end

---@param curve table[] one variable's steps
---@return number
local function spread(curve) return curve[#curve].p95 - curve[#curve].p5 end

---@param curve table[]
---@return table panel
local function curve_panel(curve)
  local steps, low, high = column(curve, "step"), column(curve, "p5"), column(curve, "p95")
  local layers = {
    { kind = "band", x = steps, low = low, high = high, name = "9 plays in 10", colour = "main" },
    { kind = "line", x = steps, y = column(curve, "p50"), name = "median", colour = "main" },
  }
  return { title = curve[1].var, height = 170, layers = layers }
end

---@type Plot
function plots.curves(frame, options)
  local curves, left_out =
    foremost(gather(frame, "var"), MOST_PANELS, spread, "The %d of %d variables that vary most.")
  local widest = assert(lists.best(curves, spread))
  local last = widest[#widest]
  local title = "Plays differ most in %s: 9 in 10 leave it between %s and %s"
  return draw(frame, options, {
    title = spread(widest) > 0
        and title:format(last.var, text.number(last.p5), text.number(last.p95))
      or "9 plays in 10 leave each variable at one value",
    subtitle = "A play that has ended keeps its last value.",
    x = "choices made",
    y = "value",
    columns = math.min(2, #curves),
    panels = lists.map(curves, curve_panel),
  }, left_out)
end

---@type Plot
function plots.shapes(frame, options)
  local function liveliness(shapes) return shapes[1].shape == "flat" and -shapes[1].share or 0 end
  local variables, left_out = foremost(
    gather(frame, "var"),
    MOST_ROWS,
    liveliness,
    "The %d of %d variables that change most."
  )
  local rows = lists.join(table.unpack(variables))
  local top = lists.best(rows, function(row) return row.shape ~= "flat" and row.share or nil end)
  local cells =
    { kind = "cells", min = 0, max = 1, format = "percent", value_label = "share of plays" }
  cells.x, cells.y, cells.value = column(rows, "shape"), column(rows, "var"), column(rows, "share")
  cells.label = lists.map(cells.value, function(value) return text.percent(value) end)
  return draw(frame, options, {
    title = top and top.share > 0 and ("The commonest shape: %s is %s in %s of plays"):format(
      top.var,
      top.shape,
      text.percent(top.share)
    ) or "No variable changes",
    subtitle = "A peak rises, then falls; a valley falls, then rises; oscillating turns more.",
    x = "shape of the curve",
    y = "variable",
    height = 20 + 34 * #variables,
    layers = { cells },
  }, left_out)
end

return plots
