local sandbox = require "sandbox"
local support = require "tests.support"

local null = sandbox.null

local fights = sandbox.frame({
  { unit = "elf", enemy = "orc", win = 0.9 },
  { unit = "elf", enemy = "rat", win = 0.7 },
  { unit = "imp", enemy = "orc", win = 0.2 },
  { unit = "ox", enemy = "rat" },
}, { "unit", "enemy", "win" })

describe("where", function()
  it("takes ranges, with their ends and without missing values", function()
    assert.same({ 0.9, 0.7 }, fights:where({ win = { min = 0.7 } }):column "win")
    assert.same({ 0.2 }, fights:where({ win = { max = 0.9 }, unit = "imp" }):column "win")
    assert.same({ "ox" }, fights:where({ win = null }):column "unit")
  end)

  it("refuses a filter that it does not understand", function()
    local wrong =
      { {}, { 0.2, 0.9 }, { least = 1 }, { min = "a" }, { min = 2, max = 1 }, print, 0 / 0 }
    for _, filter in ipairs(wrong) do
      local failure = support.failure_of(fights.where, fights, { win = filter })
      assert.equal("call", failure.kind)
      assert.matches("win", failure.cause)
    end
    assert.matches("numbers", support.error_of(fights.where, fights, { unit = { min = 1 } }))
  end)

  it("notes a number that is written as text", function()
    local function filter() return support.warnings_of(fights.where, fights, { win = "0.9" }) end
    local notes = support.with_settings({ quiet = false }, filter)
    assert.same(
      { 'no row has win "0.9": the column holds numbers, so leave out the quotes' },
      notes
    )
  end)
end)

describe("group", function()
  it("gives a sample's standard deviation, and percentiles", function()
    local rows = {}
    for index, value in ipairs { 2, 4, 4, 4, 5, 5, 7, 9 } do
      rows[index] = { key = 1, value = value }
    end
    local figures = { sd = { "sd", "value" }, p50 = { "p50", "value" }, top = { "p87.6", "value" } }
    local row = sandbox.frame(rows):group("key", figures)[1]
    assert.near(math.sqrt(32 / 7), row.sd, 1e-12)
    assert.same({ 4, 9 }, { row.p50, row.top })
    assert.matches("p101", support.error_of(fights.group, fights, "unit", { win = "p101" }))
  end)
end)

describe("join", function()
  it("keeps every row, repeats one with two partners, and renames a clash", function()
    local costs = sandbox.frame {
      { unit = "imp", win = 1 },
      { unit = "elf", win = 2 },
      { unit = "imp", win = 3 },
    }
    local joined = fights:join(costs, "unit")
    assert.same({ "unit", "enemy", "win", "winOther" }, joined:names())
    assert.same({ "elf", "elf", "imp", "imp", "ox" }, joined:column "unit")
    assert.same({ 2, 2, 1, 3, null }, joined:column "winOther")
    assert.same(fights:column "win", fights:join(fights, { "unit", "enemy" }):column "winOther")
    assert.matches("unknown column", support.error_of(fights.join, fights, costs, "enemy"))
  end)
end)

describe("pivot", function()
  it("makes a grid, with gaps where no row falls", function()
    local grid = fights:pivot { rows = "unit", columns = "enemy", value = "win" }
    assert.same({ "unit", "orc", "rat" }, grid:names())
    assert.same(
      { { 0.9, 0.2, null }, { 0.7, null, null } },
      { grid:column "orc", grid:column "rat" }
    )
  end)

  it("joins the rows of one cell by a figure", function()
    local all = fights:derive("all", function() return 1 end)
    local options = { rows = "all", columns = "enemy", value = "win" }
    assert.near(0.55, all:pivot(options)[1].orc, 1e-12)
    options.combine = "max"
    assert.equal(0.9, all:pivot(options)[1].orc)
  end)

  it("still says how its numbers were sampled", function()
    local die = sandbox.model {
      knobs = { sides = 6, bonus = 0 },
      run = function(knobs, rng) return { total = rng:int(1, knobs.sides) + knobs.bonus } end,
    }
    local swept = die:sweep({ sides = { 4, 6 }, bonus = { 0, 1 } }, { trials = 50 })
    local grid = swept:pivot { rows = "sides", columns = "bonus", value = "total" }
    assert.matches("50 trials", tostring(grid))
  end)
end)
