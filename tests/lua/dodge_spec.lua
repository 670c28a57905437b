local levels = require "tests.support.dodge"
local sandbox = require "sandbox"
local support = require "tests.support"

local function fewest(level, dash)
  local route = level:route { dash = dash }
  assert.equal(route.summary.hits, level:replay(route).summary.hits)
  return route.summary.hits
end

local function heading_for(x, y, steps, dash)
  local moves = {}
  for step = 1, steps do
    moves[step] = { x = x, y = y, dash = step == 1 and dash or 0 }
  end
  return moves
end

describe("the dodge simulation", function()
  it("dashes 7.5 units in 9 ticks, as far as half a second of running", function()
    local level = levels.load {}
    local dash = level:replay { { x = 16, y = 9, dash = 1 } }
    assert.same({ 22.666, 23.5, 23.5 }, { dash[8].x, dash[9].x, dash[10].x })
    assert.equal(23.5, level:replay(heading_for(32, 9, 30))[30].x)
    for direction = 1, 16 do
      local last = level:replay({ { x = 0, y = 0, dash = direction } })[9]
      assert.near(7.5, math.sqrt((last.x - 16) ^ 2 + (last.y - 9) ^ 2), 0.002)
    end
  end)

  it("does not drift, and keeps the hitbox inside the arena", function()
    local run = levels.load({}):with({ speed = 10 }):replay(heading_for(99, 9, 200))
    assert.same({ 16.166, 26, 31.85 }, { run[1].x, run[60].x, run[200].x })
  end)

  it("is hit by a thin hazard at 200 units a second, but not by one that touches", function()
    local function hits(y)
      local shot = { at = 1, lasts = 1, box = { 0.01, 1 }, from = { 0, y }, velocity = { 200, 0 } }
      return levels.load({ shot }):replay({}).summary.hits
    end
    assert.same({ 1, 1, 0 }, { hits(9), hits(9.649), hits(9.65) })
  end)

  it("lets no fast player through a thin hazard", function()
    local level = levels.load { { at = 0, lasts = 6, box = { 0.01, 18 }, from = { 19, 9 } } }
    assert.equal(1, level:with({ speed = 100 }):replay(heading_for(30, 9, 200)).summary.hits)
    local dash = { { x = 0, y = 0, dash = 1 } }
    assert.equal(0, level:replay(dash).summary.hits)
    assert.is_true(#level:with({ dashInvulnerable = 0 }):replay(dash):where { hit = true } > 0)
  end)

  it("stuns for 12 ticks, and knocks the player the way that the hazard moves", function()
    local shot = { at = 0, lasts = 0, radius = 1, from = { 16, 9 }, velocity = { 0, 1 } }
    local run = levels.load({ shot }):with({ knockback = 2 }):replay(heading_for(0, 9, 20))
    assert.same({ true, 15.75, 11 }, { run[1].hit, run[13].x, run[13].y })
    assert.is_true(run[14].x < 15.75)
  end)
end)

describe("the dodge search", function()
  it("counts ten flashes as one hit 0.1 s apart, and three 0.25 s apart", function()
    assert.equal(1, fewest(levels.load(levels.flashes(10, 0.1)), false))
    assert.equal(3, fewest(levels.load(levels.flashes(10, 0.25)), false))
  end)

  it("passes a gap of 0.4 wherever it lies, and needs the dash for 0.25", function()
    for _, top in ipairs { 0, 5.013, 5.037 } do
      assert.equal(0, fewest(levels.load(levels.wall(0.4, top)), false))
    end
    local shut = levels.load(levels.wall(0.25))
    local chained = shut:with { dashRecharge = 0.3 }
    assert.same({ 1, 0, 0 }, { fewest(shut, false), fewest(shut, true), fewest(chained, true) })
  end)

  it("does not run to meet a wall that it cannot pass on foot", function()
    local level = levels.load(levels.wall(0))
    local function hit_time(route) return route:where({ hit = true })[1].time end
    assert.is_true(hit_time(level:route()) >= hit_time(level:replay {}))
  end)

  it("waits for the dash to recharge", function()
    local function hits(every) return fewest(levels.load(levels.flashes(4, every)), true) end
    assert.same({ 0, 1 }, { hits(0.45), hits(0.3) })
  end)

  it("names the tightest moments, and measures the space at any other", function()
    local wall = levels.wall(0.5, 5, 1, 20)
    local level = levels.load({ wall[1], wall[2], levels.flashes(1, 0, 7)[1] }, { duration = 9 })
    local moments = level:moments()
    support.assert_holds({ reason = "gap", width = 0.5, y = 5.25 }, moments[1])
    support.assert_holds({ reason = "hit", time = 7, safe = 0 }, moments[2])
    assert.matches("^A route with 1 hit on foot, at the level's tightest", moments:plot().title)
    local start = level:with({ speed = 30 }):moments { 0, 9 } -- two steps in each tick
    support.assert_holds({ tick = 0, x = 16, y = 9, safe = 1 }, start[1])
    assert.equal(539, start[2].tick)
    assert.equal("Safe space is least at 7 s: 0% of the arena", level:space():plot().title)
  end)

  local RULES = {
    {},
    { dashRecharge = 0.3 },
    { dashRecharge = 1.5, knockback = 1.5 },
    { dashInvulnerable = 0.1, speed = 10 },
    { dashInvulnerable = 0.15, hitboxRadius = 0.1 },
    { grace = 0.1, stun = 0.2, knockback = 0.5 },
  }
  it("gives routes that replay, and that no finished first-time run beats", function()
    local total = 0
    for seed = 1, 18 do
      local level = sandbox.dodge.load(levels.generate(seed, 4, 10, 0.3, { 10, 5 }))
      level = level:with(RULES[seed % #RULES + 1])
      assert.is_true(fewest(level, true) <= fewest(level, false))
      for _, dash in ipairs { false, true } do
        local player = level:with { usesDash = dash, reaction = 0.05, lives = 100 }
        local runs = player:sample { trials = 10, metrics = { "hits" } }
        local hits = level:route({ dash = dash }).summary.hits
        assert.is_true(runs:sort("hits")[1].hits >= hits, ("seed %d, %s"):format(seed, dash))
        total = total + hits
      end
    end
    assert.is_true(total > 20)
  end)
end)

describe("the first-time player", function()
  local example = sandbox.dodge.load "config/dodge.json"
  local runs = { trials = 60, metrics = { "hits" } }

  it("is hit no less with a longer reaction, and less at half speed", function()
    for _, dash in ipairs { false, true } do
      local player = example:with { usesDash = dash }
      local sweep = player:sweep({ reaction = { 0.1, 0.2, 0.3, 0.4 } }, runs)
      for row = 2, #sweep do
        assert.is_true(sweep[row].hitsHigh >= sweep[row - 1].hits)
      end
      local half = player:compare({ playbackSpeed = 0.5 }, { trials = 200, metrics = { "hits" } })
      assert.is_true(half[1].high < 0)
    end
  end)

  it("gains nothing by seeing a long flash late", function()
    local flash = { at = 2, warn = 0.45, lasts = 0.25, radius = 30, from = { 16, 9 } }
    local axes = { reaction = { 0.1, 0.2, 0.3, 0.4 } }
    local sweep = levels.load({ flash }):sweep(axes, { trials = 300, metrics = { "hits" } })
    for row = 2, #sweep do
      assert.is_true(sweep[row].hitsHigh >= sweep[row - 1].hits)
    end
  end)

  it("does not dash too soon to outlast a flash, which would reward being late", function()
    local flash = { at = 2, warn = 1, lasts = 0.3, radius = 30, from = { 16, 9 } }
    local careful = levels.load({ flash }):with { aimError = 0, lapseChance = 0 }
    assert.equal(0, careful:run({ trials = 1 }).summary.hits)
  end)

  it("waits in a different place in each run, within `roam` of the start", function()
    local level = levels.load(levels.flashes(1, 0, 2)):with { usesDash = false, aimError = 0 }
    local function spread(roam)
      local hits = level:with({ roam = roam }):hits({ trials = 100 }):sort "x"
      return hits[#hits].x - hits[1].x
    end
    assert.equal(0, spread(0))
    assert.near(5.7, spread(3), 0.3)
  end)

  it("does not wander blindly into what is there from the start", function()
    local wall = { at = 0, lasts = 6, box = { 1, 18 }, from = { 17.5, 9 } }
    local careful = levels.load({ wall }):with { usesDash = false, aimError = 0 }
    assert.equal(0, careful:run({ trials = 40 }).summary.hits)
  end)

  it("gains nothing by a longer reaction or by full speed on generated levels", function()
    local axes = { reaction = { 0.1, 0.2, 0.3, 0.4 } }
    local trials = { trials = 40, metrics = { "hits" } }
    -- These levels hold flashes about as long as a dash, and places where it is lucky to stand.
    for seed, arena in pairs { [5] = { 16, 9 }, [17] = { 16, 9 }, [24] = { 32, 18 } } do
      local level = sandbox.dodge.load(levels.generate(seed, 10, 40, 0.1, arena))
      for _, dash in ipairs { false, true } do
        local player = level:with { usesDash = dash, lives = 100 }
        local sweep = player:sweep(axes, trials)
        for row = 2, #sweep do
          assert.is_true(sweep[row].hitsHigh >= sweep[row - 1].hitsLow, "seed " .. seed)
        end
        assert.is_true(player:compare({ playbackSpeed = 0.5 }, trials)[1].low <= 0, "seed " .. seed)
      end
    end
  end)

  it("goes back to the checkpoint, or to the start, until the attempts run out", function()
    local level = levels.load(levels.flashes(1, 0, 4), { checkpoints = { 3 } })
    level = level:with { usesDash = false, lives = 1, maxAttempts = 3 }
    local function ticks(changes)
      return level:with(changes):run({ trials = 1 }).summary.seconds * 60
    end
    assert.near(241 + 2 * 61, ticks {}, 1e-6)
    assert.near(3 * 241, ticks { checkpoints = false }, 1e-6)
    assert.near(2 * 360, ticks { lives = 2, playbackSpeed = 0.5 }, 1e-6)
    support.assert_holds({ hits = 3, deaths = 3, clears = 0 }, level:run({ trials = 2 }).summary)
    support.assert_holds({ index = 4, mean = 3 }, level:series("deathsAt", { trials = 2 })[5])
  end)

  it("lists the hits of the trials that experiments run", function()
    local player = example:with { usesDash = false }
    assert.equal(player:run({ trials = 8 }).summary.hits * 8, #player:hits { trials = 8 })
    local seeds = { 4, 9, 2, 7, 30, 31, 32, 33 }
    assert.equal(player:run({ seeds = seeds }).summary.hits * 8, #player:hits { seeds = seeds })
  end)
end)

describe("a dodge level's file", function()
  local function refusal(hazard, more) return support.error_of(levels.load, { hazard }, more) end
  local function bomb(more)
    local plain = { at = 1, lasts = 1, radius = 1, from = { 1, 1 } }
    return require("sandbox.base.lists").merge(plain, more)
  end

  it("has its start checked again when a knob moves it, or the arena", function()
    for _, change in ipairs { { ["start.x"] = 33 }, { ["arena.height"] = 8 } } do
      local level = levels.load({}):with(change)
      assert.matches("is outside the arena", support.error_of(level.route, level))
      assert.matches("^start: .* is outside the arena", support.error_of(level.run, level))
    end
    local wider = levels.load({}):with({ ["start.x"] = 33 }):with { ["arena.width"] = 34 }
    assert.equal(33, wider:route()[1].x)
  end)

  it("names what is wrong", function()
    for expected, message in pairs {
      ["hazards[1]: no shape"] = refusal { at = 1, lasts = 1, from = { 1, 1 } },
      ["hazards[1]: two shapes"] = refusal(bomb { box = { 1, 1 } }),
      ["hazards[1].at: expected a number from 0 to 600, got -1"] = refusal(bomb { at = -1 }),
      ["start: [33, 9] is outside the arena"] = refusal(bomb(), { start = { 33, 9 } }),
      ["duration: expected a number from 0.1 to 600"] = refusal(bomb(), { duration = 601 }),
      ["duration: expected a number from 0.1 to 600, got 0"] = support.error_of(
        function() return levels.load({}):with { duration = 0 } end
      ),
      ["arena[1]: expected a number from 1 to 200"] = refusal(bomb(), { arena = { 201, 9 } }),
      ["checkpoints[1]: 7 s is after"] = refusal(bomb(), { checkpoints = { 7 } }),
      ["100,001 hazards with their repeats; the limit is 100,000"] = support.error_of(
        levels.load,
        { bomb(), bomb { ["repeat"] = { count = 100000 } } }
      ),
    } do
      assert.is_truthy(message:find(expected, 1, true), message)
    end
  end)
end)
