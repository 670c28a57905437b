-- The picture of a distribution: each value's share, and below it the share up to each value.
local bins = require "sandbox.experiments.distribution.bins"
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local MOST_BARS, MOST_WHISKERS, MOST_NAMES = 400, 64, 24
local FEW_VALUES = 3 -- are drawn as names
local SHARE = { label = "share", format = "percent" }
local THIN_TAIL = 2e-4 -- would be lower than a pixel

---@param value number
---@return string
local function spell(value) return wording.number(value, nil, math.abs(value) < 1e7) end

---@param row table
---@return Lump
local function weigh(row) return { value = row.value, weight = row.share } end

---@param rows table[]
---@return table? row the likeliest, if that is beyond doubt
local function clear_mode(rows)
  local top = assert(lists.best(rows, function(row) return row.share end))
  local function rivals(row)
    return row ~= top and (row.high or row.share) >= (top.low or top.share) * (1 - 1e-9)
  end
  return not (top.upTo or #rows > MOST_BARS or lists.find(rows, rivals)) and top or nil
end

---@param summary table
---@param rows table[]
---@param name_of fun(value: any): string
---@return string
local function title_of(summary, rows, name_of)
  local metric, mode = summary.metric, clear_mode(rows)
  if #rows == 1 and mode then
    local always = summary.method == "exact" and "%s is always %s" or "%s was %s in every trial"
    return always:format(metric, name_of(mode.value))
  end
  local has_range = summary.p50 and #rows > FEW_VALUES
  local first, second = table.unpack(lists.foremost(rows, 2, function(row) return row.share end))
  local finding = mode
      and ("%s is most often %s (%s)"):format(metric, name_of(mode.value), text.percent(mode.share))
    or (has_range or not second) and ("%s has a median of %s"):format(metric, spell(summary.p50))
    or ("%s is about as often %s as %s"):format(metric, name_of(first.value), name_of(second.value))
  if not has_range or summary.p5 == summary.p95 then return finding end
  return ("%s; the middle 90%% runs from %s to %s"):format(
    finding,
    spell(summary.p5),
    spell(summary.p95)
  )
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
  local first =
    assert(lists.find(rows, function(row) return row.value >= (log_start or low - room) end))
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
    return is_log and math.sqrt(left) * math.sqrt(bars.right[index])
      or (left + bars.right[index]) / 2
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

---A bar with a name for each value: for text, a few numbers, or prizes that lie far apart.
---@param summary table
---@param rows table[]
---@param name_of fun(value: any): string
---@return table description
---@return string? remark
local function as_names(summary, rows, name_of)
  local shown, remark = common.choose_drawn(rows, MOST_NAMES, "values")
  local bars =
    { kind = "bars", horizontal = true, colour = "main", x = lists.pluck(shown, "share") }
  bars.y = lists.map(lists.pluck(shown, "value"), name_of)
  if shown[1].low then
    bars.low, bars.high = lists.pluck(shown, "low"), lists.pluck(shown, "high")
  end
  return { x = SHARE, y = summary.metric, height = 40 + 30 * #shown, layers = { bars } }, remark
end

---@param summary table
---@param rows table[]
---@return table description
---@return string? remark
local function along_axis(summary, rows)
  local log_start = #rows > MOST_NAMES and bins.log_start(lists.map(rows, weigh)) or nil
  local shown, remark = trim(rows, log_start)
  local at_most = lists.merge(SHARE, { label = "share with this value or less", min = 0, max = 1 })
  return {
    x = {
      label = summary.metric,
      scale = log_start and "log",
      whole = not log_start and bins.are_whole(rows) or nil,
    },
    panels = {
      { y = SHARE, height = 230, layers = share_layers(shown, log_start ~= nil) },
      { y = at_most, height = 140, layers = rising_layers(summary, shown) },
    },
  },
    remark
end

---@param rows table[]
---@return boolean
local function suits_names(rows)
  if rows[1].upTo or #rows > MOST_NAMES then return false end
  return #rows <= FEW_VALUES or (rows[#rows].value - rows[1].value) / spacing(rows) > 4 * #rows
end

---@type Plot
return function(frame, options)
  local summary = frame.summary
  local rows = lists.map(frame --[[@as table[] ]], function(row) return row end)
  local function is_partial(row) return row.value % 1 ~= 0 end
  local is_text = summary.mean == nil
  local is_truth = not is_text
    and frame:about().metrics[1].kind == "share"
    and not lists.find(rows, is_partial)
  local function name_of(value)
    if is_text or is_truth then return tostring(is_text and value or value == 1) end
    return value % 1 == 0 and math.abs(value) < 1e15 and wording.number(value, nil, true)
      or ("%.6g"):format(value)
  end
  local layout = (is_text or suits_names(rows)) and as_names or along_axis
  local description, remark = layout(summary, rows, name_of)
  description.title = title_of(summary, rows, name_of)
  if not (is_text or is_truth or #rows == 1) then
    local spread = summary.sd ~= null and ", standard deviation " .. text.number(summary.sd) or ""
    description.subtitle = "Mean " .. text.number(summary.mean) .. spread
  end
  return common.draw(frame, options, description, remark)
end
