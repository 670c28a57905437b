-- Pictures of experiments that ask about metrics at one or two working points.
local common = require "sandbox.experiments.plots.common"
local engine = require "sandbox.engine"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local plots = {}

---@param frame Frame with a row for each metric
---@param asked string?
---@return table[]
local function metric_rows(frame, asked)
  local names = common.choose(frame:column "metric", asked)
  return lists.filter(
    frame --[[@as table[] ]],
    function(row) return lists.index_of(names, row.metric) end
  )
end

---@type Plot
function plots.run(frame, options)
  local rows = metric_rows(frame, options.metric)
  local figures = lists.map(
    rows,
    function(row)
      return row.metric .. " is " .. (row.mean and text.number(row.mean + 0.0, 3) or "not defined")
    end
  )
  local title = options.title or text.list(figures, 3)
  if #rows > common.MOST_PANELS then
    return frame:bars { x = "metric", y = "mean", title = title, y_scale = "auto" }
  end
  return common.draw_panels(frame, options, { title = title }, rows, function(row)
    local bar = { name = row.metric, value = row.mean, low = row.low, high = row.high }
    return common.bar_panel({ bar }, "mean")
  end)
end

---@type Plot
function plots.sample(frame, options)
  local names = lists.filter(frame:names(), function(name) return name ~= "trial" end)
  local chosen = common.choose(
    names,
    options.metric,
    function(name) return #common.distinct(frame, name) > 2 end
  )
  return frame:histogram {
    x = chosen[1],
    y_label = "trials",
    x_scale = "auto",
    title = options.title,
  }
end

---A share's percentiles are all 0 or 1, so it is drawn with its interval instead.
---@param frame Frame
---@param is_share boolean
---@return table[]
local function series_layers(frame, is_share)
  local x, is_sampled = frame:column "index", frame.summary.method == "sampled"
  local mean = { kind = "line", x = x, y = frame:column "mean", colour = "main" }
  local function varies(row) return row.p5 ~= row.p95 end
  if not is_sampled and (is_share or #frame:where(varies) == 0) then return { mean } end
  if is_share then
    local band = { kind = "band", x = x, low = frame:column "low", high = frame:column "high" }
    local name = engine.spell_confidence(engine.confidence(frame.summary)) .. " interval"
    return { lists.merge(band, { colour = "main", name = name }), mean }
  end
  mean.colour, mean.dashed, mean.name = "ink", true, "mean"
  return lists.join(common.percentiles(frame, "index", "trials"), { mean })
end

---@param frame Frame
---@param options { title: string? }
---@param is_share boolean
---@return Picture
function plots.series(frame, options, is_share)
  local name, index = frame.summary.metric, frame.summary.index
  local y = { label = name, format = is_share and "percent" or nil }
  y.scale = not is_share and "auto" or nil
  local most = frame.summary.trials or 1
  local defined = frame:where(
    function(row) return row.mean and (row.trials or row.defined or most) >= most / 20 end
  )
  local function at(row)
    local mean = wording.number(row.mean, y)
    return ("%s at %s %d"):format(mean, index, row.index)
  end
  local finding = #defined > 0
    and ("%s goes from %s to %s"):format(name, at(defined[1]), at(defined[#defined]))
  local title = finding or name .. " is never defined"
  local layers = series_layers(frame, is_share)
  return common.draw(frame, options, { title = title, x = index, y = y, layers = layers })
end

local VERDICT_COLOURS = { differs = "main", same = "muted", undecided = "warning" }

---@param base Model
---@param other Model
---@return string?
local function describe_change(base, other)
  if base.definition ~= other.definition then return base.name .. " against " .. other.name end
  local changes = {}
  for slot = 0, #base.point - 1 do
    if base.point:get(slot + 1) ~= other.point:get(slot + 1) then
      local name = base.definition.knobs:at(slot).name
      changes[#changes + 1] = common.describe_move(name, base.knobs[name], other.knobs[name])
    end
  end
  return #changes > 0 and "The change: " .. text.list(changes, 4) or nil
end

---Metrics differ in their units, so a change is set against its metric's size. Where that does not
---decide, as from a base of 0, the larger number comes first.
---@param a table
---@param b table
---@return boolean
local function is_larger_change(a, b)
  local function share(row)
    return math.abs(row.delta) / math.max(math.abs(row.base), math.abs(row.result), 1e-300)
  end
  if math.abs(share(a) - share(b)) > 1e-9 then return share(a) > share(b) end
  return math.abs(a.delta) > math.abs(b.delta)
end

---@param frame Frame
---@param options { title: string?, metric: string? }
---@param base Model
---@param other Model
---@return Picture
function plots.compare(frame, options, base, other)
  local rows = metric_rows(frame, options.metric)
  local differing = lists.filter(
    rows,
    function(row) return row.verdict == "differs" and row.delta end
  )
  table.sort(differing, function(a, b) return is_larger_change(a, b) end)
  local changes = lists.map(
    differing,
    function(row) return row.metric .. " by " .. common.signed(row.delta) end
  )
  local finding = #changes > 0 and "The change moves " .. text.list(changes, 3)
    or "No metric clearly differs"
  local others = lists.filter(rows, function(row) return not lists.index_of(differing, row) end)
  local description = { title = finding, subtitle = describe_change(base, other) }
  return common.draw_panels(
    frame,
    options,
    description,
    lists.join(differing, others),
    function(row)
      local function figure(value) return value and text.number(value) or "not defined" end
      local colour = VERDICT_COLOURS[row.verdict]
      local panel = common.bar_panel {
        { name = row.metric, value = row.delta, low = row.low, high = row.high, colour = colour },
      }
      panel.x = { label = "difference", format = "signed" }
      panel.title = ("%s to %s: %s"):format(figure(row.base), figure(row.result), row.verdict)
      return panel
    end
  )
end

return plots
