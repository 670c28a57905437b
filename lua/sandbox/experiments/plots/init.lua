-- What `:plot()` draws for each experiment. The drawing code is loaded only when it is needed.

---@alias Plot fun(frame: Frame, options: { title: string?, metric: string? }): Picture

---@param module string
---@param name string
---@return Plot
local function plot(module, name, ...)
  local details = { ... }
  return function(frame, options)
    local draw = require("sandbox.experiments.plots." .. module)[name]
    return draw(frame, options, table.unpack(details))
  end
end

return {
  run = plot("metrics", "run"),
  sample = plot("metrics", "sample"),
  ---@param kind string? the metric's
  series = function(kind) return plot("metrics", "series", kind == "share") end,
  ---@param base Model
  ---@param other Model
  compare = function(base, other) return plot("metrics", "compare", base, other) end,
  ---@param indexed Knob? the knob that `each` names
  perturb = function(indexed) return plot("perturb", "draw", indexed) end,
  ---@param are_alike boolean whether the metrics' changes can be compared
  alignment = function(are_alike) return plot("knobs", "alignment", are_alike) end,
  ---@param metrics string[]
  explore = function(metrics) return plot("cases", "explore", metrics) end,
  ---@param metrics string[]
  listed = function(metrics) return plot("cases", "listed", metrics) end,
  ---@param all Frame
  ---@param wishes table<string, string>
  front = function(all, wishes) return plot("cases", "front", all, wishes) end,
  ---@param study table
  region = function(study) return plot("cases", "region", study) end,
  explain = plot("waterfall", "draw"),
  sensitivity = plot("knobs", "sensitivity"),
  ---@param knobs string[] those that vary
  ---@param metrics string[]
  sweep = function(knobs, metrics) return plot("knobs", "sweep", knobs, metrics) end,
}
