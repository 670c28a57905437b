-- Text and keyed tables as metrics.
local sandbox = require "sandbox"
local support = require "tests.support"

local function model(run, metrics) return sandbox.model { run = run, metrics = metrics } end

local function brawl(_, rng)
  local die = rng:int(1, 400)
  local winner = die == 400 and "龙" or die > 300 and "orc" or "elf"
  return { winner = winner, die = die, hp = { [winner] = die }, side = { left = { name = winner } } }
end

describe("text and keyed metrics", function()
  it("give shares that count other text as 0, and leave a missing key undefined", function()
    local found = model(brawl):run({ method = "exact" }).summary
    local expected = {
      ["winner.elf"] = 0.75,
      ["winner.orc"] = 0.2475,
      ["winner.龙"] = 0.0025,
      ["hp.elf"] = 150.5,
      ["hp.orc"] = 350,
      ["hp.龙"] = 400,
      ["side.left.name.elf"] = 0.75,
    }
    for name, value in pairs(expected) do
      assert.near(value, found[name], 1e-12)
    end
  end)

  it("count the trials before a rare text first came up, with any number of jobs", function()
    local options, dragons = { trials = 60000, seed = 4 }, 0
    for _, die in
      ipairs(model(brawl):sample({ trials = 60000, seed = 4, metrics = "die" }):column "die")
    do
      dragons = dragons + (die == 400 and 1 or 0)
    end
    for jobs, metrics in ipairs { { "winner.龙" }, { "winner" } } do
      options.metrics = metrics
      local result = support.with_settings({ jobs = jobs }, model(brawl).run, model(brawl), options)
      support.assert_holds(
        { mean = dragons / 60000, trials = 60000 },
        result:where({ metric = "winner.龙" })[1]
      )
    end
  end)

  it("are declared by the name of the whole, or by that of a share", function()
    local function run(_, rng) return { winner = rng:pick { "b", "a" }, hp = { orc = 1 }, x = 1 } end
    local declared = model(run, { "x", "winner.a", "hp", "winner.never", "winner.b" })
    local result = declared:run { method = "exact" }
    assert.same({ "x", "winner.a", "winner.b", "winner.never", "hp.orc" }, result:column "metric")
    assert.same({ 1, 0.5, 0.5, 0, 1 }, result:column "mean")
    local bounded = model(run, { x = {}, winner = {}, hp = { max = 0.5 } })
    assert.matches("1 for hp.orc; its ceiling is 0.5", support.error_of(bounded.run, bounded))
  end)

  it("count as 0 in a second model that never gives them", function()
    local ties = model(
      function(_, rng) return { who = rng:int(1, 500) == 500 and "tie" or "a" } end
    )
    local none = model(function(_, rng) return { who = rng:pick { "a", "b" } } end)
    local result = ties:compare(none, { method = "exact" })
    assert.same({ "who.a", "who.b", "who.tie" }, result:column "metric")
    support.assert_holds({ base = 0, result = 0.5 }, result[2])
    assert.near(-1 / 500, result[3].delta, 1e-15)
    local sampled = none:compare(ties, { trials = 20000, metrics = { "who.a", "who.tie" } })
    assert.near(1 / 500, sampled[2].delta, 4 * math.sqrt(1 / 500 / 20000))
  end)

  it("may begin as an empty table", function()
    local found = model(
      function(_, rng) return { loot = rng:chance(0.5) and {} or { gem = 2 } } end
    )
    local result = found:run { method = "exact" }
    assert.same({ { "loot.gem" }, { 2 } }, { result:column "metric", result:column "mean" })
  end)

  it("keep one shape", function()
    local circle = {}
    circle.next = circle
    for words, values in pairs {
      ["for x, which is [ot]"] = { 1, "a" },
      ["for x, which is a [kl]"] = { { a = 1 }, { 1 } },
      ["neither a list .* nor keyed by names"] = { { 1, a = 1 } },
      ["a list holds numbers or booleans"] = { { "a" } },
      ["not UTF%-8"] = { "\xff" },
      ["more than 4 deep"] = { circle },
    } do
      local changing = model(function(_, rng) return { x = rng:pick(values) } end)
      assert.matches(words, support.error_of(changing.run, changing))
    end
  end)
end)
