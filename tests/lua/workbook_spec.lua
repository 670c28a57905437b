local Workbook = require "sandbox.input.book.workbook"
local address = require "sandbox.input.book.address"
local dates = require "sandbox.input.book.dates"
local native = require "sandbox.native.xlsx"
local support = require "tests.support"
local workbooks = require "tests.support.workbooks"

local function first_sheet(sheets)
  return Workbook.open("game.xlsx", workbooks.bytes(sheets)):sheet(1)
end

local function listed(sheet)
  local found = {}
  for row, column, value, kind in sheet.cells:each() do
    found[#found + 1] = ("%s %s %s"):format(address.cell(row, column), kind, value)
  end
  return found
end

local function refusal(bytes)
  local failure = support.failure_of(function() Workbook.open("game.xlsx", bytes):sheet(1) end)
  assert.same({ "input", "game.xlsx" }, { failure.kind, failure.place })
  return tostring(failure)
end

describe("a workbook's cells", function()
  it("have their kinds", function()
    local sheet = first_sheet { { { 1, 2.5, "a<b", true, "#N/A", "=A1", { "=A1", "" }, -3e20 } } }
    assert.same({
      "A1 number 1",
      "B1 number 2.5",
      "C1 text a<b",
      "D1 boolean true",
      "E1 error #N/A",
      "F1 unsaved nil",
      "G1 text ",
      "H1 number -3e+20",
    }, listed(sheet))
  end)

  it("join runs of text, and leave out how to pronounce them", function()
    local sheet = first_sheet {
      { xml = '<row><c t="s"><v>1</v></c><c t="s"><v>0</v></c></row>' },
      strings = "<si><r><t>骑</t></r><r><t>士</t></r><rPh><t>qi</t></rPh></si>"
        .. "<si><t>a_x000A_b_x005F_x0041_</t></si>",
    }
    assert.same({ "A1 text a\nb_x0041_", "B1 text 骑士" }, listed(sheet))
  end)

  it("may have prefixes, no addresses, or come out of order", function()
    local xml = '<x:row r="3"><x:c r="B3"><x:v>1</x:v></x:c><x:c/><x:c><x:v>2</x:v></x:c></x:row>'
      .. '<row r="1" hidden="1"><c><v>3</v></c></row><row><c><v>4</v></c></row>'
    local sheet = first_sheet { { xml = xml, after = '<mergeCell ref="A1:C2"/>' } }
    assert.same({ "A1 number 3", "A2 number 4", "B3 number 1", "D3 number 2" }, listed(sheet))
    assert.same({ true }, sheet.hidden_rows)
    assert.same({ { top = 1, left = 1, bottom = 2, right = 3 } }, sheet.merged)
  end)

  it("are dates by their format", function()
    local sheet = first_sheet {
      {
        xml = '<row><c><v>1</v></c><c s="1"><v>2</v></c><c s="2"><v>3</v></c><c s="3"><v>4</v></c></row>',
      },
      styles = [[<numFmt numFmtId="170" formatCode='yyyy"年"m"月"'/>
        <numFmt numFmtId="171" formatCode='[Red]0" days"'/><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
        <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="170"/><xf numFmtId="171"/></cellXfs>]],
    }
    assert.same({ "A1 number 1", "B1 date 2", "C1 date 3", "D1 number 4" }, listed(sheet))
    assert.equal("2024-02-29 18:00:00", dates.spell(45351.75))
    assert.equal("1900-01-01", dates.spell(1))
    assert.equal("1904-01-02", dates.spell(1, true))
    assert.equal("00:01:30", dates.spell(90 / 86400))
  end)

  it("know the formula that they share, or that fills them", function()
    local cells = first_sheet({
      {
        xml = '<row><c><f t="shared" si="7" ref="A1:B1">C1</f></c><c><f t="shared" si="7"/></c></row>'
          .. '<row><c><f t="array" ref="A2:B2">A1:B1</f><v>1</v></c><c><v>2</v></c><c><v>3</v></c></row>',
      },
    }).cells
    support.assert_holds({ text = "C1", kind = "plain", top = 1, left = 1 }, cells:formula(1, 2))
    support.assert_holds({ text = "A1:B1", kind = "array", right = 2 }, cells:formula(2, 2))
    assert.is_nil(cells:formula(2, 3))
  end)

  it("cost nothing where there are none", function()
    local sheet = first_sheet { { { 1 }, [address.ROWS] = { [address.COLUMNS] = 2 } } }
    assert.same({ "A1 number 1", "XFD1048576 number 2" }, listed(sheet))
  end)
end)

describe("a wrong workbook", function()
  local good = workbooks.bytes { { { 1 } } }
  local function with_sheet(xml) return native.pack(good, { { "xl/worksheets/sheet1.xml", xml } }) end

  it("is told how to be saved", function()
    assert.matches("cut short", refusal(good:sub(1, -40)))
    assert.matches("older .xls", refusal "\xD0\xCF\x11\xE0 Workbook")
    assert.matches(
      "password",
      refusal("\xD0\xCF\x11\xE0" .. ("EncryptedPackage"):gsub(".", "%0\0"))
    )
    assert.matches("save it as", refusal(native.pack("", { { "content.xml", "<ods/>" } })))
    assert.matches("not a workbook", refusal "id,hp\n1,2\n")
  end)

  it("has no entities", function()
    local xml = '<!DOCTYPE a [<!ENTITY b "1">]><a><row><c><v>&b;</v></c></row></a>'
    assert.matches("document type", refusal(with_sheet(xml)))
  end)

  it("is held to its limits", function()
    assert.matches("nested too deeply", refusal(with_sheet(("<a>"):rep(300))))
    assert.matches(
      "longer than 4 MiB",
      refusal(with_sheet('<a b="' .. ("x"):rep(5 << 20) .. '"/>'))
    )
    assert.matches("outside the sheet", refusal(with_sheet '<a><c r="XFE1"><v>1</v></c></a>'))
    assert.matches(
      "twice",
      refusal(with_sheet(("<a>%s</a>"):format(('<c r="A1"><v>1</v></c>'):rep(2))))
    )
    assert.matches("workbook lacks", refusal(with_sheet '<a><c r="A1" t="s"><v>0</v></c></a>'))
  end)

  it("unpacks neither past the limit nor past what it states", function()
    local function stating(size)
      local name = "xl/worksheets/sheet1.xml"
      local bytes, field = good, string.pack("<I4", size)
      for _, header in ipairs { { "PK\3\4", 22, 30 }, { "PK\1\2", 24, 46 } } do
        local at = bytes:find(header[1] .. ("."):rep(header[3] - 4) .. name) + header[2]
        bytes = bytes:sub(1, at - 1) .. field .. bytes:sub(at + 4)
      end
      return bytes
    end
    assert.matches("limit of 1 GiB", refusal(stating(3 << 29)))
    assert.matches("cannot read the sheet", refusal(stating(20)))
  end)
end)
