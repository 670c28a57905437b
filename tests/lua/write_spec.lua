local Workbook = require "sandbox.input.book.workbook"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"
local workbooks = require "tests.support.workbooks"

local function table_model(path, options, encoding)
  local rows =
    sandbox.book(path, { encoding = encoding }):table(lists.merge({ key = "id" }, options))
  return sandbox.model { tables = { t = rows }, run = print }
end

--- The bytes that `write` saves; then its warnings.
local function written(model, name)
  local out = support.folder()
  local warnings = support.warnings_of(support.with_settings, { out = out }, model.write, model)
  return support.read(out .. "/" .. name), warnings
end

local function opened(bytes) return Workbook.open("game.xlsx", bytes) end

describe("a written CSV file", function()
  --- In the template, <old|new> marks the cell of b's hp.
  local function check(template, value, encode, encoding)
    local old, new = template:gsub("<(.-)|.->", "%1"), template:gsub("<.-|(.-)>", "%1")
    encode = encode or tostring
    local model = table_model(support.file("t.csv", encode(old)), {}, encoding)
    assert.equal(encode(new), (written(model:with { ["t.b.hp"] = value }, "t.csv")))
    local again = table_model(support.file("t.csv", encode(new)), {}, encoding)
    assert.equal(value, again.knobs["t.b.hp"])
  end

  it("keeps every other byte", function()
    check(
      '\u{FEFF}Units,,\r\n# note\r\n\r\nid,say,hp\r\na,"x,\r\n""y""",1\r\nb, 骑士 , <2|30> \r\n',
      30
    )
    check('sep=|\nid|hp\na|1\n"b"|"<2|30>"', 30)
    check("id\thp\t\ra\t1\t\rb\t<2|-3>\t\r", -3)
    check("##var,id,hp\n##type,string,int\n##,名,血\n,a,1\n,b,<2|3>\n", 3)
  end)

  it("follows its column's notation, and never rounds", function()
    check("id;hp\na;1,5\nb;<2|2,125>\n", 2.125)
    check('id,hp\na,"1,200"\nb,<900|"1,234,567">\n', 1234567)
    check("id;hp\na;1.200,50\nb;<3,00|12.000,10>\n", 12000.1)
    check("id;hp\na;1\u{A0}200\nb;<3|4\u{A0}000>\n", 4000)
    check("id,hp\na,5%\nb,<10%|7.25%>\n", 0.0725)
    check("id,hp\na,0.50\nb,<1.25|2.00>\n", 2)
    check("id,hp\na,0.50\nb,<1.25|0.30000000000000004>\n", 0.1 + 0.2)
    check("id,hp\na,0.5\nb,<1|0.00000012>\n", 1.2e-7)
  end)

  it("leaves no number in doubt", function() check("id\thp\na\t1\nb\t<0,5|1,1250>\n", 1.125) end)

  -- Wine lacks the four-byte characters of GB18030.
  it("stays in its encoding #linux", function()
    local function utf16(format)
      return function(text)
        local function unit(one)
          return one == "🐉" and (format .. "I2"):pack(0xD83D, 0xDC09)
            or format:pack(utf8.codepoint(one))
        end
        return (("\u{FEFF}" .. text):gsub(utf8.charpattern, unit))
      end
    end
    local function through(map)
      return function(text) return (text:gsub(utf8.charpattern, map)) end
    end
    local template = "id\tname\thp\r\na\t骑🐉\t1\r\nb\t士\t<2|30>\r\n"
    check(template, 30, utf16 "<I2", "UTF-16")
    check(template, 30, utf16 ">I2", "UTF-16")
    check(
      template,
      30,
      through { ["骑"] = "\xC6\xEF", ["士"] = "\xCA\xBF", ["🐉"] = "\x94\x39\xC7\x39" },
      "GB18030"
    )
    check(
      "id;hp\né;1\u{A0}200\nb;<3\u{A0}000|4\u{A0}500>\n",
      4500,
      through { ["é"] = "\xE9", ["\u{A0}"] = "\xA0" },
      "Windows-1252"
    )
  end)

  it("undoes a flow model's scale and words", function()
    local function flow(text, options, changes)
      return (
        written(
          sandbox.flow.load(support.file("l.csv", text), "config/flow.json", options):with(changes),
          "l.csv"
        )
      )
    end
    assert.equal(
      "difficulty\n0.1\n0.27\n",
      flow("difficulty\n0.1\n0.2\n", { scale = 100 }, { ["difficulty[2]"] = 27 })
    )
    local words = { values = "Easy=10,Hard=20" }
    assert.equal(
      "difficulty\nHard\n15\n",
      flow("difficulty\nEasy\nHard\n", words, { difficulty = { 20, 15 } })
    )
  end)

  it("fills a deck's empty cells, even past the end of a row", function()
    local path =
      support.file("d.csv", "id,cost,allowed,damage,block,draw\nhit,1,yes,4\nnap,0,,,,\n")
    local changes =
      { ["hit.allowed"] = false, ["hit.block"] = 2, ["hit.draw"] = 1, ["nap.block"] = 5 }
    assert.equal(
      "id,cost,allowed,damage,block,draw\nhit,1,no,4,2,1\nnap,0,,,5,\n",
      (written(sandbox.cards.load(path):with(changes), "d.csv"))
    )
  end)
end)

describe("a written workbook", function()
  local function model_of(rows) return table_model(workbooks.file { rows }) end

  it("keeps each part that holds no changed cell", function()
    local before = opened(support.read "config/game.xlsx").archive
    local model = table_model("config/game.xlsx", { sheet = "Units" }):with { ["t.mage.hp"] = 75 }
    local after = opened((written(model, "game.xlsx"))).archive
    local changed = lists.filter(
      lists.pluck(before:parts(), "name"),
      function(name) return before:read(name) ~= after:read(name) end
    )
    assert.same({ "xl/worksheets/sheet3.xml" }, changed)
    local expected = before:read(changed[1]):gsub(' t="n">([^/]*/?f?>?)<v>70<', ">%1<v>75<")
    assert.equal(expected, after:read(changed[1]))
    assert.same(
      { { knob = "t.mage.hp", file = "game.xlsx", cell = "Units!C4", from = 70, to = 75 } },
      lists.join(model:changes())
    )
  end)

  it("brings saved values up to date, of every kind", function()
    local row = {
      "b",
      2,
      { "=B2*2", 4 },
      { '=IF(C2>0,1,"<"&C2)', 1 },
      { "=B2>0", true },
      { "=SQRT(B2+2)", 2 },
    }
    local model = model_of { { "id", "hp", "c", "d", "e", "f" }, row }
    local cells = opened((written(model:with { ["t.b.hp"] = -3 }, "game.xlsx"))):sheet(1).cells
    local found = {}
    for _, column, value, kind in cells:each(2, 2, 2, 6) do
      found[column - 1] = kind .. " " .. tostring(value)
    end
    assert.same({ "number -3", "number -6", "text <-6", "boolean false", "error #NUM!" }, found)
    assert.equal("B2*2", cells:formula(2, 3).text)
  end)

  it("drops a saved value that it cannot compute, with a warning", function()
    local model = model_of {
      { "id", "hp", "c", "d", "e" },
      { "b", 2, { "=GAMMA(B2)", 1 }, { "=C2+1", 2 }, { "=GAMMA(3)", 2 } },
    }
    local bytes, warnings = written(model:with { ["t.b.hp"] = 5 }, "game.xlsx")
    local cells = opened(bytes):sheet(1).cells
    assert.same(
      { "unsaved", "unsaved", "number" },
      lists.map({ 3, 4, 5 }, function(column) return (select(2, cells:get(2, column))) end)
    )
    assert.matches("^WARN .*Sheet1!C2: .*GAMMA.*2 formulas have no saved value; open", warnings[1])
  end)

  it("fills empty cells, and keeps their style", function()
    local function text(value) return ('<c t="inlineStr"><is><t>%s</t></is></c>'):format(value) end
    local head = table.concat(lists.map({ "id", "block", "draw", "cost", "damage", "total" }, text))
    local xml = ('<row>%s</row><row>%s<c r="B2" s="7"/><c r="D2"><v>1</v></c>'):format(
      head,
      text "hit"
    ) .. '<c r="F2"><f>SUM(B2:E2)</f><v>1</v></c></row>'
    local _, deck = support.warnings_of(sandbox.cards.load, workbooks.file { { xml = xml } })
    local workbook = opened(
      (written(deck:with { ["hit.block"] = 2, ["hit.draw"] = 3, ["hit.damage"] = 4 }, "game.xlsx"))
    )
    assert.matches(
      '<c r="B2" s="7"><v>2</v></c><c r="C2"><v>3</v></c><c r="D2"><v>1</v></c><c r="E2"><v>4</v></c>',
      workbook.archive:read "xl/worksheets/sheet1.xml"
    )
    assert.equal(10, (workbook:sheet(1).cells:get(2, 6)))
  end)

  it("never puts a level's number over a formula", function()
    local path = workbooks.file { { { "difficulty" }, { 10 }, { { "=A2+4", 14 } } } }
    local curve = sandbox.flow.load(path, "config/flow.json")
    assert.matches(
      "Sheet1!A3: .*holds a formula",
      support.error_of(written, curve:with { ["difficulty[2]"] = 1 })
    )
    assert.same({}, select(2, written(curve:with { difficulty = { 11, 15 } }, "game.xlsx")))
    assert.matches(
      "now gives 15",
      select(2, written(curve:with { ["difficulty[1]"] = 11 }, "game.xlsx"))[1]
    )
  end)
end)

describe("writing in place", function()
  it("replaces the source, unless that has changed", function()
    local path = support.file("t.csv", "id,hp\nb,2\n")
    local model = table_model(path)
    model:with({ ["t.b.hp"] = 3 }):write { in_place = true }
    assert.equal("id,hp\nb,3\n", support.read(path))
    local late = model:with { ["t.b.hp"] = 4 }
    assert.matches(
      "changed since it was read",
      support.error_of(late.write, late, { in_place = true })
    )
    assert.equal("id,hp\nb,3\n", support.read(path))
  end)

  it("must be asked for", function()
    local path = support.file("t.csv", "id,hp\nb,2\n")
    local model = table_model(path):with { ["t.b.hp"] = 3 }
    local settings = { out = path:match "^(.*)/" }
    assert.matches(
      "in_place",
      support.error_of(support.with_settings, settings, model.write, model)
    )
  end)
end)

describe("a frame saved as a workbook", function()
  it("keeps text as text", function()
    local words = { "=1+1", "007", " 骑士 <&>\n", "_x0041_\7\r" }
    local frame = sandbox.frame(
      lists.map(words, function(word, n) return { word = word, n = n / 4, is = n == 1 or nil } end)
    )
    local bytes = support.saved(frame, "a.xlsx")
    local cells = opened(bytes):sheet(1).cells
    for row, word in ipairs(words) do
      assert.same({ word, "text", false }, { cells:get(row + 1, 3) })
      assert.same({ row / 4, "number", false }, { cells:get(row + 1, 2) })
    end
    assert.same({ true, nil }, { cells:get(2, 1), (cells:get(3, 1)) })
    assert.equal(bytes, support.saved(frame, "a.xlsx"))
  end)
end)
