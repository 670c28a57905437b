-- The option `snap`: each knob that moves lands on a multiple of its step.
local lists = require "sandbox.base.lists"
local rounding = require "sandbox.experiments.solve.rounding"

local COARSEST = 0.2 -- of a column's largest number
local DIGITS = 4

---The roundest step that nearly all of a column keeps to, such as 10 or 0.05.
---@param values number[]
---@param is_whole boolean
---@return number?
local function step_of_column(values, is_whole)
  local largest = math.abs(lists.best(values, math.abs) or 0) ---@type number
  local top = rounding.magnitude(largest)
  for power = top, is_whole and math.max(0, top - DIGITS) or top - DIGITS, -1 do
    for _, digit in ipairs { 5, 1 } do
      local step = assert(tonumber(("%de%d"):format(digit, power)))
      local function is_off(value) return math.abs((value / step + 0.5) % 1 - 0.5) > 1e-9 end
      if step <= COARSEST * largest and #lists.filter(values, is_off) <= #values // 12 then
        return step
      end
    end
  end
end

---@param model Model
---@return fun(cell: Knob): number? step of the cell's column
local function column_steps(model)
  local steps = {}
  return function(cell)
    local origin, field = cell.origin, cell.field
    local function is_beside(other) return other.origin == origin and other.field == field end
    steps[cell.origin] = steps[cell.origin] or {}
    if steps[cell.origin][cell.field] == nil then
      local values = lists.pluck(lists.filter(model.definition.knobs.entries, is_beside), "value")
      steps[cell.origin][cell.field] = values[2] and step_of_column(values, cell.type ~= "real")
        or false
    end
    return steps[cell.origin][cell.field] or nil
  end
end

---A cell with no stated step is as round as its column, and another knob gets a power of ten.
---@param model Model
---@param selected Probe[]
---@return Probe[]
return function(model, selected)
  local step_of_cell = column_steps(model)
  return lists.map(selected, function(probe)
    local grid = probe.has_step and probe.step
      or probe.knob.origin and probe.knob.field and step_of_cell(probe.knob)
      or tonumber("1e" .. rounding.magnitude(probe.step))
    return lists.merge(probe, { grid = grid, is_snapped = true })
  end)
end
