-- Pictures of many cases as points: where they lie, the best trade-offs, and a region that works.
local common = require "sandbox.experiments.plots.common"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local plots = {}

local MOST_BARS = 24
local STRIPS = 8 -- into which a knob's range is cut, to see how much it explains

---@param frame Frame
---@param x string
---@param y string
---@param style table
---@return table layer
local function points(frame, x, y, style)
  return lists.merge({ kind = "points", x = frame:column(x), y = frame:column(y) }, style)
end

---The share of a metric's variance that lies between strips of a knob's range.
---@param frame Frame
---@param name string
---@param metric string
---@return number
local function explained(frame, name, metric)
  local sorted = frame:where({ [metric] = { min = -1e300 } }):sort(name)
  local strips = sorted:derive(
    "(strip)",
    function(row, index)
      return type(row[name]) == "number" and (index - 1) * STRIPS // #sorted or row[name]
    end
  )
  local within, whole = 0, sorted:group({}, { sd = { "sd", metric } })[1]
  for _, strip in ipairs(strips:group("(strip)", { sd = { "sd", metric } })) do
    within = within + (strip.sd or 0) ^ 2 * (strip.count - 1)
  end
  local total = whole and (whole.sd or 0) ^ 2 * (#sorted - 1) or 0
  return total > 0 and 1 - within / total or 0
end

---@param frame Frame
---@param metrics string[]
---@param asked string?
---@return string
local function choose_metric(frame, metrics, asked)
  local function varies(name) return #common.distinct(frame, name) > 1 end
  return common.choose(metrics, asked, varies)[1]
end

---One metric against each of the knobs that say most about it.
---@param frame Frame
---@param options { title: string?, metric: string? }
---@param metrics string[]
---@return Picture
function plots.explore(frame, options, metrics)
  local metric, shares = choose_metric(frame, metrics, options.metric), {}
  local knobs = lists.join(frame:about().knobs)
  for _, name in ipairs(knobs) do
    shares[name] = explained(frame, name, metric)
  end
  table.sort(knobs, function(a, b) return shares[a] > shares[b] end)
  local shown, remark = common.choose_drawn(knobs, common.MOST_PANELS, "knobs")
  local is_clear = shares[knobs[1]] > 3 * STRIPS / #frame
  local finding = ("%s says most about %s: about %.0f%% of its variance"):format(
    knobs[1],
    metric,
    100 * shares[knobs[1]]
  )
  local function panel(name)
    return { x = name, height = 200, layers = { points(frame, name, metric, { colour = "main" }) } }
  end
  return common.draw(frame, options, {
    title = is_clear and finding or ("No one knob clearly decides %s"):format(metric),
    subtitle = ("Each point is one of %s, with every knob set differently."):format(
      text.count(#frame, "case")
    ),
    y = { label = metric, scale = "auto" },
    columns = #shown == 4 and 2 or 3,
    panels = lists.map(shown, panel),
  }, remark)
end

---A bar for each of a few cases.
---@param frame Frame
---@param options { title: string?, metric: string? }
---@param metrics string[]
---@return Picture
function plots.listed(frame, options, metrics)
  if #frame > MOST_BARS then return plots.explore(frame, options, metrics) end
  local knobs, first = frame:about().knobs or {}, frame:names()[1]
  local named = frame:derive("(case)", function(row, index)
    local function setting(name) return name .. " " .. knob.spell(row[name]) end
    local name = first ~= knobs[1] and row[first] or table.concat(lists.map(knobs, setting), ", ")
    return ("%d: %s"):format(index, name)
  end)
  local metric = choose_metric(frame, metrics, options.metric)
  return named:bars {
    x = "(case)",
    x_label = "case",
    y = metric,
    y_scale = "auto",
    title = options.title,
  }
end

---@param front Frame
---@param options { title: string? }
---@param all Frame
---@param wishes table<string, string>
---@return Picture
function plots.front(front, options, all, wishes)
  local x, y, third = table.unpack(lists.keys(wishes))
  local function best(name)
    return front:sort(name, wishes[name] == "higher" and "descending" or "ascending")[1]
  end
  local function axis(name)
    return { label = ("%s (%s is better)"):format(name, wishes[name]), scale = "auto" }
  end
  local function figure(value)
    return type(value) == "number" and wording.number(value) or tostring(value)
  end
  local from, to = best(x), best(y)
  local finding = ("For %s to go from %s to %s, %s must go from %s to %s"):format(
    y,
    figure(from[y]),
    figure(to[y]),
    x,
    figure(from[x]),
    figure(to[x])
  )
  if from[y] == to[y] then
    finding = ("There is no trade-off: one case has the best %s (%s) and the best %s (%s)"):format(
      x,
      figure(from[x]),
      y,
      figure(from[y])
    )
  end
  local sorted, name = front:sort(x), ("the %d that nothing beats"):format(#front)
  local line =
    lists.merge(points(sorted, x, y, { colour = "main", name = name }), { kind = "line" })
  local layers = lists.join(
    { points(all, x, y, { colour = "muted", name = "all " .. text.count(#all, "case") }) },
    { not third and line or nil },
    { points(sorted, x, y, { colour = "main", name = name, marker = "diamond" }) }
  )
  local subtitle = third and "A case that looks beaten here is better on a count that is not drawn."
  return common.draw(
    front,
    options,
    { title = finding, subtitle = subtitle, x = axis(x), y = axis(y), layers = layers }
  )
end

---@param rows table[] of one knob
---@return string
local function describe_side(rows)
  local first = rows[1]
  if type(first.min) == "number" and first.min ~= first.max then
    return ("%s from %s to %s"):format(
      first.knob,
      wording.number(first.min),
      wording.number(first.max)
    )
  end
  local values = lists.map(rows, function(row) return knob.spell(row.min) end)
  return first.knob .. " " .. text.list(values, 3, "or")
end

---The box's outline, or a stripe where only one of the axes has a range.
---@param box Frame
---@param x string
---@param y string
---@return table?
local function outline(box, x, y)
  local function range(name)
    local row = box:where(function(one) return one.knob == name end)[1]
    return row and type(row.min) == "number" and row or {}
  end
  local across, up = range(x), range(y)
  local layer = { left = across.min, right = across.max, bottom = up.min, top = up.max }
  layer.kind, layer.name, layer.colour =
    across.min and up.min and "rectangles" or "span", "the box", "good"
  return (across.min or up.min) and layer
end

---@param box Frame
---@param options { title: string? }
---@param study { cases: Frame, is_good: boolean[], knobs: string[], targets: Target[] }
---@return Picture
function plots.region(box, options, study)
  local sides = lists.group(box --[[@as table[] ]], function(row) return row.knob end)
  local bounded, metric = common.distinct(box, "knob"), study.targets[1].name
  local x, y = bounded[1] or study.knobs[1], bounded[2] or metric
  local function layer(is_good, style)
    local own = points(study.cases, x, y, style)
    own.y = lists.map(
      own.y,
      function(value, row) return study.is_good[row] ~= is_good and null or value end
    )
    return own
  end
  local function describe(target) return target.name .. " " .. target:describe() end
  local wanted = text.list(lists.map(study.targets, describe), 3)
  local reading = box:about().reading:gsub("^%l", string.upper)
  return common.draw(box, options, {
    title = #box > 0 and "Keep " .. text.list(lists.map(sides, describe_side), 3) or reading,
    subtitle = (#box > 0 and reading .. ". " or "") .. "Targets: " .. wanted .. ".",
    x = x,
    y = { label = y, scale = y == metric and "auto" or nil },
    layers = lists.join({ outline(box, x, y) }, {
      layer(false, { name = "misses", colour = "muted", marker = "cross" }),
      layer(true, { name = "meets the targets", colour = "main" }),
    }),
  })
end

return plots
