-- The ticks, grid lines and tick labels round a plot on a page.
local Scene = require "sandbox.picture.page.scene"
local box = require "sandbox.picture.box"
local canvas = require "sandbox.native.canvas"
local fonts = require "sandbox.picture.page.fonts"
local palette = require "sandbox.picture.palette"
local ticks = require "sandbox.picture.ticks"

local axes = {}

axes.LABEL_GAP = 8
local ROW_HEIGHT = 15
local NAME_WIDTH = 120
local NAME_SPACING = 8
local SLANT = math.pi / 4
local SLANTED_SPACING = 22
local OVERHANG = 10

---@class picture.TickStyle
---@field font canvas.Font
---@field slanted? boolean

---@param font canvas.Font
---@param spacing number
---@return fun(text: string): number
local function width_in(font, spacing)
  return function(text) return canvas.measure(text, font) + spacing end
end

---Ticks for an upright axis, and the width of their labels.
---@param panel picture.Panel
---@param height number
---@param most_width number
---@return picture.Ticks, canvas.Font, number width
function axes.upright_ticks(panel, height, most_width)
  local axis = panel.y
  local chosen = axis.categories and ticks.thinned(axis, height / ROW_HEIGHT)
    or ticks.round(axis, math.max(height / 36, height >= 80 and 3 or 1), not panel.equal)
  local lines = axis.categories and height / #chosen >= 2 * ROW_HEIGHT and 2 or 1
  local font = Scene.font(
    fonts.tick,
    { width = axis.categories and most_width, lines = lines, align = "right" }
  )
  return chosen, font, ticks.widest(chosen, width_in(font, 0))
end

---Whether every name can be set in `width`, on two lines that break only between words.
---@param chosen picture.Ticks
---@param font canvas.Font
---@return boolean
local function wraps_well(chosen, font)
  for _, tick in ipairs(chosen) do
    if select(3, canvas.measure(tick.text, font)) then return false end
    for word in tick.text:gmatch "[!-~]+" do
      if canvas.measure(word, fonts.tick) > font.width then return false end
    end
  end
  return true
end

---Every name is shown if it can be: level, on two lines, or slanted. Failing that, some are.
---@param axis picture.Axis
---@param length number
---@return picture.Ticks, picture.TickStyle
function axes.level_ticks(axis, length)
  local slot = axis.categories and length / math.max(#axis.categories, 1) or 0
  local font = Scene.font(fonts.tick, { width = axis.categories and NAME_WIDTH })
  if slot >= SLANTED_SPACING and not axis.ordered then
    local all = ticks.thinned(axis, math.huge)
    local wrapped = Scene.font(fonts.tick, { width = slot - 6, lines = 2, align = "centre" })
    local widest = ticks.widest(all, width_in(fonts.tick, 6))
    if widest <= slot or slot >= 56 and wraps_well(all, wrapped) or slot >= NAME_WIDTH then
      return all, { font = wrapped }
    elseif widest > 2 * slot - 6 or #all <= 24 then
      return all, { font = font, slanted = true }
    end
  end
  local spacing = axis.categories and slot >= SLANTED_SPACING and NAME_SPACING or 2 * NAME_SPACING
  return ticks.across(axis, length, width_in(font, spacing)), { font = font }
end

---How far to move slanted names to the right, so that the first need not be shortened.
---@param chosen picture.Ticks
---@param length number of the axis
---@param margin number to its left
---@return number
function axes.indent(chosen, length, margin)
  local reach = (math.min(canvas.measure(chosen[1].text, fonts.tick), NAME_WIDTH) + 9)
    * math.cos(SLANT)
  local spare = length - #chosen * (SLANTED_SPACING - 1)
  return math.max(0, math.min(reach - margin - OVERHANG - length / #chosen / 2 + 2, spare))
end

---@param scene picture.Scene
---@param text string
---@param x number
---@param top number
---@param limits picture.Box
---@return number bottom
local function write_slanted(scene, text, x, top, limits)
  local width = math.min(NAME_WIDTH, (x - limits.left + OVERHANG) / math.cos(SLANT) - 7)
  local font = Scene.font(fonts.tick, { width = width })
  local area = scene:text(text, font, box.spot(x + 2, top + 2, 1, 0.5), -SLANT)
  return top + 8 + (area.right - area.left) * math.sin(SLANT)
end

---Writes the labels of a level axis, nudging those at the ends to stay within `limits`.
---@param scene picture.Scene
---@param plot picture.Plot
---@param limits picture.Box
---@return number bottom
function axes.label_level(scene, plot, limits)
  local top, style = plot.area.bottom + 7, plot.x_style
  local bottom, previous = top, nil
  for _, tick in ipairs(plot.x_ticks) do
    local x = plot.x(tick.value)
    if style.slanted then
      bottom = math.max(bottom, write_slanted(scene, tick.text, x, top, limits))
    else
      local width, height = canvas.measure(tick.text, style.font)
      x = math.max(
        limits.left - OVERHANG + width / 2,
        math.min(x, limits.right + OVERHANG - width / 2)
      )
      local spot = box.spot(x, top, 0.5, 0)
      if not (previous and box.overlap(previous, box.at(spot, width + 4, height))) then
        previous = scene:text(tick.text, style.font, spot)
        bottom = math.max(bottom, previous.bottom)
      end
    end
  end
  return bottom
end

---@param scene picture.Scene
---@param plot picture.Plot
function axes.label_upright(scene, plot)
  local area, previous = plot.area, nil
  for _, tick in ipairs(plot.y_ticks) do
    local spot = box.spot(area.left - axes.LABEL_GAP, plot.y(tick.value), 1, 0.5)
    if
      not (previous and box.overlap(previous, box.at(spot, canvas.measure(tick.text, plot.y_font))))
    then
      previous = scene:text(tick.text, plot.y_font, spot)
    end
  end
end

---@param pixel number
---@return number middle of the pixel, where a thin line is sharp
local function sharp(pixel) return pixel // 1 + 0.5 end

---Grid lines cross an axis of numbers; upright ones only when x is what the reader measures.
---@param scene picture.Scene
---@param plot picture.Plot
function axes.grid(scene, plot)
  local area, x, y = plot.area, plot.panel.x, plot.panel.y
  local faint, firm = {}, {}
  for _, tick in ipairs(y.flush and {} or plot.y_ticks) do
    local at = sharp(plot.y(tick.value))
    if not y.bar_count then
      table.insert(tick.value == 0 and firm or faint, { area.left, at, area.right, at })
    end
  end
  for _, tick in ipairs(plot.x_ticks) do
    local at = sharp(plot.x(tick.value))
    if not x.categories and (y.categories or plot.panel.equal) then
      table.insert(tick.value == 0 and firm or faint, { at, area.top, at, area.bottom })
    end
    if not plot.panel.hides_x and not (x.flush and #plot.x_ticks == #x.categories) then
      firm[#firm + 1] = { at, area.bottom, at, area.bottom + 4 }
    end
  end
  if plot.panel.equal then
    firm[#firm + 1] = table.move({ area.left, area.top }, 1, 2, 9, box.path(area))
  elseif not x.flush then
    firm[#firm + 1] = { area.left, sharp(area.bottom), area.right, sharp(area.bottom) }
  end
  scene:paths(faint, { stroke = palette.grid })
  scene:paths(firm, { stroke = palette.axis })
end

return axes
