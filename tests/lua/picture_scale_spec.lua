local lists = require "sandbox.base.lists"
local models = require "tests.support.models"
local sandbox = require "sandbox"
local support = require "tests.support"
local ticks = require "sandbox.picture.ticks"

local function powers(last)
  local rows = {}
  for power = 0, last do
    rows[#rows + 1] = { level = power, cost = 10.0 ^ power }
  end
  return sandbox.frame(rows, { "level", "cost" })
end

local function panel(picture) return picture._figure.panels[1] end

describe("a log scale", function()
  it("spaces powers of ten evenly, up to 1e300", function()
    local axis = panel(powers(300):lines { y_scale = "log" }).y
    local chosen = ticks.round(axis, 4)
    assert.same({ "1", "1e100", "1e200", "1e300" }, lists.pluck(chosen, "text"))
    assert.near(50, ticks.scale(axis, chosen, 0, 300)(1e50), 1e-9)
  end)

  it("has steps between the powers when there is room", function()
    local axis = panel(powers(2):lines { y_scale = "log" }).y
    assert.same(
      { "1", "2", "5", "10", "20", "50", "100" },
      lists.pluck(ticks.round(axis, 8), "text")
    )
  end)

  it("is drawn by every chart, on a page and in the terminal", function()
    local frame = powers(12):derive("row", function() return 1 end)
    for _, picture in ipairs {
      frame:lines { y = "cost", y_scale = "log" },
      frame:bars { y = "cost", y_scale = "log" },
      frame:scatter { x = "cost", y = "level", x_scale = "log" },
      frame:histogram { x = "cost", x_scale = "log", y_scale = "log" },
      frame:heatmap { x = "level", y = "row", value = "cost", scale = "log" },
    } do
      assert.matches("cost %(log scale%)", picture:text { columns = 100, rows = 24 })
      assert.matches("^<svg", picture:svg())
    end
  end)

  it("through 0 is refused, with the value", function()
    local frame = powers(3)
    local problem = support.error_of(frame.lines, frame, { x_scale = "log" })
    assert.matches("^level: a log scale shows only numbers above 0, and one is 0", problem)
  end)

  it("is picked by an experiment's picture for growth, but not for a long straight line", function()
    local idle = models.formula(
      { level = 1 },
      function(knobs) return { cost = 1.15 ^ knobs.level, steady = 5 * knobs.level } end
    )
    local swept = idle:sweep { level = sandbox.range(1, 2000, 10) }
    assert.is_true(panel(swept:plot { metric = "cost" }).y.is_log)
    assert.is_false(panel(swept:plot { metric = "steady" }).y.is_log)
    assert.is_false(panel(swept:plot { metric = "cost" }).x.is_log)
  end)
end)

describe("a curve that starts at 0", function()
  local function wanted(level) return level == 1 and 0 or 40 * 1.3 ^ level end
  local experience = models.formula({ growth = { 1.2, min = 1, max = 2 } }, function(knobs)
    local needed = { 0 }
    for level = 2, 60 do
      needed[level] = 40 * knobs.growth ^ level
    end
    return { needed = needed }
  end)

  it("keeps its log scale in the picture of a fit, with 0 at the foot", function()
    for _, tolerance in ipairs { "5%", 5 } do
      local picture = experience:solve({ needed = wanted }, { tolerance = tolerance }):plot()
      local axis = panel(picture).y
      local chosen = ticks.round(axis, 8)
      local height = ticks.scale(axis, chosen, 0, 300)
      assert.equal("needed (log scale above 0)", axis.label)
      assert.same({ "0", 0 }, { chosen[1].text, height(0) })
      assert.is_true(height(wanted(2)) > 30 and height(wanted(2)) < 100)
      assert.near(height(1e4) - height(1e3), height(1e8) - height(1e7), 1e-9)
      assert.matches("log scale above 0", picture:text { columns = 100, rows = 24 })
    end
  end)

  it("is linear if many values are 0, or one is negative", function()
    local function is_log(change)
      local frame = powers(9):derive("shown", change)
      return panel(frame:lines { x = "level", y = "shown", y_scale = "auto" }).y.is_log
    end
    assert.is_true(is_log(function(row) return row.cost - 1 end))
    assert.is_false(is_log(function(row) return row.cost - 2 end))
    assert.is_false(is_log(function(row) return row.level > 2 and row.cost or 0 end))
  end)
end)

describe("scatter", function()
  it("states a clear trend, or else the highest point", function()
    assert.equal(
      "cost tends to rise as level rises (rank correlation 1.00)",
      powers(9):scatter().title
    )
    assert.equal("Highest cost: 100 (level 2)", powers(2):scatter().title)
  end)
end)

describe("the picture of compare", function()
  it("draws and headlines the largest change, wherever its name comes", function()
    local model = models.formula({ x = 0 }, function(knobs)
      local small = 0.01 * knobs.x
      return { a = small, b = small, c = small, d = small, e = small, f = small, z = 100 * knobs.x }
    end)
    local picture = model:compare({ x = 1 }):plot()
    assert.matches("^The change moves z by %+100,", picture.title)
    assert.same({ "z" }, panel(picture).y.categories)
  end)
end)
