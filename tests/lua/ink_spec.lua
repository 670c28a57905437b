local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local EXACT, null = { method = "exact" }, sandbox.null

local function load(name, options)
  return sandbox.story.load("tests/data/ink/" .. name .. ".ink.json", options)
end

local function from(knot, options)
  options = options or {}
  options.start = knot
  return load("faults", options)
end

local function shares(story, options)
  local all = {}
  for _, row in ipairs(story:outcomes(options or EXACT)) do
    all[row.outcome] = row.share > 0 and row.share or nil
  end
  return all
end

--- A compiled story whose top level is these items, written as JSON.
local function compiled(items, version)
  local document = '\u{FEFF}{"inkVersion":%s,"root":[[%s,null],"done",null]}'
  return support.file("story.json", document:format(version or 21, items))
end

local function printed(items) return sandbox.story.load(compiled(items)):play({})[1].text end

local ferry = sandbox.story.load "config/ferry.ink.json"

describe("playing ink", function()
  it("renders text, choices and tags", function()
    local play = load("threads"):play { 2, 4, 1 }
    assert.equal("You come in. It is warm. Left table.", play[1].text)
    assert.same({ "Buy a round", "Sing", "Go on" }, play:where({ kind = "chosen" }):column "text")
    assert.same({ step = 3, kind = "text", text = "La" }, play[#play - 2])
    assert.same({ step = 3, kind = "text", text = "la.", tags = "music" }, play[#play - 1])
    assert.equal("night", play.summary.outcome)
  end)

  it("prints values as inkjs does", function()
    local function value(items) return printed('"ev",' .. items .. ',"out","/ev"') end
    assert.equal("3", value '7,2,"/"')
    assert.equal("3.5", value '7,2.0,"/"')
    assert.equal("-4", value '-7,2,"/"')
    assert.equal("0.30000000000000004", value '0.1,0.2,"+"')
    assert.equal("1.2089258196146292e+24", value '2,80,"POW"')
    assert.equal("true", value '"str","^1","/str",1,"=="')
    assert.equal("a,2.0,b", printed '"^a,2.0,b"')
  end)

  it("glues lines, and reads version 20's tags", function()
    local play = sandbox.story.load(compiled('"^a ","\\n","<>","^ b",{"#":"t"},"\\n"', 20)):play {}
    assert.equal("a b\n# tags: t\n", play.summary.transcript)
  end)

  it("follows a path's draws, and takes the others from the seed", function()
    assert.equal(6, ferry:play("2 r5").summary.variables.coins)
    assert.equal(2, ferry:play({ 2, draws = { 4 } }).summary.variables.coins)
    local function roll(seed) return ferry:play({ 2 }, { seed = seed }).summary.transcript end
    assert.equal(roll(7), roll(7))
  end)

  it("says what is wrong with a path", function()
    assert.matches(
      '^path%[1%]: expected 1 to 5 %("Haul',
      support.error_of(ferry.play, ferry, { 6 })
    )
    local warnings, play = support.warnings_of(ferry.play, ferry, { 5, 1, 1 })
    assert.same({ "WARN path[3]: the story has already ended" }, warnings)
    assert.equal("stowaway", play.summary.outcome)
  end)
end)

describe("counting ink", function()
  --- Every play by brute force, with text on and no state dropped.
  local function enumerate(story, path, weight, totals)
    local summary = story:play(path).summary
    if summary.outcome or #path == story.knobs.stepCap then
      local outcome = summary.outcome or "(step cap)"
      totals[outcome] = (totals[outcome] or 0) + weight
      return totals
    end
    for option = 1, #summary.open do
      path[#path + 1] = option
      enumerate(story, path, weight / #summary.open, totals)
      path[#path] = nil
    end
    return totals
  end

  for name, cap in pairs { lists = 5, threads = 6 } do
    it("gives what every play of " .. name .. " gives", function()
      local story = load(name):with { stepCap = cap }
      local counted, played = shares(story), enumerate(story, {}, 1, {})
      assert.same(lists.keys(played), lists.keys(counted))
      for outcome, share in pairs(played) do
        assert.near(share, counted[outcome], 1e-12)
      end
    end)
  end

  it("agrees with sampling on dice and shuffles", function()
    local story, trials = load "dice", 20000
    local share = shares(story).lucky
    local sampled = shares(story, { method = "sampled", trials = trials }).lucky
    assert.near(share, sampled, 4 * math.sqrt(share * (1 - share) / trials))
  end)

  it("sums a loop of draws", function() assert.near(0.5, shares(from "reroll").won, 1e-9) end)

  it("keeps a loop finite, whatever it counts or prints", function()
    -- Three stays, then an even race between winning and leaving.
    assert.near(1 / 16, shares(from("hub", { budget = 1 })).won, 1e-9)
  end)

  it("samples a draw with too many options, and says so", function()
    local outcomes = from("lottery"):outcomes { trials = 4000 }
    assert.equal("sampled", outcomes.summary.method)
    assert.near(0.25, outcomes:where({ outcome = "won" })[1].share, 0.03)
  end)

  it("reports a dead end's share and the shortest way there", function()
    assert.near(7 / 24, shares(ferry)["(dead end)"], 1e-12)
    local witness = ferry:witnesses():where({ kind = "dead end" })[1]
    assert.same({ "gangway", "Buy a lantern > Go to the gangway" }, { witness.name, witness.route })
    assert.equal("gangway", ferry:play(witness.path).summary.deadEnd)
  end)

  it("has a witness that plays to each outcome, through draws and shuffles", function()
    for _, story in ipairs { ferry, load "dice", load "threads" } do
      for _, witness in ipairs(story:witnesses():where { kind = "outcome" }) do
        assert.equal(
          witness.path and witness.name,
          witness.path and story:play(witness.path).summary.outcome
        )
      end
    end
  end)

  it(
    "gives each variable's range",
    function() support.assert_holds({ var = "trust", min = -1, max = 2 }, ferry:ranges()[2]) end
  )

  it("lists the text that no play reaches", function()
    local unread = ferry:coverage():where { kind = "text" }
    assert.same({ "She lets you steer by the harbour light." }, unread:column "text")
    assert.equal(0, #ferry:with({ ["start.trust"] = 1 }):coverage():where { kind = "text" })
  end)
end)

describe("an ink gate", function()
  it("is a knob", function()
    assert.is_nil(shares(ferry).at_the_wheel)
    assert.is_true(shares(ferry:with { ["gate.gangway.0.c-2"] = 2 }).at_the_wheel > 0)
  end)

  it("needs no finding of its own in a knot that no play reaches", function()
    local story = sandbox.story.load("config/ferry.ink.json", { start = "crossing" })
    local codes = story:findings():column "code"
    assert.is_nil(lists.index_of(codes, "never-open"))
    assert.truthy(lists.index_of(codes, "unreachable-knot"))
  end)

  it("may be written either way round, and may guard text", function()
    local items = '"ev",3,{"VAR?":"x"},">","/ev",[{"->":".^.b","c":true},'
      .. '{"b":["^low",{"->":"0.6"},null]}],"nop"'
    local globals = '{"global decl":["ev",5,{"VAR=":"x"},"/ev","end",null]}'
    local document = ('{"inkVersion":21,"root":[[%s,null],"done",%s]}'):format(items, globals)
    local story = sandbox.story.load(support.file("gate.json", document))
    assert.same(
      { site = "0", var = "x", op = "<", n = 3, hit = 0, visited = 1, open = 0, text = "low" },
      story:funnel()[1]
    )
    assert.equal(1, story:with({ ["gate.0"] = 6 }):funnel()[1].open)
    assert.equal("low", story:with({ ["start.x"] = 2 }):play({})[1].text)
  end)
end)

describe("an EXTERNAL function", function()
  local function bound(luck) return from("outside", { externals = { luck = luck } }) end

  it("is its fallback in ink, or a Lua function", function()
    assert.same({ outside = 1 }, shares(from "outside"))
    assert.same({ won = 1 }, shares(bound(function(bonus) return 3 + bonus end)))
  end)

  it("may use math.random, which is then sampled", function()
    local outcomes = bound(function() return math.random(1, 8) end):outcomes { trials = 2000 }
    assert.equal("sampled", outcomes.summary.method)
    assert.near(0.5, outcomes:where({ outcome = "won" })[1].share, 0.05)
  end)

  it("passes its errors on", function()
    assert.matches("no luck", support.error_of(shares, bound(function() error "no luck" end)))
    assert.matches("luck gave a", support.error_of(shares, bound(function() return {} end)))
  end)

  it("is not misspelt in silence", function()
    local warnings = support.warnings_of(from, "outside", { externals = { luk = math.abs } })
    assert.same({ 'WARN externals.luk: the story never calls it (did you mean "luck"?)' }, warnings)
  end)

  it("leaves no finding about the fallback that it replaces", function()
    local unreached = bound(math.abs):findings():where({ code = "unreachable-knot" }):column "where"
    assert.truthy(lists.index_of(unreached, "hub"))
    assert.is_nil(lists.index_of(unreached, "luck"))
    assert.is_nil(lists.index_of(unreached, "(top level)"))
  end)

  it("must have one or the other", function()
    local message = support.error_of(sandbox.story.load, compiled '"ev",{"x()":"roll"},"/ev"')
    assert.matches("^story.json: nothing stands in for EXTERNAL roll; add", message)
  end)
end)

describe("ink that goes wrong", function()
  for knot, problem in pairs {
    recur = "functions, tunnels or threads call each other without end",
    burrow = "functions, tunnels or threads call each other without end",
    swell = "strings or lists grow without end",
    reroll_forever = "chance is drawn again and again without a choice",
  } do
    it("stops at " .. knot, function()
      assert.near(1, shares(from(knot))["(step cap)"], 1e-9)
      assert.equal(problem, from(knot):play({}).summary.problem)
    end)
  end

  it("finds an endless loop, and the way to it", function()
    local story = from "spin"
    assert.same({ spin = 0.5, ["(step cap)"] = 0.5 }, shares(story))
    assert.equal("the story loops without offering a choice", story:play({ 2 }).summary.problem)
  end)

  it("sees a loop repeat itself, so that any number of plays may meet it", function()
    local sampled = shares(from "circle", { method = "sampled", trials = 400 })
    assert.near(0.5, sampled["(step cap)"], 0.1)
  end)

  it("makes a fault an outcome and a finding", function()
    assert.same({ divide = 0.5, ["(error)"] = 0.5 }, shares(from "divide"))
    local finding = from("divide"):findings():where({ code = "story-error" })[1]
    assert.equal("divide", finding.where)
    assert.equal(
      "faults.ink:47: in 50% of plays, a number is divided by 0, soonest by Share",
      finding.message
    )
  end)

  it("finds the fault in each knot, even in text that counting passes over", function()
    local findings = from("mishaps"):findings():where { code = "story-error" }
    assert.same({ "divide", "mishaps", "stray" }, findings:column "where")
    assert.matches("a number is divided by 0, soonest by Count$", findings[2].message)
  end)

  it(
    "does not take a variable's starting string for unread text",
    function()
      assert.equal(0, #load("faults"):coverage():where { kind = "text", name = "global decl" })
    end
  )

  it("reuses its memory in a long play", function()
    local story = from("churn"):with { stepCap = 400 }
    local steps = story:run { method = "sampled", trials = 1, metrics = "steps" }
    assert.equal(400, steps.summary.steps)
  end)

  it("is refused with the place and the cause", function()
    for items, message in pairs {
      ['{"->":"nowhere"}'] = '0.0: the path "nowhere" leads nowhere',
      ['"^a","jump"'] = '0.1: expected ink\'s text, value or command, got "jump"',
      ['["^a"]'] = "0.0.0: expected null or an object to close the container",
      ['{"*":"0","flg":64}'] = "0.0: flg: expected 0 to 31, got 64",
      ['"ev","visit",10001,"seq"'] = "0.3: expected a shuffle of at most 10,000 lines",
      ['"thread"'] = "0.0: a thread needs a divert",
      ['"ev",{"list":{"a.b":1}}'] = '0.1: no LIST has "a.b"',
    } do
      assert.equal("story.json: " .. message, support.error_of(sandbox.story.load, compiled(items)))
    end
    assert.equal(
      "story.json: inkVersion: 22 is newer than this sandbox reads (18 to 21)",
      support.error_of(sandbox.story.load, compiled('"^a"', 22))
    )
    assert.matches('unknown knot "hubb" %(did you mean "hub"', support.error_of(from, "hubb"))
    assert.matches('did you mean "stray.far"', support.error_of(from, "stray.fra"))
    assert.matches('unknown knot "hub.0"', support.error_of(from, "hub.0"))
    assert.matches("greet takes arguments", support.error_of(from, "greet"))
  end)

  it("is refused with too many list items", function()
    local items = {}
    for value = 1, 20000 do
      items["i" .. value] = value
    end
    local document = { inkVersion = 21, root = { "done", null }, listDefs = { all = items } }
    local message = support.error_of(sandbox.story.load, document)
    assert.matches("listDefs: more than the limit of 20,000 lists and items$", message)
  end)

  it("is refused or played, whichever item is damaged", function()
    local document, slots = sandbox.load "tests/data/ink/threads.ink.json", {}
    local function collect(node)
      for key, value in pairs(node) do
        slots[#slots + 1] = { node, key, value }
        if type(value) == "table" then collect(value) end
      end
    end
    collect(document.root)
    math.randomseed(1)
    for _ = 1, 40 do
      local node, key, value = table.unpack(slots[math.random(#slots)])
      local other = slots[math.random(#slots)][3]
      node[key] = type(other) == "table" and other[1] and null or other
      local is_loaded, story = pcall(sandbox.story.load, document)
      if is_loaded then
        assert.is_true(#story:with({ stepCap = 4 }):outcomes() > 0)
      else
        assert.matches("ink_spec.lua:%d+: [^\n]*$", story)
        assert.no.matches("attempt to", story)
      end
      node[key] = value
    end
  end)
end)

describe("an ink gate under not", function()
  local AT_LEAST_10, ALWAYS = '{"VAR?":"a"},10,">="', "true"
  local CHOICE = [[["ev","str","^x","/str",%s,"/ev",{"*":"0.c-0","flg":21},
    "ev","str","^y","/str","/ev",{"*":"0.c-1","flg":20},
    {"c-0":["end",{"#f":5}],"c-1":["ev",0,{"VAR=":"a","re":true},"/ev","end",{"#f":5}]}] ]]
  local TEXT = [[["ev",%s,"/ev",[{"->":".^.b","c":true},{"b":["^x",{"->":"0.8"},null]}],
    "nop","end",null] ]]

  local function findings(start, shape, ...)
    local file = [[{"inkVersion":21,"listDefs":{},
      "root":[%s,"done",{"global decl":["ev",%d,{"VAR=":"a"},"/ev","end",null]}]}]]
    local json = file:format(shape:format(table.concat({ ... }, ",")), start)
    return sandbox.story.load(support.file("n.json", json)):findings()
  end

  it("is asked for a lower value, however deep it lies", function()
    for _, found in ipairs {
      findings(50, CHOICE, AT_LEAST_10, '"!"'),
      findings(50, CHOICE, AT_LEAST_10, ALWAYS, '"&&","!"'),
    } do
      assert.same({ "never-open" }, found:column "code")
      assert.matches("is 50, against the < 10 needed$", found[1].message)
      assert.matches("^bring the threshold within reach", found[1].remedy)
    end
  end)

  it("is told from one under two, or beside one", function()
    local free = { "satisfied-at-start" }
    assert.same(free, findings(50, CHOICE, AT_LEAST_10, '"!","!"'):column "code")
    assert.same(free, findings(50, CHOICE, AT_LEAST_10, 'false,"!","&&"'):column "code")
  end)

  it(
    "is not shut when its text always shows",
    function() assert.equal(0, #findings(0, TEXT, AT_LEAST_10, '"!"')) end
  )
end)

describe("an ink ending that no play reaches", function()
  it("is reported once", function()
    local found = sandbox.story.load("config/ferry.ink.json"):findings()
    local about = found:where(function(row) return row.message:find "at_the_wheel" end)
    assert.same({ "never-open" }, about:column "code")
    assert.equal(0, #found:where { where = "at_the_wheel" })
  end)
end)
