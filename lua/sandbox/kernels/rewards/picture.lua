-- The chance of still waiting for a reward, against actions: a line for each schedule.
local kit = require "sandbox.kit"

local lists, plots, text = kit.lists, kit.plots, kit.text

local WIDEST_SPAN = 30 -- a wait this many times shorter than the longest needs its own axis

---@class rewards.Curve
---@field model ScheduleModel
---@field distribution Frame

---@param curve rewards.Curve
---@return integer
local function last_action(curve) return curve.distribution[#curve.distribution].actions end

---@param curve rewards.Curve
---@return table
local function line(curve)
  local model, rows = curve.model, curve.distribution
  local is_bounded = math.type(rows.summary.worst)
  return {
    kind = "line",
    x = lists.join({ 0 }, rows:column "actions"),
    y = lists.join({ 1 }, rows:column "waiting"),
    steps = model.kind ~= "variableRatio",
    dashed = not is_bounded,
    name = is_bounded and model.name or model.name .. " (no bound)",
  }
end

---@param curves rewards.Curve[] the longest first
---@return table[]
local function panels(curves)
  local all, longest = {}, math.huge
  for _, curve in ipairs(curves) do
    if last_action(curve) * WIDEST_SPAN < longest then
      longest = last_action(curve)
      all[#all + 1] = { x = { label = "actions since the last reward", min = 0 }, layers = {} }
    end
    table.insert(all[#all].layers, line(curve))
  end
  return all
end

---@param frame Frame
---@param options { title: string? }
---@param curves rewards.Curve[]
---@param remark? string
---@return Picture
return function(frame, options, curves, remark)
  table.sort(curves, function(a, b) return last_action(a) > last_action(b) end)
  local slowest = assert(lists.best(curves, function(one) return one.distribution.summary.p99 end))
  local wait = text.count(slowest.distribution.summary.p99, "action")
  local is_random = slowest.model.kind == "variableRatio"
  local title = is_random and "An unlucky player (1 in 100) waits %s for %s"
    or "A player waits as long as %s for %s"
  return plots.draw(frame, options, {
    title = title:format(wait, slowest.model.name),
    y = { label = "chance of still waiting", format = "percent", min = 0, max = 1 },
    panels = panels(curves),
  }, remark)
end
