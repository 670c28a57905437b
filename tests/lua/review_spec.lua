local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

--- The review, then its warnings.
local function review(brief)
  local warnings, result = support.warnings_of(sandbox.review, brief)
  return result, warnings
end

local function goal(model, metric, fields)
  return lists.merge({ "it", model = model, metric = metric }, fields)
end

local function status(...) return review({ goals = { goal(...) } }):goals()[1].status end

local function first_goal(...)
  local path = support.folder() .. "/review.json"
  review({ goals = { ... } }):save(path)
  return sandbox.load(path).goals[1]
end

local box = sandbox.model {
  name = "box",
  knobs = { width = 10, depth = { 4, min = 1, max = 6 }, label = 1 },
  run = function(knobs) return { area = knobs.width * knobs.depth, front = knobs.width } end,
}
local coin = sandbox.model {
  name = "coin",
  knobs = { bias = { 0.5, min = 0, max = 1 } },
  run = function(knobs, rng) return { heads = rng:chance(knobs.bias) } end,
}

describe("a goal", function()
  it("is met on its edges and missed past either", function()
    assert.equal("met", status(box, "area", { min = 40 }))
    assert.equal("met", status(box, "area", { max = 40 }))
    assert.equal("missed", status(box, "area", { min = 41 }))
    assert.equal("missed", status(box, "area", { max = 39 }))
    assert.equal("missed", status(box, "area", { min = 1, max = 39 }))
  end)

  it("is missed when it names a session that is never played", function()
    local economy = sandbox.economy.load "config/economy.json"
    local late = { min = 1, knobs = { "sessions" }, trials = 5 }
    local found = first_goal(goal(economy, "balance.gems[70]", late))
    assert.same({ "missed", { sessions = 70 } }, { found.status, found.offers[1].set })
  end)

  it("is undecided only if more trials cannot tell", function()
    assert.equal("undecided", status(coin, "heads", { min = 0.5 }))
    assert.equal("met", status(coin, "heads", { min = 0.48 }))
    assert.equal("missed", status(coin, "heads", { max = 0.48 }))
  end)

  it("warns only when it is missed, with the knobs and a value", function()
    local goals = { goal(box, "area", { min = 48 }), goal(coin, "heads", { "fair", min = 0.5 }) }
    local _, warnings = review { goals = goals, loop = { feedback = 500 } }
    assert.same({
      'WARN goal "it" is missed: area is 40; the goal is at least 48; '
        .. "moved most by depth and width; depth=5 would meet it",
    }, warnings)
  end)

  it("never rounds a miss into its range", function()
    local _, warnings =
      review { goals = { goal(box:with { width = 100000 }, "area", { min = 400001 }) } }
    assert.matches("area is 400000;", warnings[1])
    local near = sandbox.model { run = function() return { share = 0.699996 } end }
    _, warnings = review { goals = { goal(near, "share", { min = 0.7 }) } }
    assert.matches("share is 0.699996; the goal is at least 0.7; no knob", warnings[1])
  end)

  it("says when few trials define its metric", function()
    local rare =
      sandbox.model { run = function(_, rng) return { turn = rng:chance(0.1) and 3 or nil } end }
    local printed = tostring((review { goals = { goal(rare, "turn", { max = 5 }) } }))
    assert.matches("turn is 3 in the %d+ of 1,000 trials that define it", printed)
  end)

  it("is refused by name when it is wrong", function()
    local function refusal(...) return support.error_of(review, { goals = { goal(...) } }) end
    assert.equal(
      'goal "it": unknown metric "aera" (did you mean "area"?): no trial of box returned it',
      refusal(box, "aera", { min = 1 })
    )
    assert.equal('goal "it": give min, max or both', refusal(box, "area"))
    assert.equal('goal "it": min is above max', refusal(box, "area", { min = 2, max = 1 }))
    assert.equal(
      'goal "it": model: expected a model, got nothing',
      refusal(nil, "area", { min = 1 })
    )
    assert.matches('unknown knob "widht"', refusal(box, "area", { min = 1, knobs = { "widht" } }))
    assert.matches("heads is a share from 0 to 1", refusal(coin, "heads", { max = 60 }))
    assert.matches('unknown option "mni"', refusal(box, "area", { mni = 1 }))
    local twice = { goal(box, "area", { min = 1 }), goal(box, "front", { min = 1 }) }
    assert.equal('two goals are named "it"', support.error_of(review, { goals = twice }))
    local economy = sandbox.economy.load "config/economy.json"
    assert.matches("final is a group", refusal(economy, "final", { min = 1 }))
    assert.matches(
      "goals: expected a list",
      support.error_of(sandbox.review, { goals = goal(box, "area") })
    )
  end)
end)

describe("an offer", function()
  it("meets its goal once applied, on every kind of model", function()
    local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
    local rewards = sandbox.rewards.load "config/rewards.json"
    local economy = sandbox.economy.load "config/economy.json"
    for _, missed in ipairs {
      goal(coin, "heads", { min = 0.7, max = 0.8 }),
      goal(box, "area", { min = 1000 }),
      goal(curve, "flowPermille", { min = 950, knobs = { "difficulty" } }),
      goal(curve, "maxGap", { max = 15 }),
      goal(rewards.pearl, "rate", { min = 0.0712, max = 0.0713 }),
      goal(rewards.chapter, "worst", { max = 60 }),
      goal(economy, "sessionsTo.costume", { min = 12, trials = 100 }),
    } do
      local offers = review({ goals = { missed } }):offers().it
      assert.is_true(#offers > 0, missed.metric)
      for _, offer in ipairs(offers) do
        local again = lists.merge(missed, { model = missed.model:with(offer) })
        assert.equal("met", review({ goals = { again } }).summary.status, missed.metric)
      end
    end
  end)

  it("gives a value to an unset knob where that is what is missing", function()
    local pearl = sandbox.rewards.load("config/rewards.json").pearl
    local found = first_goal(goal(pearl, "worst", { max = 100 }))
    assert.same(
      { sandbox.null, { pity = 100 }, {} },
      { found.mean, found.offers[1].set, found.notes }
    )
  end)

  it("gives one to an unset knob that the goal names, within the range given", function()
    local pearl = sandbox.rewards.load("config/rewards.json").pearl
    local function offers(knobs)
      return lists.pluck(first_goal(goal(pearl, "p95", { max = 60, knobs = knobs })).offers, "set")
    end
    assert.same({ { pity = 60 } }, offers { "pity" })
    assert.same({ { pity = 50 } }, offers { pity = { min = 10, max = 50 } })
    assert.same({}, offers { pity = { min = 70, max = 90 } })
  end)

  it("changes the assumed player only when the game cannot do, and says so", function()
    local stamp = sandbox.rewards.schedule { kind = "fixedRatio", every = 10 }
    local offers = first_goal(goal(stamp, "meanSeconds", { max = 100 })).offers
    assert.same({ { every = 5 } }, lists.pluck(offers, "set"))
    assert.is_false(offers[1].changesPlayer)
    local _, warnings = review { goals = { goal(stamp, "meanSeconds", { max = 10 }) } }
    assert.matches(
      "actionSeconds=1 would meet it, but that changes the assumed player, not the game$",
      warnings[1]
    )
  end)

  it("comes last if it breaks another goal", function()
    local narrow = lists.merge(goal(box, "front", { max = 10 }), { "narrow" })
    local offers = first_goal(goal(box:with {}, "area", { min = 60 }), narrow).offers
    assert.same({ {}, {} }, lists.pluck(offers, "breaks"))
    offers = first_goal(goal(box, "area", { min = 60 }), narrow).offers
    assert.same({ { depth = 6 }, { width = 15 } }, lists.pluck(offers, "set"))
    assert.same({ {}, { "narrow" } }, lists.pluck(offers, "breaks"))
  end)

  it("keeps to the range that the goal allows, or is not made", function()
    local found =
      first_goal(goal(box, "area", { min = 100, knobs = { width = { max = 12 }, "depth" } }))
    assert.same({}, found.offers)
    assert.same({ { width = 12, depth = 6 }, 72 }, { found.closest.set, found.closest.mean })
  end)

  it("survives a model that refuses what a search tries", function()
    local fragile = sandbox.model {
      knobs = { size = 10 },
      run = function(knobs)
        return { twice = knobs.size < 15 and 2 * knobs.size or error "too big" }
      end,
    }
    local found = first_goal(goal(fragile, "twice", { min = 100 }))
    assert.same({ "missed", { "a search stopped early: too big" } }, { found.status, found.notes })
  end)
end)

describe("a review", function()
  local noisy = sandbox.model {
    name = "<i>",
    run = function() return { size = 1 } end,
    findings = function()
      return {
        { code = "c", complaint = "no variety", where = "<u>", message = "<s>", remedy = "a&b" },
      }
    end,
  }

  it("gathers each model's findings once, and the core loop's", function()
    local result = review {
      goals = { goal(noisy, "size", { min = 1 }) },
      models = { noisy, { noisy, noisy:with {} }, boss = noisy:with {} },
      loop = { input = 16.7, process = 33.3, feedback = 50.1, reward = 900 },
    }
    assert.same({ "<i>", "<i> (2)", "boss", "core loop" }, result:findings():column "model")
    assert.matches("100.1 ms after input", result:findings()[4].message)
    assert.equal(
      0,
      #review({ loop = { input = 16.7, process = 33.3, feedback = 50, reward = 900 } }):findings()
    )
  end)

  it("says that a goal's metric is a proxy", function()
    local fight = sandbox.cards.load "config/cards.json"
    local result = review { goals = { goal(fight, "autonomy", { min = 0, trials = 20 }) } }
    assert.matches("Cards: [^<]*prox", support.saved(result, "review.html"))
  end)

  it("ticks only what it computed", function()
    local function decided(brief)
      local found = {}
      for _, row in ipairs(review(brief):checklist()) do
        found[row.item] = row.status ~= "person" and row.status or nil
      end
      return found
    end
    assert.same({}, decided { models = { box } })
    assert.same(
      {
        ["mechanics serve the goals"] = "failed",
        ["feedback loops"] = "passed",
        balance = "passed",
        ["difficulty curve"] = "failed",
        ["reward timing"] = "undecided",
      },
      decided {
        loop = { feedback = 20 },
        goals = {
          goal(box, "area", { min = 1, checks = "balance" }),
          goal(box, "area", { "small", max = 30, checks = "difficulty curve" }),
          goal(noisy, "size", { "any", min = 1, checks = "reward timing" }),
        },
      }
    )
  end)

  it("is one page, verdict first, in which a designer's text stays text", function()
    local result = review {
      title = "</title>合成岛",
      goals = {
        lists.merge(goal(box, "area", { min = 50 }), { "<script>第一关</script> 100%" }),
      },
      models = { noisy },
      loop = { feedback = { 20, "<img src=x>" } },
    }
    local page = support.saved(result, "review.html")
    assert.matches("<body><main><header[^>]*><h1>The goal is missed</h1>", page)
    assert.matches("&lt;script&gt;第一关&lt;/script&gt; 100%", page, 1, true)
    assert.matches("&lt;/title&gt;合成岛", page, 1, true)
    assert.matches("a&amp;b", page, 1, true)
    assert.matches("<svg", page, 1, true)
    for _, tag in ipairs {
      "<script",
      "<img",
      "<link",
      "<i>",
      "<u>",
      "<s>",
      'href="[^#]',
      "url%([^#]",
    } do
      assert.is_nil(page:find(tag), tag)
    end
  end)
end)

describe("an offer of a knob that was unset", function()
  it("is small when more is what meets the goal", function()
    local fight = sandbox.cards.load "config/cards.json"
    local wish = { "help", model = fight, metric = "relatedness", min = 100, trials = 100 }
    local warnings = support.warnings_of(sandbox.review, { goals = { wish } })
    assert.matches("allyAttack=%d would meet it", warnings[1])
  end)
end)

describe("a review", function()
  it("shows the closest value even when only the assumed player can move", function()
    local always = sandbox.rewards.schedule { kind = "fixedRatio", every = 1 }
    local _, warnings = review { goals = { goal(always, "meanSeconds", { max = 0 }) } }
    assert.matches("actionSeconds=0.625 comes closest, .* changes the assumed player", warnings[1])
  end)

  it("names the members of a named list", function()
    local box_of = { id = "box", kind = "variableRatio", chance = 0.5 }
    local loot = sandbox.rewards.load { schedules = { box_of } }
    assert.same({ "loot.box" }, review({ models = { loot = loot } }):findings():column "model")
  end)

  it("refuses a share as the goal for a metric in permille", function()
    local goals = { goal(sandbox.flow.load { 20, 30 }, "flowPermille", { min = 0.9 }) }
    assert.matches("runs from 0 to 1000", support.error_of(review, { goals = goals }))
  end)
end)
