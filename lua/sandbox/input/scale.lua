-- `--scale`: the way from a column of fractions to the whole numbers that kernels work in.
local Run = require "sandbox.run"
local log = require "sandbox.run.log"

local scale = {}

local LARGEST_SUGGESTION = 1000

---Rounds halves away from 0, as a spreadsheet does, though 1.005 * 100 falls just short of one.
---@param value number
---@return number
local function round(value)
  local size = math.abs(value)
  local whole = (size + 0.5 + math.min(size * 1e-14, 1e-3)) // 1
  return value < 0 and -whole or whole
end

---Multiplies the numbers of a column, in place.
---@param values any[]
---@param factor number
---@param whole boolean round the results
---@param place string for a warning that rounding has blurred the column
function scale.apply(values, factor, whole, place)
  local largest, worst_loss = 0, 0
  for row, value in ipairs(values) do
    if type(value) == "number" then
      local product = value * (factor + 0.0)
      -- 15 digits, so that 0.07 * 100 is 7.
      local result = whole and round(product) or tonumber(("%.15g"):format(product)) or product
      largest = math.max(largest, math.abs(product))
      worst_loss = math.max(worst_loss, math.abs(result - product))
      values[row] = result
    end
  end
  if worst_loss > largest / 100 then
    log.warn(
      "%s: rounding to whole numbers loses detail in this column; use a larger --scale",
      place
    )
  end
end

---What to add when a column of whole numbers holds a fraction.
---@param values any[]
---@return string
function scale.advise(values)
  local factor = 10
  for _, value in ipairs(values) do
    while type(value) == "number" and factor < LARGEST_SUGGESTION do
      if math.abs(round(value * factor) - value * factor) < 1e-6 then break end
      factor = factor * 10
    end
  end
  return (" (%s multiplies the column, then rounds)"):format(
    Run.current():spell_option("scale", factor)
  )
end

return scale
