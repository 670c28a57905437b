-- The pass curve: the assumed chance to pass an attempt, from the gap. See src/kernel/flow/pass.h.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"
local native = require "sandbox.native.flow"

local Column, Frame, text = kit.Column, kit.Frame, kit.text

local pass = {}

local SCALES_SHOWN = 5 -- either side of the middle, where the curve is within 1% of its ends

---The knobs that shape a model's pass curve.
---@param model Model
---@return { passOffset: integer, passScale: number }
function pass.knobs(model)
  return { passOffset = model.knobs.passOffset, passScale = model.knobs.passScale }
end

---@param model Model
---@return fun(gap: integer): integer permille
function pass.curve(model)
  local offset, scale = model.knobs.passOffset, model.knobs.passScale
  return function(gap) return native.permille(offset, scale, gap) end
end

---@param model Model
---@return string
function pass.figures(model)
  local offset, scale = model.knobs.passOffset, text.number(model.knobs.passScale, 9)
  local format = "passOffset %d and passScale %s: %d‰ of attempts pass at gap 0, 500‰ at gap %d"
  return format:format(offset, scale, pass.curve(model)(0), offset)
end

---The note for whatever rests on the pass curve.
---@param model Model
---@return string
function pass.assumption(model) return "assumes a pass curve with " .. pass.figures(model) end

---The difficulties whose pass rates come nearest to the targets, level by level.
---@param model FlowModel
---@param targets any[] in permille, with null where any rate will do
---@param jitter? integer
---@param seed? integer
---@return integer[] difficulties
function pass.difficulties(model, targets, jitter, seed)
  local point = native.calibrate(model.point, Column.from(targets), jitter or 0, seed or 0)
  return knobs.difficulties(point):list()
end

---@param model FlowModel
---@return Frame
function pass.frame(model)
  local shape, curve, rows = pass.knobs(model), pass.curve(model), {}
  for steps = -SCALES_SHOWN, SCALES_SHOWN do
    local gap = shape.passOffset + steps * math.ceil(shape.passScale)
    rows[#rows + 1] = { gap = gap, passPermille = curve(gap) }
  end
  local function plot(frame, options)
    local title = options.title
      or ("Half of all attempts pass at a gap of %d"):format(shape.passOffset)
    return frame:lines {
      x = "gap",
      y = "passPermille",
      y_label = "pass rate (‰)",
      title = title,
    }
  end
  return Frame.from_rows(
    { "gap", "passPermille" },
    rows,
    { summary = shape, note = pass.assumption(model), plot = plot }
  )
end

return pass
