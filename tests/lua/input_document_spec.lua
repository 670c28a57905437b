local input = require "sandbox.input"
local levels = require "sandbox.kernels.flow.levels"
local sandbox = require "sandbox"
local schema = require "sandbox.input.schema"
local support = require "tests.support"

local function load(content) return sandbox.load(support.file("d.json", content)) end

describe("JSON", function()
  local MISSING = "a comma, a colon, a value or a quote is missing before it"
  local UNCLOSED = "a closing quote or bracket is missing"

  it("gives whole numbers as integers, and null as sandbox.null", function()
    local data = load '\u{FEFF}{"a": [3, 2.0, 2.5, 1e300, null], "b": "\\u5173"}'
    assert.same({ a = { 3, 2, 2.5, 1e300, sandbox.null }, b = "关" }, data)
    assert.same({ "integer", "integer" }, { math.type(data.a[1]), math.type(data.a[2]) })
    assert.equal("integer", math.type(load "7"))
  end)

  it("is known by its bracket under another name", function()
    assert.same({ 1 }, sandbox.load(support.file("d.txt", " [1]")))
    assert.same({ "[a]" }, sandbox.load(support.file("d.csv", "[a]\n1\n")):names())
  end)

  for _, case in ipairs {
    { '{\r\n"a": 1,\r\n}', 'd.json:2: broken JSON at ",": remove this comma' },
    { '{\r"a": 1\r"b": 2}', 'd.json:3: broken JSON at "b": ' .. MISSING },
    { '{"a": }', 'd.json:1: broken JSON at "}": ' .. MISSING },
    { '{"a": [1,\n2\n\n', "d.json:2: broken JSON at its end: " .. UNCLOSED },
    { "{a: 1}", 'd.json:1: broken JSON at "a": put keys and text in double quotes' },
    { "['a']", 'd.json:1: broken JSON at "\'": JSON needs double quotes' },
    { "[1，2]", 'd.json:1: broken JSON at "，": that is a full-width character' },
    { "// x\n[]", 'd.json:1: broken JSON at "/": JSON has no comments' },
    { "[True]", 'd.json:1: broken JSON at "True": write true and false in small letters' },
    { "[007]", 'd.json:1: broken JSON at "007": a number cannot start with 0' },
    { "[NaN]", 'd.json:1: broken JSON at "NaN": put keys and text in double quotes' },
    { '["C:\\games"]', 'd.json:1: broken JSON at "\\": a backslash in text must be doubled: \\\\' },
    { '["a', "d.json:1: broken JSON at its end: " .. UNCLOSED },
    { "{}\n{}", 'd.json:2: broken JSON at "{": ' .. MISSING },
    { ("["):rep(2000), 'd.json:1: broken JSON at "[": brackets are nested too deeply' },
    { '{"a": [1, 1e999]}', "d.json: a[2]: this number is too large" },
  } do
    local content, message = table.unpack(case)
    it("says " .. message, function() assert.equal(message, support.error_of(load, content)) end)
  end

  it("warns of a key given twice, and only of that", function()
    local lines, data = support.warnings_of(load, '{"lag": 1, "x": {"lag": "}"},\n"lag": 2}')
    assert.matches('d.json:2: the key "lag" is given twice; the last one counts$', lines[1])
    assert.equal(2, data.lag)
    assert.same({}, (support.warnings_of(load, '[{"a": "\\"a\\": 1"}, {"a": ":"}]')))
  end)
end)

describe("a document", function()
  local condition
  local nested = schema.custom(
    "a condition",
    function(value, at) return condition:check(value, at) end
  )
  condition = schema.variant(1, {
    flag = schema.tuple { schema.text(), schema.label() },
    ["and"] = schema.tuple({ schema.text() }, { rest = nested }),
  })
  local GAME = schema.record {
    version = schema.version(1),
    learnBonus = schema.integer { min = 0 },
    rate = schema.number { above = 0, max = 1, default = 0.5 },
    loud = schema.boolean { default = false },
    player = schema.record({ hp = schema.integer { default = 3 } }, { default = {} }),
    vars = schema.map(schema.integer(), { optional = true }),
    nodes = schema.list(
      schema.record {
        id = schema.label(),
        ending = schema.either({ schema.boolean(), schema.text() }, { optional = true }),
        when = schema.custom("a condition", nested.accept, { optional = true }),
      },
      { min = 1, optional = true }
    ),
  }
  local function check(content) return input.document(support.file("d.json", content), GAME) end

  it("is copied, with defaults filled in", function()
    local given = { learnBonus = 2.0, rate = sandbox.null, nodes = { { id = 4, ending = false } } }
    local notes, clean = support.warnings_of(input.document, given, GAME)
    assert.matches("^note: .*: rate: null is read as 0.5, as if this were left out", notes[1])
    assert.same({
      version = 1,
      learnBonus = 2,
      rate = 0.5,
      loud = false,
      player = { hp = 3 },
      nodes = { { id = "4", ending = false } },
    }, clean)
    assert.equal("integer", math.type(clean.learnBonus))
    assert.equal(4, given.nodes[1].id)
  end)

  for _, case in ipairs {
    {
      '"version": 2, "learnBonus": "x"',
      "version: this file is version 2, and this sandbox reads up to version 1",
    },
    { '"rate": 1', 'missing key "learnBonus": expected a whole number' },
    { '"learn_bonus": 1', 'missing key "learnBonus" (is "learn_bonus" meant to be it?)' },
    { '"learnBonus": -1', "learnBonus: expected a whole number of 0 or more, got -1" },
    { '"learnBonus": 1.5', "learnBonus: expected a whole number, got 1.5" },
    { '"learnBonus": null', "learnBonus: expected a whole number, got null" },
    {
      '"learnBonus": "1"',
      'learnBonus: expected a whole number, got "1" (write it without quotes)',
    },
    {
      '"learnBonus": 1e30',
      "learnBonus: expected a whole number from 0 to 9,007,199,254,740,991, got 1e+30",
    },
    { '"learnBonus": 1, "rate": 0', "rate: expected a number above 0, got 0" },
    { '"learnBonus": 1, "rate": 2', "rate: expected a number of 1 or less, got 2" },
    { '"learnBonus": 1, "vars": [1]', "vars: expected an object {...}, got a list [...]" },
    { '"learnBonus": 1, "vars": {"hui": true}', "vars.hui: expected a whole number, got true" },
    { '"learnBonus": 1, "nodes": []', "nodes: expected 1 or more entries, got an empty list" },
    { '"learnBonus": 1, "nodes": {"id": 1}', "nodes: expected a list [...], got an object {...}" },
    {
      '"learnBonus": 1, "nodes": [{"id": "a", "ending": 1}]',
      'nodes[1].ending (in "a"): expected true or false, or text, got 1',
    },
    {
      '"learnBonus": 1, "nodes": [{"id": 1, "when": ["and", ["flga"]]}]',
      'nodes[1].when[2][1]: expected "and" or "flag", got "flga" (did you mean "flag"?)',
    },
    {
      '"learnBonus": 1, "nodes": [{"id": 1, "when": ["flag"]}]',
      "nodes[1].when: expected 2 entries, got 1",
    },
  } do
    local content, message = "{" .. case[1] .. "}", case[2]
    it(
      "says " .. message,
      function() assert.equal("d.json: " .. message, support.error_of(check, content)) end
    )
  end

  it("warns once of each unknown key, and not of comments", function()
    local content =
      '{"learnBonus": 1, "rat": 1, "_note": 0, "nodes": [{"id": 1, "x": 1}, {"id": 2, "x": 1}]}'
    local lines, clean = support.warnings_of(check, content)
    assert.equal(2, #lines)
    assert.matches('d.json: nodes%[1%]: unknown key "x"$', lines[1])
    assert.matches('d.json: unknown key "rat" %(did you mean "rate"%?%)$', lines[2])
    assert.is_nil(clean.rat)
  end)

  it(
    "keeps other keys in an open record",
    function()
      assert.same(
        { x = false },
        (input.document({ x = false }, schema.record({}, { open = true })))
      )
    end
  )

  it("stops in a table that holds itself", function()
    local endless = { "and" }
    endless[2] = endless
    assert.matches(
      "%[2%]%.%.%.: nested more than 200 deep$",
      support.error_of(input.document, endless, condition)
    )
  end)

  it("can be looked at before its schema is chosen", function()
    local source = input.open(support.file("d.json", '{"learnBonus": 1}'))
    os.remove(source.name)
    assert.equal(1, source.data.learnBonus)
    assert.equal(source.name, select(2, input.document(source, GAME)))
  end)

  it(
    "is not a spreadsheet",
    function()
      assert.equal(
        "d.csv: expected a JSON file here, got a spreadsheet",
        support.error_of(input.document, support.file("d.csv", "a\n"), GAME)
      )
    end
  )
end)

describe("levels as records", function()
  local function read(content) return levels.read(support.file("d.json", content)) end

  it("come under their key, bare, as numbers, or as a saved frame", function()
    local frame = sandbox.frame { { difficulty = 3 }, { difficulty = -4 } }
    for _, got in ipairs {
      read '{"game": "x", "levels": [{"difficulty": 3}, {"difficulty": -4.0}]}',
      read '[{"Difficulty": 3}, {"Difficulty": -4}]',
      read '{"levels": [3, -4]}',
      read(support.saved(frame, "d.json")),
      levels.read(frame),
      levels.read { levels = frame },
      levels.read { 3, -4 },
    } do
      assert.same({ 3, -4 }, got.difficulties)
      assert.is_nil(got.labels)
    end
  end)

  it("keep their other fields", function()
    local got =
      read '[{"id": 7, "difficulty": 1, "boss": false}, {"difficulty": 2, "drops": [1, 2]}]'
    assert.same({ id = "7", difficulty = 1, boss = false }, got.table[1])
    assert.same({ difficulty = 2, drops = "[1, 2]" }, got.table[2])
    assert.same({ "7", "L2" }, got.labels)
  end)

  for _, case in ipairs {
    { '{"levels": []}', "levels: expected at least 1 level, got an empty list" },
    { '{"Levels": [1]}', 'missing key "levels" (is "Levels" meant to be it?)' },
    { '{"levels": {"a": 1}}', "levels: expected a list [...], got an object {...}" },
    {
      '{"version": 3, "levels": 1}',
      "version: this file is version 3, and this sandbox reads up to version 1",
    },
    { '{"levels": [1, "hard"]}', 'levels[2]: expected a whole number, got "hard"' },
    { '{"levels": [[1]]}', "levels[1]: expected an object {...}, got a list [...]" },
    {
      '{"levels": [{"difficulty": 1}, {"id": "b"}]}',
      "levels[2].difficulty: expected a whole number, got nothing",
    },
    {
      '{"levels": [{"hp": 1}]}',
      'levels: no column "difficulty"; the columns are "hp"; choose one with --column NAME',
    },
    {
      '[{"difficulty": 1e18}]',
      "[1].difficulty: expected a whole number from -1,000,000,000 to 1,000,000,000, got 1e+18",
    },
    { "5", "expected a list [...], got 5" },
  } do
    local content, message = table.unpack(case)
    it(
      "say " .. message,
      function() assert.equal("d.json: " .. message, support.error_of(read, content)) end
    )
  end

  it("name the script's line when they are the script's own", function()
    local _, problem = pcall(function() return (levels.read { 1, 0 / 0 }) end)
    assert.matches(
      "^tests/[%w_/]+%.lua:%d+: levels%[2%]: expected a whole number, got NaN$",
      problem
    )
    assert.equal("expected a file's path or a table, got nothing", support.error_of(levels.read))
  end)
end)

describe("a path that a file names", function()
  it("starts from that file's folder, unless it is absolute or a script gave it", function()
    assert.equal("game/data/deck.csv", input.beside("game/cards.json", "data/deck.csv"))
    assert.equal("deck.csv", input.beside("cards.json", "deck.csv"))
    assert.equal("/deck.csv", input.beside("game/cards.json", "/deck.csv"))
    assert.equal("config/deck.csv", input.beside(input.open "config/cards.json", "deck.csv"))
    assert.equal("deck.csv", input.beside(input.open {}, "deck.csv"))
  end)
end)
