-- ink against others' transcripts and against inkjs. It needs node, `inkjs-compiler` on the PATH,
-- and the module inkjs under NODE_PATH.
local json = require "sandbox.input.json"
local sandbox = require "sandbox"
local support = require "tests.support"

local PLAYS = 1000
local folder = os.getenv "SANDBOX_DATA" .. "/ink/"

local function run(...)
  local words = {}
  for index, word in ipairs { ... } do
    words[index] = support.quote(tostring(word))
  end
  local printed, code = support.shell(table.concat(words, " "))
  assert(code == 0, printed)
  return printed
end

local function compiled(path)
  local output = support.folder() .. "/story.json"
  run("inkjs-compiler", "-o", output, path)
  return output
end

describe("ink-proof", function()
  for name in run("ls", folder .. "proof"):gmatch "I%d+" do
    it(name, function()
      local case = folder .. "proof/" .. name .. "/"
      local story = sandbox.story.load(case .. "story.ink")
      -- Some cases type more choices than their story asks for, which warns.
      local _, play = support.warnings_of(story.play, story, support.read(case .. "input.txt"))
      assert.equal(support.read(case .. "transcript.txt"), play.summary.transcript)
    end)
  end
end)

--- The transcripts hold every choice that was offered.
local function assert_plays_match(path, numbered)
  local story, count = sandbox.story.load(path), 0
  for line in run("node", "tests/support/inkjs.js", path, PLAYS, numbered):gmatch "[^\n]+" do
    count = count + 1
    local theirs = json.decode(line, "inkjs")
    local tuned = numbered and story:with { ["start." .. numbered] = count } or story
    local ours = tuned:play(theirs.path).summary
    assert.equal(theirs.transcript, ours.transcript)
    assert.same(theirs.variables, ours.variables)
    assert.equal(theirs.error ~= nil, ours.outcome == "(dead end)", theirs.error)
  end
  assert.equal(PLAYS, count)
end

describe("random plays match inkjs", function()
  it("in The Intercept", function() assert_plays_match(compiled(folder .. "TheIntercept.ink")) end)
  it("with lists", function() assert_plays_match "tests/data/ink/lists.ink.json" end)
  it("with threads", function() assert_plays_match "tests/data/ink/threads.ink.json" end)
  it(
    "with seeded chance",
    function() assert_plays_match("tests/data/ink/dice.ink.json", "seed") end
  )
end)

describe("real games, with no option but --story", function()
  local function answer(game)
    local path, out = folder .. "games/" .. game, support.folder()
    local printed = run("./sandbox", "scripts/story_gates.lua", "--story", path, "--out", out)
    return printed, sandbox.load(out .. "/story_gates_findings.csv")
  end

  it("play the knots that the game starts", function()
    local printed, findings = answer "exploration/inkProject.ink"
    assert.matches("--entries auto", printed, 1, true)
    assert.equal(0, #findings)
  end)

  it("say how to end an endless hub", function()
    local _, findings = answer "dog_adventure/root.ink"
    assert.matches("--endings", findings:where({ code = "step-cap" })[1].remedy, 1, true)
  end)

  it("find the roguelike's hang", function()
    local _, findings = answer "roguelike/ink_roguelike.ink"
    assert.same({ "move_text.event" }, findings:where({ code = "endless-loop" }):column "where")
    assert.equal(0, #findings:where { code = "step-cap" })
  end)

  it("find the text that nobody can read, and no more", function()
    local _, findings = answer "halloween/main.ink"
    assert.same({ "totem1.ink", "totem2.ink" }, findings:column "file")
    assert.same({ 48, 45 }, findings:column "line")
  end)
end)

describe("our own stories", function()
  for path in
    support.shell("ls config/*.ink tests/data/ink/*.ink tests/data/ink/games/*.ink"):gmatch "[^\n]+"
  do
    it(
      path .. " is committed as it compiles",
      function() assert.equal(support.read(compiled(path)), support.read(path .. ".json")) end
    )
  end

  it("read alike however they were saved", function()
    local plain = "VAR x = 1\n你好{x}\n* [a] -> END\n"
    for content, options in pairs {
      ["\u{FEFF}" .. plain:gsub("\n", "\r\n")] = {},
      [plain:gsub("\n", "\r")] = {},
      [plain:gsub("你好", "\xC4\xE3\xBA\xC3")] = { encoding = "GB18030" },
    } do
      local included = support.file("part.ink", content)
      local main = support.file("main.ink", "/*\nINCLUDE gone.ink\n*/\nINCLUDE " .. included)
      for _, path in ipairs { included, main } do
        assert.equal(
          "你好1\n\n1: a\n",
          sandbox.story.load(path, options):play({}).summary.transcript
        )
      end
    end
  end)

  it("name the line that does not compile", function()
    local path = support.file("bad.ink", "Hello.\n-> nowhere\n")
    assert.matches("^bad%.ink:2: .*nowhere", support.error_of(sandbox.story.load, path))
  end)
end)

describe("The Intercept", function()
  local story
  setup(function() story = sandbox.story.load(folder .. "TheIntercept.ink") end)

  it("has the known ending shares", function()
    local known = {
      make_your_peace = 0.931855,
      go_to_where_component_is_hidden = 0.044337,
      ending_return_to_normal = 0.022572,
      live_on_the_run = 0.001237,
    }
    local outcomes = story:outcomes { method = "exact" }
    assert.equal(4, #outcomes)
    for _, row in ipairs(outcomes) do
      assert.near(known[row.outcome], row.share, 5e-7)
    end
  end)

  it("has the known range of forceful", function()
    local range = story:ranges({ method = "exact" }):where({ var = "forceful" })[1]
    assert.same({ -9, 7 }, { range.minAtChoice, range.maxAtChoice })
  end)

  it("names the knot that cannot be reached", function()
    local function names_it(row) return row.message:find "shuts off here_at_bletchley_diversion" end
    local findings = story:findings({ method = "exact" }):where(names_it)
    assert.same({ 179 }, findings:column "line")
  end)

  it("has each conditional choice on the line that it gives", function()
    local lines = {}
    for line in io.lines(folder .. "TheIntercept.ink") do
      lines[#lines + 1] = line
    end
    local choices = story:conditions():where(function(row) return row.taken and row.text end)
    assert.is_true(#choices > 40)
    for _, row in ipairs(choices) do
      assert.matches(row.text:match "%a+", lines[row.line], 1, true)
    end
  end)

  it("has a witness that plays to each ending", function()
    for _, witness in ipairs(story:witnesses():where { kind = "outcome" }) do
      assert.equal(witness.name, story:play(witness.path).summary.outcome)
    end
  end)
end)
