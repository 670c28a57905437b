-- Rows with a value or a tally for each of a plan's metrics, which widen when it gains a metric.
local Column = require "sandbox.native.column"
local lists = require "sandbox.base.lists"
local selection = require "sandbox.engine.selection"
local tally = require "sandbox.native.tally"

---@class Grid
---@field plan Plan
---@field rows integer
---@field size integer 1 for values, or `tally.size`
---@field private metrics Metric[] those that the column is laid out for
---@field private column Column
local Grid = {}
Grid.__index = Grid

---@param plan Plan
---@param rows integer
---@param size? integer 1 by default
---@param column? Column laid out for the plan's metrics as they are now
---@return Grid
function Grid.new(plan, rows, size, column)
  size = size or 1
  column = column or Column.new(rows * #plan.metrics * size)
  local self =
    { plan = plan, rows = rows, size = size, column = column, metrics = selection.snapshot(plan) }
  return setmetatable(self, Grid)
end

---Where each metric's past is to be found: at an old position, or as zeros wherever the metric at
---minus that position was defined, or (0) nowhere.
---@param old Metric[]
---@param new Metric[]
---@return Column
function Grid.sources(old, new)
  local positions, siblings = {}, {}
  for position, metric in ipairs(old) do
    positions[metric.name] = position
    if metric.family then siblings[metric.family] = -position end
  end
  local function source(metric) return positions[metric.name] or siblings[metric.family] or 0 end
  return Column.from(lists.map(new, source))
end

---The cells, laid out for the plan's metrics as they are now.
---@return Column
function Grid:cells()
  local metrics = selection.snapshot(self.plan)
  if metrics ~= self.metrics then
    local sources = Grid.sources(self.metrics, metrics)
    self.column = tally.widen(self.column, self.rows, #self.metrics, sources, self.size)
    self.metrics = metrics
  end
  return self.column
end

---@param rows? integer more than it has, for a longer copy
---@return Grid
function Grid:copy(rows)
  local copy = Grid.new(self.plan, rows or self.rows, self.size)
  if #self:cells() > 0 then copy:cells():paste(1, self:cells()) end
  return copy
end

return Grid
