-- Rules that are wrong, or too large to count, get a message with their line.
local games = require "tests.support.games"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

--- A game whose step is this code, from line 2 of rules.lua. `outside` is a local of the script.
local function game(code, more)
  local source = "local outside = 0\nreturn function(state, knobs, rng, play) %s end"
  local step = assert(load(source:format(code), "@rules.lua"))()
  return sandbox.game(lists.merge({ start = function() return { n = 0 } end, step = step }, more))
end

local function assert_refused(pattern, model, options)
  local failure = support.failure_of(model.run, model, options)
  assert.is_true(failure:is_refusal())
  assert.equal("rules.lua:2", failure.place)
  assert.matches(pattern, failure.cause)
end

local PLAYED = { payoff = "win" }

describe("a game is refused", function()
  it("with anything but plain values in its state, counted or sampled", function()
    for code, pattern in pairs {
      ["state.hand = { print }"] = "^state.hand%[1%] is a function",
      ["state[{}] = 1"] = "^state has a table as a key",
      ["state.unit = setmetatable({}, {})"] = "^state.unit has a metatable",
      ["state.a = {} state.b = state.a"] = "^state.a and state.b are the same table",
      ["state.a = state"] = "^state.a.a.* holds itself",
    } do
      assert_refused(pattern, game(code))
      assert_refused(pattern, game(code), { method = "sampled" })
    end
    assert_refused(
      "^state.f is",
      game "state.n = state.n + 1 if state.n == 500 then state.f = print end"
    )
  end)

  it("with state kept outside, which it names", function()
    local pattern = "outside the state: outside;"
    assert_refused(
      pattern,
      game "outside = outside + rng:int(1, 3) if outside > 9 then return {} end"
    )
    assert_refused(pattern, game "outside = outside + 1 return { plays = outside }")
  end)

  it("with a wrong call on play", function()
    assert_refused("no options", game("play:choose {}", PLAYED))
    assert_refused("no player 2", game("play:choose({ 1 }, 2)", PLAYED))
    assert_refused("needs a player", game "play:choose { 1 }")
    assert_refused("colon", game("play.choose { 1 }", PLAYED))
    assert_refused("a name and a number", game 'play:add("gold")')
    assert_refused("counts steps by itself", game 'play:add("steps", 1)')
    assert_refused("10,000 choices", game("while true do play:choose { 1 } end", PLAYED))
  end)

  it("with a play that is used after its step", function()
    local kept
    local model = game("", {
      step = function(_, _, _, play)
        kept = play
        return {}
      end,
    })
    support.warnings_of(model.run, model)
    assert.matches("only while its step runs", support.error_of(kept.add, kept, "gold", 1))
  end)

  it("with a wrong result", function()
    assert_refused("step returned true", game "return true")
    assert_refused("step returned steps", game "return { steps = 1 }")
    assert_refused("{ won = true }.* payoff win", game("return { won = true }", PLAYED))
  end)

  it("with a strategy's illegal answer", function()
    local fold = assert(load('\nreturn function() return "fold" end', "@rules.lua"))()
    local pig = games.pig({ strategies = { fold = fold } }):with { goal = 10, player2 = "fold" }
    assert_refused('fold returned "fold".*"roll" or "hold"', pig)
  end)

  it(
    "with too many dice",
    function() assert_refused("at most", game 'rng:roll "1000000d1000000"') end
  )

  it("with best against search", function()
    local pig = games.pig():with { player2 = "search" }
    assert.matches('player1 = "search"', support.error_of(pig.run, pig))
  end)

  it("with a wrong declaration", function()
    for pattern, more in pairs {
      ["^payoff: expected"] = { players = 2 },
      ["a list of 3 metrics"] = { players = 3, payoff = "win" },
      ["^start: expected"] = { start = {} },
      ["has the knob thinking"] = { payoff = "win", knobs = { thinking = 1 } },
      ['"best" is taken'] = { strategies = { best = print } },
    } do
      assert.matches(pattern, support.failure_of(game, "", more).cause)
    end
  end)
end)

describe("a game that cannot be counted", function()
  for name, case in pairs {
    ["a counter"] = {
      "state.n = state.n + 1 if rng:chance(0.2) then %s end",
      "rules.lua:2 .*state%.n",
    },
    ["a counter that seldom runs"] = {
      "state.n = state.n + 1 if rng:chance(0.999) then %s end",
      "state%.n",
    },
    ["a real draw"] = { "if rng:float() < 0.5 then %s end", "rules.lua:2 .*rng:float" },
    ["too many states"] = {
      "state.n = (state.n * 4 + rng:int(0, 3)) %% 1e5 if rng:chance(0.5) then %s end",
      "1 MiB",
    },
  } do
    it("for " .. name .. " is sampled, unless it needs best play", function()
      local code, pattern = case[1]:format "return { win = true }", case[2]
      local limits = { budget = 1, step_cap = 2000 }
      local model = game(code, limits)
      local summary = select(2, support.warnings_of(model.run, model, { trials = 10 })).summary
      assert.equal("sampled", summary.method)
      assert.matches(pattern, summary.fallback)
      assert.matches(pattern, support.error_of(model.run, model, { method = "exact" }))
      assert_refused(pattern .. '.*player1 to "search"', game(code, lists.merge(limits, PLAYED)))
    end)
  end
end)

describe("a game gets a warning", function()
  local function warnings(model, options)
    local lines, result = support.warnings_of(model.run, model, options)
    assert.equal(1, #lines)
    return lines[1], result.summary
  end

  it("if it never ends", function()
    for _, method in ipairs { "exact", "sampled" } do
      local model = game("state.n = rng:int(1, 3)", { step_cap = 100 })
      local line, summary = warnings(model, { method = method, trials = 20 })
      assert.matches("^WARN rules.lua:2: no play", line)
      assert.equal(1, summary.unfinished)
    end
    local searched = game("play:choose { 1, 2 }", { payoff = "win", step_cap = 100 })
    assert_refused("search has nothing to go by", searched:with { player1 = "search" })
  end)

  it(
    "if it changes something outside its state to no visible effect",
    function()
      assert.matches(
        "rules.lua:2: the rules change outside,",
        (warnings(game "outside = outside + 1 return {}"))
      )
    end
  )
end)
