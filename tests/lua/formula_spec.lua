local Program = require "sandbox.input.book.formula"
local Workbook = require "sandbox.input.book.workbook"
local sandbox = require "sandbox"
local support = require "tests.support"
local workbooks = require "tests.support.workbooks"

local DATA = {
  name = "Data",
  { 10, "fire", 1.5, "7" },
  { 20, "ice", 2.5, true },
  { 30, "Fire", -4 },
  { 40, "火", 8, "x" },
}

--- What each formula gives in column A of a sheet beside DATA, in the row that the list gives it.
local function compute(list, more)
  local sheet = { name = "My sheet" }
  for row, formula in ipairs(list) do
    sheet[row] = { "=" .. formula }
  end
  local sheets = { DATA, sheet, names = { cost = "Data!$A$2", twice = "cost*2", left = "Data!A1" } }
  for key, value in pairs(more or {}) do
    sheets[key] = value
  end
  local workbook = Workbook.open("game.xlsx", workbooks.bytes(sheets))
  local program =
    Program.compile(workbook, { inputs = {}, outputs = Program.formula_cells(workbook) })
  local values = {}
  for index, node in ipairs(program.outputs) do
    values[index] = node.fault and node.fault.cause or program:value(node)
  end
  return values
end

--- Takes lines of "formula -> its value in Lua".
local function check(lines, more)
  local list, expected = {}, {}
  for formula, value in lines:gmatch "%s*(.-) %-> ([^\n]*)" do
    list[#list + 1], expected[#list + 1] = formula, assert(load("return " .. value))()
  end
  for index, value in ipairs(compute(list, more)) do
    if math.type(expected[index]) == "float" and math.type(value) then
      assert.near(expected[index], value, 1e-13 * math.abs(expected[index]), list[index])
    else
      assert.equal(expected[index], value, list[index])
    end
  end
end

local function model_of(rows, options, names)
  rows.name = "S"
  return sandbox.book(workbooks.file { rows, names = names }):model(options)
end

describe("a formula", function()
  it(
    "has Excel's precedence",
    function()
      check [[
      -2^2 -> 4
      2^3^2 -> 64
      2^-1 -> 0.5
      1+2*3&4 -> "74"
      50%*8-1 -> 3
      1<2=TRUE -> true
      - -3 + +1 -> 4
      0.1+0.2-0.3 -> 0
      (0.1+0.2-0.3)*1>0 -> true
      0.1+0.2=0.3 -> true
      (-8)^(1/3) -> -2.0
    ]]
    end
  )

  it(
    "turns one kind of value into another as Excel does",
    function()
      check [[
      Data!D1+Data!D2+Data!D3 -> 8
      SUM(Data!D1:D4) -> 0
      SUM("7",TRUE) -> 8
      Data!D4+1 -> "#VALUE!"
      " 12% "*1 -> 0.12
      Data!D3 -> 0
      Data!D3&"" -> ""
      Data!D3="" -> true
      "a"="A" -> true
      "1"=1 -> false
      "a">99 -> true
      1/3&TRUE -> "0.333333333333333TRUE"
      1E+21&" "&1E-7&" "&123456789012345678 -> "1E+21 0.0000001 123456789012346000"
      TEXT(-1234.565,"#,##0.00")&TEXT(7,"000") -> "-1,234.57007"
      TEXT(0.125,"0.0#%")&TEXT(0.5,"#.#")&TEXT("x","0") -> "12.5%.5x"
      1/0+#N/A -> "#DIV/0!"
      IF("x",1,2) -> "#VALUE!"
      IF(FALSE,1) -> false
      IF(TRUE,,1/0) -> 0
      OR("",Data!D1:D4) -> true
    ]]
    end
  )

  it(
    "rounds what a sheet shows, and halves away from 0",
    function()
      check [[
      ROUND(2.5,0)&ROUND(-2.5,0) -> "3-3"
      ROUND(1.005,2) -> 1.01
      ROUND(2.675,2) -> 2.68
      ROUND(1250,-2) -> 1300
      ROUND(0.49999999999,0) -> 0
      ROUNDUP(0.1*3,1) -> 0.3
      ROUNDUP(-1.11,1)&ROUNDDOWN(-1.19,1) -> "-1.2-1.1"
      INT(4.35*100) -> 435
      INT(-1.5)&TRUNC(-1.5) -> "-2-1"
      FLOOR(-2.5,2)&FLOOR(-2.5,-2)&CEILING(-2.5,2) -> "-4-2-2"
      FLOOR(2.5,-2) -> "#NUM!"
      MROUND(7.5,5) -> 10
      MOD(-3,2)&MOD(3,-2) -> "1-1"
    ]]
    end
  )

  it(
    "looks values up",
    function()
      check [[
      VLOOKUP(25,Data!A:C,2) -> "ice"
      VLOOKUP(5,Data!A:C,2) -> "#N/A"
      VLOOKUP("FIRE",Data!B1:C4,2,FALSE) -> 1.5
      VLOOKUP("i*",Data!B1:C4,2,) -> 2.5
      VLOOKUP(10,Data!A1:C4,4,0) -> "#REF!"
      HLOOKUP(2,{1,2;"a","b"},2) -> "b"
      LOOKUP(2,1/(Data!B1:B4="fire"),Data!A1:A4) -> 30
      MATCH(2,{3,2,1},-1)&MATCH(99,Data!A:A) -> "24"
      _xlfn.XLOOKUP("fire",Data!B1:B4,Data!A1:A4,,0,-1) -> 30
      _xlfn.XLOOKUP(2,Data!C1:C4,Data!A1:A4,,1) -> 20
      _xlfn.XLOOKUP(2,Data!C1:C4,Data!A1:A4,"none") -> "none"
      _xlfn.XLOOKUP(2,Data!C1:C4,Data!A1:A4,,0) -> "#N/A"
      SUM(_xlfn.XLOOKUP("ice",Data!B1:B4,Data!A1:C4)) -> 22.5
      INDEX(Data!A1:C1,3) -> 1.5
      SUM(Data!A2:INDEX(Data!A:A,3)) -> 50
      INDEX(Data!A1:A4,5) -> "#REF!"
    ]]
    end
  )

  it(
    "counts and sums with conditions",
    function()
      check [[
      SUMIF(Data!B:B,"fire",Data!A1) -> 40
      SUMIFS(Data!A1:A4,Data!C1:C4,">0",Data!B1:B4,"<>ice") -> 50
      COUNTIF(Data!D1:D4,7) -> 1
      COUNTIF(Data!D:D,"") -> 1048573
      COUNTIF(Data!B1:B4,"?") -> 1
      COUNTIF(Data!D1:D4,"<=") -> 0
      AVERAGEIF(Data!A1:A4,">99") -> "#DIV/0!"
      SUMPRODUCT((Data!B1:B4="fire")*Data!A1:A4,Data!C1:C4) -> -105
      SUMPRODUCT(Data!A1:A4,Data!C1:C3) -> "#VALUE!"
      MEDIAN(Data!A1:C4) -> 9
      BINOMDIST(1000,2000,0.5,FALSE) -> 0.017839011145854
    ]]
    end
  )

  it("refers to cells in every way", function()
    local list = [[<table displayName="Units" ref="A1:C4"><tableColumn name="hp"/>
      <tableColumn name="a [b]"/><tableColumn name="speed"/></table>]]
    local link = '<Relationships><Relationship Type="x/table" Target="../t.xml"/></Relationships>'
    check(
      [=[
        COST+twice -> 60
        Data!A1:A4*2 -> 40
        left -> 30
        Units[[#This Row],[speed]] -> 8
        'my SHEET'!A1+SUM(Data!$2:$2) -> 82.5
        SUM(units[hp])+COUNTA(Units[[#All],[a '[b']]:[speed]]) -> 98
        ROW()&COLUMN(Data!C9)&ROWS(Units) -> "733"
        Data!A1:A4 -> "#VALUE!"
        Nowhere!A1 -> "#REF!"
        unknown -> "#NAME?"
        OFFSET(A11,-10,0)+INDIRECT("Data!A"&ROW()-10) -> 70
        SUM(OFFSET(Data!A1,Data!C1,0,Data!C2)) -> 50
        OFFSET(Data!A1,Data!C3,0) -> "#REF!"
        SUM('Data:My sheet'!C1:C2) -> 4
      ]=],
      { parts = { ["xl/t.xml"] = list, ["xl/worksheets/_rels/sheet1.xml.rels"] = link } }
    )
  end)

  it("is refused by name, and never run as code", function()
    check [[
      WEBSERVICE("x") -> "we do not know the function WEBSERVICE"
      os.execute("x") -> "we do not know the function OS.EXECUTE"
      cmd|'/c calc'!A1 -> "we cannot read its formula"
      [1]Other!A1 -> "it links to another workbook"
      A5+1 -> "it depends on itself"
      TEXT(1,"yyyy") -> 'we know TEXT only with a fixed format of digits, such as "#,##0.0" or "0%"'
      ROUND(1) -> "we do not know ROUND with 1 argument"
    ]]
    assert.same(
      { "we cannot read its formula" },
      compute { ("("):rep(4000) .. 1 .. (")"):rep(4000) }
    )
  end)
end)

describe("a workbook as a model", function()
  it("moves shared formulas along, and runs an array formula", function()
    local xml = '<row><c><v>2</v></c><c><f t="shared" si="0">A1*$A$1</f><v>4</v></c></row>'
      .. '<row><c><v>3</v></c><c><f t="shared" si="0"/><v>6</v></c></row>'
      .. '<row><c><f t="array" ref="A3">SUM(IF(A1:A2>2,B1:B2))</f><v>6</v></c></row>'
    local model = model_of({ xml = xml }, { knobs = { a = "A1" }, metrics = { sum = "A3" } })
    assert.same({ 3, 6, 18 }, model:sweep({ a = { 1, 2, 3 } }):column "sum")
  end)

  it("refuses a formula that differs from its saved value, if a knob feeds it", function()
    local function rows(saved)
      return { { 3, { "=1/A1", saved }, { "=B1+D1", 5 + saved }, { "=NOW()", 5 } } }
    end
    assert.near(16 / 3, model_of(rows(0.333333333333333), { metrics = "C1" }):run()[1].mean, 1e-14)
    local failure = support.failure_of(model_of, rows(0.33333333333), { metrics = "C1" })
    assert.matches("game.xlsx: S!B1$", failure.place)
    assert.matches("saved value is 0.33333333333, but we compute 0.333333333333333", failure.cause)
  end)

  it("refuses what it cannot compute only where a knob feeds it", function()
    local rows = {
      {
        1,
        { "=A1+C1", 2 },
        { "=D1", 1 },
        { "=C1", 1 },
        { "=GAMMA(A1)", 1 },
        { '=INDIRECT("A"&D1)', 1 },
      },
    }
    assert.equal(2, model_of(rows, { metrics = "B1" }):run()[1].mean)
    assert.matches("S!E1: .*function GAMMA", support.error_of(model_of, rows, { metrics = "E1" }))
    assert.matches("S!F1: .*INDIRECT", support.error_of(model_of, rows, { metrics = "F1" }))
  end)

  it("leaves a metric undefined where it is an error", function()
    local model = model_of({ { 2, "=6/A1" } }, { knobs = { n = "A1" }, metrics = { each = "B1" } })
    assert.same({ sandbox.null, 6, 3 }, model:sweep({ n = { 0, 1, 2 } }):column "each")
  end)

  it("draws from the trial's stream, and keeps the draws in step", function()
    local rows =
      { { 6, { "=RANDBETWEEN(1,A1)", 99 }, { "=B1+D1*(RAND()<0.5)", 99 }, 0, { "=A1*2", 12 } } }
    local model = model_of(
      rows,
      { knobs = { sides = "A1", bonus = "D1" }, metrics = { roll = "C1", twice = "E1" } }
    )
    local result = model:run { trials = 20000, metrics = "roll" }
    assert.near(3.5, result[1].mean, 4 * 1.71 / math.sqrt(20000))
    assert.equal("exact", model:run({ metrics = "twice" }).summary.method)
    local plain, more =
      model:sample { trials = 50 }, model:with({ bonus = 10 }):sample { trials = 50 }
    for trial = 1, 50 do
      assert.equal(plain[trial].roll, more[trial].roll % 10)
    end
  end)

  it("names its knobs by defined name, then label, then address", function()
    local rows =
      { { "Base:", 1, nil, "rate" }, { "x", 2, 3, 4 }, { "hp", 5 }, { "hp", 6 }, { "=SUM(B1:D4)" } }
    local model = model_of(
      rows,
      { metrics = { all = "A5", part = "B1:B4" } },
      { growth = "S!$B$2" }
    )
    assert.same(
      { "Base", "growth", "S!C2", "rate", "hp (S!B3)", "hp (S!B4)" },
      model.definition.knobs:names()
    )
    assert.same({ 1, 7, 5, 6 }, model:with({ growth = 7 }):series("part"):column "mean")
  end)

  it("gives the same for a case whatever ran before it", function()
    local model = sandbox.book("config/game.xlsx"):model { metrics = { hours = "Params!B10" } }
    for _, move in ipairs(model:perturb()) do
      local fresh = sandbox.book("config/game.xlsx"):model { metrics = { hours = "Params!B10" } }
      if move.direction == "up" then
        assert.equal(move.result, fresh:with({ [move.knob] = move.value }):run()[1].mean)
      end
    end
  end)

  it("says which cells matter", function()
    local rows = { { "a", 10 }, { "floor", 1 }, { "spare", 3 }, { "out", "=MAX(B1,B2)*2" } }
    local inputs = model_of(rows, { metrics = "B4" }):effects()
    support.assert_holds(
      { knob = "a", cell = "S!B1", down = -2, up = 2, matters = true },
      inputs[1]
    )
    support.assert_holds({ knob = "floor", matters = false }, inputs[2])
    assert.matches("not depend at all on spare (S!B3)", tostring(inputs), 1, true)
  end)

  it("takes a long chain, running totals and a million empty rows", function()
    local rows = { { 1, "=SUM(A$1:A1)", "=SUM(D:D)+COUNTBLANK(D1:D1000000)+B5000" } }
    for row = 2, 5000 do
      rows[row] = { ("=A%d+1"):format(row - 1), ("=SUM(A$1:A%d)"):format(row) }
    end
    local model = model_of(rows, { knobs = { first = "A1" }, metrics = { all = "C1" } })
    assert.equal(1000000 + 5001 * 5002 // 2 - 1, model:with({ first = 2 }):run()[1].mean)
  end)
end)
