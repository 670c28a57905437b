-- Target pass rates for calibration: a straight ramp, a list, or a table of levels.
local kit = require "sandbox.kit"
local levels = require "sandbox.kernels.flow.levels"

local Frame, fail, input, lists, log = kit.Frame, kit.fail, kit.input, kit.lists, kit.log
local schema = kit.schema

---A table of levels, whose old difficulties, if it has any, are about to be replaced.
---@type input.Shape
local SHAPE = lists.merge(levels.SHAPE, {
  key = "targets",
  noun = "target",
  main = "passRate",
  columns = lists.merge(levels.SHAPE.columns, {
    passRate = schema.number { min = 0, max = 1000 },
    difficulty = schema.label { optional = true },
  }),
})

---@param ramp any
---@return integer[]
local function expand(ramp)
  fail.check_options(ramp, { "first", "last", "count" })
  local first = fail.check_whole("first (permille)", ramp.first, 0, 1000)
  local last = fail.check_whole("last (permille)", ramp.last, 0, 1000)
  local count, targets = fail.check_whole("count", ramp.count, 1, SHAPE.max), {}
  for index = 1, count do
    targets[index] = first + (last - first) * (index - 1) // math.max(1, count - 1)
  end
  return targets
end

---@param source any
---@return boolean
local function is_ramp(source)
  return type(source) == "table"
    and not Frame.is_frame(source)
    and (source.first or source.last or source.count) ~= nil
end

---@param source string|table
---@param options InputOptions
---@return Frame table with `passRate` as a share, and any other columns of the source
return function(source, options)
  local frame, origin = input.rows(is_ramp(source) and expand(source) or source, SHAPE, options)
  local highest = frame:sort("passRate", "descending")[1].passRate
  -- No game wants every level passed by 1‰ or less, so the values tell their unit.
  if highest <= 1 and not is_ramp(source) then return frame end
  if highest <= 100 then
    local place = is_ramp(source) and "first and last" or origin.name
    local message = "%s: the highest target, %g, is read as permille; for %g%% write %g"
    log.warn(message, place, highest, highest, highest * 10)
  end
  return frame:derive("passRate", function(row, index)
    if row.passRate > 0 and row.passRate < 1 then
      local place = origin.place(index, "passRate")
      fail.input(place, "expected permille, like the other targets, got %g", row.passRate)
    end
    return row.passRate / 1000
  end)
end
