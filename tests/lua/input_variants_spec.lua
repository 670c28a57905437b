-- Files as people save them, and the small cases of what `make fuzz` has found.
local sandbox = require "sandbox"
local support = require "tests.support"

describe("a play log", function()
  local function fit(rows)
    local path = support.file("log.csv", "level,attempts,wins\n" .. rows)
    return sandbox.flow.fit(path, "config/flow.json")
  end

  it("names a count that is no number", function()
    local expected = 'log.csv:3: wins: expected a whole number, got "some"'
    assert.equal(expected, support.error_of(fit, "1,10,5\n2,10,some\n3,10,5\n"):sub(1, #expected))
  end)

  it("takes level 2.0 for level 2", function()
    local found = fit "10.0,10,5\n2.0,10,5\n2,20,5\n"
    assert.same({ 2, 10 }, found:column "level")
    assert.same({ 30, 10 }, found:column "attempts")
  end)

  it(
    "keeps world and stage apart",
    function()
      assert.same({ "1.0", "1.1", "1.10" }, fit("1.0,9,5\n1.1,9,5\n1.10,9,5\n"):column "level")
    end
  )
end)

describe("a level table", function()
  it("takes an intent that the spreadsheet capitalised", function()
    local function findings(intent)
      local path = support.file("levels.csv", "difficulty,intent\n10,\n50," .. intent)
      return #sandbox.flow.load(path):findings()
    end
    assert.equal(1, findings "")
    assert.equal(0, findings "Peak")
    assert.equal(0, findings "ｐｅａｋ")
  end)
end)

describe("an object with many unknown keys", function()
  it("names the first twenty", function()
    local settings = { abilityStart = 1, lag = 1, learnBonus = 1, flowBand = 1 }
    for index = 1, 5000 do
      settings["key" .. index] = index
    end
    local warnings = support.warnings_of(sandbox.flow.load, { 10, 50 }, settings)
    assert.equal(21, #warnings)
    assert.matches("and 4,980 more unknown keys$", warnings[21])
  end)
end)

describe("a sheet of enemies", function()
  local function bans(bytes)
    local against = sandbox.load(support.file("enemies.csv", bytes))
    local fight = sandbox.cards.load "config/cards.json"
    return tostring(fight:restricted_play { against = against, trials = 20 })
  end

  it(
    "may have headings in any case, and remarks",
    function()
      assert.equal(bans "name,enemyHp\nogre,130\n", bans "Name,Enemy HP,Remarks\nogre,130,slow\n")
    end
  )

  it("may not have a mistyped knob", function()
    assert.matches('unknown knob "health"', support.error_of(bans, "name,health\nogre,130\n"))
    assert.matches('unknown knob "stratgy"', support.error_of(bans, "enemyHp,stratgy\n9,random\n"))
  end)
end)

describe("milestones that knobs move onto one action", function()
  it("are one payout, so no wait is 0", function()
    local chapters = sandbox.rewards.schedule { kind = "milestone", at = { 5, 10, 15 } }
    local found = chapters:with({ at = { 1, 1, 1 } }):run().summary
    assert.same({ 1, 1, 1 }, { found.meanActions, found.rate, found.p50 })
    assert.equal(7.5, chapters:with({ ["at[2]"] = 5 }):run().summary.meanActions)
  end)
end)
