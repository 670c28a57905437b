-- No row is lost, and no number changed, without a word.
local Run = require "sandbox.run"
local input = require "sandbox.input"
local levels = require "sandbox.kernels.flow.levels"
local sandbox = require "sandbox"
local schema = require "sandbox.input.schema"
local support = require "tests.support"

local function load(content, options) return sandbox.load(support.file("t.csv", content), options) end
local function read(content, options) return levels.read(support.file("t.csv", content), options) end

--- The notes that a call gives, as one text, and then its result. A note is no warning.
local function notes_of(body, ...)
  local before = Run.current().warnings
  local lines, result = support.warnings_of(body, ...)
  assert.equal(before, Run.current().warnings)
  return table.concat(lines, "\n"):gsub("/[^ ]*/", ""), result
end

local function in_silence(body, ...)
  local notes, result = notes_of(body, ...)
  assert.equal("", notes)
  return result
end

describe("a row that starts with #", function()
  local FAN = "name,difficulty\nForest,10\n#1 Fan,60\nCave,12\n"

  it("gets a note if it has the shape of a record", function()
    local notes, got = notes_of(read, FAN)
    assert.same({ 10, 12 }, got.difficulties)
    assert.matches('^note: t.csv:3: the row "#1 Fan,60" is left out .*%-%-no%-comments', notes)
    for _, content in ipairs {
      "name,kind\n#1 Fan,boss\nCave,rest\n",
      "name,kind\n# of foes,many\nCave,rest\n",
      "colour\n#ff0000\nred\n",
      "hp\n1\n#2\n",
      "##,id,hp\n,1,5\n##,2,6\n",
    } do
      assert.matches("is left out as a comment", (notes_of(load, content)))
    end
    assert.matches("and 1 more like it", (notes_of(load, FAN .. "#2 Fan,5\n")))
  end)

  it("gets none if it is prose, types or labels", function()
    for _, content in ipairs {
      "id,hp\n# first, the easy ones\na,1\n#end\n",
      "hp\n#easy\n1\n",
      "##var,id,hp\n##type,int,int\n##,编号,生命\n,1,5\n",
    } do
      assert.equal(1, #in_silence(load, content))
    end
  end)

  it("is a record in quotes, or with comments = false", function()
    local quoted = FAN:gsub("[^,\n]+", '"%0"')
    assert.same({ 10, 60, 12 }, in_silence(read, quoted).difficulties)
    assert.same({ 10, 60, 12 }, in_silence(read, FAN, { comments = false }).difficulties)
    assert.equal(3, #support.with_settings({ ["no-comments"] = true }, load, FAN))
  end)

  it("is an error if a formula failed there, in any language", function()
    local names =
      "#ERROR! #CALC! #NV #WERT! #N/D #¿NOMBRE? #¡DIV/0! #ДЕЛ/0! #Н/Д #BRAK #溢出!"
    for name in names:gmatch "[^ ]+" do
      for _, loader in ipairs { read, load } do
        for _, heading in ipairs { "difficulty,name", "name,difficulty" } do
          local failure = support.failure_of(loader, ("%s\n10,1\n%s,2\n"):format(heading, name))
          assert.matches("t.csv:3: " .. heading:match "%a+" .. "$", failure.place)
          assert.matches(name, failure.cause, 1, true)
        end
      end
    end
  end)
end)

describe("a failed formula in a column that nobody asked for", function()
  it("is kept as text, with one note", function()
    local notes, got = notes_of(read, "difficulty,remark\n1,#N/A\n2,#REF!\n")
    assert.equal(
      "note: t.csv:2: remark: a formula has failed with #N/A; such cells are read as text",
      notes
    )
    assert.same({ "#N/A", "#REF!" }, got.table:column "remark")
  end)
end)

describe("a table with no header", function()
  it("gets a note, and header = false keeps its first row", function()
    for _, content in ipairs {
      "4,0,0\n6,2,0\n9,4,1\n",
      "a,1\nb,2\nc,3\n",
      "a,easy\nb,hard\nc,easy\n",
    } do
      assert.matches("^note: t.csv:1: .*looks like data; %-%-no%-header", (notes_of(load, content)))
      assert.equal(3, #in_silence(load, content, { header = false }))
    end
    assert.same({ "id", "1", "2" }, in_silence(load, "id,1,2\n7,5,6\n"):names())
  end)

  it("has its columns by number", function()
    assert.same({ 4, 6 }, read("4\n6\n", { header = false }).difficulties)
    assert.same({ 4, 6 }, read("a,4\nb,6\n", { header = false, column = "column2" }).difficulties)
  end)
end)

describe("the header rows of an export tool", function()
  for name, head in pairs {
    ["names, types and labels"] = "id,name,hp\nint,string,int32\n编号,名称,生命\n",
    ["labels, names and types"] = "编号,名称,生命\nid,name,hp\nINT,STRING,FLOAT\n",
    ["types, names and labels"] = "int,string,list<int>\nid,name,hp\n编号,名称,生命\n",
    ["a row of flags"] = "UID,,\nid,name,hp\nint,#,Health\n,TRUE,\n",
    ["a row of keys"] = "json,,\nid,name,hp\nint,string,int\n,1,\n注释,名称,生命\n",
    ["five rows"] = "id,name,hp\nint,string,int?\nboth,client,server\nID,Name,Health\n,,per unit\n",
  } do
    it("load with " .. name, function()
      local content = head .. "1,orc,5\n2,elf,7\n"
      local notes, frame = notes_of(load, content)
      assert.matches("are passed over as types and labels; %-%-skip N", notes)
      assert.same({ "id", "name", "hp" }, frame:names())
      assert.same({ 5, 7 }, frame:column "hp")
      assert.same({ 5, 7 }, select(2, notes_of(read, content, { column = "hp" })).difficulties)
    end)
  end

  it("load in a table of text", function()
    local head = "id,name\nstring,string\n"
    local function ids(content) return select(2, notes_of(load, content)):column "id" end
    assert.same({ "W1", "W2" }, ids(head .. "编号,名称\nW1,剑\nW2,刀\n"))
    assert.same({ "剑", "刀" }, ids(head .. "剑,sword\n刀,blade\n"))
  end)

  it("are not seen in records that name types", function()
    assert.same({ "str", "dex", "int" }, in_silence(load, "Heroes\nstr,dex,int\n1,2,3\n"):names())
    assert.equal(2, #in_silence(load, "number,int_value\n,none\n2,5\n"))
    assert.equal(2, #in_silence(load, "field,type,default\nhp,int,none\nmp,int,5\n"))
    assert.equal(2, #in_silence(load, "from,to\nint,string\nfloat,bool\n"))
    assert.same(
      { "string", "rope" },
      load("item,length\nstring,very long\nrope,short\n"):column "item"
    )
  end)

  it("load with marks and a merged heading", function()
    local head = "##,id,name,prize,,,\n##,编号,名称,奖品,,,\n"
    local frame =
      in_silence(load, head .. ",1,crate,coins,40,,\n,2,barrel,wood,15,,\n,3,urn,gems,2,,\n")
    assert.same({ id = 1, name = "crate", prize = "coins", column5 = 40 }, frame[1])
    assert.equal(3, #frame)
    assert.same({ "a", "b" }, load("##,id,name,\n,a,x,y\n,b,x,z\n"):column "id")
  end)
end)

describe("a second table", function()
  local BELOW =
    "name,foes,difficulty\nmeadow,2,10\ncave,3,14\npeak,5,19\n,,\n,,\npurse,income,\n300,8,\n"
  local BESIDE = "id,difficulty,,id,gold\na,1,,x,5\nb,2,,y,6\n,,,z,7\n"

  it("is left out by the range that the message gives", function()
    assert.matches("^t.csv:7: difficulty: .*use %-%-range A1:C4%)$", support.error_of(read, BELOW))
    assert.matches("t.csv:7: a second table .*%-%-range A1:C4 ", (notes_of(load, BELOW)))
    assert.same({ 10, 14, 19 }, in_silence(read, BELOW, { range = "A1:C4" }).difficulties)
    assert.matches("use %-%-range A1:B3%)$", support.error_of(read, BESIDE))
    assert.matches("a second table .*%-%-range A1:B3 ", (notes_of(load, BESIDE)))
    assert.matches("%-%-range A1:B3$", support.error_of(read, (BESIDE:gsub("gold", "difficulty"))))
    assert.matches(
      "%-%-range A1:B2%)$",
      support.error_of(read, "a,difficulty\n1,2\n\nc,d,e\n1,2,3\n")
    )
    assert.matches(
      "rows above it are left out; %-%-range 1:3 ",
      (notes_of(load, "a,b\n1,2\n\nc,d,e\n1,2,3\n"))
    )
  end)

  it("is picked by its own range", function()
    assert.same({ purse = 300, income = 8 }, load(BELOW, { range = "A7" })[1])
    assert.same({ 5, 6, 7 }, load(BESIDE, { range = "d:e" }):column "gold")
    assert.same({ 1 }, load('"two\nlines"\n\nhp,mp\n1,2\n3,4\n', { range = "3:4" }):column "hp")
    assert.equal(
      "t.csv: every cell in H1:J9 is empty",
      support.error_of(load, BELOW, { range = "H1:J9" })
    )
    assert.matches(
      "^range: expected cells such as",
      support.error_of(load, BELOW, { range = "top" })
    )
  end)
end)

describe("rows that may be no records", function()
  it("get a note: settings under the table, and a subtotal", function()
    local head = "level,difficulty\n1,10\n2,14\n"
    assert.matches("t.csv:5: a second table .*A1:B3 ", (notes_of(read, head .. "\nbase,10\n")))
    assert.matches(
      "t.csv:4: .*subtotal",
      (notes_of(read, head .. "World 1 subtotal,24\n3,1\n4,1\n5,1\n"))
    )
    assert.same({ 10, 14, 18 }, in_silence(read, head .. "\n3,18\n").difficulties)
  end)

  it("are refused with the remedy: a header again, and a table on its side", function()
    assert.matches("start it with #%)$", support.error_of(read, "difficulty\n1\ndifficulty\n2\n"))
    assert.matches("transposed%)$", support.error_of(read, "difficulty,10,14\nname,a,b\n"))
  end)
end)

describe("words in place of numbers", function()
  local WORDS = "level,difficulty\n1,Easy\n2,easy\n3,Tough\n4,Brutal\n5,7\n"

  it("take their numbers from values", function()
    for _, values in ipairs { "Easy=10, Tough=20,Brutal=35", { Easy = 10, tough = 20, Brutal = 35 } } do
      assert.same({ 10, 10, 20, 35, 7 }, read(WORDS, { values = values }).difficulties)
    end
    assert.same({ 2 }, load("d\nEasy\n", { column = "d", values = "Easy=2" }):column "d")
  end)

  it("are refused with the remedy", function()
    assert.matches(
      "as in %-%-values Easy=10,Tough=20%)$",
      support.error_of(read, "difficulty\nEasy\nTough\n")
    )
    assert.matches(
      'got "Tough" %(add it to %-%-values',
      support.error_of(read, WORDS, { values = "Easy=1" })
    )
    assert.matches(
      "^values: expected numbers for words",
      support.error_of(read, WORDS, { values = "Easy" })
    )
  end)
end)

describe("a large number", function()
  it("is a float if it has an exponent, so that it cannot wrap round", function()
    local frame = load "name,cost,id\nwell,15,1\nprism,2.1e15,20000000000\n"
    assert.equal(1.05e19, frame[2].cost * 5000)
    assert.equal(1.05e19, frame:sort("cost", "descending"):head(1):column("cost")[1] * 5000)
    assert.same({ "integer", "integer" }, { math.type(frame[1].cost), math.type(frame[2].id) })
    local list = sandbox.load(support.file("d.json", '[-2.1E+15, 1e9, 20000000000, "2e10"]'))
    assert.equal(-1.05e19, list[1] * 5000)
    assert.same({ "integer", "integer" }, { math.type(list[2]), math.type(list[3]) })
  end)

  it("gets a note if JSON has more digits than it keeps", function()
    local path = support.file(
      "d.json",
      '{"a": "9007199254740995",\n"b": [9007199254740992,\n9007199254740993]}'
    )
    assert.matches(
      "^note: d.json:3: 9007199254740993 .* read as 9007199254740992;",
      (notes_of(sandbox.load, path))
    )
  end)
end)

describe("null where there is a default", function()
  it("gets a note, in a document and in a list of records", function()
    local source = { id = "treasure", currency = "coins", amount = 300, chance = sandbox.null }
    local economy = { sessions = 10, currencies = { { id = "coins" } }, sources = { source } }
    assert.matches(
      'chance %(in "treasure"%): null is read as 1,',
      (notes_of(sandbox.economy.load, economy))
    )
    local shape = { columns = { count = schema.integer { default = 1 } } }
    local notes =
      notes_of(input.rows, { {}, { count = sandbox.null }, { count = sandbox.null } }, shape)
    assert.matches("^note: [^\n]*%[2%].count: null is read as 1,[^\n]*$", notes)
  end)
end)

describe("the origin of a CSV file", function()
  it("knows each field's cell and bytes", function()
    local content =
      '\u{FEFF}sep=;\r\n"Two\nlines"\r\n\r\nid;note;hp\r\n# c\r\na;"x;""y""\n"; 12 \r\nb;5" nail;"1,5"\r\nc\r\n'
    local _, origin = input.table(support.file("t.csv", content))
    local function field(row, name) return origin.source.text:sub(origin.span(row, name)) end
    assert.same(
      { "12", '"1,5"', '"x;""y""\n"' },
      { field(1, "hp"), field(2, "hp"), field(1, "note") }
    )
    assert.same({ 7, 3 }, { origin.cell(2, "hp") })
    assert.is_nil(origin.span(3, "hp"))
    _, origin = input.table(support.file("t.tsv", "a\tb\tc\n\t\t7\n"), { range = "B:C" })
    assert.same({ "", "7" }, { field(1, "b"), field(1, "c") })
    _, origin = input.table(support.file("t.csv", "hp\n1,5"))
    assert.equal("1,5", field(1, "hp"))
  end)
end)

describe("a header with other rows of words under it", function()
  it("is not doubted for a word that a skipped label repeats", function()
    local content = "id,cost,icon\n编号,价格,icon\narrow,50,a\ncannon,80,b\n"
    assert.equal("", (notes_of(load, content, { skip = 1 })))
    assert.same({ 50, 80 }, load(content, { skip = 1 }):column "cost")
  end)

  it("gets a note if a table beside it starts a row lower", function()
    local content =
      ",,,,wave,foes,speed\ngun,reload,damage,,1,10,20\nbow,3,1,,2,20,20\naxe,5,4,,3,30,25\n"
    assert.matches(
      "^note: t.csv:2.*header seems to start here.*%-%-range A2:C4",
      (notes_of(load, content))
    )
    assert.same({ 1, 4 }, load(content, { range = "A2:C4" }):column "damage")
    assert.equal("", (notes_of(load, content, { range = "A2:C4" })))
  end)
end)
