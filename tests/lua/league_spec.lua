local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local SEATS = { options = "mine", against = "theirs" }

local function duel_of(names, run, knobs)
  local seats = { mine = { choices = names }, theirs = { choices = names } }
  return sandbox.model { knobs = lists.merge(seats, knobs), run = run }
end

local function assert_near_all(expected, actual, tolerance)
  for name, value in pairs(expected) do
    assert.near(value, actual[name], tolerance or 1e-12, name)
  end
end

local GAINS = { pike = { horse = 3 }, horse = { bow = 1 }, bow = { pike = 1 } }
local triangle = duel_of(
  { "pike", "horse", "bow" },
  function(k)
    return { score = k.seat + (GAINS[k.mine][k.theirs] or 0) - (GAINS[k.theirs][k.mine] or 0) }
  end,
  { seat = 0 }
)

--- Each rolls a die with as many sides as its knob says, and must roll higher to win.
local calls = 0
local dice = duel_of({ "a", "b", "c", "d" }, function(k, rng)
  calls = calls + 1
  return { win = rng:int(1, k[k.mine]) > rng:int(1, k[k.theirs]) }
end, { a = 2, b = 4, c = 4, d = 12 })

describe("a league", function()
  it("has each option's standing and the mix, whatever the first seat gains", function()
    local expected = { ["score.pike"] = 1, ["score.horse"] = -1, ["score.bow"] = 0 }
    expected =
      lists.merge(expected, { ["pick.pike"] = 0.2, ["pick.horse"] = 0.2, ["pick.bow"] = 0.6 })
    assert_near_all(expected, triangle:league(SEATS):with({ seat = 7 }):run().summary)
  end)

  it("counts a draw for neither side, exactly or by trials", function()
    local league, metrics = dice:league(SEATS), { "matchup.b.a", "matchup.b.c", "win", "pick.d" }
    -- A d4 beats a d2 5 times in 8, and loses once.
    local exact = league:run({ method = "exact", metrics = metrics }).summary
    assert_near_all({ ["matchup.b.a"] = 0.75, ["matchup.b.c"] = 0.5, ["pick.d"] = 1 }, exact)
    for _, row in ipairs(league:run { metrics = metrics, confidence = 0.999 }) do
      assert.is_true(row.low <= exact[row.metric] and exact[row.metric] <= row.high, row.metric)
    end
  end)

  it("gives a sampled mix an interval, and single trials no mix", function()
    local league = duel_of({ "pike", "horse", "bow" }, function(k, rng)
      local lead = (GAINS[k.mine][k.theirs] or 0) - (GAINS[k.theirs][k.mine] or 0)
      return { win = rng:chance(0.5 + lead / 8) }
    end):league(SEATS)
    local bow = league:run({ metrics = "pick.bow" })[1]
    assert.is_true(bow.low < 0.6 and 0.6 < bow.high and bow.high - bow.low < 0.15)
    assert.same(
      { "trial", "win.pike", "win.horse", "win.bow" },
      league:sample({ trials = 3 }):names()
    )
    assert.matches(
      "no value in a single trial",
      support.error_of(league.sample, league, { metrics = "pick" })
    )
  end)

  it("plays again only the matches that read a changed knob, to the same result", function()
    local league, options = dice:league(SEATS), { metrics = "win", trials = 300 }
    local function cost(values)
      calls = 0
      local sweep = support.with_settings(
        { jobs = 1 },
        league.sweep,
        league,
        { d = values },
        options
      )
      return calls, sweep
    end
    local one, three, sweep = cost { 12 }, cost { 12, 5, 6 }
    assert.equal(2 * 6 * 300, three - one)
    assert.equal(league:with({ d = 6 }):run(options).summary["win.a"], sweep[3]["win.a"])
  end)

  it("works on a built-in kernel", function()
    local fight = sandbox.cards.load "config/cards.json"
    local seats = { options = { playerHp = { 20, 30, 45 } }, against = "enemyHp", metric = "win" }
    local league, options = fight:league(seats), { metrics = "matchup.45.20", trials = 100 }
    local function win(own, other, attack)
      local changes = { playerHp = own, enemyHp = other, enemyAttack = attack }
      return fight:with(changes):run({ metrics = "win", trials = 100 }).summary.win
    end
    for _, row in ipairs(league:sweep({ enemyAttack = { 5, 14 } }, options)) do
      local lead = win(45, 20, row.enemyAttack) - win(20, 45, row.enemyAttack)
      assert.near(0.5 + lead / 2, row["matchup.45.20"], 1e-12)
    end
  end)

  it("takes a cost as its payoff, and another even point", function()
    local summary =
      triangle:league(lists.merge(SEATS, { better = "lower", even = 10 })):run().summary
    assert_near_all({ ["score.pike"] = 11, ["pick.bow"] = 0.6 }, summary)
    assert.equal(1, dice:league(lists.merge(SEATS, { better = "lower" })):run().summary["pick.a"])
  end)

  it("draws who wins far too much, or else the spread", function()
    assert.matches("^d %(8%d%%%) wins far too much", dice:league(SEATS):plot().title)
    assert.equal(
      "The standings run from pike (1) to horse (-1)",
      triangle:league(SEATS):run():plot().title
    )
  end)

  it("names the match in which the rules fail", function()
    local league = duel_of({ "a", "b", "c" }, function(k)
      if k.mine == "c" and k.theirs == "b" then error "no such move" end
      return { win = true }
    end):league(SEATS)
    local failure = support.failure_of(league.run, league)
    assert.equal("trial", failure.kind)
    assert.matches("^no such move %(c against b%)\n.*replay it with league", failure.cause)
  end)

  it("refuses seats that make no league", function()
    local function refusal(duel, options) return support.error_of(duel.league, duel, options) end
    assert.matches("mine has only one option", refusal(duel_of({ "a" }, print), SEATS))
    assert.matches(
      "name the other player's knob",
      refusal(dice, { options = "mine", against = "mine" })
    )
    assert.matches("against: expected the name", refusal(dice, { options = "mine" }))
    local uneven = duel_of({ "a", "b" }, print, { theirs = { choices = { "a", "c" } } })
    assert.matches('theirs cannot be "b"', refusal(uneven, SEATS))
    assert.matches('did you mean "win"', refusal(dice, lists.merge(SEATS, { metric = "wn" })))
    assert.matches(
      'unknown knob "mine"',
      support.error_of(dice.with, dice:league(SEATS), { mine = "a" })
    )
  end)
end)

describe("dominance on a mirror match", function()
  it("gives the standings and the mix", function()
    local payoffs = triangle:dominance(SEATS)
    assert_near_all({ pike = 0.2, horse = 0.2, bow = 0.6 }, payoffs.summary.mix)
    assert.same({ pike = 1, horse = -1, bow = 0 }, payoffs.summary.standings)
    assert.matches("good players pick bow 60%%, pike 20%% and horse 20%%", tostring(payoffs))
  end)

  it("agrees with the league on the same trials", function()
    local league = dice:league(SEATS):run().summary
    for name, standing in pairs(dice:dominance(SEATS).summary.standings) do
      assert.near(league["win." .. name], standing, 1e-12)
    end
  end)

  it("names an option that wins far too much, though something counters it", function()
    local beats =
      { ogre = { rat = true, imp = true, bat = true, elf = true }, fox = { ogre = true } }
    local payoffs = duel_of({ "rat", "imp", "bat", "elf", "fox", "ogre" }, function(k)
      local wins, loses = (beats[k.mine] or {})[k.theirs], (beats[k.theirs] or {})[k.mine]
      return { win = wins and 1 or loses and 0 or 0.5 }
    end):dominance(SEATS)
    assert.equal("ogre (80%) wins far too much", payoffs:plot().title)
  end)
end)

describe("a roster", function()
  it("is brought level on round numbers, in far fewer than 200 plain runs", function()
    local units, duels = sandbox.book("config/roster.csv"):table { key = "id" }, 0
    local function seconds(unit, foe, rng)
      local blows = foe.hp / (unit.attack - foe.armour) / (1 + unit.crit) / (1 - foe.dodge)
      return unit.cooldown * blows * (0.6 + 0.8 * rng:float())
    end
    local league = sandbox
      .model({
        tables = { units = units },
        knobs = { mine = { choices = units:keys() }, theirs = { choices = units:keys() } },
        run = function(knobs, rng)
          local a, b = knobs.units[knobs.mine], knobs.units[knobs.theirs]
          duels = duels + 1
          return { win = seconds(a, b, rng) < seconds(b, a, rng) }
        end,
      })
      :league(SEATS)
    local targets, options =
      { ["win.*"] = { min = 0.45, max = 0.55 } }, { snap = true, trials = 400 }
    local answer = support.with_settings({ jobs = 1 }, league.solve, league, targets, options)
    assert.equal("met", answer.summary.status)
    assert.is_true(duels < 100 * 90 * 400)
    local steps = { hp = 10, attack = 1, armour = 1, cooldown = 0.1, crit = 0.05, dodge = 0.05 }
    for _, row in ipairs(answer.model:changes()) do
      assert.near(0.5, (row.to / steps[row.knob:match "%a+$"] + 0.5) % 1, 1e-9)
    end
    assert.is_true(#answer.model:changes() <= 15)
    for _, row in ipairs(answer.model:run { metrics = "win", seed = 99 }) do
      assert.near(0.5, row.mean, 0.05)
    end
  end)
end)
