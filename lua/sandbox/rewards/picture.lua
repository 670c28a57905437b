-- The chance of still waiting for a reward, against actions: a line for each schedule.
local lists = require "sandbox.lists"
local picture = require "sandbox.picture"
local text = require "sandbox.text"

local MOST_LINES = 8
local WIDEST_SPAN = 30 -- a wait this many times shorter than the longest needs its own axis

---@class rewards.Curve
---@field id string
---@field wait Frame its distribution
---@field last integer the most actions drawn
---@field is_random boolean

---@param curve rewards.Curve
---@return table
local function line(curve)
  local is_bounded = math.type(curve.wait.summary.worst)
  return {
    kind = "line",
    x = lists.join({ 0 }, curve.wait:column "actions"),
    y = lists.join({ 1 }, curve.wait:column "waiting"),
    steps = not curve.is_random,
    dashed = not is_bounded,
    name = is_bounded and curve.id or curve.id .. " (no bound)",
  }
end

---@param curves rewards.Curve[] the longest first
---@return table[]
local function panels(curves)
  local all, longest = {}, math.huge
  for _, curve in ipairs(curves) do
    if curve.last * WIDEST_SPAN < longest then
      longest = curve.last
      all[#all + 1] = { x = { label = "actions since the last reward", min = 0 }, layers = {} }
    end
    table.insert(all[#all].layers, line(curve))
  end
  return all
end

---@param models ScheduleModel[]
---@param waits Frame[] their distributions
---@param options { title: string? }
---@return Picture
return function(models, waits, options)
  local curves = lists.map(models, function(model, index)
    local wait, is_random = waits[index], model.kind == "variableRatio"
    return { id = model.name, wait = wait, last = wait[#wait].actions, is_random = is_random }
  end)
  table.sort(curves, function(a, b) return a.last > b.last end)
  local slowest = assert(lists.best(curves, function(curve) return curve.wait.summary.p99 end))
  local shown = lists.first(curves, MOST_LINES)
  local left_out = ("  ·  only the %d longest of %d schedules are drawn"):format(#shown, #curves)
  return picture.new {
    title = options.title or ("An unlucky player (1 in 100) waits %s for %s"):format(
      text.count(slowest.wait.summary.p99, "action"),
      slowest.id
    ),
    note = "exact" .. (#shown < #curves and left_out or ""),
    y = { label = "chance of still waiting", format = "percent", min = 0, max = 1 },
    panels = panels(shown),
  }
end
