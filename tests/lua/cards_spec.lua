local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local PARAMS =
  { playerHp = 20, enemyHp = 30, enemyAttack = 4, energyMax = 3, handSize = 5, turnLimit = 10 }

local function game(deck, params, options)
  return sandbox.cards.load({ params = lists.merge(PARAMS, params), deck = deck }, options)
end

local function means(fight) return fight:run({ trials = 20 }).summary end

local function with_strategy(strategy, deck)
  deck = deck or { { id = "hit", count = 5, cost = 1, damage = 4 } }
  return game(deck, nil, { strategies = { own = strategy } }):with { strategy = "own" }
end

local example, study = sandbox.cards.load_study("config/cards.json", "config/alignment.json")

describe("a card fight", function()
  -- The references are means of 20,000 fights too. Where outcomes vary most, two such means differ
  -- with an sd of 4.6, so that working point gets more fights rather than more room.
  it("matches the reference means", function()
    for _, case in ipairs {
      { {}, 800, 998 },
      { { enemyHp = 80 }, 622, 705, trials = 100000 },
      { { energyMax = 4 }, 1000, 1000 },
      { { enemyAttack = 10 }, 794, 987 },
    } do
      local options = { trials = case.trials or 20000, metrics = study.components }
      local found = example:with(case[1]):run(options).summary
      assert.near(case[2], found.autonomy, 10)
      assert.near(case[3], found.competence, 10)
    end
  end)

  it("matches arithmetic with one kind of card, under every built-in strategy", function()
    local fight = game { { id = "hit", count = 5, cost = 1, damage = 4, block = 1 } }
    for _, strategy in ipairs { "random", "mostDamage", "mostBlock" } do
      support.assert_holds({
        win = 1,
        turns = 3, -- 12, 12 and the last 6
        hpLeft = 18,
        damage = 30,
        cardsPlayed = 8,
        distinctCards = 1,
        wastedEnergy = 0,
        bestTurn = 12,
        competence = 1000,
        autonomy = 1000,
        relatedness = sandbox.null,
      }, means(fight:with { strategy = strategy }))
    end
  end)

  it("deals what there is when the hand is larger than the deck", function()
    local fight = game { { id = "hit", cost = 1, damage = 4 } }
    local lost = { win = 0, turns = 5, hpLeft = 0, damage = 20, wastedEnergy = 10, autonomy = 0 }
    support.assert_holds(lost, means(fight))
    support.assert_holds({ win = 1, turns = 8, hpLeft = 1 }, means(fight:with { playerHp = 29 }))
    local late = fight:with { playerHp = 99, turnLimit = 7 }
    support.assert_holds({ win = 0, turns = 7, hpLeft = 71 }, means(late))
    support.assert_holds({ damage = 0, autonomy = 0 }, means(fight:with { ["hit.count"] = 0 }))
  end)

  it("lets the ally strike, with the turn's rally, before the enemy does", function()
    local fight = game { { id = "cry", cost = 1, damage = 4, rally = 5 } }
    support.assert_holds({ damage = 20, relatedness = sandbox.null }, means(fight))
    local helped = { win = 1, turns = 3, hpLeft = 12, bestTurn = 10, relatedness = 600 }
    support.assert_holds(helped, means(fight:with { allyAttack = 1 }))
  end)

  it("ends an endless chain of free cards after 100 plays; a card cannot draw itself", function()
    local fight = game { { id = "loop", count = 2, cost = 0, draw = 1 } }
    support.assert_holds({ turns = 5, cardsPlayed = 500 }, means(fight))
    assert.equal(5, means(fight:with { ["loop.count"] = 1 }).cardsPlayed)
  end)

  it("counts a card as viable only if playing it first wins", function()
    local fight = game({
      { id = "kill", cost = 3, damage = 30 },
      { id = "free", cost = 0 },
      { id = "waste", count = 3, cost = 1 },
      { id = "dear", cost = 4, damage = 99 },
    }, { handSize = 6, turnLimit = 1 })
    assert.equal(333, means(fight).autonomy)
    assert.equal(166, means(fight:with { ["free.allowed"] = false }).autonomy)
  end)

  it("loses when a pattern runs out, even one that never ends a turn", function()
    local short = with_strategy { pattern = { "p0", "p9", "e" }, turns = 2 }
    support.assert_holds({ win = 0, turns = 2, damage = 8, hpLeft = 12 }, means(short))
    assert.equal("lost as the pattern ran out", short:replay().summary.ending)
    support.assert_holds(
      { turns = 1, damage = 12, hpLeft = 20 },
      means(with_strategy { pattern = { "p0" } })
    )
  end)

  it("replays the very fight that experiments play", function()
    local fight = example:with { enemyHp = 80, allyAttack = 1, strategy = "random" }
    for _, row in ipairs(fight:sample { seed = 9, trials = 5 }) do
      local turns = fight:replay { seed = 9, trial = row.trial }
      local damage, played = 0, 0
      for _, turn in ipairs(turns) do
        damage = damage + turn.dealt + turn.ally
        played = played + select(2, turn.plays:gsub("%S+", ""))
      end
      local found = { #turns, turns[#turns].playerHp, damage, played }
      assert.same({ row.turns, row.hpLeft, row.damage, row.cardsPlayed }, found)
    end
  end)
end)

describe("a strategy in Lua", function()
  local function load(choose)
    local fight = sandbox.cards.load("config/cards.json", { strategies = { own = choose } })
    return fight:with { strategy = "own", enemyAttack = 14 }
  end
  local function rows(fight) return support.saved(fight:sample { trials = 30 }, "rows.csv") end

  it("can play exactly as a built-in one does, whatever dice it throws", function()
    local fight = load(function(state, rng)
      rng:int(1, math.random(6))
      table.sort(
        state.hand,
        function(a, b) return a.damage * 10 - a.cost > b.damage * 10 - b.cost end
      )
      for position, card in ipairs(state.hand) do
        if card.playable then return state.turn % 2 == 0 and card or position end
      end
    end)
    assert.equal(rows(fight:with { strategy = "mostDamage" }), rows(fight))
  end)

  it("has dice of its own, which move on from play to play", function()
    local fight = load(function(state, rng)
      local playable = lists.filter(state.hand, function(card) return card.playable end)
      return #playable > 0 and rng:pick(playable) or "e"
    end)
    assert.equal(rows(fight:with { strategy = "random" }), rows(fight))
  end)

  it("is told when it returns nonsense", function()
    for _, nonsense in ipairs { 0, 6, 1.5, "hit", "p5", true, false, {}, print, 0 / 0 } do
      local problem = support.error_of(means, with_strategy(function() return nonsense end))
      assert.matches(
        "^strategy own returned .*; expected a card of fight.hand %(it holds 5%)",
        problem
      )
      assert.matches("in trial 1; replay it with", problem)
    end
    assert.matches(
      "^strategy own chose hit, which costs 1, with 0 energy left",
      support.error_of(means, with_strategy(function() return "p0" end))
    )
    assert.matches("^oops", support.error_of(means, with_strategy(function() error "oops" end)))
  end)
end)

describe("motivation", function()
  local function align(fight, knobs)
    local options = { seeds = study.seeds, directions = "up", rule = "nonzero" }
    return fight:alignment(lists.merge(options, { knobs = knobs, metrics = study.components }))
  end

  it("tells an unread knob from an inactive one, which moves something where it wakes", function()
    local found = align(example, { "strike.rally", "enemyAttack" })
    support.assert_holds({ owner = "dead", reason = "unread" }, found[1])
    support.assert_holds({ owner = "dead", reason = "inactive" }, found[2])
    local function moved(attack)
      local options = { seeds = study.seeds, metrics = { "autonomy", "competence" } }
      return #example
        :compare({ enemyAttack = attack }, options)
        :where(function(row) return row.delta ~= 0 end)
    end
    assert.is_true(moved(found[2].wakesAt) > 0)
    assert.equal(0, moved(found[2].wakesAt - 1))
  end)

  it("gives relatedness a knob once there is an ally", function()
    local alone = study:report(example, align(example, study:steps(example)))
    assert.equal(sandbox.null, alone.v0.relatedness)
    assert.equal(sandbox.null, alone.cells.enemyHp.relatedness)
    local helped = example:with { allyAttack = 2 }
    local report = study:report(helped, align(helped, study:steps(helped)))
    assert.equal(2, report.base.allyAttack)
    assert.equal("own:relatedness", report.owner.allyAttack)
  end)

  it("reports differences of means that were rounded down", function()
    local report = study:report(example, align(example, study:steps(example)))
    local after = example:with({ enemyHp = 80 }):run({ seeds = study.seeds }).summary.autonomy
    assert.equal(math.floor(after) - report.v0.autonomy, report.cells.enemyHp.autonomy)
  end)

  it("says so when rounding hides a move that an owner rests on", function()
    local fight = example:with { allyAttack = 4 }
    local report, rounded = study:report(fight, align(fight, { "spark.draw" }))
    assert.equal(0, report.cells["spark.draw"].relatedness)
    assert.equal(0, rounded[1].relatedness)
    assert.matches("spark.draw moves relatedness by -0.062, which", tostring(rounded), 1, true)
  end)

  it("weighs metrics into player types, which lack an interface if a metric does", function()
    local types = { a = { autonomy = 0.5, turns = -2 }, b = { relatedness = 1, win = 1 } }
    local deck = { { id = "hit", count = 5, cost = 1, damage = 4 } }
    local fight = game(deck, nil, { player_types = { types = types } })
    assert.same({ "a", "b" }, fight:player_types())
    local found = fight:run({ metrics = { "a", "b" }, trials = 3 }).summary
    support.assert_holds({ a = 494, b = sandbox.null }, found)
  end)
end)

describe("a card's knobs", function()
  it("are not set through a table inside a table", function()
    local duel = sandbox.cards.load "config/cards.json"
    local refusal = support.error_of(duel.with, duel, { strike = { damage = 5 } })
    assert.equal('strike: name each knob in full, as in ["strike.damage"] = ...', refusal)
  end)
end)
