local games = require "tests.support.games"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local RANDOM = { player1 = "random", player2 = "random" }
local SEARCH = { player1 = "search", player2 = "search" }

local function game(step, more)
  return sandbox.game(lists.merge({ start = function() return { n = 0 } end, step = step }, more))
end

local function rows(frame)
  return lists.map(frame, function(row) return lists.merge(row) end)
end

local function column(frame, name) return lists.pluck(rows(frame), name) end

local function assert_holds_truth(truth, row)
  local margin = (row.high - row.low) -- about four standard errors
  assert.near(truth, row.mean, margin, row.metric)
end

--- Pig as a few lines of value iteration: the first player's chance under best play.
local function pig_by_hand(goal)
  local known = {}
  local function wins(mine, theirs, pot)
    return mine + pot >= goal and 1 or known[(mine * goal + theirs) * goal + pot] or 0.5
  end
  for _ = 1, 60 do
    for key = goal ^ 3 - 1, 0, -1 do
      local mine, theirs, pot = key // goal ^ 2, key // goal % goal, key % goal
      if mine + pot < goal then
        local roll = 1 - wins(theirs, mine, 0)
        for die = 2, 6 do
          roll = roll + wins(mine, theirs, pot + die)
        end
        known[key] = math.max(roll / 6, pot > 0 and 1 - wins(theirs, mine + pot, 0) or 0)
      end
    end
  end
  return wins(0, 0, 0)
end

describe("known games", function()
  it("a duel of 60 health, and Risk to the last army (icepool 2.2.2)", function()
    local duel = games.duel():run().summary
    assert.equal("exact", duel.method)
    assert.near(0.5844065977, duel.win, 5e-11)
    assert.near(0.5675928721, games.risk():run().summary.win, 5e-11)
    assert.near(0.6761136326, games.risk():with({ armies = 30 }):run().summary.win, 5e-11)
  end)

  it("noughts and crosses is a draw, and at random the first player wins 737 in 1,260", function()
    assert.equal(1, games.noughts():run().summary["winner.nobody"])
    assert.near(737 / 1260, games.noughts():with(RANDOM):run().summary["winner.first"], 1e-15)
  end)

  it(
    "a small Pig has the value that value iteration gives",
    function()
      assert.near(pig_by_hand(16), games.pig():with({ goal = 16 }):run().summary.win, 1e-12)
    end
  )

  it("a 5% reward with a pity of 20 and a 50/50 takes 19.245422 pulls, at worst 40", function()
    local gacha = game(function(state, _, rng)
      state.n = state.n + 1
      if state.n < 20 and not rng:chance(0.05) then return end
      if state.is_sure or rng:chance(0.5) then return {} end
      state.n, state.is_sure = 0, true
    end)
    local summary = gacha:run({ metrics = { "steps", "steps.p100" } }).summary
    assert.near(19.245422, summary.steps, 5e-7)
    assert.equal(40, summary["steps.p100"])
  end)
end)

describe("loops", function()
  it("are solved exactly, however seldom a play leaves them", function()
    local wait = game(function(_, _, rng) return rng:chance(1e-12) and {} end)
    assert.near(1, wait:run().summary.steps / 1e12, 1e-12)
    local ruin = game(function(state, _, rng)
      state.n = state.n + rng:pick { -1, 1 }
      if state.n == -500 or state.n == 1500 then return { win = state.n > 0 } end
    end)
    local summary = ruin:run().summary
    assert.near(0.25, summary.win, 1e-12)
    assert.near(500 * 1500, summary.steps, 1e-5)
  end)

  it("are solved when they are large and tangled", function()
    local function walk(size, exit)
      return game(function(state, _, rng)
        if rng:chance(exit) then return { is_low = state.n < size // 2 } end
        state.n = (3 * state.n + rng:int(0, 2)) % size
      end):run().summary
    end
    local summary = walk(5000, 0.1)
    assert.equal("exact", summary.method)
    assert.near(10, summary.steps, 1e-12)
    assert.near(1e9, walk(200, 1e-9).steps, 1e-3)
  end)

  it("are played for ever only by a player who gains by it", function()
    local function stubborn(score, more)
      return game(function(_, _, _, play)
        if play:choose { "wait", "end" } == "end" then return { score = score } end
      end, lists.merge({ payoff = "score" }, more)):run().summary
    end
    support.assert_holds({ score = 0, unfinished = 1 }, stubborn(-1))
    support.assert_holds({ score = 0, unfinished = 0, steps = 1 }, stubborn(0))
    support.assert_holds({ score = -1, unfinished = 0 }, stubborn(-1, { endless = -2 }))
    support.assert_holds({ score = 0.5, unfinished = 1 }, stubborn(false, { players = 2 }))
  end)

  it("are avoided if they cost, and refused if they pay without limit", function()
    local function market(price)
      return game(function(state, _, _, play)
        local move = play:choose(state.n == 0 and { "buy", "quit" } or { "sell" })
        if move == "quit" then return { gold = 5 } end
        play:add("gold", move == "buy" and -price or 3)
        state.n = 1 - state.n
      end, { payoff = "gold" })
    end
    support.assert_holds({ gold = 5, steps = 1 }, market(4):run().summary)
    support.assert_holds({ gold = 5, steps = 1 }, market(3):run().summary)
    local message = support.error_of(market(2).run, market(2))
    assert.matches("gold rises without limit.*{ n = 0 }.*takes buy.*{ n = 1 }.*takes sell", message)
  end)

  it("are left by a player who wants few steps", function()
    local maze = game(function(state, _, rng, play)
      state.n = play:choose { "back", "on" } == "on" and state.n + rng:int(0, 1) or 0
      if state.n == 100 then return {} end
    end, { payoff = "steps", better = "lower" })
    assert.near(200, maze:run().summary.steps, 1e-9)
  end)
end)

describe("a state", function()
  it("may hold any plain values, in tables that come and go", function()
    local function step(state, _, rng)
      local turn = state.n
      state.n, state.bag = turn + 1, state.bag or {}
      local item = rng:pick { -1 << 40, 0.5, "剑", false, ("long"):rep(20), { deep = { turn } } }
      state.bag[rng:pick { 1, "key", 2.5, true }] = item
      if rng:chance(0.25) then
        state.bag, state.old = nil, state.bag
      end
    end
    local plain = sandbox.model {
      run = function(knobs, rng)
        local state = { n = 0 }
        step(state, knobs, rng)
        step(state, knobs, rng)
        return { size = #sandbox.inspect(state) }
      end,
    }
    local short = game(function(state, knobs, rng)
      step(state, knobs, rng)
      if state.n == 2 then return { size = #sandbox.inspect(state) } end
    end)
    local expected = plain:run { method = "exact" }
    assert.near(expected.summary.size, short:run().summary.size, 1e-9)
  end)

  it("leaves alone the tables that the rules put in it", function()
    local first, kit = { n = 0 }, { arrows = 3 }
    local archer = game(function(state, _, rng)
      state.n, state.kit = state.n + rng:int(1, 2), state.n % 2 == 0 and kit or { arrows = state.n }
      if state.n > 5 then return { arrows = state.kit.arrows } end
    end, { start = function() return first end })
    assert_holds_truth(archer:run().summary.arrows, archer:run({ method = "sampled" })[1])
    assert.same({ { n = 0 }, { arrows = 3 } }, { first, kit })
  end)

  it("may be dealt by start", function()
    local dealt = game(function(state) return { n = state.n } end, {
      start = function(_, rng) return { n = rng:roll "2d6" } end,
    })
    support.assert_holds({ steps = 1, method = "exact" }, dealt:run().summary)
    assert.near(7, dealt:run().summary.n, 1e-14)
  end)
end)

describe("the metrics of a game", function()
  local chest = game(function(state, _, rng, play)
    state.n = state.n + 1
    if rng:chance(0.02) then play:add("gems", 10) end
    if state.n == 3 then
      return { gems = 1, loot = rng:pick { "axe", "bow" }, has = { key = true } }
    end
  end)

  it("may be text, keyed, added to and returned", function()
    local summary = chest:run().summary
    assert.near(1.6, summary.gems, 1e-14)
    assert.near(0.5, summary["loot.axe"], 1e-14)
    assert.equal(1, summary["has.key"])
  end)

  it("have exact distributions, though no state holds the total", function()
    local gems = chest:distribution "gems"
    assert.same({ 1, 11, 21, 31 }, column(gems, "value"))
    assert.near(3 * 0.02 ^ 2 * 0.98, gems[3].share, 1e-16)
    local steps = game(function(_, _, rng) return rng:chance(0.1) and {} end):distribution "steps"
    assert.equal("exact", steps.summary.method)
    assert.near(0.1 * 0.9 ^ 99, steps[100].share, 1e-18)
    assert.equal(44, steps.summary.p99)
  end)

  it("are 0 in a play that adds nothing, with any number of jobs", function()
    local rare = game(function(_, _, rng, play)
      if rng:chance(0.001) then play:add("gems", 1) end
      return {}
    end)
    local function sampled(jobs, metrics)
      local options = { method = "sampled", trials = 60000, metrics = metrics }
      return support
        .with_settings({ jobs = jobs }, rare.run, rare, options)
        :where({ metric = "gems" })[1]
    end
    assert.equal(60000, sampled(1).trials)
    assert.same(sampled(1), sampled(2, { "gems" }))
  end)
end)

describe("the players of a game", function()
  local pig = games.pig():with { goal = 20 }

  it("reply best to a strategy", function()
    local longer = pig:with { goal = 30 }
    local even = longer:run().summary.win
    assert.is_true(longer:with({ player2 = "hold20" }):run().summary.win > even + 1e-3)
    assert.is_true(longer:with({ player1 = "hold20" }):run().summary.win < even - 1e-3)
  end)

  it("search from about as well as random to nearly as well as best", function()
    local function exact(player)
      return pig:with({ player1 = player, player2 = "random" }):run().summary.win
    end
    local seated = pig:with { player1 = "search", player2 = "random" }
    local wins = seated:sweep({ thinking = { 1, 8, 128 } }, { trials = 300, metrics = { "win" } })
    assert.is_true(wins[1].winLow < exact "random" and exact "random" < wins[1].winHigh)
    assert.is_true(wins[1].win < wins[2].win and wins[2].win < wins[3].win)
    assert.is_true(wins[1].winHigh < wins[3].winLow and exact "best" < wins[3].winHigh + 0.02)
  end)

  it("know the draws so far when they search, and none that are still to come", function()
    local guess = game(function(state, _, rng, play)
      local luck = rng:stream "cards"
      local seen = luck:int(1, 2)
      play:add("knew", play:choose { 1, 2 } == seen)
      play:add("foresaw", play:choose { 1, 2 } == luck:int(1, 2))
      state.n = state.n + 1
      if state.n == 2 then return {} end
    end, { payoff = "knew" })
    assert.equal(
      2,
      guess:with({ player1 = "search", thinking = 100 }):run({ trials = 40 }).summary.knew
    )
    local seer = game(
      function(_, _, rng, play)
        return { win = play:choose { 1, 2 } == rng:stream("cards"):int(1, 2) }
      end,
      { payoff = "win" }
    )
    assert_holds_truth(
      0.5,
      seer:with({ player1 = "search", thinking = 10 }):run({ trials = 300 })[1]
    )
  end)

  it("may be three, each with a payoff of their own", function()
    local nim = game(function(state, _, _, play)
      local me = state.mover or 1
      state.n, state.mover = state.n + play:choose({ 1, 2 }, me), me % 3 + 1
      if state.n >= 3 then return { winner = ({ "a", "b", "c" })[me] } end
    end, { payoff = { "winner.a", "winner.b", "winner.c" } })
    assert.equal(1, nim:run({ trials = 20 }).summary["winner.b"])
    local alone = nim:with { player1 = "random", player2 = "best", player3 = "random" }
    support.assert_holds({ method = "exact", ["winner.b"] = 1 }, alone:run().summary)
  end)

  it("are left alone by experiments that move every knob", function()
    assert.same(
      { "goal", "headStart" },
      lists.distinct(column(pig:with({ goal = 10 }):perturb(), "knob"))
    )
    local owners = pig:with({ goal = 10 }):alignment { metrics = { "win" } }
    assert.same({ "goal", "headStart" }, column(owners, "knob"))
  end)

  it("are made as even as they can be by solve", function()
    local starts = pig:sweep({ headStart = sandbox.range(0, 12) }, { metrics = { "win" } })
    local fairest = lists.best(starts, function(row) return -math.abs(row.win - 0.5) end)
    assert.equal(fairest.headStart, pig:solve({ win = 0.5 }, { knobs = { "headStart" } })[1].to)
  end)
end)

describe("the methods of a game", function()
  local pig = games.pig():with { goal = 20 }
  local bet = game(function(_, _, rng, play)
    local move = play:choose { "safe", "bold", "poor" }
    return { gold = ({ safe = 3, bold = rng:int(0, 8), poor = 1 })[move] }
  end, { payoff = "gold" })

  it("advise: gives each option's worth", function()
    local advice = bet:advise()
    assert.same({ "safe", "bold", "poor" }, column(advice, "option"))
    assert.same({ false, true, false }, column(advice, "best"))
    assert.near(4, advice[2].value, 1e-14)
    local corner = { board = { 1 }, mover = 2 }
    assert.same({ 5 }, column(games.noughts():advise(corner):where { value = 0 }, "option"))
    local threat = { board = { 1, 1, [5] = 2 }, mover = 2 }
    assert.equal(3, games.noughts():with(SEARCH):advise(threat):where({ best = true })[1].option)
  end)

  it("choices: counts the options, and prices a ban", function()
    local choices = bet:choices()
    assert.same({ "player", "option", "offered", "taken", "loss" }, choices:names())
    for index, expected in ipairs { { 0, 0 }, { 1, 1 }, { 0, 0 } } do
      assert.near(expected[1], choices[index].taken, 1e-14)
      assert.near(expected[2], choices[index].loss, 1e-14)
    end
    local at_random = bet:with({ player1 = "random" }):choices()
    assert.near(1 / 3, at_random[3].taken, 1e-14)
    assert.near(8 / 3 - 3.5, at_random[3].loss, 1e-14)
    local searched = bet:with({ player1 = "search" }):choices({ trials = 100 })[3]
    assert.is_true(searched.taken == 0 and searched.lossLow <= 0 and searched.lossHigh >= 0)
  end)

  it("play: shows the trial that sample counts", function()
    for _, seats in ipairs { {}, RANDOM, lists.merge(SEARCH, { thinking = 5 }) } do
      local seated = pig:with(seats)
      local trial, played =
        seated:sample({ seed = 5, first = 3, trials = 1 })[1], seated:play { seed = 5, first = 3 }
      assert.equal(trial.steps, #played)
      assert.equal(trial.win, played.summary.win)
      assert.same(
        { step = 1, mover = 1, pot = 0, ["score[1]"] = 0, ["score[2]"] = 0 },
        rows(played)[1]
      )
    end
  end)

  it("findings: sees each kind of fault, and none in a sound game", function()
    local function codes(model)
      return lists.map(model:findings(), function(row) return row.code .. " " .. row.where end)
    end
    assert.same({ "never-worth-taking safe", "never-worth-taking poor" }, codes(bet))
    assert.same({ "never-worth-taking hold", "seat-advantage player1" }, codes(pig))
    assert.same({}, codes(games.noughts()))
    local coin = game(
      function(_, _, rng, play) return { win = play:choose { 1, 2 } == rng:int(1, 2) } end,
      { payoff = "win" }
    )
    assert.same({ "luck-over-skill game" }, codes(coin))
    local waits = game(function(_, _, _, play)
      if play:choose({ "go", "wait" }, 2) == "go" then return { win = true } end
    end, { players = 2, payoff = "win" })
    assert.is_truthy(lists.index_of(codes(waits), "stall player2"))
  end)
end)

describe("advice on a choice that follows a draw", function()
  local reroll = game(function(state, _, rng, play)
    local die = rng:roll "1d6"
    if state.n == 2 or play:choose { "keep", "reroll" } == "keep" then return { score = die } end
    state.n = state.n + 1
  end, { payoff = "score" })

  local function values(model, draws, state)
    return lists.map(
      model:advise(state, { draws = draws }),
      function(row) return math.floor(row.value * 1e9 + 0.5) / 1e9 end
    )
  end

  it("is a mean over the draws, and says how to ask about one", function()
    assert.same({ 3.5, 4.25 }, values(reroll))
    assert.matches("means over them.*draws = ", reroll:advise():about().note)
  end)

  it("is for the given draws, and later ones still fall freely", function()
    assert.same({ 5, 4.25 }, values(reroll, { 5 }))
    assert.same({ 4, 3.5 }, values(reroll, { 4 }, { n = 1 }))
    assert.same({ false, true }, reroll:advise(nil, { draws = { 4 } }):column "best")
    assert.not_matches("draws", reroll:advise(nil, { draws = { 4 } }):about().note)
  end)

  it("by search says that it is for one fall, unless that is given", function()
    local searched = reroll:with { player1 = "search" }
    assert.matches("the way they fell in one play", searched:advise():about().note)
    local advice = searched:advise(nil, { draws = { 6 } })
    assert.same({ 6, true }, { advice[1].value, advice[1].best })
    assert.not_matches("draws", advice:about().note)
  end)

  it("takes every kind of draw, from start and from earlier steps", function()
    local mixed = game(function(state, _, rng, play)
      if not state.hand then
        state.hand = rng:stream("cards"):draw({ gold = 2, lead = 2 }, 2)
        return
      end
      local bonus = rng:chance(1e-6) and rng:weighted { 1, 1 } * rng:pick { 10, 20 } or 0
      local offers =
        { state.n, state.hand.lead, rng:dice(2, 6)[1], bonus, rng:shuffle({ 7, 8 })[1] }
      return { score = offers[play:choose { 1, 2, 3, 4, 5 }] }
    end, { payoff = "score", start = function(_, rng) return { n = rng:int(1, 9) } end })
    local draws = { 9, { gold = 2 }, true, 2, 20, { 3, 5 }, { 8, 7 } }
    assert.same({ 9, 0, 5, 40, 8 }, values(mixed, draws))
    assert.same({ 9, 0, 5, 0, 7.5 }, values(mixed, { 9, { gold = 2 }, false, { 3, 5 } }))
    for index, wrong in ipairs { 10, { gold = 1 }, 1, 3, 30, { 3, 7 }, { 8, 8 } } do
      local problem = support.error_of(values, mixed, lists.merge(draws, { [index] = wrong }))
      assert.matches(("draws%%[%d%%] is .* cannot give"):format(index), problem)
    end
  end)

  it("refuses more draws than come before the choice", function()
    local problem = support.error_of(values, reroll, { 5, 6 })
    assert.matches("draws has 2 values, but the choice comes after 1 draw", problem)
    assert.matches("draws: expected a list", support.error_of(values, reroll, 5))
  end)
end)
