-- The ways from a column of fractions, or of words, to the whole numbers that kernels work in.
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local options = require "sandbox.input.options"
local text = require "sandbox.base.text"

local scale = {}

local LARGEST_SUGGESTION = 1000
local WORDS_SHOWN = 6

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
  return (" (%s multiplies the column, then rounds)"):format(options.spell("scale", factor))
end

---What to add when a column of numbers holds a word, if words are what it is meant to hold.
---@param values any[]
---@param is_mapped boolean whether `values` was given
---@return string?
function scale.advise_words(values, is_mapped)
  local words = lists.distinct(lists.filter(values, function(one) return type(one) == "string" end))
  if is_mapped then return (" (add it to %s)"):format(options.spell("values", "WORD=N,...")) end
  if lists.find(values, function(one) return type(one) == "number" end) then return nil end
  local example = lists.map(
    lists.first(words, WORDS_SHOWN),
    function(word, at) return word .. "=" .. 10 * at end
  )
  local option = options.spell("values", text.clip(table.concat(example, ","), 80))
  return (" (give each word its number, as in %s)"):format(option)
end

return scale
