-- Bars from 0, one to a category. Layers of bars that share a category stand side by side.
local box = require "sandbox.picture.box"
local lists = require "sandbox.base.lists"
local palette = require "sandbox.picture.palette"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local MOST_VALUES = 80

local bars = {
  options = {
    x = "data",
    y = "data",
    low = "data",
    high = "data",
    label = "data",
    horizontal = "boolean",
  },
  needs = { { "x", "y" } },
}

---@param layer picture.Layer
---@return "x"|"y" category, "x"|"y" value
local function sides(layer)
  if layer.horizontal then return "y", "x" end
  return "x", "y"
end

---@param layer picture.Layer
---@return table<string, "x"|"y">
function bars.axes(layer)
  local _, value = sides(layer)
  return { x = "x", y = "y", low = value, high = value }
end

---@param layer picture.Layer
---@return string[]
function bars.numeric(layer) return { layer.horizontal and "x" or "y", "low", "high" } end

---@param layer picture.Layer
---@param panel picture.Panel
function bars.claim(layer, panel)
  local category, value = sides(layer)
  panel[category].discrete = true
  panel[value].zero, panel[value].grounded = true, true
end

---@param group picture.Layer[]
---@return boolean
local function share_a_category(group)
  local owners = {}
  for _, layer in ipairs(group) do
    local positions = layer[sides(layer)]
    for index = 1, layer.count do
      local position = positions[index] or layer
      if (owners[position] or layer) ~= layer then return true end
      owners[position] = layer
    end
  end
  return false
end

---What to write at the end of each bar. A missing value says so, or it would pass for 0.
---@param layer picture.Layer
---@param axis picture.Axis of the values, which must leave room for them
---@return string[]
local function captions_of(layer, axis)
  local values, captions = layer[select(2, sides(layer))], {}
  local word = wording.alike(values, axis)
  for index = 1, layer.count do
    local caption = values[index] and word(values[index]) or "n/a"
    captions[index] = layer.label and wording.name(layer.label[index] or "") or caption
    axis.caption_width = math.max(axis.caption_width or 0, text.width(captions[index]))
  end
  return captions
end

---@param layer picture.Layer
---@param panel picture.Panel
function bars.prepare(layer, panel)
  if layer.group then return end
  local group = lists.filter(panel.layers, function(other) return other.kind == bars end)
  local bar_count = share_a_category(group) and #group or 1
  for bar_number, member in ipairs(group) do
    local category, value = sides(member)
    member.group, member.bar_number, member.bar_count =
      group, math.min(bar_number, bar_count), bar_count
    member.base = panel[value].is_log and panel[value].low or 0
    member.captions = member.count <= MOST_VALUES and captions_of(member, panel[value]) or nil
    panel[category].bar_count = math.max(panel[category].bar_count or 1, bar_count)
  end
end

---Every bar of a panel has its value, or none has.
---@param layer picture.Layer
---@param pen picture.Pen
---@param room number
---@return boolean
local function captions_fit(layer, pen, room)
  for _, member in ipairs(layer.group) do
    if not member.captions then return false end
    for _, caption in ipairs(member.captions) do
      local width, height = pen:measure(caption)
      if (layer.horizontal and height or width + 3) > room + 0.01 then return false end
    end
  end
  return true
end

---@param horizontal? boolean
---@param bar { at: number, base: number, tip: number, from: number?, to: number? }
---@return picture.Spot
local function beyond(horizontal, bar)
  local forward = bar.tip > bar.base or bar.tip == bar.base and horizontal
  local reach = (forward and math.max or math.min)(bar.tip, bar.from or bar.tip, bar.to or bar.tip)
  if horizontal then
    return box.spot(reach + (forward and 5 or -5), bar.at, forward and 0 or 1, 0.5)
  end
  return box.spot(bar.at, reach + (forward and 3 or -3), 0.5, forward and 0 or 1)
end

---@param layer picture.Layer
---@param pen picture.Pen
---@param thickness number
---@return table[] bars in pixels; those with an interval serve as whiskers too
local function place(layer, pen, thickness)
  local category, value = sides(layer)
  local along, across, placed = pen[category], pen[value], {}
  local shift = (layer.bar_number - (layer.bar_count + 1) / 2) * thickness
  for index = 1, layer.count do
    if layer[category][index] then
      local bar = { index = index, at = along(layer[category][index]) + shift }
      bar.base, bar.tip = across(layer.base), across(layer[value][index] or layer.base)
      local low, high = layer.low and layer.low[index], layer.high and layer.high[index]
      if low and high and low ~= high then
        bar.from, bar.to = across(low), across(high)
      end
      placed[#placed + 1] = bar
    end
  end
  return placed
end

---@param layer picture.Layer
---@param pen picture.Pen
function bars.draw(layer, pen)
  local along = pen[sides(layer)]
  local slot = math.abs(along(1.5) - along(0.5))
  local thickness = pen:bar_thickness(slot, layer.bar_count, layer.horizontal)
  local captioned = captions_fit(layer, pen, layer.bar_count == 1 and slot or thickness)
  local placed, whiskers = place(layer, pen, thickness), {}
  for _, bar in ipairs(placed) do
    whiskers[#whiskers + 1] = bar.from and bar or nil
    if captioned then
      pen:label(
        layer.captions[bar.index],
        { beyond(layer.horizontal, bar) },
        palette.soft_ink,
        true
      )
    end
  end
  pen:bars(placed, layer, thickness, layer.horizontal)
  pen:whiskers(whiskers, palette.ink, layer.horizontal)
end

---@param layer picture.Layer
---@param pen picture.Pen
function bars.swatch(layer, pen)
  local area = pen.area
  local bar = { at = select(2, box.centre(area)), base = area.left, tip = area.right }
  pen:bars({ bar }, layer, area.bottom - area.top, true)
end

return bars
