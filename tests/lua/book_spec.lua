local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"
local workbooks = require "tests.support.workbooks"

local function units_book(more)
  return sandbox.book(workbooks.file {
    { name = "Params", { "bonus", 2 }, { "best", { "=MAX(units!E2:E4)", 24 } } },
    lists.merge({
      name = "units",
      { "id", "hp", "crit", "element", "power" },
      { "mage", 7, 0.5, "fire", { "=B2*Params!B1", 14 } },
      { "knight", 12, 0, "ice", { "=B3*Params!B1", 24 } },
      { "bat", 3, nil, "air", { "=B4*Params!B1", 6 } },
    }, more),
  })
end

local function model_with(run, options, more)
  local units = units_book(more):table(lists.merge({ sheet = "units", key = "id" }, options))
  return sandbox.model { tables = { units = units }, run = run }
end

local function seen_by(read, options, more)
  local seen
  model_with(function(knobs)
    seen = read(knobs.units, knobs)
    return {}
  end, options, more):run()
  return seen
end

describe("a table as knobs", function()
  it("has a knob for each typed number", function()
    local model = model_with(print)
    local names = { "mage.hp", "mage.crit", "knight.hp", "knight.crit", "bat.hp" }
    assert.same(
      lists.map(names, function(name) return "units." .. name end),
      model.definition.knobs:names()
    )
    assert.equal("integer", math.type(model.knobs["units.knight.hp"]))
    assert.equal("float", math.type(model.knobs["units.knight.crit"]))
  end)

  it("names groups and patterns", function()
    local model = model_with(function(knobs) return { hp = knobs.units.bat.hp } end)
    local function moved(name) return #model:perturb { knobs = { name }, directions = "up" } end
    assert.same({ 5, 2, 3 }, lists.map({ "units", "units.knight", "units.*.hp" }, moved))
    assert.equal(18, model:with({ ["units.*.hp"] = 9 }).knobs.units.bat.power)
  end)

  it("reads like plain tables, in the table's order", function()
    local walked = seen_by(function(units)
      local words = {}
      for key, unit in pairs(units) do
        for field, value in pairs(unit) do
          words[#words + 1] = key == "bat" and field .. "=" .. value
            or field == "id" and value
            or nil
        end
      end
      return table.concat(words, " ")
    end)
    assert.equal("mage knight id=bat hp=3 element=air power=6", walked)
  end)

  it("numbers its rows without a key", function()
    local model = sandbox.model {
      tables = { t = sandbox.book(support.file("t.csv", "cost\n5\n3000000000\n")):table() },
      run = function(knobs)
        local product = 1
        for _, row in ipairs(knobs.t) do
          product = product * row.cost * row.cost
        end
        return { product = product, count = #knobs.t }
      end,
    }
    support.assert_holds(
      { product = 9e20, count = 2 },
      model:with({ ["t.1.cost"] = 10 }):run().summary
    )
  end)

  it("refuses a change, a typo, and a row that is kept for later", function()
    assert.matches("read%-only", support.error_of(seen_by, function(units) units.bat.hp = 1 end))
    assert.matches(
      'row "bta".*"bat"',
      support.error_of(seen_by, function(units) return units.bta end)
    )
    assert.matches(
      'column "hpp"',
      support.error_of(seen_by, function(units) return units.bat.hpp end)
    )
    local kept = seen_by(function(units) return units.bat end)
    assert.matches("only during the trial", support.error_of(function() return kept.hp end))
  end)

  it("refuses a key that is empty or repeated, naming the cell", function()
    assert.matches(
      "units!A4: .*earlier row",
      support.error_of(model_with, print, {}, { [4] = { "mage", 1 } })
    )
    assert.matches(
      "units!A4: the key is empty",
      support.error_of(model_with, print, {}, { [4] = { nil, 1 } })
    )
  end)

  it("computes a formula again when a knob feeds it", function()
    local function run(knobs) return { power = knobs.units.bat.power, seen = knobs.bonus } end
    local model = model_with(run, { cells = { bonus = "Params!B1" } })
    local swept = model:sweep { bonus = { 2, 3 }, ["units.bat.hp"] = { 3, 10 } }
    assert.same({ 6, 20, 9, 30 }, swept:column "power")
    assert.same({ 2, 2, 3, 3 }, swept:column "seen")
  end)

  it("forgets one case's change in the next", function()
    local model = model_with(function(knobs)
      local units = knobs.units
      return { sum = units.mage.hp + 100 * units.knight.power + 10000 * units.bat.hp }
    end)
    assert.same(
      { 1, 200, 10000 },
      model:perturb({ knobs = { "units.*.hp" }, directions = "up" }):column "delta"
    )
  end)

  it("knows which cells were read, through formulas too", function()
    local model = model_with(
      function(knobs) return { x = 0 * (knobs.units.bat.power + knobs.units.mage.crit) } end
    )
    local reasons = model:alignment():column "reason"
    assert.same(
      { "unread", "flat", "unread", "unread", "flat" },
      lists.map(reasons, function(reason) return reason == "unread" and reason or "flat" end)
    )
  end)

  it("lets one table feed another", function()
    local book = units_book()
    local model = sandbox.model {
      tables = {
        units = book:table { sheet = "units", key = "id" },
        all = book:table { sheet = "Params", header = false },
      },
      run = function(knobs) return { best = knobs.all[2].column2 } end,
    }
    assert.equal(150, model:with({ ["units.bat.hp"] = 50, ["all.1.column2"] = 3 }):run()[1].mean)
  end)

  it("gives a merged cell one knob", function()
    local more = { [3] = { "knight", nil, 0 }, after = '<mergeCell ref="B2:B3"/>' }
    local model = model_with(function(knobs) return { hp = knobs.units.knight.hp } end, {}, more)
    assert.same({ 1, 2 }, model:sweep({ ["units.mage.hp"] = { 1, 2 } }):column "hp")
  end)

  it("refuses a formula that it cannot compute only when it is read", function()
    local more = { [4] = { "bat", 3, 0, "air", { "=GAMMA(B4)", 2 } } }
    assert.equal(14, seen_by(function(units) return units.mage.power end, {}, more))
    assert.matches(
      "units!E4: .*GAMMA",
      support.error_of(seen_by, function(units) return units.bat.power end, {}, more)
    )
  end)

  it("draws a random cell once in each trial", function()
    local model = model_with(function(knobs)
      local bat = knobs.units.bat
      return { roll = bat.power, isSteady = bat.power == bat.power }
    end, {}, { [4] = { "bat", 3, 0, "air", { "=RANDBETWEEN(1,B4)", 2 } } })
    local result = model:run { trials = 2000 }
    assert.near(2, result.summary.roll, 4 * 0.82 / math.sqrt(2000))
    assert.equal(1, result.summary.isSteady)
    assert.equal("sampled", result.summary.method)
  end)
end)

describe("a column that is headed #", function()
  local path = support.file("t.csv", "#,name,hp\n4,newt,39\n7,turtle,44\n")

  it("keeps its heading in a book, and can be the key", function()
    assert.same({ "#", "name", "hp" }, sandbox.book(path):table():frame():names())
    assert.same({ 4, 7 }, sandbox.book(path):table({ key = "#" }):keys())
    local book = sandbox.book(workbooks.file { { { "name", "#" }, { "newt", 4 } } })
    assert.equal(4, book:table({ key = "name" }):frame()[1]["#"])
  end)

  it("is listed among the columns", function()
    local book = sandbox.book(path)
    local problem = support.error_of(book.table, book, { key = "level" })
    assert.matches('the columns are "#", "name" and "hp"', problem)
  end)

  it("keeps its released name in sandbox.load, unless it is asked for", function()
    assert.equal(7, sandbox.load(path)[2].column1)
    assert.equal(7, sandbox.load(path, { column = "#" })[2]["#"])
  end)

  it("is no heading over a column of marks", function()
    local marked = support.file("t.csv", "#,id,hp\n#,int,int\n,4,39\n")
    assert.same({ "column1", "id", "hp" }, sandbox.book(marked):table():frame():names())
  end)
end)

describe("a cell that is named without its sheet", function()
  it("is on the sheet that --sheet names", function()
    local book = units_book()
    local model = support.with_settings(
      { sheet = "units" },
      book.model,
      book,
      { metrics = { power = "E3" } }
    )
    assert.equal(24, model:run().summary.power)
    assert.matches("say which sheet", support.error_of(book.model, book, { metrics = "E3" }))
  end)
end)

describe("effects on a range of cells", function()
  it("asks for one cell", function()
    local model = units_book():model { metrics = { power = "units!E2:E4" } }
    assert.matches("a range of 3 cells; name one of them", support.error_of(model.effects, model))
    assert.equal(24, model:effects({ metric = "power[2]" }).summary.value)
  end)
end)

describe("the picture of effects", function()
  it("names a cell that has no label by its column's heading", function()
    local book = sandbox.book(workbooks.file {
      { name = "Waves", { "wave", "gold" }, { 1, 5 }, { 2, 70 }, { nil, { "=B2+B3", 75 } } },
    })
    local picture = book:model({ metrics = { total = "B4" } }):effects():plot()
    assert.same({ "gold (Waves!B3)", "gold" }, picture._figure.panels[1].y.categories)
  end)
end)
