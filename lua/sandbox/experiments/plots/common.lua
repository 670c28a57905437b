-- What the pictures of results share, whether an experiment or a kernel draws them.
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local common = { MOST_PANELS = 6 }

---The frame's note on one line: how far to trust the picture.
---@param frame Frame
---@param remark? string goes before it
---@return string?
function common.note(frame, remark)
  local lines = lists.join({ remark }, { frame:about().note })
  return lines[1] and wording.note(table.concat(lines, "\n"))
end

---A frame's picture, with the frame's note, and the designer's title if there is one.
---@param frame Frame
---@param options { title: string? }
---@param description table
---@param remark? string such as what `choose_drawn` left out
---@return Picture
function common.draw(frame, options, description, remark)
  local own = { title = options.title, note = common.note(frame, remark) }
  return require("sandbox.picture").new(lists.merge(description, own))
end

---As many items as there is room for, and a remark if that is not all.
---@generic T
---@param items T[]
---@param most integer
---@param plural string what they are
---@param score? fun(item: T): number the highest are kept; by default, the first
---@param which? string says what the score picks, as in "those that vary most"
---@return T[] shown in their own order
---@return string? remark
function common.choose_drawn(items, most, plural, score, which)
  if #items <= most then return items end
  local remark = ("only %d of %s %s are drawn"):format(most, text.count(#items), plural)
  if not score then return lists.first(items, most), remark end
  return lists.foremost(items, most, score), remark .. ": " .. which
end

---The band from `p5` to `p95` and the line of `p50`; with no luck in it, the line alone.
---@param rows Frame
---@param x string the column along the axis
---@param plural string what one trial is, as in "players"
---@return table[] layers
function common.percentiles(rows, x, plural)
  local along = rows:column(x)
  local median = { kind = "line", x = along, y = rows:column "p50", colour = "main" }
  if rows.summary.method == "exact" and not rows.summary.unexplored then return { median } end
  local band = { kind = "band", x = along, low = rows:column "p5", high = rows:column "p95" }
  band.colour, band.name, median.name = "main", ("9 %s in 10"):format(plural), "median"
  return { band, median }
end

---Upright bars at whole positions of an axis of numbers, which lines and points can share.
---@param x number[]
---@param fields table `bottom` and `top`, and any of a layer's options
---@return table layer
function common.pillars(x, fields)
  local function edge(offset)
    return lists.map(x, function(position) return position + offset end)
  end
  local layer = { kind = "rectangles", left = edge(-0.4), right = edge(0.4), solid = true }
  return lists.merge(layer, fields)
end

---@param value number
---@return string
function common.signed(value) return wording.number(value, { format = "signed" }) end

---The metrics to draw: the one asked for, or those that have something to show, or else all.
---@param names string[]
---@param asked string?
---@param is_worth_drawing? fun(name: string): any
---@return string[]
function common.choose(names, asked, is_worth_drawing)
  if asked then return { fail.check_choice("metric", asked, names) } end
  local chosen = is_worth_drawing and lists.filter(names, is_worth_drawing) or names
  return #chosen > 0 and chosen or names
end

---The distinct values of a column, in order of first appearance.
---@param frame Frame
---@param name string
---@return any[]
function common.distinct(frame, name)
  return lists.filter(lists.distinct(frame:column(name)), function(value) return value ~= null end)
end

---A picture with a panel for each of the first few metrics.
---@generic T
---@param frame Frame
---@param options { title: string? }
---@param description table the rest of the picture
---@param metrics T[]
---@param panel fun(metric: T): table
---@return Picture
function common.draw_panels(frame, options, description, metrics, panel)
  local shown, remark = common.choose_drawn(metrics, common.MOST_PANELS, "metrics")
  description.panels = lists.map(shown, panel)
  return common.draw(frame, options, description, remark)
end

---Metrics differ in their units, so each has a panel with its own axis.
---@param bars { name: string, value: number?, low: number?, high: number?, colour: string? }[]
---@param label string?
---@return table
function common.bar_panel(bars, label)
  local layers = lists.map(bars, function(bar)
    local has_interval = bar.low ~= bar.high
    return {
      kind = "bars",
      horizontal = true,
      y = { bar.name },
      x = { bar.value or null },
      low = has_interval and { bar.low } or nil,
      high = has_interval and { bar.high } or nil,
      colour = bar.colour or "main",
    }
  end)
  return { x = { label = label }, y = {}, height = 12 + 28 * #bars, layers = layers }
end

---@param name string
---@param from any
---@param to any
---@return string
function common.describe_move(name, from, to)
  return ("%s from %s to %s"):format(name, knob.spell(from), knob.spell(to))
end

return common
