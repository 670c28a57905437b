-- What the search sees: settings of the knobs, each scored once, and the best so far. Every setting
-- runs the same trials, so even a noisy model is a fixed function here.
local Failure = require "sandbox.base.failure"
local cases = require "sandbox.engine.cases"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local measure = require "sandbox.engine.measure"

---@alias Setting table<integer, number> the knobs that differ from the working point, by probe

---@class Point
---@field setting Setting
---@field estimates Estimate[]
---@field values number[] for each target the metric, in units of its scale; NaN if not defined
---@field misses number[] likewise, how far that lies above (+) or below (-) the band
---@field aims number[] likewise, the nearest value safely inside the band
---@field loss number the sum of the squared misses
---@field cost number? the metric to minimise, or minus the one to maximise
---@field change number

---@class Problem
---@field plan Plan its metrics are those of the targets, and then any to minimise or maximise
---@field probes Probe[]
---@field targets Target[]
---@field sign? 1|-1 to minimise or to maximise the plan's last metric
---@field caution number
---@field budget integer how many settings should be tried
---@field limit number how many may be
---@field tried integer
---@field is_cut_short boolean? whether a limit has ended a part of the search
---@field best Point
---@field scales number[]
---@field inset number how far inside a band to aim, as a share of its edge
---@field is_aside boolean? whether its settings only guide another search, and are no answers
---@field parent Problem? runs the trials for this one
---@field known table<string, Point>
local Problem = {}
Problem.__index = Problem

local UNDEFINED_MISS = 1e30

---@param fields table `plan`, `probes`, `targets`, `caution`, `budget`, and any others
---@return Problem
function Problem.new(fields)
  local defaults = { tried = 0, limit = math.huge, inset = 1e-3, scales = {}, known = {} }
  return setmetatable(lists.merge(defaults, fields), Problem)
end

---Nearer the targets; or as near at a lower cost; or the same for a smaller change.
---@param a { loss: number, cost: number?, change: number }
---@param b { loss: number, cost: number?, change: number }
---@return boolean
function Problem.is_better(a, b)
  if a.loss ~= b.loss then return a.loss < b.loss end
  if a.cost ~= b.cost then return a.cost < b.cost end
  return a.change < b.change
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

---Runs a part of a search, and ends it as soon as it has tried so many settings.
---@param count number
---@param body fun()
function Problem:within(count, body)
  local outer = self.limit
  self.limit = math.min(outer, self.tried + count)
  local failure = Failure.try(body)
  self.limit = outer
  if failure and failure.kind ~= "budget" then failure:raise() end
end

---@param setting Setting
---@param index integer
---@return number
function Problem:value(setting, index) return setting[index] or self.probes[index].value end

---The length by which a search measures a knob's steps: its range, or less near the low end of a
---range that spans many magnitudes.
---@param setting Setting
---@param index integer
---@return number
function Problem:unit(setting, index)
  local probe = self.probes[index]
  local size = probe.min * probe.max > 0 and 4 * math.abs(self:value(setting, index)) or 0
  return math.min(probe.max - probe.min, size > 0 and size or math.huge)
end

---The nearest multiple of a probe's grid, or its present value if that is nearer.
---@param probe Probe
---@param value number
---@return number
local function on_grid(probe, value)
  local grid = probe.grid --[[@as number]]
  local multiple = math.floor(value / grid + 0.5)
  if grid == 1 and probe.is_whole then return multiple end
  local first, last = math.ceil(probe.min / grid - 1e-9), math.floor(probe.max / grid + 1e-9)
  local near = knob.tidy(math.max(first, math.min(last, multiple)) * grid)
  local own = math.max(probe.min, math.min(probe.max, probe.value))
  local stays = own == probe.value and math.abs(value - own) < math.abs(value - near)
  return (stays or first > last) and own or near
end

---A setting with some knobs moved, each to the nearest value that it may take.
---@param setting Setting
---@param moves Setting
---@return Setting
function Problem:moved(setting, moves)
  local result = lists.merge(setting)
  for index, wanted in pairs(moves) do
    local probe = self.probes[index]
    local value = math.max(probe.min, math.min(probe.max, wanted))
    if probe.grid then value = on_grid(probe, value) end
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

---A metric's value in units of its target's scale. A curve may span many magnitudes, so there it is
---the 16th root: much like a logarithm, but the same to the last bit on every platform.
---@param index integer
---@param number number
---@return number
function Problem:scaled(index, number)
  local target, sqrt = self.targets[index], math.sqrt
  if not (target.is_on_curve and target.min > 0 and target.metric.kind ~= "share") then
    return number / self.scales[index]
  end
  local ratio = number / target.min
  return ratio > 0 and 16 * sqrt(sqrt(sqrt(sqrt(ratio)))) or ratio
end

---@param point Point
---@param index integer of a target
---@return number value
---@return number miss
---@return number aim
function Problem:score_target(point, index)
  local estimate = point.estimates[index]
  local mean = estimate.mean
  if not mean then return 0 / 0, UNDEFINED_MISS, 0 end
  local low, high = self.targets[index]:band(estimate, self.caution)
  local nearest = math.max(low, math.min(high, mean))
  local scale = self.scales[index] or math.max(math.abs(mean), math.abs(nearest))
  scale = scale > 0 and scale or 1
  self.scales[index] = scale
  local inset = math.min((high - low) / 2, scale / 1000)
  local value, miss = self:scaled(index, mean), (mean - nearest) / scale
  if self.targets[index].is_on_curve then miss = value - self:scaled(index, nearest) end
  return value, miss, math.max(low + inset, math.min(high - inset, mean)) / scale
end

---@param setting Setting
---@param estimates Estimate[]
---@return Point
function Problem:score(setting, estimates)
  local values, misses, aims, loss = {}, {}, {}, 0
  local point = { setting = setting, estimates = estimates, change = self:change(setting) }
  for index = 1, #self.targets do
    values[index], misses[index], aims[index] = self:score_target(point, index)
    loss = loss + misses[index] * misses[index]
  end
  point.values, point.misses, point.aims, point.loss = values, misses, aims, loss
  if self.sign then
    point.cost = self.sign * (estimates[#estimates].mean or self.sign * math.huge)
  end
  return point
end

---Whether every miss of a point is small enough to be the luck of its trials.
---@param point Point
---@param share number of an interval's width
---@return boolean
function Problem:is_within_noise(point, share)
  return not lists.find(self.targets, function(target, row)
    local estimate = point.estimates[row]
    if point.misses[row] == 0 or not estimate.low then return point.misses[row] ~= 0 end
    local low, high = target:band(estimate, self.caution)
    return math.max(low - estimate.mean, estimate.mean - high)
      > share * (estimate.high - estimate.low)
  end)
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

---@param setting Setting
---@return Point? point if it has been tried
function Problem:recall(setting) return self.known[key_of(setting)] end

---@param settings Setting[] none of them tried yet
---@param visit fun(estimates: Estimate[], index: integer)
function Problem:measure(settings, visit)
  if self.parent then
    for index, point in ipairs(self.parent:try(settings)) do
      visit(point.estimates, index)
    end
    return
  end
  local list = lists.map(settings, function(one) return self:case(one) end)
  self.plan.progress:stage(self.tried / self.budget, (self.tried + #settings) / self.budget)
  measure.each(
    self.plan,
    cases.from_list(self.plan.model, list),
    function(measured, index) visit(measured.own, index) end
  )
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
  local allowed = lists.first(fresh, self.limit - self.tried)
  if #allowed > 0 then
    self:measure(allowed, function(estimates, index)
      local point = self:score(fresh[index], estimates)
      self.known[key_of(point.setting)] = point
      self.best = Problem.best_of { self.best or point, point }
    end)
    self.tried = self.tried + #allowed
  end
  if #allowed < #fresh then
    self.is_cut_short = true
    Failure.new("budget", nil, ""):raise()
  end
  return lists.map(keys, function(key) return self.known[key] end)
end

return Problem
