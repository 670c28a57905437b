-- Tables from two open-source games, as their makers saved them.
local input = require "sandbox.input"
local levels = require "sandbox.kernels.flow.levels"
local sandbox = require "sandbox"
local support = require "tests.support"

local folder = os.getenv "SANDBOX_DATA" .. "/tables/"

describe("StarForce's asteroids: UTF-16, tabs, and the header in a # row", function()
  local path = folder .. "starforce_Asteroid.txt"

  it(
    "ask for their encoding",
    function() assert.matches("--encoding NAME", support.error_of(levels.read, path), 1, true) end
  )

  it("load as levels", function()
    local read = levels.read(path, { encoding = "UTF-16", column = "MaxHP" })
    assert.same({ 300, 200, 100 }, read.difficulties)
    assert.same({ "60000", "60001", "60002" }, read.labels)
  end)

  it(
    "load as a frame",
    function()
      assert.same({ 200, 400, 600 }, sandbox.load(path, { encoding = "UTF-16" }):column "Attack")
    end
  )
end)

describe("a Godot game's towers: Chinese labels under the header", function()
  local path = folder .. "godot_towers.csv"

  it("ask for --skip", function()
    assert.matches("--skip 1", support.error_of(levels.read, path, { column = "cost" }), 1, true)
    assert.matches("--skip 1", support.error_of(sandbox.load, path), 1, true)
  end)

  it("load as levels, with every column", function()
    local read = levels.read(path, { column = "cost", skip = 1 })
    assert.same({ 50, 80, 70 }, { table.unpack(read.difficulties, 1, 3) })
    assert.equal(22, #read.table:names())
    assert.equal(10012.5, read.table[1]["战力"])
  end)
end)

describe("the sheets of public workbooks", function()
  local function open(name)
    return input.open(("%s/workbooks/%s.xlsx"):format(os.getenv "SANDBOX_DATA", name))
  end
  local function load(source, options)
    return select(2, support.warnings_of(input.table, source, options))
  end

  for _, case in ipairs {
    { "excel2json_example", "NPC", "HP", 100, 3 },
    { "excel2json_example", "Item", "ID", "WP001", 2 },
    { "luban_drops", "Sheet2", "bonus", "OneItem", 2 },
    { "luban_items", "宝箱数值表", "id", 1022200001, 4 },
    { "luban_levels", "等级经验数值表", "need_exp", 0, 100 },
    { "readxl_google", "iris", "Sepal.Width", 3.5, 150 },
    { "secret_histories", "XHours", "Chance", 30, 7 },
    { "tabtoy_data_wps", "Sheet1", "比例", 3.14, 2 },
    {
      "tinycity_balance",
      "Sheet 2 - Баланс игроков в ход ",
      "Синий",
      8.8,
      20,
    },
  } do
    local name, sheet, column, first, count = table.unpack(case)
    it(("%s: %s has the right header"):format(name, sheet), function()
      local frame = load(open(name), { sheet = sheet })
      assert.same({ first, count }, { frame[1][column], #frame })
    end)
  end

  it("all start with a record, in Luban's demo of every kind of header", function()
    local source = open "luban_demo_wps"
    for _, tab in ipairs(source.workbook.tabs) do
      local frame = load(source, { sheet = tab.name })
      assert.is_number(frame[1][frame:names()[2]], tab.name)
    end
  end)

  it("or else give a remedy that works", function()
    local source, options = open "secret_histories", { sheet = "Lantern victory" }
    options.range = support.error_of(input.table, source, options):match "%-%-range (%S+)"
    assert.equal("Bookshop", load(source, options)[1].Source)
    assert.matches(
      "Sheet1!C2: .* open the workbook",
      support.error_of(input.table, open "readxl_libre_no_value")
    )
    assert.matches(
      "Feuil1!A2: .*mend its formula",
      support.error_of(input.table, open "calamine_errors")
    )
  end)
end)
