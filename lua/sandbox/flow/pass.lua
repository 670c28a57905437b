-- The pass curve: the assumed chance to pass an attempt, from the gap. See src/kernel/flow_pass.h.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local knobs = require "sandbox.flow.knobs"
local native = require "sandbox.native.flow"
local text = require "sandbox.text"

local pass = {}

local DEFAULT_OFFSET, DEFAULT_SCALE = 10, 5
local SCALES_SHOWN = 5 -- either side of the middle, where the curve is within 1% of its ends

---A model's pass curve, with the defaults for knobs that are unset.
---@param model Model
---@return { passOffset: integer, passScale: number }
function pass.knobs(model)
  return {
    passOffset = model.knobs.passOffset or DEFAULT_OFFSET,
    passScale = model.knobs.passScale or DEFAULT_SCALE,
  }
end

---@param model Model
---@return fun(gap: integer): integer permille
function pass.curve(model)
  local shape = pass.knobs(model)
  return function(gap) return native.permille(shape.passOffset, shape.passScale, gap) end
end

---The assumption in a sentence, for whatever rests on it.
---@param model Model
---@return string
function pass.assumption(model)
  local shape = pass.knobs(model)
  local sentence = "Assumes a pass curve with passOffset %d and passScale %s: "
    .. "%d‰ of attempts pass at gap 0, 500‰ at gap %d."
  return sentence:format(
    shape.passOffset,
    text.number(shape.passScale, 9),
    pass.curve(model)(0),
    shape.passOffset
  )
end

---The curve whose pass rates come nearest to the targets, level by level.
---@param model FlowModel
---@param targets any[] in permille, with null where any rate will do
---@param jitter? integer
---@param seed? integer
---@return integer[] difficulties
function pass.difficulties(model, targets, jitter, seed)
  local point = model:with(pass.knobs(model)).point
  return knobs
    .difficulties(native.calibrate(point, Column.from(targets), jitter or 0, seed or 0))
    :list()
end

---@param model FlowModel
---@return Frame
function pass.frame(model)
  local shape, curve, rows = pass.knobs(model), pass.curve(model), {}
  for steps = -SCALES_SHOWN, SCALES_SHOWN do
    local gap = shape.passOffset + steps * math.ceil(shape.passScale)
    rows[#rows + 1] = { gap = gap, passPermille = curve(gap) }
  end
  local note = pass.assumption(model)
  local function plot(frame, options)
    local title = options.title
      or ("Half of all attempts pass at a gap of %d"):format(shape.passOffset)
    return frame:lines {
      x = "gap",
      y = "passPermille",
      y_label = "pass rate (‰)",
      title = title,
      note = note,
    }
  end
  return Frame.from_rows(
    { "gap", "passPermille" },
    rows,
    { summary = shape, note = note, plot = plot }
  )
end

return pass
