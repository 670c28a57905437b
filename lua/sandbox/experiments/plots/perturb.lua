-- The picture of `perturb`: bars for a few knobs, or a heatmap of many moves.
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local plots = {}

local MOST_BARS = 12 -- knobs in a panel

---@param row table
---@return number?
local function effect(row) return row.delta and math.abs(row.delta) end

---@param row table
---@return string
local function move_name(row)
  return row.percent and ("%s %g%%"):format(row.direction, row.percent) or row.direction
end

---The knobs that move one metric most, each with a bar for every move.
---@param rows table[]
---@param metric string
---@return table
local function tornado(rows, metric)
  table.sort(rows, function(a, b) return (effect(a) or 0) > (effect(b) or 0) end)
  local knobs, is_shown, layers = {}, {}, {}
  for _, row in ipairs(rows) do
    if not is_shown[row.knob] and #knobs < MOST_BARS then
      knobs[#knobs + 1], is_shown[row.knob] = row.knob, true
    end
  end
  for series, direction in ipairs { "up", "down" } do
    local own = lists.filter(
      rows,
      function(row) return row.direction == direction and is_shown[row.knob] end
    )
    local function values(name)
      return lists.map(own, function(row) return row[name] or null end)
    end
    local is_sampled = lists.find(own, function(row) return row.low ~= row.high end)
    if #own > 0 then
      layers[#layers + 1] = {
        kind = "bars",
        horizontal = true,
        name = "knob " .. direction,
        colour = series,
        y = values "knob",
        x = values "delta",
        low = is_sampled and values "low" or nil,
        high = is_sampled and values "high" or nil,
      }
    end
  end
  local x = { label = "change in " .. metric, format = "signed" }
  return { x = x, y = { names = knobs }, height = 16 + 36 * #knobs, layers = layers }
end

---@param row table
---@return number
local function signed_share(row)
  local sign = row.direction == "up" and 1 or -1
  return sign * (row.percent or 1) / 100
end

---A cell for each knob and move. The members of an indexed knob stand along an axis of numbers.
---@param rows table[]
---@param metric string
---@param indexed Knob?
---@return table
local function move_map(rows, metric, indexed)
  local is_scale = indexed and rows[1].percent
  if not is_scale then
    table.sort(rows, function(a, b) return signed_share(a) > signed_share(b) end)
  end
  local cells = {
    kind = "cells",
    x = lists.pluck(rows, indexed and "index" or "knob"),
    y = lists.map(rows, is_scale and signed_share or move_name),
    value = lists.map(rows, function(row) return row.delta or null end),
    value_label = "change in " .. metric,
    signed = true,
  }
  if not indexed then return { x = "knob", y = "move", layers = { cells } } end
  local x =
    { label = (indexed.index or "index") .. " changed", names = indexed.labels or indexed.ticks }
  local y =
    { label = "change in its " .. indexed.name, format = is_scale and "signed percent" or nil }
  return { x = x, y = y, layers = { cells } }
end

---@param frame Frame
---@return boolean?
local function is_long_list(frame)
  return frame[1].knob:find "%]$" and #common.distinct(frame, "knob") > MOST_BARS
end

---@param frame Frame
---@param options { title: string?, metric: string? }
---@param indexed Knob?
---@return Picture
function plots.draw(frame, options, indexed)
  local rows_of = {}
  for _, row in ipairs(frame) do
    rows_of[row.metric] = rows_of[row.metric] or {}
    table.insert(rows_of[row.metric], row)
  end
  local function largest(name) return lists.best(rows_of[name], effect) end
  local function is_moved(name) return largest(name) and largest(name).delta ~= 0 end
  local function is_shifted(row) return row.base ~= row.result end
  local metrics = common.choose(common.distinct(frame, "metric"), options.metric, is_moved)
  local top, finding = largest(metrics[1]), "No knob moves " .. text.list(metrics, 3, "or")
  if top and top.delta ~= 0 then
    finding = ("%s moves %s most: %s when it goes %s to %s"):format(
      indexed and top.label or top.knob,
      top.metric,
      common.signed(top.delta),
      move_name(top),
      top.value
    )
  elseif lists.find(rows_of[metrics[1]], is_shifted) then
    finding = finding .. " in the trials that define it on both sides"
  end
  local is_map = indexed or frame[1].percent or is_long_list(frame)
  local draw_panel = is_map and move_map or tornado
  local function panel(name) return draw_panel(rows_of[name], name, indexed) end
  local description = { title = finding }
  if indexed and top and top.base then
    local subtitle = "Each cell changes one %s's %s and leaves the rest. Now %s is %s."
    local member, now = indexed.index or "index", text.number(top.base)
    description.subtitle = subtitle:format(member, indexed.name, top.metric, now)
  end
  return common.draw_panels(frame, options, description, metrics, panel)
end

return plots
