-- The payoff heatmap of `dominance`.
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local picture = require "sandbox.picture"
local roster = require "sandbox.experiments.dominance.roster"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"
local words = require "sandbox.experiments.dominance.words"

local MARGIN = "(standing)"

---@param summary table
---@param option any
---@return string
local function row_name(summary, option)
  local verdict = option == summary.dominant and "dominant"
    or lists.index_of(summary.dominated, option) and "dominated"
    or lists.index_of(summary.neverBest, option) and "never best"
  return verdict and ("%s (%s)"):format(option, verdict) or tostring(option)
end

---The cells, by option. A mirror match is sorted by standing, which a last column shows.
---@param frame Frame
---@param entrants roster.Entrant[]?
---@return table[]
local function sorted_rows(frame, entrants)
  local rows, ranks = lists.join(frame --[[@as table[] ]]), {}
  if not entrants then return rows end
  for rank, entrant in ipairs(entrants) do
    ranks[entrant.label] = rank
    rows[#rows + 1] = { option = entrant.label, against = MARGIN, mean = entrant.mean }
  end
  local function place(row)
    return ranks[row.option] * (#entrants + 2) + (ranks[row.against] or #entrants + 1)
  end
  table.sort(rows, function(a, b) return place(a) < place(b) end)
  return rows
end

---@param frame Frame
---@param options { title: string? }
---@param is_share boolean
---@param trust string the frame's note, without the verdicts that the picture itself shows
---@param entrants roster.Entrant[]? of a mirror match
---@return Picture
return function(frame, options, is_share, trust, entrants)
  local summary, seat = frame.summary, frame.summary.firstSeat
  local cells = { kind = "cells", x = {}, y = {}, value = {}, label = {} }
  for index, row in ipairs(sorted_rows(frame, entrants)) do
    local figure = row.mean
      and (is_share and text.percent(row.mean) or text.number(row.mean + 0.0, 3))
    cells.x[index], cells.y[index] = tostring(row.against), row_name(summary, row.option)
    cells.value[index] = row.mean or null
    cells.label[index] = figure and (row.reply == "best" and "★ " or "") .. figure or null
  end
  cells.value_label, cells.missing_label = summary.metric, "not defined"
  cells.format, cells.centre =
    is_share and "percent" or nil, seat and seat.even or entrants and entrants[1].even
  if is_share then
    cells.min, cells.max = 0, 1
  end
  local subtitle = ("Each cell is %s; %s is better. ★ marks a best reply in its column."):format(
    summary.metric,
    summary.better
  )
  if entrants then subtitle = subtitle .. " The last column is against all others." end
  local mix = entrants and roster.describe_mix(entrants)
  local notes = lists.join({ mix }, { words.seat(summary) }, { words.limits(summary), trust })
  return picture.new {
    title = options.title or words.headline(summary, entrants):gsub("^no ", "No "),
    subtitle = subtitle,
    note = wording.note(table.concat(notes, "\n")),
    x = summary.against or "against",
    y = summary.options,
    layers = { cells },
  }
end
