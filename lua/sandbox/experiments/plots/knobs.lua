-- Pictures of experiments that ask what the knobs do.
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local plots = {}

local MOST_BARS = 12 -- knobs in a panel
local MOST_ROWS = 30 -- of a heatmap that names each
local MOST_LINES = 4 -- more values of a second knob make a heatmap

---@param frame Frame
---@param options { title: string?, metric: string? }
---@param knobs string[]
---@param metrics string[]
---@return Picture
function plots.sweep(frame, options, knobs, metrics)
  local function count(name) return #common.distinct(frame, name) end
  local metric =
    common.choose(metrics, options.metric, function(name) return count(name) > 1 end)[1]
  local ranked = lists.join(knobs)
  table.sort(ranked, function(a, b) return count(a) > count(b) end)
  local x, second = ranked[1], ranked[2]
  local chart = { title = options.title, x = x }
  if ranked[3] then
    chart.subtitle = "Each cell is the mean over "
      .. text.list(table.move(ranked, 3, #ranked, 1, {}))
  end
  if second and (ranked[3] or count(second) > MOST_LINES) then
    return frame:heatmap(lists.merge(chart, { y = second, value = metric, scale = "auto" }))
  end
  chart.y, chart.by, chart.y_scale = metric, second, "auto"
  if frame:raw(x):labels() then return frame:bars(chart) end
  return frame:lines(lists.merge(chart, { x_scale = "auto" }))
end

---@param rows table[]
---@param metrics string[]
---@param is_shared boolean one colour scale; or else each metric is set against its own largest
---@return table
local function alignment_cells(rows, metrics, is_shared)
  local scales = {}
  for _, metric in ipairs(metrics) do
    local top = lists.best(rows, function(row) return row[metric] and math.abs(row[metric]) end)
    scales[metric] = top and top[metric] ~= 0 and math.abs(top[metric]) or nil
  end
  local cells = { kind = "cells", x = {}, y = {}, value = {}, label = {}, signed = true }
  for _, row in ipairs(rows) do
    local owner = row.reason and "dead, " .. row.reason or row.owner
    for _, metric in ipairs(metrics) do
      local delta = row[metric]
      table.insert(cells.x, metric)
      table.insert(cells.y, ("%s %s (%s)"):format(row.knob, common.signed(row.step), owner))
      table.insert(cells.value, delta and delta / (not is_shared and scales[metric] or 1) or null)
      table.insert(cells.label, delta and common.signed(delta) or null)
    end
  end
  cells.value_label = is_shared and "change in the metric" or "against the metric's largest change"
  cells.missing_label, cells.format = "no interface", not is_shared and "signed percent" or nil
  return cells
end

---@param frame Frame
---@param options { title: string?, metric: string? }
---@param are_alike boolean
---@return Picture
function plots.alignment(frame, options, are_alike)
  local summary = frame.summary
  local all = lists.filter(frame:names(), function(name) return summary.ownOf[name] end)
  local metrics = common.choose(all, options.metric)
  local rows = lists.join(frame --[[@as table[] ]])
  table.sort(rows, function(a, b) return a.owner ~= "dead" and b.owner == "dead" end)
  local function live_first(row) return row.owner == "dead" and 0 or 1 end
  local shown, remark = common.choose_drawn(rows, MOST_ROWS, "knobs", live_first, "live ones first")
  local owned = #lists.filter(all, function(name) return #summary.ownOf[name] > 0 end)
  return common.draw(frame, options, {
    title = ("%d of %s can be moved alone"):format(owned, text.count(#all, "metric")),
    x = "metric",
    y = "knob and step",
    layers = { alignment_cells(shown, metrics, are_alike or #metrics == 1) },
  }, remark)
end

---@param rows Frame one metric's
---@param metric string
---@return table
local function index_bars(rows, metric)
  local shown = rows:head(MOST_BARS)
  local function layer(column, name)
    return {
      kind = "bars",
      horizontal = true,
      name = name,
      y = shown:column "knob",
      x = shown:column(column),
      low = shown:column(column .. "Low"),
      high = shown:column(column .. "High"),
    }
  end
  return {
    title = #shown < #rows and ("The %d largest of %d knobs"):format(#shown, #rows) or nil,
    x = { label = "share of the variance of " .. metric, format = "percent", min = 0 },
    y = {},
    height = 16 + 36 * #shown,
    layers = { layer("total", "in all (total)"), layer("first", "alone (first)") },
  }
end

---@type Plot
function plots.sensitivity(frame, options)
  local function ranked(name) return frame:where({ metric = name }):sort("total", "descending") end
  local metrics = common.choose(
    common.distinct(frame, "metric"),
    options.metric,
    function(name) return ranked(name)[1].total end
  )
  local top = ranked(metrics[1])[1]
  local finding = top.total
    and ("%s matters most for %s: %.0f%% of its variance"):format(
      top.knob,
      top.metric,
      100 * top.total
    )
  local description = { title = finding or ("No knob moves %s"):format(top.metric) }
  if not frame.summary.converged then
    description.subtitle = "Not converged: raise samples before relying on this."
  end
  local function panel(name) return index_bars(ranked(name), name) end
  return common.draw_panels(frame, options, description, metrics, panel)
end

return plots
