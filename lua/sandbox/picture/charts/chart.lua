-- What the charts share: their common options, and the words round the plot.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local picture = require "sandbox.picture"
local scale = require "sandbox.picture.scale"
local wording = require "sandbox.picture.wording"

local chart = {}

local COMMON = { "title", "subtitle", "note", "x_label", "y_label", "format" }

chart.SCALES = { "x_scale", "y_scale" }

---@param frame Frame
---@param options table?
---@param method string
---@param names string[] the chart's own options
---@return table options a copy, with the frame's note unless it has its own
function chart.options(frame, options, method, names)
  fail.check_self(frame, method)
  options = fail.check_options(options, lists.join(names, COMMON))
  for _, name in ipairs(chart.SCALES) do
    fail.check_choice(name, options[name], scale.NAMES)
  end
  if #frame == 0 then fail.call "there is nothing to draw: the frame has no rows" end
  return lists.merge({ note = wording.note(frame:about().note) }, options)
end

---"lag 3" for a number, which needs its column's name; a name speaks for itself.
---@param column string
---@param value any
---@return string
function chart.mention(column, value)
  return type(value) == "string" and value or column .. " " .. wording.name(value)
end

---A title that says where the highest of some values lies.
---@param what string
---@param points { value: number? }[]
---@param where fun(point: table): string
---@param style picture.Format
---@return string
function chart.highest(what, points, where, style)
  local top = lists.best(points, function(point) return point.value end)
  if not top then return what .. " has no values" end
  local value = wording.number(top.value, style, true)
  local known = #lists.filter(points, function(point) return point.value end)
  local ties = #lists.filter(points, function(point) return point.value == top.value end)
  if known == 1 then return ("%s is %s (%s)"):format(what, value, where(top)) end
  if ties == known then return ("%s is %s throughout"):format(what, value) end
  local others = ties > 1 and ("; tied with %s more"):format(wording.number(ties - 1)) or ""
  return ("Highest %s: %s (%s%s)"):format(what, value, where(top), others)
end

---Layers for the `rules` option.
---@param rules any
---@param turned? boolean the chart lies on its side, so its y runs across
---@return table[]
function chart.rules(rules, turned)
  if rules == nil then return {} end
  if type(rules) ~= "table" or next(rules) and not rules[1] then
    fail.expected("rules", 'a list such as { { y = 0.5, label = "target" } }', rules)
  end
  return lists.map(rules, function(given, index)
    local schema = { x = "any", y = "number", label = "text", colour = "any" }
    local rule = wording.read(given, schema, ("rules[%d]"):format(index))
    if rule.x == nil and rule.y == nil then fail.call("rules[%d]: needs x or y", index) end
    if turned then
      rule.x, rule.y = rule.y, rule.x
    end
    return lists.merge(rule, { kind = "rule" })
  end)
end

---Makes the picture, with the caller's words in place of the chart's.
---@param options table
---@param description table
---@param remarks string[] what the chart did to the data, which no note may replace
---@return Picture
function chart.finish(options, description, remarks)
  if options.note ~= nil and type(options.note) ~= "string" then
    fail.expected("note", "text", options.note)
  end
  description.title = options.title or description.title
  description.subtitle = options.subtitle
  description.note = table.concat(lists.join(remarks, { options.note }), " ")
  return picture.new(description)
end

return chart
