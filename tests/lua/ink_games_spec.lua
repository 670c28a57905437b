-- Stories as games use them: started knot by knot, given values, and run by either runtime.
local json = require "sandbox.input.json"
local sandbox = require "sandbox"
local support = require "tests.support"

local function load(name, options)
  local folder = name:find "^number" and "inklecate/" or "games/"
  return sandbox.story.load("tests/data/ink/" .. folder .. name .. ".ink.json", options)
end

local function shares(story, options)
  local all = {}
  for _, row in ipairs(story:outcomes(options)) do
    all[row.outcome] = row.share > 0 and row.share or nil
  end
  return all
end

local function share(story, metric) return story:run({ metrics = { metric } }).summary[metric] end

local function only(findings)
  assert.equal(1, #findings, tostring(findings))
  return findings[1]
end

local function assert_unproved(finding)
  assert.no.matches("proved", finding.message)
  assert.no.matches("cut", finding.remedy)
end

describe("entries", function()
  it("are picked again and again, with the state kept", function()
    for _, entries in ipairs { "auto", { "baker", "guard" } } do
      local story = load("game_driven", { entries = entries })
      assert.same({ baker = 0.5, guard = 0.5 }, shares(story))
      assert.equal(0, share(story:with { visits = 1 }, "open.guard.0.c-0"))
      assert.equal(0.25, share(story:with { visits = 2 }, "open.guard.0.c-0"))
      assert.near(1 - 11 / 1024, share(story, "open.guard.0.c-0"), 1e-12)
      assert.equal(0, #story:findings())
    end
  end)

  it("end at once at a dead end", function()
    local story = load("missing_divert", { entries = { "inn.bar" } }):with { visits = 1 }
    assert.same({ inn = 0.5, ["(dead end)"] = 0.5 }, shares(story))
    assert.same({ ["(dead end)"] = 1 }, shares(story:with { visits = 2 }))
    assert.equal(2, story:with({ visits = 9 }):play({ 1, 1 }).summary.steps)
  end)

  it("prove nothing beyond their visits", function()
    local story = load("game_driven", { entries = "auto" }):with { visits = 1 }
    assert_unproved(only(story:findings()))
  end)

  it(
    "are left out unless asked for",
    function() assert.same({ ["(top level)"] = 1 }, shares(load "game_driven")) end
  )
end)

describe("inputs", function()
  it("are drawn by chance, unless their knob fixes them", function()
    local story =
      load("two_part_condition", { inputs = { key = { false, true }, nerve = { 1, 3, 5, 7 } } })
    assert.equal(3 / 8, shares(story).vault)
    assert.is_nil(shares(story:with { ["start.key"] = false }).vault)
    assert.equal(3 / 4, shares(story:with { ["start.key"] = true }).vault)
    support.assert_holds({ var = "nerve", min = 1, max = 7 }, story:ranges()[1])
    assert.equal(0, #story:findings())
  end)

  it("may be text or lists, which have knobs of their own", function()
    assert.equal(0, #load("game_sets_text", { inputs = { quest = { "new", "done" } } }):findings())
    assert.equal(
      "Thanks.",
      load("game_sets_text"):with({ ["start.quest"] = "done" }):play({})[1].text
    )
    local armed = load("other_conditions", { inputs = { clue = { "()", { "knife", "note" } } } })
    assert.equal(0.5, share(armed, "open.hall.0.c-3"))
    assert.equal(
      1,
      share(load("other_conditions"):with { ["start.clue"] = "knife" }, "open.hall.0.c-3")
    )
    assert.is_nil(table.concat(load("other_conditions"):perturb():column "knob"):find "clue")
  end)
end)

describe("an EXTERNAL function", function()
  it("needs nothing if its result is not used", function()
    assert.same({ ["(top level)"] = 1 }, shares(load "external_unused"))
    assert.equal(0, #load("external_fallback"):findings())
  end)

  it("may be a list of results, which is counted exactly", function()
    local story = load("external_stub", { externals = { purse = { 0, 5 } } })
    assert.equal(0.25, shares(story, { method = "exact" }).inside)
  end)

  it(
    "may give false",
    function()
      assert.is_nil(shares(load("external_stub", { externals = { purse = { false } } })).inside)
    end
  )

  it("is listed with all others that are missing", function()
    local root =
      { "ev", { ["x()"] = "b" }, { ["x()"] = "a" }, "+", "out", "/ev", "done", sandbox.null }
    assert.matches(
      "EXTERNAL a and b;",
      support.error_of(sandbox.story.load, { inkVersion = 21, root = root })
    )
  end)
end)

describe("endings", function()
  it("go by stitch, or by the last tag", function()
    assert.same(
      { ["ending.good"] = 0.5, ["ending.bad"] = 0.5 },
      shares(load("endings_in_stitches", { endings = "stitch" }))
    )
    assert.same({ good = 0.5, bad = 0.5 }, shares(load("endings_in_stitches", { endings = "tag" })))
    assert.same(
      { none = 1 / 3, patient = 1 / 3, away = 1 / 3 },
      shares(load("tagged", { endings = "tag" }))
    )
    assert.matches("--endings tag", tostring(load("endings_in_stitches"):outcomes()), 1, true)
  end)

  it("may be knots, beyond which nothing is missed", function()
    local story = load("play_again", { endings = { "win", "lose" } })
    assert.same({ win = 0.5, lose = 0.5 }, shares(story))
    assert.equal(0, #story:findings())
    assert.matches("--endings win,lose", only(load("play_again"):findings()).remedy, 1, true)
  end)
end)

describe("the csharp runtime", function()
  local CSHARP = { runtime = "csharp" }

  it("prints what inkle's own printed", function()
    local count = 0
    for line in io.lines "tests/data/ink/inklecate/csharp_expressions.jsonl" do
      local case = json.decode(line, "case")
      local play =
        sandbox.story.load(support.file("e.json", case.compiled), CSHARP):play({}).summary
      local printed = play.outcome == "(error)" and sandbox.null or play.transcript
      assert.equal(case.csharp or sandbox.null, printed, case.expression)
      count = count + 1
    end
    assert.equal(303, count)
  end)

  for name, case in pairs {
    number_percent = { inkjs = { hurt = 1 }, csharp = { healthy = 1 }, line = 3 },
    number_negative = { inkjs = { angry = 1 }, csharp = { calm = 1 }, line = 2 },
    number_tenths = { inkjs = { alone = 1 }, csharp = { alone = 0.5, wed = 0.5 }, line = 6 },
  } do
    it("ends " .. name .. " in its own way, which is a finding until it is named", function()
      assert.same(case.inkjs, shares(load(name)))
      assert.same(case.csharp, shares(load(name, CSHARP)))
      local findings = load(name):findings()
      assert.equal(case.line, only(findings:where { code = "runtime-differs" }).line)
      assert_unproved(only(findings:where { code = "never-open" }))
      assert.equal(0, #load(name, CSHARP):findings():where { code = "runtime-differs" })
    end)
  end

  it("divides a float by 0 and goes on, as inkjs does", function()
    assert.same({ champion = 1 }, shares(load "number_ratio"))
    assert.same({ champion = 1 }, shares(load("number_ratio", CSHARP)))
    local whole_float = '{"inkVersion":21,"root":["ev",0.5,0.5,"+",0,"/","out","/ev","done",null]}'
    assert.equal(
      "Infinity",
      sandbox.story.load(support.file("f.json", whole_float)):play({})[1].text
    )
  end)
end)

describe("an ink finding", function()
  it("proves nothing that rests on what the game may set", function()
    for name, assumption in pairs {
      game_sets_text = 'quest, which the story never sets, stays "new"',
      external_stub = "EXTERNAL purse is like its fallback",
      two_part_condition = "key, which the story never sets",
    } do
      local finding = only(load(name):findings())
      assert.matches(assumption, finding.message, 1, true)
      assert_unproved(finding)
    end
  end)

  it("follows a doubt through what it would let happen", function()
    local findings = load("indirect"):findings()
    assert.matches("only if rich", only(findings:where { line = 6 }).message)
    assert_unproved(only(findings:where { line = 6 }))
  end)

  it("names the stitch and line that lack a divert", function()
    local finding = only(load("missing_divert"):findings())
    support.assert_holds(
      { code = "dead-end", where = "inn.bar", file = "missing_divert.ink", line = 6 },
      finding
    )
    assert.matches("add a divert", finding.remedy)
  end)

  it("gives each dead end and each hang its own share", function()
    local findings = load("two_dead_ends"):findings()
    assert.same({ "a", "b" }, findings:column "where")
    for _, finding in ipairs(findings) do
      assert.matches("33.3% of plays", finding.message, 1, true)
    end
    local hang = only(load("hang"):findings())
    assert.matches("in 50% of plays", hang.message, 1, true)
    assert.no.matches("stepCap", hang.remedy)
  end)

  it("places a hang that counts or draws, and not in the function that it calls", function()
    local findings =
      load("slow_hang", { work = 5000000 }):findings { method = "sampled", trials = 30 }
    assert.same({ "count", "roll" }, findings:column "where")
    assert.same({ "endless-loop", "endless-loop" }, findings:column "code")
  end)

  it("is one for many knots that the game may be starting", function()
    local findings = sandbox.story.load("tests/data/ink/faults.ink.json"):findings()
    local function names_entries(row) return row.remedy:find("--entries auto", 1, true) end
    assert.matches("to burrow, churn, .* or swell$", only(findings:where(names_entries)).message)
  end)

  it("says when a dead end needs an entry to be started again", function()
    local findings = load("missing_divert", { entries = { "inn" } }):findings()
    assert.matches("starts inn more than once", only(findings:where { where = "inn" }).message)
    assert.no.matches(
      "more than once",
      only(findings:where { where = "inn.bar", line = 6 }).message
    )
  end)

  it("is one for all that has one cause", function()
    local finding = only(load("one_cause"):findings())
    assert.matches('"Go down" %(proved%).* shuts off cellar and vault', finding.message)
  end)

  it(
    "leaves tags out of a quote",
    function()
      assert.matches('reads "Hello there."', only(load("tag_in_quote"):findings()).message, 1, true)
    end
  )

  it(
    "is not made of a gate that splits the plays",
    function() assert.equal(0, #load("ending_band"):findings()) end
  )

  it("is not made of what only random plays miss", function()
    local findings = load("rare"):findings { method = "sampled", trials = 50 }
    assert.same({ "dominant-ending", "never-open" }, findings:column "code")
    assert.matches('"Underground." %(not seen in 50 plays', findings[2].message)
  end)

  it("is not made of the safety net in a knot that only passes plays on", function()
    support.assert_holds(
      { code = "never-open", line = 3 },
      only(
        load("helper_knot"):findings():where(function(row) return row.code ~= "dominant-ending" end)
      )
    )
  end)

  it("does not blame a switch for debugging for a fault that does not test it", function()
    local finding = only(load("debug_switch"):findings():where { code = "dead-end" })
    assert.matches("50%% of plays are left with no choice here, soonest by Sleep$", finding.message)
    assert.equal("add a choice that is always open", finding.remedy)
  end)

  it("is not made of text that only a switch for debugging shows", function()
    local finding = only(load("debug_switch"):findings():where { code = "never-open" })
    assert.matches('"Born clever."', finding.message, 1, true)
    assert.equal(2, #load("debug_switch"):findings())
  end)

  it("keeps the last choices of a long way, and shows no path of ink's own", function()
    local walk = "Walk on down the road"
    local way =
      table.concat({ walk, "(16 more)", walk, walk, "(a choice in road)", "Knock" }, " > ")
    assert.equal(way, only(load("long_way"):findings()).message:match "soonest by (.*)")
  end)

  it(
    "can be silenced by a comment",
    function() assert.equal(7, only(load("silenced"):findings()).line) end
  )
end)

describe("a knot in which all plays end", function()
  it("is said to have several ends, and a reply in it is not taken for a restart", function()
    local printed = tostring(load("one_knot"):outcomes())
    assert.matches("%(top level%) has 3 ends: .*%-%-endings tag", printed)
    assert.no.matches("start again", printed)
  end)
end)

describe("conditions", function()
  it("have a row each, whatever they test", function()
    local rows = load("other_conditions"):conditions()
    assert.same(
      { "check(wit, 4)", "wit > foe", "wit == 2", "clue ? knife", "hall > 2" },
      rows:column "test"
    )
    assert.same({ 6, 7, 8, 9, 10 }, rows:column "line")
  end)

  it("are open only when the whole test holds", function()
    local story = load "two_part_condition"
    support.assert_holds(
      { test = "key and nerve >= 3", text = "-> vault", visited = 1, open = 0 },
      only(story:conditions())
    )
    assert.equal(1, story:funnel()[1].open)
  end)

  it("show the thresholds in use, in a story of nodes", function()
    local story = sandbox.story
      .load("tests/data/story/hit_but_never_open.json")
      :with { ["gate.door/confide"] = 50 }
    support.assert_holds({ test = "hui >= 50", visited = 1, open = 1 }, story:conditions()[1])
  end)
end)

describe("a hub", function()
  it("is left by the explorer once it has tried all else", function()
    local story = load("rooms"):with { player = "explorer" }
    local steps = story:run { metrics = "steps", trials = 50 }
    assert.same({ "sampled", 4 }, { steps.summary.method, steps.summary.steps })
  end)

  it("that piles up tunnels still has its hang found, at the same place", function()
    local story = load "deep_hang"
    support.assert_holds({ code = "endless-loop", where = "spin" }, only(story:findings()))
  end)

  it("is played less often when its plays are long, unless the plays are counted out", function()
    local function trials(work, options)
      return load("endless_hub", { work = work }):outcomes(options).summary.trials
    end
    assert.near(4, trials(8000000) / trials(2000000), 0.2)
    assert.equal(40, trials(100000, { trials = 40 }))
  end)
end)

describe("loading", function()
  it("takes versions 18 and 19", function()
    local old = support.read "tests/data/ink/inklecate/version19.json"
    for _, content in ipairs { old, (old:gsub(":19", ":18")) } do
      assert.equal("Hello.", sandbox.story.load(support.file("old.json", content)):play({})[1].text)
    end
  end)

  it("takes Inky's export for the web, and no other JavaScript", function()
    local compiled = support.read "tests/data/ink/games/game_driven.ink.json"
    local path = support.file("story.js", ("var storyContent = %s;\n"):format(compiled))
    assert.same(
      { baker = 0.5, guard = 0.5 },
      shares(sandbox.story.load(path, { entries = "auto" }))
    )
    local other = support.file("main.js", "(function() {})()")
    assert.matches("main%.js: expected .*storyContent", support.error_of(sandbox.story.load, other))
  end)

  it("refuses a wrong name or value, with the nearest", function()
    for _, case in ipairs {
      { "game_driven", { entries = { "bakr" } }, '"baker"' },
      { "game_driven", { entries = "atuo" }, '"auto"' },
      { "play_again", { endings = { "wim" } }, '"win"' },
      { "play_again", { endings = "stich" }, '"stitch"' },
      { "play_again", { runtime = "cshrp" }, '"csharp"' },
      { "game_sets_text", { inputs = { qest = { "new" } } }, '"quest"' },
      { "game_sets_text", { inputs = { quest = { "new", "donne" } } }, '"done"' },
      { "other_conditions", { inputs = { clue = { "knive" } } }, '"knife"' },
      { "external_stub", { externals = { purs = { 1 } } }, '"purse"' },
    } do
      assert.matches("did you mean " .. case[3], support.error_of(load, case[1], case[2]))
    end
    assert.matches(
      "inputs.wit: expected a number",
      support.error_of(load, "other_conditions", { inputs = { wit = { "x" } } })
    )
    assert.matches(
      "only an ink story",
      support.error_of(sandbox.story.load, "config/story.json", { runtime = "csharp" })
    )
  end)
end)
