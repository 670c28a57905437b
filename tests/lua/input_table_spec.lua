local Run = require "sandbox.run"
local input = require "sandbox.input"
local levels = require "sandbox.kernels.flow.levels"
local sandbox = require "sandbox"
local schema = require "sandbox.input.schema"
local support = require "tests.support"

local null = sandbox.null

local function csv(content) return support.file("t.csv", content) end
local function read(content, options) return levels.read(csv(content), options) end
local function refusal(content, options) return support.error_of(read, content, options) end
local function load(content, options) return sandbox.load(csv(content), options) end

local with_settings = support.with_settings

describe("a table as a spreadsheet saves it", function()
  for name, content in pairs {
    ["commas"] = "id,difficulty\na,11\nb,1300\nc,-16\n",
    ["semicolons, a mark and CRLF"] = "\u{FEFF}id;difficulty\r\na;11\r\nb;1300\r\nc;-16\r\n",
    ["tabs, CR and no last line end"] = "id\tdifficulty\ra\t11\rb\t1300\rc\t-16",
    ["a stated separator"] = "sep=|\nid|difficulty\na|11\nb|1300\nc|-16\n",
    ["quotes everywhere"] = '"id";"difficulty"\n"a";"11"\n"# x";"int"\n"b";"1300"\n"c";"-16"\n',
    ["titles"] = "Levels, v2; final\nExported;2026\n\nid;difficulty\na;11\nb;1300\nc;-16\n",
    ["the heading as a title"] = "Difficulty\n\nid,difficulty\na,11\nb,1300\nc,-16\n",
    ["the heading in a comment"] = "# difficulty, by level\nid,difficulty\na,11\nb,1300\nc,-16\n",
    ["a header behind #"] = "# ID, Difficulty\n# text, int\na, 11\n# x\nb, 1300\nc, -16\n",
    ["case and spaces"] = " Id ,\u{A0}DIFFICULTY\u{3000}\na, 11 \nb,1300\nc,-16\n",
    ["blank rows"] = 'id,difficulty\n\na,11\n,\n  \nb,1300\n"# one, two",\nc,-16\n,\n,\n',
    ["other columns"] = 'note,difficulty,id\n"x\n""y""",11,a\n5" nail,1300,b\n,-16,c\n',
    ["separators at the end"] = "id,difficulty\na,11,\nb,1300,\nc,-16,\n",
    ["12.0"] = "id,difficulty\na,11.0\nb,1.3E+03\nc,-16.000\n",
    ["12,0"] = "id;difficulty\na;11,0\nb;1.300,0\nc;-16,000\n",
    ["quoted 12,0"] = 'id,difficulty\na,"11,0"\nb,1.300\nc,"-16,00"\n',
    ["a thousands comma"] = 'id,difficulty\na,11\nb,"1,300"\nc,-16\n',
    ["typography"] = "id;difficulty\na;１１\nb;1\u{202F}300\nc;\u{2212}16\n",
  } do
    it("reads with " .. name, function()
      local got = read(content)
      assert.same({ 11, 1300, -16 }, got.difficulties)
      assert.same({ "a", "b", "c" }, got.labels)
    end)
  end

  it("keeps the lines of a lone column whole", function()
    assert.same({ 12, 13 }, read("difficulty\n12,0\n13,0\n").difficulties)
    assert.same({ 12.5, 13.5 }, load("x\n12,5\n13,5\n"):column "x")
    assert.matches("got 12.5", refusal "difficulty\n12,5\n")
  end)

  it("does not take a level for a total by its name or its size alone", function()
    assert.same({ 1, 2, 9 }, read("id,difficulty\na,1\nb,2\nSum,9\n").difficulties)
    assert.same({ 1, 1, 2, 4 }, read("id,difficulty\na,1\nb,1\nc,2\nd,4\n").difficulties)
  end)

  it("keeps labels as they were written", function()
    local got = read "id,name,difficulty\n007,,1\n1.10,,2\n,第三关,3\n,,4\n"
    assert.same({ "007", "1.10", "第三关", "L4" }, got.labels)
    assert.is_nil(read("id,difficulty\n,1\n").labels)
  end)
end)

describe("an unquoted 1,300 in a row that leaves out its last cell", function()
  it("warns when the other rows show it to be out of place", function()
    for _, content in ipairs {
      "id,hp,note\na,5\nb,1,300\n",
      "id,hp,note\na,5,easy\nb,1,300\n",
      "id,hp,note\na,900\nb,1,300\nc,2,500\nd,3,000\n",
      "id,hp,name,note\na,5,orc,slow\nb,1,300,ogre\n",
      "id,hp,cost,note\na,5,2,slow\nb,1,300,4\n",
    } do
      local lines = support.warnings_of(load, content)
      assert.equal(1, #lines, content)
      assert.equal(
        't.csv:3: hp: 1,300 is read as two cells; if it is one number, write "1,300" in quotes',
        lines[1]:match "t%.csv.*"
      )
    end
  end)

  it("is not suspected in ordinary rows, ragged or full", function()
    for _, content in ipairs {
      "id,hp,cost\na,5,20\nb,1,300\nc,7\n",
      "id,hp,bonus\na,5,\nb,1,300\n",
      "level,reward,note\n1,100\n2,200,boss\n3,50\n",
      "level,hp\n1,100\n2,150\n3,-\n",
      "id;hp;note\na;5\nb;1;300\n",
    } do
      assert.same({}, (support.warnings_of(load, content)), content)
    end
  end)
end)

describe("a table that cannot be read", function()
  local DOUBT = "; save the column without thousands separators, or with 2 or 4 decimals"
  local TOTALS = "this looks like a row of totals; start it with # or delete it, or use --range "
  local WIDE = '; name every column, and put quotes around a cell with a comma, as in "1,000"'
  for _, case in ipairs {
    {
      'id,difficulty\n"a\r\nb",1\n\n# c\nd,hard\n',
      't.csv:6: difficulty: expected a whole number, got "hard"',
    },
    {
      "id,difficulty,x\na,1\nb,,y\n",
      "t.csv:3: difficulty: expected a whole number, got an empty cell",
    },
    {
      "id,difficulty\na,1\nThe end\n",
      "t.csv:3: difficulty: expected a whole number, got an empty cell"
        .. " (if this row is a note, start it with #)",
    },
    {
      "difficulty,id\n1,a\n#N/A,b\n",
      't.csv:3: difficulty: expected a whole number, got "#N/A" (mend its formula)',
    },
    { "difficulty\n1\n0x10\n", 't.csv:3: difficulty: expected a whole number, got "0x10"' },
    { "difficulty\n1\n1e999\n", 't.csv:3: difficulty: expected a whole number, got "1e999"' },
    {
      "difficulty\n1000000001\n",
      "t.csv:2: difficulty: expected a whole number from -1,000,000,000 to 1,000,000,000"
        .. ", got 1000000001",
    },
    {
      "id,difficulty\nkey,value\n编号,难度\na,1\n",
      't.csv:2: difficulty: expected a whole number, got "value"'
        .. " (for labels or types under the header, use --skip 2)",
    },
    {
      "difficulty\n1.5\n0.25\n",
      "t.csv:2: difficulty: expected a whole number, got 1.5"
        .. " (--scale 100 multiplies the column, then rounds)",
    },
    { "id;difficulty\na;1,300\n", 't.csv:2: difficulty: "1,300" may mean 1300 or 1.3' .. DOUBT },
    { "id;difficulty\na;1.000\n", 't.csv:2: difficulty: "1.000" may mean 1 or 1000' .. DOUBT },
    {
      "id\tdifficulty\na\t12\nb\t1.000\n",
      't.csv:3: difficulty: "1.000" may mean 1 or 1000' .. DOUBT,
    },
    { "difficulty\n1,000\n", 't.csv:2: difficulty: "1,000" may mean 1000 or 1' .. DOUBT },
    { "id,difficulty\na,1,300\n", "t.csv:2: 3 cells, but the header has 2" .. WIDE },
    { "id,difficulty,note\na,5,\nb,1,300,\n", "t.csv:3: 4 cells, but the header has 3" .. WIDE },
    { "id,difficulty\na,1\nb,2\n合计,3\n", "t.csv:4: " .. TOTALS .. "A1:B3" },
    { "id,difficulty\na,1\nTotal:,9\nMax,1\n", "t.csv:3: " .. TOTALS .. "A1:B2" },
    { "id,difficulty\na,1\nb,4\nAverage,2.5\n", "t.csv:4: " .. TOTALS .. "A1:B3" },
    { "id,difficulty\na,1\nb,2\nc,4\n,7\n", "t.csv:5: " .. TOTALS .. "A1:B4" },
    {
      'id,difficulty\na,1\n"b,2\nc,3\n',
      't.csv:3: a quoted cell has no closing quote; inside one, write a quote as ""',
    },
    {
      'id,difficulty\n"a,1\n"b",2\n',
      't.csv:2: a quoted cell has no closing quote; inside one, write a quote as ""',
    },
    {
      "Title\nid;dificulty\na;1\n",
      't.csv:2: no column "difficulty" (did you mean "dificulty"?)'
        .. '; the columns are "id" and "dificulty"; choose one with --column NAME',
    },
    {
      "a,11\nb,12\n",
      't.csv:1: no column "difficulty", and this row looks like data'
        .. "; put a row of column names above it, or use --no-header",
    },
    {
      "Difficulty,DIFFICULTY\n1,2\n",
      't.csv:1: columns 1 and 2 are both called "difficulty"; rename one',
    },
    {
      "id,difficulty\n# to do\n",
      "t.csv: expected at least 1 level, got none under the header"
        .. " (rows that start with # do not count)",
    },
    { "\u{FEFF}\n", "t.csv: the file is empty" },
    { ",,\n,,\n", "t.csv: the file is empty" },
    {
      "id,difficulty\n\xB9\xD8,1\n",
      "t.csv:2: this is not UTF-8 text; save it as UTF-8"
        .. ", or name its encoding with --encoding NAME (GB18030, UTF-16, Windows-1252...)",
    },
  } do
    local content, message = table.unpack(case)
    it("says " .. message, function() assert.equal(message, refusal(content)) end)
  end

  it("says what to do with a folder and a missing file", function()
    assert.equal(
      "tests: this is a folder; name a JSON or CSV file inside it",
      support.error_of(sandbox.load, "tests")
    )
    assert.equal("no.csv: no such file or directory", support.error_of(sandbox.load, "no.csv"))
    assert.is_true(Run.current().files_read["no.csv"])
  end)
end)

describe("the options of a loader", function()
  it("choose, skip and scale a column", function()
    local got = read("Max HP,difficulty\nfloat,text\n1.005,x\n-0.125,y\n45%,z\n", {
      column = "maxhp",
      skip = 1,
      scale = 100,
    })
    assert.same({ 101, -13, 45 }, got.difficulties)
    assert.same({ difficulty = "Max HP", difficulty_2 = "difficulty" }, got.origin.headings)
    assert.matches("t.csv:4: Max HP$", got.origin.place(2, "difficulty"))
  end)

  it("convert the encoding that they name", function()
    assert.same({ "关" }, read("id,difficulty\n\xB9\xD8,1\n", { encoding = "GB18030" }).labels)
    local wide = "\xFF\xFE" .. ("difficulty\n7\n"):gsub(".", "%0\0")
    assert.same({ 7 }, read(wide, { encoding = "UTF-16" }).difficulties)
    assert.matches("zero byte.*%-%-encoding", refusal(wide:sub(3)))
    assert.equal(
      "t.csv: this cannot be read as ASCII; check --encoding (GB18030, UTF-16, Windows-1252...)",
      refusal(wide, { encoding = "ASCII" })
    )
    assert.matches("cannot be read as Klingon; check", refusal(wide, { encoding = "Klingon" }))
  end)

  it("warn when they lose data", function()
    local lines = support.warnings_of(read, "Title\nid,difficulty\na,1\nb,2\n", { skip = 1 })
    assert.matches("t.csv:3: %-%-skip left out a row that looks like data", lines[1])
    lines = support.warnings_of(read, "difficulty\n0.11\n0.13\n", { scale = 10 })
    assert.matches("difficulty: rounding to whole numbers loses detail in this column", lines[1])
  end)

  it("come from the command line for files, but not for a script's own data", function()
    with_settings({ column = "hp", scale = 10, encoding = "GB18030" }, function()
      assert.same({ 15 }, read("hp\n1.5\n").difficulties)
      assert.same({ 3 }, read("hp\n1.5\n", { scale = 2 }).difficulties)
      assert.same({ 15 }, load("hp\n1.5\n"):column "hp")
      assert.same({ 1.5 }, load("mp\n1.5\n"):column "mp")
      assert.same({ 4 }, levels.read({ { difficulty = 4 } }).difficulties)
      assert.equal("关", input.document(support.file("s.json", '"关"'), schema.text()))
    end)
  end)

  it("are checked", function()
    assert.equal('unknown option "colum" (did you mean "column"?)', refusal("a\n", { colum = "a" }))
    assert.equal("scale: expected a number above 0, got 0", refusal("a\n", { scale = 0 }))
    assert.equal(
      't.csv:1: no column "b"; the columns are "a"',
      support.error_of(load, "a\n1\n", { column = "b" })
    )
    assert.matches('^unknown option "columns"', support.error_of(load, "a\n", { columns = {} }))
    assert.same({ skip = 1 }, input.options({ skip = 1, extra = true }, { "extra" }))
  end)
end)

describe("a table with a shape", function()
  local DECK = {
    key = "deck",
    columns = {
      id = schema.label(),
      count = schema.integer { min = 1, default = 1 },
      chance = schema.number { optional = true },
      allowed = schema.boolean { default = true },
      kind = schema.one_of({ "attack", "skill" }, { default = "attack" }),
    },
  }

  it("fills in defaults, and keeps other columns as they can be saved again", function()
    local content = 'Card,count,allowed,tags,cut,\nstrike,,No,"1,2",5%,\n12,2,,2.50,,\n'
    local deck, origin =
      input.rows(support.file("t.csv", content), DECK, { columns = { id = "card" } })
    assert.same({ "id", "count", "allowed", "tags", "cut", "kind" }, deck:names())
    assert.equal(
      'id,count,allowed,tags,cut,kind\nstrike,1,false,"1,2",5%,attack\n12,2,true,2.5,,attack\n',
      support.saved(deck, "t.csv")
    )
    assert.equal("12", deck[2].id)
    assert.equal("Card", origin.headings.id)
    assert.is_nil(origin.headings.kind)
  end)

  it(
    "suggests a word",
    function()
      assert.equal(
        't.csv:2: kind: expected "attack" or "skill", got "skil" (did you mean "skill"?)',
        support.error_of(input.rows, support.file("t.csv", "id,kind\na,skil\n"), DECK)
      )
    end
  )

  it("limits its rows", function()
    local shape = { columns = DECK.columns, noun = "card", max = 1 }
    assert.equal(
      "t.csv: expected at most 1 card, got 2",
      support.error_of(input.rows, support.file("t.csv", "id\na\nb\n"), shape)
    )
  end)
end)

describe("sandbox.load on a spreadsheet", function()
  it("gives each column the type that its cells allow", function()
    local frame = load [[
Report
Made;today
n;code;long;mixed;on
1,5;007;12345678901234567890;12E3;TRUE
2;10;1;4;
;11;2;x;false
]]
    assert.same({ 1.5, 2, null }, frame:column "n")
    assert.same({ "007", "10", "11" }, frame:column "code")
    assert.same({ "12345678901234567890", "1", "2" }, frame:column "long")
    assert.same({ "12E3", 4, "x" }, frame:column "mixed")
    assert.same({ true, null, false }, frame:column "on")
  end)

  it("finds the header", function()
    assert.same({ "a", "b" }, load("# note\n#a,b\n1,2\n"):names())
    assert.same({ "a", "b" }, load("# x, y\na,b\nc,d\n"):names())
    assert.same({ "a", "b", "c", "d" }, load("Info,,Stats,\na,b,c,d\n1,2,3,4\n"):names())
    assert.same({ "column1", "a", "a_2" }, load(",a,a\n0,1,2\n"):names())
    assert.same(
      { "name", "2025", "2026" },
      load("name,2025,2026\nx,1,2\n", { header = true }):names()
    )
    assert.equal(0, #load "a,b\n")
  end)

  it("points to --skip for a row of labels", function()
    local content = "hp,cost\n生命,价格\n1,2\n"
    assert.equal(
      "t.csv:2: this looks like labels or types; --skip 1 passes over it, --skip 0 keeps it"
        .. ", and --range A2 makes it the header",
      support.error_of(load, content)
    )
    assert.same({ 1 }, load(content, { skip = 1 }):column "hp")
    assert.same({ "生命", 1 }, load(content, { skip = 0 }):column "hp")
  end)

  it("keeps a row of totals, with a warning", function()
    local lines, frame = support.warnings_of(load, "id,hp\na,1\nb,2\nTotal,3\n")
    assert.equal(3, #frame)
    assert.matches("t.csv:4: this looks like a row of totals", lines[1])
  end)

  it(
    "keeps an error on one line when a heading has two",
    function()
      assert.equal(
        't.csv:1: no column "cost" (did you mean "cost gold"?); the columns are "cost gold"',
        support.error_of(load, '"cost\ngold"\n1\n', { column = "cost" })
      )
    end
  )

  it("reads back any frame that was saved", function()
    local texts =
      { "=1+1", "-x", "@a", "+", "#1", " pad ", 'a"b', "a,b", "a;b", "x\ny", "关", "\tz" }
    local numbers = { 1.25, 1.234, -0.001, 0.1 + 0.2, 1e-7, 1e300, (1 << 53) - 1, 123456.789, 0 }
    math.randomseed(7)
    for _ = 1, 50 do
      local rows = {}
      for row = 1, math.random(6) do
        rows[row] = {
          ["-name"] = texts[math.random(#texts)],
          number = numbers[math.random(#numbers)],
          random = (math.random() - 0.5) * 10 ^ math.random(-20, 14),
          sometimes = ({ true, false })[math.random(3)],
        }
      end
      local loaded = load(support.saved(sandbox.frame(rows), "t.csv"))
      for row, expected in ipairs(rows) do
        assert.same(expected, loaded[row])
      end
      assert.equal(#rows, #loaded)
    end
  end)
end)

describe("a file that holds no table", function()
  local DATA = "; give the data itself, as a workbook, CSV or JSON"
  for bytes, message in pairs {
    ["\x89PNG\r\n\x1A\n\0\0\0\rIHDR"] = "this is a PNG picture" .. DATA,
    ["\xFF\xD8\xFF\xE0\0\x10JFIF"] = "this is a JPEG picture" .. DATA,
    ["%PDF-1.4\n1 0 obj\n"] = "this is a PDF document" .. DATA,
    ["\x1F\x8B\8\0"] = "this file is compressed; unpack it first",
    ["version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"] = "this is only "
      .. "Git LFS's pointer to the file; fetch it with git lfs pull",
  } do
    it("says " .. message, function()
      assert.equal("t.csv: " .. message, refusal(bytes))
      assert.equal("t.csv: " .. message, refusal(bytes, { encoding = "Windows-1252" }))
      local book = support.file("t.xlsx", bytes)
      assert.equal("t.xlsx: " .. message, support.error_of(sandbox.book, book))
    end)
  end

  it(
    "is not a table whose first heading only starts like one",
    function() assert.same({ "BMI", "RIFF" }, load("BMI,RIFF\n1,2\n"):names()) end
  )
end)

describe("the lock file of a workbook", function()
  it("points to the workbook", function()
    local problem = support.error_of(sandbox.load, support.file("~$game.xlsx", "\5Alice    "))
    assert.matches("lock file of an open workbook; give the name without ~%$", problem)
  end)
end)
