local sandbox = require "sandbox"
local support = require "tests.support"

local SETTINGS = { abilityStart = 50, lag = 3, learnBonus = 0, flowBand = 10 }

describe("flow", function()
  it("rounds a negative gap down", function()
    local trace = sandbox.flow.load({ 30, 30, 30, 60 }, SETTINGS):trace()
    assert.equal(
      "index,difficulty,ability,gap,zone\n1,30,50,-20,bored\n2,30,43,-13,bored\n3,30,38,-8,flow\n4,60,35,25,anxious\n",
      support.saved(trace, "trace.csv")
    )
    assert.same({
      levelCount = 4,
      flowCount = 1,
      boredCount = 2,
      anxiousCount = 1,
      flowPermille = 250,
      maxGap = 25,
      minGap = -20,
    }, trace.summary)
  end)

  it("reports each stretch outside the band", function()
    local findings = sandbox.flow.load({ 30, 30, 30, 60 }, SETTINGS):findings()
    assert.same({ "L1 to L2", "L4" }, findings:column "where")
    assert.same({ "boring", "frustrating" }, findings:column "complaint")
  end)

  it("has a knob for each level", function()
    local curve = sandbox.flow.load({ 50, 50 }, SETTINGS)
    assert.same({ 50, 70 }, curve:with({ ["difficulty[2]"] = 70 }).knobs.difficulty)
    assert.same({ 1, 2 }, curve:with({ difficulty = { 1, 2 } }).knobs.difficulty)
    assert.equal(
      "difficulty[3]: expected one of difficulty[1] to difficulty[2]",
      support.error_of(curve.with, curve, { ["difficulty[3]"] = 1 })
    )
  end)

  it("lists the levels that a change flips, and prints the first few", function()
    local curve = sandbox.flow.load({ 50, 50, 50, 50, 50, 50, 50, 50 }, SETTINGS)
    local flips = curve:flips { ["difficulty[2]"] = 70 }
    assert.same({ index = 2, level = "L2", from = "flow", to = "anxious" }, flips[1])
    assert.equal("L2 flow -> anxious", tostring(flips))
    assert.equal("none", tostring(curve:flips { lag = 2 }))
    local all = curve:flips { abilityStart = 99, lag = 1000 }
    assert.matches("^L1 flow %-> bored, .*, L6 flow %-> bored and 2 more$", tostring(all))
  end)

  it("numbers a level that has no name among those that have", function()
    local curve =
      sandbox.flow.load({ { difficulty = 1, id = "cave" }, { difficulty = 2 } }, SETTINGS)
    assert.same({ "cave", "L2" }, curve:labels())
  end)

  it("saves a JSON table with nothing but its difficulties changed", function()
    local source =
      '{"levels": [{"difficulty": 10, "e": {}, "id": "a", "big": 9007199254740993, "x": 2.0},\n {"difficulty":%d}]}'
    local curve = sandbox.flow.load(support.file("d.json", source:format(50)), SETTINGS)
    assert.equal(source:format(20), support.saved(curve:with { ["difficulty[2]"] = 20 }, "d.json"))
  end)

  for _, levels in ipairs { "config/levels.json", "config/levels.csv" } do
    it("writes the established reports from " .. levels, function()
      for _, name in ipairs { "flow_curve", "flow_bench" } do
        local out = support.folder()
        local _, code =
          support.shell(("./sandbox scripts/%s.lua --levels %s --out %s"):format(name, levels, out))
        assert.equal(0, code)
        local expected = sandbox.load(("tests/data/flow/%s.expected.json"):format(name))
        support.assert_holds(expected, sandbox.load(("%s/%s.json"):format(out, name)))
      end
    end)
  end
end)

describe("a level curve", function()
  local curve = sandbox.flow.load({ 50, 70 }, SETTINGS)

  it("warns when it is saved without a knob that was changed", function()
    local function warnings(changes)
      return (support.warnings_of(support.saved, curve:with(changes), "x.csv"))
    end
    assert.same({}, warnings { ["difficulty[2]"] = 60 })
    assert.matches("put flowBand = 20 in the settings", warnings({ flowBand = 20 })[1])
  end)

  it("refuses another model in place of changes", function()
    assert.matches("got a model; compare", support.error_of(curve.with, curve, curve))
    assert.matches("got a model; compare", support.error_of(curve.flips, curve, curve))
  end)

  it("is calibrated and fitted with the options second", function()
    assert.equal(1, sandbox.flow.calibrate({ 600, 500 }, { jitter = 1 }).summary.jitter)
    local log = { { level = 1, attempts = 10, won = 4 } }
    assert.equal(0.4, sandbox.flow.fit(log, { columns = { wins = "won" } })[1].passRate)
  end)
end)
