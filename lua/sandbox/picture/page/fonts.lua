-- The type styles of a page.
local palette = require "sandbox.picture.palette"

---@type table<string, canvas.Font>
return {
  title = { size = 18, bold = true, colour = palette.ink, lines = 3 },
  subtitle = { size = 13, colour = palette.soft_ink, lines = 4 },
  panel = { size = 13, bold = true, colour = palette.ink, lines = 2 },
  legend = { size = 12.5, colour = palette.ink },
  axis = { size = 12, colour = palette.ink },
  tick = { size = 11.5, colour = palette.soft_ink },
  label = { size = 11, colour = palette.ink, width = 200 },
  note = { size = 11, colour = palette.soft_ink, lines = 8 },
}
