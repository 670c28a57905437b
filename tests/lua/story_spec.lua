local sandbox = require "sandbox"
local support = require "tests.support"

local function case(name) return sandbox.story.load("tests/data/story/" .. name .. ".json") end

local function choice(id, target, effects, when)
  return { id = id, ["goto"] = target, effects = effects, when = when }
end

--- Two rounds of gifts or snubs, then a door that needs 60.
local function gifts()
  local function round(id, target)
    local gift, snub = { { "aff", "hui", 10 } }, { { "aff", "hui", -10 }, { "set", "rude" } }
    return { id = id, choices = { choice("gift", target, gift), choice("snub", target, snub) } }
  end
  local enter = choice("enter", "home", nil, { "aff", "hui", ">=", 60 })
  return {
    state = { vars = { hui = 50 }, flags = { "rude" } },
    dialogue = {
      round("one", "two"),
      round("two", "door"),
      { id = "door", choices = { enter, choice("leave", "road") } },
      { id = "home", ending = "warm" },
      { id = "road", ending = "cold" },
    },
  }
end

local function changed(change)
  local file = gifts()
  change(file, file.dialogue[3].choices[1])
  return file
end

local function warm_share(story, method)
  return story:run({ method = method }).summary["outcome.warm"]
end

describe("the classic reports", function()
  it("equal the established ones", function()
    for _, name in ipairs { "gates", "bench" } do
      local story, path = case "story", support.folder() .. "/report.json"
      sandbox.save(path, story["classic_" .. name](story))
      support.assert_holds(
        sandbox.load(("tests/data/story/story_%s.expected.json"):format(name)),
        sandbox.load(path)
      )
    end
  end)

  it("refuse a seed that would stop the stream", function()
    local story = case "small"
    for _, seed in ipairs { 0, 2147483647 } do
      local message = "classic seed: expected a whole number from 1 to 2,147,483,646, got " .. seed
      assert.equal(message, support.error_of(story.classic_gates, story, { seed = seed }))
    end
  end)
end)

describe("a story's knobs", function()
  it("move thresholds, starting values, effects, weights and the cap", function()
    local story = sandbox.story.load(gifts())
    assert.equal(1 / 8, warm_share(story))
    assert.equal(3 / 8, warm_share(story:with { ["gate.door/enter"] = 50 }))
    assert.equal(1 / 2, warm_share(story:with { ["start.hui"] = 80 }))
    assert.equal(1 / 4, warm_share(story:with { ["effect.one/gift.hui"] = 20 }))
    assert.equal(3 / 16, warm_share(story:with { ["weight.door/enter"] = 3 }))
    assert.equal(1 / 8, warm_share(story:with { stepCap = 3 }))
    assert.equal(1, story:with({ stepCap = 2 }):run().summary["outcome.(step cap)"])
  end)

  it("number a site's further gates in file order", function()
    local story = sandbox.story.load(
      changed(
        function(_, enter)
          enter.when =
            { "or", { "not", { "aff", "hui", ">=", 40 } }, { "aff", "hui", "==", 50 }, enter.when }
        end
      )
    )
    assert.same({ 40, 60 }, story:funnel():column "n")
    assert.same({ 40, 60, 50 }, {
      story.knobs["gate.door/enter"],
      story.knobs["gate.door/enter.2"],
      story.knobs["limit.door/enter"],
    })
    assert.equal(1 / 2, warm_share(story))
  end)

  it("can be solved for a share of an ending", function()
    local story = sandbox.story.load "config/story.json"
    local solved = story:solve(
      { ["outcome.warm"] = { min = 0.28, max = 0.32 } },
      { knobs = { "gate.warm" } }
    )
    assert.equal("met", solved.summary.status)
    assert.near(0.3, warm_share(solved.model), 0.02)
  end)

  it("leave the player, the cap and unstated weights out of an experiment unless named", function()
    local story = sandbox.story.load(gifts())
    local knobs = story.knobs
    assert.same({ "uniform", 64, 1 }, { knobs.player, knobs.stepCap, knobs["weight.door/enter"] })
    for _, row in ipairs(story:perturb { metrics = "outcome.warm" }) do
      assert.is_true(
        row.knob:find "^start%." == 1
          or row.knob:find "^gate%." == 1
          or row.knob:find "^effect%." == 1,
        row.knob
      )
    end
    local solved = story:solve(
      { ["outcome.warm"] = 0.15 },
      { knobs = { "weight.door/enter" }, tolerance = 1e-4 }
    )
    assert.near(1.5, solved[1].to, 0.01)
  end)

  it("are unread where nothing leads", function()
    local options =
      { knobs = { "gate.d1c/z" }, metrics = { "outcome.warm" }, method = "sampled", trials = 50 }
    support.assert_holds({ owner = "dead", reason = "unread" }, case("story"):alignment(options)[1])
  end)

  it("change no outcome through a gate whose choice has a twin", function()
    local story = sandbox.story.load(changed(function(file)
      local choices = file.dialogue[2].choices
      choices[2] = choice("twin", "door", choices[1].effects, { "aff", "hui", ">=", 50 })
    end))
    for _, method in ipairs { "exact", "sampled" } do
      local moves = story:effects({ method = method, step = 20 }):where { knob = "gate.two/twin" }
      assert.equal(6, #moves)
      for _, row in ipairs(moves) do
        assert.equal(row.metric == "open.two/twin", row.delta ~= 0)
      end
    end
  end)
end)

describe("a player", function()
  local function played_by(player)
    return sandbox.story.load(gifts(), { players = { own = player } }):with { player = "own" }
  end

  it(
    "may court a character",
    function()
      assert.equal(1 / 2, warm_share(sandbox.story.load(gifts()):with { player = "court.hui" }))
    end
  )

  it("may be a function, and still be counted exactly", function()
    local story = played_by(function(option, state)
      if option.id == "gift" then return state.rude and 0 or 3 end
      return option.id ~= "leave" or state.hui < 70
    end)
    assert.equal(9 / 16, warm_share(story, "exact"))
    assert.near(9 / 16, warm_share(story, "sampled"), 0.06)
  end)

  it("gets a clear error for a wrong weight, name or call", function()
    local function problem(player) return support.error_of(warm_share, played_by(player)) end
    assert.matches(
      "the player own gave nothing for one/gift; expected a weight",
      problem(function() end)
    )
    assert.matches("gave %-1 for one/gift", problem(function() return -1 end))
    assert.matches(
      'unknown variable "hiu" %(did you mean "hui"',
      problem(function(_, state) return state.hiu end)
    )
    local story
    story = played_by(function() return warm_share(story) end)
    assert.matches("in the middle of a play", support.error_of(warm_share, story))
  end)
end)

describe("a story's tables", function()
  local story = sandbox.story.load(gifts())

  it("give shapes, curves, ranges and coverage", function()
    assert.same({ 0, 0.25, 0.25, 0.25, 0.25, 0 }, story:shapes():column "share")
    assert.same(
      { { 50, 40, 30 }, { 50, 60, 70 } },
      { story:curves():column "p5", story:curves():column "p95" }
    )
    assert.same(
      { var = "hui", min = 30, max = 70, minAtChoice = 30, maxAtChoice = 70 },
      story:ranges()[1]
    )
    assert.same({ 1, 1, 1, 1 / 8, 7 / 8 }, story:coverage():where({ kind = "node" }):column "share")
  end)

  it("show a play, and refuse a path that the story does not have", function()
    assert.same({ 50, 60, 70, 70 }, story:play({ 1, 1, 1 }):column "hui")
    assert.same({ "door/leave" }, story:play("2 1").summary.open)
    assert.equal(
      "path[2]: expected 1 to 2 (two/gift or two/snub), got 3",
      support.error_of(story.play, story, { 1, 3 })
    )
    assert.equal(
      "path[4]: the story has ended, in warm",
      support.error_of(story.play, story, "1 1 1 1")
    )
  end)

  it("look at the plays of the seeds given", function()
    for seed = 1, 8 do
      local final = story:sample({ metrics = "final.hui", seed = seed, trials = 1 })[1]["final.hui"]
      local range = story:ranges({ method = "sampled", seeds = { seed } })[1]
      assert.is_true(
        final == 50 and range.max - range.min == 10 or math.abs(final - 50) == range.max - range.min
      )
      assert.is_true(range.min <= final and final <= range.max)
    end
  end)

  it("are drawn with no signed zero, and with only the outcomes that there is room for", function()
    local wide = sandbox.story.load(changed(function(file, enter)
      enter.weight = 0.001
      for index = 1, 20 do
        table.insert(file.dialogue, { id = "n" .. index, ending = "e" .. index })
        table.insert(file.dialogue[3].choices, choice("c" .. index, "n" .. index))
      end
    end))
    local drawn = wide:effects():plot():text { columns = 200, rows = 60 }
    assert.matches("only 12 of 22 outcomes are drawn", drawn)
    assert.matches("≈0", drawn)
    assert.is_nil(drawn:find "−0%.0%f[%D]")
  end)

  it("are sampled when the states fit but counting them would not end", function()
    local flip =
      { choice("up", "a", { { "aff", "x", 1 } }), choice("down", "a", { { "aff", "x", -1 } }) }
    local file = { state = { vars = { x = 50 } }, dialogue = { { id = "a", choices = flip } } }
    local endless = sandbox.story.load(file, { budget = 1 }):with { stepCap = 1000000 }
    assert.matches(
      "more work than the budget of 1 MiB",
      endless:run({ metrics = "final.x", trials = 1 }).summary.fallback
    )
  end)

  it("work with no gates, no variables and no choices", function()
    local bare = sandbox.story.load { dialogue = { { id = "only", ending = "end" } } }
    assert.same({ outcome = "end", share = 1 }, bare:outcomes()[1])
    assert.same(
      { 0, 0, 0, 0 },
      { #bare:funnel(), #bare:effects(), #bare:findings(), #bare:curves() }
    )
    assert.equal(1000, bare:classic_gates().never_hit_permille)
  end)
end)

describe("a story's findings", function()
  local function found(file, options)
    local messages = {}
    for _, finding in ipairs(sandbox.story.load(file):findings(options)) do
      messages[finding.code .. " " .. finding.where] = finding.message
    end
    return messages
  end

  it("are none for the example", function() assert.same({}, found "config/story.json") end)

  it("tell a gate that is hit from one that is open, and proof from sampling", function()
    local path = "tests/data/story/hit_but_never_open.json"
    support.assert_holds(
      { hit = 1, visited = 1, open = 0, taken = 0 },
      sandbox.story.load(path):funnel()[1]
    )
    local proved =
      "no play gets through (proved): the best hui on arrival is 50, against the 60 needed"
    assert.same({ ["never-open door/confide"] = proved }, found(path))
    assert.matches(
      "not seen in 1,000 plays",
      found(path, { method = "sampled" })["never-open door/confide"]
    )
  end)

  it("ask a negated gate for a lower value", function()
    local file = changed(function(_, enter) enter.when = { "not", { "aff", "hui", ">=", 20 } } end)
    assert.equal(
      "no play gets through (proved): the best hui on arrival is 30, against the < 20 needed",
      found(file)["never-open door/enter"]
    )
    assert.is_nil(found(file)["satisfied-at-start door/enter"])
  end)

  it("name what nobody sees, and an ending that takes nearly all", function()
    local messages = found(changed(function(_, enter) enter.when[4] = 71 end))
    assert.equal("100% of plays end this way", messages["dominant-ending cold"])
    assert.equal("no play ends this way (proved)", messages["unreachable-ending warm"])
    assert.equal("no play gets here (proved)", messages["unreachable-node home"])
  end)

  it("name dead ends with a way there, free gates, missing endings and endless loops", function()
    assert.same(
      {
        ["dead-end door"] = "25% of plays are left with no choice here, soonest by snub > snub",
        ["satisfied-at-start door/enter"] = "hui starts at 50, and the test is >= 50",
        ["unfinished (no ending)"] = "75% of plays stop this way, soonest by gift > gift > enter",
      },
      found(changed(function(file, enter)
        enter.when[4], file.dialogue[3].choices[2], file.dialogue[4].ending, file.dialogue[5] =
          50, nil, true, nil
      end))
    )
    local loop = { dialogue = { { id = "a", choices = { choice("again", "a") } } } }
    assert.same(
      { ["step-cap (step cap)"] = "100% of plays are cut off while still going (stepCap is 64)" },
      found(loop)
    )
  end)
end)

describe("a wrong story", function()
  local function problem(change)
    return (
      support
        .error_of(sandbox.story.load, changed(change))
        :gsub('^dialogue%[3%]%.choices%[1%](.-) %(in "door"%)', "%1")
    )
  end
  local function condition(when)
    return problem(function(_, enter) enter.when = when end)
  end

  it("is refused with the place of an unknown name", function()
    assert.equal(
      '.goto: unknown node "hom" (did you mean "home"?)',
      problem(function(_, enter) enter["goto"] = "hom" end)
    )
    assert.equal(
      '.when[2]: unknown variable "yan"; it is not in state.vars',
      condition { "aff", "yan", ">=", 1 }
    )
    assert.equal(
      '.when[2][2]: unknown flag "key"; it is not in state.flags',
      condition { "not", { "flag", "key" } }
    )
    assert.matches('^%.when%[3%]: expected ">=", .* got "=>"', condition { "aff", "hui", "=>", 1 })
    assert.matches(
      '^state.start: unknown node "zero"',
      problem(function(file) file.state.start = "zero" end)
    )
  end)

  it("is refused for a malformed or too deep condition", function()
    assert.equal(
      ".when[4]: expected a whole number from 0 to 100, got 101",
      condition { "aff", "hui", ">=", 101 }
    )
    assert.equal(".when: expected 4 entries, got 3", condition { "aff", "hui", 60 })
    assert.equal(".when: expected 2 or more entries, got 1", condition { "and" })
    assert.matches(
      '^%.when: expected a condition, such as .* got "hui >= 60"',
      condition "hui >= 60"
    )
    local deep = { "flag", "rude" }
    for _ = 1, 5000 do
      deep = { "not", deep }
    end
    assert.matches("^%.when%[2%].*: nested more than 200 deep$", condition(deep))
  end)

  it("is refused for a repeated id or site", function()
    assert.matches(
      'two choices or endings have the site "door/enter"; rename one$',
      problem(
        function(file) file.endings = { { id = "warm" }, { id = "cold" }, { id = "door/enter" } } end
      )
    )
    assert.equal(
      'dialogue: "one" is listed twice, as entries 1 and 4',
      problem(function(file) file.dialogue[4].id = "one" end)
    )
    assert.equal(
      'dialogue[3].choices (in "door"): "leave" is listed twice, as entries 1 and 2',
      problem(function(_, enter) enter.id = "leave" end)
    )
  end)
end)

describe("a story's curves", function()
  it("refuse to be exact in their own name", function()
    local story = sandbox.story.load(gifts())
    local refusal = support.error_of(story.curves, story, { method = "exact" })
    assert.equal("curves needs single trials; leave out method", refusal)
  end)
end)
