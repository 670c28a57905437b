-- A workbook's table reads as the same table does in CSV.
local input = require "sandbox.input"
local levels = require "sandbox.kernels.flow.levels"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"
local workbooks = require "tests.support.workbooks"

local null = sandbox.null

local function load(sheets, options) return sandbox.load(workbooks.file(sheets), options) end
local function read(sheets, options) return levels.read(workbooks.file(sheets), options) end
local function merged(...)
  local function element(range) return ('<mergeCell ref="%s"/>'):format(range) end
  return "<mergeCells>" .. table.concat(lists.map({ ... }, element)) .. "</mergeCells>"
end

--- A workbook with the table of a CSV file.
local function workbook_of(path)
  local frame = sandbox.load(path)
  local names = frame:names()
  local rows = { names }
  for index, record in ipairs(frame) do
    rows[index + 1] = lists.map(names, function(name) return record[name] end)
  end
  return workbooks.file { rows }
end

describe("every loader of tables", function()
  for path, report in pairs {
    ["config/boss_levels.csv"] = function(file) return sandbox.flow.load(file):drift() end,
    ["config/play_log.csv"] = sandbox.flow.fit,
    ["config/deck.csv"] = function(file) return sandbox.cards.load(file):run { trials = 50 } end,
    ["config/enemies.csv"] = sandbox.load,
  } do
    it("reads a workbook as it reads " .. path, function()
      local function saved(file) return support.saved(report(file), "report.json") end
      assert.equal(saved(path), saved(workbook_of(path)))
    end)
  end
end)

describe("a workbook's sheet", function()
  local SHEETS = {
    { name = "empty" },
    { name = "old", state = "hidden", { "difficulty" }, { 1 } },
    { name = "notes", { "remark" }, { "see the difficulty" } },
    {
      name = "关卡",
      [3] = { [2] = "Levels" },
      [5] = { [2] = "id", [3] = "difficulty" },
      [6] = { [2] = "a", [3] = 7 },
    },
  }

  it("is the first that is shown and holds the wanted columns", function()
    assert.same({ 7 }, read(SHEETS).difficulties)
    assert.same({ "remark" }, load(SHEETS):names())
    assert.matches(
      'no column "hp".*%-%-sheet NAME picks another sheet: "empty", "old" or "关卡"',
      support.error_of(read, SHEETS, { column = "hp" })
    )
  end)

  it("is not a sheet of notes that mentions them", function()
    local notes = { { "field", "meaning" }, { "difficulty", "how hard" }, { "id", "its name" } }
    assert.same({ 7 }, read({ notes, SHEETS[4] }).difficulties)
  end)

  it("has its hidden rows read, with a note", function()
    local xml = '<row><c t="inlineStr"><is><t>difficulty</t></is></c></row>'
      .. '<row hidden="1"><c><v>50</v></c></row>'
    local lines, got = support.warnings_of(read, { { xml = xml } })
    assert.matches("Sheet1!A2: hidden rows are read", lines[1])
    assert.same({ 50 }, got.difficulties)
  end)

  it("may be named, numbered or part of the range", function()
    for _, options in ipairs { { sheet = "OLD" }, { sheet = 2 }, { range = "old!A:A" } } do
      assert.same({ 1 }, read(SHEETS, options).difficulties)
    end
    assert.same(
      { id = "a", difficulty = 7 },
      support.with_settings({ sheet = "关卡" }, load, SHEETS)[1]
    )
    assert.matches(
      'unknown sheet "note" %(did you mean "notes"',
      support.error_of(load, SHEETS, { sheet = "note" })
    )
    assert.equal(
      "game.xlsx: empty: every cell is empty",
      support.error_of(load, SHEETS, { sheet = 1 })
    )
  end)

  it("tells where each value came from", function()
    local origin = read(SHEETS).origin
    assert.same({ "关卡", 6, 3 }, { origin.sheet, origin.cell(1, "difficulty") })
    assert.matches("game.xlsx: 关卡!C6$", origin.place(1, "difficulty"))
  end)
end)

describe("a workbook's cells", function()
  it("keep their types", function()
    local frame = load {
      {
        { "real", "list", "code", "typed", "on", "large" },
        { 1.234, "1,2", "007", " 12 ", true, 2.1e15 },
        { "1,5", "3,4", "12", 0.1 + 0.2, false, 15 },
      },
    }
    assert.same(
      { real = 1.234, list = "1,2", code = "007", typed = 12, on = true, large = 2.1e15 },
      frame[1]
    )
    assert.equal(0.3, frame[2].typed)
    assert.equal(1.05e19, frame[1].large * 5000)
  end)

  it("give a formula's saved value, to the digits that are shown", function()
    local got =
      read { { { "id", "difficulty" }, { 1001, { "=0.14*100", 0.14 * 100 } }, { 1.5, "1 200" } } }
    assert.same({ 14, 1200 }, got.difficulties)
    assert.same({ "1001", "1.5" }, got.labels)
  end)

  it("are named by an error", function()
    local function refusal(cell)
      return support.error_of(
        read,
        { { name = "units", { "id", "difficulty" }, { "a", 1 }, { "b", cell } } }
      )
    end
    assert.equal('game.xlsx: units!B3: expected a whole number, got "hard"', refusal "hard")
    assert.matches('^game.xlsx: units!B3: .*got "#DIV/0!"', refusal { "=1/0", "#DIV/0!" })
    assert.matches("^game.xlsx: units!B3: this formula has no saved value; open", refusal "=B2+1")
    assert.matches("^game.xlsx: units!B3: .*may mean 1250 or 1.25", refusal "1,250")
  end)

  it("are empty where a formula failed, for one who will compute them", function()
    local path = workbooks.file { { { "a", "b" }, { "=1", 2 }, { 3, "#N/A" } } }
    local frame = input.table(path, nil, true)
    assert.same({ { null, 3 }, { 2, null } }, { frame:column "a", frame:column "b" })
  end)

  it("are no numbers if they are dates", function()
    local xml =
      '<row><c t="inlineStr"><is><t>difficulty</t></is></c></row><row><c s="1"><v>45352</v></c></row>'
    local sheets =
      { { xml = xml }, styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>' }
    assert.same({ "2024-03-01" }, load(sheets):column "difficulty")
    assert.matches('got "2024%-03%-01"', support.error_of(read, sheets))
  end)

  it("hold their value in every row that they are merged over", function()
    local sheet = {
      { "id", "world", "stats", [5] = "remark" },
      { [3] = "hp", [4] = "attack" },
      { "a", "forest", 1, 2 },
      { "b", nil, 3, 4 },
      { "c", nil, 5, 6 },
      after = merged("A1:A2", "B1:B2", "C1:D1", "E1:E2", "B3:B4"),
    }
    local frame, origin = input.table(workbooks.file { sheet })
    assert.same({ "id", "world", "hp", "attack", "remark" }, frame:names())
    assert.same({ "forest", "forest", null }, frame:column "world")
    assert.same({ 3, 2 }, { origin.cell(2, "world") })
  end)

  it("are not a level if they add up the others", function()
    local sheet = { { "difficulty" }, { 1 }, { 2 }, { { "=SUM(A2:A3)", 3 } } }
    assert.matches(
      "Sheet1!A4: this looks like a row of totals.*A1:A3$",
      support.error_of(read, { sheet })
    )
    sheet[4] = { { "=A3+1", 3 } }
    assert.same({ 1, 2, 3 }, read({ sheet }).difficulties)
  end)

  it("cost little when they are far apart", function()
    local sheet = { { "difficulty", [16384] = "remark" }, { 5 }, [1000000] = { 6 } }
    assert.same({ 5, 6 }, read({ sheet }, { range = "A1:XFD1048576" }).difficulties)
    for row = 3, 7000 do
      sheet[row] = { 1 }
    end
    assert.matches("more than the limit .*%-%-range", support.error_of(read, { sheet }))
    assert.equal(7000, #read({ sheet }, { range = "A:A" }).difficulties)
  end)
end)

describe("a file that is no .xlsx", function()
  it("is told how to be saved", function()
    local older = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
    local function refusal(name, bytes)
      return support.error_of(sandbox.load, support.file(name, bytes))
    end
    assert.matches("^a.xls: .*older .xls format; .*save it as", refusal("a.xls", older))
    assert.matches(
      "^a.xlsx: .*password",
      refusal("a.xlsx", older .. ("EncryptedPackage"):gsub(".", "%0\0"))
    )
    local ods = require("sandbox.native.xlsx").pack("", { { "content.xml", "<a/>" } })
    assert.matches("^a.ods: .*save it as", refusal("a.ods", ods))
    assert.matches("^a.XLSX: this is not a workbook", refusal("a.XLSX", "a,b\n"))
  end)

  it("may be one under another name", function()
    assert.same({ "a" }, sandbox.load(workbooks.file({ { { "a" } } }, "t.csv")):names())
    local path = workbooks.file { { { "a" } } }
    assert.matches(
      "expected a JSON file here, got a spreadsheet",
      support.error_of(sandbox.economy.load, path)
    )
  end)
end)
