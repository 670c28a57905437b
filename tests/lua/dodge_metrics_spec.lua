local levels = require "tests.support.dodge"

describe("the fewest hits, as metrics", function()
  local BOTH = { "fewestHits", "fewestHitsDashing" }
  local wall = { at = 1, warn = 1, lasts = 0.1, box = { 200, 200 }, from = { 5, 5 } }
  local level = levels.load({ wall }):with { dashRecharge = 2 }

  it("are the routes' hits, exactly, and only on request", function()
    local run = level:run { metrics = BOTH }
    assert.equal("exact", run.summary.method)
    assert.same({ 1, 0 }, run:column "mean")
    assert.same({ 1, 0 }, { level:route().summary.hits, level:route({ dash = true }).summary.hits })
    assert.equal(0, #level:run({ trials = 2 }):where { metric = "fewestHits" })
  end)

  it("can be swept beside the first-time player's, and solved", function()
    local options = { metrics = { "hits", "fewestHitsDashing" }, trials = 3 }
    local swept = level:sweep({ ["hazard.lasts[1]"] = { 0.1, 0.6 } }, options)
    assert.same({ 0, 1 }, swept:column "fewestHitsDashing")
    local long = level:with { ["hazard.lasts[1]"] = 0.45 }
    local solved = long:solve({ fewestHitsDashing = 0 }, { knobs = { "dashInvulnerable" } })
    assert.equal(0, solved.model:route({ dash = true }).summary.hits)
    assert.near(0.45, solved.model.knobs.dashInvulnerable, 1 / 120) -- times round to ticks
  end)
end)

describe("a kernel's slots", function()
  it("must have the same order in C and in Lua", function()
    local slots, names = require "sandbox.model.slots", require("sandbox.native.dodge").metrics
    local declared = {}
    for slot, name in ipairs(names) do
      declared[slot] = { name = name }
    end
    assert.equal(declared, slots(names, declared))
    declared[1], declared[2] = declared[2], declared[1]
    assert.error_matches(function() slots(names, declared) end, "deaths in Lua, but hits in C")
  end)
end)
