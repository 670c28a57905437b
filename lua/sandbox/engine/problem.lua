-- What the search sees: settings of the knobs, each scored once, and the best so far. Every setting
-- runs the same trials, so even a noisy model is a fixed function here.
local cases = require "sandbox.engine.cases"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"

---@alias Setting table<integer, number> the knobs that differ from the working point, by probe

---@class Point
---@field setting Setting
---@field values number[] for each target the metric, in units of its scale; NaN if not defined
---@field misses number[] likewise, how far that lies above (+) or below (-) the band
---@field aims number[] likewise, the nearest value safely inside the band
---@field loss number the sum of the squared misses
---@field change number

---@class Problem
---@field plan Plan
---@field probes Probe[]
---@field targets Target[] one for each of the plan's metrics
---@field caution number
---@field budget integer how many settings may be tried
---@field tried integer
---@field best Point
---@field scales number[]
---@field known table<string, Point>
local Problem = {}
Problem.__index = Problem

local UNDEFINED_MISS = 1e30

---@param fields table `plan`, `probes`, `targets`, `caution` and `budget`
---@return Problem
function Problem.new(fields)
  return setmetatable(lists.merge(fields, { tried = 0, scales = {}, known = {} }), Problem)
end

---Nearer the targets, or as near for a smaller change.
---@param a { loss: number, change: number }
---@param b { loss: number, change: number }
---@return boolean
function Problem.is_better(a, b)
  return a.loss < b.loss or (a.loss == b.loss and a.change < b.change)
end

---@param points Point[]
---@return Point
function Problem.best_of(points)
  local best = points[1]
  for _, point in ipairs(points) do
    if Problem.is_better(point, best) then best = point end
  end
  return best
end

---@return boolean
function Problem:is_used_up() return self.tried >= self.budget end

---@param setting Setting
---@param index integer
---@return number
function Problem:value(setting, index) return setting[index] or self.probes[index].value end

---A setting with some knobs moved, each to the nearest value that it may take.
---@param setting Setting
---@param moves Setting
---@return Setting
function Problem:moved(setting, moves)
  local result = lists.merge(setting)
  for index, wanted in pairs(moves) do
    local probe = self.probes[index]
    local value = math.max(probe.min, math.min(probe.max, wanted))
    if probe.is_whole then value = math.floor(value + 0.5) end
    -- An unset knob stays so only when it is left alone: any other move gives it a value.
    local is_unmoved = probe.is_unset and wanted == probe.value or value == probe.value
    result[index] = not is_unmoved and value or nil
  end
  return result
end

---@param setting Setting
---@return table<integer, number> by slot
function Problem:case(setting)
  local case = {}
  for index, value in pairs(setting) do
    case[self.probes[index].slot] = value
  end
  return case
end

---The sum of a setting's moves, each as a share of its knob's range.
---@param setting Setting
---@return number
function Problem:change(setting)
  local sum = 0
  for index, value in pairs(setting) do
    local probe = self.probes[index]
    sum = sum + math.abs(value - probe.value) / math.max(probe.max - probe.min, 1e-300)
  end
  return sum
end

---@param setting Setting
---@param estimates Estimate[]
---@return Point
function Problem:score(setting, estimates)
  local point = { setting = setting, values = {}, misses = {}, aims = {}, loss = 0 }
  point.change = self:change(setting)
  for index, target in ipairs(self.targets) do
    local mean, value, miss, aim = estimates[index].mean, 0 / 0, UNDEFINED_MISS, 0
    if mean then
      local low, high = target:band(estimates[index], self.caution)
      local nearest = math.max(low, math.min(high, mean))
      local scale = self.scales[index] or math.max(math.abs(mean), math.abs(nearest))
      self.scales[index] = scale > 0 and scale or 1
      scale = self.scales[index]
      local inset = math.min((high - low) / 2, scale / 1000)
      value, miss = mean / scale, (mean - nearest) / scale
      aim = math.max(low + inset, math.min(high - inset, mean)) / scale
    end
    point.values[index], point.misses[index], point.aims[index] = value, miss, aim
    point.loss = point.loss + miss ^ 2
  end
  return point
end

---@param setting Setting
---@return string
local function key_of(setting)
  local parts = {}
  for index, value in pairs(setting) do
    parts[#parts + 1] = string.pack("<I4d", index, value)
  end
  return table.concat(parts)
end

---@param settings Setting[]
---@return Point[]
function Problem:try(settings)
  local keys, is_queued = lists.map(settings, key_of), {}
  local fresh = lists.filter(settings, function(_, index)
    local is_new = not self.known[keys[index]] and not is_queued[keys[index]]
    is_queued[keys[index]] = true
    return is_new
  end)
  if #fresh > 0 then
    local list =
      cases.from_list(self.plan.model, lists.map(fresh, function(one) return self:case(one) end))
    self.plan.progress:stage(self.tried / self.budget, (self.tried + #fresh) / self.budget)
    measure.each(self.plan, list, function(measured, index)
      local point = self:score(fresh[index], measured.own)
      self.known[key_of(point.setting)] = point
      self.best = Problem.best_of { self.best or point, point }
    end)
    self.tried = self.tried + #fresh
  end
  return lists.map(keys, function(key) return self.known[key] end)
end

return Problem
