-- The picture of `solve`: each metric before and after, against its target.
local Catalogue = require "sandbox.model.catalogue"
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local MOST_NAMED_MOVES, MOST_ROWS = 3, 40
local ROUNDING_ERROR = 1e-5 -- about a target of 0; on a log scale it would take up half of the axis

---@param frame Frame
---@param count integer of the targets
---@return string
local function finding(frame, count)
  local summary, moves = frame.summary, {}
  for _, row in ipairs(frame) do
    if row.to ~= row.from then
      table.insert(moves, common.describe_move(row.knob, row.from, row.to))
    end
  end
  local named = #moves > MOST_NAMED_MOVES and text.count(#moves, "knob") or text.list(moves)
  local subject = #moves > 0 and "Moving " .. named or "Changing nothing"
  local object = count > 1 and ("all %s"):format(text.count(count, "target")) or "the target"
  local best = summary.minimised or summary.maximised
  if summary.status == "closest" then return subject .. " comes closest" end
  if summary.status == "undecided" then return ("%s may meet %s"):format(subject, object) end
  if not best then return ("%s meets %s"):format(subject, object) end
  return ("%s brings %s to %s"):format(subject, best, text.number(summary.metrics[best].mean or 0))
end

---@param name string
---@param reached table its entry in `summary.metrics`
---@return table
local function single_panel(name, reached)
  local panel = common.bar_panel({
    { name = "before", value = reached.before, colour = "muted" },
    { name = "after", value = reached.mean, low = reached.low, high = reached.high },
  }, name)
  local bounds = type(reached.target) == "table" and reached.target or { reached.target }
  for bound, value in pairs(bounds) do
    table.insert(
      panel.layers,
      { kind = "rule", x = value, label = bound == 1 and "target" or bound }
    )
  end
  panel.height = 110
  return panel
end

---@param metric Metric
---@return string?
local function format_of(metric)
  return (metric.kind == "share" or metric.is_rate) and "percent" or nil
end

---@param targets Target[]
---@param reached table<string, table>
---@return fun(field: string): any[] column of the targets' results, or of their own edges
local function columns_of(targets, reached)
  return function(field)
    return lists.map(targets, function(target)
      local value = reached[target.name][field] or target[field]
      local is_zero = value
        and target.given == 0
        and math.abs(value) <= math.min(target.max, ROUNDING_ERROR)
      if is_zero then return 0 end
      return value and math.abs(value) < math.huge and value or null
    end)
  end
end

---The lower edge of a target near 0 may be negative where the curve never is. Drawing it there
---would rule out a log scale.
---@param column fun(field: string): any[]
---@return any[]
local function lower_edge(column)
  local function is_negative(value) return value ~= null and value < 0 end
  if lists.find(lists.join(column "before", column "mean", column "max"), is_negative) then
    return column "min"
  end
  return lists.map(column "min", function(value) return is_negative(value) and null or value end)
end

---@param targets Target[] along one index
---@param reached table<string, table>
---@return table
local function curve_panel(targets, reached)
  local column, metric = columns_of(targets, reached), targets[1].metric
  local x = lists.map(
    targets,
    function(one) return Catalogue.indices(metric) + one.metric.position - 1 end
  )
  local edge = { kind = "line", x = x, dashed = true, colour = "good", name = "target" }
  return {
    x = metric.index or "index",
    y = {
      label = targets[1].key,
      format = format_of(metric),
      scale = "auto",
    },
    layers = {
      {
        kind = "band",
        x = x,
        low = column "min",
        high = column "max",
        colour = "good",
        name = "target",
      },
      lists.merge(edge, { y = lower_edge(column) }),
      lists.merge(edge, { y = column "max" }),
      { kind = "line", x = x, y = column "before", colour = "muted", name = "before" },
      { kind = "line", x = x, y = column "mean", colour = "main", name = "after" },
    },
  }
end

---@param all Target[] of one pattern
---@param reached table<string, table>
---@return table
local function group_panel(all, reached)
  local function before(target) return reached[target.name].before or -math.huge end
  local function miss(target) return math.abs(target:miss(reached[target.name].before or 0)) end
  local targets = lists.foremost(all, MOST_ROWS, miss)
  table.sort(targets, function(a, b) return before(a) > before(b) end)
  local column, y, first = columns_of(targets, reached), lists.pluck(targets, "name"), targets[1]
  local layers = {
    {
      kind = "points",
      x = column "before",
      y = y,
      colour = "muted",
      marker = "diamond",
      name = "before",
    },
    {
      kind = "intervals",
      low = column "low",
      high = column "high",
      y = y,
      colour = "main",
      name = "after",
    },
    { kind = "points", x = column "mean", y = y, colour = "main", name = "after" },
  }
  for _, edge in
    ipairs(
      lists.filter({ first.min, first.max }, function(one) return math.abs(one) < math.huge end)
    )
  do
    table.insert(layers, 1, { kind = "rule", x = edge, colour = "good", name = "target" })
  end
  return {
    title = #all > #targets
        and ("The %d of %s that were furthest off"):format(#targets, text.count(#all))
      or nil,
    x = { label = first.key, format = format_of(first.metric) },
    y = {},
    height = 20 + 24 * #targets,
    layers = layers,
  }
end

---@param frame Frame
---@param options { title: string?, metric: string? }
---@param targets Target[]
---@return Picture
return function(frame, options, targets)
  local summary, groups = frame.summary, {}
  for _, group in ipairs(lists.group(targets, function(target) return target.key end)) do
    groups[group[1].key] = group
  end
  local keys =
    lists.distinct(lists.join({ summary.minimised or summary.maximised }, lists.keys(groups)))
  local function panel(key)
    if summary.metrics[key] then return single_panel(key, summary.metrics[key]) end
    local is_curve = groups[key][1].metric.position and not key:find "%*"
    return (is_curve and curve_panel or group_panel)(groups[key], summary.metrics)
  end
  local description = { title = finding(frame, #targets) }
  return common.draw_panels(frame, options, description, common.choose(keys, options.metric), panel)
end
