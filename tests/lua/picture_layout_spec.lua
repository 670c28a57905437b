-- Awkward data, from a seed: no text may touch other text or leave the page or the terminal.
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local picture = require "sandbox.picture"
local sandbox = require "sandbox"
local text = require "sandbox.base.text"

local SEEDS = tonumber(os.getenv "SANDBOX_PICTURE_SEEDS") or 24

local function pick(list) return list[math.random(#list)] end

local function generate(count, make)
  local list = {}
  for index = 1, count do
    list[index] = make(index)
  end
  return list
end

local function words()
  return pick {
    "L",
    "hp",
    "第",
    "迷雾森林的深处",
    "Forest Temple ",
    ("W"):rep(70),
    ("很长的名字 "):rep(30),
  }
end

local function numbers(count)
  local offset = pick { 0, 0, 0, -50, 1e6, -1e15, 1e-9, 1e200 }
  local spread = pick { 0, 1, 1, 100, 1e-7, 123456, 1e13, 1e250 }
  local is_whole, gaps = math.random() < 0.5, pick { 0, 0, 0.2, 0.2, 1 }
  return generate(count, function()
    local value = offset + spread * (math.random() - 0.3)
    if math.random() < gaps then return pick { null, 0 / 0, math.huge } end
    return is_whole and value // 1 or value
  end)
end

local function names(count)
  local stem = words()
  return generate(count, function(index) return (index % 7 == 0 and words() or stem) .. index end)
end

local function size() return pick { 1, 2, 5, 12, 20, 33, 200, 2000 } end

local PANELS = {
  function(count)
    local y, labels = numbers(count), names(count)
    return {
      x = { label = words(), names = pick { labels, false } or nil },
      layers = {
        { kind = "band", low = y, high = numbers(count), name = words() },
        { kind = "line", y = y, marker = "circle", steps = math.random() < 0.3, name = words() },
        { kind = "points", y = y, label = labels, marker = "triangle", name = words() },
        { kind = "rule", y = y[1], label = words() },
        { kind = "span", left = 1, right = count, label = words() },
      },
    }
  end,
  function(count)
    local categories, horizontal = pick { names, numbers }(count), math.random() < 0.5
    return {
      layers = generate(math.random(3), function(index)
        local bars = { kind = "bars", horizontal = horizontal, name = words() .. index }
        bars[horizontal and "y" or "x"], bars[horizontal and "x" or "y"] =
          categories, numbers(count)
        return bars
      end),
    }
  end,
  function(count)
    local xs, ys = pick { names, numbers }(count), pick { names, numbers }(pick { 1, 3, 12 })
    local cells = { kind = "cells", value = numbers(#xs * #ys), value_label = words() }
    cells.x = generate(#cells.value, function(index) return xs[index % #xs + 1] end)
    cells.y = generate(#cells.value, function(index) return ys[(index - 1) // #xs + 1] end)
    return { x = words(), y = words(), layers = { cells } }
  end,
  function(count)
    local x, y = numbers(count // 10 + 1), numbers(count // 10 + 1)
    return {
      equal = math.random() < 0.5,
      x = { label = words(), format = pick { "percent", "signed" } },
      y = { label = words(), min = pick { -3, false } or nil, reverse = math.random() < 0.3 },
      layers = {
        { kind = "circles", x = x, y = y, radius = 1 },
        { kind = "rectangles", left = x, right = 0, bottom = y, top = 0, name = words() },
        { kind = "intervals", y = y, low = x, high = 0 },
        { kind = "rule", x = x, label = words() },
      },
    }
  end,
}

local function awkward_picture(seed)
  math.randomseed(seed)
  if seed % 6 == 0 then
    local count = size()
    local x, y = pick { names, numbers }(count), numbers(count)
    y[1] = 7
    local rows = generate(count, function(i) return { a = x[i], b = i % 3, c = y[i] } end)
    local frame, method = sandbox.frame(rows), pick { "lines", "bars", "heatmap", "histogram" }
    return frame[method](frame, { x = method == "histogram" and "c" or nil })
  end
  local panels = generate(
    pick { 1, 1, 1, 2, 3 },
    function(index)
      return lists.merge(
        PANELS[(seed + index) % #PANELS + 1](size()),
        { title = pick { words(), "" } }
      )
    end
  )
  local description = { title = words():rep(3), subtitle = words(), note = words():rep(9) }
  return picture.new(lists.merge(description, { panels = panels, columns = math.random(2) }))
end

local function extent(corners, x, y)
  local along = generate(4, function(at) return corners[2 * at - 1] * x + corners[2 * at] * y end)
  return math.min(table.unpack(along)), math.max(table.unpack(along))
end

-- Text is level or at 45 degrees, so if two boxes are apart, one of these directions shows it.
local function touch(a, b)
  for _, direction in ipairs { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } } do
    local a_low, a_high = extent(a, table.unpack(direction))
    local b_low, b_high = extent(b, table.unpack(direction))
    if a_high <= b_low + 0.1 or b_high <= a_low + 0.1 then return false end
  end
  return true
end

local function fault_in(scene)
  for index, one in ipairs(scene.texts) do
    local left, right = extent(one.corners, 1, 0)
    local top, bottom = extent(one.corners, 0, 1)
    if not (left >= 4 and top >= 4 and right <= scene.width - 4 and bottom <= scene.height - 4) then
      return text.describe(one.text) .. " leaves the page"
    end
    for other = index + 1, #scene.texts do
      if touch(one.corners, scene.texts[other].corners) then
        return text.describe(one.text) .. " touches " .. text.describe(scene.texts[other].text)
      end
    end
  end
end

describe("the layout of a picture", function()
  it("is judged by a check that sees both faults", function()
    local function at(x, y)
      return { text = "a", corners = { x, y, x + 9, y, x + 9, y + 9, x, y + 9 } }
    end
    local function fault(...) return fault_in { width = 50, height = 50, texts = { ... } } end
    assert.is_nil(fault(at(10, 10), at(20, 10)))
    assert.matches("touches", fault(at(10, 10), at(15, 15)))
    assert.matches("leaves", fault(at(45, 10)))
  end)

  for seed = 1, SEEDS do
    it("keeps text apart and within bounds, seed " .. seed, function()
      local drawn = awkward_picture(seed)
      assert.is_nil(fault_in(drawn:scene()))
      assert.matches("</svg>", drawn:svg())
      local columns = pick { 30, 80, 133 }
      local screen = { columns = columns, rows = 30, colour = seed % 2 == 0 }
      for line in drawn:text(screen):gsub("\27%[[%d;]*m", ""):gmatch "[^\n]+" do
        assert(utf8.len(line) and text.width(line) <= columns, line)
      end
    end)
  end
end)
