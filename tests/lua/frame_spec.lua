local sandbox = require "sandbox"
local support = require "tests.support"

describe("a frame", function()
  local frame = sandbox.frame({
    { name = "第一关", gold = 10, boss = false },
    { name = "cave", gold = 2.5, boss = true },
    { name = "arena", boss = false },
    { name = "keep", gold = 10, boss = true },
  }, { "name", "gold", "boss" })

  it("gives back its rows, whole numbers as integers", function()
    assert.equal(4, #frame)
    assert.same({ name = "arena", boss = false }, frame[3])
    assert.equal("integer", math.type(frame[1].gold))
    assert.is_nil(frame[5])
    assert.is_nil(frame[1.5])
    assert.same({ 10, 2.5, sandbox.null, 10 }, frame:column "gold")
  end)

  it("keeps every digit of a large integer", function()
    local large = sandbox.frame { { id = math.maxinteger }, { id = 1 } }
    assert.equal("id\n9223372036854775807\n1\n", support.saved(large, "ids.csv"))
  end)

  it("filters by a function or by values", function()
    assert.same({ "cave", "keep" }, frame:where(function(row) return row.boss end):column "name")
    assert.same({ "第一关" }, frame:where({ boss = false, gold = 10 }):column "name")
    assert.same({ "arena" }, frame:where({ gold = sandbox.null }):column "name")
  end)

  it("sorts stably, with the missing last", function()
    assert.same({ "cave", "第一关", "keep", "arena" }, frame:sort("gold"):column "name")
    assert.same(
      { "第一关", "keep", "cave", "arena" },
      frame:sort("gold", "descending"):column "name"
    )
    assert.same({ "arena", "cave", "keep", "第一关" }, frame:sort("name"):column "name")
  end)

  it("derives, selects and shortens without changing", function()
    local doubled = frame:derive("gold", function(row) return row.gold and row.gold * 2 end)
    assert.same({ pay = 5, boss = true }, doubled:select({ pay = "gold" }, "boss"):head(2)[2])
    assert.equal(2.5, frame[2].gold)
    assert.equal(4, #frame:head(99))
  end)

  it("groups", function()
    local groups = frame:group("boss", { gold = "mean", most = { "max", "gold" } })
    assert.same({ "boss", "count", "gold", "most" }, groups:names())
    assert.same({ boss = false, count = 2, gold = 10, most = 10 }, groups[1])
    assert.same({ boss = true, count = 2, gold = 6.25, most = 10 }, groups[2])
    assert.equal(3, #frame:group({ "boss", "gold" }):where({ count = 1 }):head(3))
  end)

  it("saves CSV that a spreadsheet reads as text", function()
    local risky = sandbox.frame { { a = "=1+1", b = -2 }, { a = 'say "hi", go' } }
    assert.equal('a,b\n\'=1+1,-2\n"say ""hi"", go",\n', support.saved(risky, "risky.csv"))
    assert.equal("\u{FEFF}name\n第一关\n", support.saved(frame:select("name"):head(1), "zh.csv"))
  end)

  it("saves JSON and Markdown", function()
    local small = sandbox.frame { { a = "x/|<b>", b = 0.1 }, { a = "y" } }
    assert.equal(
      '{\n  "summary": {},\n  "rows": [\n    {"a": "x/|<b>", "b": 0.1},\n    {"a": "y", "b": null}\n  ]\n}\n',
      support.saved(small, "small.json")
    )
    assert.equal(
      "| a | b |\n| --- | --: |\n| x/\\|\\<b\\> | 0.1 |\n| y |  |\n",
      support.saved(small, "small.md")
    )
  end)

  it("keeps an error on one line, whatever a name holds", function()
    local odd = sandbox.frame { { ["a\nb"] = 1 } }
    assert.equal('unknown column "zzz"; expected a b', support.error_of(odd.column, odd, "zzz"))
  end)

  it("plots with no rows only where its maker says so", function()
    local Frame, about = require "sandbox.frame", { plot = function() return "drawn" end }
    assert.matches("no rows", support.error_of(Frame.plot, Frame.from_rows({ "a" }, {}, about)))
    about.plots_empty = true
    assert.equal("drawn", Frame.from_rows({ "a" }, {}, about):plot())
  end)

  it("names what was wrong", function()
    assert.equal(
      'unknown column "glod" (did you mean "gold"?)',
      support.error_of(frame.sort, frame, "glod")
    )
    assert.equal("call head with a colon, not a dot: x:head(...)", support.error_of(frame.head, 3))
    assert.matches("^call names with a colon", support.error_of(frame.names))
    assert.matches(
      "^group: expected a table of",
      support.error_of(frame.group, frame, "boss", { "mean" })
    )
    assert.equal(
      'save: expected a file name that ends in .csv or .json or .md or .xlsx, got "a.xls"',
      support.error_of(frame.save, frame, "a.xls")
    )
    assert.equal(
      "column a: expected numbers, text or booleans, got a list",
      support.error_of(sandbox.frame, { { a = { 1 } } })
    )
  end)
end)
