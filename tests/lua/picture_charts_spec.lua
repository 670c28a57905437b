local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local function frame_of(names, rows)
  return sandbox.frame(
    lists.map(rows, function(values)
      local row = {}
      for index, name in ipairs(names) do
        row[name] = values[index]
      end
      return row
    end),
    names
  )
end

local function column_of(values)
  return frame_of({ "v" }, lists.map(values, function(value) return { value } end))
end

local function layers_of(drawn) return drawn._figure.panels[1].layers end

local sweep = frame_of({ "lag", "bonus", "count", "win", "winLow", "winHigh" }, {
  { 2, 0, 9, 0.5, 0.4, 0.6 },
  { 2, 1, 9, 0.75, 0.7, 0.8 },
  { 1, 0, 9, 0.25, 0.2, 0.3 },
  { 1, 1, 9 },
})

describe("a line chart", function()
  it("finds the knobs, the metric that varies and its interval", function()
    local drawn = sweep:lines()
    assert.equal("Highest win: 0.75 (lag 2, bonus 1)", drawn.title)
    support.assert_holds({
      { kind_name = "band", name = "bonus 0", low = { 0.2, 0.4 } },
      { kind_name = "band", name = "bonus 1" },
      { kind_name = "line", name = "bonus 0", x = { 1, 2 }, y = { 0.25, 0.5 } },
      { kind_name = "line", name = "bonus 1" },
    }, layers_of(drawn))
    assert.same({ [2] = 0.75 }, layers_of(drawn)[4].y)
  end)

  it("carries the note of an experiment's frame, unless given another", function()
    local grid = sandbox.flow.load({ 10, 30, 20 }):sweep { lag = { 1, 2 }, flowBand = { 5, 9 } }
    assert.matches("^exact  ·  flow is a proxy", grid:heatmap()._figure.note)
    assert.equal("Mine.", grid:heatmap({ note = "Mine." })._figure.note)
  end)

  it("averages rows at one x, drops their intervals, and says so beside any note", function()
    local drawn = sweep:lines { x = "lag", y = "win", note = "Mine." }
    assert.same({ 0.25, 0.625 }, layers_of(drawn)[2].y)
    assert.same({ 0.2 }, layers_of(drawn)[1].low)
    assert.equal("Rows with the same lag are averaged. Mine.", drawn._figure.note)
  end)

  it("has a true title for ties, constants and gaps", function()
    assert.equal("Highest v: 3 (row 2; tied with 1 more)", column_of({ 1, 3, 3 }):lines().title)
    assert.equal("v is 3 throughout", column_of({ 3, 3 }):lines().title)
    assert.equal("v has no values", column_of({ 0 / 0 }):lines().title)
  end)

  it("names a column that is missing or holds text", function()
    local function problem(frame, options) return support.error_of(frame.lines, frame, options) end
    assert.equal('unknown column "wins" (did you mean "win"?)', problem(sweep, { y = "wins" }))
    assert.equal(
      'column "v", row 2: expected a number, got "x"',
      problem(column_of { 1, "x" }, { y = "v" })
    )
    assert.matches("low and high go together", problem(sweep, { low = "winLow" }))
    assert.equal("there is nothing to draw: the frame has no rows", problem(sweep:head(0)))
  end)
end)

describe("a bar chart", function()
  local function cards(count)
    return frame_of(
      { "card", "gain" },
      lists.map(
        sandbox.range(1, count),
        function(index) return { "card " .. index, index % 2 == 0 and -index or index } end
      )
    )
  end

  it("lies on its side when names need the room, and so do its rules", function()
    local options = { rules = { { y = 2 } } }
    support.assert_holds(
      { { horizontal = false }, { y = { 2 } } },
      layers_of(cards(3):bars(options))
    )
    support.assert_holds(
      { { horizontal = true }, { x = { 2 } } },
      layers_of(cards(20):bars(options))
    )
  end)

  it("keeps the largest of very many names, and says so", function()
    local drawn = cards(2000):bars()
    assert.same({ -2000, 1999 }, { table.unpack(layers_of(drawn)[1].x, 1, 2) })
    assert.equal("The 48 largest of 2,000 are shown.", drawn._figure.note)
  end)
end)

describe("a heatmap of a frame", function()
  it("averages the rows of a cell, and says so", function()
    local drawn = sweep:heatmap { x = "lag", y = "count", value = "win" }
    assert.same({ 0.625, 0.25 }, layers_of(drawn)[1].value)
    assert.equal("Each cell is the mean of its rows, up to 2.", drawn._figure.note)
  end)

  it("leads with the value furthest from 0", function()
    local drawn = frame_of({ "x", "y", "d" }, { { 1, "a", 200 }, { 2, "a", -1000 } }):heatmap()
    assert.equal("Lowest d: −1,000 (x 2, a)", drawn.title)
  end)
end)

describe("a histogram", function()
  it("gives each whole number a bin", function()
    local bins = layers_of(column_of({ 2, 2, 3, 5 }):histogram())[1]
    assert.same({ 1.5, 2.5, 3.5, 4.5 }, bins.left)
    assert.same({ 2, 1, 0, 1 }, bins.top)
    assert.matches("\n +2 +3 +4 +5\n", column_of({ 2, 2, 3, 5 }):histogram():text())
  end)

  it(
    "puts the greatest value in the last of the bins asked for",
    function()
      assert.same({ 1, 2 }, layers_of(column_of({ 0, 0.5, 1 }):histogram { bins = 2 })[1].top)
    end
  )

  it("weighs rows, and counts those that it leaves out", function()
    local frame = frame_of({ "v", "w" }, { { 1, 0.125 }, { 2, 0.25 }, { 3, 0.625 }, { nil, 1 } })
    local drawn = frame:histogram { x = "v", weight = "w" }
    assert.same({ 0.125, 0.25, 0.625 }, layers_of(drawn)[1].top)
    assert.equal("v has a median of 3; the middle 90% runs from 1 to 3", drawn.title)
    assert.equal("Left out: 1 row with no value.", drawn._figure.note)
  end)

  it("counts booleans and names", function()
    local drawn = column_of({ false, true, false, false }):histogram { x = "v" }
    assert.equal("v is most often false (75%)", drawn.title)
    assert.same({ 3, 1 }, layers_of(drawn)[1].y)
  end)
end)
