-- The picture of a distribution: each value's share, and below it the share up to each value.
local bins = require "sandbox.experiments.distribution.bins"
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local MOST_BARS, MOST_WHISKERS, MOST_NAMES = 400, 64, 24
local THIN_TAIL = 2e-4 -- would be lower than a pixel

---@param value number
---@return string
local function spell(value) return wording.number(value, nil, true) end

---@param rows table[]
---@return table? row the likeliest, if that is beyond doubt
local function clear_mode(rows)
  local top = lists.best(rows, function(row) return row.share end)
  local function rivals(row)
    return row ~= top and (row.high or row.share) >= (top.low or top.share) * (1 - 1e-9)
  end
  return not (top.upTo or lists.find(rows, rivals)) and top or nil
end

---@param frame Frame
---@param rows table[]
---@return string
local function title_of(frame, rows)
  local summary, mode = frame.summary, clear_mode(rows)
  if #rows == 1 and mode then
    local always = summary.method == "exact" and "is always" or "was in every trial"
    return ("%s %s %s"):format(summary.metric, always, spell(mode.value))
  end
  local middle = mode
      and ("is most often %s (%s)"):format(spell(mode.value), text.percent(mode.share))
    or "has a median of " .. spell(summary.p50)
  if #rows <= 3 or summary.p5 == summary.p95 then return summary.metric .. " " .. middle end
  local form = "%s %s; the middle 90%% runs from %s to %s"
  return form:format(summary.metric, middle, spell(summary.p5), spell(summary.p95))
end

---Leaves out a thin tail that would take much of the width, and what a log axis cannot show.
---@param rows table[]
---@param log_start number?
---@return table[] shown
---@return string? remark
local function trim(rows, log_start)
  local thick = lists.filter(
    rows,
    function(row) return math.min(row.atLeast, row.atMost) > THIN_TAIL end
  )
  local low, high = thick[1].value, thick[#thick].value
  local room = log_start and math.huge or (high - low) / 4
  local first = lists.find(rows, function(row) return row.value >= (log_start or low - room) end)
  local shown = lists.filter(
    rows,
    function(row) return row.value >= first.value and row.value <= high + room end
  )
  local before, after =
    rows[lists.index_of(rows, first) - 1], rows[lists.index_of(rows, shown[#shown]) + 1]
  local function tail(share, side, row)
    return ("%s %s %s"):format(text.percent(share), side, spell(row.value))
  end
  local tails = lists.join(
    { before and tail(before.atMost, "below", first) },
    { after and tail(after.atLeast, "at or above", after) }
  )
  return shown, tails[1] and "not drawn: " .. text.list(tails)
end

---The least distance between neighbouring values.
---@param rows table[]
---@return number
local function spacing(rows)
  local least = #rows == 1 and math.max(1, math.abs(rows[1].value) / 100) or math.huge
  for index = 2, #rows do
    least = math.min(least, rows[index].value - rows[index - 1].value)
  end
  return least
end

---@param rows table[]
---@param is_log boolean
---@return table[] layers
local function share_layers(rows, is_log)
  local width = spacing(rows)
  local is_sparse = (rows[#rows].value - rows[1].value) / width > MOST_BARS
  if not rows[1].upTo and (is_log or #rows > MOST_BARS or is_sparse and #rows > MOST_WHISKERS) then
    local function weigh(row) return { value = row.value, weight = row.share } end
    rows = lists.map(
      bins.gather(lists.map(rows, weigh)),
      function(bin) return lists.merge(bin, { share = bin.weight }) end
    )
  elseif is_sparse then
    width = (rows[#rows].value - rows[1].value) / 150
  end
  local half = width * (#rows > MOST_WHISKERS and 0.5 or 0.4)
  local bars = {
    kind = "rectangles",
    solid = true,
    colour = "main",
    bottom = 0,
    top = lists.pluck(rows, "share"),
  }
  bars.left = lists.map(rows, function(row) return row.upTo and row.value or row.value - half end)
  bars.right = lists.map(rows, function(row) return row.upTo or row.value + half end)
  if not rows[1].low or #rows > MOST_WHISKERS then return { bars } end
  local function middle(left, index)
    return is_log and math.sqrt(left * bars.right[index]) or (left + bars.right[index]) / 2
  end
  local whiskers = { kind = "intervals", colour = "ink", x = lists.map(bars.left, middle) }
  whiskers.low, whiskers.high = lists.pluck(rows, "low"), lists.pluck(rows, "high")
  return { bars, whiskers }
end

---@param summary table
---@param rows table[]
---@return table[] layers
local function rising_layers(summary, rows)
  local x, y = {}, {}
  for _, row in ipairs(rows) do
    lists.append(x, { row.value, row.upTo or row.value })
    lists.append(y, { math.max(0, row.atMost - row.share), row.atMost })
  end
  local marks = { kind = "points", colour = "ink", x = {}, y = {}, label = {} }
  for _, percent in ipairs { 50, 95 } do
    local value = summary["p" .. percent]
    if value >= x[1] and value <= x[#x] then
      table.insert(marks.x, value)
      table.insert(marks.y, percent / 100)
      table.insert(marks.label, ("%d%%: %s or less"):format(percent, spell(value)))
    end
  end
  return { { kind = "line", colour = "main", x = x, y = y }, marks.x[1] and marks }
end

---@param frame Frame
---@param options { title: string? }
---@param rows table[] the likeliest first
---@return Picture
local function draw_text(frame, options, rows)
  local name, mode = frame.summary.metric, clear_mode(rows)
  local shown, remark = common.choose_drawn(rows, MOST_NAMES, "values")
  local bars = { kind = "bars", horizontal = true, colour = "main" }
  bars.y, bars.x = lists.pluck(shown, "value"), lists.pluck(shown, "share")
  if shown[1].low then
    bars.low, bars.high = lists.pluck(shown, "low"), lists.pluck(shown, "high")
  end
  local finding = mode
    and ("%s is most often %s (%s)"):format(name, mode.value, text.percent(mode.share))
  return common.draw(frame, options, {
    title = finding or ("%s is about as often %s as %s"):format(name, rows[1].value, rows[2].value),
    x = { label = "share", format = "percent" },
    y = name,
    height = 40 + 30 * #shown,
    layers = { bars },
  }, remark)
end

---@type Plot
return function(frame, options)
  local summary, rows =
    frame.summary, lists.map(frame --[[@as table[] ]], function(row) return row end)
  if not summary.mean then return draw_text(frame, options, rows) end
  local function weigh(row) return { value = row.value, weight = row.share } end
  local log_start = #rows > MOST_NAMES and bins.log_start(lists.map(rows, weigh)) or nil
  local shown, remark = trim(rows, log_start)
  local spread = summary.sd ~= null and ", standard deviation " .. text.number(summary.sd) or ""
  local share = { label = "share", format = "percent" }
  return common.draw(frame, options, {
    title = title_of(frame, rows),
    subtitle = "Mean " .. text.number(summary.mean) .. spread,
    x = {
      label = summary.metric,
      scale = log_start and "log",
      whole = not log_start and bins.are_whole(rows) or nil,
    },
    panels = {
      { y = share, height = 230, layers = share_layers(shown, log_start ~= nil) },
      {
        y = lists.merge(share, { label = "at most", min = 0, max = 1 }),
        height = 140,
        layers = rising_layers(summary, shown),
      },
    },
  }, remark)
end
