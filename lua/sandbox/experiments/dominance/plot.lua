-- The payoff heatmap of `dominance`.
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local picture = require "sandbox.picture"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"
local words = require "sandbox.experiments.dominance.words"

---@param summary table
---@param option any
---@return string
local function row_name(summary, option)
  local verdict = option == summary.dominant and "dominant"
    or lists.index_of(summary.dominated, option) and "dominated"
    or lists.index_of(summary.neverBest, option) and "never best"
  return verdict and ("%s (%s)"):format(option, verdict) or tostring(option)
end

---@param frame Frame
---@param options { title: string? }
---@param is_share boolean
---@param trust string the frame's note, without the verdicts that the picture itself shows
---@return Picture
return function(frame, options, is_share, trust)
  local summary, seat = frame.summary, frame.summary.firstSeat
  local cells = { kind = "cells", x = {}, y = {}, value = {}, label = {} }
  for index, row in ipairs(frame) do
    local figure = row.mean
      and (is_share and text.percent(row.mean) or text.number(row.mean + 0.0, 3))
    cells.x[index], cells.y[index] = tostring(row.against), row_name(summary, row.option)
    cells.value[index] = row.mean or null
    cells.label[index] = figure and (row.reply == "best" and "★ " or "") .. figure or null
  end
  cells.value_label, cells.missing_label = summary.metric, "not defined"
  cells.format, cells.centre = is_share and "percent" or nil, seat and seat.even
  if is_share then
    cells.min, cells.max = 0, 1
  end
  local subtitle = ("Each cell is %s; %s is better. ★ marks a best reply in its column."):format(
    summary.metric,
    summary.better
  )
  local notes = lists.join({ words.seat(summary) }, { words.limits(summary), trust })
  return picture.new {
    title = options.title or words.headline(summary):gsub("^no ", "No "),
    subtitle = subtitle,
    note = wording.note(table.concat(notes, "\n")),
    x = summary.against or "against",
    y = summary.options,
    layers = { cells },
  }
end
