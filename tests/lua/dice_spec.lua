-- Dice, decks and streams, and rules counted exactly.
local sandbox = require "sandbox"
local support = require "tests.support"

local EXACT = { method = "exact" }

local function model(run, knobs) return sandbox.model { knobs = knobs, run = run } end
local function counted(run) return model(run):run(EXACT).summary end
local function refusal(run, options)
  return support.failure_of(function() model(run):run(options or EXACT) end)
end
local function line_of(body) return "dice_spec.lua:" .. debug.getinfo(body, "S").linedefined end

describe("published figures", function()
  it("4d6 with the lowest dropped, and 10d10 keeping three (icepool 2.2.2)", function()
    local stat = model(function(_, rng) return { total = rng:roll "4d6kh3" } end)
    local totals = stat:distribution("total", EXACT)
    assert.near(12.2445987654, totals.summary.mean, 5e-11)
    assert.equal(13, totals:sort("share", "descending")[1].value)
    assert.near(
      25.96209171,
      counted(function(_, rng) return { x = rng:roll "10d10kh3" } end).x,
      5e-9
    )
  end)

  it("Risk, three dice against two", function()
    local risk = model(function(_, rng)
      local attack, defence, lost = rng:dice(3, 6), rng:dice(2, 6), 0
      for die = 1, 2 do
        if attack[die] <= defence[die] then lost = lost + 1 end
      end
      return { attackerLoses = lost }
    end)
    local losses = risk:distribution("attackerLoses", EXACT)
    for row, ways in ipairs { 2890, 2611, 2275 } do
      assert.near(ways / 7776, losses[row].share, 1e-15)
    end
  end)

  it("Dominion, with two Silvers bought (dominionstrategy.com)", function()
    local opening = counted(function(_, rng)
      local deck, best = { copper = 7, estate = 3, silver = 2 }, 0
      for _ = 3, 4 do
        local hand = rng:draw(deck, 5)
        for card, count in pairs(hand) do
          deck[card] = deck[card] - count
        end
        best = math.max(best, hand.copper + 2 * hand.silver)
      end
      return { five = best >= 5 }
    end)
    assert.near(361 / 396, opening.five, 1e-15)
  end)

  it("a 5% reward with a pity of 20 and a 50/50", function()
    local banner = model(function(_, rng)
      local pulls, since, is_sure = 0, 0, false
      while true do
        pulls, since = pulls + 1, since + 1
        if since == 20 or rng:chance(0.05) then
          if is_sure or rng:chance(0.5) then return { pulls = pulls } end
          since, is_sure = 0, true
        end
      end
    end)
    local found = banner:run({ method = "exact", metrics = { "pulls", "pulls.p100" } }).summary
    assert.near(19.245422, found.pulls, 5e-7)
    assert.equal(40, found["pulls.p100"])
    assert.equal(0, found.unexplored)
  end)
end)

describe("counting rules", function()
  local function everything(_, rng)
    local order, side = rng:shuffle { 1, 2, 3 }, rng:stream "side"
    return {
      int = rng:int(-1, 2),
      chance = side:chance(0.3),
      pick = rng:pick { 1, 1, 7 },
      weighted = rng:weighted { 1, 0, 3 },
      fixed = order[1] == 1,
      random = math.random(3) + math.random(5, 6),
      roll = side:roll "2d2kl1",
      dice = rng:dice(2, 2)[1],
      draw = side:draw({ a = 1, b = 3, c = 0 }, 2).a,
    }
  end
  local MEANS = {
    int = 0.5,
    chance = 0.3,
    pick = 3,
    weighted = 2.5,
    fixed = 1 / 3,
    random = 7.5,
    roll = 1.25,
    dice = 1.75,
    draw = 0.5,
  }

  it("counts every kind of draw, and sampling agrees", function()
    local exact = counted(everything)
    local sampled = model(everything):run { trials = 5000, confidence = 0.9999 }
    assert.same({ "exact", "sampled" }, { exact.method, sampled.summary.method })
    assert.equal(9, #sampled)
    for _, row in ipairs(sampled) do
      assert.near(MEANS[row.metric], exact[row.metric], 1e-14)
      assert.is_true(row.low < MEANS[row.metric] and MEANS[row.metric] < row.high, row.metric)
    end
  end)

  it("takes a mean over the paths that define it, however late one does", function()
    local found = counted(function(_, rng)
      local die = rng:int(1, 1000)
      return { die = die, late = die > 996 and die or nil }
    end)
    assert.near(500.5, found.die, 1e-12)
    assert.near(998.5, found.late, 1e-12)
  end)

  it("owns up to what it cuts, with any number of jobs", function()
    local wait = model(function(knobs, rng)
      local tries = 1
      while not rng:chance(knobs.p) do
        tries = tries + 1
      end
      return { tries = tries }
    end, { p = 0.5 })
    local function sweep() return wait:sweep({ p = sandbox.range(0.1, 0.02, -0.005) }, EXACT) end
    local alone = support.with_settings({ jobs = 1 }, sweep)
    local shared = support.with_settings({ jobs = 2 }, sweep)
    assert.near(50, alone[#alone].tries, 1e-9)
    assert.near(1e-15 / 0.02, alone.summary.unexplored, 2e-15)
    assert.same(alone.summary, shared.summary)
    assert.equal(support.saved(alone, "a.csv"), support.saved(shared, "a.csv"))
    local worst = wait:run { method = "exact", metrics = { "tries.p100" } }
    assert.equal(sandbox.null, worst.summary["tries.p100"])
  end)

  it("gives a series its exact percentiles", function()
    local walk = model(function(_, rng)
      local gold = { rng:roll "1d20" }
      if gold[1] > 15 then gold[2] = gold[1] + 10 end
      return { gold = gold }
    end):series("gold", EXACT)
    support.assert_holds({ p5 = 1, p50 = 10, p95 = 19 }, walk[1])
    support.assert_holds({ p5 = 26, p50 = 28, p95 = 30 }, walk[2])
    assert.near(0.25, walk[2].defined, 1e-15)
  end)

  it("lets the rules ask another model", function()
    local inner = model(function(knobs, rng) return { x = rng:int(1, knobs.n) } end, { n = 1 })
    local found = counted(function(_, rng)
      local mean = inner:with({ n = rng:int(1, 3) }):run(EXACT).summary.x
      return { x = mean + rng:int(0, 1) }
    end)
    assert.near(2, found.x, 1e-15)
  end)

  it("names the line of what cannot be counted", function()
    for words, run in pairs {
      ["^rng:float cannot be counted"] = function(_, rng) return { x = rng:float() } end,
      ["^rng:normal cannot be counted"] = function(_, rng) return { x = rng:normal() } end,
      ["^math.random%(%) cannot be counted"] = function() return { x = math.random() } end,
      ["at most 10,000 dice"] = function(_, rng) return { x = rng:roll "1000000d1000000" } end,
      ["too large to count"] = function(_, rng) return { x = rng:roll "1000d1000" } end,
      ["too many sets of faces"] = function(_, rng) return { x = #rng:dice(30, 100) } end,
    } do
      local failure = refusal(run)
      assert.equal("trial", failure.kind)
      assert.matches(words, failure.cause)
      assert.matches(line_of(run) .. "$", failure.place)
    end
  end)

  it("refuses too many paths after few of them, and points to sandbox.game", function()
    for _, dice in ipairs { 11, 40 } do
      local calls = 0
      local failure = refusal(function(_, rng)
        local sum = 0
        for _ = 1, dice do
          sum = sum + rng:int(1, 6)
        end
        calls = calls + 1
        return { sum = sum }
      end)
      assert.matches("too many ways.*sandbox.game", failure.cause)
      assert.is_true(calls < 10000)
    end
    local wide = refusal(function() return { x = math.random(1 << 60) } end)
    assert.matches("too many ways", wide.cause)
  end)

  it("refuses a loop that never ends, and state kept between paths", function()
    local endless = refusal(function(_, rng)
      repeat
      until rng:int(1, 6) == 7
    end)
    assert.matches("does a loop never end", endless.cause)
    local calls = 0
    local changing = refusal(function(_, rng)
      calls = calls + 1
      return { x = rng:int(1, 2 + calls % 2) }
    end)
    assert.matches("keep state outside", changing.cause)
  end)
end)

describe("rng", function()
  it("keeps a stream's luck whatever else is drawn, and carries it on by name", function()
    local duels = model(function(knobs, rng)
      for _ = 1, knobs.before do
        rng:float()
        rng:stream("first"):float()
      end
      local one, two = rng:stream(2):float(), rng:stream(2.0):float()
      local inside = rng:stream(2):stream(2):float()
      return {
        one = one,
        repeats = one == two or one == inside,
        product = (one - 0.5) * (two - 0.5),
      }
    end, { before = 0 })
    for _, row in ipairs(duels:compare { before = 3 }) do
      assert.equal("same", row.verdict)
    end
    local found = duels:run { trials = 4000 }
    assert.equal("sampled", found.summary.method)
    assert.equal(0, found.summary.repeats)
    assert.near(0.5, found.summary.one, 4 * math.sqrt(1 / 12 / 4000))
    assert.near(0, found.summary.product, 4 / 12 / math.sqrt(4000))
    assert.equal(
      duels:sample({ trials = 9 })[9].one,
      duels:sample({ first = 9, trials = 1 })[1].one
    )
  end)

  it("leaves a deck alone, and gives 0 for a kind not drawn", function()
    local deck = { copper = 7, curse = 0 }
    counted(function(_, rng)
      assert.same({ copper = 5, curse = 0 }, rng:draw(deck, 5))
      assert.same({}, rng:dice(0, 6))
      return { x = 1 }
    end)
    assert.same({ copper = 7, curse = 0 }, deck)
  end)

  it("says what a wrong call should have been", function()
    for words, call in pairs {
      ['rng:roll%("2x6"%): expected sums'] = function(rng) rng:roll "2x6" end,
      ["expected text such as"] = function(rng) rng:roll(6) end,
      ["with a colon"] = function(rng) rng.roll "1d6" end,
      ["how many dice"] = function(rng) rng:dice(2.5, 6) end,
      ["a count for each kind"] = function(rng) rng:draw({ "ace", "king" }, 1) end,
      ["cannot draw 5 cards from a deck of 4"] = function(rng) rng:draw({ ace = 4 }, 5) end,
      ["a name or a number"] = function(rng) rng:stream() end,
    } do
      assert.matches(words, refusal(function(_, rng) call(rng) end, {}).cause)
    end
  end)
end)
